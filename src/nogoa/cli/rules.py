"""Find negative and positive association rules, and their exceptions, in any table of records and items.

The table has the columns record and item, and a row for each item of each record.
"""

import argparse
import re
from dataclasses import fields
from pathlib import Path

from nogoa.associations.thresholds import KINDS, Thresholds
from nogoa.errors import InputError
from nogoa.settings import defaults

_THRESHOLDS = {
    "max_items": "the most items on a left side",
    "negative_strength": "the least strength of a negative rule",
    "negative_support": "its least support count (default: the paper's 100, scaled to the records)",
    "negative_leverage": "its least leverage count (default: likewise)",
    "positive_strength": "a positive rule's strength is over this",
    "positive_coverage": "and its coverage count over this",
    "min_conviction": "how many times fewer exceptions than by chance a rule needs; 0 is the paper's",
    "min_gain": "how many fewer than each shorter rule predicts (default: the leverage count); 0 is the paper's",
    "max_rules": "refuse to hold more rules than this, or five times as many exceptions",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("table", type=Path)
    add("--lines", action="store_true", help="the file has no header, and a line of items for each record")
    add("--separator", help="what separates several items in one cell, or on one line")
    add(
        "--fixed",
        action="append",
        default=[],
        metavar="ITEM",
        help="an item that cannot be wrong, such as a taxon; may be repeated, and * matches anything",
    )
    add("--directory", type=Path, default=Path("rules"), help="where to write (default: rules)")
    for field in fields(Thresholds):
        default = "" if field.default is None else f" (default: {field.default:,.12g})"
        add(_option(field.name), type=float, metavar="N", help=_THRESHOLDS[field.name] + default)


def main(arguments: argparse.Namespace) -> int:
    from nogoa.associations.exceptions import exception_table, find_broken, rule_table
    from nogoa.associations.records import plain_records
    from nogoa.checksum import checked_sha256
    from nogoa.formats.item_table import read_item_lines, read_item_table
    from nogoa.formats.tsv import write_tsv
    from nogoa.keeping import Owner, check_owner, claim, replacing

    thresholds = _thresholds(arguments)
    owners, items = (read_item_lines if arguments.lines else read_item_table)(
        arguments.table, arguments.separator
    )
    names, records = plain_records(owners, items, _fixed(arguments.fixed, set(items), arguments.table))
    folder, table = arguments.directory, arguments.table.resolve()
    owner = Owner(f"the rules of {table}", [str(table), checked_sha256(table)])
    check_owner(folder, owner)
    try:
        found = [find_broken(records, kind, thresholds) for kind in KINDS]
    except InputError as error:
        raise InputError(_as_options(str(error))) from None
    print(f"{len(names):,} records with {len(records.items):,} distinct items")
    paths = {
        (kind, name): folder / f"{kind}_{name}.tsv" for kind in KINDS for name in ("rules", "exceptions")
    }
    with replacing(folder, paths.values(), [table]):
        for kind, broken in zip(KINDS, found, strict=True):
            write_tsv(paths[kind, "rules"], rule_table(broken.rules, records.items))
            write_tsv(paths[kind, "exceptions"], exception_table(broken, records, names))
            print(f"{kind}: {len(broken.rules):,} rules, {len(broken.rule):,} exceptions")
        claim(folder, owner)
    print(f"The lists are in {arguments.directory}")
    return 0


def _thresholds(arguments: argparse.Namespace) -> Thresholds:
    given = {name: value for name in _THRESHOLDS if (value := getattr(arguments, name)) is not None}
    try:
        return Thresholds.of(defaults().associations.changed(given))
    except InputError as error:
        raise InputError(_as_options(str(error))) from None


def _fixed(patterns: list[str], items: set[str], path: Path) -> set[str]:
    fixed = set()
    for pattern in patterns:
        matches = re.compile(".*".join(map(re.escape, pattern.split("*")))).fullmatch
        if not (found := set(filter(matches, items))):
            raise InputError(f"has no item that matches --fixed {pattern!r}", path)
        fixed |= found
    return fixed


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def _as_options(message: str) -> str:
    return re.sub("|".join(_THRESHOLDS), lambda found: _option(found[0]), message)

"""Reads what a curator types: dismissed annotations, and lists of genes."""

import logging
import re
from collections.abc import Collection

import pandas as pd

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.typed_table import is_comment, read_typed_table, read_typed_text

log = logging.getLogger(__name__)

_SYMBOL_WITH_COMMA = r"[A-Za-z]+\d,\d(?![^\s,;])"


def go_number(text: str, path: StrPath, line: int) -> int:
    """The number in a typed GO id."""
    if found := re.fullmatch(r"GO[:_] ?(\d{1,7})", text, re.IGNORECASE):
        return int(found[1])
    raise InputError(f"{text[:40]!r} is not a GO id such as GO:0005634", path, line)


def read_dismissed(path: StrPath, species: str, others: Collection[str] = ()) -> pd.DataFrame:
    """The `gene` and `term` of each line that is for this species, or names none.

    A species that is not this one or one of the `others` is reported, since it may be a slip.
    """
    rows, strangers = [], set()
    for line, cells in read_typed_table(path, ("gene", "term")):
        if not cells["gene"]:
            raise InputError("gene is empty", path, line)
        term = go_number(cells["term"], path, line)
        if cells.get("species", "").casefold() in ("", species.casefold()):
            # A line copied from review.tsv may carry the apostrophe that guards against formulas.
            rows.append((re.sub(r"^'(?='*[=+\-@])", "", cells["gene"]), term, line))
        elif cells["species"].casefold() not in map(str.casefold, others):
            strangers.add(cells["species"])
    for name in sorted(strangers):
        log.warning("%s: the lines for %r do not apply to the species %r", path, name, species)
    return pd.DataFrame(rows, columns=["gene", "term", "line"])


def read_gene_list(path: StrPath) -> list[str]:
    """The first cell of each line. A list on one line may be separated by commas, semicolons or spaces."""
    lines = [line.strip() for line in read_typed_text(path).splitlines()]
    lines = [line for line in lines if line.strip(",;") and not is_comment(line)]
    # Yeast has symbols such as ARG5,6. Where most of many lines look so, the number is a second column.
    is_column = len(lines) > 3 and 2 * sum(bool(re.match(_SYMBOL_WITH_COMMA, line)) for line in lines) > len(
        lines
    )
    whole = r'\s*"[^"]*"' + f"|{_SYMBOL_WITH_COMMA}" * (not is_column)
    if len(lines) == 1:
        cells = re.findall(rf"{whole}|[^\s,;]+", lines[0])
    else:
        cells = [re.findall(rf"^(?:{whole}|[^\t,;]*)", line)[0] for line in lines]
    names = [name for cell in cells if (name := cell.strip().strip('"').strip())]
    if not names:
        raise InputError("lists no genes", path)
    return list(dict.fromkeys(names))

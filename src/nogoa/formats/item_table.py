"""Reads any table of records and their items."""

import csv
import io
import re

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.typed_table import is_comment, read_typed_table, read_typed_text

# Around text pasted from Markdown, and above a CSV meant for Excel.
_FENCE = re.compile(r"```\w*|sep=.?")


def read_item_table(path: StrPath, separator: str | None = None) -> tuple[list[str], list[str]]:
    """A record and an item for each pairing, from the columns `record` and `item`.

    A `separator` splits a cell into several items. A record with an empty cell has no item, and still counts.
    """
    records, items = [], []
    for line, cells in read_typed_table(path, ("record", "item")):
        if not cells["record"]:
            raise InputError("record is empty", path, line)
        if _FENCE.fullmatch(cells["record"]):
            continue
        for item in cells["item"].split(separator) if separator else [cells["item"]]:
            records.append(cells["record"])
            items.append(item.strip())
    return _checked(records, items, path)


def read_item_lines(path: StrPath, separator: str | None = None) -> tuple[list[str], list[str]]:
    """The same from the paper's form: no header, and a line of items for each record, named by its number."""
    text = read_typed_text(path)
    if separator is None:
        sample = re.sub(r'"[^"]*"|^#(?!\d).*', "", text[: 1 << 16], flags=re.MULTILINE)
        separator = "\t" if "\t" in sample else max(",;", key=sample.count)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"the separator of lines must be one character, and not a quote: {separator!r}")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    records, items = [], []
    try:
        for cells in reader:
            listed = [cell.strip() for cell in cells if cell.strip()]
            if listed and not is_comment(listed[0]) and not _FENCE.fullmatch(listed[0]):
                records += [f"line {reader.line_num}"] * len(listed)
                items += listed
    except csv.Error as error:
        raise InputError(f"cannot be split into items ({error})", path, reader.line_num) from error
    return _checked(records, items, path)


def _checked(records: list[str], items: list[str], path: StrPath) -> tuple[list[str], list[str]]:
    if not any(items):
        raise InputError("lists no items", path)
    # A no-break space looks like a space, and must not make a second item.
    return records, [item.replace("\xa0", " ") for item in items]

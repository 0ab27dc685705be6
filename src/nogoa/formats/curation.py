"""Reads what a curator types: GO ids, and lists of genes."""

import re

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.typed_table import is_comment, read_typed_text

_SYMBOL_WITH_COMMA = r"[A-Za-z]+\d,\d(?![^\s,;])"


def go_number(text: str, path: StrPath, line: int) -> int:
    """The number in a typed GO id."""
    if found := re.fullmatch(r"GO[:_] ?(\d{1,7})", text, re.IGNORECASE):
        return int(found[1])
    raise InputError(f"{text[:40]!r} is not a GO id such as GO:0005634", path, line)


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

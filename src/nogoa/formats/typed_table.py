"""Reads the small tables that people type, or save from a spreadsheet."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from nogoa.atomic import StrPath
from nogoa.errors import InputError

MAX_TYPED_BYTES = 64 << 20
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_DELIMITERS = "\t,;|"
_DITTO = ('"', "\u201d", "\u3003")
# Between tabs, a quote opens a cell only if another closes it, with either no tab or no line break between
# them. Any other is a ditto mark or part of a note, and must not swallow the rows after it.
_QUOTED_OR_STRAY = re.compile(
    r'(?<![^\t\n]) *(?:"(?! *[\t\n])(?:(?:[^"\t]|"")*+|(?:[^"\n]|"")*+)" *(?![^\t\n])|(?P<stray>"[^\t\n]*))'
)


def read_typed_text(path: StrPath) -> str:
    try:
        if Path(path).stat().st_size > MAX_TYPED_BYTES:
            raise InputError(
                f"is larger than the limit of {MAX_TYPED_BYTES >> 20} MB. Is it the right file?", path
            )
        return Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8 text. Save it as 'CSV UTF-8' or as UTF-8 text", path, line) from error
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", path) from error


def read_typed_table(path: StrPath, required: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's line number and its cells by column name.

    The header is the first line that names the `required` columns, and shows the delimiter.
    Blank rows, `#` comments and repeats of the header are passed over. A ditto mark repeats the cell above.
    """
    text = read_typed_text(path)
    header_line, delimiter, names = find_header(text, required, path)
    above: list[str] = []
    for line, raw in _rows(text, header_line, delimiter, path):
        cells = [cell.strip() for cell in raw]
        if cells and _SPREADSHEET_ERROR.fullmatch(cells[0]):
            raise InputError(f"starts with {cells[0]}, a spreadsheet's error", path, line)
        if not any(cells) or is_comment(cells[0]) or list(map(column_name, cells)) == names:
            continue
        if any(cells[len(names) :]):
            raise InputError(f"has {len(cells)} cells, but the header names {len(names)}", path, line)
        cells += [""] * (len(names) - len(cells))
        above = [
            above[at] if above and cell in _DITTO else cell for at, cell in enumerate(cells[: len(names)])
        ]
        yield line, {name: cell for name, cell in zip(names, above, strict=True) if name}


def is_comment(text: str) -> bool:
    """Whether a line that starts with `text` is a comment. `#1001` is a name."""
    return text.startswith("#") and not text[1:2].isdigit()


def _rows(text: str, header_line: int, delimiter: str, path: StrPath) -> Iterator[tuple[int, list[str]]]:
    """The number of the line on which each row ends, and its cells."""
    lines = io.StringIO(text).readlines()[header_line:]
    if delimiter == "\t":
        lines = io.StringIO(_QUOTED_OR_STRAY.sub(_quoted_whole, "".join(lines))).readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=delimiter != "\t")
    try:
        for cells in reader:
            yield header_line + reader.line_num, cells
    except csv.Error as error:
        cause = f"cannot be split into cells ({error})"
        raise InputError(cause, path, header_line + reader.line_num) from error


def _quoted_whole(cell: re.Match[str]) -> str:
    return cell[0] if cell["stray"] is None else '"' + cell["stray"].replace('"', '""') + '"'


def column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().strip('"#').strip().lower())


def find_header(text: str, required: Collection[str], path: StrPath) -> tuple[int, str, list[str]]:
    fewest_missing = list(required)
    for number, line in enumerate(text.split("\n", 100)[:100], 1):
        for delimiter in _DELIMITERS:
            names = [column_name(cell) for cell in line.split(delimiter)]
            missing = [name for name in required if name not in names]
            if not missing:
                if repeated := [name for name in names if name and names.count(name) > 1]:
                    raise InputError(f"names the column {repeated[0]!r} twice", path, number)
                return number, delimiter, names
            fewest_missing = min(fewest_missing, missing, key=len)
    raise InputError(
        f"has no column named {', '.join(fewest_missing)}. It needs a header line with "
        f"{', '.join(required)}, separated by tabs, commas or semicolons",
        path,
    )

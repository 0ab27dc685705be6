"""Where a file keeps what: the one description that reading and cleaning both follow."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import islice

import pandas as pd

from nogoa.formats.cells import GO_ID, split_line

# The columns of text that every format's rows have, beside `line`, `term` and `negated`.
TEXT_COLUMNS = (
    "db",
    "id",
    "symbol",
    "qualifier",
    "reference",
    "code",
    "with_from",
    "aspect",
    "description",
    "synonyms",
    "gene_type",
    "taxon",
    "date",
    "assigned_by",
    "extension",
    "isoform",
)
# What tools and spreadsheets write in a cell that has no value.
NOTHING = r'(?i)^[\s"]*(-*|\.|n/?a|nan|null|none|no go terms?|#n/a)[\s"]*$'
SPREADSHEET_ERROR = r"#(N/A|[A-Z/0]+[!?])"
COMMENT = re.compile(rf'[\s"]*(?!{SPREADSHEET_ERROR})[!#]')
_SPREADSHEET_MARKS = ",;|"
_SAMPLE_ROWS = 500


@dataclass(frozen=True)
class Layout:
    """Columns are counted from 0.

    Attributes:
        columns: The place of each of `TEXT_COLUMNS` that the file has, and of any that `finish` uses.
        terms: The places of the GO ids. With `open_ended`, every later cell may hold more.
        strict: Every row has one GO id and at least `width` cells, as in GAF and GPAD.
        width: In a table, the most cells that a row may fill. 0 if any number may.
        header_line: The number of the line that names the columns, or 0.
        bare_numbers: GO ids are written without `GO:`.
        no_terms: What stands in a cell once its last term is removed. With None, the line goes instead.
        repeating: Runs of columns that repeat together from line to line. Reading them as one is faster.
        finish: Brings the format's own spellings to those of a GAF.
    """

    format: str
    delimiter: str
    columns: Mapping[str, int]
    terms: tuple[int, ...]
    open_ended: bool = False
    strict: bool = False
    width: int = 0
    header_line: int = 0
    bare_numbers: bool = False
    no_terms: str | None = None
    notes: tuple[str, ...] = ()
    repeating: tuple[range, ...] = ()
    finish: Callable[[pd.DataFrame], pd.DataFrame] = field(default=lambda rows: rows, compare=False)


class Sample:
    """The start of a file, from which its layout is told.

    `lines` are its first lines; `rows` the cells of those, up to 500, that hold a GO id. If none does,
    they are those of any lines that are not comments.
    """

    def __init__(self, text: str):
        lines = text.split("\n")[:-1] or [text]
        start = next((at for at, line in enumerate(lines) if _is_content(line)), len(lines))
        with_terms = filter(_is_content, filter(GO_ID.search, lines))
        chosen = list(islice(with_terms, _SAMPLE_ROWS)) or list(
            islice(filter(_is_content, lines), _SAMPLE_ROWS)
        )
        self.lines, self.header = lines[:_SAMPLE_ROWS], "\n".join(lines[:start])
        self.delimiter = _delimiter(chosen)
        self.rows = [self.cells(line) for line in chosen]

    def cells(self, line: str) -> list[str]:
        """The cells of a `line`, without spaces and quotes around them."""
        return [cell.strip(' "\r\xa0') for cell in split_line(line, self.delimiter)]

    def column(self, at: int) -> list[str]:
        """The filled cells of `rows` at this place."""
        nothing = re.compile(NOTHING)
        return [row[at] for row in self.rows if at < len(row) and not nothing.match(row[at])]

    @property
    def width(self) -> int:
        """The most cells that a row fills, but for the odd one."""
        widths = sorted(max((at + 1 for at, cell in enumerate(row) if cell), default=0) for row in self.rows)
        return widths[-1 - len(widths) // 50] if widths else 0

    def share(self, at: int, pattern: str | re.Pattern[str]) -> float:
        """The share of the filled cells at this place in which `pattern` is found."""
        cells = self.column(at)
        return sum(map(bool, map(re.compile(pattern).search, cells))) / max(len(cells), 1)

    def mostly(self, at: int, pattern: str | re.Pattern[str]) -> bool:
        return self.share(at, pattern) > 0.5


def _is_content(line: str) -> bool:
    return bool(line.strip('\t\r ,;"')) and not COMMENT.match(line)


def _delimiter(lines: list[str]) -> str:
    """A tab if there is one. Otherwise the mark that gives every line as many cells, or else the first."""
    if not lines or 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    if all(re.fullmatch(r"[^\s,;|]+ GO:.*|GO:\d+ [^\s,;|]+\s*", line) for line in bare):
        return " "
    marks = [mark for mark in _SPREADSHEET_MARKS if 2 * sum(mark in line for line in bare) > len(bare)]
    return min(
        marks,
        key=lambda mark: (len({line.count(mark) for line in bare}) > 1, (bare[0] + mark).find(mark)),
        default="\t",
    )

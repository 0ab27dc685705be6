"""Reads the rows of any layout, a block at a time."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, Protocol

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats import blocks as limits
from nogoa.formats.blocks import Blocks, as_text, byte_blocks
from nogoa.formats.cells import Cells, cut_block, cut_matching, find_terms, matches, recode, trimmed
from nogoa.formats.layout import NOTHING, SPREADSHEET_ERROR, Layout, Sample

BROKEN_COLUMNS = ["line", "gene", "term", "message"]
NO_GENE = "has no gene id"
_SAMPLE_BYTES = 1 << 20
_WIDEST_GAF = 17
_TERM_HEADING = r"(?i)^\W*(go|term)[ _.-]?(id|term|accession)?\W*$"
_NO_TERM = rf"{NOTHING}|^\W*EC:"
_NOT_A_TABLE = {
    r"^[^\n]*\x00": "is not UTF-8 text. Save it as tab-separated UTF-8, or as 'CSV UTF-8'",
    r"^[^\n]*\r[^\r\n]": "ends its lines as old Macs did. Save it as 'CSV UTF-8', or with Unix line ends",
    r"^\s*<": "is a web page or XML. Give a table of annotations",
    r"^\s*[{\[]\s*[{\[\"]": "is JSON. Give a table of annotations",
    r"^format-version:": "is an ontology. Give the annotation file first, and the ontology after it",
    r"^##gff-version": "is GFF. Give a table of genes and GO ids",
}


def open_sampled(path: StrPath, limited: bool = True) -> tuple[Sample, Blocks]:
    """The start of the file at `path`, and all of its blocks. `limited` is that of `byte_blocks`."""
    blocks, head, start = byte_blocks(path, limited), [], b""
    while len(start) < _SAMPLE_BYTES and (numbered := next(blocks, None)):
        head.append(numbered)
        start += numbered[1]
    text = as_text(start[: start.find(b"\n", _SAMPLE_BYTES) + 1 or None])
    for pattern, cause in _NOT_A_TABLE.items():
        if re.match(pattern, text):
            raise InputError(cause, path)
    return Sample(text), chain(head, blocks)


# What is wrong with some lines, by their position among the cells.
Faults = dict[Any, str]


class Choice(Protocol):
    """Tells which lines are `wanted`. Once it has a `clue`, a line without that pattern is not one of them."""

    clue: str

    def wanted(self, cells: Cells) -> np.ndarray: ...


class Reading:
    """One pass through a file. It collects the lines that are `broken`, and those `without_terms`.

    Unless it is to `keep_broken` lines, the first raises `InputError`. A row without a gene never does.
    """

    def __init__(self, layout: Layout, path: StrPath, keep_broken: bool = False):
        self._layout, self._path, self._keep_broken = layout, path, keep_broken
        self.broken: list[tuple[int, str, str, str]] = []
        self.without_terms: list[int] = []
        self.wanted_lines: list[np.ndarray] = []

    def read(self, blocks: Blocks, choice: Choice | None = None) -> pd.DataFrame:
        """A row for each term of each line of the `choice`: `line`, `term`, and the layout's columns as categories."""
        tables, size = [], 0
        for cells in self.rows_of(blocks, choice):
            if choice:
                cells = cells.select(choice.wanted(cells))
                self.wanted_lines.append(cells.lines)
                if (size := size + cells.size) > limits.MAX_FILE_BYTES:
                    limit = f"the limit of {limits.MAX_FILE_BYTES >> 30} GB"
                    raise InputError(f"holds more than {limit} for this taxon alone", self._path)
            if len(cells):
                tables.append(self._table(cells))
        if not sum(map(len, tables)):
            return pd.DataFrame()
        table = pa.concat_tables(tables)
        numbers = {name: table[name].to_numpy() for name in ("line", "term")}
        return pd.DataFrame(numbers | {name: _categories(table[name]) for name in self._layout.columns})

    def rows_of(self, blocks: Blocks, choice: Choice | None = None) -> Iterator[Cells]:
        """Each block's lines, without the header, comments, blank lines and those of the wrong shape."""
        layout = self._layout
        for first_line, block in blocks:
            if choice and choice.clue:
                cells = cut_matching(block, first_line, layout.delimiter, choice.clue)
            else:
                cells = cut_block(block, first_line, layout.delimiter)
            is_row = cells.lines > layout.header_line
            # Only a line that starts with a space or a mark can be blank or a comment.
            doubtful = np.flatnonzero((cells.first_bytes < ord("0")) | (cells.first_bytes == ord(";")))
            texts = cells.select(doubtful).rest(0)
            is_error = matches(texts, rf'^[\s"]*{SPREADSHEET_ERROR}')
            is_row[doubtful] &= is_error | ~matches(texts, r'^[\s"]*[!#]|^[\s,;"]*$')
            cells = cells.select(is_row)
            yield self._well_shaped(cells) if len(cells) else cells

    def _well_shaped(self, cells: Cells) -> Cells:
        layout = self._layout
        faults: Faults = {}
        if layout.delimiter != "\t" and b'"' in cells.block:
            for index in np.flatnonzero(pc.count_substring(cells.rest(0), '"').to_numpy() % 2):
                faults[index] = "has a quote that is not closed. Is there a line break inside a cell?"
        if layout.strict:
            for index in np.flatnonzero(cells.widths < layout.width):
                kind = "tab-separated column(s)" if layout.delimiter == "\t" else "column(s)"
                needed = f"a {layout.format} row has at least {layout.width}"
                faults.setdefault(index, f"has {cells.widths[index]} {kind}, where {needed}")
            wide = np.flatnonzero(cells.widths > (_WIDEST_GAF if layout.format == "GAF" else 12))
            second_term = rf"(^|{re.escape(layout.delimiter)})GO:[0-9]{{7}}{re.escape(layout.delimiter)}"
            for index in wide[matches(cells.select(wide).rest(8), second_term)]:
                faults[index] = "holds two rows. Is a line break missing, or was the file cut and continued?"
        elif layout.width:
            wide = np.flatnonzero(cells.widths > layout.width)
            for index in wide[matches(cells.select(wide).rest(layout.width), r'[^\s,;"]')]:
                faults[index] = f"has {cells.widths[index]} cells, where the table has {layout.width} columns"
        self._refuse(cells, faults)
        return cells.select(np.delete(np.arange(len(cells)), list(faults))) if faults else cells

    def _table(self, cells: Cells) -> pa.Table:
        owners, terms = self._one_term(cells) if self._layout.strict else self._listed_terms(cells)
        by_place: dict[int, tuple[pa.Array, np.ndarray]] = {}
        for places in self._layout.repeating:
            examples, codes = cells.distinct(places)
            by_place |= {at: (examples.column(at), codes) for at in places}
        columns = {name: by_place.get(at) or cells.encoded(at) for name, at in self._layout.columns.items()}
        blank = r'^[\s"]*$' if self._layout.strict else rf'^[\s"]*(-*|{SPREADSHEET_ERROR})[\s"]*$'
        ids, id_of_line = columns["id"]
        nameless = matches(ids, blank)[id_of_line][owners]
        if nameless.any():
            self._record(cells, dict.fromkeys(owners[nameless], NO_GENE))
            owners, terms = owners[~nameless], terms[~nameless]
        texts = {
            name: pa.DictionaryArray.from_arrays(codes[owners], values, safe=False)
            for name, (values, codes) in columns.items()
        }
        return pa.table({"line": cells.lines[owners].astype(np.int32), "term": terms} | texts)

    def _one_term(self, cells: Cells) -> tuple[np.ndarray, np.ndarray]:
        at = self._layout.terms[0]
        written, text_of_row = cells.encoded(at)
        texts = trimmed(written)
        is_id = matches(texts, "^GO:[0-9]{7}$")
        numbers = np.zeros(len(texts), np.int32)
        numbers[is_id] = pc.utf8_slice_codeunits(texts.filter(is_id), 3).cast(pa.int32()).to_numpy()
        faults: Faults = {}
        for index in np.flatnonzero(~is_id[text_of_row]):
            if not re.match(_TERM_HEADING, text := texts[text_of_row[index]].as_py()):
                cause = f"column {at + 1} is {text[:40]!r}, not a GO id such as GO:0005634"
                faults[index] = f"{cause}. Is a column missing or extra?"
        self._refuse(cells, faults)
        return np.flatnonzero(is_id[text_of_row]), numbers[text_of_row][is_id[text_of_row]]

    def _listed_terms(self, cells: Cells) -> tuple[np.ndarray, np.ndarray]:
        layout = self._layout
        columns = [(cells.rest if layout.open_ended else cells.column)(at) for at in layout.terms]
        if layout.bare_numbers:
            columns = [_with_prefix(column) for column in columns]
        owners, terms = map(np.concatenate, zip(*map(find_terms, columns), strict=True))
        damaged = np.unique(owners[terms < 0])
        self._refuse(cells, dict.fromkeys(damaged, "has a GO id that is not GO: and seven digits"))
        counts = np.bincount(owners, minlength=len(cells))
        written = cells.select(counts == 0).column(layout.terms[0])
        self.without_terms += cells.lines[counts == 0][~matches(written, _NO_TERM)].tolist()
        order = np.argsort(owners, kind="stable")
        owners, terms = owners[order], terms[order]
        kept = ~np.isin(owners, damaged)
        # A line may give a term twice, or in two columns.
        if counts.max() > 1:
            kept &= ~pd.Series(owners * 10**7 + terms).duplicated().to_numpy()
        return owners[kept], terms[kept]

    def _refuse(self, cells: Cells, faults: Faults) -> None:
        if faults and not self._keep_broken:
            cause = faults[min(faults)]
            cause += (
                "." * (not cause.endswith("?"))
                + " nogoa check lists every such line, and --skip-broken goes on without them"
            )
            raise InputError(cause, self._path, int(cells.lines[min(faults)]))
        if faults:
            self._record(cells, faults)

    def _record(self, cells: Cells, faults: Faults) -> None:
        cells, places = cells.select(np.array(sorted(faults))), self._layout.columns
        parts = [trimmed(cells.column(places[name])).to_pylist() for name in ("db", "id") if name in places]
        genes = [":".join(filter(None, names))[:80] for names in zip(*parts, strict=True)]
        terms = [text[:40] for text in trimmed(cells.column(self._layout.terms[0])).to_pylist()]
        self.broken += zip(
            cells.lines.tolist(), genes, terms, map(faults.__getitem__, sorted(faults)), strict=True
        )


def joined(first: pd.Series, second: pd.Series, mark: str) -> pd.Series:
    """Two categorical columns as one, with the `mark` between them where both are filled."""
    span = len(second.cat.categories)
    codes, pairs = pd.factorize(first.cat.codes.to_numpy(np.int64) * span + second.cat.codes.to_numpy())
    left, right = first.cat.categories[pairs // span], second.cat.categories[pairs % span]
    texts, names = pd.factorize(left.where((left == "") | (right == ""), left + mark) + right)
    return pd.Series(pd.Categorical.from_codes(texts[codes], names), first.index)


def filled(first: pd.Series, second: pd.Series) -> pd.Series:
    """The `first` categorical column, with the `second` where it is empty."""
    return recode(joined(first, second, "\n"), lambda text: text.partition("\n")[0])


def constant(text: str, length: int) -> pd.Categorical:
    """A categorical column of this `length` that holds `text` throughout."""
    return pd.Categorical.from_codes(np.zeros(length, np.int8), pd.Index([text], dtype=str))


def _with_prefix(column: pa.Array) -> pa.Array:
    """A spreadsheet drops the zeros in front of a bare number."""
    texts = trimmed(column)
    prefixed = pc.binary_join_element_wise("GO:", pc.utf8_lpad(texts, 7, "0"), "")
    return pc.if_else(pc.ascii_is_decimal(texts), prefixed, texts)


def _categories(column: pa.ChunkedArray) -> pd.Categorical:
    """Trim each distinct value once. Those of lines that gave no row are left out."""
    written = pa.concat_arrays([chunk.dictionary for chunk in column.chunks])
    starts = np.cumsum([0, *(len(chunk.dictionary) for chunk in column.chunks)])
    places = np.concatenate(
        [
            chunk.indices.to_numpy() + start
            for chunk, start in zip(column.chunks, starts.tolist(), strict=False)
        ]
    )
    used = np.zeros(len(written), bool)
    used[places] = True
    values = trimmed(written.filter(used)).dictionary_encode()
    codes = np.zeros(len(written), np.int32)
    codes[used] = values.indices.to_numpy()
    return pd.Categorical.from_codes(codes[places], pd.Index(values.dictionary.to_pandas()), validate=False)

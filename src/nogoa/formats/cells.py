"""Cuts a block of lines into cells without copying it, and finds the GO ids in cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.formats.blocks import as_text

_TAB, _NEWLINE, _QUOTE = 9, 10, 34
_DIGIT_VALUES = 10 ** np.arange(6, -1, -1, dtype=np.int32)
_IS_WORD = np.array([chr(byte).isalnum() and byte < 128 for byte in range(256)])


@dataclass(frozen=True)
class Cells:
    """Some lines of a block. Each has its number in `lines`, and `widths` cells from `first` on.

    `offsets` are the starts of all cells in `block`. A cell ends with its delimiter or newline.
    """

    block: bytes
    offsets: np.ndarray
    lines: np.ndarray
    first: np.ndarray
    widths: np.ndarray
    delimiter: str

    def __len__(self) -> int:
        return len(self.lines)

    def select(self, chosen: np.ndarray) -> "Cells":
        """The `chosen` lines, by mask or position."""
        return replace(self, lines=self.lines[chosen], first=self.first[chosen], widths=self.widths[chosen])

    @property
    def first_bytes(self) -> np.ndarray:
        return np.frombuffer(self.block, np.uint8)[self.offsets[self.first]]

    @property
    def size(self) -> int:
        """In bytes."""
        return int((self.offsets[self.first + self.widths] - self.offsets[self.first]).sum())

    def column(self, at: int) -> pa.Array:
        """Each line's cell at this place, counted from 0, as it was written. A short line gives ""."""
        return self._between(at, np.minimum(at + 1, self.widths))

    def distinct(self, places: range) -> tuple["Cells", np.ndarray]:
        """One line for each distinct run of cells at these `places`, and each line's position among those."""
        encoded = self._between(places.start, np.minimum(places.stop, self.widths)).dictionary_encode()
        codes, examples = encoded.indices.to_numpy(), np.empty(len(encoded.dictionary), int)
        examples[codes] = np.arange(len(self))
        return self.select(examples), codes

    def encoded(self, at: int) -> tuple[pa.Array, np.ndarray]:
        """The distinct values of `column(at)`, and each line's position among them."""
        encoded = self.column(at).dictionary_encode()
        return encoded.dictionary, encoded.indices.to_numpy()

    def rest(self, at: int) -> pa.Array:
        """Each line from this cell on."""
        return self._between(at, self.widths)

    def _between(self, at: int, stop: np.ndarray) -> pa.Array:
        bounds = np.zeros(2 * len(self) + 1, np.int32)
        bounds[:-1:2] = self.offsets[self.first + np.minimum(at, stop)]
        # The last byte is a delimiter or a newline.
        bounds[1::2] = self.offsets[self.first + stop] - (at < stop)
        bounds[-1] = len(self.block)
        spans = pa.StringArray.from_buffers(2 * len(self), pa.py_buffer(bounds), pa.py_buffer(self.block))
        return spans.take(np.arange(0, 2 * len(self), 2, dtype=np.int32))


def cut_block(block: bytes, first_line: int, delimiter: str) -> Cells:
    """All lines of `block`, which are numbered from `first_line`, cut at the `delimiter`.

    Quotes protect any delimiter but a tab, and never reach past their line.
    """
    if not (block.isascii() and block.endswith(b"\n")):
        block = as_text(block).encode()
    data = np.frombuffer(block, np.uint8)
    ends = _tab_ends(data) if delimiter == "\t" else _unquoted_ends(data, ord(delimiter))
    offsets = np.zeros(len(ends) + 1, np.int32)
    np.add(ends, 1, out=offsets[1:], casting="unsafe")
    last = np.flatnonzero(data[ends] == _NEWLINE)
    first = np.append(0, last[:-1] + 1)
    return Cells(block, offsets, first_line + np.arange(len(last)), first, last - first + 1, delimiter)


def cut_matching(block: bytes, first_line: int, delimiter: str, pattern: str) -> Cells:
    """As `cut_block`, but only the lines in which `pattern` is found, which is quicker where they are few."""
    block = block if block.endswith(b"\n") else block + b"\n"
    offsets = np.append(0, np.flatnonzero(np.frombuffer(block, np.uint8) == _NEWLINE) + 1).astype(np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(block)]
    lines = pa.Array.from_buffers(pa.binary(), len(offsets) - 1, buffers)
    found = np.flatnonzero(matches(lines, pattern))
    cells = cut_block(b"".join(lines.take(found).to_pylist()), 0, delimiter).select(np.arange(len(found)))
    return replace(cells, lines=first_line + found)


def split_line(line: str, delimiter: str) -> list[str]:
    """One `line`'s cells as they were written, cut as `cut_block` cuts it: `split_line('a,"b,c"', ",")`."""
    if delimiter == "\t" or '"' not in line:
        return line.split(delimiter)
    cells: list[str] = []
    quotes = 0
    for piece in line.split(delimiter):
        cells.append(f"{cells.pop()}{delimiter}{piece}" if quotes % 2 else piece)
        quotes += piece.count('"')
    return cells


def trimmed(cells: pa.Array) -> pa.Array:
    """The `cells` without the spaces and the pair of quotes around them."""
    cells = pc.utf8_trim_whitespace(cells)
    quoted = pc.and_(pc.starts_with(cells, '"'), pc.ends_with(cells, '"'))
    if not pc.any(quoted).as_py():
        return cells
    inner = pc.replace_substring(pc.utf8_slice_codeunits(cells.filter(quoted), 1, -1), '""', '"')
    return pc.replace_with_mask(cells, quoted, pc.utf8_trim_whitespace(inner))


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    """For each of the `cells`, whether `pattern` is found in it."""
    return pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False)


def find_terms(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """For each GO id in `cells`: its cell's position, and its number, or -1 if it lacks seven digits.

    Example: `find_terms(pa.array(["-", "nucleus [GO:0005634]"]))` gives `[1], [5634]`.
    """
    _, offset_buffer, text = cells.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32)[cells.offset : cells.offset + len(cells) + 1]
    data = np.frombuffer(bytes(3) + (text.to_pybytes() if text else b"") + bytes(8), np.uint8)
    marks = np.flatnonzero((data == ord(":")) | (data == ord("_")))
    marks = marks[(data[marks - 2] | 32 == ord("g")) & (data[marks - 1] | 32 == ord("o"))]
    marks = marks[(marks - 5 >= offsets[0]) & (marks - 5 < offsets[-1])]
    owners = np.searchsorted(offsets, marks - 5, side="right") - 1
    after = offsets[owners + 1] - (marks - 2)
    digits = np.lib.stride_tricks.sliding_window_view(data, 7)[marks + 1] - np.uint8(ord("0"))
    starts_word = (offsets[owners] == marks - 5) | ~_IS_WORD[data[marks - 3]]
    meant = starts_word & (after >= 0) & ((data[marks] == ord(":")) | (digits[:, 0] < 10))
    whole = (digits < 10).all(axis=1) & ((after == 7) | ((after > 7) & ~_IS_WORD[data[marks + 8]]))
    return owners[meant], np.where(whole, digits @ _DIGIT_VALUES, -1)[meant].astype(np.int32)


# What `find_terms` finds, for the few lines that are handled one by one.
GO_ID = re.compile(r"(?<![A-Za-z0-9])[Gg][Oo][:_]([0-9]{7})(?![A-Za-z0-9])")


def recode(column: pd.Series, change: Callable[[str], str]) -> pd.Series:
    """Apply `change` to each distinct value of a categorical `column`: `recode(rows["code"], str.upper)`."""
    codes, values = pd.factorize(
        pd.Index([change(text) for text in column.cat.categories.tolist()], dtype=str)
    )
    return pd.Series(pd.Categorical.from_codes(codes[column.cat.codes], values), column.index)


def _tab_ends(data: np.ndarray) -> np.ndarray:
    ends = np.flatnonzero(data <= _NEWLINE)
    # Lower bytes are stray control characters, which stay in their cell.
    return ends if data.min() >= _TAB else ends[data[ends] >= _TAB]


def _unquoted_ends(data: np.ndarray, delimiter: int) -> np.ndarray:
    ends = np.flatnonzero((data == delimiter) | (data == _NEWLINE))
    quotes, is_newline = np.searchsorted(np.flatnonzero(data == _QUOTE), ends), data[ends] == _NEWLINE
    before_line = np.maximum.accumulate(np.where(is_newline, quotes, 0))
    return ends[(quotes - before_line) % 2 == 0]

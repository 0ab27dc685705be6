"""Reads GO annotation files (GAF 1.0 to 2.2)."""

import logging
import re
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.blocks import text_blocks
from nogoa.vocabulary import EVIDENCE_CODES

log = logging.getLogger(__name__)

# The columns that are kept, counted from 0.
COLUMNS = {
    "db": 0,
    "id": 1,
    "symbol": 2,
    "qualifier": 3,
    "term": 4,
    "reference": 5,
    "code": 6,
    "with_from": 7,
    "aspect": 8,
    "description": 9,
    "synonyms": 10,
    "gene_type": 11,
    "taxon": 12,
    "date": 13,
    "assigned_by": 14,
}
REQUIRED_COLUMNS = 15
_TAB, _NEWLINE = 9, 10
_HEADER_DATE = re.compile(r"^!\s*(?:date-)?generated:\s*(\d{4}-\d\d-\d\d)", re.IGNORECASE | re.MULTILINE)
_GPAD_VERSION = re.compile(r"^!\s*gpad?-version", re.IGNORECASE | re.MULTILINE)
_GPAD = "looks like GPAD, not GAF. Give the .gaf file of the same release"
_HEADER_CHARACTERS = 1 << 16


@dataclass(frozen=True)
class Gaf:
    """`rows` has the `COLUMNS` as categories, except `term`, the GO number; also `line` and `negated`."""

    rows: pd.DataFrame
    generated: date | None
    header: str
    broken: pd.DataFrame


def read_gaf(path: StrPath, keep_broken: bool = False) -> Gaf:
    """Read a plain or gzipped GAF. The first row that breaks the format raises `InputError`."""
    header, tables = "", []
    broken: list[tuple[int, str, str, str]] = []
    for first_line, text in text_blocks(path):
        if first_line == 1:
            header = text[:_HEADER_CHARACTERS]
            if _GPAD_VERSION.search(header):
                raise InputError(_GPAD, path)
        tables.append(_split(text.encode(), first_line, broken))
        if broken and not keep_broken:
            raise InputError(broken[0][3], path, broken[0][0])
    if not sum(map(len, tables)):
        raise InputError("has no annotation rows", path)
    table = pa.concat_tables(tables)
    rows = pd.DataFrame({"line": table["line"].to_numpy()} | {name: _tidy(table[name]) for name in COLUMNS})
    rows = _check(rows, broken)
    if broken and not keep_broken:
        raise InputError(broken[0][3], path, broken[0][0])
    rows["term"] = rows["term"].cat.categories.str[3:].to_numpy(np.int32)[rows["term"].cat.codes]
    rows["negated"] = _matches(rows["qualifier"], r"(?i)(.*\|)?\s*NOT\s*(\|.*)?")
    for code in sorted(set(rows["code"].cat.categories) - EVIDENCE_CODES):
        log.warning("%s: evidence code %r is not one of GO's; its rows are kept", path, code)
    return Gaf(
        rows,
        _header_date(header),
        header,
        pd.DataFrame(sorted(broken), columns=["line", "gene", "term", "message"]),
    )


def release_date(path: StrPath) -> date:
    """The date in the header or, where it has none, that of the latest row."""
    for _, text in text_blocks(path):
        if generated := _header_date(text[:_HEADER_CHARACTERS]):
            return generated
        break
    latest = pd.to_datetime(
        read_gaf(path).rows["date"].cat.categories, format="%Y%m%d", errors="coerce"
    ).max()
    if pd.isna(latest):
        raise InputError("has no date in its header or its rows. List it in a release sheet", path)
    return latest.date()


def _split(block: bytes, first_line: int, broken: list) -> pa.Table:
    """Cut the block at every tab and newline without copying it, then pick out the kept columns."""
    data = np.frombuffer(block, np.uint8)
    ends = np.flatnonzero(data <= _NEWLINE)
    separators = data[ends]
    # Lower bytes are stray control characters, which stay in their field.
    if (stray := separators < _TAB).any():
        ends, separators = ends[~stray], separators[~stray]
    offsets = np.zeros(len(ends) + 1, np.int32)
    np.add(ends, 1, out=offsets[1:], casting="unsafe")
    fields = pa.StringArray.from_buffers(len(ends), pa.py_buffer(offsets), pa.py_buffer(block))

    last_field = np.flatnonzero(separators == _NEWLINE)
    first_field = np.concatenate([[0], last_field[:-1] + 1])
    widths = last_field - first_field + 1
    first_byte = data[offsets[first_field]]
    is_row = first_byte != ord("!")
    for index in np.flatnonzero(is_row & ((widths < REQUIRED_COLUMNS) | (first_byte <= ord(" ")))):
        line = block[offsets[first_field[index]] : offsets[last_field[index] + 1]].decode()
        # A spreadsheet quotes the header lines that hold a comma.
        if not line.strip() or line.startswith('"!'):
            is_row[index] = False
        elif widths[index] < REQUIRED_COLUMNS:
            is_row[index] = False
            broken.append((first_line + int(index), "", "", _why_short(line)))

    columns = {
        name: fields.take(first_field[is_row] + at).dictionary_encode() for name, at in COLUMNS.items()
    }
    return pa.table({"line": (first_line + np.flatnonzero(is_row)).astype(np.int32)} | columns)


def _why_short(line: str) -> str:
    fields = line.split("\t")
    if len(fields) > 5 and fields[3].startswith("GO:") and fields[5].startswith("ECO:"):
        return _GPAD
    if "\0" in line:
        return "is not UTF-8 text. Save the file as tab-separated UTF-8"
    return f"has {len(fields)} tab-separated column(s), where a GAF row has {REQUIRED_COLUMNS} to 17"


def _tidy(column: pa.ChunkedArray) -> pd.Categorical:
    """Trim each distinct value once. Fields still end in their tab or newline."""
    column = column.combine_chunks()
    trimmed = pc.utf8_trim_whitespace(column.dictionary).dictionary_encode()
    codes = trimmed.indices.to_numpy()[column.indices.to_numpy()]
    return pd.Categorical.from_codes(codes, pd.Index(trimmed.dictionary.to_pandas()), validate=False)


def _matches(column: pd.Series, pattern: str) -> np.ndarray:
    return np.asarray(column.cat.categories.str.fullmatch(pattern), bool)[column.cat.codes]


def _check(rows: pd.DataFrame, broken: list) -> pd.DataFrame:
    expected = {
        "term": (r"GO:[0-9]{7}", "a GO id such as GO:0005634"),
        "id": (r".+", "the gene's id"),
    }
    for name, (pattern, meaning) in expected.items():
        wrong = np.flatnonzero(~_matches(rows[name], pattern))
        for _, row in rows.iloc[wrong].iterrows():
            cause = f"column {COLUMNS[name] + 1} is {row[name][:40]!r}, not {meaning}"
            broken.append(
                (
                    row["line"],
                    f"{row['db']}:{row['id']}",
                    row["term"],
                    f"{cause}. Is a column missing or extra?",
                )
            )
        if len(wrong):
            rows = rows.drop(rows.index[wrong]).reset_index(drop=True)
            rows[name] = rows[name].cat.remove_unused_categories()
    return rows


def _header_date(header: str) -> date | None:
    found = _HEADER_DATE.search(header)
    try:
        return date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None

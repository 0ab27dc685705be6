"""The tidy TSV that every result is written in."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import is_bool_dtype, is_float_dtype, is_numeric_dtype
from xopen import xopen

from nogoa.atomic import StrPath, atomic_path

# A spreadsheet would run these as formulas. It shows a cell that starts with an apostrophe as text.
_FORMULA = r"'*[=+\-@]"
# Columns of users' names, which must not be taken for numbers or truth values.
_NAME_COLUMNS = (
    "species",
    "period",
    "gene",
    "symbol",
    "code",
    "name",
    "reference",
    "source",
    "assigned_by",
    "description",
    "note",
)
_TEXT = pa.large_string()
_ROWS_AT_ONCE = 1 << 17


def write_tsv(path: StrPath, table: pd.DataFrame) -> None:
    """Numbers keep six significant digits. A missing value is an empty cell."""
    write_tsv_blocks(path, [table])


def write_tsv_blocks(path: StrPath, blocks: Iterable[pd.DataFrame]) -> None:
    """One table from its blocks of rows, which need not all be in memory. A path that ends in .gz is compressed."""
    with atomic_path(path) as partial, xopen(partial, "wb", threads=0) as stream:
        for position, block in enumerate(blocks):
            if not position:
                stream.write(_lines([_quoted(pa.array([str(name)], _TEXT)) for name in block.columns]))
            for start in range(0, len(block), _ROWS_AT_ONCE):
                rows = block.iloc[start : start + _ROWS_AT_ONCE]
                stream.write(_lines([_cells(column) for _, column in rows.items()]))


def read_tsv(path: StrPath, rows: int | None = None) -> pd.DataFrame:
    """Read what `write_tsv` wrote."""
    table = pd.read_csv(
        path,
        sep="\t",
        dtype=dict.fromkeys(_NAME_COLUMNS, str),
        keep_default_na=False,
        na_values=[""],
        nrows=rows,
        low_memory=False,
    )
    for name, column in table.items():
        if len(column) and not is_numeric_dtype(column):
            table[name] = unguard(column.fillna("").astype(str))
    return table


def unguard(texts: pd.Series) -> pd.Series:
    return texts.str.replace(f"^'({_FORMULA})", r"\1", regex=True)


def arrow_texts(texts: pd.Series | pd.Index) -> pa.Array:
    """Texts as one Arrow array, which pandas may hold in several pieces or none."""
    column = pa.array(texts.astype(str), _TEXT)
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def _cells(column: pd.Series) -> pa.Array:
    """Arrow joins these into lines, several times faster than pandas' writer."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, values = pd.factorize(column)
        texts = _cells(pd.Series(values.astype(values.categories.dtype)))
    elif is_float_dtype(column) or is_bool_dtype(column):
        codes, values = pd.factorize(column)
        spell = str if is_bool_dtype(column) else "{:.6g}".format
        texts = pa.array(list(map(spell, values.tolist())), _TEXT)
    elif is_numeric_dtype(column):
        return pa.array(column).cast(_TEXT).fill_null("")
    else:
        return _quoted(_guarded(arrow_texts(column.astype("string")).fill_null("")))
    return texts.take(pa.array(codes, mask=codes < 0)).fill_null("")


def _guarded(texts: pa.Array) -> pa.Array:
    first_bytes = pc.binary_slice(texts.cast(pa.large_binary()), 0, 1)
    if not _holds_any(first_bytes, b"'=+-@"):
        return texts
    return pc.replace_substring_regex(texts, f"^({_FORMULA})", r"'\1")


def _quoted(texts: pa.Array) -> pa.Array:
    if not _holds_any(texts, b'"\t\r\n'):
        return texts
    special = pc.match_substring_regex(texts, r'["\t\r\n]')
    return pc.if_else(special, _join('"', pc.replace_substring(texts, '"', '""'), '"'), texts)


def _holds_any(texts: pa.Array, characters: bytes) -> bool:
    """One scan of the bytes spares most columns a search of each cell."""
    return any(map(_bytes(texts).to_pybytes().__contains__, characters))


def _bytes(texts: pa.Array) -> pa.Buffer:
    _, offsets, content = texts.buffers()
    start, end = np.frombuffer(offsets, np.int64)[[texts.offset, texts.offset + len(texts)]]
    return content[start:end]


def _lines(columns: list[pa.Array]) -> pa.Buffer:
    if len(columns) == 1:
        # A reader passes over a line with nothing on it.
        columns = [pc.replace_substring_regex(columns[0], "^$", '""')]
    return _bytes(_join(*columns[:-1], _join(columns[-1], "\n"), separator="\t"))


def _join(*parts: pa.Array | str, separator: str = "") -> pa.Array:
    return pc.binary_join_element_wise(
        *(pa.scalar(part, _TEXT) if isinstance(part, str) else part for part in (*parts, separator))
    )

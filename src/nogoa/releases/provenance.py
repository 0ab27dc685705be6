"""Where each GAF row came from, in a form that stays the same from one release to the next."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.formats.cells import matches

# With/from entries that name the mapping or family behind a row, and not just another gene.
MAPPING = re.compile(
    r"\b(?:PANTHER|InterPro|UniProtKB-KW|UniProtKB-SubCell|EC|UniRule|HAMAP|UniPathway|ARBA|RHEA|eggNOG):[^|, ]+"
)
_PUBLIC_REFERENCE = re.compile(r"\b(?:GO_REF|PMID):\d+")
_OLD_NAMES = {"SP_KW:": "UniProtKB-KW:", "SP_SL:": "UniProtKB-SubCell:"}


def provenance(rows: pd.DataFrame) -> pd.DataFrame:
    """Each of a file's `rows`' `code`, one `reference`, one `source`, its `database`, and `assigned_by`.

    Example: `provenance(release.rows)["database"].value_counts()`
    """
    source = _recode(rows["with_from"], lambda texts: _preferred(MAPPING, _renamed(texts)))
    return _with_source(_statements(rows), source)


def every_source(rows: pd.DataFrame) -> pd.DataFrame:
    """The `provenance` of a file's `rows` with a line for each source, and the position of its `row`.

    Rows that differ only in with/from are one statement, whose sources are its mappings or, if it has none,
    all its entries. So it makes no difference whether a file joins entries or gives each a row.

    Example: `every_source(release.rows).groupby("source").size()`
    """
    table = _statements(rows).reset_index(drop=True)
    statement = pd.factorize(rows["term"].to_numpy())[0]
    for column in (rows["db"], rows["id"], rows["qualifier"], *(table[name] for name in table)):
        if len(column.cat.categories) * (int(statement.max(initial=0)) + 1) >= 1 << 62:
            statement = pd.factorize(statement)[0]
        statement = statement * len(column.cat.categories) + column.cat.codes.to_numpy()
    statement = pd.factorize(statement)[0]

    written = rows["with_from"].cat
    lists = pc.split_pattern(pc.replace_substring(_renamed(_texts(rows["with_from"])), ",", "|"), "|")
    entries = pc.ascii_ltrim_whitespace(lists.values).dictionary_encode()
    starts, codes = lists.offsets.to_numpy(), written.codes.to_numpy()
    counts = np.diff(starts)[codes]
    row = np.repeat(np.arange(len(rows)), counts)
    entry = entries.indices.to_numpy()[
        np.arange(len(row)) + (starts[codes] - np.cumsum(counts) + counts)[row]
    ]

    names = entries.dictionary
    worth = (matches(names, f"^{MAPPING.pattern}").astype(np.int8) + matches(names, "."))[entry]
    best = np.zeros(len(rows), np.int8)
    np.maximum.at(best, statement[row], worth)
    is_best = worth == best[statement[row]]
    row, entry = row[is_best], entry[is_best]
    is_first = ~pd.Series(statement[row] * len(names) + entry).duplicated().to_numpy()
    row, (entry, used) = row[is_first], pd.factorize(entry[is_first])
    source = pd.Series(
        pd.Categorical.from_codes(entry, pd.Index(names.take(used).to_pandas()), validate=False)
    )
    return _with_source(table.iloc[row].reset_index(drop=True), source).assign(row=row)


def current_names(with_from: str) -> str:
    for old, new in _OLD_NAMES.items():
        with_from = with_from.replace(old, new)
    return with_from


def _statements(rows: pd.DataFrame) -> pd.DataFrame:
    reference = _recode(rows["reference"], lambda texts: _preferred(_PUBLIC_REFERENCE, texts))
    return pd.DataFrame({"code": rows["code"], "reference": reference, "assigned_by": rows["assigned_by"]})


def _with_source(table: pd.DataFrame, source: pd.Series) -> pd.DataFrame:
    table.insert(2, "source", source)
    table.insert(3, "database", _recode(source, lambda texts: _before(":", texts)))
    return table


def _texts(column: pd.Series) -> pa.Array:
    return pa.chunked_array([pa.array(column.cat.categories.array)]).combine_chunks().cast(pa.utf8())


def _recode(column: pd.Series, change: Callable[[pa.Array], pa.Array]) -> pd.Series:
    """As `cells.recode`, on all distinct values at once: a file has tens of thousands of these."""
    changed = change(_texts(column)).dictionary_encode()
    codes = changed.indices.to_numpy()[column.cat.codes]
    values = pd.Index(changed.dictionary.to_pandas())
    return pd.Series(pd.Categorical.from_codes(codes, values, validate=False), column.index)


def _renamed(texts: pa.Array) -> pa.Array:
    for old, new in _OLD_NAMES.items():
        texts = pc.replace_substring(texts, old, new)
    return texts


def _before(mark: str, texts: pa.Array) -> pa.Array:
    return pc.list_element(pc.split_pattern(texts, mark, max_splits=1), 0)


def _preferred(pattern: re.Pattern[str], texts: pa.Array) -> pa.Array:
    """The first entry of each text that fits the pattern, or else its very first."""
    found = pc.struct_field(pc.extract_regex(texts, f"(?P<entry>{pattern.pattern})"), "entry")
    return pc.coalesce(found, _before(",", _before("|", texts)))

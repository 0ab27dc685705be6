"""Where each GAF row came from, in a form that stays the same from one release to the next."""

import re

import numpy as np
import pandas as pd

from nogoa.formats.cells import recode

# With/from entries that name the mapping or family behind a row, and not just another gene.
MAPPING = re.compile(
    r"\b(?:PANTHER|InterPro|UniProtKB-KW|UniProtKB-SubCell|EC|UniRule|HAMAP|UniPathway|ARBA|RHEA|eggNOG):[^|, ]+"
)
_PUBLIC_REFERENCE = re.compile(r"\b(?:GO_REF|PMID):\d+")
_OLD_NAMES = {"SP_KW:": "UniProtKB-KW:", "SP_SL:": "UniProtKB-SubCell:"}
PROVENANCE_COLUMNS = ["qualifier", "code", "reference", "with_from", "assigned_by"]


def provenance(rows: pd.DataFrame) -> pd.DataFrame:
    """Each row's `code`, one `reference`, one `source`, that source's `database`, and `assigned_by`."""
    source = recode(rows["with_from"], _source)
    return pd.DataFrame(
        {
            "code": rows["code"],
            "reference": recode(rows["reference"], lambda text: _preferred(_PUBLIC_REFERENCE, text)),
            "source": source,
            "database": _database(source),
            "assigned_by": rows["assigned_by"],
        }
    )


def every_source(rows: pd.DataFrame) -> pd.DataFrame:
    """The `provenance` of a file's `rows` with a line for each source, and the position of its `row`.

    Rows that differ only in with/from are one statement, whose sources are its mappings or, if it has none,
    all its entries. So it makes no difference whether a file joins entries or gives each a row.

    Example: `every_source(release.rows).groupby("source").size()`
    """
    table = provenance(rows).reset_index(drop=True)
    identity = {name: rows[name].cat.codes.to_numpy() for name in ("db", "id", "qualifier")}
    identity |= {name: table[name].cat.codes for name in ("code", "reference", "assigned_by")}
    keys = pd.DataFrame(identity | {"term": rows["term"].to_numpy()})
    statement = keys.groupby(list(keys), sort=False).ngroup().to_numpy()

    written = rows["with_from"].cat
    lists = [re.split(r"[|,]\s*", current_names(text)) for text in written.categories.tolist()]
    entry_codes, entries = pd.factorize(pd.Index([entry for listed in lists for entry in listed], dtype=str))
    starts = np.cumsum([0, *map(len, lists)])
    counts = np.diff(starts)[written.codes]
    row = np.repeat(np.arange(len(rows)), counts)
    entry = entry_codes[np.arange(len(row)) + (starts[written.codes] - np.cumsum(counts) + counts)[row]]

    worth = pd.Series((np.where(entries.str.match(MAPPING.pattern), 2, entries != ""))[entry])
    is_best = (worth == worth.groupby(statement[row]).transform("max")).to_numpy()
    chosen = is_best & ~pd.Series(statement[row] * len(entries) + entry).duplicated().to_numpy()
    table = table.iloc[row[chosen]].reset_index(drop=True)
    source = pd.Series(pd.Categorical.from_codes(entry[chosen], entries)).cat.remove_unused_categories()
    return table.assign(source=source, database=_database(source), row=row[chosen])


def current_names(with_from: str) -> str:
    for old, new in _OLD_NAMES.items():
        with_from = with_from.replace(old, new)
    return with_from


def _database(source: pd.Series) -> pd.Series:
    return recode(source, lambda text: text.partition(":")[0])


def _source(with_from: str) -> str:
    return _preferred(MAPPING, current_names(with_from))


def _preferred(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found[0] if found else text.partition("|")[0].partition(",")[0]

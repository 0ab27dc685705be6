"""Where each GAF row came from, in a form that stays the same from one release to the next."""

import re

import pandas as pd

from nogoa.formats.cells import recode

# With/from entries that name the mapping or family behind a row, and not just another gene.
MAPPING = re.compile(
    r"\b(?:PANTHER|InterPro|UniProtKB-KW|UniProtKB-SubCell|EC|UniRule|HAMAP|UniPathway|ARBA|RHEA|eggNOG):[^|, ]+"
)
_PUBLIC_REFERENCE = re.compile(r"\b(?:GO_REF|PMID):\d+")
_OLD_NAMES = {"SP_KW:": "UniProtKB-KW:", "SP_SL:": "UniProtKB-SubCell:"}
PROVENANCE_COLUMNS = ["code", "reference", "with_from", "assigned_by"]


def provenance(rows: pd.DataFrame) -> pd.DataFrame:
    """Each row's `code`, one `reference`, one `source`, that source's `database`, and `assigned_by`."""
    source = recode(rows["with_from"], _source)
    return pd.DataFrame(
        {
            "code": rows["code"],
            "reference": recode(rows["reference"], lambda text: _preferred(_PUBLIC_REFERENCE, text)),
            "source": source,
            "database": recode(source, lambda text: text.partition(":")[0]),
            "assigned_by": rows["assigned_by"],
        }
    )


def current_names(with_from: str) -> str:
    for old, new in _OLD_NAMES.items():
        with_from = with_from.replace(old, new)
    return with_from


def _source(with_from: str) -> str:
    return _preferred(MAPPING, current_names(with_from))


def _preferred(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found[0] if found else text.partition("|")[0].partition(",")[0]

"""Who can put a row right."""

import numpy as np
import pandas as pd

from nogoa.formats.cells import recode

_MAPPING_QUEUES = {
    "InterPro": "InterPro2GO",
    "UniProtKB-KW": "UniProt keywords",
    "UniProtKB-SubCell": "UniProt locations",
    "UniRule": "UniRule",
    "HAMAP": "UniRule",
    "ARBA": "ARBA",
    "EC": "EC2GO",
    "RHEA": "Rhea2GO",
    "UniPathway": "UniPathway2GO",
    "PANTHER": "TreeGrafter",
}


def row_queues(rows: pd.DataFrame) -> pd.api.extensions.ExtensionArray:
    """PAINT or the mapping's keepers where one of them made the row, and otherwise the assigning group."""
    groups = rows["assigned_by"].cat
    mappings = recode(rows["database"], lambda name: _MAPPING_QUEUES.get(name, "")).cat
    names = ["PAINT", *mappings.categories, *(group or "the file's maker" for group in groups.categories)]
    is_mapped = (rows["code"] == "IEA") & (mappings.categories != "")[mappings.codes]
    positions = np.select(
        [rows["code"].isin(["IBA", "IBD"]), is_mapped],
        [0, 1 + mappings.codes.astype(int)],
        1 + len(mappings.categories) + groups.codes.astype(int),
    )
    return pd.array(names, str)[positions]

"""Who can put a row right."""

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


def row_queues(rows: pd.DataFrame) -> pd.Series:
    """PAINT or the mapping's keepers where one of them made the row, and otherwise the assigning group."""
    group = rows["assigned_by"].astype(str)
    mapping = recode(rows["database"], lambda name: _MAPPING_QUEUES.get(name, "")).astype(str)
    queues = mapping.where((rows["code"] == "IEA") & (mapping != ""), group)
    return queues.mask(rows["code"].isin(["IBA", "IBD"]), "PAINT").replace("", "your pipeline")

"""What kind of evidence each row rests on."""

import numpy as np
import pandas as pd

from nogoa.formats.cells import recode

_CODES = {
    "assay": ("IDA", "EXP"),
    "mutant": ("IMP",),
    "genetic": ("IGI",),
    "binding": ("IPI",),
    "expression": ("IEP", "HEP"),
    "screen": ("HTP", "HDA", "HMP", "HGI"),
    "phylogeny": ("IBA", "IBD", "IKR", "IRD"),
    "similarity": ("ISS", "ISO", "ISA", "ISM", "IGC"),
    "computed": ("RCA",),
    "statement": ("TAS", "NAS"),
    "inference": ("IC",),
}
# Electronic rows go by the database of their source.
_DATABASES = {
    "domain": ("InterPro", "Pfam", "PANTHER"),
    "keyword": ("UniProtKB-KW", "UniProtKB-SubCell"),
    "enzyme": ("EC", "RHEA", "UniPathway"),
    "rule": ("UniRule", "HAMAP", "ARBA"),
    "ortholog": ("UniProtKB", "ensembl", "Ensembl"),
}
KINDS = (*_CODES, "pathway", *_DATABASES, "electronic")
EXPERIMENTS = ("assay", "mutant", "genetic", "binding", "expression", "screen")
ELECTRONIC = (*_DATABASES, "electronic")


def row_kinds(rows: pd.DataFrame) -> np.ndarray:
    """Each row's position in `KINDS`. A row with no evidence code counts as electronic."""
    by_code, by_database = _positions(rows["code"], _CODES), _positions(rows["database"], _DATABASES)
    reactome = (recode(rows["reference"], lambda text: text.partition(":")[0]) == "Reactome").to_numpy()
    return np.select(
        [reactome, by_code >= 0, by_database >= 0],
        [KINDS.index("pathway"), by_code, by_database],
        KINDS.index("electronic"),
    ).astype(np.int8)


def _positions(column: pd.Series, members: dict[str, tuple[str, ...]]) -> np.ndarray:
    position = {name: KINDS.index(kind) for kind, names in members.items() for name in names}
    return np.array([position.get(name, -1) for name in column.cat.categories])[column.cat.codes]

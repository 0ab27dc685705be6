"""GO's first rule: each line follows the format."""

import numpy as np
import pandas as pd

from nogoa.audit.checks.declaring import NOT_APPLICABLE, Coverage, Subject, check, hits
from nogoa.vocabulary import EVIDENCE_CODES

RELATIONS = {
    "BP": (
        "involved_in",
        *(
            f"acts_upstream_of{reach}{effect}"
            for reach in ("", "_or_within")
            for effect in ("", "_positive_effect", "_negative_effect")
        ),
    ),
    "CC": ("located_in", "is_active_in", "colocalizes_with", "part_of"),
    "MF": ("enables", "contributes_to"),
}
# The types that the formats name, and the Sequence Ontology's names for genes and RNAs.
_TYPES = (
    r"(?i)^(protein|protein[_ -](containing[_ ])?complex|complex|gene_product|protein_structure|transcript"
    r"|\w*gene|gene_segment|biological_region|ribozyme|\w*_transcript|[\w-]*RNA|(SO|PR|GO|CHEBI):\d+)$"
)
_ID = r"[^\s:|,]+:[^\s|,]+"
_REFERENCE = r"[^\s:|]+:[^\s|]+"
_EXTENSION = r"[\w:]+\([^\s:()]+:\S+?\)"
_TAXON = r"(?i:(NCBI)?taxon):0*[1-9]\d*"


def _list_of(item: str, separators: str) -> str:
    return rf"^{item}([{separators}]{item})*$"


# For each column: what it is called, the pattern of a right value, and what the message expects.
_COLUMNS = {
    "db": ("database", r"^\S+$", "a name such as UniProtKB"),
    "symbol": ("symbol", r"^[^|]+$", "one symbol"),
    "reference": ("reference", _list_of(_REFERENCE, "|"), "ids such as PMID:2676709, joined by bars"),
    "with_from": (
        "with/from",
        "^$|" + _list_of(_ID, "|,"),
        "ids with their database, such as UniProtKB:P05067",
    ),
    "gene_type": ("gene product type", _TYPES, "a type such as protein or ncRNA"),
    "taxon": ("taxon", _list_of(_TAXON, "|"), "a taxon such as taxon:9606"),
    "date": ("date", r"^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$", "a date such as 20150305"),
    "assigned_by": ("assigning group", r"\S", "a name such as UniProt"),
    "extension": ("extension", "^$|" + _list_of(_EXTENSION, "|,"), "relations such as part_of(CL:0000084)"),
}


def is_gaf_2_2(subject: Subject) -> bool:
    """Whether every row must state its relation."""
    return subject.file.gaf_version == "2.2"


@check("GORULE:0000001", "error", "Broken line", "{problem}", cause="{problem}")
def broken_line(subject: Subject) -> pd.DataFrame:
    """A line that cannot be read, such as one with too few columns or with no GO id."""
    broken = subject.file.broken
    problems = [
        f"This line {text}" if text.startswith(("has ", "is ")) else text for text in broken["message"]
    ]
    sentences = [text[0].upper() + text[1:] + "." * (text[-1] not in ".?") for text in problems]
    return hits(np.full(len(broken), -1), problem=sentences)


def _needs_gaf(subject: Subject) -> Coverage:
    return Coverage() if subject.file.format == "GAF" else Coverage(NOT_APPLICABLE, "the file is not a GAF")


@check(
    "GORULE:0000001",
    "warning",
    "Malformed column",
    "The {column} is {value}, where the format wants {wanted}.",
    cause="{column}",
    needs=_needs_gaf,
)
def malformed_column(subject: Subject) -> pd.DataFrame:
    """A GAF line that can be read, but whose qualifier, evidence code, date or other column breaks the format."""
    allowed = [relation for some in RELATIONS.values() for relation in some] + [""] * (
        not is_gaf_2_2(subject)
    )
    faults = [
        (
            "qualifier",
            "qualifier",
            ~subject.relations.isin(allowed),
            "a relation such as enables or NOT|enables",
        ),
        ("code", "evidence code", ~subject.is_in("code", EVIDENCE_CODES), "one of GO's codes"),
    ]
    faults += [
        (column, name, ~subject.contains(column, pattern), wanted)
        for column, (name, pattern, wanted) in _COLUMNS.items()
    ]
    found = [
        hits(
            wrong,
            column=name,
            value=[f"'{text[:60]}'" if text else "empty" for text in subject.texts(column, wrong)],
            wanted=wanted,
        )
        for column, name, wrong, wanted in faults
        if subject.has(column)
    ]
    return pd.concat(found) if found else hits(np.zeros(0, bool))


CHECKS = (broken_line, malformed_column)

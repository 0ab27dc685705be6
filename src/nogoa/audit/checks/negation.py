"""Annotations that say what a NOT on the same gene denies."""

import numpy as np
import pandas as pd

from nogoa.audit.checks.declaring import Subject, check, shared
from nogoa.audit.checks.evidence import BARE_BINDING
from nogoa.audit.checks.facts import retracted_papers
from nogoa.releases.matrices import binary_matrix, find_cells
from nogoa.vocabulary import EXPERIMENTAL_CODES

_FIRM_CODES = EXPERIMENTAL_CODES | {"IKR", "IRD"}
# The relation that a row of GAF 2.1 leaves unsaid, in each branch.
_PLAIN = ("", "enables", "involved_in", "located_in", "part_of")
_MESSAGE = "The gene is also annotated NOT '{denied}' ({evidence}){doubt}."


@check("contradicted", "error", "Contradicted by a NOT", _MESSAGE, cause="{gene} {denied}")
def contradicted(subject: Subject) -> pd.DataFrame:
    """An annotation without an experiment, at or below a term that an experiment or a lost residue (IKR, IRD)
    denies of the gene.
    """
    clashes = _clashes(subject)
    return clashes[clashes["doubt"] == ""]


@check("contradicted", "warning", "Disputed by a NOT", _MESSAGE, cause="{gene} {denied}")
def disputed(subject: Subject) -> pd.DataFrame:
    """Any other annotation at or below a term on which the gene has a NOT."""
    clashes = _clashes(subject)
    return clashes[clashes["doubt"] != ""]


@shared
def _clashes(subject: Subject) -> pd.DataFrame:
    """Each row with its firmest denial."""
    row, denial = _denied_rows(subject)
    doubts = _doubts(subject, row, denial)
    cited = zip(subject.texts("code", denial), subject.texts("reference", denial), strict=True)
    clashes = pd.DataFrame(
        {
            "row": row,
            "gene": subject.genes[0][subject.genes[1][row]],
            "denied": subject.ontology.names[subject.terms[denial]],
            "evidence": [", ".join(filter(None, pair)) or "no evidence given" for pair in cited],
            "doubt": np.select(list(doubts.values()), [f", but {doubt}" for doubt in doubts], ""),
        }
    )
    return clashes.iloc[np.argsort(sum(doubts.values()), kind="stable")].drop_duplicates("row")


def _denied_rows(subject: Subject) -> tuple[np.ndarray, np.ndarray]:
    """Each positive row, beside each NOT row of its gene on the same term or one above."""
    genes, terms = subject.genes[1], subject.terms
    denials = np.flatnonzero(subject.negated & (terms >= 0))
    rows = np.flatnonzero(subject.asserted & np.isin(genes, genes[denials]))
    denied = np.unique(terms[denials])
    below, above = subject.ontology.hierarchy.ancestors[:, denied][terms[rows]].nonzero()
    claims = pd.DataFrame({"row": rows[below], "gene": genes[rows[below]], "term": denied[above]})
    pairs = claims.merge(pd.DataFrame({"denial": denials, "gene": genes[denials], "term": terms[denials]}))
    return pairs["row"].to_numpy(), pairs["denial"].to_numpy()


def _doubts(subject: Subject, row: np.ndarray, denial: np.ndarray) -> dict[str, np.ndarray]:
    """Each reason for which both rows could be right, or the NOT be the wrong one, with the pairs that have it."""
    experimental = subject.is_in("code", EXPERIMENTAL_CODES)
    retracted = retracted_papers(subject) != ""
    isoforms = subject.rows["isoform"].cat.codes.to_numpy()
    in_context = ~subject.blank("extension") | subject.contains("taxon", r"\|")
    return {
        "experiments disagree": _shown(subject, denial, experimental & ~retracted),
        "this row is experimental too": experimental[row],
        "that rests on no experiment": ~subject.is_in("code", _FIRM_CODES)[denial],
        "that paper has been retracted": retracted[denial],
        "with another relation": ~_relation_is_denied(subject, row, denial),
        "only for one isoform": ~subject.blank("isoform")[denial] & (isoforms[row] != isoforms[denial]),
        "only in one context": in_context[denial],
        "only for one partner": np.isin(subject.numbers[denial], BARE_BINDING)
        | subject.is_in("code", ["IPI"])[denial],
    }


def _shown(subject: Subject, denial: np.ndarray, experimental: np.ndarray) -> np.ndarray:
    """Whether the gene also has an experiment for the term that each row denies, or for one below it."""
    (keys, genes), ancestors = subject.genes, subject.ontology.hierarchy.ancestors
    shown = experimental & subject.asserted & np.isin(genes, genes[denial])
    direct = binary_matrix(genes[shown], subject.terms[shown], (len(keys), ancestors.shape[0]))
    return find_cells(direct @ ancestors, genes[denial], subject.terms[denial]) >= 0


def _relation_is_denied(subject: Subject, row: np.ndarray, denial: np.ndarray) -> np.ndarray:
    """A subunit that does not enable an activity can still contribute to it."""
    claimed, denied = (np.asarray(subject.relations[rows], object) for rows in (row, denial))
    is_plain = np.isin(claimed, (*_PLAIN, "is_active_in"))
    return (
        (claimed == denied) | (is_plain & np.isin(denied, _PLAIN)) | (denied == "acts_upstream_of_or_within")
    )


CHECKS = (contradicted, disputed)

"""The unannotated cells that are worth ranking, each with the signals that Learned weighs."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack, vstack

from nogoa.missing.additions.evidence import Evidence
from nogoa.missing.additions.groups import Groups
from nogoa.missing.additions.ridge import ridge_scores
from nogoa.missing.additions.votes import best_in_rows, count_votes
from nogoa.missing.matrix import CuratedMatrix
from nogoa.missing.scores import GENES_A_BLOCK, values_at
from nogoa.releases.matrices import canonical, cell_rows, column_counts, row_maxima
from nogoa.vocabulary import BRANCHES, EXPERIMENTAL_CODES

_PER_GENE = 30
# A gene is in many groups of these kinds, and they overlap.
_OVERLAPPING = {"term": 0.4, "description": 0.25}
_ELECTRONIC_VOTE, _FULL_VOTE = 0.7, 1.5
# So that a term which nearly every gene has can still be a candidate.
_LEAST_BITS = 0.01
_PHYLOGENY_CODES = ("IBA", "IBD", "IKR", "IRD")
_RECENT_DAYS = 730
_ELECTRONIC_SOURCES = {
    "domain": "InterPro:",
    "keyword": "KW|SubCell|SP_SL",
    "rule": "EC:|Uni[RP]|HAMAP|ARBA|RHEA",
}


def describe(evidence: Evidence, groups: Mapping[str, Groups]) -> pd.DataFrame:
    """`gene` and `term` are positions in the matrix, ascending. Every other column is a signal."""
    shares = {name: kind.shares(evidence.trusted) for name, kind in groups.items()}
    genes, terms, all_votes = _shortlist(evidence, groups, shares)
    kinds = _kinds_of_annotation(evidence)
    signals = {
        "bits": evidence.curated.bits[terms],
        "all_votes": all_votes,
        # A term that is pressed on more genes than have it is one that curators use sparingly.
        "term_demand": np.bincount(terms, all_votes)[terms]
        / column_counts(evidence.curated.annotations)[terms],
        "ridge": ridge_scores(evidence.trusted, genes, terms),
    }
    for name, kind in groups.items():
        votes = count_votes(kind.of_genes, shares[name], genes, terms)
        signals |= {f"{name}_share": votes.share, f"{name}_total": votes.total}
    for name in ("phylogeny", "recent"):
        kin = groups["kin"]
        signals[f"kin_{name}"] = count_votes(kin.of_genes, kin.shares(kinds[name]), genes, terms).share
    signals |= _electronic(evidence, genes, terms) | _place(evidence, genes, terms)
    signals |= _habits(evidence, kinds, genes, terms)
    columns = {name: np.asarray(values, np.float32) for name, values in signals.items()}
    return pd.DataFrame({"gene": genes, "term": terms} | columns)


def _shortlist(
    evidence: Evidence, groups: Mapping[str, Groups], shares: Mapping[str, csr_array]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each gene's most promising terms by the votes of all its groups together, and those votes."""
    curated = evidence.curated
    of_genes = hstack([kind.of_genes for kind in groups.values()], format="csr", dtype=np.float32)
    squares = vstack([shares[name].power(2) * _OVERLAPPING.get(name, 1) for name in groups], format="csr")
    bits, blocks = np.maximum(curated.bits, _LEAST_BITS), []
    for start in range(0, max(len(curated.genes), 1), GENES_A_BLOCK):
        block = slice(start, start + GENES_A_BLOCK)
        votes = of_genes[block] @ squares
        votes.data = np.sqrt(np.minimum(votes.data, _FULL_VOTE))
        votes = votes + _ELECTRONIC_VOTE * evidence.electronic[block]
        votes = votes - votes * curated.annotations[block]
        votes.data *= bits[votes.indices]
        blocks.append(best_in_rows(votes, _PER_GENE))
    best = vstack(blocks, format="csr")
    genes, terms = cell_rows(best), best.indices
    allowed = evidence.allows(genes, terms)
    return genes[allowed], terms[allowed], (best.data / bits[terms])[allowed]


def _kinds_of_annotation(evidence: Evidence) -> dict[str, csr_array]:
    rows, written = evidence.curated_rows, evidence.release.rows["date"].cat
    days = pd.Series(pd.to_datetime(written.categories, format="%Y%m%d", errors="coerce")[written.codes])
    # Not the very latest date, which may be a slip of the keyboard.
    age = (days[rows].quantile(0.999, interpolation="lower") - days).dt.days
    kinds = {
        "experiment": evidence.cells(rows & evidence.has_code(EXPERIMENTAL_CODES)),
        "phylogeny": evidence.cells(rows & evidence.has_code(_PHYLOGENY_CODES)),
        "recent": evidence.cells(rows & (age <= _RECENT_DAYS).to_numpy()),
        "direct": evidence.direct_cells(rows),
        "electronic": evidence.electronic,
    }
    return {name: canonical(cells * evidence.trusted) for name, cells in kinds.items()}


def _electronic(evidence: Evidence, genes: np.ndarray, terms: np.ndarray) -> dict[str, np.ndarray]:
    """What the IEA rows say of the cell."""
    rows, sources = evidence.electronic_rows, evidence.release.rows["with_from"].cat
    below = evidence.electronic.astype(np.float32) @ evidence.curated.hierarchy.ancestors
    cells = {"iea": evidence.electronic, "iea_direct": evidence.direct_cells(rows), "iea_below": below}
    for name, pattern in _ELECTRONIC_SOURCES.items():
        matches = np.asarray(sources.categories.str.contains(pattern), bool)[sources.codes]
        cells[f"iea_{name}"] = evidence.cells(rows & matches)
    return {name: values_at(canonical(matrix), genes, terms) for name, matrix in cells.items()}


def _place(evidence: Evidence, genes: np.ndarray, terms: np.ndarray) -> dict[str, np.ndarray]:
    """Where the term stands in the ontology, seen from the gene's own terms."""
    curated, hierarchy = evidence.curated, evidence.curated.hierarchy
    counts, own = column_counts(curated.annotations), evidence.trusted + evidence.electronic
    rarest_parent = -row_maxima(hierarchy.parents, -counts, empty=-len(curated.genes))
    regulates = evidence.release.ontology.regulates[evidence.places][:, evidence.places]
    held = values_at(canonical(own.astype(np.float32) @ hierarchy.parents.T), genes, terms)
    return {
        "parents_held": held / np.maximum(np.diff(hierarchy.parents.indptr), 1)[terms],
        "share_of_parent": (counts / np.maximum(rarest_parent, 1))[terms],
        "depth": hierarchy.depths[terms],
        "is_process": curated.branches[terms] == BRANCHES.index("BP"),
        "is_component": curated.branches[terms] == BRANCHES.index("CC"),
        "is_regulation": (np.diff(regulates.indptr) > 0)[terms],
        "regulates_own_term": values_at(
            canonical(evidence.trusted @ (regulates + regulates.T)), genes, terms
        ),
    }


def _habits(
    evidence: Evidence, kinds: Mapping[str, csr_array], genes: np.ndarray, terms: np.ndarray
) -> dict[str, np.ndarray]:
    """How the gene and the term have been curated so far."""
    trusted, curated = evidence.trusted, evidence.curated
    of_gene, of_term = trusted.sum(axis=1), column_counts(trusted)
    signals = {
        "term_genes": of_term[terms],
        "gene_unconfirmed": (evidence.electronic > trusted).sum(axis=1)[genes],
        "branch_terms": _in_branch(trusted, curated, genes, terms),
    }
    for name in ("experiment", "phylogeny"):
        signals[f"branch_{name}"] = _in_branch(kinds[name], curated, genes, terms)
    for name, cells in kinds.items():
        signals[f"gene_{name}"] = (cells.sum(axis=1) / (of_gene + 1))[genes]
        signals[f"term_{name}"] = (column_counts(cells) / (of_term + 1))[terms]
    return signals


def _in_branch(cells: csr_array, curated: CuratedMatrix, genes: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """How many of these cells the gene has in the term's branch."""
    return (cells @ np.eye(len(BRANCHES))[curated.branches])[genes, curated.branches[terms]]

"""The curated annotations of all three branches as one matrix, and what can confirm a suggestion."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.releases.branch import Branch
from nogoa.releases.matrices import binary_matrix, canonical, column_counts, find_sorted
from nogoa.releases.ontology import Hierarchy
from nogoa.releases.pair import build_branches, build_pair
from nogoa.releases.release import Release
from nogoa.vocabulary import BRANCHES, EXPERIMENTAL_CODES

COMPUTATIONAL = frozenset({"IEA", "ND"})
_CODE_GROUPS = {
    "experiment": EXPERIMENTAL_CODES,
    "phylogeny": {"IBA", "IBD", "IKR", "IRD"},
    "similarity": {"ISS", "ISO", "ISA", "ISM", "IGC", "RCA"},
}
_DAYS_OLD = {"last_months": 120, "last_years": 730}
# The kinds of row that may lie behind a cell, in the order of the bits of `CuratedMatrix.support`.
SUPPORT = (*_CODE_GROUPS, *_DAYS_OLD)
_WHOLE = BRANCHES[0]


@dataclass(frozen=True)
class CuratedMatrix:
    """All that a predictor may see. `annotations` is the paper's A, closed under `hierarchy` and pruned.

    `branches` has each term's position in `BRANCHES`, and `support` the bits of `SUPPORT` for each cell.
    """

    genes: np.ndarray
    symbols: np.ndarray
    hierarchy: Hierarchy
    branches: np.ndarray
    annotations: csr_array
    support: np.ndarray


@dataclass(frozen=True)
class Confirmations:
    """On the cells of a `CuratedMatrix`: its release with IEA and ND, and the later one with and without them."""

    cmp: csr_array
    uany: csr_array
    ucur: csr_array


def curated_matrix(
    release: Release, gene_key: str, exclude_evidence: Collection[str], min_genes: int
) -> CuratedMatrix:
    branches = build_branches(
        _as_one_branch(release), gene_key, {*exclude_evidence, *COMPUTATIONAL}, [_WHOLE]
    )
    return _pruned(branches[_WHOLE], release, gene_key, min_genes)


def computational(
    curated: CuratedMatrix, release: Release, gene_key: str, exclude_evidence: Collection[str]
) -> csr_array:
    """`Confirmations.cmp`, for a release on its own."""
    whole = build_branches(_as_one_branch(release), gene_key, {*exclude_evidence} - {"ND"}, [_WHOLE])[_WHOLE]
    return aligned(whole.annotations, whole.genes, whole.hierarchy.terms, curated)


def matrix_and_confirmations(
    historical: Release, recent: Release, gene_key: str, exclude_evidence: Collection[str], min_genes: int
) -> tuple[CuratedMatrix, Confirmations]:
    old = historical.ontology
    in_old = find_sorted(old.hierarchy.terms, recent.ontology.hierarchy.terms)
    moved = (in_old >= 0) & (old.branches[in_old] != recent.ontology.branches)
    releases = _as_one_branch(historical), _as_one_branch(recent, left_out=moved)
    by_curators, every = (
        build_pair(*releases, gene_key, excluded, [_WHOLE]).branches[_WHOLE]
        for excluded in ({*exclude_evidence, *COMPUTATIONAL}, {*exclude_evidence} - {"ND"})
    )
    curated = _pruned(by_curators.historical, historical, gene_key, min_genes)
    terms = by_curators.historical.hierarchy.terms
    return curated, Confirmations(
        cmp=aligned(every.historical.annotations, every.historical.genes, terms, curated),
        uany=aligned(every.outcome.annotations, every.historical.genes, terms, curated),
        ucur=aligned(by_curators.outcome.annotations, by_curators.historical.genes, terms, curated),
    )


def aligned(matrix: csr_array, genes: np.ndarray, terms: np.ndarray, onto: CuratedMatrix) -> csr_array:
    """The cells of a matrix on other `genes` and `terms`, as far as `onto` has their rows and columns."""
    rows, columns = matrix.nonzero()
    rows, columns = find_sorted(onto.genes, genes)[rows], find_sorted(onto.hierarchy.terms, terms)[columns]
    inside = (rows >= 0) & (columns >= 0)
    return binary_matrix(rows[inside], columns[inside], onto.annotations.shape)


def _as_one_branch(release: Release, left_out: np.ndarray | bool = False) -> Release:
    """No edge joins two branches, so the rules for one branch hold for all three side by side."""
    branches = np.zeros_like(release.ontology.branches) + left_out
    return replace(release, ontology=replace(release.ontology, branches=branches))


def _pruned(branch: Branch, release: Release, gene_key: str, min_genes: int) -> CuratedMatrix:
    columns = np.flatnonzero(column_counts(branch.annotations) >= min_genes)
    pruned = branch.annotations[:, columns]
    rows = np.flatnonzero(np.diff(pruned.indptr))
    annotations, hierarchy = canonical(pruned[rows]), branch.hierarchy.select(columns)
    kept = np.isin(branch.cell_terms, columns)
    ontology = release.ontology
    return CuratedMatrix(
        genes=branch.genes[rows],
        symbols=release.symbols(gene_key, branch.genes[rows]),
        hierarchy=hierarchy,
        branches=ontology.branches[np.searchsorted(ontology.hierarchy.terms, hierarchy.terms)],
        annotations=annotations,
        support=_support(branch, release)[kept],
    )


def _support(branch: Branch, release: Release) -> np.ndarray:
    dates = release.rows["date"].cat
    days = pd.to_datetime(dates.categories, format="%Y%m%d", errors="coerce")
    dated = pd.Series(days[dates.codes.to_numpy()[branch.direct.positions]])
    kinds = [np.isin(branch.direct.codes, list(codes)) for codes in _CODE_GROUPS.values()]
    # Not the very latest date, which may be a slip of the keyboard.
    age = (dated.quantile(0.999, interpolation="lower") - dated).dt.days
    kinds += [(age <= limit).to_numpy() for limit in _DAYS_OLD.values()]
    bits = np.zeros(branch.annotations.nnz, np.uint8)
    for bit, rows in enumerate(kinds):
        bits[branch.support @ np.isin(branch.direct_cells, branch.direct.cells[rows])] |= 1 << bit
    return bits

"""The curated annotations of all three branches as one matrix, and what can confirm a suggestion."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from nogoa.releases.branch import Branch
from nogoa.releases.matrices import binary_matrix, canonical, column_counts, find_sorted
from nogoa.releases.ontology import Hierarchy
from nogoa.releases.pair import build_branches, build_pair
from nogoa.releases.release import Release
from nogoa.vocabulary import BRANCHES

COMPUTATIONAL = frozenset({"IEA", "ND"})
_WHOLE = BRANCHES[0]


@dataclass(frozen=True)
class CuratedMatrix:
    """All that the paper's predictors see. `annotations` is the paper's A, closed under `hierarchy` and pruned.

    `branches` has each term's position in `BRANCHES`.
    """

    genes: np.ndarray
    symbols: np.ndarray
    hierarchy: Hierarchy
    branches: np.ndarray
    annotations: csr_array

    @cached_property
    def bits(self) -> np.ndarray:
        """What it tells of a gene that it has each term: log2(genes / (genes with the term + 1))."""
        return np.log2(max(len(self.genes), 1) / (column_counts(self.annotations) + 1))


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
    ontology = release.ontology
    return CuratedMatrix(
        genes=branch.genes[rows],
        symbols=release.symbols(gene_key, branch.genes[rows]),
        hierarchy=hierarchy,
        branches=ontology.branches[np.searchsorted(ontology.hierarchy.terms, hierarchy.terms)],
        annotations=annotations,
    )

"""Ways to guess a gene's terms: from its other terms, from similar genes, and from its family."""

import re
from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import linalg
from scipy.sparse import csr_array, diags_array

from nogoa.lowrank import times_dense
from nogoa.missing.scores import values_at
from nogoa.missing.weighting import inverse_gene_frequencies
from nogoa.releases.matrices import binary_matrix, canonical, column_counts, with_values

_RIDGE_TERMS = 3000
_RIDGE_PENALTY = 100
_NEAR, _WIDE = 8, 60
_RULE_PRIOR = 3


class TermRidge:
    """EASE (Steck, 2019): a ridge regression of each common term on all the others, from one inverse."""

    def __init__(self, annotations: csr_array):
        self._width = annotations.shape[1]
        self._terms = np.sort(np.argsort(-column_counts(annotations), kind="stable")[:_RIDGE_TERMS])
        self._cells = annotations[:, self._terms].astype(np.float32)
        gram = (self._cells.T @ self._cells).toarray().astype(float)
        precision = linalg.inv(gram + _RIDGE_PENALTY * np.eye(len(gram)))
        self._weights = (np.eye(len(gram)) - precision / np.diag(precision)).astype(np.float32)

    def scores(self, genes: slice) -> np.ndarray:
        common = times_dense(self._cells[genes], self._weights)
        scores = np.zeros((len(common), self._width), np.float32)
        scores[:, self._terms] = common
        return scores


class NeighbourVotes:
    """The share of a gene's nearest genes, by cosine with rare terms weighing more, that have each term."""

    def __init__(self, annotations: csr_array):
        weighted = with_values(annotations, inverse_gene_frequencies(annotations)[annotations.indices])
        lengths = np.sqrt(weighted.power(2).sum(axis=1))
        self._unit = csr_array(diags_array(1 / np.maximum(lengths, 1e-9)) @ weighted, dtype=np.float32)
        self._cells = annotations.astype(np.float32)

    def votes(self, genes: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The votes of a few neighbours and of many, and each gene's cosine with its nearest."""
        cosines = np.ascontiguousarray(times_dense(self._unit, self._unit[genes].T.toarray()).T)
        # A gene with just the same terms, like the gene itself, has nothing to add.
        cosines[cosines > 0.99999] = 0
        return self._vote(cosines, _NEAR), self._vote(cosines, _WIDE), cosines.max(axis=1, initial=0)

    def _vote(self, cosines: np.ndarray, count: int) -> np.ndarray:
        if count < cosines.shape[1]:
            cosines = np.where(cosines >= np.partition(cosines, -count, axis=1)[:, [-count]], cosines, 0)
        rows, columns = np.divmod(np.flatnonzero(cosines > 0), max(cosines.shape[1], 1))
        weights = csr_array((cosines[rows, columns] ** 2, (rows, columns)), shape=cosines.shape)
        return (weights @ self._cells).toarray() / (weights.sum(axis=1)[:, None] + np.float32(0.1))


class Families:
    """Genes whose symbols start alike, as RPL3 and RPL5 do, tend to be curated alike. `stem` finds that start."""

    def __init__(self, symbols: np.ndarray, stem: str):
        stems = np.array(
            [found[0].lower() if (found := re.match(stem, name)) else name for name in symbols], str
        )
        _, self._family, sizes = np.unique(stems, return_inverse=True, return_counts=True)
        self._members = binary_matrix(self._family, np.arange(len(stems)), (len(sizes), len(stems)))
        self.sizes = sizes[self._family]

    def votes(self, cells: csr_array) -> "FamilyVotes":
        means = diags_array(1 / self._members.sum(axis=1)) @ self._members @ cells
        return FamilyVotes(canonical(csr_array(means, dtype=np.float32)), self._family)


@dataclass(frozen=True)
class FamilyVotes:
    """`shares` has a row for each family: the share of its genes that have each term."""

    shares: csr_array
    family: np.ndarray

    def rows(self, genes: slice) -> np.ndarray:
        return self.shares[self.family[genes]].toarray()

    def at(self, genes: np.ndarray, terms: np.ndarray) -> np.ndarray:
        return values_at(self.shares, self.family[genes], terms)


def best_rules(annotations: csr_array, genes: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """For each cell, the greatest confidence of a rule from one of the gene's terms to this one."""
    holders = annotations.tocsc()
    arrays = annotations.indptr, annotations.indices, holders.indptr, holders.indices, genes, terms
    return _best_rules(*(array.astype(np.int32) for array in arrays), np.argsort(terms, kind="stable"))


@njit(cache=True, nogil=True)
def _best_rules(
    starts: np.ndarray,
    columns: np.ndarray,
    holder_starts: np.ndarray,
    holders: np.ndarray,
    genes: np.ndarray,
    terms: np.ndarray,
    by_term: np.ndarray,
) -> np.ndarray:
    best, together, current = np.zeros(len(genes)), np.zeros(len(holder_starts) - 1), -1
    for cell in by_term:
        if terms[cell] != current:
            current = terms[cell]
            together[:] = 0
            for holder in holders[holder_starts[current] : holder_starts[current + 1]]:
                for other in columns[starts[holder] : starts[holder + 1]]:
                    together[other] += 1
        for own in columns[starts[genes[cell]] : starts[genes[cell] + 1]]:
            best[cell] = max(
                best[cell], together[own] / (holder_starts[own + 1] - holder_starts[own] + _RULE_PRIOR)
            )
    return best

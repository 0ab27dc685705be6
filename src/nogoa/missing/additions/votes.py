"""Kernels over the sparse rows of votes."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from nogoa.releases.matrices import canonical, with_values


@dataclass(frozen=True)
class Votes:
    """For each cell: the highest `share` of any of the gene's groups, that `group` or -1, and the squares' sum."""

    share: np.ndarray
    group: np.ndarray
    total: np.ndarray


def count_votes(of_genes: csr_array, shares: csr_array, genes: np.ndarray, terms: np.ndarray) -> Votes:
    """`of_genes` is genes by groups, and `shares` groups by terms. The cells are distinct and ascending by gene."""
    starts = np.searchsorted(genes, np.arange(of_genes.shape[0] + 1))
    arrays = of_genes.indptr, of_genes.indices, shares.indptr, shares.indices, starts, terms
    positions = (array.astype(np.int32, copy=False) for array in arrays)
    return Votes(*_count(*positions, shares.data.astype(np.float32, copy=False), shares.shape[1]))


def best_in_rows(matrix: csr_array, count: int) -> csr_array:
    """Each row's `count` highest entries, none of which is negative. Of those tied for last, the first stay."""
    values = matrix.data.astype(np.float32)
    _zero_the_rest(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), values, count)
    best = with_values(matrix, values).copy()
    best.eliminate_zeros()
    return canonical(best)


@njit(cache=True, nogil=True)
def _count(
    group_starts: np.ndarray,
    groups: np.ndarray,
    share_starts: np.ndarray,
    share_terms: np.ndarray,
    cell_starts: np.ndarray,
    cell_terms: np.ndarray,
    shares: np.ndarray,
    width: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    best, total = np.zeros(len(cell_terms), np.float32), np.zeros(len(cell_terms), np.float32)
    best_group, cell_of_term = np.full(len(cell_terms), -1), np.full(width, -1)
    for gene in range(len(cell_starts) - 1):
        first = cell_starts[gene]
        if first == cell_starts[gene + 1]:
            continue
        for cell in range(first, cell_starts[gene + 1]):
            cell_of_term[cell_terms[cell]] = cell
        for group in groups[group_starts[gene] : group_starts[gene + 1]]:
            for entry in range(share_starts[group], share_starts[group + 1]):
                cell = cell_of_term[share_terms[entry]]
                # Earlier genes' cells are still in the table, and all lie before this gene's first.
                if cell >= first:
                    total[cell] += shares[entry] ** 2
                    if shares[entry] > best[cell]:
                        best[cell], best_group[cell] = shares[entry], group
    return best, best_group, total


@njit(cache=True, nogil=True)
def _zero_the_rest(starts: np.ndarray, columns: np.ndarray, values: np.ndarray, count: int) -> None:
    """An insertion sort of the best so far, which few entries enter."""
    best = np.zeros(count + 1, np.int64)
    for row in range(len(starts) - 1):
        held = 0
        for entry in range(starts[row], starts[row + 1]):
            place, value = held, values[entry]
            while place and (
                value > values[best[place - 1]]
                or (value == values[best[place - 1]] and columns[entry] < columns[best[place - 1]])
            ):
                best[place] = best[place - 1]
                place -= 1
            best[place] = entry
            if held == count:
                values[best[count]] = 0
            else:
                held += 1

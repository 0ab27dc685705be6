"""tSVD and SIM: each gene's row, projected on the leading singular vectors."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from nogoa.lowrank import right_singular_vectors, times_dense
from nogoa.missing.scores import Factors, product

# A vector that holds less than this share of the first one's length is rounding noise.
_NEGLIGIBLE = 1e-6
# Projections nearer to each other than this are tied, and the first wins.
_TIED = 1e-5
# Enough to settle the head of the list.
_STEPS = 3


def usable_rank(rank: int, shape: tuple[int, int]) -> int:
    """Near full rank, the projection gives the matrix back and suggests nothing."""
    return max(1, min(rank, min(shape) // 2))


def usable_ranks(ranks: Sequence[int], shape: tuple[int, int]) -> list[int]:
    return sorted({usable_rank(rank, shape) for rank in ranks})


def tsvd(weights: csr_array, rank: int) -> Factors:
    """`W V V'`, where V has the first `rank` right singular vectors of W."""
    return product(*_projection(weights, rank))


def sim(weights: csr_array, whole: Factors, clusters: int) -> Factors:
    """Cluster `c` has the singular vectors of `diag(U[:, c]) W`, and cluster 0 those of `whole`, the tSVD.

    Each gene takes the projection nearest to its row, which is the longest one.
    """
    left, rights = whole.left.copy(), [whole.rights[0]]
    choices, longest = whole.choices.copy(), _squared_lengths(whole.left)
    for cluster in range(min(clusters, left.shape[1])):
        # W V is U times the singular values, and a factor common to all rows changes no singular vector.
        membership = whole.left[:, cluster] / max(np.abs(whole.left[:, cluster]).max(initial=0), _NEGLIGIBLE)
        rights.append(_projection(csr_array(diags_array(membership) @ weights), left.shape[1])[1])
        coordinates = times_dense(weights, rights[-1])
        lengths = _squared_lengths(coordinates)
        nearer = lengths > longest * (1 + _TIED)
        left[nearer], longest[nearer], choices[nearer] = coordinates[nearer], lengths[nearer], cluster + 1
    return Factors(left, np.stack(rights), choices)


def _projection(weights: csr_array, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """`W V` and V. Past the matrix's own rank, singular vectors are arbitrary, so they are left zero."""
    if not weights.count_nonzero():
        return np.zeros((weights.shape[0], rank), np.float32), np.zeros((weights.shape[1], rank), np.float32)
    basis = right_singular_vectors(weights, rank, _STEPS).astype(np.float32, copy=False)
    coordinates = times_dense(weights, basis)
    sizes = _squared_lengths(coordinates.T)
    arbitrary = sizes <= _NEGLIGIBLE**2 * sizes[0]
    coordinates[:, arbitrary] = basis[:, arbitrary] = 0
    return coordinates, basis


def _squared_lengths(rows: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", rows, rows, dtype=float)

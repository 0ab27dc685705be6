"""Guesses a gene's terms from all its other terms at once."""

import numpy as np
from scipy import linalg
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from nogoa.lowrank import times_dense
from nogoa.missing.scores import GENES_A_BLOCK
from nogoa.releases.matrices import column_counts, find_sorted

_TERMS = 2500
_PENALTY = 100


def ridge_scores(annotations: csr_array, genes: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """EASE (Steck, 2019): a ridge regression of each common term on all the others, from one inverse.

    The cells are unannotated, and ascending by gene. A rarer term scores 0.
    """
    common = np.sort(np.argsort(-column_counts(annotations), kind="stable")[:_TERMS])
    cells, columns = annotations[:, common].astype(np.float32), find_sorted(common, terms)
    gram = (cells.T @ cells).toarray().astype(float) + _PENALTY * np.eye(len(common))
    with threadpool_limits(1):
        precision = linalg.inv(gram, overwrite_a=True, check_finite=False)
    weights = np.ascontiguousarray(-precision / np.diag(precision), np.float32)
    scores = np.zeros(len(genes), np.float32)
    for start in range(0, cells.shape[0], 4 * GENES_A_BLOCK):
        stop = start + 4 * GENES_A_BLOCK
        inside = slice(*np.searchsorted(genes, [start, stop]))
        scores[inside] = times_dense(cells[start:stop], weights)[genes[inside] - start, columns[inside]]
    return np.where(columns >= 0, scores, 0)

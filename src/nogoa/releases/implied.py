"""Files that list every ancestor of each term, as eggNOG-mapper's do.

Each function takes every row's gene and term as positions. A negative term marks a row that does not count.
"""

import numpy as np
from scipy.sparse import csr_array

from nogoa.releases.matrices import binary_matrix, canonical, find_cells
from nogoa.releases.ontology import Hierarchy

# Ordinary files list about a twentieth of their terms' ancestors. A full list lacks those that GO added later.
MIN_LISTED_SHARE = 0.7
_SAMPLED_GENES = 300
_FEW_ANCESTORS = 10


def lists_ancestors(genes: np.ndarray, terms: np.ndarray, hierarchy: Hierarchy) -> bool:
    """Whether the `genes` have rows on most ancestors, in the `hierarchy`, of their `terms`."""
    sampled = (terms >= 0) & (genes % (int(genes.max()) // _SAMPLED_GENES + 1) == 0)
    listed = _matrix(genes, terms, hierarchy, sampled)
    above = _above(listed, hierarchy)
    return (above * listed).nnz > max(MIN_LISTED_SHARE * above.nnz, _FEW_ANCESTORS)


def implied_rows(
    genes: np.ndarray, terms: np.ndarray, hierarchy: Hierarchy, below: np.ndarray | bool = True
) -> np.ndarray:
    """Which rows' `terms` lie above another term of their `genes`, among the rows that `below` marks."""
    above = _above(_matrix(genes, terms, hierarchy, (terms >= 0) & below), hierarchy)
    return (terms >= 0) & (find_cells(above, genes, terms.clip(0)) >= 0)


def _matrix(genes: np.ndarray, terms: np.ndarray, hierarchy: Hierarchy, chosen: np.ndarray) -> csr_array:
    return binary_matrix(genes[chosen], terms[chosen], (int(genes.max()) + 1, len(hierarchy.terms)))


def _above(listed: csr_array, hierarchy: Hierarchy) -> csr_array:
    # Terms on a cycle do not imply each other, or neither would be left.
    return canonical(listed @ (hierarchy.ancestors > hierarchy.ancestors.T))

"""The weighting schemes of the paper's Table 1."""

import numpy as np
from scipy.sparse import csr_array

from nogoa.missing.matrix import CuratedMatrix
from nogoa.releases.matrices import canonical, cell_rows, column_counts, find_cells, with_values


def term_frequencies(curated: CuratedMatrix) -> np.ndarray:
    """TF for each cell: 1 and the number of the gene's terms below it."""
    cells = curated.annotations
    counts = canonical(cells.astype(np.int32) @ curated.hierarchy.ancestors.astype(np.int32))
    return counts.data[find_cells(counts, cell_rows(cells), cells.indices)]


def inverse_gene_frequencies(annotations: csr_array) -> np.ndarray:
    """IGF for each term."""
    return np.log(max(annotations.shape[0], 1) / np.maximum(column_counts(annotations), 1))


def weigh(curated: CuratedMatrix, scheme: str) -> csr_array:
    """The paper's W. A scheme's letters name its local weight, its global weight and its normalisation."""
    cells = curated.annotations
    if scheme == "none":
        return cells.astype(np.float32)
    local = term_frequencies(curated).astype(float)
    if scheme[0] == "A":
        local = 0.5 + 0.5 * _over_row_maximum(cells, local)
    weights = local * inverse_gene_frequencies(cells)[cells.indices]
    if scheme[2] == "M":
        weights = _over_row_maximum(cells, weights)
    return with_values(cells, weights.astype(np.float32))


def _over_row_maximum(cells: csr_array, values: np.ndarray) -> np.ndarray:
    rows, maxima = cell_rows(cells), np.zeros(cells.shape[0])
    np.maximum.at(maxima, rows, values)
    # A gene with only terms that every gene has weighs nothing.
    return values / np.where(maxima > 0, maxima, 1)[rows]

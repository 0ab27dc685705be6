"""Small helpers for binary sparse matrices. A *cell* is a stored entry, numbered in CSR order."""

import numpy as np
from scipy.sparse import csr_array


def binary_matrix(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """True at each (row, column), however often it is given."""
    coordinates = (np.asarray(rows, np.int32), np.asarray(columns, np.int32))
    return canonical(csr_array((np.ones(len(rows), bool), coordinates), shape=shape))


def canonical(matrix: csr_array) -> csr_array:
    """With sorted columns and no stored zero, so that its cells have a fixed order."""
    matrix = csr_array(matrix)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix


def cell_rows(matrix: csr_array) -> np.ndarray:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def column_counts(matrix: csr_array) -> np.ndarray:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    """The same cells, holding `values`."""
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def find_cells(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The cell at each (row, column), or -1."""
    if not len(rows):
        return np.zeros(0, np.int32)
    return with_values(matrix, np.arange(1, matrix.nnz + 1, dtype=np.int32))[rows, columns] - 1


def find_sorted(haystack: np.ndarray, needles: np.ndarray) -> np.ndarray:
    """The position of each needle in a sorted array, or -1."""
    if not len(haystack):
        return np.full(len(needles), -1)
    positions = np.minimum(np.searchsorted(haystack, needles), len(haystack) - 1)
    return np.where(haystack[positions] == needles, positions, -1)


def row_maxima(matrix: csr_array, column_values: np.ndarray, empty: float = 0.0) -> np.ndarray:
    """For each row, the largest of the values of its columns."""
    return entry_maxima(matrix, column_values[matrix.indices], empty, float)


def entry_maxima(
    matrix: csr_array, values: np.ndarray, empty: float = 0.0, dtype: type = np.float32
) -> np.ndarray:
    """For each row, the largest of the `values` of its stored entries."""
    maxima: np.ndarray = np.full(matrix.shape[0], empty, dtype)
    filled = np.diff(matrix.indptr) > 0
    maxima[filled] = np.maximum.reduceat(values, matrix.indptr[:-1][filled])
    return maxima

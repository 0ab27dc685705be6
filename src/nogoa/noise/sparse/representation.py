"""Solve the sparse representation of a branch, and turn it into votes."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from nogoa.noise.sparse.batch import BatchSolver, Solution
from nogoa.noise.sparse.factoring import factor
from nogoa.noise.sparse.grouping import similar_batches
from nogoa.progress import progress
from nogoa.settings import defaults

_VOTE_BLOCK = 256
_VOTE_DECIMALS = 9


@dataclass(frozen=True)
class Representation:
    """The matrix `S`, kept by distinct annotation rows.

    `coefficients[r, c]` is what a gene with row `r` gives to each other gene with row `c`.
    `passes[r]` is 0 for a row left to another part, and `max_passes` for one that was cut short.
    """

    row_of_gene: np.ndarray
    coefficients: csr_array
    passes: np.ndarray


def solve(
    annotations: csr_array,
    *,
    penalty: float = defaults().lambda_,
    tolerance: float = defaults().tolerance,
    max_passes: int = 10_000,
    threads: int = 1,
    part: tuple[int, int] = (0, 1),
) -> Representation:
    """Represent each gene of a boolean genes x terms matrix (sorted indices) by the other genes.

    For a gene's row `y`, descend on `||Xx - y||^2 / 2 + penalty * sum(x)` over `x >= 0` until a pass
    changes that by at most `tolerance`. `part=(i, n)` solves the i-th of n shares of the distinct
    rows, counting from 0. The result is the same to the last bit for any `threads` and any `n`.
    """
    share, shares = part
    if not 0 <= share < shares:
        raise ValueError(f"part must be (i, n) with 0 <= i < n, not {part}")
    if not (penalty >= 0 and tolerance >= 0 and max_passes >= 1 and threads >= 1):
        raise ValueError("penalty and tolerance must be at least 0, and max_passes and threads at least 1")

    row_of_gene = _number_rows(annotations)
    rows, copies = _distinct_rows(annotations, row_of_gene)
    graph, order = factor(rows)
    batches = similar_batches(graph, np.diff(rows.indptr)[order])[share::shares]
    local = threading.local()

    def prepare_thread() -> None:
        local.solver = BatchSolver(graph, copies[order], penalty, tolerance, max_passes)

    solutions: list[Solution] = []
    with (
        progress("Sparse representation", sum(map(len, batches)), "row") as bar,
        ThreadPoolExecutor(threads, initializer=prepare_thread) as pool,
    ):
        for solved in pool.map(lambda batch: local.solver.solve(batch), batches):
            solutions += solved
            bar.update(len(solved))
    return _assemble(row_of_gene, order, solutions)


def combine(parts: Sequence[Representation]) -> Representation:
    """Join the parts of one solve, given in any order."""
    if not parts or np.any(sum(part.passes > 0 for part in parts) != 1):
        raise ValueError("the parts must solve every row exactly once")
    coefficients = sum((part.coefficients for part in parts[1:]), parts[0].coefficients)
    return Representation(parts[0].row_of_gene, coefficients, np.max([part.passes for part in parts], axis=0))


def votes(annotations: csr_array, representation: Representation) -> np.ndarray:
    """`V_SR = (S + S') A / 2` at the annotated cells, aligned with `annotations.indices`."""
    if annotations.nnz == 0:
        return np.zeros(0)
    rows, copies = _distinct_rows(annotations, representation.row_of_gene)
    weights = csr_array((representation.coefficients + representation.coefficients.T) / 2).tocoo()
    weights.data *= copies[weights.col] - (weights.row == weights.col)  # no gene votes for itself
    weights = weights.tocsr()

    by_row = rows.astype(np.float64)
    for start in range(0, len(copies), _VOTE_BLOCK):
        stop = min(start + _VOTE_BLOCK, len(copies))
        block = (weights[start:stop] @ rows).toarray()
        by_row.data[rows.indptr[start] : rows.indptr[stop]] = block[rows[start:stop].nonzero()]
    return by_row[representation.row_of_gene].data.round(_VOTE_DECIMALS)


def _distinct_rows(annotations: csr_array, row_of_gene: np.ndarray) -> tuple[csr_array, np.ndarray]:
    _, first_gene, copies = np.unique(row_of_gene, return_index=True, return_counts=True)
    return annotations[first_gene], copies


def _number_rows(annotations: csr_array) -> np.ndarray:
    """Number the distinct rows in order of first appearance."""
    numbers: dict[bytes, int] = {}
    rows = (annotations.indices[start:end].tobytes() for start, end in pairwise(annotations.indptr))
    return np.array([numbers.setdefault(row, len(numbers)) for row in rows], np.int32)


def _assemble(row_of_gene: np.ndarray, order: np.ndarray, solutions: list[Solution]) -> Representation:
    """`order` gives the distinct row at each row node of the graph, by which solutions are numbered."""
    size = len(order)
    if not solutions:
        return Representation(row_of_gene, csr_array((size, size)), np.zeros(size, np.int32))
    rows, supports, coefficients, counts = zip(*solutions, strict=True)
    solved = order[list(rows)]
    cells = np.repeat(solved, [len(support) for support in supports]), order[np.concatenate(supports)]
    passes = np.zeros(size, np.int32)
    passes[solved] = counts
    return Representation(row_of_gene, csr_array((np.concatenate(coefficients), cells), (size, size)), passes)

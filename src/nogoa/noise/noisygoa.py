"""NoisyGOA: a term is suspect when the gene's nearest genes have nothing like it."""

import numpy as np
from numba import njit
from scipy.sparse import eye_array

from nogoa.noise.neighbours import nearest_genes
from nogoa.parallel import for_blocks
from nogoa.releases.branch import Branch
from nogoa.releases.matrices import column_counts


def score(branch: Branch, noisygoa_neighbours: int, threads: int = 1) -> np.ndarray:
    """The mean, over the nearest genes, of the best similarity between the term and any of theirs.

    `sim(s, t) = 2 max IC(common strict ancestor) / (IC(s) + IC(t))`, and `sim(t, t) = 1`.
    `IC(t) = 1 - ln(1 + descendants) / ln(terms)`.
    """
    annotations, ancestors = branch.annotations, branch.hierarchy.ancestors
    terms = ancestors.shape[0]
    content = 1 - np.log(column_counts(ancestors)) / np.log(max(terms, 2))
    strict = ancestors > eye_array(terms, dtype=bool)
    nearest = nearest_genes(annotations, noisygoa_neighbours, threads)
    totals = np.zeros(annotations.nnz)
    rows, above = (annotations.indptr, annotations.indices), (strict.indptr, strict.indices)
    for_blocks(
        lambda start, stop: _add_similarities(rows, above, content, nearest, start, stop, totals),
        len(nearest),
        threads,
        "term similarities",
    )
    return (totals / max(nearest.shape[1], 1)).round(9)


@njit(cache=True, nogil=True)
def _add_similarities(
    rows: tuple[np.ndarray, np.ndarray],
    above: tuple[np.ndarray, np.ndarray],
    content: np.ndarray,
    nearest: np.ndarray,
    start: int,
    stop: int,
    totals: np.ndarray,
) -> None:
    """Through a given ancestor, the neighbour's best match is its least specific term below it."""
    (row_starts, terms), (above_starts, ancestors) = rows, above
    held = np.zeros(len(content), np.bool_)
    least_below = np.full(len(content), np.inf)
    for gene in range(start, stop):
        for neighbour in nearest[gene]:
            theirs = terms[row_starts[neighbour] : row_starts[neighbour + 1]]
            for term in theirs:
                held[term] = True
                for ancestor in ancestors[above_starts[term] : above_starts[term + 1]]:
                    least_below[ancestor] = min(least_below[ancestor], content[term])
            for cell in range(row_starts[gene], row_starts[gene + 1]):
                term = terms[cell]
                best = 1.0 if held[term] else 0.0
                if not held[term]:
                    for ancestor in ancestors[above_starts[term] : above_starts[term + 1]]:
                        if content[ancestor] > 0:
                            best = max(best, 2 * content[ancestor] / (content[term] + least_below[ancestor]))
                totals[cell] += best
            for term in theirs:
                held[term], least_below[term] = False, np.inf

"""One sweep over a predictor's scores, which keeps the best unannotated cells."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from nogoa.missing.scores import GENES_A_BLOCK, Factors, values_at
from nogoa.releases.matrices import binary_matrix, find_sorted

# Scores are rounded, so that ties fall to the gene and the GO id, and not to rounding noise.
DECIMALS = 5
_STEP = 10.0**-DECIMALS
_ROUNDING_MARGIN = 1.001


@dataclass(frozen=True)
class Ranked:
    """Unannotated cells, best first. Genes and terms are positions in the matrix."""

    genes: np.ndarray
    terms: np.ndarray
    scores: np.ndarray

    def head(self, length: int) -> "Ranked":
        return self.select(np.arange(min(length, len(self.genes))))

    def select(self, chosen: np.ndarray) -> "Ranked":
        return Ranked(self.genes[chosen], self.terms[chosen], self.scores[chosen])

    def scores_at(self, genes: np.ndarray, terms: np.ndarray) -> np.ndarray:
        """A cell that is not among these scores 0."""
        keys = cell_keys(self.genes, self.terms)
        order = np.argsort(keys)
        return np.append(self.scores[order], 0.0)[find_sorted(keys[order], cell_keys(genes, terms))]


@dataclass(frozen=True)
class Sweep:
    """`scores` are the highest, falling, and `best` the head of their cells. `above` counts all over the threshold."""

    best: Ranked
    scores: np.ndarray
    above: int


def rounded(scores: np.ndarray) -> np.ndarray:
    return scores.astype(float).round(DECIMALS) + 0.0


def cell_keys(genes: np.ndarray, terms: np.ndarray) -> np.ndarray:
    return genes.astype(np.int64) << 32 | terms


def ranked(genes: np.ndarray, terms: np.ndarray, scores: np.ndarray, length: int) -> Ranked:
    order = np.lexsort((cell_keys(genes, terms), -scores))[:length]
    return Ranked(genes[order], terms[order], scores[order])


def most_specific_listed(genes: np.ndarray, terms: np.ndarray, ancestors: csr_array) -> np.ndarray:
    """Which of these cells have no other of them below, so that a chain of ancestors counts once."""
    cells = binary_matrix(genes, terms, (genes.max(initial=0) + 1, ancestors.shape[0])).astype(np.int32)
    return values_at(cells @ ancestors.astype(np.int32), genes, terms) == 1


def one_of_each_chain(cells: Ranked, ancestors: csr_array) -> Ranked:
    """Going down the list, drop each cell that is above or below one already kept for its gene."""
    arrays = (
        np.argsort(cells.genes, kind="stable"),
        cells.genes,
        cells.terms,
        ancestors.indptr,
        ancestors.indices,
    )
    return cells.select(_first_of_chains(*(array.astype(np.int32) for array in arrays)))


@njit(cache=True, nogil=True)
def _first_of_chains(
    by_gene: np.ndarray, genes: np.ndarray, terms: np.ndarray, starts: np.ndarray, ancestors: np.ndarray
) -> np.ndarray:
    kept = np.zeros(len(genes), np.bool_)
    # For each term, the last gene for which it was kept, and the last for which it or one below it was.
    kept_for, implied_for = np.full(len(starts), -1), np.full(len(starts), -1)
    for cell in by_gene:
        gene, term = genes[cell], terms[cell]
        above = ancestors[starts[term] : starts[term + 1]]
        if implied_for[term] != gene and not (kept_for[above] == gene).any():
            kept[cell], kept_for[term] = True, gene
            implied_for[above] = gene
    return kept


def sweep(
    model: Factors, annotations: csr_array, length: int, listed: int, threshold: float = np.inf
) -> Sweep:
    """The best `length` scores and `listed` cells, without scoring those that are bound to fall short."""
    width, above = annotations.shape[1], 0
    cells, values, floor = np.zeros(0, np.int64), np.zeros(0), -np.inf
    for genes, terms, right, reach in _bounded_blocks(model):
        terms = terms[reach >= min(floor, threshold) - _STEP]
        scores = model.left[genes] @ right[: len(terms)].T
        scores[annotations[genes][:, terms].nonzero()] = -np.inf
        flat = scores.ravel()
        if threshold < np.inf:
            above += int((rounded(flat[flat > np.float32(threshold - _STEP)]) > threshold).sum())
        if floor == -np.inf and len(flat) > length:
            floor = float(rounded(np.partition(flat, -length)[[-length]])[0])
        found = np.flatnonzero(flat > np.float32(floor - _STEP))
        rows, columns = np.divmod(found, max(len(terms), 1))
        cells = np.concatenate([cells, genes[rows] * width + terms[columns]])
        values = np.concatenate([values, rounded(flat[found])])
        if len(values) > 1.5 * length:
            cells, values = _best(cells, values, length)
            floor = values.min()
    cells, values = _best(cells, values, length)
    head, head_values = _best(cells, values, max(listed, 1))
    genes, terms = np.divmod(head, max(width, 1))
    return Sweep(ranked(genes, terms, head_values, listed), -np.sort(-values), above)


def _bounded_blocks(model: Factors) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]]:
    """Some genes; the terms and their factor, in falling order of the most that they can score; and that bound.

    The bound is Cauchy and Schwarz's, which is tightest once the columns of the left factor are equally long.
    """
    for choice, right in enumerate(model.rights):
        members = np.flatnonzero(model.choices == choice)
        squares = model.left[members] ** 2
        scales = squares.sum(axis=0) + np.float32(1e-12)
        gene_lengths, term_lengths = np.sqrt(squares @ (1 / scales)), np.sqrt(right**2 @ scales)
        order, terms = (np.argsort(-lengths, kind="stable") for lengths in (gene_lengths, term_lengths))
        right, term_lengths = right[terms], term_lengths[terms] * _ROUNDING_MARGIN
        for start in range(0, len(members), GENES_A_BLOCK):
            block = order[start : start + GENES_A_BLOCK]
            yield members[block], terms, right, gene_lengths[block[0]] * term_lengths


def _best(cells: np.ndarray, values: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    """In no order. Of those tied for last place, the first cells stay."""
    if len(values) <= length:
        return cells, values
    last = np.partition(values, -length)[-length]
    kept = values > last
    room, tied = length - int(kept.sum()), values == last
    kept |= tied & (cells <= np.partition(cells[tied], room - 1)[room - 1])
    return cells[kept], values[kept]

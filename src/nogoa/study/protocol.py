"""The paper's protocol: a gene with q noisy cells gets its q lowest flagged, and their descendants."""

from dataclasses import dataclass

import numpy as np

from nogoa.releases.branch import Branch

METRICS = ("precision", "recall", "f1")


@dataclass(frozen=True)
class GeneCounts:
    """Cell counts for each gene that has noise."""

    noisy: np.ndarray
    flagged: np.ndarray
    correct: np.ndarray

    @property
    def metrics(self) -> np.ndarray:
        """A row for each gene, a column for each of `METRICS`."""
        denominators = (self.flagged, self.noisy, (self.flagged + self.noisy) / 2)
        return self.correct[:, None] / np.column_stack(denominators)


class Protocol:
    """Prepares a branch once, so that each further set of scores costs one sort of the noisy genes' cells."""

    def __init__(self, branch: Branch, noisy: np.ndarray):
        noisy_counts = np.bincount(branch.cell_genes[noisy], minlength=len(branch.genes))
        self.genes = np.flatnonzero(noisy_counts)
        self.cells = np.flatnonzero(noisy_counts[branch.cell_genes])
        self.noisy_counts = noisy_counts[self.genes]
        self.sizes = np.diff(branch.annotations.indptr)[self.genes]
        self._noisy = noisy[self.cells]
        self._gene_of_cell = np.repeat(np.arange(len(self.genes), dtype=np.int32), self.sizes)
        rank_in_gene = np.arange(len(self.cells)) - np.repeat(np.cumsum(self.sizes) - self.sizes, self.sizes)
        self._among_lowest = rank_in_gene < self.noisy_counts[self._gene_of_cell]
        self._above = branch.cells_above(self.cells)
        self._cell_count = branch.annotations.nnz

    def flag(self, scores: np.ndarray) -> np.ndarray:
        """Whether each of `cells` is flagged."""
        # The sort is stable and cells are in ascending GO id, which breaks the ties.
        order = np.lexsort((scores[self.cells], self._gene_of_cell))
        lowest = np.zeros(self._cell_count, bool)
        lowest[self.cells[order[self._among_lowest]]] = True
        return self._above @ lowest

    def flagged_cells(self, scores: np.ndarray) -> np.ndarray:
        """Whether each cell of the whole branch is flagged."""
        flagged = np.zeros(self._cell_count, bool)
        flagged[self.cells] = self.flag(scores)
        return flagged

    def count(self, scores: np.ndarray) -> GeneCounts:
        flagged = self.flag(scores)
        return GeneCounts(
            self.noisy_counts,
            flagged=np.bincount(self._gene_of_cell[flagged], minlength=len(self.genes)),
            correct=np.bincount(self._gene_of_cell[flagged & self._noisy], minlength=len(self.genes)),
        )

    def means(self, scores: np.ndarray) -> dict[str, float]:
        """Each of `METRICS` over the genes with noise, or NaN if there are none."""
        values = self.count(scores).metrics.mean(axis=0) if len(self.genes) else [np.nan] * len(METRICS)
        return dict(zip(METRICS, values, strict=True))

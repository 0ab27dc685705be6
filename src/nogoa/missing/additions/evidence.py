"""What the rows of one release say for, and against, the cells of its curated matrix."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.knowledge import Knowledge
from nogoa.missing.matrix import COMPUTATIONAL, CuratedMatrix
from nogoa.missing.scores import values_at
from nogoa.releases.matrices import binary_matrix, canonical, find_sorted
from nogoa.releases.release import Release

# GO asks curators to use none of these terms.
_CLOSED_SUBSETS = (
    "gocheck_do_not_annotate",
    "gocheck_do_not_manually_annotate",
    "gocheck_obsoletion_candidate",
)


class Evidence:
    """`curated` is the matrix of `release`. Every mask of rows here is over the release's rows.

    `distrusted` marks rows that support nothing and are never suggested, and `knowledge` has taxon constraints.
    """

    def __init__(
        self,
        curated: CuratedMatrix,
        release: Release,
        gene_key: str,
        exclude_evidence: Collection[str],
        distrusted: np.ndarray | None = None,
        knowledge: Knowledge | None = None,
    ):
        self.curated, self.release, self._knowledge = curated, release, knowledge
        keys, gene_of_row = release.genes(gene_key)
        self.row_genes = find_sorted(curated.genes, keys)[gene_of_row]
        # The place in the release's own ontology of each term of the matrix.
        self.places = np.searchsorted(release.ontology.hierarchy.terms, curated.hierarchy.terms)
        self._above = canonical(release.ontology.hierarchy.ancestors[:, self.places])

        placed = (self.row_genes >= 0) & (release.terms >= 0)
        usable = placed & release.usable_rows(exclude_evidence)
        self._doubted_rows = placed & release.rows["negated"].to_numpy()
        if distrusted is not None:
            self._doubted_rows |= usable & distrusted
        by_curators = usable & ~self.has_code(COMPUTATIONAL)
        self.curated_rows = by_curators & ~self._doubted_rows
        self.electronic_rows = usable & self.has_code(["IEA"]) & ~self._doubted_rows
        self.trusted = canonical(self.cells(self.curated_rows) * curated.annotations)
        self.electronic = self.cells(self.electronic_rows)
        # A pair's matrix lacks the rows on terms that GO retired later. What they imply is no news either.
        self._present = self.cells(by_curators)

    def has_code(self, codes: Iterable[str]) -> np.ndarray:
        return self.release.rows["code"].isin(list(codes)).to_numpy()

    def cells(self, rows: np.ndarray) -> csr_array:
        """The cells that these rows imply."""
        return canonical(self._stated(rows) @ self._above)

    def direct_cells(self, rows: np.ndarray) -> csr_array:
        """The cells that these rows name."""
        return canonical(self._stated(rows)[:, self.places])

    def words(
        self, column: str, rows: np.ndarray, split: Callable[[str], list[str]]
    ) -> tuple[csr_array, np.ndarray]:
        """Genes by the words that `split` finds in a column of these rows; and those words."""
        written = self.release.rows[column].cat
        used, text_of_row = np.unique(written.codes.to_numpy()[rows], return_inverse=True)
        found = [split(text) for text in written.categories[used].tolist()]
        codes, words = pd.factorize(np.array([word for some in found for word in some], object), sort=True)
        texts = np.repeat(np.arange(len(used)), [len(some) for some in found])
        genes = binary_matrix(self.row_genes[rows], text_of_row, (len(self.curated.genes), len(used)))
        return canonical(genes @ binary_matrix(texts, codes, (len(used), len(words)))), words

    def allows(self, genes: np.ndarray, terms: np.ndarray) -> np.ndarray:
        """Which of these cells may be suggested."""
        allowed = self._open_terms[terms] & ~values_at(self._closed_cells, genes, terms)
        if self._knowledge and self._knowledge.constraints:
            limits = self._knowledge.taxon_limits(self.release.ontology)
            taxa = np.zeros(len(self.curated.genes), int)
            taxa[self.row_genes[self.row_genes >= 0]] = self.release.taxa[self.row_genes >= 0]
            for taxon in np.unique(taxa).tolist():
                allowed &= (taxa[genes] != taxon) | ~limits.impossible(taxon)[self.places][terms]
        return allowed

    @cached_property
    def _open_terms(self) -> np.ndarray:
        ontology = self.release.ontology
        # That a gene has some process, component or function is no news.
        is_root = np.diff(self.curated.hierarchy.parents.indptr) == 0
        return ~is_root & ~np.any([ontology.subset(name)[self.places] for name in _CLOSED_SUBSETS], axis=0)

    @cached_property
    def _closed_cells(self) -> csr_array:
        """A term below a doubted one implies it, and one above would be suggested for the same wrong reason."""
        below = self.release.ontology.hierarchy.ancestors[self.places].T
        return canonical(self._present + self._stated(self._doubted_rows) @ (self._above + below))

    def _stated(self, rows: np.ndarray) -> csr_array:
        shape = len(self.curated.genes), self._above.shape[0]
        return binary_matrix(self.row_genes[rows], self.release.terms[rows], shape)

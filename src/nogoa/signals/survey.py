"""A file's annotations as the matrices that every signal starts from."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.releases.matrices import binary_matrix, canonical, cell_rows, column_counts, find_cells
from nogoa.releases.ontology import Hierarchy


class Survey:
    """Distinct annotations, ascending by gene. `terms` are positions in `hierarchy`.

    An annotation's origin is the number of the paper, family or mapping that it came from. Two annotations of
    one origin are no support for each other. `corroborated` marks those that have a second origin too.

    Example: `Survey(hierarchy, genes, terms, origins, corroborated).lost_information`
    """

    def __init__(
        self,
        hierarchy: Hierarchy,
        genes: np.ndarray,
        terms: np.ndarray,
        origins: np.ndarray,
        corroborated: np.ndarray,
    ):
        self.genes, self.terms, self.origins, self.corroborated = genes, terms, origins, corroborated
        self.ancestors = hierarchy.ancestors.astype(np.float32)
        self.count, self.gene_count, self.term_count = len(genes), genes.max() + 1, len(hierarchy.terms)
        self.direct = indicator(genes, terms, (self.gene_count, self.term_count))
        self.propagated = (canonical(self.direct @ self.ancestors) > 0).astype(np.float32)
        self.genes_per_term = column_counts(self.propagated)
        self.annotated_genes = np.count_nonzero(np.diff(self.direct.indptr))
        self.information = np.log2((self.annotated_genes + 1) / (self.genes_per_term + 1), dtype=np.float32)
        # A batch is what one origin gave one gene.
        self.batches = pair_numbers(genes, origins)

    @cached_property
    def paths(self) -> csr_array:
        """A row for each annotation, with the information of its term and of each term above it."""
        paths = self.ancestors[self.terms]
        paths.data = self.information[paths.indices]
        return paths

    @cached_property
    def path_cells(self) -> np.ndarray:
        """The cell of `propagated` that each entry of `paths` falls in."""
        return find_cells(self.propagated, self.genes[cell_rows(self.paths)], self.paths.indices)

    @cached_property
    def own_cells(self) -> np.ndarray:
        return find_cells(self.propagated, self.genes, self.terms)

    @cached_property
    def _below(self) -> csr_array:
        """A row for each cell, with the annotations at or below it."""
        entries = (np.ones(self.paths.nnz, np.float32), self.path_cells, self.paths.indptr)
        return csr_array(entries, shape=(self.count, self.propagated.nnz)).T.tocsr()

    def cell_sums(self, values: np.ndarray) -> np.ndarray:
        """For each cell of `propagated`, the sum over the annotations at or below it."""
        return self._below @ values.astype(np.float32)

    @cached_property
    def independent(self) -> np.ndarray:
        """For each entry of `paths`, whether another origin gives the gene that term too."""
        origins = self.origins[self._below.indices]
        strays = origins != np.repeat(origins[self._below.indptr[:-1]], np.diff(self._below.indptr))
        strays |= self.corroborated[self._below.indices]
        return np.logical_or.reduceat(strays, self._below.indptr[:-1])[self.path_cells]

    def information_without(self, supported: np.ndarray) -> np.ndarray:
        """The bits between each annotation's term and the most telling `supported` entry of its path."""
        kept = np.maximum.reduceat(self.paths.data * supported, self.paths.indptr[:-1])
        return self.information[self.terms] - kept

    @cached_property
    def lost_information(self) -> np.ndarray:
        """The bits that the gene would lose with the annotation's origin."""
        return self.information_without(self.independent)

    def peer_mean(
        self, values: np.ndarray, counted: np.ndarray | None = None, prior: float = 3
    ) -> np.ndarray:
        """The mean over the other annotations to each one's term, or over those of them that are `counted`.

        The annotations under the term's ancestors weigh as much as `prior` of its own, the nearest the most.
        """
        weighted = values if counted is None else values * counted
        counts, wider_counts, nearness, own = self._all_peers if counted is None else self._peers(counted)
        sums = np.bincount(self.terms, weighted, self.term_count)
        wider = (self.ancestors @ (self.ancestors.T @ sums * nearness) + 1e-9 * values.mean())[self.terms]
        return (sums[self.terms] - weighted + prior * (wider - weighted * own) / wider_counts) / (
            counts + prior
        )

    def _peers(self, counted: np.ndarray) -> tuple[np.ndarray, ...]:
        """Each annotation's peers, and its wider peers by nearness; each term's nearness; each one's own weight."""
        counts = np.bincount(self.terms, counted, self.term_count)
        below = self.ancestors.T @ counts
        nearness = (below + 1) ** -2.0
        own = (self.ancestors @ nearness)[self.terms]
        wider = (self.ancestors @ (below * nearness))[self.terms] - counted * own + 1e-9
        return counts[self.terms] - counted, wider, nearness, own

    @cached_property
    def _all_peers(self) -> tuple[np.ndarray, ...]:
        return self._peers(np.ones(self.count))

    def shortfall(self, values: np.ndarray, counted: np.ndarray | None = None) -> np.ndarray:
        """How far each value lies below `peer_mean`. It is 0 for an annotation that is not `counted`."""
        shortfall = self.peer_mean(values, counted) - values
        return shortfall if counted is None else shortfall * counted

    def on_rest_of_gene(self, values: np.ndarray) -> np.ndarray:
        """The sum over the gene's other annotations."""
        return np.bincount(self.genes, values)[self.genes] - values


def indicator(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    return binary_matrix(rows, columns, shape).astype(np.float32)


def pair_numbers(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """A number for each distinct pair, counting from 0 in the order in which they first appear."""
    return pd.factorize(one.astype(np.int64) * (int(other.max()) + 1) + other)[0]


def mean_of_others(values: np.ndarray, groups: np.ndarray, prior: float) -> np.ndarray:
    """The mean over the other members of each one's group, with two more members at `prior`."""
    return (np.bincount(groups, values)[groups] - values + 2 * prior) / (np.bincount(groups)[groups] + 1)


def values_at(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return matrix[rows, columns] if len(rows) else np.zeros(0, matrix.dtype)

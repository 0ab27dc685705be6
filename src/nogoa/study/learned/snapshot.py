"""One release as Learned sees it: its distinct annotations, and where each of their rows came from."""

from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.formats.taxonomy import species_of
from nogoa.releases.inventory import Inventory
from nogoa.releases.matrices import binary_matrix, cell_rows, row_maxima
from nogoa.releases.release import Release
from nogoa.signals.dossier import Dossier

_MIX = np.uint64(0x9E3779B97F4A7C15)
_AUTOMATIC_CODES = ("IEA", "IBA")


class Snapshot:
    """`genes`, `keys` and the columns of `origins` are hashes, which compare across releases.

    `origins` has a line for each source of each row, and `owners` holds each line's annotation. `species` are
    NCBI numbers, with 0 for rows that name none.
    """

    def __init__(self, release: Release, inventory: Inventory, day: date):
        self.day, self.dossier = day, Dossier(inventory)
        self.species = {species_of(taxon) for taxon in np.unique(release.taxa).tolist()}
        self.owners, self.count = self.dossier.row_annotations, len(inventory.annotations)
        self.annotation_of_row = np.full(len(release.rows), -1)
        self.annotation_of_row[inventory.rows["row"]] = inventory.rows["annotation"]

        positions = inventory.annotations["term"].to_numpy()
        self.branches = inventory.ontology.branches[positions]
        self.terms = inventory.ontology.hierarchy.terms[positions]
        self.genes = _hashed(inventory.genes["gene"])[inventory.annotations["gene"]]
        self.keys = combine(self.genes, self.terms)
        self.automatic = self.dossier.rows["code"].isin(_AUTOMATIC_CODES).to_numpy()
        self.origins = self._origins()

    @cached_property
    def below(self) -> csr_array:
        """For each annotation, the lines of `origins` on its gene that are at or below its term."""
        survey = self.dossier.survey
        annotation_of_cell = np.full(survey.propagated.nnz, -1, np.int32)
        annotation_of_cell[survey.own_cells] = np.arange(self.count)
        above = annotation_of_cell[survey.path_cells]
        supports = binary_matrix(above[above >= 0], cell_rows(survey.paths)[above >= 0], (self.count,) * 2)
        lines = np.arange(len(self.owners))
        return supports @ binary_matrix(self.owners, lines, (self.count, len(lines)))

    def distinct_below(self, level: str) -> csr_array:
        """For each annotation, the distinct origins of a level that support it, numbered as they first occur."""
        numbers, distinct = pd.factorize(self.origins[level])
        return self.below @ binary_matrix(np.arange(len(numbers)), numbers, (len(numbers), len(distinct)))

    @cached_property
    def pipeline_counts(self) -> np.ndarray:
        return np.diff(self.distinct_below("pipeline").indptr)

    def for_rows(self, values: np.ndarray) -> np.ndarray:
        """The annotations' values for each row of the file, or NaN for a row that is in none."""
        return np.append(values, np.nan)[self.annotation_of_row]

    def least_below(self, line_values: np.ndarray) -> np.ndarray:
        return -row_maxima(self.below, -np.asarray(line_values, float))

    def group_sizes(self, level: str) -> np.ndarray:
        """For each line of `origins`, how many lines share its origin of this level."""
        numbers = pd.factorize(self.origins[level])[0]
        return np.bincount(numbers)[numbers]

    def _origins(self) -> pd.DataFrame:
        rows = self.dossier.rows
        code, reference, source, database, group = (
            _hashed(rows[name].cat.categories)[rows[name].cat.codes]
            for name in ("code", "reference", "source", "database", "assigned_by")
        )
        # References and groups get renamed, while the database that a pipeline draws on stays.
        pipeline = combine(code, np.where(self.automatic, database, group))
        source = combine(code, np.where(rows["source"] == "", reference, source))
        terms = self.terms[self.owners]
        return pd.DataFrame(
            {
                "code": code,
                "pipeline": pipeline,
                "branch_pipeline": combine(pipeline, self.branches[self.owners]),
                "reference": combine(code, reference),
                "source": source,
                "gene": self.genes[self.owners],
                "term": terms,
                "term_code": combine(code, terms),
                "term_pipeline": combine(pipeline, terms),
                "term_source": combine(source, terms),
                "statement": combine(pipeline, self.keys[self.owners]),
            }
        )


def combine(key: np.ndarray, other: np.ndarray) -> np.ndarray:
    """One hash for each combination of a hash and a number."""
    return pd.util.hash_array(key * _MIX + other.astype(np.uint64))


def _hashed(texts: pd.Series | pd.Index) -> np.ndarray:
    return pd.util.hash_array(np.asarray(texts, object), categorize=False)

"""Everything about one file that more than one signal needs, computed once."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.releases.inventory import Inventory
from nogoa.releases.provenance import every_source
from nogoa.signals.companions import companions
from nogoa.signals.evidence_kinds import ELECTRONIC, EXPERIMENTS, KINDS, row_kinds
from nogoa.signals.misfit import coannotation_vectors
from nogoa.signals.survey import Survey, indicator
from nogoa.signals.words import Wording, read_wording

_BY_SOURCE = [KINDS.index(kind) for kind in ("phylogeny", "similarity", *ELECTRONIC)]


class Dossier:
    """Terms are numbered among those `used`: the file's own, and all above them."""

    def __init__(self, inventory: Inventory):
        self.inventory = inventory
        # A row for each source, whether the file joins them in one row or not.
        sources = every_source(inventory.rows.assign(term=inventory.rows["annotation"]))
        rest = inventory.rows[["annotation", "qualifier", "date"]].iloc[sources["row"]]
        self.rows = sources.join(rest.reset_index(drop=True))
        ontology, annotations = inventory.ontology, inventory.annotations
        named = np.unique(np.concatenate([annotations["term"], inventory.denials["term"]]))
        self.used = np.unique(ontology.hierarchy.ancestors[named].indices)
        self.hierarchy = ontology.hierarchy.select(self.used)
        self.names = ontology.names[self.used]
        self.row_annotations = self.rows["annotation"].to_numpy()
        self.row_kinds = row_kinds(self.rows)
        self._kinds = np.zeros((len(KINDS), len(annotations)), bool)
        self._kinds[self.row_kinds, self.row_annotations] = True

        terms = np.searchsorted(self.used, annotations["term"]).astype(np.int32)
        row_origins = self._row_origins(terms[self.row_annotations])
        # The row with the firmest evidence speaks for an annotation. A tie goes by origin, not by line.
        order = np.lexsort((row_origins, self.row_kinds))[::-1]
        self.first_rows = np.empty(len(annotations), int)
        self.first_rows[self.row_annotations[order]] = order
        shape = (len(annotations), row_origins.max() + 1)
        self.origin_counts = np.diff(indicator(self.row_annotations, row_origins, shape).indptr)
        genes = annotations["gene"].to_numpy()
        self.survey = Survey(
            self.hierarchy, genes, terms, row_origins[self.first_rows], self.origin_counts > 1
        )

    def rests_on(self, *kinds: str) -> np.ndarray:
        """Which annotations have a row of any of these `KINDS`."""
        return self._kinds[[KINDS.index(kind) for kind in kinds]].max(axis=0)

    @cached_property
    def experimental(self) -> np.ndarray:
        return self.rests_on(*EXPERIMENTS)

    def terms_under(self, number: int) -> np.ndarray:
        """Which terms are at or below the one with this GO number."""
        return self.hierarchy.ancestors @ (self.hierarchy.terms == number)

    def share_of_rows(self, chosen: np.ndarray) -> np.ndarray:
        return np.bincount(self.row_annotations, chosen) / np.bincount(self.row_annotations)

    def largest_of_rows(self, values: np.ndarray) -> np.ndarray:
        largest = np.zeros(self.survey.count, np.float32)
        np.maximum.at(largest, self.row_annotations, values.astype(np.float32))
        return largest

    @cached_property
    def genes(self) -> pd.DataFrame:
        return self.inventory.genes.iloc[: self.survey.gene_count]

    @cached_property
    def term_vectors(self) -> np.ndarray:
        return coannotation_vectors(self.survey)

    @cached_property
    def companions(self) -> csr_array:
        return companions(self.survey)

    @cached_property
    def wording(self) -> Wording:
        definitions = self.inventory.ontology.definitions[self.used]
        return read_wording(self.names, definitions, self.genes["description"].to_numpy(object))

    def _row_origins(self, row_terms: np.ndarray) -> np.ndarray:
        """A transferred row's source, and any other's paper. With neither, each term is an origin of its own."""
        sources, references = (_alphabetical(self.rows[name]) for name in ("source", "reference"))
        by_source = np.isin(self.row_kinds, _BY_SOURCE) & (self.rows["source"] != "").to_numpy()
        # Some files list an IBA's donors with no node. They are one inference, not several.
        donor = (self.row_kinds == KINDS.index("phylogeny")) & (self.rows["database"] != "PANTHER").to_numpy()
        nameless = ~by_source & ~(self.rows["reference"] != "").to_numpy()
        choices = [donor, by_source, nameless]
        numbers = np.select(choices, [0, sources, row_terms], references) * 4 + np.select(
            choices, [0, 1, 2], 3
        )
        return np.unique(numbers, return_inverse=True)[1].astype(np.int32)


def _alphabetical(column: pd.Series) -> np.ndarray:
    return np.argsort(column.cat.categories.argsort())[column.cat.codes]

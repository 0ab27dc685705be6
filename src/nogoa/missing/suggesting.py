"""The annotations to add to one release, those to confirm, and those to review."""

import logging
from functools import cache, cached_property

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from nogoa.knowledge import Knowledge
from nogoa.missing.additions.evidence import Evidence
from nogoa.missing.additions.groups import Groups, find_groups
from nogoa.missing.additions.ranker import rank_additions, shipped_model
from nogoa.missing.additions.reasons import explain
from nogoa.missing.evaluation.rank_choice import best_rank, choose_rank
from nogoa.missing.evaluation.suggestions import Classified, cell_table, classify, suggestion_table
from nogoa.missing.fitting import fit_methods
from nogoa.missing.holdout import most_specific
from nogoa.missing.matrix import curated_matrix
from nogoa.missing.ranking import Ranked, most_specific_listed, one_of_each_chain, ranked
from nogoa.missing.scores import values_at
from nogoa.missing.variants import ADDITIONS_RANKER
from nogoa.missing.weighting import weigh
from nogoa.releases.matrices import cell_rows, with_values
from nogoa.releases.release import Release
from nogoa.report.results import listed
from nogoa.settings import Settings

log = logging.getLogger(__name__)


class Suggester:
    """The lists for one release. `distrusted` is a mask of its rows, and `knowledge` has the taxon constraints."""

    def __init__(
        self,
        release: Release,
        gene_key: str,
        settings: Settings,
        distrusted: np.ndarray | None = None,
        knowledge: Knowledge | None = None,
    ):
        self.settings, self._ontology = settings, release.ontology
        self.curated = curated_matrix(
            release, gene_key, settings.exclude_evidence, settings.missing.min_genes
        )
        if not len(self.curated.genes):
            log.warning(
                "%s: nothing can be suggested, since no term has %d genes with evidence other than IEA or ND",
                release.source,
                settings.missing.min_genes,
            )
        self._evidence = Evidence(
            self.curated, release, gene_key, settings.exclude_evidence, distrusted, knowledge
        )
        # One variant may both suggest and review.
        self.fitted = cache(self._fit)

    @property
    def fitted_to(self) -> str:
        """What the predictor learned from, in words."""
        if self.settings.missing.suggest_with != ADDITIONS_RANKER:
            return "this release"
        return f"what curators added in {listed(shipped_model(self._evidence.release.taxon).species)}"

    def suggestions(self, electronic: bool = False) -> pd.DataFrame:
        """What the file lacks altogether, or else what it has only as IEA."""
        best = self._best
        cells = best.select(values_at(self._evidence.electronic, best.genes, best.terms) == electronic)
        cells = cells.head(self.settings.missing.list_length)
        table = suggestion_table(cells, self.curated, self._ontology)
        table = table.assign(electronic=electronic, bits=self.curated.bits[cells.terms].round(2))
        reasons = explain(self._evidence, self._groups, cells.genes, cells.terms)
        unexplained = f"{self.settings.missing.suggest_with} infers it from the gene's other terms."
        return table.join(reasons.replace({"reason": {"": unexplained}}))

    def to_review(self) -> pd.DataFrame:
        """The paper's class AR, by the variant that `review_with` names."""
        annotations, reviewed = self.curated.annotations, self.fitted(self.settings.missing.review_with)
        doubted = reviewed.annotated <= reviewed.threshold
        cells = cell_rows(annotations)[doubted], annotations.indices[doubted]
        worst = ranked(*cells, -reviewed.annotated[doubted], int(doubted.sum()))
        specific = with_values(annotations, most_specific(self.curated))
        table = cell_table(worst.genes, worst.terms, 0.0 - worst.scores, self.curated, self._ontology)
        return table.assign(most_specific=values_at(specific, worst.genes, worst.terms))

    @cached_property
    def _groups(self) -> dict[str, Groups]:
        return find_groups(self._evidence)

    @cached_property
    def _best(self) -> Ranked:
        """The allowed cells, best first, none of which implies another."""
        predictor, ancestors = self.settings.missing.suggest_with, self.curated.hierarchy.ancestors
        if predictor == ADDITIONS_RANKER:
            return one_of_each_chain(rank_additions(self._evidence, self._groups), ancestors)
        cells = self.fitted(predictor).listed
        cells = cells.select(self._evidence.allows(cells.genes, cells.terms))
        return cells.select(most_specific_listed(cells.genes, cells.terms, ancestors))

    def _fit(self, variant: str) -> Classified:
        (method, weighting), settings, seed = variant.split("-"), self.settings.missing, self.settings.seed
        with threadpool_limits(1):
            rank = settings.rank
            if isinstance(rank, str):
                rank = best_rank(
                    choose_rank(
                        self.curated, weighting, settings.rank_candidates, settings.held_out_share, seed
                    )
                )
            _, model = next(fit_methods(weigh(self.curated, weighting), [method], rank, settings, seed))
            return classify(model, self.curated.annotations, settings.list_length, settings.threshold)

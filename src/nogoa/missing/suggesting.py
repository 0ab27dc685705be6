"""The annotations to add to one release, and those to review."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.missing.additions.candidates import change, describe
from nogoa.missing.evaluation.rank_choice import best_rank, choose_rank
from nogoa.missing.evaluation.suggestions import Classified, cell_table, classify, suggestion_table
from nogoa.missing.fitting import fit_methods
from nogoa.missing.holdout import most_specific
from nogoa.missing.matrix import CuratedMatrix, computational, curated_matrix, matrix_and_confirmations
from nogoa.missing.ranking import ranked
from nogoa.missing.scores import values_at
from nogoa.missing.stored_models import AdditionScores
from nogoa.missing.variants import ADDITIONS_RANKER, FIT_KEYS, PAIRS_LEARNED_FROM, PAIRS_REMEMBERED
from nogoa.missing.weighting import weigh
from nogoa.releases.matrices import cell_rows, with_values
from nogoa.releases.release import Release, read_release
from nogoa.settings import Settings, checked_gene_key, from_arguments

_KEYS = (
    *FIT_KEYS,
    "exclude_evidence",
    *(f"missing.{key}" for key in ("suggest_with", "min_genes", "list_length")),
)


def suggest(
    annotations: StrPath | pd.DataFrame,
    ontology: StrPath,
    *,
    earlier: Sequence[tuple[StrPath | pd.DataFrame, StrPath]] = (),
    gene_key: str = "id",
    **settings: Any,
) -> pd.DataFrame:
    """Suggest the annotations that curators are likeliest to add, best first.

    Args:
        annotations: An annotation file, or a data frame from `read_annotations`.
        ontology: The OBO file of the same date.
        earlier: Earlier releases as pairs of annotations and ontology, oldest first. The ranker learns from
            what they added. Without any, it learns from annotations that it hides from this release.
        gene_key: What identifies a gene: "id" or "symbol".
        settings: Any of exclude_evidence and seed, and of these keys under `missing` in config.yaml:
            suggest_with, list_length, min_genes, rank, rank_candidates, held_out_share, clusters, topics,
            plsa_passes and plsa_tolerance.

    Returns:
        The table of suggestions.tsv: rank, gene, symbol, term, term_name, branch, score, most_specific and
        electronic.

    Example:
        >>> suggest("yeast.gaf.gz", "go.obo", list_length=100).query("most_specific")  # doctest: +SKIP
    """
    chosen, gene_key = from_arguments(settings, _KEYS), checked_gene_key(gene_key)
    learns = chosen.missing.suggest_with == ADDITIONS_RANKER
    if any(not isinstance(pair, tuple | list) or len(pair) != 2 for pair in earlier):
        raise InputError("earlier: give a list of pairs, as in [('old.gaf.gz', 'old.obo')]")
    if earlier and not learns:
        raise InputError(f"earlier: only {ADDITIONS_RANKER} learns from earlier releases")
    release = read_release(annotations, ontology)
    curated = curated_matrix(release, gene_key, chosen.exclude_evidence, chosen.missing.min_genes)
    scores = None
    if learns:
        used = earlier[-PAIRS_LEARNED_FROM - PAIRS_REMEMBERED :]
        scores = _learn(curated, [*(read_release(*pair) for pair in used), release], gene_key, chosen)
    return Suggester(curated, release, gene_key, chosen).suggestions(scores)


@dataclass
class Suggester:
    """`curated` is the matrix of `release`."""

    curated: CuratedMatrix
    release: Release
    gene_key: str
    settings: Settings

    def __post_init__(self) -> None:
        # One variant may both suggest and review.
        self.fitted = cache(self._fit)

    def suggestions(self, scores: AdditionScores | None) -> pd.DataFrame:
        """By the ranker's `scores`, or without them by the variant that `suggest_with` names."""
        curated, length = self.curated, self.settings.missing.list_length
        is_root = np.diff(curated.hierarchy.parents.indptr) == 0
        if scores:
            listed = scores.best(length + len(curated.genes) * int(is_root.sum()))
        else:
            listed = self.fitted(self.settings.missing.suggest_with).listed
        # That a gene has some process, component or function is no news.
        listed = listed.select(~is_root[listed.terms]).head(length)
        electronic = computational(curated, self.release, self.gene_key, self.settings.exclude_evidence)
        table = suggestion_table(listed, curated, self.release.ontology)
        return table.assign(electronic=values_at(electronic, listed.genes, listed.terms))

    def to_review(self) -> pd.DataFrame:
        """The paper's class AR, by the variant that `review_with` names."""
        annotations, reviewed = self.curated.annotations, self.fitted(self.settings.missing.review_with)
        doubted = reviewed.annotated <= reviewed.threshold
        cells = cell_rows(annotations)[doubted], annotations.indices[doubted]
        worst = ranked(*cells, -reviewed.annotated[doubted], int(doubted.sum()))
        specific = with_values(annotations, most_specific(self.curated))
        table = cell_table(worst.genes, worst.terms, 0.0 - worst.scores, self.curated, self.release.ontology)
        return table.assign(most_specific=values_at(specific, worst.genes, worst.terms))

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


def _learn(
    curated: CuratedMatrix, releases: list[Release], gene_key: str, settings: Settings
) -> AdditionScores:
    """In one process, what the workflow does in a job for each pair."""
    from nogoa.missing.additions.ranker import score_candidates, training_set

    pairs = [
        matrix_and_confirmations(*pair, gene_key, settings.exclude_evidence, settings.missing.min_genes)
        for pair in pairwise(releases)
    ]

    def candidates(matrix: CuratedMatrix, position: int) -> pd.DataFrame:
        before = pairs[:position][-PAIRS_REMEMBERED:]
        return describe(matrix, [change(past, later.ucur, matrix) for past, later in before])

    training_sets = [
        training_set(candidates(past, position), later.ucur, settings.seed)
        for position, (past, later) in list(enumerate(pairs))[-PAIRS_LEARNED_FROM:]
    ]
    scores, _ = score_candidates(curated, candidates(curated, len(pairs)), training_sets, settings.seed)
    return AdditionScores(scores)

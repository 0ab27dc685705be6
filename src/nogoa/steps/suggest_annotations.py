"""A species' newest release to its suggested annotations, and the annotations to review."""

from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from nogoa.formats.tsv import write_tsv
from nogoa.missing.evaluation.rank_choice import best_rank, choose_rank
from nogoa.missing.evaluation.suggestions import Classified, cell_table, classify, suggestion_table
from nogoa.missing.fitting import fit_methods
from nogoa.missing.holdout import most_specific
from nogoa.missing.matrix import COLUMNS, Known, computational
from nogoa.missing.ranking import ranked
from nogoa.missing.scores import values_at
from nogoa.missing.variants import run_name
from nogoa.missing.weighting import weigh
from nogoa.releases.matrices import cell_rows, with_values
from nogoa.steps.stored_predictors import LearnedScores
from nogoa.steps.stored_release import load_release
from nogoa.store import load_record, save_frame


def suggest_annotations(
    known: str,
    learned: list[str],
    gaf: str,
    obo: str,
    suggestions: str,
    review: str,
    summary: str,
    label: dict[str, str],
    gene_key: str,
    exclude_evidence: list[str],
    suggest_with: tuple[str, str],
    review_with: tuple[str, str],
    settings: dict[str, Any],
    seed: int,
) -> None:
    """The two predictors are each a method and a weighting."""
    matrix, release = load_record(known, Known), load_release(gaf, obo, COLUMNS)
    reviewed, length = _run(matrix, *review_with, settings, seed), settings["list_length"]
    is_root = np.diff(matrix.hierarchy.parents.indptr) == 0
    if learned:
        ours = LearnedScores(learned[0])
        listed, basis = ours.best(length + len(matrix.genes) * int(is_root.sum())), ours.basis
    else:
        result = reviewed if suggest_with == review_with else _run(matrix, *suggest_with, settings, seed)
        listed, basis = result.listed, "this release"
    # That a gene has some process, component or function is no news.
    listed = listed.select(~is_root[listed.terms]).head(length)
    electronic = computational(matrix, release, gene_key, exclude_evidence)
    table = suggestion_table(listed, matrix, release.ontology)
    write_tsv(suggestions, table.assign(electronic=values_at(electronic, listed.genes, listed.terms)))

    doubted = reviewed.annotated <= reviewed.threshold
    cells = cell_rows(matrix.annotations)[doubted], matrix.annotations.indices[doubted]
    worst = ranked(*cells, -reviewed.annotated[doubted], int(doubted.sum()))
    specific = with_values(matrix.annotations, most_specific(matrix))
    table = cell_table(worst.genes, worst.terms, 0.0 - worst.scores, matrix, release.ontology)
    write_tsv(review, table.assign(most_specific=values_at(specific, worst.genes, worst.terms)))

    genes, terms = matrix.annotations.shape
    counts = {"genes": genes, "terms": terms, "annotations": matrix.annotations.nnz}
    made = {"suggested": len(listed.genes), "suggested_by": run_name(*suggest_with), "fitted_to": basis}
    checked = {
        "to_review": len(worst.genes),
        "reviewed_by": run_name(*review_with),
        "threshold": reviewed.threshold,
    }
    save_frame(summary, pd.DataFrame([label | counts | made | checked]))


def _run(known: Known, method: str, weighting: str, settings: dict[str, Any], seed: int) -> Classified:
    with threadpool_limits(1):
        rank = settings["rank"]
        if rank == "best":
            rank = best_rank(
                choose_rank(known, weighting, settings["rank_candidates"], settings["held_out_share"], seed)
            )
        _, model = next(fit_methods(weigh(known, weighting), [method], rank, settings, seed))
        return classify(model, known.annotations, settings["list_length"], settings["threshold"])

"""A curated matrix and one weighting to a folder of fitted models, and the table that chooses k."""

from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from nogoa.missing.evaluation.rank_choice import best_rank, choose_rank
from nogoa.missing.fitting import fit_methods
from nogoa.missing.matrix import Known
from nogoa.missing.projections import tsvd, usable_ranks
from nogoa.missing.weighting import weigh
from nogoa.store import load_record, save_frame, save_record

RANK_TABLE, WIDEST = "ranks.parquet", "widest.npz"


def fit_variants(
    known: str,
    folder: str,
    weighting: str,
    methods: list[str],
    keep_widest: bool,
    settings: dict[str, Any],
    seed: int,
) -> None:
    """With `keep_widest`, it also stores the tSVD at the largest candidate for k, which holds all the others."""
    matrix = load_record(known, Known)
    weights, candidates = weigh(matrix, weighting), settings["rank_candidates"]
    with threadpool_limits(1):
        ranks = choose_rank(matrix, weighting, candidates, settings["held_out_share"], seed)
        rank = best_rank(ranks) if settings["rank"] == "best" else settings["rank"]
        save_frame(Path(folder, RANK_TABLE), ranks)
        for method, model in fit_methods(weights, methods, rank, settings, seed):
            save_record(Path(folder, f"{method}.npz"), model)
        if keep_widest:
            save_record(Path(folder, WIDEST), tsvd(weights, usable_ranks(candidates, weights.shape)[-1]))

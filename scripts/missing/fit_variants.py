"""A curated matrix and one weighting to a folder of fitted models, and the table that chooses k."""

from pathlib import Path

from threadpoolctl import threadpool_limits

from nogoa.missing.evaluation.rank_choice import best_rank, choose_rank
from nogoa.missing.fitting import fit_methods
from nogoa.missing.matrix import CuratedMatrix
from nogoa.missing.projections import tsvd, usable_ranks
from nogoa.missing.stored_models import RANK_TABLE, WIDEST
from nogoa.missing.weighting import weigh
from nogoa.pipeline.job import running
from nogoa.store import load_record, save_frame, save_record

with running(snakemake) as job, threadpool_limits(1):
    settings, seed, weighting = job.settings.missing, job.settings.seed, job.params.weighting
    curated, folder = load_record(job.input.matrix, CuratedMatrix), Path(job.output.folder)
    ranks = choose_rank(curated, weighting, settings.rank_candidates, settings.held_out_share, seed)
    save_frame(folder / RANK_TABLE, ranks)
    weights, rank = weigh(curated, weighting), best_rank(ranks) if settings.rank == "best" else settings.rank
    for method, model in fit_methods(weights, settings.methods, rank, settings, seed):
        save_record(folder / f"{method}.npz", model)
    if job.params.keep_widest:
        save_record(folder / WIDEST, tsvd(weights, usable_ranks(settings.rank_candidates, weights.shape)[-1]))

"""A period's history to Learned's scores for its historical release. The recent release is not an input."""

import logging
from datetime import date

from nogoa.noise.registry import LEARNED
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_branch, load_release
from nogoa.releases.outcome import Outcome
from nogoa.releases.pair import BranchPair
from nogoa.store import load_record, save_arrays
from nogoa.study.learned.forecast import forecast_withdrawals
from nogoa.study.learned.pairs import PastPair, cell_scores


def past_pair(files, days):
    branches = [BranchPair(load_branch(one), load_record(one.outcome, Outcome)) for one in files.branches]
    return PastPair(load_release(files.release), branches, *map(date.fromisoformat, days))


with running(snakemake) as job:
    forecast = forecast_withdrawals(
        load_release(job.input.release),
        date.fromisoformat(job.params.day),
        map(past_pair, job.input.history, job.params.history_dates),
        job.params.gene_key,
        job.settings,
    )
    level = logging.DEBUG if len(forecast.calibration) else logging.WARNING
    logging.getLogger("nogoa").log(level, "Learned: %s", forecast.note)
    for path, files in zip(job.output.scores, job.input.branches, strict=True):
        save_arrays(path, {LEARNED: cell_scores(load_branch(files), forecast.risk)})
    job.save_table("validation", forecast.validation)

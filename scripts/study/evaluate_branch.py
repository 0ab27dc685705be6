"""One branch of one period to its rows of the performance tables."""

import logging

from nogoa.formats.tsv import write_tsv
from nogoa.noise.scoring import compute_scores
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_judged, load_scores, load_weights
from nogoa.study.performance import evaluate

log = logging.getLogger("nogoa")

with running(snakemake) as job:
    settings, (branch, noisy) = job.settings, load_judged(job.input.branch)
    if not noisy.any():
        log.warning("no annotation was removed, so there is nothing to measure the methods on")
    stored, weights = load_scores(job.input.branch.scores), load_weights(job.input.evidence, branch)
    scores = compute_scores(branch, settings.methods, settings, stored, weights)
    result = evaluate(
        branch, noisy, scores, settings.bootstrap_draws, settings.bootstrap_share, settings.seed
    )
    job.save_table("performance", result.performance)
    job.save_table("differences", result.differences)
    write_tsv(job.output.genes, result.genes)

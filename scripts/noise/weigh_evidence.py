"""A period's history to the ratios and weights of its evidence codes."""

import logging

from nogoa.frames import labelled, stack
from nogoa.noise.evidence_ratios import count_by_code, evidence_table
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_branch, load_judged

log = logging.getLogger("nogoa")

with running(snakemake) as job:
    if not job.input.history:
        log.warning("no history to estimate noise ratios from, so evidence codes get fixed weights")
    tables = []
    for files, *earlier in zip(
        job.input.branches, *(pair.branches for pair in job.input.history), strict=True
    ):
        branch = load_branch(files)
        counts = [count_by_code(past, removed=noisy) for past, noisy in map(load_judged, earlier)]
        table = evidence_table(counts, branch.direct.codes.tolist(), job.settings.theta, job.settings.tau)
        tables.append(labelled(table, branch=branch.name))
    job.save_table("evidence", stack(tables))

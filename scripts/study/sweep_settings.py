"""One period's stored votes to NoGOA's performance at other settings, and its choice of alpha."""

import pandas as pd

from nogoa.frames import labelled, stack
from nogoa.noise.evidence_ratios import count_by_code, evidence_table
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_judged, load_votes
from nogoa.store import load_frame
from nogoa.study.sensitivity import Sweep, choose_alpha


def validation(history, settings):
    """The last pair of the history, with evidence weights from the pairs before it."""
    *before, last = history
    counts = [count_by_code(branch, removed=noisy) for branch, noisy in map(load_judged, before)]
    branch, noisy = load_judged(last)
    evidence = evidence_table(counts, branch.direct.codes.tolist(), settings.theta, settings.tau)
    return Sweep(branch, noisy, load_votes(last.votes), evidence, settings)


with running(snakemake) as job:
    weights, grids = load_frame(job.input.evidence), job.settings.sweeps.as_config()
    tables, choices = [], []
    for files in job.input.branches:
        branch, noisy = load_judged(files)
        evidence = weights[weights["branch"] == branch.name]
        sweep = Sweep(branch, noisy, load_votes(files.votes), evidence, job.settings)
        table = sweep.table(
            grids, dict(zip(grids["lambda"], map(load_votes, files.lambda_votes), strict=True))
        )
        tables.append(labelled(table, branch=branch.name))
        if files.history:
            validated = validation(files.history, job.settings).table({"alpha": grids["alpha"]})
            choices.append({"branch": branch.name} | choose_alpha(validated, table))
    job.save_table("sensitivity", stack(tables))
    job.save_table("alpha_choice", pd.DataFrame(choices))

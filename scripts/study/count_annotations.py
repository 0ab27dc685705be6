"""The compared pairs to the table of their sizes."""

import pandas as pd

from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_judged
from nogoa.study.statistics import branch_statistics

with running(snakemake) as job:
    sizes = [
        label | {"branch": branch.name} | branch_statistics(branch, noisy)
        for label, period in zip(job.params.labels, job.input.periods, strict=True)
        for branch, noisy in map(load_judged, period.branches)
    ]
    job.save_table("statistics", pd.DataFrame(sizes))

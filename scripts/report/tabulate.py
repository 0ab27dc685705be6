"""The rows that the jobs of one stage stored, to its tables."""

import pandas as pd

from nogoa.frames import labelled, stack
from nogoa.pipeline.job import running
from nogoa.pipeline.targets import tables_of
from nogoa.report.declarations import imported
from nogoa.report.tables import write_table
from nogoa.store import load_frame

with running(snakemake) as job:
    made = {}
    for table in tables_of(job.params.stage):
        if table.summary:
            made[table.name] = imported(table.summary.function)(made[table.summary.of])
        else:
            parts = zip(getattr(job.input, table.name), job.params.labels, strict=True)
            rows = [labelled(load_frame(path), **label) for path, label in parts]
            made[table.name] = stack(rows or [pd.DataFrame(columns=list(table.meanings))])
        write_table(getattr(job.output, table.name).tsv, made[table.name], table)

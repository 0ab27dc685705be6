"""A curated matrix, and the pairs before it, to the cells that the ranker may suggest."""

from nogoa.missing.additions.candidates import change, describe
from nogoa.missing.matrix import Confirmations, CuratedMatrix
from nogoa.pipeline.job import running
from nogoa.store import load_record, save_frame

with running(snakemake) as job:
    curated = load_record(job.input.matrix, CuratedMatrix)
    history = [
        change(
            load_record(pair.matrix, CuratedMatrix),
            load_record(pair.confirmations, Confirmations).ucur,
            curated,
        )
        for pair in job.input.history
    ]
    save_frame(job.output.candidates, describe(curated, history))

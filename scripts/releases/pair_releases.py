"""Two stored releases to the matrices of each branch, and the count of the rows that they leave out."""

from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_release
from nogoa.releases.pair import build_pair
from nogoa.releases.release import PAIRING_COLUMNS
from nogoa.store import save_record

with running(snakemake) as job:
    earlier, later = (load_release(files, PAIRING_COLUMNS) for files in (job.input.earlier, job.input.later))
    pair = build_pair(earlier, later, job.params.gene_key, job.settings.exclude_evidence)
    for name, files in vars(job.output.branches).items():
        save_record(files.matrix, pair.branches[name].historical)
        save_record(files.outcome, pair.branches[name].outcome)
    dates = job.params.dates
    job.save_table("rows", pair.row_counts.drop(columns="release").assign(date=dates, against=dates[::-1]))

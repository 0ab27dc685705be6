"""One stored release, on its own, to the matrix of each branch."""

from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_release
from nogoa.releases.pair import build_branches
from nogoa.releases.release import PAIRING_COLUMNS
from nogoa.store import save_record

with running(snakemake) as job:
    release = load_release(job.input, PAIRING_COLUMNS)
    branches = build_branches(release, job.params.gene_key, job.settings.exclude_evidence)
    for name, path in vars(job.output).items():
        save_record(path, branches[name])

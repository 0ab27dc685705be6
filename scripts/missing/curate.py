"""A stored release to its curated matrix. With a later release, also to what confirms suggestions for it."""

from nogoa.missing.matrix import curated_matrix, matrix_and_confirmations
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_release
from nogoa.releases.release import PAIRING_COLUMNS
from nogoa.store import save_record

with running(snakemake) as job:
    release = load_release(job.input.earlier, PAIRING_COLUMNS)
    choices = job.params.gene_key, job.settings.exclude_evidence, job.settings.missing.min_genes
    if job.input.later:
        curated, confirmations = matrix_and_confirmations(
            release, load_release(job.input.later, PAIRING_COLUMNS), *choices
        )
        save_record(job.output.confirmations, confirmations)
    else:
        curated = curated_matrix(release, *choices)
    save_record(job.output.matrix, curated)

"""Two stored releases to the curated matrix of the earlier one, and what confirms suggestions for it."""

from nogoa.missing.matrix import matrix_and_confirmations
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_release
from nogoa.releases.release import PAIRING_COLUMNS
from nogoa.store import save_record

with running(snakemake) as job:
    curated, confirmations = matrix_and_confirmations(
        load_release(job.input.earlier, PAIRING_COLUMNS),
        load_release(job.input.later, PAIRING_COLUMNS),
        job.params.gene_key,
        job.settings.exclude_evidence,
        job.settings.missing.min_genes,
    )
    save_record(job.output.matrix, curated)
    save_record(job.output.confirmations, confirmations)

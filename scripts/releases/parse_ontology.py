"""An OBO file to its stored ontology."""

from nogoa.checksum import checked_sha256
from nogoa.pipeline.job import running
from nogoa.releases.ontology import read_ontology
from nogoa.store import save_record

with running(snakemake) as job:
    checksum = checked_sha256(job.input.file, job.params.sha256)
    save_record(job.output.parsed, read_ontology(job.input.file), sha256=checksum)

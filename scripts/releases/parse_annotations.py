"""An annotation file to its stored rows."""

from nogoa.checksum import checked_sha256
from nogoa.formats.annotations import read_annotation_file
from nogoa.pipeline.job import running
from nogoa.store import save_frame

with running(snakemake) as job:
    checksum = checked_sha256(job.input.file, job.params.sha256)
    rows = read_annotation_file(job.input.file, **job.params.options).rows
    save_frame(job.output.parsed, rows, address=job.params.address, sha256=checksum)

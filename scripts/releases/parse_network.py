"""A network file to its stored edges."""

from nogoa.formats.network import read_network
from nogoa.pipeline.job import running
from nogoa.store import save_frame

with running(snakemake) as job:
    save_frame(job.output.parsed, read_network(job.input.file), address=job.params.address)

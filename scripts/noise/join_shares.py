"""The shares of one sparse representation to its votes."""

from nogoa.noise.sparse.representation import Representation, combine, votes
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_branch
from nogoa.store import load_record, save_arrays

with running(snakemake) as job:
    representation = combine([load_record(path, Representation) for path in job.input.shares])
    save_arrays(job.output.scores, {"SR": votes(load_branch(job.input).annotations, representation)})

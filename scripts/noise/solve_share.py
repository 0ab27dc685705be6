"""One branch to one share of its sparse representation, so that a cluster can solve the shares at once."""

from nogoa.noise.sparse.representation import solve
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_branch
from nogoa.store import save_record

with running(snakemake) as job:
    share = solve(
        load_branch(job.input).annotations,
        penalty=job.settings.lambda_,
        tolerance=job.settings.tolerance,
        threads=job.threads,
        part=job.params.part,
    )
    save_record(job.output.solved, share)

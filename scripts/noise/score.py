"""One branch to the stored scores of one costly method."""

from nogoa.noise.scoring import compute_scores
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_branch
from nogoa.store import save_arrays

with running(snakemake) as job:
    settings = job.settings.changed(job.params.changes)
    scores = compute_scores(load_branch(job.input), [job.params.method], settings, threads=job.threads)
    save_arrays(job.output.scores, scores)

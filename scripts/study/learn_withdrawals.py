"""A period's history to Learned's scores for its historical release. The recent release is not an input."""

from nogoa.noise.registry import LEARNED
from nogoa.noise.scoring import nogoa_scores
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_weights
from nogoa.pipeline.stored_history import load_history, load_snapshot
from nogoa.store import save_arrays
from nogoa.study.learned.history import History
from nogoa.study.learned.ranker import rank

with running(snakemake) as job:
    snapshot = load_snapshot(job.input.historical, job.params.day, job.params.gene_key)
    nogoa = [
        nogoa_scores(branch, votes, load_weights(job.input.evidence, branch), job.settings)
        for branch, votes in zip(snapshot.branches, snapshot.votes, strict=True)
    ]
    pairs = load_history(job.input.history, job.params.history_dates, job.params.gene_key)
    ranking = rank(snapshot, nogoa, History(pairs, job.settings), job.settings.seed)
    for path, values in zip(job.output.scores, ranking.scores, strict=True):
        save_arrays(path, {LEARNED: values})
    table = ranking.validation
    if not ranking.learned:
        table = table.reindex([0]).assign(
            model="nogoa", nogoa_weight=1.0, basis="fallback", pairs=0, chosen=True
        )
    job.save_table("validation", table.astype(dict.fromkeys(["f1", "average_precision", "gain"], float)))

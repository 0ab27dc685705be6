"""What the history added, to a score for each candidate of one matrix."""

from nogoa.missing.additions.ranker import score_candidates, training_set
from nogoa.missing.matrix import Confirmations, CuratedMatrix
from nogoa.pipeline.job import running
from nogoa.store import load_frame, load_record, save_frame

with running(snakemake) as job:
    curated, seed = load_record(job.input.matrix, CuratedMatrix), job.settings.seed
    training_sets = [
        training_set(load_frame(pair.candidates), load_record(pair.confirmations, Confirmations).ucur, seed)
        for pair in job.input.history
    ]
    scores, basis = score_candidates(curated, load_frame(job.input.candidates), training_sets, seed)
    save_frame(job.output.scores, scores, basis=basis)

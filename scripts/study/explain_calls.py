"""NoGOA's calls in one period, counted by evidence code and shown on a few genes."""

from nogoa.frames import labelled, stack
from nogoa.noise.evidence_ratios import count_by_code
from nogoa.noise.scoring import nogoa_scores
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_judged, load_release, load_votes, load_weights
from nogoa.releases.release import PAIRING_COLUMNS
from nogoa.study.examples import direct_calls, worked_examples
from nogoa.study.protocol import Protocol

with running(snakemake) as job:
    counts, calls = [], []
    for files in job.input.branches:
        branch, noisy = load_judged(files)
        weights = load_weights(job.input.evidence, branch)
        scores = nogoa_scores(branch, load_votes(files.votes), weights, job.settings)
        flagged = Protocol(branch, noisy).flagged_cells(scores)
        by_code = count_by_code(branch, noisy=noisy, predicted=flagged, correct=noisy & flagged)
        counts.append(labelled(by_code, branch=branch.name))
        calls.append(direct_calls(branch, noisy, flagged, scores))
    job.save_table("codes", stack(counts))
    release, table = load_release(job.input.release, PAIRING_COLUMNS), stack(calls)
    table["symbol"] = release.symbols(job.params.gene_key, table["gene"].to_numpy(str))
    job.save_table("examples", worked_examples(table, release.ontology, list(job.settings.example_genes)))

"""One period's network to function prediction before and after cleaning."""

import pandas as pd

from nogoa.frames import labelled, stack
from nogoa.noise.scoring import nogoa_scores
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_branch, load_release, load_votes, load_weights
from nogoa.releases.interactions import match_network
from nogoa.releases.outcome import Outcome
from nogoa.store import load_frame, load_record
from nogoa.study.function_prediction import compare_cleaning

with running(snakemake) as job:
    edges, tables = load_frame(job.input.network), []
    network = match_network(
        edges, load_release(job.input.release), job.params.gene_key, edges.attrs["address"]
    )
    for files in job.input.branches:
        branch, recent = load_branch(files), load_record(files.outcome, Outcome).annotations
        weights = load_weights(job.input.evidence, branch)
        scores = nogoa_scores(branch, load_votes(files.votes), weights, job.settings)
        suspect = scores < job.settings.cleaning_threshold
        table = compare_cleaning(branch, recent, network.among(branch.genes), suspect)
        tables.append(labelled(table, branch=branch.name))
    job.save_table("function_prediction", stack(tables))
    summary = {
        "network_genes": network.network_genes,
        "matched_genes": network.matched_genes,
        "matched_share": network.matched_genes / network.network_genes,
        "interactions": network.neighbours.nnz // 2,
    }
    job.save_table("networks", pd.DataFrame([summary]))

"""One period's network to function prediction before and after cleaning."""

import pandas as pd

from nogoa.releases.interactions import match_network
from nogoa.steps.parts import labelled, stack
from nogoa.steps.stored_branch import load_nogoa
from nogoa.steps.stored_release import load_release
from nogoa.store import load_frame, save_frame
from nogoa.study.function_prediction import compare_cleaning


def predict_function(
    branches: list[str],
    outcomes: list[str],
    votes: list[str],
    evidence: str,
    gaf: str,
    obo: str,
    network: str,
    metrics: str,
    matches: str,
    label: dict[str, str],
    gene_key: str,
    alpha: float,
    cleaning_threshold: float,
) -> None:
    edges = load_frame(network)
    joined = match_network(edges, load_release(gaf, obo), gene_key, edges.attrs["address"])
    tables = [
        labelled(
            compare_cleaning(
                branch, outcome.annotations, joined.among(branch.genes), scores < cleaning_threshold
            ),
            label,
            branch=branch.name,
        )
        for branch, outcome, scores in load_nogoa(branches, outcomes, votes, evidence, alpha)
    ]
    save_frame(metrics, stack(tables))
    summary = {
        "network_genes": joined.network_genes,
        "matched_genes": joined.matched_genes,
        "matched_share": joined.matched_genes / joined.network_genes,
        "interactions": joined.neighbours.nnz // 2,
    }
    save_frame(matches, pd.DataFrame([label | summary]))

"""Does removing suspect annotations make network neighbours predict a gene's terms better?"""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.releases.branch import Branch
from nogoa.releases.matrices import canonical, column_counts, with_values
from nogoa.study.label_metrics import LOWER_IS_BETTER, label_metrics
from nogoa.study.significance import signed_rank_test

_GENES_A_BLOCK = 2048


def compare_cleaning(
    branch: Branch, recent: csr_array, neighbours: csr_array, suspect: np.ndarray
) -> pd.DataFrame:
    """Each metric with the `original` annotations, and `cleaned` of the suspect cells and their descendants.

    It is taken on the genes with a neighbour and a recent term, and on either release's terms, roots left out.
    """
    is_root = np.diff(branch.hierarchy.parents.indptr) == 0
    terms = np.flatnonzero((column_counts(branch.annotations) + column_counts(recent) > 0) & ~is_root)
    truth = recent[:, terms]
    genes = np.flatnonzero((np.diff(neighbours.indptr) > 0) & (np.diff(truth.indptr) > 0))
    information = information_accretion(branch)[terms]
    kept = ~branch.with_descendants(suspect)
    versions = {
        "original": branch.annotations,
        "cleaned": canonical(with_values(branch.annotations, kept).copy()),
    }
    rows = [
        (version, metric, value, len(genes), branch.annotations.nnz - annotations.nnz)
        for version, annotations in versions.items()
        for metric, value in label_metrics(
            neighbour_shares(neighbours[genes], annotations[:, terms]), truth[genes], information
        ).items()
    ]
    return pd.DataFrame(rows, columns=["annotations", "metric", "value", "genes", "cells_removed"])


def neighbour_shares(neighbours: csr_array, annotations: csr_array) -> csr_array:
    """For each gene and term, the share of its neighbours that have the term."""
    counts = canonical(neighbours.astype(float) @ annotations.astype(float))
    counts.data /= np.repeat(np.diff(neighbours.indptr), np.diff(counts.indptr))
    return counts


def information_accretion(branch: Branch) -> np.ndarray:
    """`-log2 P(term | all its parents)`, with one more gene that has every term, so that none is infinite."""
    parents = branch.hierarchy.parents
    needed, children = np.diff(parents.indptr), csr_array(parents.T).astype(np.int16)
    with_parents = np.where(needed == 0, len(branch.genes), 0)
    for start in range(0, len(branch.genes), _GENES_A_BLOCK):
        held = branch.annotations[start : start + _GENES_A_BLOCK].astype(np.int16) @ children
        with_parents += np.bincount(held.indices[held.data == needed[held.indices]], minlength=len(needed))
    return np.log2((with_parents + 1) / (column_counts(branch.annotations) + 1))


def cleaning_tests(table: pd.DataFrame) -> pd.DataFrame:
    """Wilcoxon's test of cleaned against original: over all metrics, as in the paper, then for each."""
    columns = ["metric", "cases", "wins", "losses", "p_value"]
    if table.empty:
        return pd.DataFrame(columns=columns)
    values = table.pivot(
        index=["metric", "species", "period", "branch"], columns="annotations", values="value"
    )
    metrics = values.index.get_level_values("metric")
    gains = (values["cleaned"] - values["original"]).to_numpy() * np.where(
        metrics.isin(LOWER_IS_BETTER), -1, 1
    )
    groups = {"all": gains} | {metric: gains[metrics == metric] for metric in table["metric"].unique()}
    return pd.DataFrame([{"metric": name} | signed_rank_test(group) for name, group in groups.items()])[
        columns
    ]

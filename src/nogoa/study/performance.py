"""Precision, recall and F1 of every method on one branch, with their uncertainty."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nogoa.errors import InputError
from nogoa.releases.branch import Branch
from nogoa.resampling import interval, resampled_sums, subsample_means
from nogoa.settings import checked
from nogoa.study.protocol import METRICS, Protocol
from nogoa.study.significance import paired_t_test, wilcoxon_table

REFERENCE = "NoGOA"
_SIGNIFICANCE = 0.05
_INTERVAL_DRAWS = 2000
_PERFORMANCE_COLUMNS = [
    "method",
    *METRICS,
    *(f"{metric}_{part}" for metric in METRICS for part in ("mean", "sd")),
    *(f"{metric}_best" for metric in METRICS),
]
_DIFFERENCE_COLUMNS = ["method", "metric", "difference", "low", "high", "t_test_p"]


@dataclass(frozen=True)
class Evaluation:
    """A row for each method; for each other method and metric, less NoGOA; for each noisy gene and method."""

    performance: pd.DataFrame
    differences: pd.DataFrame
    genes: pd.DataFrame


def evaluate(
    branch: Branch,
    noisy: np.ndarray,
    scores: Mapping[str, np.ndarray],
    bootstrap_draws: int | None = None,
    bootstrap_share: float | None = None,
    seed: int | None = None,
) -> Evaluation:
    """Apply the paper's protocol. With no noisy cell there is nothing to measure, and the figures are NaN.

    Args:
        branch: The `historical` side of a branch of `build_pair`.
        noisy: Its `noisy` mask.
        scores: What `score_methods` returned for it.
        bootstrap_draws: How often the genes are drawn. The default is that of config.yaml, as for the next two.
        bootstrap_share: The share of the genes in each draw.
        seed: The seed of the draws.

    Example:
        >>> evaluate(pair.historical, pair.noisy, scores).performance[["method", "f1"]]  # doctest: +SKIP
    """
    repeats, share = checked("bootstrap_draws", bootstrap_draws), checked("bootstrap_share", bootstrap_share)
    start = checked("seed", seed)
    if not scores:
        raise InputError("scores: has no method to evaluate")
    for name, cells in {"noisy": noisy, **scores}.items():
        if len(cells) != branch.annotations.nnz:
            cause = f"has {len(cells):,} values, and the branch {branch.annotations.nnz:,} annotations"
            raise InputError(f"{name}: {cause}. Is it that of another branch?")
    protocol = Protocol(branch, noisy)
    counts = {method: protocol.count(cell_scores) for method, cell_scores in scores.items()}
    genes = pd.concat(
        pd.DataFrame({"method": method, "gene": branch.genes[protocol.genes]} | vars(count))
        for method, count in counts.items()
    )
    methods = list(scores)
    if not len(protocol.genes):
        unmeasured = pd.DataFrame({"method": methods} | {f"{metric}_best": False for metric in METRICS})
        return Evaluation(unmeasured.reindex(columns=_PERFORMANCE_COLUMNS), _no_differences(), genes)
    # genes x methods x metrics
    values = np.stack([count.metrics for count in counts.values()], axis=1)
    draws = subsample_means(values, len(branch.genes), repeats, share, start)
    return Evaluation(
        _performance(methods, values, draws), _differences(methods, values, draws, start), genes
    )


def against_reference(performance: pd.DataFrame) -> pd.DataFrame:
    return wilcoxon_table(performance, REFERENCE)


def _performance(methods: list[str], values: np.ndarray, draws: np.ndarray) -> pd.DataFrame:
    table = pd.DataFrame({"method": methods})
    for position, metric in enumerate(METRICS):
        samples = pd.DataFrame(draws[:, :, position])
        table[metric] = values[:, :, position].mean(axis=0)
        table[f"{metric}_mean"], table[f"{metric}_sd"] = samples.mean(), samples.std().round(12)
        best = samples[int(np.argmax(table[f"{metric}_mean"].to_numpy()))].to_numpy()
        table[f"{metric}_best"] = [
            not paired_t_test(samples[column].to_numpy(), best) < _SIGNIFICANCE for column in samples
        ]
    return table[_PERFORMANCE_COLUMNS]


def _differences(methods: list[str], values: np.ndarray, draws: np.ndarray, seed: int) -> pd.DataFrame:
    if REFERENCE not in methods:
        return _no_differences()
    reference = methods.index(REFERENCE)
    gaps = values - values[:, [reference]]
    low, high = interval(resampled_sums(gaps, _INTERVAL_DRAWS, seed) / len(gaps))
    rows = [
        (
            method,
            metric,
            gaps[:, m, k].mean(),
            low[m, k],
            high[m, k],
            paired_t_test(draws[:, m, k], draws[:, reference, k]),
        )
        for m, method in enumerate(methods)
        for k, metric in enumerate(METRICS)
        if m != reference
    ]
    return pd.DataFrame(rows, columns=_DIFFERENCE_COLUMNS)


def _no_differences() -> pd.DataFrame:
    return pd.DataFrame(columns=_DIFFERENCE_COLUMNS)

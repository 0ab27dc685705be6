"""What earlier releases say about each direct annotation: how its origins fared, and how old it is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nogoa.releases.matrices import row_maxima
from nogoa.study.learned.signals import distinct_below
from nogoa.study.learned.snapshot import PastSnapshot, Snapshot, combine

# Each level's risk is relative to what the levels before it expect.
_COARSE = ("code", "pipeline", "branch_pipeline")
# Each of these is relative to the coarse levels together.
_FINE = ("reference", "source", "term", "term_code", "gene")
# How many expected withdrawals it takes for a level's own record to count for half.
_COARSE_PRIOR, _FINE_PRIOR = 3.0, 1.0
_DECAY = 0.85
_RECORDS_USED = 12
# The log of a typical chance that a pipeline withdraws a row: what one more pipeline in agreement is worth.
_TYPICAL_LOG_RISK = -3.0
_OLDER_THAN_ALL = 99
GENE_FOLDS = 4


@dataclass(frozen=True)
class Record:
    """What one past pair leaves: its annotations' `keys`, those `withdrawn`, and a tally of its rows."""

    keys: np.ndarray
    withdrawn: np.ndarray
    tally: pd.DataFrame


def make_record(past: PastSnapshot, weights: np.ndarray) -> Record:
    """Only annotations with one pipeline behind them are tallied: they stood or fell with it."""
    snapshot, withdrawn = past.snapshot, past.withdrawn
    annotation = snapshot.rows["annotation"].to_numpy()
    alone = np.diff(distinct_below(snapshot, snapshot.rows["pipeline"].to_numpy()).indptr) == 1
    share = 1 / np.bincount(annotation)[annotation]
    tally = _origins(snapshot).assign(
        gone=withdrawn[annotation] * share, damped=(withdrawn * weights)[annotation] * share, expected=share
    )[alone[annotation]]
    tally["expected"] *= tally["damped"].sum() / max(tally["expected"].sum(), 1)
    keys = snapshot.annotations["key"].to_numpy()
    return Record(keys, keys[withdrawn], tally)


def record_signals(snapshot: Snapshot, earlier: Sequence[Record], own: Record | None = None) -> pd.DataFrame:
    """Signals from the `earlier` records. The first pair has none, and takes its coarse risks from its `own`."""
    origins, earlier = _origins(snapshot), earlier[-_RECORDS_USED:]
    if earlier:
        counts = ["gone", "damped", "expected"]
        faded = (r.tally.assign(**r.tally[counts] * _DECAY**age) for age, r in enumerate(reversed(earlier)))
        risks = _log_risks(pd.concat(faded), origins, _FINE)
    else:
        # Each gene's come from other genes. Finer risks would only repeat this pair's own accidents.
        tally = own.tally if own else origins.head(0).assign(damped=0.0, expected=0.0)
        folds = origins.groupby(origins["gene"] % GENE_FOLDS)
        parts = [_log_risks(tally[tally["gene"] % GENE_FOLDS != fold], rows, ()) for fold, rows in folds]
        risks = pd.concat(parts).sort_index()
    # An annotation is as safe as its safest row.
    signals = {
        f"risk_{name}": -row_maxima(snapshot.below, -values.to_numpy()) for name, values in risks.items()
    }
    pipeline_risks = risks["pipeline"][~origins["branch_pipeline"].duplicated()].to_numpy()
    pipelines = distinct_below(snapshot, origins["branch_pipeline"].to_numpy())
    signals["risk_joint"] = pipelines @ (pipeline_risks + _TYPICAL_LOG_RISK)
    return pd.DataFrame(signals | (_age_signals(snapshot, earlier) if earlier else {})).astype(np.float32)


def _origins(snapshot: Snapshot) -> pd.DataFrame:
    rows = snapshot.rows
    annotation = snapshot.annotations.iloc[rows["annotation"]]
    return pd.DataFrame(
        {
            "code": rows["code_key"],
            "pipeline": rows["pipeline"],
            "branch_pipeline": combine(rows["pipeline"], annotation["branch"]),
            "reference": combine(rows["reference"], rows["code_key"]),
            "source": combine(rows["source"], rows["code_key"]),
            "term": annotation["term"].to_numpy(),
            "term_code": combine(annotation["term"], rows["code_key"]),
            "gene": annotation["gene"].to_numpy(),
        }
    )


def _log_risks(tally: pd.DataFrame, origins: pd.DataFrame, fine_levels: Sequence[str]) -> pd.DataFrame:
    """For each row of `origins`, the log of withdrawals observed over expected, shrunk towards 1."""
    expected = tally["expected"].to_numpy()

    def ratios(level: str, observed: str, prior: float) -> pd.Series:
        counts = pd.DataFrame({"observed": tally[observed].to_numpy(), "expected": expected})
        sums = counts.groupby(tally[level].to_numpy()).sum() + prior
        return sums["observed"] / sums["expected"]

    risks = pd.DataFrame({"pipeline": 1.0}, origins.index)
    for level in _COARSE:
        relative = ratios(level, "damped", _COARSE_PRIOR)
        risks["pipeline"] *= relative.reindex(origins[level], fill_value=1.0).to_numpy()
        expected = expected * relative.reindex(tally[level]).to_numpy()
    for level in fine_levels:
        risks[level] = ratios(level, "gone", _FINE_PRIOR).reindex(origins[level], fill_value=1.0).to_numpy()
    return np.log(risks)


def _age_signals(snapshot: Snapshot, earlier: Sequence[Record]) -> dict[str, pd.Series]:
    keys = snapshot.annotations["key"]
    releases_old = pd.Series(_OLDER_THAN_ALL, keys.index)
    for position, record in enumerate(earlier, 1):
        releases_old[~keys.isin(record.keys)] = len(earlier) - position
    new = releases_old == 0
    return {
        "new": new,
        "gene_new": new.groupby(snapshot.annotations["gene"]).transform("mean"),
        "term_new": new.groupby(snapshot.annotations["term"]).transform("mean"),
        "came_back": keys.isin(np.concatenate([record.withdrawn for record in earlier])),
        "releases_old": releases_old,
    }

"""What earlier releases say about each annotation: how its origins fared, and how old it is."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd

from nogoa.study.learned.outcomes import Outcomes
from nogoa.study.learned.signals import Signal
from nogoa.study.learned.snapshot import Snapshot

# Each level's risk is relative to what the levels before it expect.
_COARSE = ["code", "pipeline", "branch_pipeline"]
# Each of these is relative to its pipeline's rate in the same pair.
_FINE = ["reference", "source", "term_code", "term_pipeline", "gene"]
# How many expected withdrawals it takes for a level's own record to count for half.
_COARSE_PRIOR, _FINE_PRIOR = 3.0, 1.0
_FADING = 0.8
# The log of a typical chance that a pipeline withdraws a row: what one more pipeline in agreement is worth.
_TYPICAL_LOG_RISK = -3.0
_OLDEST = 9


def _no_keys() -> np.ndarray:
    return np.zeros(0, np.uint64)


@dataclass(frozen=True)
class TrackRecord:
    """All that the pairs up to `known_on` leave. `TrackRecord()` is that of no pair.

    Each tally has, by origin, the withdrawals that were `observed` and `expected`. `ages` and `previous` describe
    the earlier release of the last pair: how old each annotation was, and the origins of its rows.
    """

    known_on: date = date.min
    coarse: pd.DataFrame | None = None
    fine: dict[str, pd.DataFrame] = field(default_factory=dict)
    withdrawn: np.ndarray = field(default_factory=_no_keys)
    ages: pd.Series | None = None
    previous: pd.DataFrame | None = None

    def after(self, snapshot: Snapshot, outcomes: Outcomes, next_day: date) -> "TrackRecord":
        """Only annotations with one pipeline behind them are tallied: they stood or fell with it."""
        tallied = (outcomes.compared & (snapshot.pipeline_counts == 1))[snapshot.owners]
        origins, owners = snapshot.origins[tallied], snapshot.owners[tallied]
        shares = 1 / np.bincount(snapshot.owners)[owners]
        gone = outcomes.withdrawn[owners] * shares
        damped = gone * outcomes.weights[owners]
        pipelines = pd.factorize(origins["branch_pipeline"])[0]
        rates = np.bincount(pipelines, damped) / np.bincount(pipelines, shares)
        overall = origins[_COARSE].assign(
            observed=damped, expected=shares * damped.sum() / max(shares.sum(), 1)
        )
        within = origins[_FINE].assign(observed=gone, expected=shares * rates[pipelines])
        return TrackRecord(
            max(next_day, self.known_on),
            _add(self.coarse, overall, _COARSE),
            {level: _add(self.fine.get(level), within, [level]) for level in _FINE},
            np.union1d(self.withdrawn, snapshot.keys[outcomes.withdrawn]),
            pd.Series(self._ages(snapshot), snapshot.keys),
            snapshot.origins[["pipeline", "source", "statement"]],
        )

    def signals(self, snapshot: Snapshot) -> Iterator[Signal]:
        """An annotation is as safe as the safest row at or below it. With no record, every risk is average."""
        origins, ages = snapshot.origins, self._ages(snapshot)
        risks = self._pipeline_risks(origins)
        of_pipelines = risks[~origins["branch_pipeline"].duplicated()] + _TYPICAL_LOG_RISK
        yield Signal("risk_pipeline", snapshot.least_below(risks), 1)
        yield Signal("risk_joint", snapshot.distinct_below("branch_pipeline") @ of_pipelines, 1)
        for level in _FINE:
            risks = np.zeros(len(origins))
            if level in self.fine:
                risks = _log_ratios(self.fine[level], _FINE_PRIOR, origins[level])
            yield Signal(f"risk_{level}", snapshot.least_below(risks), 1)
        yield Signal("came_back", pd.Index(snapshot.keys).isin(self.withdrawn), 1)
        yield Signal("new", ages == 0, 1)
        yield Signal("releases_old", ages)
        yield from self._turnover(snapshot)

    def _ages(self, snapshot: Snapshot) -> np.ndarray:
        if self.ages is None:
            return np.full(snapshot.count, _OLDEST)
        return np.minimum(self.ages.reindex(snapshot.keys, fill_value=-1).to_numpy() + 1, _OLDEST)

    def _pipeline_risks(self, origins: pd.DataFrame) -> np.ndarray:
        risks = np.zeros(len(origins))
        if self.coarse is not None:
            tally = self.coarse.reset_index()
            for level in _COARSE:
                sums = tally.groupby(level)[["observed", "expected"]].sum()
                risks += _log_ratios(sums, _COARSE_PRIOR, origins[level])
                tally["expected"] *= np.exp(_log_ratios(sums, _COARSE_PRIOR, tally[level]))
        return risks

    def _turnover(self, snapshot: Snapshot) -> Iterator[Signal]:
        """How its pipeline and source have grown since the previous release, and what share of rows they lost."""
        origins, own = snapshot.origins, snapshot.dossier.share_of_rows
        previous = origins if self.previous is None else self.previous
        stayed = origins["statement"].isin(previous["statement"]).to_numpy()
        for level in ("pipeline", "source"):
            groups, distinct = pd.factorize(origins[level])
            before = previous[level].value_counts(sort=False).reindex(distinct, fill_value=0).to_numpy()
            lost = (before - np.bincount(groups, stayed)).clip(0) / (before + 2)
            yield Signal(f"{level}_growth", own(np.log((np.bincount(groups) + 1) / (before + 1))[groups]))
            yield Signal(f"{level}_losses", own(lost[groups]))


def _add(tally: pd.DataFrame | None, lines: pd.DataFrame, levels: list[str]) -> pd.DataFrame:
    sums = lines.groupby(levels, sort=False)[["observed", "expected"]].sum()
    return sums if tally is None else pd.concat([tally * _FADING, sums]).groupby(levels, sort=False).sum()


def _log_ratios(sums: pd.DataFrame, prior: float, keys: pd.Series) -> np.ndarray:
    """For each key, the log of withdrawals observed over expected, shrunk towards 1."""
    ratios = (sums["observed"] + prior) / (sums["expected"] + prior)
    return np.log(ratios.reindex(keys, fill_value=1.0).to_numpy())

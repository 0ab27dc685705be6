"""The method Learned: the probability that the next release withdraws an annotation."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from scipy.special import expit
from threadpoolctl import threadpool_limits

from nogoa.releases.release import Release
from nogoa.settings import Settings
from nogoa.study.backtest import calibration
from nogoa.study.learned.adaptation import PRIOR, fit_logistic
from nogoa.study.learned.examples import Examples, draw_examples
from nogoa.study.learned.history import MIN_WITHDRAWN, History, KnownPair, describe
from nogoa.study.learned.pairs import PastPair
from nogoa.study.learned.prior import shipped_prior
from nogoa.study.learned.snapshot import Snapshot
from nogoa.study.learned.track_record import TrackRecord
from nogoa.study.learned.validation import (
    FORWARD,
    HELD_OUT,
    Trial,
    compare_models,
    forward_shift,
    held_out_shift,
    model_log_odds,
    try_models,
)

_PAIRS_LEARNED_FROM = 4
_TOO_FEW = (
    f"No earlier pair of releases has the {MIN_WITHDRAWN} withdrawals, over several genes, to learn from"
)


@dataclass(frozen=True)
class Forecast:
    """`risk` has a value from 0 to 1 for each row of the file, or NaN for a row that is no annotation.

    `validation` compares the models. `calibration` says how well the chosen one's risk held there as a probability,
    and is empty if the risk could not be made one. `note` tells the user which it is.
    """

    risk: np.ndarray
    note: str
    validation: pd.DataFrame
    calibration: pd.DataFrame

    @property
    def probability(self) -> np.ndarray:
        return self.risk if len(self.calibration) else np.full(len(self.risk), np.nan)


def forecast_withdrawals(
    release: Release, day: date, history: Iterable[PastPair], gene_key: str, settings: Settings
) -> Forecast:
    """Forecast which annotations the next release withdraws. The study back-tests what the audit delivers.

    Args:
        release: The release to score.
        day: Its date. Nothing that its species released later is used, not even through the shipped prior.
        history: The species' pairs that had ended by that day, oldest first. They are read once, to the end.
        gene_key: "id" or "symbol": what shows that two rows are of one gene.
        settings: Its `exclude_evidence` and `seed` are used.

    Example:
        >>> past = PastPair(old, list(build_pair(old, new).branches.values()), old_day, new_day)
        >>> forecast_withdrawals(new, new_day, [past], "id", defaults()).probability
    """
    past = History(gene_key, settings.exclude_evidence, _PAIRS_LEARNED_FROM)
    past.add(history)
    # One thread, so that the result is the same at any number of cores.
    with threadpool_limits(1):
        taught, trials = _learn(past.known, settings.seed)
        validation = compare_models(trials)
        model = validation["model"][validation["chosen"]].item()
        log_odds = np.full(len(release.rows), np.nan)
        if snapshot := past.snapshot(release, day):
            signals = _signals(snapshot, past.record)
            shift = forward_shift(signals, day, taught)
            shift = np.zeros(snapshot.count) if shift is None else shift
            log_odds = snapshot.for_rows(model_log_odds(snapshot, signals, shift, model))
        if not trials:
            return _uncalibrated(log_odds, _TOO_FEW, validation)
        validated = np.concatenate([trial.log_odds[model] for trial in trials])
        withdrawn = np.concatenate([trial.withdrawn for trial in trials])
        (slope,), intercept = fit_logistic(validated[:, None], withdrawn, np.ones(len(withdrawn)), 0, 1e-6)
    if slope <= 0:
        return _uncalibrated(
            log_odds, "In validation, no score went with more withdrawals", compare_models([])
        )
    note = (
        f"The probability of withdrawal comes from nogoa's prior and {len(taught)} earlier "
        f"pair{'s' * (len(taught) > 1)} of releases, and was validated "
    ) + (
        f"{FORWARD}."
        if trials[0].basis == FORWARD
        else f"on {HELD_OUT}. That flatters it, so expect fewer withdrawals than its highest values say."
    )
    bands = calibration(expit(slope * validated + intercept), withdrawn)
    return Forecast(expit(slope * log_odds + intercept), note, validation, bands)


def _learn(pairs: deque[KnownPair], seed: int) -> tuple[list[tuple[date, Examples]], list[Trial]]:
    """Each pair's end and examples, and the trials. It empties `pairs`, so that few are in memory in full."""
    taught: list[tuple[date, Examples]] = []
    trials: list[Trial] = []
    while pairs:
        known = pairs.popleft()
        snapshot = known.snapshot
        signals = _signals(snapshot, known.record)
        taught.append((known.next_day, draw_examples(snapshot, signals, known.outcomes, seed)))
        basis, shift = FORWARD, forward_shift(signals, snapshot.day, taught[:-1])
        if shift is None and not pairs and not trials:
            basis, shift = HELD_OUT, held_out_shift(signals, snapshot.genes, taught[-1][1])
        if shift is not None:
            trials.append(try_models(known, signals, shift, basis))
    return taught, trials


def _signals(snapshot: Snapshot, record: TrackRecord) -> pd.DataFrame:
    signals = describe(snapshot, record)
    return signals.assign(**{PRIOR: shipped_prior().log_odds(signals, snapshot.species, snapshot.day)})


def _uncalibrated(log_odds: np.ndarray, cause: str, validation: pd.DataFrame) -> Forecast:
    no_bands = calibration(np.zeros(0), np.zeros(0, bool))
    return Forecast(expit(log_odds), f"{cause}, so there are no probabilities.", validation, no_bands)

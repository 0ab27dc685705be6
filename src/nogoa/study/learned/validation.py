"""Chooses how far to adapt the prior, on past annotations that the adaptation was not fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from scipy.special import expit

from nogoa.study.backtest import RankedList
from nogoa.study.learned.adaptation import PRIOR, Adaptation
from nogoa.study.learned.examples import Examples
from nogoa.study.learned.history import MIN_WITHDRAWN, KnownPair
from nogoa.study.learned.pairs import cell_scores
from nogoa.study.learned.snapshot import Snapshot
from nogoa.study.protocol import Protocol

# How much each model weighs the adaptation. The prior alone comes first, and so wins a tie.
MODELS = {"prior": 0.0, "lightly adapted": 0.5, "strongly adapted": 2.0}
FORWARD, HELD_OUT, FALLBACK = "forward in time", "held-out genes", "fallback"
_GENE_FOLDS = 4


@dataclass(frozen=True)
class Trial:
    """One validated pair. For each model, its `measures`, and its `log_odds` for the compared annotations."""

    basis: str
    measures: pd.DataFrame
    log_odds: dict[str, np.ndarray]
    withdrawn: np.ndarray


def forward_shift(
    signals: pd.DataFrame, day: date, taught: Sequence[tuple[date, Examples]]
) -> np.ndarray | None:
    """The shift for a release of `day`, from those pairs that had ended by then. `taught` has each pair's end."""
    earlier = [examples for end, examples in taught if end <= day]
    return Adaptation(earlier).shift(signals) if earlier else None


def held_out_shift(signals: pd.DataFrame, genes: np.ndarray, examples: Examples) -> np.ndarray | None:
    """Each gene's shift from the same pair's other genes, or None if its withdrawals are in too few genes."""
    shift = np.zeros(len(signals))
    for fold in range(_GENE_FOLDS):
        others, held_out = examples.select(examples.genes % _GENE_FOLDS != fold), genes % _GENE_FOLDS == fold
        if min(others.withdrawn.sum(), (~others.withdrawn).sum()) < MIN_WITHDRAWN / 2:
            return None
        shift[held_out] = Adaptation([others]).shift(signals[held_out])
    return shift


def model_log_odds(snapshot: Snapshot, signals: pd.DataFrame, shift: np.ndarray, model: str) -> np.ndarray:
    """An annotation stands while any annotation at or below it does."""
    return snapshot.least_below((signals[PRIOR].to_numpy() + MODELS[model] * shift)[snapshot.owners])


def try_models(known: KnownPair, signals: pd.DataFrame, shift: np.ndarray, basis: str) -> Trial:
    """Each model's F1 under the paper's protocol, and its average precision."""
    snapshot, compared = known.snapshot, known.outcomes.compared
    withdrawn = known.outcomes.withdrawn[compared]
    protocols = [(pair.historical, Protocol(pair.historical, pair.noisy)) for pair in known.branches]
    measures, log_odds = {}, {}
    # Held-out genes share their pair's accidents, so they would always favour the fullest adaptation.
    for model in list(MODELS)[: None if basis == FORWARD else -1]:
        values = model_log_odds(snapshot, signals, shift, model)
        risk = snapshot.for_rows(expit(values))
        log_odds[model] = values[compared]
        measures[model] = {
            "f1": np.nanmean([one.means(cell_scores(branch, risk))["f1"] for branch, one in protocols]),
            "average_precision": RankedList(-log_odds[model], withdrawn).average_precision,
        }
    return Trial(basis, pd.DataFrame(measures).T, log_odds, withdrawn)


def compare_models(trials: Sequence[Trial]) -> pd.DataFrame:
    """The table `validation`. With no trial, its one row says that the prior was used alone."""
    if not trials:
        unmeasured = dict.fromkeys(["f1", "average_precision", "gain"], np.nan)
        return pd.DataFrame([{"model": "prior", "basis": FALLBACK, "pairs": 0, **unmeasured, "chosen": True}])
    f1 = np.mean([trial.measures["f1"] for trial in trials], axis=0)
    precision = np.exp(np.log([trial.measures["average_precision"] for trial in trials]).mean(axis=0))
    # How many times better than the prior: the geometric mean over its shortfall in F1 and its average precision.
    gain = np.sqrt((1.001 - f1[0]) / (1.001 - f1) * precision / precision[0])
    table = pd.DataFrame({"model": trials[0].measures.index, "basis": trials[0].basis, "pairs": len(trials)})
    return table.assign(f1=f1, average_precision=precision, gain=gain, chosen=table.index == gain.argmax())

"""Models of the log odds that a direct annotation is withdrawn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from nogoa.study.learned.directions import SIGNALS

_KEPT_SAMPLE = 30_000
_KEPT_PER_WITHDRAWN = 4
_DECAY = 0.9


@dataclass(frozen=True)
class TrainingSet:
    """A past pair's withdrawn annotations and a sample of its others, with their signals."""

    signals: pd.DataFrame
    withdrawn: np.ndarray
    weights: np.ndarray
    genes: np.ndarray

    def select(self, chosen: np.ndarray) -> "TrainingSet":
        return TrainingSet(
            self.signals[chosen], self.withdrawn[chosen], self.weights[chosen], self.genes[chosen]
        )

    def sample(self, seed: int) -> "TrainingSet":
        draws = np.random.default_rng(seed).random(len(self.withdrawn))
        return self.select(self.withdrawn | (draws * len(draws) < _KEPT_SAMPLE))


class Models:
    """Boosted trees, a linear model, and NoGOA's score on their scale, all fitted to the same pairs."""

    def __init__(self, training_sets: Sequence[TrainingSet], seed: int):
        training_sets = [past for past in training_sets if 0 < past.withdrawn.sum() < len(past.withdrawn)]
        signals = pd.concat([past.signals for past in training_sets]).drop(columns="prior")
        withdrawn = np.concatenate([past.withdrawn for past in training_sets])
        ages = range(len(training_sets) - 1, -1, -1)
        weights = np.concatenate(
            [_balanced(past) * _DECAY**age for past, age in zip(training_sets, ages, strict=True)]
        )
        self._columns = [
            name for name, column in signals.items() if name == "nogoa" or column.min() < column.max()
        ]
        signals = signals[self._columns]
        self._trees = HistGradientBoostingClassifier(
            max_iter=120,
            learning_rate=0.07,
            max_leaf_nodes=8,
            min_samples_leaf=40,
            l2_regularization=10,
            max_features=0.3,
            max_bins=63,
            monotonic_cst={name: SIGNALS[name].direction for name in signals},
            early_stopping=False,
            random_state=seed,
        ).fit(signals, withdrawn, sample_weight=weights)
        compressed = _compress(signals)
        self._mean, self._spread = compressed.mean(), compressed.std() + 1e-6
        self._linear = LogisticRegression(C=30 / weights.sum(), max_iter=500)
        self._linear.fit(self._standardise(signals), withdrawn, sample_weight=weights)
        self._nogoa = LogisticRegression(C=100).fit(signals[["nogoa"]], withdrawn, sample_weight=weights)

    def log_odds(self, signals: pd.DataFrame) -> pd.DataFrame:
        """A column for each of `trees`, `linear` and `both`; `free`, which lacks the prior odds; and `nogoa`."""
        used = signals.reindex(columns=self._columns)
        trees = self._trees.decision_function(used)
        linear = self._linear.decision_function(self._standardise(used))
        fitted = pd.DataFrame({"trees": trees, "linear": linear, "both": (trees + linear) / 2}, signals.index)
        return fitted.add(signals["prior"], axis=0).assign(
            free=fitted["both"], nogoa=self._nogoa.decision_function(used[["nogoa"]])
        )

    def _standardise(self, signals: pd.DataFrame) -> pd.DataFrame:
        return ((_compress(signals) - self._mean) / self._spread).fillna(0).clip(-5, 5)


def _balanced(training_set: TrainingSet) -> np.ndarray:
    """The same odds in every pair, whatever its length. A pair counts as the root of its weighted withdrawals."""
    mass = training_set.weights[training_set.withdrawn].sum()
    total = np.sqrt(1000 * mass)
    return np.where(
        training_set.withdrawn,
        training_set.weights * total / mass,
        _KEPT_PER_WITHDRAWN * total / (~training_set.withdrawn).sum(),
    )


def _compress(signals: pd.DataFrame) -> pd.DataFrame:
    scales = {"count": np.log1p, "share": lambda shares: np.log(shares + 1e-4), "log": lambda logs: logs}
    return signals.assign(**{name: scales[SIGNALS[name].scale](column) for name, column in signals.items()})

"""Models of the log odds that a direct annotation is withdrawn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

# More of these never makes an annotation more suspect, or never less.
_REASSURING = ("votes", "relative_votes", "nogoa", "supporters", "rows", "experiment", "distinct_")
_WORRYING = ("risk_", "denied", "came_back")
_KEPT_SAMPLE = 30_000
_KEPT_PER_WITHDRAWN = 4
_DECAY = 0.9


@dataclass(frozen=True)
class Lesson:
    """A past pair's withdrawn annotations and a sample of its others, with their signals."""

    signals: pd.DataFrame
    withdrawn: np.ndarray
    weights: np.ndarray
    genes: np.ndarray

    def select(self, chosen: np.ndarray) -> "Lesson":
        return Lesson(self.signals[chosen], self.withdrawn[chosen], self.weights[chosen], self.genes[chosen])

    def sample(self, seed: int) -> "Lesson":
        draws = np.random.default_rng(seed).random(len(self.withdrawn))
        return self.select(self.withdrawn | (draws * len(draws) < _KEPT_SAMPLE))


class Models:
    """Boosted trees, a linear model, and NoGOA's score on their scale, all fitted to the same lessons."""

    def __init__(self, lessons: Sequence[Lesson], seed: int):
        lessons = [lesson for lesson in lessons if 0 < lesson.withdrawn.sum() < len(lesson.withdrawn)]
        signals = pd.concat([lesson.signals for lesson in lessons]).drop(columns="fixed")
        withdrawn = np.concatenate([lesson.withdrawn for lesson in lessons])
        ages = range(len(lessons) - 1, -1, -1)
        weights = np.concatenate(
            [_balanced(lesson) * _DECAY**age for lesson, age in zip(lessons, ages, strict=True)]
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
            monotonic_cst={
                name: name.startswith(_WORRYING) - name.startswith(_REASSURING) for name in signals
            },
            early_stopping=False,
            random_state=seed,
        ).fit(signals, withdrawn, sample_weight=weights)
        compressed = _compress(signals)
        self._mean, self._spread = compressed.mean(), compressed.std() + 1e-6
        self._linear = LogisticRegression(C=30 / weights.sum(), max_iter=500)
        self._linear.fit(self._standardise(signals), withdrawn, sample_weight=weights)
        self._nogoa = LogisticRegression(C=100).fit(signals[["nogoa"]], withdrawn, sample_weight=weights)

    def log_odds(self, signals: pd.DataFrame) -> pd.DataFrame:
        """A column for each of `trees`, `linear` and `both`; `free`, which has no fixed terms; and `nogoa`."""
        used = signals.reindex(columns=self._columns)
        trees = self._trees.decision_function(used)
        linear = self._linear.decision_function(self._standardise(used))
        fitted = pd.DataFrame({"trees": trees, "linear": linear, "both": (trees + linear) / 2}, signals.index)
        return fitted.add(signals["fixed"], axis=0).assign(
            free=fitted["both"], nogoa=self._nogoa.decision_function(used[["nogoa"]])
        )

    def _standardise(self, signals: pd.DataFrame) -> pd.DataFrame:
        return ((_compress(signals) - self._mean) / self._spread).fillna(0).clip(-5, 5)


def _balanced(lesson: Lesson) -> np.ndarray:
    """The same odds in every pair, whatever its length. A pair counts as the root of its weighted withdrawals."""
    mass = lesson.weights[lesson.withdrawn].sum()
    total = np.sqrt(1000 * mass)
    return np.where(
        lesson.withdrawn,
        lesson.weights * total / mass,
        _KEPT_PER_WITHDRAWN * total / (~lesson.withdrawn).sum(),
    )


def _compress(signals: pd.DataFrame) -> pd.DataFrame:
    """Counts as logarithms, which risks already are."""
    logs = {name: np.log1p(column) for name, column in signals.items() if not name.startswith("risk_")}
    if "frequency" in signals:
        logs["frequency"] = np.log(signals["frequency"] + 1e-4)
    return signals.assign(**logs)

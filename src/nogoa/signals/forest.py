"""Small boosted trees as plain arrays, which NumPy applies to a whole file in a fraction of a second."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

# With eight questions to a tree, its answers fit in one byte, which indexes its table of values.
QUESTIONS = 8
_BLOCK = 1 << 15


@dataclass(frozen=True)
class Forest:
    """Tree `t` asks whether signal `signals[t, q]` is over `thresholds[t, q]`, for each question `q`.

    The answers, the first as the highest bit, choose among `values[t]`. The trees' sum is in log odds.
    """

    signals: np.ndarray
    thresholds: np.ndarray
    values: np.ndarray

    def select(self, chosen: np.ndarray) -> "Forest":
        return Forest(self.signals[chosen], self.thresholds[chosen], self.values[chosen])

    def predict(self, columns: Sequence[np.ndarray]) -> np.ndarray:
        total = np.zeros(len(columns[0]), np.float32)
        trees = list(zip(self.signals.tolist(), self.thresholds, self.values.astype(np.float32), strict=True))
        for start in range(0, len(total), _BLOCK):
            part = total[start : start + _BLOCK]
            block = {
                n: columns[n][start : start + _BLOCK].astype(np.float32) for n in np.unique(self.signals)
            }
            for signals, thresholds, values in trees:
                answers = np.zeros(len(part), np.uint8)
                for signal, threshold in zip(signals, thresholds, strict=True):
                    answers += answers
                    answers += (block[signal] > threshold).view(np.uint8)
                part += values.take(answers)
        return total

    def effect(self, columns: Sequence[np.ndarray], changed: Mapping[int, np.ndarray]) -> np.ndarray:
        """How much higher the log odds are with these `columns` than with the `changed` ones in their place."""
        trees = self.select(np.isin(self.signals, list(changed)).max(axis=1))
        return trees.predict(columns) - trees.predict(
            [changed.get(n, kept) for n, kept in enumerate(columns)]
        )


def blend(forests: Sequence[Forest], weights: Sequence[float]) -> Forest:
    """One forest that gives the weighted sum of their log odds."""
    kept = [(forest, weight) for forest, weight in zip(forests, weights, strict=True) if weight]
    return Forest(
        np.concatenate([forest.signals for forest, _ in kept]),
        np.concatenate([forest.thresholds for forest, _ in kept]),
        np.concatenate([forest.values * np.float32(weight) for forest, weight in kept]),
    )

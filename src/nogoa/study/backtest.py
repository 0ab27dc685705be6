"""How well a score ranks direct annotations by whether they were withdrawn, with no knowledge of the count."""

import numpy as np
import pandas as pd

LIST_LENGTHS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_PROBABILITY_EDGES = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 1)


class RankedList:
    """Lowest score first. A list can end only between different scores: those are its `lengths`."""

    def __init__(self, scores: np.ndarray, withdrawn: np.ndarray):
        order = np.argsort(scores)
        ends = np.flatnonzero(np.diff(scores[order], append=np.inf))
        self.scores, self.lengths, self.hits = (
            scores[order][ends],
            ends + 1,
            np.cumsum(withdrawn[order])[ends],
        )

    @property
    def average_precision(self) -> float:
        if not self.hits.any():
            return np.nan
        return float((np.diff(self.hits, prepend=0) * self.hits / self.lengths).sum() / self.hits[-1])

    def precision_at(self, length: int) -> float:
        """Where the list would end inside a tie, the mean over all orders of that tie."""
        if not len(self.lengths):
            return np.nan
        length = min(length, self.lengths[-1])
        return float(np.interp(length, [0, *self.lengths], [0, *self.hits]) / length)

    def widest_cut(self, precision: float, min_length: int) -> float | None:
        """The highest score up to which the list has this precision."""
        good = (self.hits >= precision * self.lengths) & (self.lengths >= min_length)
        return float(self.scores[good][-1]) if good.any() else None


def backtest(scores: dict[str, np.ndarray], withdrawn: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each method; and for each method and list length."""
    lists = {method: RankedList(values, withdrawn) for method, values in scores.items()}
    base_rate = withdrawn.mean() if len(withdrawn) else np.nan
    summary = [
        (
            method,
            base_rate,
            ranked.average_precision,
            ranked.precision_at(100),
            len(withdrawn),
            withdrawn.sum(),
        )
        for method, ranked in lists.items()
    ]
    curves = [
        (method, length, ranked.precision_at(length), base_rate)
        for method, ranked in lists.items()
        for length in LIST_LENGTHS
        if length <= len(withdrawn)
    ]
    columns = ["method", "base_rate", "average_precision", "precision_at_100", "annotations", "withdrawn"]
    return pd.DataFrame(summary, columns=columns), pd.DataFrame(
        curves, columns=["method", "length", "precision", "base_rate"]
    )


def calibration(probabilities: np.ndarray, withdrawn: np.ndarray) -> pd.DataFrame:
    """In each band of probability, its mean and the share of annotations that were withdrawn."""
    bands = np.digitize(probabilities, _PROBABILITY_EDGES[1:-1])
    grouped = pd.DataFrame({"probability": probabilities, "gone": withdrawn}).groupby(bands)
    table = grouped.agg(
        annotations=("gone", "size"),
        withdrawn=("gone", "sum"),
        predicted=("probability", "mean"),
        observed=("gone", "mean"),
    )
    return table.reset_index(drop=True)

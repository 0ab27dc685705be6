"""A sample of a past release's annotations, weighed for learning."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nogoa.study.learned.outcomes import Outcomes
from nogoa.study.learned.snapshot import Snapshot, combine

_SAMPLED_WITHDRAWN, _SAMPLED_KEPT = 1500, 4000
_KEPT_PER_WITHDRAWN = 4
_FULL_MASS = 1000


@dataclass(frozen=True)
class Examples:
    """`signals` has a row for each example. `genes` are hashes."""

    signals: pd.DataFrame
    withdrawn: np.ndarray
    weights: np.ndarray
    genes: np.ndarray

    def select(self, chosen: np.ndarray) -> "Examples":
        return Examples(
            self.signals[chosen], self.withdrawn[chosen], self.weights[chosen], self.genes[chosen]
        )


def draw_examples(snapshot: Snapshot, signals: pd.DataFrame, outcomes: Outcomes, seed: int) -> Examples:
    """Every pair gets the same odds, whatever its length, and counts as the root of its weighted withdrawals."""
    withdrawn, kept = outcomes.withdrawn, outcomes.compared & ~outcomes.withdrawn
    # The paper's protocol weighs every gene alike, so the terms that a gene lost in a branch share one weight.
    genes = pd.factorize(combine(snapshot.genes, snapshot.branches))[0]
    lost_terms = np.bincount(genes, withdrawn * signals["own_terms"].to_numpy().clip(1))
    worth = outcomes.weights * withdrawn / lost_terms.clip(1)[genes]
    # Annotations that stand alone are the hard cases, so more of them are drawn.
    interest = kept * np.where((signals["trusted"] > 0) | (signals["pipelines"] > 1), 0.25, 1)
    chances = np.minimum(
        1, worth * _SAMPLED_WITHDRAWN / worth.sum() + interest * _SAMPLED_KEPT / interest.sum()
    )
    drawn = np.random.default_rng(seed).random(snapshot.count) < chances
    total = np.sqrt(_FULL_MASS * min(worth.sum(), _FULL_MASS))
    weights = total * (worth / worth.sum() + _KEPT_PER_WITHDRAWN * kept / kept.sum())
    return Examples(signals[drawn], withdrawn[drawn], weights[drawn] / chances[drawn], snapshot.genes[drawn])

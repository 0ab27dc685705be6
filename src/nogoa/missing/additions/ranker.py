"""Learned's suggestions: a ranker of unannotated cells, trained on what the history added."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from nogoa.missing.additions.candidates import DIRECTIONS, describe
from nogoa.missing.holdout import hold_out
from nogoa.missing.matrix import CuratedMatrix
from nogoa.missing.ranking import cell_keys, rounded
from nogoa.missing.scores import values_at
from nogoa.releases.matrices import cell_rows, find_sorted

_OTHERS_SAMPLED = 50_000
_OTHERS_PER_ADDED = 16
# A cell weighs less when its gene or its term gained many at once, so that one burst does not set the model.
_BURST_POWER = -0.25
_FEWEST_ADDED = 50
_HELD_OUT_SHARE = 0.1


@dataclass(frozen=True)
class TrainingSet:
    """A past pair's added candidates and a sample of its others. Every pair has the same odds."""

    signals: pd.DataFrame
    added: np.ndarray
    weights: np.ndarray


def training_set(candidates: pd.DataFrame, later: csr_array, seed: int) -> TrainingSet:
    added = values_at(later, candidates["gene"].to_numpy(), candidates["term"].to_numpy())
    kept = added | (np.random.default_rng([seed, 5]).random(len(added)) * len(added) < _OTHERS_SAMPLED)
    candidates, added = candidates[kept], added[kept]
    weights = np.ones(len(added))
    if added.any():
        genes, terms = (candidates[name].to_numpy()[added] for name in ("gene", "term"))
        damped = (np.bincount(genes)[genes] * np.bincount(terms)[terms]) ** _BURST_POWER
        weights[added] = damped * (~added).sum() / _OTHERS_PER_ADDED / damped.sum()
    return TrainingSet(candidates.drop(columns=["gene", "term"]), added, weights)


def score_candidates(
    curated: CuratedMatrix, candidates: pd.DataFrame, training_sets: Sequence[TrainingSet], seed: int
) -> tuple[pd.DataFrame, str]:
    """Each candidate's `gene`, `term` and `score` from 0 to 1, and in words what the scores were fitted to.

    `blend` adds the log odds of the term's frequency: which specific terms are added changes from burst to
    burst, while the general ones stay the same.
    """
    training_sets = [past for past in training_sets if _instructive(past)]
    basis = f"what {len(training_sets)} earlier {'pair' if len(training_sets) == 1 else 'pairs'} of releases added"
    if not training_sets and len(candidates):
        rest, hidden = hold_out(curated, _HELD_OUT_SHARE, seed)
        training_sets = list(filter(_instructive, [training_set(describe(rest, []), hidden, seed)]))
        basis = "annotations hidden from this release, for want of a history"
    if training_sets and len(candidates):
        with threadpool_limits(1):
            scores = expit(_log_odds(training_sets, candidates, seed))
    else:
        scores, basis = (
            candidates["wide_votes"].to_numpy(),
            "nothing, for want of annotations: similar genes vote",
        )
    genes, terms = candidates["gene"].to_numpy(), candidates["term"].to_numpy()
    frequency = candidates["term_size"].to_numpy()
    blend = expit(logit(scores.clip(0, 1)) + np.log(frequency / (1.001 - frequency) + 1e-4))
    raised = {
        name: rounded(_raised_to_descendants(curated, genes, terms, values))
        for name, values in {"score": scores, "blend": blend}.items()
    }
    return pd.DataFrame({"gene": genes, "term": terms, **raised}), basis


def _instructive(past: TrainingSet) -> bool:
    return min(past.added.sum(), (~past.added).sum()) >= _FEWEST_ADDED


def _log_odds(training_sets: Sequence[TrainingSet], candidates: pd.DataFrame, seed: int) -> np.ndarray:
    """The mean of boosted trees and a linear model, which err in different ways."""
    signals = pd.concat([past.signals for past in training_sets])
    added, weights = (
        np.concatenate([getattr(past, name) for past in training_sets]) for name in ("added", "weights")
    )
    columns = [name for name, column in signals.items() if name == "ridge" or column.min() < column.max()]
    signals, candidates = signals[columns], candidates[columns]
    trees = HistGradientBoostingClassifier(
        max_iter=120,
        max_leaf_nodes=16,
        min_samples_leaf=100,
        l2_regularization=20,
        max_features=0.3,
        max_bins=127,
        monotonic_cst={name: DIRECTIONS[name] for name in columns},
        early_stopping=False,
        random_state=seed,
    ).fit(signals, added, sample_weight=weights)
    past, present = (np.log(np.maximum(table.to_numpy(), 0) + 0.02) for table in (signals, candidates))
    mean, spread = past.mean(axis=0, dtype=float), past.std(axis=0, dtype=float) + 1e-3
    linear = LogisticRegression(C=0.01, max_iter=500).fit(
        (past - mean) / spread, added, sample_weight=weights
    )
    return (trees.decision_function(candidates) + linear.decision_function((present - mean) / spread)) / 2


def _raised_to_descendants(
    curated: CuratedMatrix, genes: np.ndarray, terms: np.ndarray, scores: np.ndarray
) -> np.ndarray:
    """A gene that gains a term gains its ancestors, so none of those can be less likely."""
    above, raised = curated.hierarchy.ancestors[terms], scores.copy()
    below = cell_rows(above)
    found = find_sorted(cell_keys(genes, terms), cell_keys(genes[below], above.indices))
    np.maximum.at(raised, found[found >= 0], scores[below[found >= 0]])
    return raised

"""Chooses a model, and its blend with NoGOA, on past pairs that it was not fitted to."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from nogoa.releases.matrices import column_counts, row_maxima
from nogoa.study.learned.history import MIN_WITHDRAWN, History, ValidationPair
from nogoa.study.learned.models import Models
from nogoa.study.learned.snapshot import Snapshot
from nogoa.study.learned.track_record import GENE_FOLDS
from nogoa.study.protocol import Protocol

VALIDATION_COLUMNS = ["model", "nogoa_weight", "basis", "pairs", "f1", "average_precision", "gain", "chosen"]


@dataclass(frozen=True)
class Candidate:
    model: str
    nogoa_weight: float

    def cell_log_odds(
        self, snapshot: Snapshot, log_odds: pd.DataFrame, nogoa: list[np.ndarray]
    ) -> list[np.ndarray]:
        """A cell stands while any annotation at or below it does. Among equals, the rarer term goes first."""
        if self.nogoa_weight == 1:
            return [-10 * scores for scores in nogoa]
        blended = (1 - self.nogoa_weight) * log_odds[self.model] + self.nogoa_weight * log_odds["nogoa"]
        return [
            -row_maxima(branch.support, -direct)
            - 1e-3 * np.log(column_counts(branch.annotations)[branch.cell_terms])
            for branch, direct in zip(snapshot.branches, snapshot.by_branch(blended.to_numpy()), strict=True)
        ]


# NoGOA alone comes first, and so wins a tie.
_CANDIDATES = [
    Candidate("nogoa", 1.0),
    *(Candidate(model, weight) for model in ("both", "trees", "linear") for weight in (0.0, 0.3, 0.6)),
]
# Held-out genes share their pair's accidents, so only a later pair can show that the prior odds do harm.
_FORWARD_CANDIDATES = [*_CANDIDATES, Candidate("free", 0.0)]


@dataclass(frozen=True)
class Validation:
    """`outcomes` has the chosen candidate's `log_odds` for each validated annotation, and what became of it."""

    chosen: Candidate
    table: pd.DataFrame
    outcomes: pd.DataFrame


def validate(history: History, seed: int) -> Validation | None:
    """Forward in time where the history allows, else on held-out genes. None if it has too few removals."""
    basis, candidates, predictions = "forward in time", _FORWARD_CANDIDATES, _forward(history, seed)
    if not predictions:
        basis, candidates, predictions = "held-out genes", _CANDIDATES, _held_out_genes(history, seed)
    if not predictions:
        return None
    measured = np.array([_measure(pair, log_odds, candidates) for pair, log_odds in predictions])
    f1, precision = measured[..., 0].mean(axis=0), np.exp(np.log(measured[..., 1]).mean(axis=0))
    # How many times better than NoGOA: the geometric mean over its shortfall in F1 and its average precision.
    gain = np.sqrt((1.001 - f1[0]) / (1.001 - f1) * precision / precision[0])
    chosen = candidates[int(np.argmax(gain))]
    table = pd.DataFrame(map(vars, candidates)).assign(
        basis=basis, pairs=len(predictions), f1=f1, average_precision=precision, gain=gain
    )
    outcomes = [_outcomes(pair, log_odds, chosen) for pair, log_odds in predictions]
    return Validation(chosen, table.assign(chosen=[c == chosen for c in candidates]), pd.concat(outcomes))


def _forward(history: History, seed: int) -> list[tuple[ValidationPair, pd.DataFrame]]:
    taught = ((pair, history.training_sets(pair.past.snapshot.day)) for pair in history.validation_pairs)
    return [
        (pair, Models(training_sets, seed).log_odds(pair.training_set.signals))
        for pair, training_sets in taught
        if sum(past.withdrawn.sum() for past in training_sets if not past.withdrawn.all()) >= MIN_WITHDRAWN
    ]


def _held_out_genes(history: History, seed: int) -> list[tuple[ValidationPair, pd.DataFrame]]:
    if not history.validation_pairs:
        return []
    pair = history.validation_pairs[-1]
    sample, parts = pair.training_set.sample(seed), []
    for fold in np.unique(pair.training_set.genes % GENE_FOLDS):
        others = sample.select(sample.genes % GENE_FOLDS != fold)
        if min(others.withdrawn.sum(), (~others.withdrawn).sum()) < MIN_WITHDRAWN / 2:
            return []
        parts.append(
            Models([others], seed).log_odds(
                pair.training_set.signals[pair.training_set.genes % GENE_FOLDS == fold]
            )
        )
    return [(pair, pd.concat(parts).sort_index())]


def _measure(
    pair: ValidationPair, log_odds: pd.DataFrame, candidates: list[Candidate]
) -> list[tuple[float, float]]:
    """Each candidate's F1 under the paper's protocol, and its average precision with bursts weighed down."""
    snapshot = pair.past.snapshot
    protocols = [
        Protocol(branch, noisy) for branch, noisy in zip(snapshot.branches, pair.past.noisy, strict=True)
    ]
    results = []
    for candidate in candidates:
        cells = candidate.cell_log_odds(snapshot, log_odds, pair.nogoa)
        f1 = np.nanmean(
            [protocol.means(-values)["f1"] for protocol, values in zip(protocols, cells, strict=True)]
        )
        precision = average_precision_score(
            pair.training_set.withdrawn, snapshot.direct(cells), sample_weight=pair.burst_weights
        )
        results.append((float(f1), precision))
    return results


def _outcomes(pair: ValidationPair, log_odds: pd.DataFrame, candidate: Candidate) -> pd.DataFrame:
    snapshot = pair.past.snapshot
    direct = snapshot.direct(candidate.cell_log_odds(snapshot, log_odds, pair.nogoa))
    return pd.DataFrame(
        {"log_odds": direct, "withdrawn": pair.training_set.withdrawn, "experimental": snapshot.experimental}
    )

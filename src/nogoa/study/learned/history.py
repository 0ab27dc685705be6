"""Reads a species' past pairs, oldest first, and keeps only what learning needs of each."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from nogoa.noise.evidence_ratios import count_by_code, evidence_table, weights_of
from nogoa.noise.scoring import nogoa_scores
from nogoa.settings import Settings
from nogoa.study.learned.bursts import burst_weights
from nogoa.study.learned.models import TrainingSet
from nogoa.study.learned.prior_odds import prior_log_odds
from nogoa.study.learned.signals import release_signals
from nogoa.study.learned.snapshot import PastSnapshot, Snapshot, combine
from nogoa.study.learned.track_record import Record, make_record, record_signals

# A pair with fewer withdrawn direct annotations can neither teach nor judge a model on its own.
MIN_WITHDRAWN = 50
_PAIRS_VALIDATED = 3


@dataclass(frozen=True)
class ValidationPair:
    """A past pair in full, to validate on."""

    past: PastSnapshot
    nogoa: list[np.ndarray]
    training_set: TrainingSet
    burst_weights: np.ndarray


@dataclass(frozen=True)
class _Summary:
    known_on: date
    record: Record
    training_set: TrainingSet
    code_counts: list[pd.DataFrame]


class History:
    """Whatever it gives for a day comes from pairs that had ended by that day."""

    def __init__(self, pairs: Iterable[PastSnapshot], settings: Settings):
        self._settings = settings
        self._summaries: list[_Summary] = []
        self.validation_pairs: deque[ValidationPair] = deque(maxlen=_PAIRS_VALIDATED)
        for past in pairs:
            if len(past.snapshot.annotations):
                self._add(past)

    def training_sets(self, day: date) -> list[TrainingSet]:
        return [summary.training_set for summary in self._until(day)]

    def nogoa(self, snapshot: Snapshot, own_counts: list[pd.DataFrame] | None = None) -> list[np.ndarray]:
        """NoGOA's cell scores, with evidence weights from the earlier pairs, or else from `own_counts`."""
        counts = [summary.code_counts for summary in self._until(snapshot.day)] or (
            [own_counts] if own_counts else []
        )
        scores = []
        for position, (branch, votes) in enumerate(zip(snapshot.branches, snapshot.votes, strict=True)):
            tables = [pair[position] for pair in counts]
            table = evidence_table(
                tables, branch.direct.codes.tolist(), self._settings.theta, self._settings.tau
            )
            scores.append(nogoa_scores(branch, votes, weights_of(table), self._settings))
        return scores

    def signals(self, snapshot: Snapshot, nogoa: list[np.ndarray], own: Record | None = None) -> pd.DataFrame:
        earlier = [summary.record for summary in self._until(snapshot.day)]
        signals = release_signals(snapshot).join(record_signals(snapshot, earlier, own))
        return signals.assign(
            nogoa=snapshot.direct(nogoa).astype(np.float32), prior=prior_log_odds(snapshot, signals)
        )

    def _until(self, day: date) -> list[_Summary]:
        return [summary for summary in self._summaries if summary.known_on <= day]

    def _add(self, past: PastSnapshot) -> None:
        snapshot, withdrawn, bursts = past.snapshot, past.withdrawn, burst_weights(past)
        record = make_record(past, bursts)
        counts = [
            count_by_code(branch, removed=noisy)
            for branch, noisy in zip(snapshot.branches, past.noisy, strict=True)
        ]
        nogoa = self.nogoa(snapshot, counts)
        genes = snapshot.annotations["gene"].to_numpy()
        # A gene that lost many annotations of a branch at once is one event too.
        lost_together = (
            pd.Series(withdrawn).groupby(combine(genes, snapshot.annotations["branch"])).transform("sum")
        )
        weights = bursts / lost_together.clip(lower=1).to_numpy()
        training_set = TrainingSet(self.signals(snapshot, nogoa, record), withdrawn, weights, genes)
        if min(withdrawn.sum(), (~withdrawn).sum()) >= MIN_WITHDRAWN:
            self.validation_pairs.append(ValidationPair(past, nogoa, training_set, bursts))
        self._summaries.append(
            _Summary(past.next_day, record, training_set.sample(self._settings.seed), counts)
        )

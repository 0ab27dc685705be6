"""Reads a species' past pairs, oldest first, and keeps only what learning needs of each."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from nogoa.noise.evidence_ratios import count_by_code, evidence_table, weights_of
from nogoa.noise.scoring import score_methods
from nogoa.study.learned.bursts import burst_weights
from nogoa.study.learned.episode import Episode, PastEpisode, combine
from nogoa.study.learned.fixed_terms import fixed_log_odds
from nogoa.study.learned.models import Lesson
from nogoa.study.learned.signals import release_signals
from nogoa.study.learned.track_record import Record, make_record, record_signals

# A pair with fewer withdrawn direct annotations can neither teach nor judge a model on its own.
MIN_WITHDRAWN = 50
_PAIRS_VALIDATED = 3


@dataclass(frozen=True)
class Exam:
    """A past pair in full, to validate on."""

    past: PastEpisode
    nogoa: list[np.ndarray]
    lesson: Lesson
    burst_weights: np.ndarray


@dataclass(frozen=True)
class _Summary:
    known_on: date
    record: Record
    lesson: Lesson
    code_counts: list[pd.DataFrame]


class History:
    """Whatever it gives for a day comes from pairs that had ended by that day."""

    def __init__(self, pairs: Iterable[PastEpisode], settings: Mapping[str, Any]):
        self._settings = settings
        self._summaries: list[_Summary] = []
        self.exams: deque[Exam] = deque(maxlen=_PAIRS_VALIDATED)
        for past in pairs:
            if len(past.episode.annotations):
                self._add(past)

    def lessons(self, day: date) -> list[Lesson]:
        return [summary.lesson for summary in self._until(day)]

    def nogoa(self, episode: Episode, own_counts: list[pd.DataFrame] | None = None) -> list[np.ndarray]:
        """NoGOA's cell scores, with evidence weights from the earlier pairs, or else from `own_counts`."""
        counts = [summary.code_counts for summary in self._until(episode.day)] or (
            [own_counts] if own_counts else []
        )
        scores = []
        for position, (branch, votes) in enumerate(zip(episode.branches, episode.votes, strict=True)):
            tables = [pair[position] for pair in counts]
            table = evidence_table(
                tables, branch.direct.codes.tolist(), self._settings["theta"], self._settings["tau"]
            )
            settings = {"alpha": self._settings["alpha"], "evidence_weights": weights_of(table)}
            scores.append(score_methods(branch, ["NoGOA"], settings, {"SR": votes})["NoGOA"])
        return scores

    def signals(self, episode: Episode, nogoa: list[np.ndarray], own: Record | None = None) -> pd.DataFrame:
        earlier = [summary.record for summary in self._until(episode.day)]
        signals = release_signals(episode).join(record_signals(episode, earlier, own))
        return signals.assign(
            nogoa=episode.direct(nogoa).astype(np.float32), fixed=fixed_log_odds(episode, signals)
        )

    def _until(self, day: date) -> list[_Summary]:
        return [summary for summary in self._summaries if summary.known_on <= day]

    def _add(self, past: PastEpisode) -> None:
        episode, withdrawn, bursts = past.episode, past.withdrawn, burst_weights(past)
        record = make_record(past, bursts)
        counts = [
            count_by_code(branch, removed=noisy)
            for branch, noisy in zip(episode.branches, past.noisy, strict=True)
        ]
        nogoa = self.nogoa(episode, counts)
        genes = episode.annotations["gene"].to_numpy()
        # A gene that lost many annotations of a branch at once is one event too.
        lost_together = (
            pd.Series(withdrawn).groupby(combine(genes, episode.annotations["branch"])).transform("sum")
        )
        weights = bursts / lost_together.clip(lower=1).to_numpy()
        lesson = Lesson(self.signals(episode, nogoa, record), withdrawn, weights, genes)
        if min(withdrawn.sum(), (~withdrawn).sum()) >= MIN_WITHDRAWN:
            self.exams.append(Exam(past, nogoa, lesson, bursts))
        self._summaries.append(_Summary(past.next_day, record, lesson.sample(self._settings["seed"]), counts))

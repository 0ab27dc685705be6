"""Reads a species' past pairs, oldest first, and describes a release by what was known on its day."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from nogoa.releases.inventory import take_inventory
from nogoa.releases.pair import BranchPair
from nogoa.releases.release import Release
from nogoa.study.learned.outcomes import Outcomes, find_outcomes
from nogoa.study.learned.pairs import PastPair
from nogoa.study.learned.signals import release_signals
from nogoa.study.learned.snapshot import Snapshot
from nogoa.study.learned.track_record import TrackRecord

# A pair with fewer withdrawn annotations can neither teach nor judge a model. It still adds to the track record.
MIN_WITHDRAWN = 50


@dataclass(frozen=True)
class KnownPair:
    """A past pair with enough withdrawals, and the track `record` as it stood on its first day."""

    snapshot: Snapshot
    record: TrackRecord
    outcomes: Outcomes
    branches: Sequence[BranchPair]
    next_day: date


class History:
    """`record` covers all the pairs that were added, and `known` holds the last few that can be learned from."""

    def __init__(self, gene_key: str, exclude_evidence: Collection[str], keep: int):
        self._reading = (gene_key, exclude_evidence)
        self.record = TrackRecord()
        self._records = [self.record]
        self.known: deque[KnownPair] = deque(maxlen=keep)

    def snapshot(self, release: Release, day: date) -> Snapshot | None:
        """None for a release with no annotation."""
        inventory = take_inventory(release, *self._reading)
        return Snapshot(release, inventory, day) if len(inventory.annotations) else None

    def add(self, pairs: Iterable[PastPair]) -> None:
        for past in pairs:
            snapshot = self.snapshot(past.earlier, past.day)
            if snapshot is None:
                continue
            outcomes = find_outcomes(snapshot, past.withdrawn)
            withdrawn = outcomes.withdrawn.sum()
            if min(withdrawn, outcomes.compared.sum() - withdrawn) >= MIN_WITHDRAWN:
                # Where periods overlap, the pair before this one may end after this one begins.
                then = [record for record in self._records if record.known_on <= past.day][-1]
                self.known.append(KnownPair(snapshot, then, outcomes, past.branches, past.next_day))
            self.record = self.record.after(snapshot, outcomes, past.next_day)
            self._records.append(self.record)


def describe(snapshot: Snapshot, record: TrackRecord) -> pd.DataFrame:
    """A row for each annotation and a column for each signal. `attrs["directions"]` has their directions."""
    if record.known_on > snapshot.day:
        raise ValueError("the history runs past the release that is to be scored")
    columns, directions = {}, []
    for name, values, direction in (*release_signals(snapshot), *record.signals(snapshot)):
        columns[name] = np.asarray(values, np.float32)
        directions.append(direction)
    table = pd.DataFrame(columns, copy=False)
    table.attrs["directions"] = directions
    return table

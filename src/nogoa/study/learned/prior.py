"""The shipped prior: boosted trees that learned from other species and earlier years what gets withdrawn."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from nogoa.signals.forest import Forest
from nogoa.store import load_record

SHIPPED_PRIOR = Path(__file__).with_name("prior.npz")


@dataclass(frozen=True)
class Prior:
    """Several editions of one model, each fitted to a part of the training pairs, the largest part first.

    Tree `t` of `forest` belongs to edition `edition_of_tree[t]`. `seen_until[e, s]` is the date of the latest release
    of `species[s]` (an NCBI number) that edition `e` saw, or NaT if it saw none.
    """

    signal_names: np.ndarray
    forest: Forest
    edition_of_tree: np.ndarray
    species: np.ndarray
    seen_until: np.ndarray

    def edition_for(self, species: Collection[int], day: date) -> int | None:
        """The first edition that saw no release of these species after the day. An unnamed species may be any."""
        concerned = np.isin(self.species, list(species)) | (0 in species)
        blind = ~(self.seen_until[:, concerned] > np.datetime64(day)).any(axis=1)
        return int(blind.argmax()) if blind.any() else None

    def log_odds(self, signals: pd.DataFrame, species: Collection[int], day: date) -> np.ndarray:
        """For the annotations of a release of that day. They are all 0 if every edition saw its future."""
        edition = self.edition_for(species, day)
        if edition is None:
            return np.zeros(len(signals), np.float32)
        columns = [signals[name].to_numpy() for name in self.signal_names]
        return self.forest.select(self.edition_of_tree == edition).predict(columns)


@cache
def shipped_prior() -> Prior:
    return load_record(SHIPPED_PRIOR, Prior)

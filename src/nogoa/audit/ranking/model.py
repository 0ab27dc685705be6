"""The trained ranker, as it ships in the package."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from nogoa.atomic import StrPath
from nogoa.audit.ranking.signal import Signal
from nogoa.errors import InputError
from nogoa.signals.forest import Forest
from nogoa.store import load_record, save_compressed_record

SHIPPED_MODEL = Path(__file__).with_name("model.npz")


@dataclass(frozen=True)
class ErrorModel:
    """`mistakes` gives the log odds of an error that a curator would name, and `overreach` those of an
    experimental annotation that a curator would delete. `typical` holds each signal's median.

    Tree `t` of `causes` votes for the cause named `cause_of_tree[t]`. `species` are those that it learned from.
    """

    signal_names: np.ndarray
    typical: np.ndarray
    mistakes: Forest
    overreach: Forest
    causes: Forest
    cause_of_tree: np.ndarray
    species: np.ndarray

    def columns(self, signals: Mapping[str, Signal], chosen: np.ndarray | slice) -> list[np.ndarray]:
        """The chosen annotations' signals, in the order in which the trees number them."""
        if unknown := set(self.signal_names.tolist()) - signals.keys():
            cause = f"the model asks for the signal {min(unknown)!r}, which this nogoa lacks"
            raise InputError(f"{cause}. Train it again with `nogoa train`")
        return [signals[name].values[chosen] for name in self.signal_names]

    def odds(self, columns: list[np.ndarray]) -> np.ndarray:
        """The log odds of either kind of error."""
        return either(*self.both_odds(columns))

    def both_odds(self, columns: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        experimental = columns[self.signal_names.tolist().index("experimental")] > 0
        overreach = np.where(experimental, self.overreach.predict(columns), -np.inf)
        return self.mistakes.predict(columns), overreach

    def cause_odds(self, columns: list[np.ndarray]) -> dict[str, np.ndarray]:
        """For each cause, the log odds that it is the one, given that the annotation is wrong."""
        return {
            str(cause): self.causes.select(self.cause_of_tree == cause).predict(columns)
            for cause in np.unique(self.cause_of_tree)
        }


def either(mistake: np.ndarray, overreach: np.ndarray) -> np.ndarray:
    """A soft maximum. The two look nothing alike, so a mean would hide each behind the other."""
    return np.logaddexp(3 * mistake, 3 * overreach) / 3


def load_model(path: StrPath | None = None) -> ErrorModel:
    """The model that `nogoa train` wrote to `path`, or else the shipped one. Example: `load_model().species`"""
    try:
        return load_record(path or SHIPPED_MODEL, ErrorModel)
    except (BadZipFile, EOFError, KeyError, ValueError) as error:
        raise InputError("is not a model that `nogoa train` wrote", path) from error


def save_model(path: StrPath, model: ErrorModel) -> None:
    """Compressed, since each tree's table repeats its few leaves."""
    save_compressed_record(path, model)

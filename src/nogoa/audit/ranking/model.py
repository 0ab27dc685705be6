"""The trained ranker, as it ships in the package."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from nogoa.atomic import StrPath, atomic_path
from nogoa.signals.forest import Forest
from nogoa.store import load_record, save_record

SHIPPED_MODEL = Path(__file__).with_name("model.npz")


@dataclass(frozen=True)
class ErrorModel:
    """`errors` gives the log odds that an annotation is wrong. `typical` holds each signal's median.

    Tree `t` of `causes` votes for the cause named `cause_of_tree[t]`. `species` are those that it learned from.
    """

    signal_names: np.ndarray
    typical: np.ndarray
    errors: Forest
    causes: Forest
    cause_of_tree: np.ndarray
    species: np.ndarray

    def cause_odds(self, columns: list[np.ndarray]) -> dict[str, np.ndarray]:
        """For each cause, the log odds that it is the one, given that the annotation is wrong."""
        return {
            str(cause): self.causes.select(self.cause_of_tree == cause).predict(columns)
            for cause in np.unique(self.cause_of_tree)
        }


def load_model(path: StrPath | None = None) -> ErrorModel:
    return load_record(path or SHIPPED_MODEL, ErrorModel)


def save_model(path: StrPath, model: ErrorModel) -> None:
    """Compressed, since each tree's table repeats its few leaves."""
    with TemporaryDirectory() as folder, atomic_path(path) as partial, partial.open("wb") as stream:
        save_record(plain := Path(folder) / "model.npz", model)
        with np.load(plain) as arrays:
            np.savez_compressed(stream, **arrays)

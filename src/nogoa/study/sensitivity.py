"""NoGOA's performance at other settings, from votes that are already solved."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from nogoa.noise.evidence_ratios import weigh, weights_of
from nogoa.noise.scoring import compute_scores
from nogoa.releases.branch import Branch
from nogoa.settings import Settings
from nogoa.study.protocol import METRICS, Protocol


class Sweep:
    """Varies one of `alpha`, `theta`, `tau` and `lambda` at a time, with the others as in `settings`."""

    def __init__(
        self,
        branch: Branch,
        noisy: np.ndarray,
        votes: np.ndarray,
        evidence: pd.DataFrame,
        settings: Settings,
    ):
        self._branch, self._votes, self._evidence, self._settings = branch, votes, evidence, settings
        self._protocol = Protocol(branch, noisy)
        self._evidence_scores: dict[tuple[float, ...], dict[str, np.ndarray]] = {}

    def table(
        self, grids: Mapping[str, Sequence[float]], votes_by_lambda: Mapping[float, np.ndarray] | None = None
    ) -> pd.DataFrame:
        """A row for each setting in the grids, and for the one in use. The fixed weights have no theta or tau."""
        ratios = self._evidence["ratio"].dropna()
        in_use = self._settings.as_config("alpha", "theta", "tau", "lambda")
        if in_use["tau"] == "mean":
            in_use["tau"] = ratios.mean()
        votes = {in_use["lambda"]: self._votes, **(votes_by_lambda or {})}
        rows = [
            {"parameter": name, "setting": value, "in_use": value == in_use[name]}
            | self._means(in_use | {name: value}, votes)
            for name, grid in grids.items()
            if len(grid) and (len(ratios) or name in ("alpha", "lambda"))
            for value in sorted({*grid, in_use[name]})
        ]
        return pd.DataFrame(rows, columns=["parameter", "setting", *METRICS, "in_use"])

    def _means(self, settings: Mapping[str, Any], votes: Mapping[float, np.ndarray]) -> dict[str, float]:
        evidence = self._evidence
        if evidence["ratio"].notna().any():
            evidence = evidence.assign(
                weight=weigh(evidence["ratio"].to_numpy(), settings["theta"], settings["tau"])
            )
        key = tuple(evidence["weight"])
        branch, at_alpha = self._branch, self._settings.changed({"alpha": settings["alpha"]})
        if key not in self._evidence_scores:
            self._evidence_scores[key] = compute_scores(branch, ["EC"], at_alpha, {}, weights_of(evidence))
        known = self._evidence_scores[key] | {"SR": votes[settings["lambda"]]}
        return self._protocol.means(compute_scores(branch, ["NoGOA"], at_alpha, known)["NoGOA"])


def choose_alpha(validation: pd.DataFrame, reported: pd.DataFrame) -> dict[str, float]:
    """The alpha that did best on the last history pair, and how it then did. Ties go to the one in use."""
    validated, outcome = (
        table[table["parameter"] == "alpha"].set_index("setting") for table in (validation, reported)
    )
    in_use = outcome.index[outcome["in_use"]][0]
    f1 = validated["f1"].fillna(0).round(9)
    chosen = min(f1.index, key=lambda alpha: (-f1[alpha], abs(alpha - in_use)))
    return {
        "alpha": chosen,
        "validation_f1": validated["f1"][chosen],
        "f1": outcome["f1"][chosen],
        "f1_of_alpha_in_use": outcome["f1"][in_use],
        "best_f1": outcome["f1"].max(),
    }

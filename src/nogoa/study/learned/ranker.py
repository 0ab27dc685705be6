"""The method `Learned`: the probability that the next release withdraws an annotation."""

import logging
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from nogoa.study.learned.history import MIN_WITHDRAWN, History
from nogoa.study.learned.models import Models
from nogoa.study.learned.snapshot import Snapshot
from nogoa.study.learned.validation import VALIDATION_COLUMNS, validate

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ranking:
    """`scores` are each branch's, by cell: 1 less the probability, or NoGOA's own where nothing was `learned`.

    `validation` compares the candidates. `validated` has the `probability` of each annotation that they were
    judged on, whether it was `withdrawn`, and whether it was `experimental`.
    """

    scores: list[np.ndarray]
    learned: bool
    summary: str
    validation: pd.DataFrame
    validated: pd.DataFrame


def rank(snapshot: Snapshot, nogoa: list[np.ndarray], history: History, seed: int) -> Ranking:
    """`nogoa` holds NoGOA's cell scores for the snapshot. Nothing dated after the snapshot is used."""
    if any(pair.past.next_day > snapshot.day for pair in history.validation_pairs):
        raise ValueError("the history runs past the release that is to be scored")
    training_sets = history.training_sets(snapshot.day)
    # One thread, so that the fit is the same at any number of cores.
    with threadpool_limits(1):
        validation = validate(history, seed) if len(snapshot.annotations) else None
        if validation is None:
            few = (
                f"No earlier pair has the {MIN_WITHDRAWN} removals, over several genes, that validation needs"
            )
            return _fall_back(
                nogoa, few if training_sets else "There is no earlier pair of releases to learn from"
            )
        outcomes, chosen = validation.outcomes, validation.chosen
        scale = LogisticRegression(tol=1e-8).fit(outcomes[["log_odds"]], outcomes["withdrawn"])
        slope, offset = scale.coef_.item(), scale.intercept_.item()
        if slope <= 0:
            return _fall_back(nogoa, "In validation, no score went with more removals")
        cells = chosen.cell_log_odds(
            snapshot, Models(training_sets, seed).log_odds(history.signals(snapshot, nogoa)), nogoa
        )

    result = validation.table[validation.table["chosen"]].iloc[0]
    summary = (
        f"The ranker learned from {len(training_sets)} earlier pair{'s' * (len(training_sets) > 1)} of releases, "
        f"and was validated {'on ' * (result['basis'] == 'held-out genes')}{result['basis']}."
    )
    if result["basis"] == "held-out genes":
        summary += " That flatters it, so expect fewer withdrawals than its highest probabilities say."
    log.debug("%s\n%s", summary, validation.table.to_string(index=False))
    validated = outcomes.assign(probability=expit(slope * outcomes["log_odds"] + offset))
    return Ranking(
        [expit(-(slope * values + offset)) for values in cells], True, summary, validation.table, validated
    )


def _fall_back(nogoa: list[np.ndarray], cause: str) -> Ranking:
    summary = f"{cause}, so the order is NoGOA's and there are no probabilities."
    log.warning("%s", summary)
    validated = pd.DataFrame({"probability": [0.0], "withdrawn": False, "experimental": False}).head(0)
    return Ranking(nogoa, False, summary, pd.DataFrame(columns=VALIDATION_COLUMNS), validated)

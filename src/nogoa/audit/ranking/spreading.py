"""Keeps one gene, term, source or kind of finding from filling the head of the list."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from nogoa.audit.ranking.signal import Signal
from nogoa.signals.survey import Survey

# Lines change places only within this share of the list, or this many lines.
_HEAD_SHARE, _HEAD_LINES = 0.02, 200


def spread_order(survey: Survey, signals: Mapping[str, Signal], odds: np.ndarray) -> np.ndarray:
    """The annotations, most suspect first.

    In the head, a line loses log odds with the log of its place among the lines of each of its groups.
    """
    order = np.argsort(-odds, kind="stable")
    head = order[: max(_HEAD_LINES, math.ceil(_HEAD_SHARE * len(order)))]
    # Subunits that only contribute to an activity are one question of policy, however many there are.
    hedged = np.where(signals["contributes_to"].values[head] > 0, -1, head)
    costs = (
        (survey.genes[head], 0.4),
        (survey.terms[head], 0.3),
        (survey.origins[head], 0.15),
        (hedged, 0.3),
    )
    lowered = odds[head] - sum(cost * np.log1p(_earlier_lines(groups)) for groups, cost in costs)
    head[:] = head[np.argsort(-lowered, kind="stable")]
    return order


def _earlier_lines(groups: np.ndarray) -> np.ndarray:
    return pd.Series(groups).groupby(groups).cumcount().to_numpy()

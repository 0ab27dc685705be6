"""The paper's ROC curve: the AC rate against the AP rate, as the threshold falls."""

import math

import numpy as np
from scipy.sparse import csr_array

MAX_AP_RATE = 0.01
POINTS = 51


def empty_cells(annotations: csr_array) -> int:
    return annotations.shape[0] * annotations.shape[1] - annotations.nnz


def scores_needed(unannotated: int) -> int:
    """How many of the best unannotated cells the curve takes."""
    return math.ceil(MAX_AP_RATE * unannotated) + 1


def roc(annotated: np.ndarray, best: np.ndarray, unannotated: int) -> tuple[np.ndarray, float]:
    """The AC rate at `POINTS` even AP rates up to the maximum, and the area as a share of the most possible.

    `best` has the highest scores of the `unannotated` cells, falling. An annotation that ties with some of
    those comes after them, so the curve is one of steps.
    """
    if not len(annotated) or not unannotated:
        return np.full(POINTS, np.nan), np.nan
    # The AP rate at which each annotation is confirmed.
    rates = np.sort(np.searchsorted(-best, -annotated, side="right")) / unannotated
    curve = np.searchsorted(rates, np.linspace(0, MAX_AP_RATE, POINTS), side="right") / len(rates)
    return curve, float(np.maximum(1 - rates / MAX_AP_RATE, 0).mean())

"""Adapts the prior to one species, with a logistic model of what the prior missed in its own history."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from nogoa.study.learned.examples import Examples

# The column of the signals that holds the prior's log odds.
PRIOR = "prior"
# A few pairs are full of accidents, so the coefficients are held close to 0.
_PENALTY = 0.5
_FADING = 0.8


class Adaptation:
    """Fitted to `Examples` of the species' past pairs, oldest first."""

    def __init__(self, pairs: Sequence[Examples]):
        signals = pd.concat([pair.signals for pair in pairs])
        weights = np.concatenate([pair.weights * _FADING**-age for age, pair in enumerate(pairs)])
        values = np.column_stack([_compressed(column) for _, column in signals.items()])
        mean, spread = values.mean(axis=0), values.std(axis=0) + 0.1
        withdrawn = np.concatenate([pair.withdrawn for pair in pairs])
        slopes, _ = fit_logistic(
            (values - mean) / spread, withdrawn, weights, signals[PRIOR].to_numpy(), _PENALTY
        )
        self._slopes = pd.Series(slopes / spread, signals.columns)
        self._centre = mean @ self._slopes.to_numpy()

    def shift(self, signals: pd.DataFrame) -> np.ndarray:
        """What it adds to the prior's log odds."""
        shift = np.full(len(signals), -self._centre)
        for name, slope in self._slopes.items():
            shift += slope * _compressed(signals[name])
        return shift


def fit_logistic(
    values: np.ndarray, outcomes: np.ndarray, weights: np.ndarray, offsets: np.ndarray | float, penalty: float
) -> tuple[np.ndarray, float]:
    """The slopes and intercept that minimise the mean log loss plus `penalty / 2` times the squared slopes.

    `offsets` are added to the log odds, which scikit-learn's models cannot do.
    """
    shares = weights / weights.sum()

    def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        slopes = coefficients[1:]
        log_odds = offsets + coefficients[0] + values @ slopes
        errors = shares * (expit(log_odds) - outcomes)
        value = shares @ (np.logaddexp(0, log_odds) - outcomes * log_odds) + penalty / 2 * slopes @ slopes
        return value, np.append(errors.sum(), errors @ values + penalty * slopes)

    found = minimize(loss, np.zeros(values.shape[1] + 1), jac=True, method="L-BFGS-B").x
    return found[1:], found[0]


def _compressed(column: pd.Series) -> np.ndarray:
    """Large counts as logarithms."""
    return np.arcsinh(column.to_numpy()).astype(float)

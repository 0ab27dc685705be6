"""Keeps one gene, term or source from filling the head of the list."""

import numpy as np

from nogoa.signals.survey import Survey

# The log odds that a line loses, times the log of its place among the lines of its gene, term and origin.
_REPEAT_COSTS = (0.3, 0.2, 0.15)


def spread(survey: Survey, odds: np.ndarray) -> np.ndarray:
    """Each group's worst line keeps its log odds, and each further one loses a little more."""
    worst_first = np.argsort(-odds, kind="stable")
    lowered = odds.astype(float)
    for groups, cost in zip((survey.genes, survey.terms, survey.origins), _REPEAT_COSTS, strict=True):
        grouped = worst_first[np.argsort(groups[worst_first], kind="stable")]
        sizes = np.bincount(groups)
        lowered[grouped] -= cost * np.log1p(np.arange(len(odds)) - np.repeat(sizes.cumsum() - sizes, sizes))
    return lowered

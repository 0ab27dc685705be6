"""Compares the APlists of several runs on one matrix."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from nogoa.missing.list_measures import Ordering, compare
from nogoa.missing.ranking import Ranked, cell_keys

Scorer = Callable[[np.ndarray, np.ndarray], np.ndarray]
COLUMNS = ["first", "second", "differ_in", "items", "shared", "spearman", "kendall"]


@dataclass(frozen=True)
class Run:
    """`settings` are its method, weighting and k, as far as it has them. `best` is the head of its list."""

    name: str
    settings: Mapping[str, object]
    best: Ranked


def list_correlation(
    runs: Sequence[Run], scorers: Iterable[Scorer], penalty: float, length: int, threshold: float | None
) -> pd.DataFrame:
    """Every pair of runs. An APlist is the first `length` cells, as far as they pass any `threshold`.

    Each run's scorer is called once, with the genes and terms of all the lists.
    """
    heads = [run.best.head(length) for run in runs]
    if threshold is not None:
        heads = [head.select(head.scores > threshold) for head in heads]
    keys = [cell_keys(head.genes, head.terms) for head in heads]
    cells = np.unique(np.concatenate(keys))
    listed = [np.isin(cells, own) for own in keys]
    scores = [scorer(cells >> 32, cells & 0xFFFFFFFF) for scorer in scorers]
    rows = []
    for one, other in combinations(range(len(runs)), 2):
        union = listed[one] | listed[other]
        views = [Ordering(scores[run][union], listed[run][union]) for run in (one, other)]
        first, second = runs[one].settings, runs[other].settings
        differences = ", ".join(key for key in first if key in second and first[key] != second[key])
        names = {"first": runs[one].name, "second": runs[other].name, "differ_in": differences}
        rows.append(names | compare(views[0], views[1], penalty))
    return pd.DataFrame(rows, columns=COLUMNS)

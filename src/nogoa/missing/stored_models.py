"""Opens the predictors of missing annotations that were stored for one matrix."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from nogoa.missing.baseline import frequency
from nogoa.missing.matrix import CuratedMatrix
from nogoa.missing.ranking import rounded
from nogoa.missing.scores import Factors
from nogoa.missing.variants import BASELINE
from nogoa.store import load_record

# In a weighting's folder: the table that chooses k, and the tSVD at the largest k, which holds all the others.
RANK_TABLE, WIDEST = "ranks.parquet", "widest.npz"


@dataclass(frozen=True)
class StoredModel:
    """Models are large, so `load` reads one each time that it is needed."""

    method: str
    weighting: str
    load: Callable[[], Factors]

    def scores_at(self, genes: np.ndarray, terms: np.ndarray) -> np.ndarray:
        return rounded(self.load().at(genes, terms))


def stored_models(
    curated: CuratedMatrix, folders: Mapping[str, str], methods: Iterable[str]
) -> Iterator[StoredModel]:
    """The paper's variants, from the folder of each weighting; then the baseline."""
    for method in methods:
        for weighting, folder in folders.items():
            yield StoredModel(method, weighting, partial(load_record, Path(folder, f"{method}.npz"), Factors))
    yield StoredModel(BASELINE, "none", partial(frequency, curated.annotations))

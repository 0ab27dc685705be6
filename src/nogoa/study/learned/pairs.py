"""A past pair of releases, and the way between a file's rows and a branch's cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from nogoa.releases.branch import Branch
from nogoa.releases.matrices import column_counts, row_maxima
from nogoa.releases.pair import BranchPair
from nogoa.releases.release import Release

_TIE_BREAK = 1e-10


@dataclass(frozen=True)
class PastPair:
    """An `earlier` release of `day`, and its `branches` as compared with the release of `next_day`."""

    earlier: Release
    branches: Sequence[BranchPair]
    day: date
    next_day: date

    @property
    def withdrawn(self) -> np.ndarray:
        """For each row of the earlier file, 1 if its annotation was withdrawn, 0 if not, and NaN if not compared."""
        return by_row(self.earlier, (b.historical for b in self.branches), (b.noisy for b in self.branches))


def by_row(release: Release, branches: Iterable[Branch], cell_values: Iterable[np.ndarray]) -> np.ndarray:
    """Each branch's values for its cells as a value for each row of the file, or NaN for a row that is in none."""
    values = np.full(len(release.rows), np.nan)
    for branch, own in zip(branches, cell_values, strict=True):
        values[branch.direct.positions] = own[branch.direct.cells]
    return values


def cell_scores(branch: Branch, risk: np.ndarray) -> np.ndarray:
    """The study's score for each cell, from a `Forecast`'s `risk` for each row of the file.

    A cell is as safe as the safest annotation at or below it. Among equals, the rarer and then the more specific
    term is the more suspect. Example: `cell_scores(pair.branches["BP"].historical, forecast.risk)`
    """
    # A row that only repeats an ancestor has no risk of its own, and stands or falls with those below it.
    safety = branch.best_of_rows(np.nan_to_num(1 - risk[branch.direct.positions], nan=-1))
    scores = row_maxima(branch.support, safety)
    generality = column_counts(branch.annotations) + 1 / np.diff(branch.hierarchy.ancestors.indptr)
    return np.where(scores < 0, 1, scores) + _TIE_BREAK * generality[branch.cell_terms]

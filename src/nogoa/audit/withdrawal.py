"""The paper's NoGOA score, which speaks of withdrawal and not of error."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nogoa.noise.evidence_ratios import evidence_table, weights_of
from nogoa.noise.scoring import compute_scores
from nogoa.releases.branch import Branch
from nogoa.releases.release import Release
from nogoa.settings import Settings
from nogoa.study.learned.pairs import by_row


def nogoa_scores(
    release: Release,
    branches: Sequence[Branch],
    removals: Sequence[Sequence[pd.DataFrame]],
    settings: Settings,
    threads: int,
) -> np.ndarray:
    """NoGOA's score for each row. `removals` has, for each past pair and branch, its counts by evidence code."""
    scores = []
    for position, branch in enumerate(branches):
        counts = [pair[position] for pair in removals]
        weights = weights_of(
            evidence_table(counts, branch.direct.codes.tolist(), settings.theta, settings.tau)
        )
        scores.append(compute_scores(branch, ["NoGOA"], settings, None, weights, threads)["NoGOA"])
    return by_row(release, branches, scores)

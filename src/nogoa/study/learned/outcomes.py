"""What became of a past release's annotations, and how much each of them should teach."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nogoa.study.learned.snapshot import Snapshot

_FULL_WEIGHT_UP_TO = 5


@dataclass(frozen=True)
class Outcomes:
    """For each annotation: whether the next release was `compared` on it, and whether it was `withdrawn`.

    Withdrawals come in bursts, one term or source at a time. `weights` are below 1 for those of a large burst.
    """

    compared: np.ndarray
    withdrawn: np.ndarray
    weights: np.ndarray


def find_outcomes(snapshot: Snapshot, withdrawn_rows: np.ndarray) -> Outcomes:
    """`withdrawn_rows` is `PastPair.withdrawn`."""
    listed = snapshot.annotation_of_row >= 0
    fates = np.full(snapshot.count, np.nan)
    fates[snapshot.annotation_of_row[listed]] = withdrawn_rows[listed]
    gone = (fates == 1)[snapshot.owners]
    owners, sizes = pd.Series(snapshot.owners[gone]), np.ones(snapshot.count)
    # A file with one placeholder for every reference says nothing of its sources.
    names_sources = snapshot.dossier.rows["reference"].nunique() > 2
    for level in ("term_code", "source") if names_sources else ("term_code",):
        bursts = owners.groupby(snapshot.origins[level].to_numpy()[gone])
        np.maximum.at(sizes, owners.to_numpy(), bursts.transform("nunique").to_numpy())
    return Outcomes(~np.isnan(fates), fates == 1, np.minimum(1, np.sqrt(_FULL_WEIGHT_UP_TO / sizes)))

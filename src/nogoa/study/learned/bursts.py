"""Removals come in bursts, one term or one source at a time. A burst is one event, not many."""

import numpy as np

from nogoa.study.learned.snapshot import PastSnapshot, combine

_FULL_WEIGHT_UP_TO = 5
# For these codes the with/from source names what was withdrawn; for the others the reference does.
_SOURCED_CODES = ("IEA", "IBA", "ISO")


def burst_weights(past: PastSnapshot) -> np.ndarray:
    """Each annotation's weight: 1, or less for one of many that were withdrawn together."""
    rows, withdrawn = past.snapshot.rows, past.withdrawn
    gone = rows[withdrawn[rows["annotation"]]]
    events = [combine(past.snapshot.annotations["term"].to_numpy()[gone["annotation"]], gone["code_key"])]
    # A file with one placeholder for every reference says nothing of them.
    if rows["reference"].nunique() > 2:
        events.append(np.where(gone["code"].isin(_SOURCED_CODES), gone["source"], gone["reference"]))
    sizes = np.ones(len(withdrawn))
    for event in events:
        np.maximum.at(
            sizes, gone["annotation"], gone["annotation"].groupby(event).transform("nunique").to_numpy()
        )
    return np.minimum(1, np.sqrt(_FULL_WEIGHT_UP_TO / sizes))

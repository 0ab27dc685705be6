"""The part of the log odds that is not fitted. It holds a short history's accidents in check."""

import numpy as np
import pandas as pd

from nogoa.study.learned.snapshot import Snapshot, combine

_MOST_VOTES = 1.2


def prior_log_odds(snapshot: Snapshot, signals: pd.DataFrame) -> pd.Series:
    """The first pair has no earlier one, and so lacks some of the `signals`."""
    record = signals.reindex(columns=["new", "risk_term_code", "risk_joint"], fill_value=0)
    worries = (
        0.5 * record["new"]
        + 0.25 * record["risk_term_code"]
        + 0.3 * record["risk_joint"]
        + _mean_of_own_rows(snapshot, snapshot.rows["hedged"] - 0.3 * np.log(_code_shares(snapshot)))
    )
    reassurances = (
        3.5 * signals["reliability"]
        + signals["votes"].clip(upper=_MOST_VOTES)
        + 0.3 * np.log(signals["own_terms"].clip(lower=1))
    )
    return (worries - reassurances).astype(np.float32)


def _code_shares(snapshot: Snapshot) -> pd.Series:
    """For each row, the share of its term's direct annotations that have its code."""
    annotation, terms = snapshot.rows["annotation"], snapshot.annotations["term"]
    with_code = annotation.groupby(combine(terms.to_numpy()[annotation], snapshot.rows["code_key"]))
    return with_code.transform("nunique") / terms.groupby(terms).transform("size").to_numpy()[annotation]


def _mean_of_own_rows(snapshot: Snapshot, values: pd.Series) -> np.ndarray:
    return values.groupby(snapshot.rows["annotation"]).mean().to_numpy()

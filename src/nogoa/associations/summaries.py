"""The paper's three figures as tables: the rules' strength, what taxa settle, and what each kind flags."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nogoa.associations.blame import Blame
from nogoa.associations.rule_set import RuleSet

# The paper's three, and every rule.
MIN_COVERAGES = (1, 100, 200, 500)
_BANDS_PER_UNIT = 200


def strength_bands(rules: RuleSet) -> np.ndarray:
    """The low end of each rule's band, which is 0.005 wide. Exact rules have a band of their own."""
    return (rules.coverage - rules.exceptions).astype(np.int64) * _BANDS_PER_UNIT // rules.coverage


def strength_table(rules: RuleSet) -> pd.DataFrame:
    bands, all_bands = strength_bands(rules), _all_bands(rules)
    rows = [
        (rules.kind, least, band / _BANDS_PER_UNIT, int(((bands == band) & (rules.coverage >= least)).sum()))
        for least in MIN_COVERAGES
        for band in all_bands
    ]
    return pd.DataFrame(rows, columns=["kind", "min_coverage", "strength", "rules"])


def taxon_table(negative: Blame, forbidden: np.ndarray, checked: bool) -> pd.DataFrame:
    """Unless taxa were `checked`, how many exceptions they settle is not known."""
    rules, bands = negative.broken.rules, _all_bands(negative.broken.rules)[:-1]
    band, certain = strength_bands(rules)[negative.broken.rule], negative.undone_without(forbidden)
    table = pd.DataFrame(
        {
            "strength": bands / _BANDS_PER_UNIT,
            "exceptions": np.bincount(band, minlength=_BANDS_PER_UNIT)[bands],
            "certain": pd.array(np.bincount(band[certain], minlength=_BANDS_PER_UNIT)[bands], "Int64"),
        }
    )
    if not checked:
        table["certain"] = pd.array([None] * len(table), "Int64")
    return table.assign(share=table["certain"].astype(float) / table["exceptions"])


def coverage_table(blamed: Sequence[Blame], genes: int, given: pd.DataFrame) -> pd.DataFrame:
    """`blamed` are the negative rules, then the positive. Shares are of the direct annotations."""
    negative, positive = (one.flagged for one in blamed)
    row: dict[str, float] = {"genes": genes, "annotations": len(negative)}
    for one in blamed:
        kind = one.broken.rules.kind
        row |= {f"{kind}_rules": len(one.broken.rules), f"{kind}_exceptions": len(one.broken.rule)}
    groups = {
        "negative_only": negative & ~positive,
        "both": negative & positive,
        "positive_only": positive & ~negative,
    }
    row |= {name: flagged.mean() if len(flagged) else np.nan for name, flagged in groups.items()}
    row |= {
        f"{kind}_breaches": given["annotation"][given["kind"] == kind].nunique() for kind in ("taxon", "pair")
    }
    return pd.DataFrame([row])


def _all_bands(rules: RuleSet) -> np.ndarray:
    return np.arange(strength_bands(rules).min(initial=_BANDS_PER_UNIT + 1), _BANDS_PER_UNIT + 1)

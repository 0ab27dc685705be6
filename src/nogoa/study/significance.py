"""The paper's paired tests, with answers for the cases in which SciPy gives none."""

import numpy as np
import pandas as pd
from scipy import stats


def paired_t_test(one: np.ndarray, other: np.ndarray) -> float:
    differences = (one - other).round(12)
    if len(differences) < 2:
        return np.nan
    if np.ptp(differences) == 0:
        return float(differences[0] == 0)
    return float(stats.ttest_1samp(differences, 0).pvalue)


def signed_rank_test(differences: np.ndarray) -> dict[str, float]:
    """Wilcoxon's two-sided test. Missing cases are left out."""
    differences = differences[~np.isnan(differences)].round(12)
    p_value = stats.wilcoxon(differences).pvalue if differences.any() else 1.0
    return {
        "cases": len(differences),
        "wins": int((differences > 0).sum()),
        "losses": int((differences < 0).sum()),
        "p_value": float(p_value) if len(differences) else np.nan,
    }


def wilcoxon_table(performance: pd.DataFrame, reference: str) -> pd.DataFrame:
    """The reference method's F1 against each other's, over all species, periods and branches."""
    f1 = performance.pivot(index=["species", "period", "branch"], columns="method", values="f1")
    others = [method for method in performance["method"].unique() if method != reference and reference in f1]
    rows = [
        {"reference": reference, "method": method, "mean_difference": (f1[reference] - f1[method]).mean()}
        | signed_rank_test((f1[reference] - f1[method]).to_numpy())
        for method in others
    ]
    columns = ["reference", "method", "cases", "wins", "losses", "mean_difference", "p_value"]
    return pd.DataFrame(rows, columns=columns)

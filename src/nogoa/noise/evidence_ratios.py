"""How often each evidence code's annotations were removed, and the weights that follow."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from nogoa.errors import InputError
from nogoa.noise.evidence_codes import FIXED_WEIGHTS
from nogoa.releases.branch import Branch
from nogoa.settings import checked


def count_by_code(branch: Branch, **masks: np.ndarray) -> pd.DataFrame:
    """Count a branch's distinct direct (gene, term, code) annotations by evidence code.

    Args:
        branch: One of `build_branches`, or the `historical` side of one of `build_pair`.
        masks: Each marks some stored entries of `branch.annotations`, and gives a column of its name.

    Example:
        >>> removed = count_by_code(pair.historical, removed=pair.noisy)  # doctest: +SKIP
    """
    direct = pd.DataFrame({"code": branch.direct.codes, "cell": branch.direct.cells}).drop_duplicates()
    marked = {name: mask[direct["cell"]] for name, mask in masks.items()}
    return direct[["code"]].assign(annotations=1, **marked).groupby("code", as_index=False).sum()


def evidence_table(
    history: Sequence[pd.DataFrame],
    codes: Iterable[str] = (),
    theta: float | None = None,
    tau: float | str | None = None,
) -> pd.DataFrame:
    """The noise ratio and the weight of each evidence code.

    Args:
        history: For each earlier pair of releases, `count_by_code(branch, removed=noisy)`.
        codes: With no history, these codes get the weights of a fixed table.
        theta: The weight of a code whose ratio reaches `tau`. The default is that of config.yaml, as for `tau`.
        tau: A ratio, or "mean" for the mean over the codes.

    Example:
        >>> evidence_table([], ["IEA"])[["code", "weight"]].to_numpy().tolist()
        [['IEA', 0.6]]
    """
    weight, threshold = checked("theta", theta), checked("tau", tau)
    if isinstance(history, pd.DataFrame) or any("removed" not in counts for counts in history):
        raise InputError("history: give a list of what count_by_code(branch, removed=noisy) returns")
    columns = ["code", "ratio", "weight", "annotations", "removed", "pairs", "basis"]
    if not history:
        fixed = [
            (code, np.nan, FIXED_WEIGHTS.get(code, 1.0), 0, 0, 0, "fixed table")
            for code in sorted(set(codes))
        ]
        return pd.DataFrame(fixed, columns=columns)
    counts = pd.concat(history)
    table = (
        counts.assign(ratio=counts["removed"] / counts["annotations"])
        .groupby("code", as_index=False)
        .agg(
            ratio=("ratio", "mean"),
            annotations=("annotations", "sum"),
            removed=("removed", "sum"),
            pairs=("ratio", "size"),
        )
    )
    return table.assign(weight=weigh(table["ratio"].to_numpy(), weight, threshold), basis="history")[columns]


def weigh(ratios: np.ndarray, theta: float, tau: float | str) -> np.ndarray:
    """1 below `tau`, else `theta`. Where nothing was removed, no code is worse than another."""
    if not ratios.any():
        return np.ones(len(ratios))
    threshold = ratios.mean() if tau == "mean" else float(tau)
    # A ratio that equals the mean must not fall below it by rounding.
    return np.where(ratios < threshold - 1e-12, 1.0, theta)


def weights_of(table: pd.DataFrame) -> dict[str, float]:
    """The weights of a `table` from `evidence_table`, as the `evidence_weights` that `score_methods` takes.

    Example:
        >>> weights_of(evidence_table([], ["IEA", "IDA"]))
        {'IDA': 1.0, 'IEA': 0.6}
    """
    return dict(zip(table["code"], table["weight"], strict=True))

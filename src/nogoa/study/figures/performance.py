"""Every method's F1, side by side."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nogoa.report.style import BRANCH_STYLES, panels

_OFFSETS = {"BP": -0.2, "CC": 0.0, "MF": 0.2}


def f1_by_method(table: pd.DataFrame) -> Figure:
    methods = pd.Index(table["method"].unique())

    def draw(axes: Axes, period: pd.DataFrame) -> None:
        for branch, rows in period.groupby("branch"):
            places = methods.get_indexer(rows["method"]) + _OFFSETS[branch]
            style: dict[str, Any] = BRANCH_STYLES[branch] | {"linestyle": "none"}
            axes.errorbar(rows["f1"], places, xerr=rows["f1_sd"], elinewidth=0.8, label=branch, **style)
        axes.set_yticks(range(len(methods)), methods)
        axes.set(xlim=(0, 1.02), ylim=(len(methods) - 0.5, -0.5))

    height = 0.5 + 0.17 * len(methods)
    return panels(
        table[table["f1"].notna()], draw, "F1", "Method", height=height, empty="No period has noise."
    )

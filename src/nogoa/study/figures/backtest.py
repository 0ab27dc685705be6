"""How a curator's list fares: its precision, and how well its probabilities hold."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from nogoa.report.style import BLUE, GREEN, GREY, ORANGE, VERMILION, panels

# More lines than these could not be told apart. The table has every method.
_LINES = {"Learned": (VERMILION, "o-"), "NoGOA": (BLUE, "s--"), "SR": (GREEN, "^:"), "EC": (ORANGE, "v-.")}
_FLOOR = 1e-4


def precision_by_length(table: pd.DataFrame) -> Figure:
    methods = table["method"].unique().tolist()
    shown = {name: look for name, look in _LINES.items() if name in methods} or dict(
        zip(methods, _LINES.values(), strict=False)
    )

    def draw(axes: Axes, period: pd.DataFrame) -> None:
        for method, (colour, style) in shown.items():
            curve = period[period["method"] == method].groupby("length")["precision"].mean()
            axes.plot(curve.index, curve, style, color=colour, label=method)
        axes.axhline(period["base_rate"].mean(), color=GREY, linewidth=0.8, label="Base rate")
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))

    empty = "No period has two releases and enough annotations to back-test."
    return panels(table, draw, "Length of the list", "Share withdrawn", empty=empty)


def calibration(table: pd.DataFrame) -> Figure:
    def draw(axes: Axes, bands: pd.DataFrame) -> None:
        # Wilson's interval, which stays above 0 for a band with no withdrawal.
        count = bands["annotations"] + 4
        centre = (bands["withdrawn"] + 2) / count
        reach = 2 * np.sqrt(bands["withdrawn"] * (1 - bands["observed"]) + 1) / count
        predicted = bands["predicted"].clip(lower=_FLOOR)
        axes.plot([_FLOOR, 1], [_FLOOR, 1], color=GREY, linewidth=0.8)
        axes.vlines(
            predicted, (centre - reach).clip(lower=_FLOOR), centre + reach, color=VERMILION, linewidth=0.8
        )
        axes.plot(predicted, bands["observed"].where(bands["withdrawn"] > 0), "o-", color=VERMILION)
        axes.set(xscale="log", yscale="log", xlim=(_FLOOR * 0.8, 1.25), ylim=(_FLOOR * 0.8, 1.25))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_ticks([0.001, 0.01, 0.1, 1])
            axis.set_major_formatter(StrMethodFormatter("{x:g}"))

    empty = "There is too little history for probabilities."
    return panels(table, draw, "Predicted probability", "Share withdrawn", empty=empty)

"""NoGOA's F1 against each of its settings."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from nogoa.report.style import BRANCH_STYLES, panels

_NO_WEIGHTS = "No period has both noise and a history to take evidence weights from."


def alpha(table: pd.DataFrame) -> Figure:
    return _curves(table, "alpha", "Alpha (weight of the votes)", "No period has noise.")


def theta(table: pd.DataFrame) -> Figure:
    return _curves(table, "theta", "Theta (weight of an unstable code)", _NO_WEIGHTS)


def tau(table: pd.DataFrame) -> Figure:
    figure = _curves(table, "tau", "Tau (noise ratio from which a code is unstable)", _NO_WEIGHTS)
    settings = table.loc[table["parameter"] == "tau", "setting"]
    for axes in figure.axes:
        if (settings > 0).all():
            axes.set_xscale("log")
        else:
            axes.set_xscale("symlog", linthresh=0.001, linscale=0.5)
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    return figure


def penalty(table: pd.DataFrame) -> Figure:
    return _curves(table, "lambda", "Lambda (penalty of the sparse representation)", "No period has noise.")


def _curves(table: pd.DataFrame, parameter: str, label: str, empty: str) -> Figure:
    def draw(axes: Axes, period: pd.DataFrame) -> None:
        for branch, rows in period.groupby("branch"):
            style, in_use = BRANCH_STYLES[branch], rows[rows["in_use"]]
            axes.plot(rows["setting"], rows["f1"], label=branch, **style)
            axes.scatter(in_use["setting"], in_use["f1"], s=55, facecolors="none", edgecolors=style["color"])

    measured = table[(table["parameter"] == parameter) & table["f1"].notna()]
    return panels(measured, draw, label, "F1", height=1.7, empty=empty)

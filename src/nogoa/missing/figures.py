"""How the predictors of missing annotations fare, and how alike their lists are."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nogoa.missing.variants import ADDITIONS_RANKER, BASELINE, METHODS, WEIGHTINGS, run_name
from nogoa.report.style import BLUE, GREEN, GREY, ORANGE, VERMILION, panels

_EMPTY = "No period has two releases and enough curated annotations."
_LINES = dict(zip(WEIGHTINGS, [(BLUE, "-"), (VERMILION, "--"), (GREEN, "-."), (ORANGE, ":")], strict=True))


def roc_curves(table: pd.DataFrame) -> Figure:
    """A row for each period and a column for each method. Each panel's own legend gives its areas."""
    table = table[table["method"].isin(METHODS)].dropna(subset="auc")
    periods, methods = list(table.groupby(["species", "period"], sort=False)), table["method"].unique()
    if not periods:
        return panels(table, lambda *_: None, "", "", empty=_EMPTY)
    figure = Figure(figsize=(7.2, 0.5 + 1.9 * len(periods)), layout="constrained")
    grid = figure.subplots(len(periods), len(methods), sharex=True, sharey=True, squeeze=False)
    for row, ((species, period), curves) in zip(grid, periods, strict=True):
        for axes, method in zip(row, methods, strict=True):
            for weighting, curve in curves[curves["method"] == method].groupby("weighting", sort=False):
                colour, style = _LINES[weighting]
                label = f"{weighting} {curve['auc'].iloc[0]:.1%}"
                axes.plot(curve["ap_rate"], curve["ac_rate"], style, color=colour, label=label)
            axes.set(title=f"{species} {period}\n{method}", ylim=(0, 1.03), xticks=[0, 0.005, 0.01])
            axes.legend(loc="lower right")
    figure.supxlabel("Share of unannotated cells above the threshold (AP rate)")
    figure.supylabel("Share of annotations above it (AC rate)")
    return figure


def bits(table: pd.DataFrame) -> Figure:
    return _bars(table, "bits", "Bits of the best suggestions that curators went on to make")


def confirmed_shares(table: pd.DataFrame) -> Figure:
    return _bars(table, "ucur", "Share of the suggestions that curators went on to make")


def _bars(table: pd.DataFrame, measure: str, label: str) -> Figure:
    def draw(axes: Axes, period: pd.DataFrame) -> None:
        names = list(map(run_name, period["method"], period["weighting"]))
        colours = [{ADDITIONS_RANKER: VERMILION, BASELINE: GREY}.get(name, BLUE) for name in names]
        axes.barh(names, period[measure], color=colours, height=0.7)
        axes.hlines(names, period[f"{measure}_low"], period[f"{measure}_high"], color="black", linewidth=0.8)
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.xaxis.set_major_locator(MaxNLocator(4))
        if measure == "ucur":
            axes.xaxis.set_major_formatter(PercentFormatter(1))

    return panels(table.dropna(subset="ucur"), draw, label, "", height=2.4, empty=_EMPTY)


def list_correlation(table: pd.DataFrame) -> Figure:
    """The mean over the periods. Columns: the runs, then the values of k. Rows: the two measures."""
    table = table.dropna(subset="kendall")
    if table.empty:
        return panels(table, lambda *_: None, "", "", empty=_EMPTY)
    groups = [part for _, part in table.groupby(table["differ_in"] == "k")]
    figure = Figure(figsize=(7.2, 8.6), layout="constrained")
    grid = figure.subplots(2, len(groups), squeeze=False, width_ratios=[3.2, 1][: len(groups)])
    measures = (
        ("spearman", "Extended Spearman (1: the same order)", "RdBu", -1),
        ("kendall", "Extended Kendall (0: the same order)", "RdBu_r", 0),
    )
    for row, (measure, title, colours, least) in zip(grid, measures, strict=True):
        for axes, pairs in zip(row, groups, strict=True):
            _heat_map(axes, pairs, measure, colours, least)
        row[0].set_title(title)
        figure.colorbar(row[0].images[0], ax=row, shrink=0.6)
    return figure


def _heat_map(axes: Axes, pairs: pd.DataFrame, measure: str, colours: str, least: int) -> None:
    names = pd.unique(pairs[["first", "second"]].to_numpy().ravel()).tolist()
    means = pairs.groupby(["second", "first"])[measure].mean().unstack()
    values = means.reindex(index=names[1:], columns=names[:-1]).to_numpy()
    image = axes.imshow(values, cmap=colours, vmin=least, vmax=1)
    for row, column in np.argwhere(np.isfinite(values)):
        dark = np.mean(image.to_rgba(values[row, column])[:3]) < 0.55
        text = f"{round(values[row, column], 2) + 0:.2f}".replace("0.", ".")
        axes.text(column, row, text, ha="center", va="center", fontsize=7, color="white" if dark else "black")
    if (pairs["differ_in"] == "k").all():
        axes.set_title(names[0].rpartition(" ")[0])
        names = [name.rpartition(" ")[2] for name in names]
    axes.set_xticks(range(len(names) - 1), names[:-1], rotation=90)
    axes.set_yticks(range(len(names) - 1), names[1:])
    axes.grid(False)

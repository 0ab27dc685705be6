"""The three figures of Artamonova et al. (2007)."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nogoa.report.style import BLUE, GREEN, GREY, ORANGE, PURPLE, VERMILION, nothing_to_draw, panels

_LINES = ((GREY, "o-"), (BLUE, "s--"), (PURPLE, "^:"), (GREEN, "v-."))
_BAND = 0.005


def strength(table: pd.DataFrame) -> Figure:
    def draw(axes: Axes, scope: pd.DataFrame) -> None:
        for (least, bands), (colour, style) in zip(scope.groupby("min_coverage"), _LINES, strict=False):
            label = "All rules" if least == 1 else f"Rules on {least} genes or more"
            axes.plot(bands["strength"], bands["rules"], style, color=colour, label=label)
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))

    negative = table[table["kind"] == "negative"]
    empty = "No negative rule passes the thresholds."
    return panels(negative, draw, "Strength", "Negative rules", by=["species"], share_y=False, empty=empty)


def taxa(table: pd.DataFrame) -> Figure:
    known = table.dropna(subset="share")

    def draw(axes: Axes, bands: pd.DataFrame) -> None:
        bars = axes.bar(bands["strength"], bands["share"], _BAND * 0.9, align="edge", color=BLUE)
        axes.bar_label(
            bars, [f"{count:,}" for count in bands["exceptions"]], fontsize=7, rotation=90, padding=2
        )
        axes.set_ylim(0, max(known["share"].max() * 1.35, 0.001))
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))

    empty = "No exception was checked against taxon constraints."
    if len(known) and not known["share"].any():
        empty = f"GO's taxon constraints settle none of the {known['exceptions'].sum():,} exceptions."
        known = known.head(0)
    return panels(known, draw, "Strength", "Exceptions settled by taxon", by=["species"], empty=empty)


def coverage(table: pd.DataFrame) -> Figure:
    if not table[["negative_only", "both", "positive_only"]].any(axis=None):
        return nothing_to_draw("No rule has an exception.")
    figure = Figure(figsize=(7.2, 1.1 + 0.3 * len(table)), layout="constrained")
    axes, start = figure.subplots(), pd.Series(0.0, table.index)
    parts = {
        "negative_only": ("Negative rules only", VERMILION, ""),
        "both": ("Both", ORANGE, "////"),
        "positive_only": ("Positive rules only", BLUE, ""),
    }
    for column, (label, colour, hatch) in parts.items():
        shares = table[column].fillna(0)
        bars = axes.barh(
            table.index, shares, left=start, label=label, color=colour, hatch=hatch, edgecolor="white"
        )
        start = start + shares
    labels = [" + ".join(f"{share:.1%}" for share in row) for row in table[list(parts)].fillna(0).to_numpy()]
    axes.bar_label(bars, labels, padding=3, fontsize=7)
    axes.set_yticks(table.index, table["species"])
    axes.set(xlim=(0, max(start.max(), 0.001) * 1.35), xlabel="Direct annotations flagged")
    axes.invert_yaxis()
    axes.grid(visible=False, axis="y")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=3)
    return figure

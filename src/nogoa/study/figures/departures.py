"""The causes for which annotations left each pair of releases."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nogoa.report.style import BLUE, GREEN, GREY, ORANGE, VERMILION, panels

_CAUSES = {
    "removed": ("Removed", VERMILION, ""),
    "refined": ("Refined", BLUE, "////"),
    "term_merged": ("Term merged", GREEN, "...."),
    "term_obsolete": ("Term obsolete", ORANGE, "xxxx"),
    "gene_gone": ("Gene gone", GREY, "\\\\\\\\"),
}


def causes(table: pd.DataFrame) -> Figure:
    most_pairs = table.groupby(["species", "period"])["later"].nunique().max()

    def draw(axes: Axes, period: pd.DataFrame) -> None:
        counts = period.groupby("later")[["annotations", *_CAUSES]].sum()
        shares = 100 * counts[list(_CAUSES)].div(counts["annotations"].clip(lower=1), axis=0)
        starts = shares.cumsum(axis=1) - shares
        for cause, (label, colour, hatch) in _CAUSES.items():
            axes.barh(
                counts.index,
                shares[cause],
                0.7,
                left=starts[cause],
                label=label,
                color=colour,
                hatch=hatch,
                edgecolor="white",
                linewidth=0.3,
            )
        axes.set_ylim(most_pairs - 0.5, -0.5)
        axes.use_sticky_edges = False
        axes.grid(axis="y", visible=False)

    x_label = "Direct annotations of the earlier release (%)"
    figure = panels(table, draw, x_label, "Later release", height=0.5 + 0.2 * most_pairs, share_y=False)
    figure.axes[0].set_xlim(left=0)
    return figure

"""The look that all figures share, and how they are saved."""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nogoa.atomic import StrPath, atomic_path
from nogoa.report.declarations import NOTHING_TO_DRAW

# Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes repeat what they say.
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, GREY = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
    "#777777",
)
BRANCH_STYLES: dict[str, dict[str, Any]] = {
    "BP": {"color": BLUE, "marker": "o", "linestyle": "-"},
    "CC": {"color": VERMILION, "marker": "s", "linestyle": "--"},
    "MF": {"color": GREEN, "marker": "^", "linestyle": ":"},
}
_SETTINGS: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "lines.linewidth": 1.2,
    "lines.markersize": 3.5,
    "legend.frameon": False,
    "figure.labelsize": 9,
    # A dollar sign in a species' name is not mathematics.
    "text.parse_math": False,
    "svg.hashsalt": "nogoa",
}


@contextmanager
def house_style() -> Iterator[None]:
    with mpl.rc_context(_SETTINGS):
        yield


def save_figure(figure: Figure, path: StrPath) -> None:
    """The format follows the suffix. The same figure gives the same bytes."""
    with atomic_path(path) as partial:
        figure.savefig(partial, dpi=300, metadata={"Date": None} if partial.suffix == ".svg" else None)


def nothing_to_draw(why: str) -> Figure:
    """A figure of one sentence. The report shows the sentence in place of the figure and its caption."""
    figure = Figure(figsize=(7.2, 0.6))
    figure.set_gid(NOTHING_TO_DRAW)
    figure.text(0.5, 0.5, why, ha="center", va="center")
    return figure


def panels(
    table: pd.DataFrame,
    draw: Callable[[Axes, pd.DataFrame], None],
    x_label: str,
    y_label: str,
    *,
    by: Sequence[str] = ("species", "period"),
    height: float = 1.9,
    share_y: bool = True,
    empty: str = "Nothing to show",
) -> Figure:
    """A panel for each group of rows, at the width of a printed page, with one legend for all."""
    groups = list(table.groupby(list(by), sort=False))
    if not groups:
        return nothing_to_draw(empty)
    columns = min(len(groups), 3 if len(groups) in (5, 6, 9) else 4 if len(groups) > 4 else len(groups))
    rows = math.ceil(len(groups) / columns)
    roomy = 1.25 if columns <= 2 else 1
    figure = Figure(figsize=(7.2 if columns > 1 else 4.6, rows * height * roomy + 0.6), layout="constrained")
    grid = figure.subplots(rows, columns, sharex=True, sharey=share_y, squeeze=False).ravel()
    for axes, (names, group) in zip(grid, groups, strict=False):
        draw(axes, group)
        axes.set_title(textwrap.fill(" ".join(map(str, names)), 96 // max(columns, 2)))
    for position in range(len(groups), len(grid)):
        grid[position].set_visible(False)
        grid[position - columns].tick_params(labelbottom=True)
    figure.supxlabel(x_label)
    figure.supylabel(y_label)
    entries = {
        name: handle for axes in grid for handle, name in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if entries:
        # About 15 characters an inch, and 8 for each entry's sample and gap.
        fitting = int(15 * figure.get_figwidth() / (8 + np.mean(list(map(len, entries)))))
        figure.legend(entries.values(), entries.keys(), loc="outside upper center", ncols=max(1, fitting))
    return figure

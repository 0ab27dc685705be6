"""Figure 5 of the paper on missing annotations: one gene's known, predicted and confirmed terms."""

import textwrap
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

from nogoa.missing.gene_view import CONFIRMED, IMPLIED, KNOWN, PREDICTED, GeneView
from nogoa.report.style import BLUE, GREEN, GREY
from nogoa.vocabulary import go_id

# The paper's shapes and colours: a marker, its face, and its edge.
_LOOKS = {
    KNOWN: ("o", "black", "black"),
    PREDICTED: ("h", BLUE, BLUE),
    CONFIRMED: ("s", GREEN, GREEN),
    IMPLIED: ("o", "white", GREY),
}
# In inches. An edge that skips a level passes it in a narrow slot of its own.
_TERM_WIDTH, _SLOT_WIDTH, _LEVEL_HEIGHT, _LINE_HEIGHT = 1.35, 0.2, 0.98, 0.108
_SWEEPS = 4


def draw_gene(view: GeneView) -> Figure:
    count = len(view.terms)
    levels, links = _layers(count, view.edges)
    x = _positions(levels, links, np.where(np.arange(len(levels)) < count, _TERM_WIDTH, _SLOT_WIDTH))
    top = -_LEVEL_HEIGHT * np.array(levels)
    labels = [
        [*textwrap.wrap(name, 25, max_lines=3, placeholder="..."), go_id(number)]
        for number, name in zip(view.terms["term"], view.terms["name"], strict=True)
    ]
    bottom = (
        top - 0.14 - _LINE_HEIGHT * np.array([len(lines) for lines in labels] + [4] * (len(levels) - count))
    )
    width, height = max(2 * np.abs(x).max() + _TERM_WIDTH + 0.2, 5), 0.9 - bottom.min()
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-width / 2, width / 2), ylim=(0.8 - height, 0.8))
    axes.set_axis_off()
    for child, parent in links:
        through = [(x[child], bottom[child])] if child >= count else []
        line = np.array([*through, (x[child], top[child] + 0.06), (x[parent], bottom[parent])])
        axes.plot(*line.T, color=GREY, linewidth=0.7, zorder=1)
    for term, lines in enumerate(labels):
        axes.text(x[term], top[term] - 0.11, "\n".join(lines), ha="center", va="top", fontsize=6.5)
    for status, (marker, face, edge) in _LOOKS.items():
        if len(own := np.flatnonzero(view.terms["status"] == status)):
            axes.plot(x[own], top[own], marker, markersize=10, mfc=face, mec=edge, label=status)
    axes.text(0, 0.64, view.title, ha="center", va="center", fontsize=9)
    axes.legend(
        loc="center", bbox_to_anchor=(0, 0.38), bbox_transform=axes.transData, ncols=4, columnspacing=1
    )
    return figure


def _layers(count: int, edges: list[tuple[int, int]]) -> tuple[list[int], list[tuple[int, int]]]:
    """Each node's level below the root, and links between adjacent levels. Nodes past `count` are slots."""
    levels = [0] * count
    for _ in range(count):
        for child, parent in edges:
            levels[child] = max(levels[child], levels[parent] + 1)
    links: list[tuple[int, int]] = []
    for child, parent in edges:
        skipped = range(levels[child] - 1, levels[parent], -1)
        links += pairwise([child, *range(len(levels), len(levels) + len(skipped)), parent])
        levels += skipped
    return levels, links


def _positions(levels: list[int], links: list[tuple[int, int]], widths: np.ndarray) -> np.ndarray:
    """Sort each level by where its neighbours are, going down and then up, so that few edges cross."""
    x, depths = np.zeros(len(levels)), range(max(levels) + 1)
    passes = [(depths, links), (depths[::-1], [link[::-1] for link in links])]
    for order, pulls in passes * _SWEEPS + passes[:1]:
        for depth in order:
            nodes = np.flatnonzero(np.array(levels) == depth)
            centres = [
                np.mean([x[other] for own, other in pulls if own == node] or [x[node]]) for node in nodes
            ]
            nodes = nodes[np.argsort(centres, kind="stable")]
            x[nodes] = np.cumsum(widths[nodes]) - widths[nodes] / 2 - widths[nodes].sum() / 2
    return x

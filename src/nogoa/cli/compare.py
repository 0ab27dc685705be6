"""Compare two ranked lists by Extended Spearman and Extended Kendall.

Each file is a table with a header. An item is named by the --key columns, and ordered by the column
score (high first), or else rank (low first), or else by its place in the file.
A list's head is its APlist, and the rest its NAClist. An item that it lacks comes last.
"""

import argparse
import math
from pathlib import Path

from nogoa.errors import InputError
from nogoa.settings import defaults


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("first", type=Path, metavar="A.tsv")
    add("second", type=Path, metavar="B.tsv")
    add(
        "--key",
        default="gene,term",
        metavar="COLUMNS",
        help="the columns that name an item (default: gene,term)",
    )
    add("--by", metavar="COLUMN", help="another column to order by, high first")
    add(
        "--runs",
        nargs=2,
        default=[None, None],
        metavar="RUN",
        help="for each file, one of the lists that it holds",
    )
    add("--top", type=int, metavar="N", help="the head is the first N items (default: all)")
    add("--threshold", type=float, metavar="SCORE", help="the head is the items that score more than this")
    add(
        "--penalty",
        type=float,
        default=defaults().missing.kendall_penalty,
        metavar="P",
        help="the cost of a pair in a NAClist (default: %(default)s)",
    )


def main(arguments: argparse.Namespace) -> None:
    import numpy as np

    from nogoa.formats.ranked_list import read_ranked_list
    from nogoa.missing.list_measures import Ordering, compare

    key = list(dict.fromkeys(name for name in arguments.key.split(",") if name.strip()))
    _check(arguments, key)
    by = arguments.by or (None if arguments.threshold is None else "score")
    paths = arguments.first, arguments.second
    lists = [
        read_ranked_list(path, key, run, by)["merit"] for path, run in zip(paths, arguments.runs, strict=True)
    ]
    least = -math.inf if arguments.threshold is None else arguments.threshold
    heads = [merits[merits > least].index[: arguments.top] for merits in lists]
    items = heads[0].union(heads[1])
    one, other = (
        Ordering(merits.astype(float).reindex(items, fill_value=-np.inf).to_numpy(), items.isin(head))
        for merits, head in zip(lists, heads, strict=True)
    )
    result = compare(one, other, arguments.penalty)
    print(*result, sep="\t")
    print(
        *("" if math.isnan(value) else f"{round(value, 6) + 0:.12g}" for value in result.values()), sep="\t"
    )


def _check(arguments: argparse.Namespace, key: list[str]) -> None:
    if not key:
        raise InputError("--key names no column")
    if arguments.top is not None and arguments.top < 1:
        raise InputError("--top must be at least 1")
    if not 0 <= arguments.penalty <= 1:
        raise InputError("--penalty must be from 0 to 1")
    if arguments.threshold is not None and (arguments.by == "rank" or not math.isfinite(arguments.threshold)):
        raise InputError("--threshold must be a finite score. To cut by rank, use --top")

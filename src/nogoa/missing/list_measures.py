"""Extended Spearman and Extended Kendall (Chicco, Ciceri and Masseroli, 2014), as reconstructed here."""

from dataclasses import dataclass

import numpy as np

from nogoa.settings import defaults


@dataclass(frozen=True)
class Ordering:
    """One run's view of the items in either APlist.

    Higher `scores` come first, and an item that the run does not rank at all scores minus infinity.
    `listed` marks its own APlist; the other items lie in its NAClist.
    """

    scores: np.ndarray
    listed: np.ndarray


def extended_spearman(one: Ordering, other: Ordering) -> float:
    """From 1 for the same order to -1 for its reverse. Ties share their mean rank. NaN if a run ties all."""
    first, second = (_mean_ranks(run.scores) - (len(run.scores) - 1) / 2 for run in (one, other))
    spread = np.sqrt((first**2).sum() * (second**2).sum())
    return float((first * second).sum() / spread) if spread else np.nan


def extended_kendall(
    one: Ordering, other: Ordering, penalty: float = defaults().missing.kendall_penalty
) -> float:
    """The mean cost of a pair: 0 for the same order, 1 for its reverse. NaN with fewer than two items.

    A discordant pair costs 1, or `penalty` if both items lie in one run's NAClist. A tie costs nothing,
    except that two items which a run does not rank cost `penalty`, since their order there is unknown.
    """
    cost = float(discordant_pairs(one.scores, other.scores))
    for run in (one, other):
        cost -= (1 - penalty) * discordant_pairs(one.scores[~run.listed], other.scores[~run.listed])
        cost += penalty * _pairs(int(np.isneginf(run.scores).sum()))
    return cost / _pairs(len(one.scores)) if len(one.scores) > 1 else np.nan


def compare(one: Ordering, other: Ordering, penalty: float) -> dict[str, float]:
    return {
        "items": len(one.scores),
        "shared": int((one.listed & other.listed).sum()),
        "spearman": extended_spearman(one, other),
        "kendall": extended_kendall(one, other, penalty),
    }


def discordant_pairs(first: np.ndarray, second: np.ndarray) -> int:
    """Pairs that one array orders strictly one way and the other strictly the other, in O(n log n).

    These are the inversions of `second` once sorted by `first`. Each is counted at the highest bit in
    which its two ranks differ, while a stable partition by that bit keeps equal higher bits side by side.
    """
    ranks = np.unique(second, return_inverse=True)[1][np.lexsort((second, first))]
    count = 0
    for bit in reversed(range(int(ranks.max(initial=0)).bit_length())):
        high = (ranks >> bit & 1).astype(bool)
        highs_before = np.cumsum(high) - high
        opens_group = np.diff(ranks >> bit + 1, prepend=-1) != 0
        count += int((highs_before - np.maximum.accumulate(highs_before * opens_group))[~high].sum())
        ranks = np.concatenate([ranks[~high], ranks[high]])
    return count


def _mean_ranks(scores: np.ndarray) -> np.ndarray:
    _, groups, sizes = np.unique(scores, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes + 1) / 2)[groups]


def _pairs(items: int) -> int:
    return items * (items - 1) // 2

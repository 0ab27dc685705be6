"""Finds the strong rules of a set of records, less those that say nothing new."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from nogoa.associations.implication import mark_implied
from nogoa.associations.kernels import BLOCK, SLACK, Index, Limits, Space, count_pairs, search_from
from nogoa.associations.records import Records
from nogoa.associations.rule_set import RuleSet
from nogoa.associations.thresholds import Thresholds
from nogoa.errors import InputError
from nogoa.releases.matrices import binary_matrix, column_counts

# The search holds 13 bytes for each pair of frequent items.
MAX_FREQUENT_ITEMS = 10_000
_TIE = 1e-12


def find_rules(records: Records, kind: str, thresholds: Thresholds) -> RuleSet:
    """The rules of one kind that no other implies, best first."""
    return _without_implied(strong_rules(records, kind, thresholds).ranked(), records.implies)


def strong_rules(records: Records, kind: str, thresholds: Thresholds, prune: bool = True) -> RuleSet:
    """Those that pass the thresholds, in no order.

    With `prune`, a rule has no two related items, no part of its left side is enough for a strong rule, and
    it has `min_gain` fewer exceptions than each such part predicts.
    """
    total, counts = records.matrix.shape[0], column_counts(records.matrix)
    thresholds = thresholds.scaled(total)
    limits = _limits(kind, thresholds, prune)
    frequent = _frequent_items(counts, limits)
    if len(frequent) > MAX_FREQUENT_ITEMS:
        cause = (
            f"{len(frequent):,} items are frequent enough for a {kind} rule, and {MAX_FREQUENT_ITEMS:,} fit"
        )
        raise InputError(f"{cause} in memory. {thresholds.advice(kind, about_items=True)}")
    related = np.eye(len(frequent), dtype=bool)
    if prune:
        one, other = (records.implies + records.linked)[frequent][:, frequent].nonzero()
        related[one, other] = related[other, one] = True
    index = _index(records.matrix[:, frequent], related, limits.negative)
    heads = np.flatnonzero(limits.negative | ~records.items["incidental"].to_numpy()[frequent])
    found = _search(index, heads, limits, thresholds)
    if found is None:
        cause = f"there are more than {thresholds.max_rules:,} {kind} rules, which is max_rules"
        raise InputError(f"{cause}. {thresholds.advice(kind)}. With memory to spare, raise max_rules")
    items = np.append(frequent, -1).astype(np.int32)
    head = items[found[:, -3]]
    return RuleSet(kind, total, items[found[:, :-3]], head, counts[head], *found[:, -2:].T.copy())


def _limits(kind: str, thresholds: Thresholds, prune: bool) -> Limits:
    if kind == "negative":
        coverage, rate = 1, 1 - thresholds.negative_strength + _TIE
        support, leverage = thresholds.negative_support or 0, thresholds.negative_leverage or 0
    else:
        coverage, rate = thresholds.positive_coverage + 1, 1 - thresholds.positive_strength - _TIE
        support, leverage = 0, -np.inf
    support = max(support, 1, coverage * (1 - rate) - SLACK)
    gain = (thresholds.min_gain or 0) if prune else -np.inf
    numbers = (coverage, support, leverage, rate, thresholds.min_conviction, gain)
    return Limits(kind == "negative", *map(float, numbers), prune)  # type: ignore[call-arg, arg-type]


def _frequent_items(counts: np.ndarray, limits: Limits) -> np.ndarray:
    """Those that could be on either side, rarest first. A negated item needs records only for leverage."""
    fewest = max(limits.leverage if limits.negative else limits.support, limits.gain, 1)
    order = np.argsort(counts, kind="stable")
    return order[counts[order] + SLACK >= fewest]


def _index(matrix: csr_array, related: np.ndarray, negative: bool) -> Index:
    total, width = matrix.shape
    starts, items = _lists(matrix)
    pairs, bits = np.zeros((width, width), np.int32), np.zeros((width, _words(total)), np.int64)
    count_pairs(starts, items, pairs, bits)
    base_rates = (pairs.diagonal() if negative else total - pairs.diagonal()) / max(total, 1)
    return Index(starts, items, *_lists(csr_array(matrix.T)), bits, pairs, related, base_rates)


def _search(index: Index, heads: np.ndarray, limits: Limits, thresholds: Thresholds) -> np.ndarray | None:
    """The rows that `search_from` writes, or None if they are too many."""
    width, levels = len(index.pairs), thresholds.max_items + 1
    found, count = np.empty((thresholds.max_rules, thresholds.max_items + 3), np.int32), 0
    lasting = {
        "heads": np.tile(heads, (levels, 1)),
        "rates": np.tile(index.base_rates[heads], (levels, 1)),
        "left": np.zeros(levels, np.int64),
        "live": np.full(levels, len(heads)),
        "paired_rates": np.empty((width, width)),
        "useful": np.zeros(width, bool),
        "parts": np.zeros((1 << thresholds.max_items, index.bits.shape[1]), np.int64),
        "part_counts": np.zeros(1 << thresholds.max_items, np.int64),
    }
    for anchor, holders in enumerate(np.diff(index.holder_starts)):
        words = _words(holders)
        space = Space(np.zeros((width, words), np.int64), np.full((levels, words), -1), **lasting)
        count = search_from(anchor, index, space, limits, found, count)
        if count > len(found):
            return None
    return found[:count]


def _without_implied(rules: RuleSet, implies: csr_array) -> RuleSet:
    if not len(rules):
        return rules
    used = np.unique(np.append(rules.left[rules.left >= 0], rules.head))
    position = np.full(implies.shape[0] + 1, -1)
    position[used] = np.arange(len(used))
    local = replace(rules, left=position[rules.left], head=position[rules.head])
    above, held = implies[used][:, used], np.ascontiguousarray(local.held)
    groups = binary_matrix(held[:, 0], np.arange(len(rules)), (len(used), len(rules)))
    implied = np.zeros(len(rules), bool)
    mark_implied(held, local.lacked, above.toarray(), *_lists(above), *_lists(groups), implied)
    return rules.select(~implied)


def _lists(matrix: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """One type of index, so that the kernels are compiled once."""
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64)


def _words(records: int) -> int:
    return -(-records // (64 * BLOCK)) * BLOCK

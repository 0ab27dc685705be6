"""The search's inner loops, on bit sets of records.

They share one file, since numba's cache does not notice a change in another.
A rule's `exceptions` have its left side and break its right side; its `rate` is their share of its coverage.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import int64, njit
from numba.extending import intrinsic

# Counts are whole, so this only keeps rounding from deciding a tie.
SLACK = 1e-9
# A literal 0 would be a type of its own, and numba would compile each callee once more for it.
_ZERO: Any = np.int64(0)

# Bit sets are a whole number of blocks of words, which the processor counts at once.
BLOCK = 8
# Nothing here allocates, so numba need not count references, which would cost more than the counting of bits.
_kernel = njit(cache=True, error_model="numpy", _nrt=False)
_inlined = njit(cache=True, error_model="numpy", _nrt=False, forceinline=True)


class Limits(NamedTuple):
    """The thresholds of one kind of rule. Without `prune`, rules that shorter ones imply are kept."""

    negative: bool
    coverage: float
    support: float
    leverage: float
    rate: float
    conviction: float
    gain: float
    prune: bool


class Index(NamedTuple):
    """Items are numbered from the rarest. The first four list each record's items and each item's records."""

    starts: np.ndarray
    items: np.ndarray
    holder_starts: np.ndarray
    holders: np.ndarray
    bits: np.ndarray
    pairs: np.ndarray
    related: np.ndarray
    base_rates: np.ndarray


class Space(NamedTuple):
    """What a search works in. `covers`, `heads`, `rates`, `left` and `live` have an entry for each level.

    `local` and `covers` are bit sets of the anchor's records alone, and so mostly one block long.
    `paired_rates` has the rate of each head after the anchor and one item, which is `useful` if any head is left.
    `parts` holds, over all records, each part of the present left side whose count is not 0.
    """

    local: np.ndarray
    covers: np.ndarray
    heads: np.ndarray
    rates: np.ndarray
    left: np.ndarray
    live: np.ndarray
    paired_rates: np.ndarray
    useful: np.ndarray
    parts: np.ndarray
    part_counts: np.ndarray


@intrinsic
def _block_count(context: Any, one: Any, at: Any, other: Any, other_at: Any, flip: Any) -> Any:
    """The ones of `one & (other ^ flip)` in a block from each flat position. LLVM alone counts word by word."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        block = ir.VectorType(ir.IntType(64), BLOCK)

        def load(place: int) -> Any:
            data = context.make_array(signature.args[place])(context, builder, arguments[place]).data
            start = builder.gep(data, [arguments[place + 1]])
            return builder.load(builder.bitcast(start, block.as_pointer()), align=8, typ=block)

        def call(name: str, result: Any, value: Any) -> Any:
            kind = ir.FunctionType(result, [block])
            return builder.call(
                builder.module.declare_intrinsic(f"llvm.{name}.v{BLOCK}i64", fnty=kind), [value]
            )

        flips = block(None)
        for lane in range(BLOCK):
            flips = builder.insert_element(flips, arguments[4], ir.IntType(32)(lane))
        ones = call("ctpop", block, builder.and_(load(0), builder.xor(load(2), flips)))
        return call("vector.reduce.add", block.element, ones)

    return int64(one, int64, other, int64, int64), generate


@_inlined
def _count(bits: np.ndarray, row: int, others: np.ndarray, other: int, flip: int, most: float) -> int:
    """The records in one row and, or with a `flip` of -1 not, in another. It stops soon after `most`."""
    count, words = 0, bits.shape[1]
    for word in range(0, words, BLOCK):
        count += _block_count(bits, row * words + word, others, other * words + word, flip)
        if count > most:
            break
    return count


@_inlined
def _shared(bits: np.ndarray, row: int, others: np.ndarray, other: int) -> int:
    return _count(bits, row, others, other, _ZERO, np.inf)


@_kernel
def count_pairs(starts: np.ndarray, items: np.ndarray, pairs: np.ndarray, bits: np.ndarray) -> None:
    """Fill in each item's bit set, and the number of records that hold each two items."""
    for record in range(len(starts) - 1):
        for cell in range(starts[record], starts[record + 1]):
            bits[items[cell], record >> 6] |= 1 << (record & 63)
    for one in range(len(pairs)):
        for other in range(one + 1):
            pairs[one, other] = pairs[other, one] = _shared(bits, one, bits, other)


@_inlined
def _is_strong(limits: Limits, coverage: int, exceptions: int, base_rate: float) -> bool:
    expected = coverage * base_rate + SLACK
    return (
        exceptions <= coverage * limits.rate
        and coverage >= limits.coverage
        and coverage - exceptions >= limits.support
        and expected - exceptions >= limits.leverage
        and expected >= limits.conviction * exceptions
    )


@_kernel
def _beats_shorter(
    limits: Limits,
    bits: np.ndarray,
    left: np.ndarray,
    size: int,
    head: int,
    coverage: int,
    exceptions: int,
    base_rate: float,
    parts: np.ndarray,
    part_counts: np.ndarray,
) -> bool:
    """Check those parts of the left side that the search did not pass through on its way here."""
    for part in range(1, (1 << size) - 1):
        is_single, is_prefix = part & (part - 1) == 0, part & (part + 1) == 0
        if is_single or is_prefix:
            continue
        if not part_counts[part]:
            for word in range(bits.shape[1]):
                parts[part, word] = -1
            for place in range(size):
                if part >> place & 1:
                    for word in range(bits.shape[1]):
                        parts[part, word] &= bits[left[place], word]
            part_counts[part] = _shared(parts, part, parts, part)
        covered, both = part_counts[part], _shared(parts, part, bits, head)
        broken = both if limits.negative else covered - both
        if coverage * broken / covered - exceptions + SLACK < limits.gain:
            return False
        if _is_strong(limits, covered, broken, base_rate):
            return False
    return True


@_kernel
def search_from(
    anchor: int, index: Index, space: Space, limits: Limits, found: np.ndarray, count: int
) -> int:
    """Add to `found`, from row `count`, the rules whose rarest left item is `anchor`. Return the new count.

    A row is the left items, padded with -1, then the head, the coverage and the exceptions. Each level of the
    depth-first search keeps the heads that a longer rule could still have, and for each the lowest rate among
    the shorter rules: no longer rule can gain more than its support times that rate. Items are tried from
    the commonest, so that each has been paired with the anchor before it comes third.
    """
    pairs, related, base_rates = index.pairs, index.related, index.base_rates
    local, covers, heads, rates, left, live, paired_rates, useful, parts, part_counts = space
    most, total, flip = found.shape[1] - 3, len(pairs), 0 if limits.negative else -1
    first = index.holder_starts[anchor]
    for place in range(index.holder_starts[anchor + 1] - first):
        record = index.holders[first + place]
        for cell in range(index.starts[record], index.starts[record + 1]):
            local[index.items[cell], place >> 6] |= 1 << (place & 63)
    fewest = max(limits.coverage, limits.support, limits.gain - SLACK)

    depth, left[0] = _ZERO, anchor + 1
    while depth > 0 or left[0] > anchor:
        left[depth] -= 1
        item, size = left[depth], depth + 1
        if depth and item == left[depth - 1]:
            depth -= 1
            continue
        usable = useful[item] if depth > 1 else pairs[anchor, item] >= fewest
        if depth == 1:
            useful[item] = False
        for place in range(depth):
            usable = usable and not related[left[place], item]
        coverage = _shared(covers, depth, local, item) if usable else 0
        if coverage < fewest:
            continue
        for word in range(covers.shape[1]):
            covers[size, word] = covers[depth, word] & local[item, word]
        for part in range(1 << size):
            part_counts[part] = 0
        alone, kept = np.int64(pairs[item, item]), 0
        for place in range(live[depth]):
            head, rate = heads[depth, place], rates[depth, place]
            if depth > 1:
                rate = min(rate, paired_rates[item, head])
            elif depth == 1:
                paired_rates[item, head] = -1
                broken = np.int64(pairs[item, head] if limits.negative else alone - pairs[item, head])
                rate = min(rate, broken / alone)
                if limits.prune and _is_strong(limits, alone, broken, base_rates[head]):
                    continue
            if rate < 0 or coverage * rate + SLACK < limits.gain or related[item, head]:
                continue
            allowed = coverage - limits.support
            if size == most:
                allowed = min(coverage * limits.rate, coverage * rate + 2 * SLACK - limits.gain)
            exceptions = _count(covers, size, local, head, flip, allowed)
            support, base_rate = coverage - exceptions, base_rates[head]
            if exceptions > allowed:
                continue
            if _is_strong(limits, coverage, exceptions, base_rate):
                if not limits.prune or (
                    coverage * rate - exceptions + SLACK >= limits.gain
                    and _beats_shorter(
                        limits,
                        index.bits,
                        left,
                        size,
                        head,
                        coverage,
                        exceptions,
                        base_rate,
                        parts,
                        part_counts,
                    )
                ):
                    if count == len(found):
                        return count + 1
                    for column in range(most):
                        found[count, column] = left[column] if column < size else -1
                    found[count, most], found[count, most + 1] = head, coverage
                    found[count, most + 2] = exceptions
                    count += 1
                if limits.prune:
                    continue
            rate = min(rate, exceptions / coverage)
            if support * rate + SLACK >= limits.gain and support * base_rate + SLACK >= limits.leverage:
                heads[size, kept], rates[size, kept] = head, rate
                kept += 1
                if depth == 1:
                    paired_rates[item, head], useful[item] = rate, True
        if kept and size < most:
            depth = size
            left[depth], live[depth] = total, kept
    return count

"""Finds the rules that a rule on more general items implies."""

import numpy as np
from numba import njit


@njit(cache=True)
def _follows(implies: np.ndarray, held: np.ndarray, rule: int, general: int) -> bool:
    """Whether a record with the items of one rule must have those of the other."""
    for wanted in range(held.shape[1]):
        met = held[general, wanted] < 0
        for own in range(held.shape[1]):
            met = met or (held[rule, own] >= 0 and implies[held[rule, own], held[general, wanted]])
        if not met:
            return False
    return True


@njit(cache=True)
def mark_implied(
    held: np.ndarray,
    lacked: np.ndarray,
    implies: np.ndarray,
    above_starts: np.ndarray,
    above: np.ndarray,
    group_starts: np.ndarray,
    groups: np.ndarray,
    implied: np.ndarray,
) -> None:
    """Mark each rule whose exceptions must also break another. Of two equivalent rules, the earlier stays.

    An exception has the `held` items, and not the `lacked` one, if any. `groups` lists rules by one held item.
    """
    for rule in range(len(held)):
        own = lacked[rule]
        for place in range(held.shape[1]):
            item = held[rule, place]
            if item < 0:
                continue
            for cell in range(above_starts[item], above_starts[item + 1]):
                if implied[rule]:
                    break
                for member in range(group_starts[above[cell]], group_starts[above[cell] + 1]):
                    other = groups[member]
                    if (own < 0 or implies[lacked[other], own]) and _follows(implies, held, rule, other):
                        mutual = (own < 0 or implies[own, lacked[other]]) and _follows(
                            implies, held, other, rule
                        )
                        if other < rule or not mutual:
                            implied[rule] = True
                            break

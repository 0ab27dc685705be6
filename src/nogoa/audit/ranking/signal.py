"""How a signal is declared."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np


class Topic(Enum):
    """What a signal is about. `reasons` has a sentence for each."""

    DENIED = auto()
    RELATIVES_DENIED = auto()
    INACTIVE = auto()
    HEDGED = auto()
    SUBUNIT = auto()
    MISFIT = auto()
    LONE = auto()
    DESCRIPTION = auto()
    COMPANIONS = auto()
    ELSEWHERE = auto()
    RARE = auto()
    EVIDENCE = auto()
    SOURCE = auto()
    NON_CODING = auto()


@dataclass(frozen=True)
class Signal:
    """One value for each annotation. The trees may use it only in its `direction`.

    At 1, more is more suspect, and at -1 less is. At 0 it is context, which no reason quotes.
    """

    name: str
    values: np.ndarray
    direction: int = 0
    topic: Topic | None = None


def against(topic: Topic, name: str, values: np.ndarray) -> Signal:
    """More of it speaks against the annotation."""
    return Signal(name, values, 1, topic)


def in_favour(topic: Topic, name: str, values: np.ndarray) -> Signal:
    """More of it speaks for the annotation."""
    return Signal(name, values, -1, topic)

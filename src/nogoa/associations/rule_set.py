"""Rules of one kind, and the paper's statistics of each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class RuleSet:
    """`left` has a row of items for each rule, padded with -1. `head_counts` are the records with its `head`."""

    kind: str
    records: int
    left: np.ndarray
    head: np.ndarray
    head_counts: np.ndarray
    coverage: np.ndarray
    exceptions: np.ndarray

    def __len__(self) -> int:
        return len(self.head)

    def select(self, chosen: np.ndarray) -> "RuleSet":
        arrays = (self.left, self.head, self.head_counts, self.coverage, self.exceptions)
        return RuleSet(self.kind, self.records, *(values[chosen] for values in arrays))

    @property
    def held(self) -> np.ndarray:
        """The items that an exception has, padded with -1."""
        return np.column_stack([self.left, self.head]) if self.kind == "negative" else self.left

    @property
    def lacked(self) -> np.ndarray:
        """The item that an exception lacks, or -1."""
        return np.full_like(self.head, -1) if self.kind == "negative" else self.head

    def statistics(self) -> pd.DataFrame:
        right = self.records - self.head_counts if self.kind == "negative" else self.head_counts
        return rule_statistics(self.records, self.coverage, right, self.coverage - self.exceptions)

    def ranked(self) -> "RuleSet":
        """The most surprising first, then the strongest, then the shortest."""
        table = self.statistics()
        keys = (self.head, *self.left.T[::-1], (self.left >= 0).sum(axis=1), -table["strength"])
        return self.select(np.lexsort((*keys, -table["surprise"])))


def rule_statistics(
    records: int, coverage: np.ndarray, right: np.ndarray, support: np.ndarray
) -> pd.DataFrame:
    """From the counts of records that meet the left side, the right side, and both.

    `expected` is the number of exceptions if the sides were independent. `surprise` divides it by one more
    than the number seen, so that it rises with both strength and leverage, and is finite for an exact rule.
    """
    coverage, right, support = (np.asarray(counts, np.int64) for counts in (coverage, right, support))
    records = max(records, 1)
    expected, exceptions = coverage * (records - right) / records, coverage - support
    return pd.DataFrame(
        {
            "exceptions": exceptions,
            "expected": expected,
            "surprise": expected / (exceptions + 1),
            "strength": support / coverage,
            "lift": support * records / (coverage * right),
            "coverage": coverage / records,
            "coverage_count": coverage,
            "right_coverage": right / records,
            "right_coverage_count": right,
            "support": support / records,
            "support_count": support,
            "leverage": (expected - exceptions) / records,
            "leverage_count": expected - exceptions,
        }
    )

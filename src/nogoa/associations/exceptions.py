"""The records that break each rule."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.associations.records import Records
from nogoa.associations.rule_set import RuleSet
from nogoa.associations.search import find_rules
from nogoa.associations.thresholds import Thresholds
from nogoa.errors import InputError
from nogoa.releases.matrices import cell_rows

_BLOCK_WORDS = 1 << 20
# Exceptions grow with the number of records, and rules do not.
_EXCEPTIONS_PER_RULE = 5


@dataclass(frozen=True)
class Broken:
    """`rules`, and for each exception its `rule` and its `record`, by position. They are in the rules' order."""

    rules: RuleSet
    rule: np.ndarray
    record: np.ndarray

    def suspects(self, records: Records) -> tuple[np.ndarray, np.ndarray]:
        """Each exception, once with each of its items that may be wrong."""
        held = self.rules.held[self.rule]
        exception, place = np.nonzero((held >= 0) & ~records.items["fixed"].to_numpy()[held])
        return exception, held[exception, place]


def find_broken(records: Records, kind: str, thresholds: Thresholds) -> Broken:
    rules = find_rules(records, kind, thresholds)
    allowed = _EXCEPTIONS_PER_RULE * thresholds.max_rules
    if (total := rules.exceptions.sum()) > allowed:
        cause = f"the {kind} rules have {total:,} exceptions, and max_rules allows {allowed:,}"
        raise InputError(f"{cause}. {thresholds.scaled(rules.records).advice(kind)}")
    return Broken(rules, *_exceptions(rules, records.matrix))


def rule_table(rules: RuleSet, items: pd.DataFrame) -> pd.DataFrame:
    """A line for each rule, with its items' names first and their ids last."""
    sides = {column: sides_of(rules, items[column]) for column in ("name", "id")}
    table = rules.statistics()
    leading = {
        "rule": rule_ids(rules),
        "kind": rules.kind,
        "left": sides["name"][0],
        "right": sides["name"][1],
    }
    table = table.assign(**leading)[[*leading, *table.columns]]
    return table.assign(left_ids=sides["id"][0], right_id=sides["id"][1])


def exception_table(broken: Broken, records: Records, names: np.ndarray) -> pd.DataFrame:
    """A line for each exception: the items of its record that may be wrong, and the one that may be missing."""
    rules, labels, fixed = broken.rules, records.items["name"].tolist(), records.items["fixed"].tolist()

    def doubted(rows: np.ndarray) -> pd.Series:
        texts = [
            " & ".join(labels[item] for item in row if item >= 0 and not fixed[item]) for row in rows.tolist()
        ]
        return pd.Series(texts, dtype=str)

    left, right = sides_of(rules, records.items["name"])
    columns = {
        "rule": rule_ids(rules),
        "left": left,
        "right": right,
        "strength": rules.statistics()["strength"],
    }
    table = pd.DataFrame(
        columns | {"suspect": doubted(rules.held), "missing": doubted(rules.lacked[:, None])}
    )
    table = table.iloc[broken.rule].reset_index(drop=True)
    table.insert(0, "record", names[broken.record])
    return table


def rule_ids(rules: RuleSet) -> pd.Series:
    """N1 is the best negative rule, and P1 the best positive one."""
    return rules.kind[0].upper() + pd.Series(np.arange(1, len(rules) + 1)).astype(str)


def sides_of(rules: RuleSet, labels: pd.Series) -> tuple[pd.Series, pd.Series]:
    texts = labels.tolist()
    left = [" & ".join(texts[item] for item in row if item >= 0) for row in rules.left.tolist()]
    negation = "not " if rules.kind == "negative" else ""
    return pd.Series(left, dtype=str), pd.Series([negation + texts[item] for item in rules.head], dtype=str)


def _exceptions(rules: RuleSet, matrix: csr_array) -> tuple[np.ndarray, np.ndarray]:
    inexact = np.flatnonzero(rules.exceptions)
    sides = np.column_stack([rules.held[inexact], rules.lacked[inexact]])
    used = np.unique(sides[sides >= 0])
    # The last row, which -1 picks, stands for no item: every record meets it.
    sides = np.where(sides >= 0, np.searchsorted(used, sides), -1)
    bits = _bit_sets(matrix[:, used])
    found = [(inexact[:0], inexact[:0])]
    step = max(1, _BLOCK_WORDS // max(bits.shape[1], 1))
    for start in range(0, len(inexact), step):
        *held, lacked = sides[start : start + step].T
        breaking = ~bits[lacked] if rules.kind == "positive" else bits[lacked]
        for column in held:
            breaking &= bits[column]
        rule, word = np.nonzero(breaking)
        unpacked = np.unpackbits(breaking[rule, word].view(np.uint8), bitorder="little")
        hit, bit = np.divmod(np.flatnonzero(unpacked), 64)
        found.append((inexact[start + rule[hit]], word[hit] * 64 + bit))
    rule, record = map(np.concatenate, zip(*found, strict=True))
    return rule, record


def _bit_sets(matrix: csr_array) -> np.ndarray:
    bits = np.zeros((matrix.shape[1] + 1, (matrix.shape[0] + 63) // 64), "<u8")
    rows = cell_rows(matrix)
    np.bitwise_or.at(bits, (matrix.indices, rows >> 6), np.uint64(1) << (rows & 63).astype(np.uint64))
    bits[-1] = ~np.uint64(0)
    return bits

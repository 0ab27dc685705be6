"""Traces each exception to the direct annotations behind it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.associations.exceptions import Broken, find_broken
from nogoa.associations.genes import GeneRecords
from nogoa.associations.thresholds import Thresholds
from nogoa.releases.matrices import binary_matrix, canonical, cell_rows, find_cells


@dataclass(frozen=True)
class Blame:
    """`suspects` is exceptions by the records' cells, and `support` those cells by the annotations that give them."""

    broken: Broken
    suspects: csr_array
    support: csr_array

    @property
    def flagged(self) -> np.ndarray:
        """Whether each annotation is behind any exception."""
        return self.support.T @ (self.suspects.sum(axis=0) > 0)

    def behind(self, exceptions: slice = slice(None)) -> csr_array:
        """Exceptions by annotations."""
        return canonical(self.suspects[exceptions] @ self.support)

    def undone_without(self, annotations: np.ndarray) -> np.ndarray:
        """Whether each exception has an item that rests on the marked annotations alone."""
        return self.suspects @ ~(self.support @ ~annotations)

    def first_exceptions(self) -> tuple[np.ndarray, np.ndarray]:
        """The flagged annotations, and for each the exception to its best rule."""
        none = self.suspects.shape[0]
        of_cell, of_annotation = np.full(self.support.shape[0], none), np.full(self.support.shape[1], none)
        np.minimum.at(of_cell, self.suspects.indices, cell_rows(self.suspects))
        np.minimum.at(of_annotation, self.support.indices, of_cell[cell_rows(self.support)])
        flagged = np.flatnonzero(of_annotation < none)
        return flagged, of_annotation[flagged]


def blame(genes: GeneRecords, kind: str, thresholds: Thresholds) -> Blame:
    matrix, broken = genes.records.matrix, find_broken(genes.records, kind, thresholds)
    exception, item = broken.suspects(genes.records)
    cells = find_cells(matrix, broken.record[exception], item)
    suspects = binary_matrix(exception, cells, (len(broken.rule), matrix.nnz))
    annotation = cell_rows(genes.yields)
    given = find_cells(matrix, genes.annotations["record"].to_numpy()[annotation], genes.yields.indices)
    return Blame(broken, suspects, binary_matrix(given, annotation, (matrix.nnz, len(genes.annotations))))


def mined_reasons(genes: GeneRecords, blamed: Blame) -> pd.DataFrame:
    """Each flagged `annotation` with its best `rule`, by position, and that rule as a `reason`."""
    annotation, exception = blamed.first_exceptions()
    rules, names = blamed.broken.rules, genes.records.items["name"].tolist()
    used, rule_of = np.unique(blamed.broken.rule[exception], return_inverse=True)
    reasons = []
    for rule, expected in zip(used, rules.statistics()["expected"].to_numpy()[used], strict=True):
        left = " and ".join(f"'{names[item]}'" for item in rules.left[rule] if item >= 0)
        count = rules.exceptions[rule]
        verb = ("also have", "also has") if rules.kind == "negative" else ("lack", "lacks")
        reasons.append(
            f"only {count:,} of {rules.coverage[rule]:,} genes with {left} {verb[int(count == 1)]} "
            f"'{names[rules.head[rule]]}', as this one does ({expected:,.0f} expected)"
        )
    return pd.DataFrame(
        {"annotation": annotation, "rule": used[rule_of], "reason": pd.array(reasons, str)[rule_of]}
    )

"""Traces each exception to the direct annotations behind it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.associations.exceptions import Broken, find_broken
from nogoa.associations.genes import GeneRecords
from nogoa.associations.thresholds import Thresholds
from nogoa.releases.matrices import binary_matrix, canonical, cell_rows, find_cells
from nogoa.vocabulary import EXPERIMENTAL_CODES

# Evidence about the gene itself. All other codes transfer or predict, and the method doubts only those.
_FIRST_HAND = EXPERIMENTAL_CODES | {"TAS", "NAS", "IC"}


@dataclass(frozen=True)
class Blame:
    """`suspects` is exceptions by the records' cells, and `support` those cells by the annotations that give them.

    A cell is `inferred` when none of its annotations has first-hand evidence.
    """

    broken: Broken
    suspects: csr_array
    support: csr_array
    inferred: np.ndarray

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

    def shares(self) -> np.ndarray:
        """Each annotation's blame. An exception's surprise is shared among its inferred items, and then theirs."""
        surprise = self.broken.rules.statistics()["surprise"].to_numpy()[self.broken.rule]
        inferred = self.inferred.astype(float)
        of_cell = inferred * (self.suspects.T @ (surprise / np.maximum(self.suspects @ inferred, 1)))
        return self.support.T @ (of_cell / np.maximum(np.diff(self.support.indptr), 1))

    def first_exceptions(self) -> tuple[np.ndarray, np.ndarray]:
        """The flagged annotations, and for each the exception to its best rule, of those that blame it if any do."""
        count = self.suspects.shape[0]
        none = 2 * count
        of_cell, of_annotation = np.full(self.support.shape[0], none), np.full(self.support.shape[1], none)
        cells = self.suspects.indices
        np.minimum.at(of_cell, cells, cell_rows(self.suspects) + count * ~self.inferred[cells])
        np.minimum.at(of_annotation, self.support.indices, of_cell[cell_rows(self.support)])
        flagged = np.flatnonzero(of_annotation < none)
        return flagged, of_annotation[flagged] % max(count, 1)


def blame(genes: GeneRecords, kind: str, thresholds: Thresholds) -> Blame:
    matrix, broken = genes.records.matrix, find_broken(genes.records, kind, thresholds)
    exception, item = broken.suspects(genes.records)
    cells = find_cells(matrix, broken.record[exception], item)
    suspects = binary_matrix(exception, cells, (len(broken.rule), matrix.nnz))
    annotation = cell_rows(genes.yields)
    given = find_cells(matrix, genes.annotations["record"].to_numpy()[annotation], genes.yields.indices)
    support = binary_matrix(given, annotation, (matrix.nnz, len(genes.annotations)))
    first_hand = genes.annotations["evidence"].str.contains(rf"\b(?:{'|'.join(_FIRST_HAND)})\b")
    return Blame(broken, suspects, support, ~(support @ first_hand.to_numpy(bool)))


def mined_reasons(genes: GeneRecords, blamed: Blame) -> pd.DataFrame:
    """Each flagged `annotation` with its best `rule`, by position, that rule as a `reason`, and its `blame`."""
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
        {
            "annotation": annotation,
            "rule": used[rule_of],
            "reason": pd.array(reasons, str)[rule_of],
            "blame": blamed.shares()[annotation],
        }
    )

"""Whether a later release removed what the rules flagged. This stands in for the paper's manual checks."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nogoa.associations.blame import Blame
from nogoa.associations.genes import GeneRecords
from nogoa.releases.branch import Branch
from nogoa.releases.matrices import cell_rows, find_cells, find_sorted
from nogoa.releases.outcome import Outcome
from nogoa.resampling import interval, resampled_sums


@dataclass(frozen=True)
class Later:
    """What the recent release of a pair says of the historical release's genes."""

    genes: GeneRecords
    branches: list[tuple[Branch, Outcome]]

    def fates(self, records: np.ndarray, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each gene and GO number: whether the pair compares the two, and whether the recent release has it."""
        compared, present = np.zeros(len(records), bool), np.zeros(len(records), bool)
        keys = self.genes.genes["gene"].to_numpy(str)
        for branch, outcome in self.branches:
            rows, columns = (
                find_sorted(branch.genes, keys)[records],
                find_sorted(branch.hierarchy.terms, terms),
            )
            inside = (rows >= 0) & (columns >= 0)
            compared |= inside
            present[inside] = find_cells(outcome.annotations, rows[inside], columns[inside]) >= 0
        return compared, present

    def removals(self, records: np.ndarray, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether each is a cell of the pair's historical matrices, and whether it is a noisy one."""
        historical = [(branch, Outcome(branch.annotations)) for branch, _ in self.branches]
        held = Later(self.genes, historical).fates(records, terms)[1]
        return held, held & ~self.fates(records, terms)[1]


def removal_table(later: Later, blamed: Iterable[Blame], draws: int, seed: int) -> pd.DataFrame:
    """A row for each kind of rule."""
    genes, matrix = later.genes, later.genes.records.matrix
    owners, terms = (genes.annotations[name].to_numpy() for name in ("record", "term"))
    compared, removed = later.removals(owners, terms)
    item_terms = genes.records.items["term"].to_numpy(np.int64)
    cell_compared, cell_removed = later.removals(cell_rows(matrix), item_terms[matrix.indices])
    rows = []
    for one in blamed:
        broken, judged = one.broken, one.suspects @ cell_compared
        gained = later.fates(broken.record, item_terms[broken.rules.head[broken.rule]])[1]
        rows.append(
            {"kind": broken.rules.kind, "rules": len(broken.rules)}
            | enrichment(owners[compared], one.flagged[compared], removed[compared], draws, seed)
            | {
                "exceptions": int(judged.sum()),
                "lost_an_item": _share((one.suspects @ cell_removed)[judged]),
                "gained_the_item": _share(gained[judged]) if broken.rules.kind == "positive" else np.nan,
            }
        )
    return pd.DataFrame(rows)


def enrichment(
    genes: np.ndarray, flagged: np.ndarray, removed: np.ndarray, draws: int, seed: int
) -> dict[str, float]:
    """The flagged annotations' rate of removal over that of all.

    The 95% interval resamples genes, since one gene's annotations are flagged and removed together.
    """
    gene = np.unique(genes, return_inverse=True)[1]
    marks = (np.ones(len(gene), bool), removed, flagged, flagged & removed)
    total, lost, marked, marked_lost = counts = [int(mark.sum()) for mark in marks]
    ratio, (low, high) = _ratio(np.array(counts, float)), (np.nan, np.nan)
    # With no flagged removal every sample has none, which would pass for certainty.
    if marked_lost:
        ratios = _ratio(
            resampled_sums(np.column_stack([np.bincount(gene, mark) for mark in marks]), draws, seed).T
        )
        if np.isfinite(ratios).any():
            low, high = interval(ratios[np.isfinite(ratios)])
    return {
        "flagged": marked,
        "flagged_removed": marked_lost,
        "base_rate": _share(removed),
        "enrichment": float(ratio),
        "low": low,
        "high": high,
        "over_unflagged": float(
            _ratio(np.array([total - marked, lost - marked_lost, marked, marked_lost], float))
        ),
        "annotations": total,
    }


def _ratio(counts: np.ndarray) -> np.ndarray:
    total, lost, marked, marked_lost = counts
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.where(marked * lost > 0, marked_lost * total / (marked * lost), np.nan)


def _share(marks: np.ndarray) -> float:
    return float(marks.mean()) if len(marks) else np.nan

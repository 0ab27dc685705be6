"""One release as the ranker sees it: its direct annotations, across branches, and the rows behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from scipy.sparse import block_diag, csr_array

from nogoa.releases.branch import Branch
from nogoa.releases.matrices import find_sorted
from nogoa.releases.provenance import provenance
from nogoa.releases.release import Release
from nogoa.vocabulary import BRANCHES, EXPERIMENTAL_CODES

_MIX = np.uint64(0x9E3779B97F4A7C15)
_AUTOMATIC_CODES = ("IEA", "IBA")
_HEDGING_QUALIFIERS = "contributes_to|colocalizes_with"


@dataclass(frozen=True)
class Snapshot:
    """`annotations` has a row for each branch's `direct_cells` in turn, and `rows` one for each GAF row.

    Row `a` of `below` marks the `rows` of the same gene on that term or a descendant: all that supports it.
    Genes and origins are hashes, which compare across releases.
    """

    day: date
    branches: Sequence[Branch]
    votes: Sequence[np.ndarray]
    annotations: pd.DataFrame
    rows: pd.DataFrame
    below: csr_array

    def direct(self, cell_values: Sequence[np.ndarray]) -> np.ndarray:
        """Each branch's values for its cells, as one value for each of `annotations`."""
        pairs = zip(self.branches, cell_values, strict=True)
        return np.concatenate([values[branch.direct_cells] for branch, values in pairs])

    @property
    def experimental(self) -> np.ndarray:
        """Whether each annotation has an experimental row of its own."""
        return np.bincount(self.rows["annotation"], self.rows["experimental"], len(self.annotations)) > 0

    def by_branch(self, values: np.ndarray) -> list[np.ndarray]:
        return np.split(values, np.cumsum([len(branch.direct_cells) for branch in self.branches])[:-1])


@dataclass(frozen=True)
class PastSnapshot:
    """A snapshot whose next release is known, and with it each branch's noisy cells."""

    snapshot: Snapshot
    noisy: Sequence[np.ndarray]
    next_day: date

    @property
    def withdrawn(self) -> np.ndarray:
        return self.snapshot.direct(self.noisy)


def build_snapshot(
    release: Release, day: date, gene_key: str, branches: Sequence[Branch], votes: Sequence[np.ndarray]
) -> Snapshot:
    origins, denials = provenance(release.rows), _denials(release, gene_key)
    annotations, rows, below, start = [], [], [], 0
    for branch in branches:
        cells = branch.direct_cells
        annotation_of_row = np.searchsorted(cells, branch.direct.cells)
        annotations.append(
            pd.DataFrame(
                {
                    "branch": np.int8(BRANCHES.index(branch.name)),
                    "gene": hashed(branch.genes)[branch.cell_genes[cells]],
                    "term": branch.hierarchy.terms[branch.cell_terms[cells]],
                    "denied": _denied(branch, *denials),
                }
            )
        )
        rows.append(
            pd.DataFrame({"annotation": start + annotation_of_row, "position": branch.direct.positions})
        )
        below.append(branch.support[cells][:, annotation_of_row])
        start += len(cells)
    table, row_table = pd.concat(annotations, ignore_index=True), pd.concat(rows, ignore_index=True)
    table["key"] = combine(table["gene"], table["term"])
    row_table = row_table.join(_describe_rows(release, origins, row_table["position"].to_numpy()))
    return Snapshot(day, branches, votes, table, row_table, block_diag(below, format="csr"))


def hashed(texts: np.ndarray) -> np.ndarray:
    return pd.util.hash_array(np.asarray(texts, object), categorize=False)


def combine(*keys: pd.Series | np.ndarray) -> np.ndarray:
    """One hash for each combination."""
    combined = np.zeros(len(keys[0]), np.uint64)
    for key in keys:
        combined = pd.util.hash_array(combined * _MIX + np.asarray(key).astype(np.uint64))
    return combined


def _describe_rows(release: Release, origins: pd.DataFrame, positions: np.ndarray) -> pd.DataFrame:
    origins = origins.iloc[positions].reset_index(drop=True)
    keys = {name: hashed(column.cat.categories)[column.cat.codes] for name, column in origins.items()}
    automatic = origins["code"].isin(_AUTOMATIC_CODES).to_numpy()
    hedged = release.rows["qualifier"].str.contains(_HEDGING_QUALIFIERS, case=False).to_numpy(bool)
    return pd.DataFrame(
        {
            "code": origins["code"],
            "code_key": keys["code"],
            # References and groups get renamed, while the database that a pipeline draws on stays.
            "pipeline": combine(keys["code"], np.where(automatic, keys["database"], keys["assigned_by"])),
            "reference": keys["reference"],
            "source": np.where(origins["source"] == "", keys["reference"], keys["source"]),
            "experimental": origins["code"].isin(EXPERIMENTAL_CODES),
            "automatic": automatic,
            "hedged": hedged[positions],
        }
    )


def _denials(release: Release, gene_key: str) -> tuple[np.ndarray, np.ndarray]:
    """The gene and GO number of each NOT row."""
    genes, gene_of_row = release.genes(gene_key)
    negated = release.rows["negated"].to_numpy() & (release.terms >= 0)
    return genes[gene_of_row[negated]], release.ontology.hierarchy.terms[release.terms[negated]]


def _denied(branch: Branch, genes: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """Whether a NOT row stands on each direct annotation's term, or on one above it."""
    rows, columns = find_sorted(branch.genes, genes), find_sorted(branch.hierarchy.terms, terms)
    known = (rows >= 0) & (columns >= 0)
    cells = branch.find(rows[known], columns[known])
    return branch.support[cells[cells >= 0]].sum(axis=0) > 0

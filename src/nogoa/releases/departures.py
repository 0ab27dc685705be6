"""Why annotations left between two releases. A removal is not always a correction."""

from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

from nogoa.releases.branch import Branch
from nogoa.releases.matrices import find_sorted
from nogoa.releases.provenance import every_source
from nogoa.releases.release import Release
from nogoa.vocabulary import BRANCHES

FATES = ("kept", "gene_gone", "term_obsolete", "term_merged", "refined", "removed")
MASS_REMOVAL_KINDS = ("code", "assigned_by", "database", "reference")
_TERM_SPAN = 10**7


class Departures:
    """The usable rows of the earlier release, once for each source, each with its fate in the later one."""

    def __init__(
        self,
        earlier: Release,
        later: Release,
        checked: Iterable[tuple[Branch, np.ndarray]],
        gene_key: str,
        exclude_evidence: Collection[str],
    ):
        """`checked` holds the pair's branches, each with its noisy cells."""
        genes, gene_of_row = earlier.genes(gene_key)
        later_genes, later_gene_of_row = later.genes(gene_key)
        self._later = _rows(later, find_sorted(genes, later_genes)[later_gene_of_row], exclude_evidence)
        rows = _rows(earlier, gene_of_row, exclude_evidence)
        noisy_rows, self._branches = np.zeros(len(earlier.rows), bool), []
        for branch, noisy in checked:
            noisy_rows[branch.direct.positions] = noisy[branch.direct.cells]
            self._branches.append(branch.name)

        successors = later.ontology.resolve(rows["term"].to_numpy())
        causes = {
            "gene_gone": ~np.isin(genes, later_genes)[gene_of_row[rows.index]],
            "term_obsolete": (successors < 0) | (later.ontology.branches[successors] != rows["branch"]),
            "term_merged": later.ontology.hierarchy.terms[successors] != rows["term"],
            "removed": noisy_rows[rows.index],
            "refined": ~rows["annotation"].isin(self._later["annotation"]),
        }
        fates = np.select(
            list(causes.values()), [FATES.index(cause) for cause in causes], FATES.index("kept")
        )
        rows["fate"] = pd.Categorical.from_codes(fates, FATES)
        rows["branch"] = pd.Categorical.from_codes(rows["branch"], BRANCHES)
        self.rows = rows[rows["branch"].isin(self._branches)]

    def by_cause(self) -> pd.DataFrame:
        """For each branch, its distinct direct (gene, term) annotations and how many met each fate."""
        distinct = self.rows.drop_duplicates("annotation")
        counts = distinct.groupby(["branch", "fate"], observed=False).size().unstack().loc[self._branches]
        table = pd.DataFrame(counts.to_numpy(), columns=list(FATES))
        table.insert(0, "annotations", table.sum(axis=1))
        table.insert(0, "branch", self._branches)
        return table

    def mass_removals(self, min_annotations: int = 20, min_share: float = 0.8) -> pd.DataFrame:
        """The codes, groups, with/from databases and references that lost nearly all their annotations.

        `lost` ones no longer have that origin. `removed` ones have no other support left, and count as noise.
        """
        compared = self.rows[self.rows["fate"].isin(["kept", "refined", "removed"])]
        tables = []
        for kind in MASS_REMOVAL_KINDS:
            names, later = compared[kind].cat.categories, self._later[kind].cat
            later_names = names.get_indexer(later.categories)[later.codes]
            span = len(names) + 1
            rows = compared.assign(
                key=compared["annotation"] * span + compared[kind].cat.codes
            ).drop_duplicates("key")
            lost = ~rows["key"].isin(self._later["annotation"] * span + later_names)
            counts = pd.DataFrame({"annotations": 1, "lost": lost, "removed": rows["fate"] == "removed"})
            counts = counts.groupby(rows[kind].astype(str).rename("name")).sum().reset_index()
            tables.append(counts[counts["name"] != ""].assign(kind=kind))
        table = pd.concat(tables).assign(share=lambda counts: counts["lost"] / counts["annotations"])
        table = table[(table["annotations"] >= min_annotations) & (table["share"] >= min_share)]
        table = table.sort_values(["removed", "lost"], ascending=False, kind="stable")
        return table[["kind", "name", "annotations", "lost", "share", "removed"]]


def _rows(release: Release, gene_of_row: np.ndarray, exclude_evidence: Collection[str]) -> pd.DataFrame:
    usable = release.usable_rows(exclude_evidence) & (gene_of_row >= 0)
    sources = every_source(release.rows).set_index("row")
    sources = sources[usable[sources.index]]
    positions = release.terms[sources.index]
    terms = release.ontology.hierarchy.terms[positions]
    return sources.assign(
        term=terms,
        branch=release.ontology.branches[positions],
        annotation=gene_of_row[sources.index].astype(np.int64) * _TERM_SPAN + terms,
    )

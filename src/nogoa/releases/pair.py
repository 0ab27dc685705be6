"""Two releases on their shared genes and ontology, or one release on its own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.errors import InputError
from nogoa.releases.branch import Branch, DirectRows
from nogoa.releases.matrices import binary_matrix, canonical, find_cells, find_sorted
from nogoa.releases.mismatches import refuse_changed_ids, warn_of_order
from nogoa.releases.ontology import Hierarchy, shared_hierarchy
from nogoa.releases.outcome import Outcome
from nogoa.releases.release import Release
from nogoa.settings import checked, checked_gene_key
from nogoa.vocabulary import BRANCHES

# Of the smaller release. Below it, the files name their genes in different ways.
MIN_SHARED_GENES = 0.2


@dataclass(frozen=True)
class BranchPair:
    historical: Branch
    outcome: Outcome

    @property
    def noisy(self) -> np.ndarray:
        return self.outcome.noisy(self.historical)


@dataclass(frozen=True)
class Pair:
    """`row_counts` has, for each release, how many rows were kept and how many dropped for each cause."""

    branches: dict[str, BranchPair]
    row_counts: pd.DataFrame


@dataclass(frozen=True)
class _Rows:
    """The usable rows of a release: positions in it, in the compared genes, and in its ontology."""

    release: Release
    positions: np.ndarray
    genes: np.ndarray
    terms: np.ndarray
    counts: dict[str, int]


def build_pair(
    historical: Release,
    recent: Release,
    gene_key: str = "id",
    exclude_evidence: Collection[str] | None = None,
    branches: Sequence[str] = BRANCHES,
) -> Pair:
    """Compare the genes that have any row in both files, on the terms that both ontologies hold.

    Args:
        historical: The earlier release, which is scored.
        recent: The later release. What it lacks counts as noise.
        gene_key: "id" or "symbol": what shows that two rows are of one gene.
        exclude_evidence: Evidence codes whose rows are left out. By default, ND.
        branches: Any of "BP", "CC" and "MF".

    Example:
        >>> pair = build_pair(read_release("old.gaf", "old.obo"), read_release("new.gaf", "new.obo"))
        >>> pair.branches["CC"].noisy.sum()
    """
    gene_key, exclude_evidence = checked_gene_key(gene_key), checked("exclude_evidence", exclude_evidence)
    branches = checked("branches", branches)
    old_genes, new_genes = historical.genes(gene_key), recent.genes(gene_key)
    genes = np.intersect1d(old_genes[0], new_genes[0])
    if len(genes) < MIN_SHARED_GENES * min(len(old_genes[0]), len(new_genes[0])):
        raise InputError(
            f"{historical.source} and {recent.source} share only {len(genes):,} genes by {gene_key} "
            f"(such as {old_genes[0][0]} in one, {new_genes[0][0]} in the other). If they are of one species "
            f"and name genes differently, set gene_key to {'symbol' if gene_key == 'id' else 'id'}"
        )
    if gene_key == "id":
        refuse_changed_ids(historical, recent, old_genes, new_genes)
    warn_of_order(historical, recent)
    old = _usable_rows(historical, old_genes, genes, exclude_evidence)
    new = _usable_rows(recent, new_genes, genes, exclude_evidence)
    shared = {
        name: shared_hierarchy(historical.ontology.branch(name), recent.ontology.branch(name))
        for name in BRANCHES
    }
    pairs = {}
    for name in branches:
        branch = _branch(name, old, genes, shared[name])
        pairs[name] = BranchPair(branch, Outcome(_recent_matrix(new, genes, branch)))
    shared_terms = np.concatenate([hierarchy.terms for hierarchy in shared.values()])
    counts = [
        _row_counts(old, shared_terms, "historical", unshared="unshared_term"),
        _row_counts(new, shared_terms, "recent", unshared="lifted"),
    ]
    return Pair(pairs, pd.DataFrame(counts).fillna(0))


def build_branches(
    release: Release,
    gene_key: str = "id",
    exclude_evidence: Collection[str] | None = None,
    branches: Sequence[str] = BRANCHES,
) -> dict[str, Branch]:
    """One release alone, with all its genes and its own ontology.

    Args:
        release: As `read_release` gives it.
        gene_key: "id" or "symbol": what shows that two rows are of one gene.
        exclude_evidence: Evidence codes whose rows are left out. By default, ND.
        branches: Any of "BP", "CC" and "MF".

    Example:
        >>> build_branches(read_release("goa_human.gaf.gz", "go-basic.obo"))["MF"].annotations
    """
    gene_key, exclude_evidence = checked_gene_key(gene_key), checked("exclude_evidence", exclude_evidence)
    branches = checked("branches", branches)
    genes = release.genes(gene_key)
    rows = _usable_rows(release, genes, genes[0], exclude_evidence)
    return {name: _branch(name, rows, genes[0], release.ontology.branch(name)) for name in branches}


def _usable_rows(
    release: Release,
    own_genes: tuple[np.ndarray, np.ndarray],
    genes: np.ndarray,
    exclude_evidence: Collection[str],
) -> _Rows:
    row_genes = find_sorted(genes, own_genes[0])[own_genes[1]]
    usable, counts = np.ones(len(row_genes), bool), {}
    for cause, mask in (release.unusable_rows(exclude_evidence) | {"unshared_gene": row_genes < 0}).items():
        counts[cause] = int((mask & usable).sum())
        usable &= ~mask
    return _Rows(release, np.flatnonzero(usable), row_genes[usable], release.terms[usable], counts)


def _row_counts(rows: _Rows, shared_terms: np.ndarray, role: str, unshared: str) -> dict[str, str | int]:
    kept = int(np.isin(rows.release.ontology.hierarchy.terms, shared_terms)[rows.terms].sum())
    counts = {"unshared_term": 0, "lifted": 0} | {unshared: len(rows.terms) - kept}
    return {"release": role, "rows": len(rows.release.rows), "kept": kept, **rows.counts, **counts}


def _branch(name: str, rows: _Rows, genes: np.ndarray, hierarchy: Hierarchy) -> Branch:
    columns = find_sorted(hierarchy.terms, rows.release.ontology.hierarchy.terms)[rows.terms]
    inside = columns >= 0
    annotated, row_genes = np.unique(rows.genes[inside], return_inverse=True)
    direct = binary_matrix(row_genes, columns[inside], (len(annotated), len(hierarchy.terms)))
    annotations = canonical(direct @ hierarchy.ancestors)
    positions = rows.positions[inside].astype(np.int32)
    codes = rows.release.rows["code"].cat
    return Branch(
        name,
        genes[annotated],
        hierarchy,
        annotations,
        DirectRows(
            cells=find_cells(annotations, row_genes, columns[inside]),
            codes=codes.categories.to_numpy(str)[codes.codes.to_numpy()[positions]],
            positions=positions,
        ),
    )


def _recent_matrix(rows: _Rows, genes: np.ndarray, branch: Branch) -> csr_array:
    own, shared = rows.release.ontology.hierarchy, branch.hierarchy
    row_genes = find_sorted(branch.genes, genes)[rows.genes]
    inside = row_genes >= 0
    direct = binary_matrix(row_genes[inside], rows.terms[inside], (len(branch.genes), len(own.terms)))
    # A shared term stands for itself. Any other is lifted to its shared ancestors in its own ontology,
    # so that a move to a new child term is not a removal.
    is_shared = np.isin(own.terms, shared.terms)
    terms, above = own.ancestors.nonzero()
    keep = is_shared[above] & ((terms == above) | ~is_shared[terms])
    columns = np.searchsorted(shared.terms, own.terms[above[keep]])
    lift = binary_matrix(terms[keep], columns, (len(own.terms), len(shared.terms)))
    return canonical(direct @ lift @ shared.ancestors)

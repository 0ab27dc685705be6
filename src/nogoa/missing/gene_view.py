"""The part of the ontology around one gene's suggestions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nogoa.missing.matrix import curated_matrix
from nogoa.releases.matrices import find_sorted
from nogoa.releases.release import Release
from nogoa.vocabulary import BRANCHES

KNOWN, PREDICTED, CONFIRMED, IMPLIED = "Known", "Predicted", "Predicted and confirmed", "Implied"
# More could not be read on one page.
MAX_TERMS = 24


@dataclass(frozen=True)
class GeneView:
    """`terms` has the columns term, name and status. `edges` join a child's position to its parent's."""

    title: str
    terms: pd.DataFrame
    edges: list[tuple[int, int]]


def showcase(suggestions: pd.DataFrame) -> str:
    """The gene of the best confirmed suggestion, or else of the best."""
    return suggestions.sort_values("confirmed", ascending=False, kind="stable")["gene"].iloc[0]


def gene_view(
    release: Release, gene_key: str, suggestions: pd.DataFrame, branch: str | None = None
) -> GeneView:
    """`suggestions` are one gene's, best first, on terms of the release, with `term` as a GO number.

    It shows one branch: as many of the best suggestions as fit, confirmed ones first, with all their ancestors.
    """
    ontology, hierarchy = release.ontology, release.ontology.hierarchy
    ordered = suggestions.sort_values("confirmed", ascending=False, kind="stable")
    predicted, confirmed = ontology.resolve(ordered["term"].to_numpy()), ordered["confirmed"].to_numpy(bool)
    # The deepest of the confirmed suggestions, or of all, has the most to show.
    depths = hierarchy.ancestors[predicted].sum(axis=1) * (confirmed | ~confirmed.any())
    branch = branch or BRANCHES[ontology.branches[predicted[depths.argmax()]]]
    wanted = predicted[ontology.branches[predicted] == BRANCHES.index(branch)]
    shown = np.zeros(0, int)
    for term in wanted:
        grown = np.union1d(shown, hierarchy.ancestors[[term]].indices)
        if len(grown) <= MAX_TERMS or not len(shown):
            shown = grown
    known = curated_matrix(release, gene_key, [], min_genes=1)
    row = find_sorted(known.genes, ordered["gene"].to_numpy(str)[:1])
    own = known.hierarchy.terms[known.annotations[row[row >= 0]].indices]
    states = [
        np.isin(shown, predicted[confirmed]),
        np.isin(shown, predicted),
        np.isin(hierarchy.terms[shown], own),
    ]
    terms = {
        "term": hierarchy.terms[shown],
        "name": ontology.names[shown],
        "status": np.select(states, [CONFIRMED, PREDICTED, KNOWN], IMPLIED),
    }
    children, parents = hierarchy.select(shown).parents.nonzero()
    name = ordered["symbol"].iloc[0] or ordered["gene"].iloc[0]
    title = f"Suggestions for {name} in {branch} ({np.isin(wanted, shown).sum()} of {len(wanted)} drawn)"
    return GeneView(title, pd.DataFrame(terms), list(zip(children.tolist(), parents.tolist(), strict=True)))

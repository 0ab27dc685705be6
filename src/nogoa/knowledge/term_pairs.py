"""Finds the genes that have both terms of a pair that should share no gene."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from nogoa.formats.constraints import TermPair
from nogoa.releases.gene_names import match_names
from nogoa.releases.matrices import binary_matrix
from nogoa.releases.ontology import Ontology


def pair_breaches(
    pairs: Sequence[TermPair], ontology: Ontology, genes: pd.DataFrame, owners: np.ndarray, terms: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the two terms of each broken pair, and the annotations at or below them of the genes with both.

    An annotation is a position in `owners`, which are positions in `genes` (with `gene` and `symbol`),
    and in `terms`, which are positions in `ontology`. A pair with a term that is not live is passed over.
    """
    positions = [ontology.resolve(np.array([*pair.terms, *pair.but_terms])) for pair in pairs]
    involved = np.unique([term for some in positions for term in some if term >= 0]).astype(int)
    below = ontology.hierarchy.ancestors[:, involved]
    relevant = np.flatnonzero(np.diff(below.indptr)[terms])
    owners, terms = owners[relevant], terms[relevant]
    has = (binary_matrix(owners, terms, (len(genes), below.shape[0])) @ below).T.toarray(order="C")
    under = below.T.toarray(order="C")
    named = match_names(genes, [name for pair in pairs for name in pair.but_genes])
    for pair, some in zip(pairs, positions, strict=True):
        if (some[:2] < 0).any() or some[0] == some[1]:
            continue
        one, other, *excuses = np.searchsorted(involved, some[some >= 0])
        both = has[one] & has[other] & ~has[excuses].any(axis=0)
        if pair.but_genes:
            both &= ~genes["gene"].isin(named["gene"][named["name"].isin(pair.but_genes)]).to_numpy()
        if both.any():
            yield some[:2], relevant[both[owners] & (under[one] | under[other])[terms]]

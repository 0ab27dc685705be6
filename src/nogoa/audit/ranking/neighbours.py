"""Each gene's closest genes, found among a few hundred alike ones, so that the cost grows with the file."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from nogoa.audit.texts import joined
from nogoa.signals.dossier import Dossier
from nogoa.signals.misfit import unit_rows

_NAMED, _GROUP_GENES = 3, 700


def closest_genes(dossier: Dossier) -> pd.api.extensions.ExtensionArray:
    """For each gene, the symbols of those of its own kind, RNA or not, whose annotations are most like its own."""
    survey = dossier.survey
    vectors = unit_rows((survey.direct * survey.information) @ dossier.term_vectors)
    is_rna, annotated = dossier.genes["gene_type"].str.contains("RNA").to_numpy(), vectors.any(axis=1)
    pairs = [np.zeros((2, 0), int)]
    for kind in (is_rna, ~is_rna):
        for genes in _groups(vectors, np.flatnonzero(kind & annotated)):
            likeness = vectors[genes] @ vectors[genes].T
            np.fill_diagonal(likeness, -np.inf)
            for _ in range(min(_NAMED, len(genes) - 1)):
                closest = likeness.argmax(axis=1)
                likeness[np.arange(len(genes)), closest] = -np.inf
                pairs.append(np.stack([genes, genes[closest]]))
    genes, others = np.concatenate(pairs, axis=1)
    return joined(genes, dossier.genes["symbol"].iloc[others], survey.gene_count, " ")


def _groups(vectors: np.ndarray, genes: np.ndarray) -> Iterator[np.ndarray]:
    """Halve the genes along their main axis until each part is small."""
    if len(genes) <= _GROUP_GENES:
        yield genes
        return
    sample = vectors[genes[:: len(genes) // _GROUP_GENES]]
    axis = np.linalg.eigh(np.atleast_2d(np.cov(sample.T)))[1][:, -1].astype(np.float32)
    for half in np.array_split(genes[np.argsort(vectors[genes] @ axis, kind="stable")], 2):
        yield from _groups(vectors, half)

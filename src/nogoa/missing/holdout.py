"""Hides annotations, so that one release can test a predictor on its own."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from nogoa.missing.matrix import CuratedMatrix
from nogoa.missing.weighting import term_frequencies
from nogoa.releases.matrices import binary_matrix, canonical, cell_rows


def most_specific(curated: CuratedMatrix) -> np.ndarray:
    """For each cell, whether the gene has no term below it."""
    return term_frequencies(curated) == 1


def hold_out(curated: CuratedMatrix, share: float, seed: int) -> tuple[CuratedMatrix, csr_array]:
    """The matrix without a `share` of its most specific cells and all that only they imply; and what it lost."""
    whole = curated.annotations
    kept = most_specific(curated) & (np.random.default_rng([seed, 3]).random(whole.nnz) >= share)
    leaves = binary_matrix(cell_rows(whole)[kept], whole.indices[kept], whole.shape)
    rest = canonical((leaves @ curated.hierarchy.ancestors) * whole)
    return replace(curated, annotations=rest), canonical(whole > rest)

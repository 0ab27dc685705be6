"""NtN+EC: NtN's values have no fixed range, so they are scaled to 0..1 within each gene first."""

import numpy as np

from nogoa.noise import blend
from nogoa.releases.branch import Branch


def score(branch: Branch, ntn: np.ndarray, evidence: np.ndarray, alpha: float) -> np.ndarray:
    starts = branch.annotations.indptr[:-1]
    lowest = np.minimum.reduceat(ntn, starts)[branch.cell_genes]
    spread = np.maximum.reduceat(ntn, starts)[branch.cell_genes] - lowest
    scaled = np.divide(ntn - lowest, spread, out=np.zeros(len(ntn)), where=spread > 0)
    return blend.score(branch, scaled, evidence, alpha)

"""Random: the floor that every other method should clear."""

import numpy as np

from nogoa.releases.branch import Branch


def score(branch: Branch, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).random(branch.annotations.nnz)

"""SR: a term is suspect when the genes that best rebuild this gene's row lack it."""

import numpy as np

from nogoa.noise.sparse.representation import solve, votes
from nogoa.releases.branch import Branch


def score(branch: Branch, lambda_: float, tolerance: float, threads: int = 1) -> np.ndarray:
    """The paper's V_SR."""
    representation = solve(branch.annotations, penalty=lambda_, tolerance=tolerance, threads=threads)
    return votes(branch.annotations, representation)

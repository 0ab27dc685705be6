"""NoGOA and NoisyGOA+EC: other genes' votes, blended with the evidence weights."""

import numpy as np

from nogoa.releases.branch import Branch


def score(branch: Branch, votes: np.ndarray, evidence: np.ndarray, alpha: float) -> np.ndarray:
    return alpha * votes + (1 - alpha) * evidence

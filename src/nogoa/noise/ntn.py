"""NtN: an annotation is suspect when a low-rank copy of the weighted matrix gives it little."""

import numpy as np

from nogoa.lowrank import cell_values, right_singular_vectors
from nogoa.releases.branch import Branch
from nogoa.releases.matrices import column_counts, with_values


def score(branch: Branch, ntn_rank: int) -> np.ndarray:
    """A term weighs `ln(genes / genes with the term)` times its depth."""
    counts = column_counts(branch.annotations)
    used = np.flatnonzero(counts)
    annotations = branch.annotations[:, used]
    weights = np.log(len(branch.genes) / counts[used]) * branch.hierarchy.depths[used]
    weighted = with_values(annotations, weights[annotations.indices])
    basis = right_singular_vectors(weighted, rank=max(1, min(ntn_rank, min(weighted.shape) // 2)))
    # Rounded, so that ties fall to the GO id and not to rounding noise.
    return cell_values(weighted @ basis, basis, annotations).astype(float).round(5)

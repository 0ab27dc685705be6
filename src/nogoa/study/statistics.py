"""How large a branch is, and how much of it was removed."""

import numpy as np

from nogoa.releases.branch import Branch
from nogoa.releases.matrices import column_counts


def branch_statistics(branch: Branch, noisy: np.ndarray) -> dict[str, int]:
    """`emptied_genes` lost every term of the branch, so the protocol scores them 1 for any method."""
    noisy_counts = np.bincount(branch.cell_genes[noisy], minlength=len(branch.genes))
    return {
        "genes": len(branch.genes),
        "terms": int(np.count_nonzero(column_counts(branch.annotations))),
        "annotations": branch.annotations.nnz,
        "noisy": int(noisy.sum()),
        "noisy_genes": int(np.count_nonzero(noisy_counts)),
        "emptied_genes": int((noisy_counts == np.diff(branch.annotations.indptr)).sum()),
    }

"""Cell scores with their genes and terms named."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from nogoa.releases.branch import Branch
from nogoa.vocabulary import go_id


def score_table(branch: Branch, scores: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """A row for each direct annotation, with its gene and term, and a column for each method.

    Args:
        branch: The branch that was scored.
        scores: What `score_methods` returned for it.

    Example:
        >>> score_table(branch, scores).nsmallest(20, "NoGOA")  # doctest: +SKIP
    """
    cells = branch.direct_cells
    names = {
        "gene": branch.genes[branch.cell_genes[cells]],
        "term": [go_id(number) for number in branch.hierarchy.terms[branch.cell_terms[cells]]],
    }
    return pd.DataFrame(names | {method: values[cells] for method, values in scores.items()})

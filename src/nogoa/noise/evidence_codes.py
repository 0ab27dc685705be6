"""EC: an annotation is suspect when only unstable evidence codes support it."""

from collections.abc import Mapping

import numpy as np

from nogoa.releases.branch import Branch
from nogoa.releases.matrices import row_maxima

# The first author's table, for a period with no history.
FIXED_WEIGHTS = (
    dict.fromkeys(["TAS", "EXP", "IDA", "IPI", "IMP", "IGI", "IEP"], 1.0)
    | {"NAS": 0.8}
    | dict.fromkeys(["RCA", "IGC", "IBA", "IBD", "IKR", "IRD", "IC", "IEA"], 0.6)
    | dict.fromkeys(["ISA", "ISO", "ISM", "ISS", "ND"], 0.4)
)


def score(branch: Branch, evidence_weights: Mapping[str, float]) -> np.ndarray:
    """The paper's A_ec: the largest weight among the direct annotations at or below a cell."""
    codes, code_of_row = np.unique(branch.direct.codes, return_inverse=True)
    weights = np.array([evidence_weights.get(code, 1.0) for code in codes])
    return row_maxima(branch.support, branch.best_of_rows(weights[code_of_row]))

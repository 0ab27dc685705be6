"""Chooses k on held-out cells. The paper's own area only rises with k, so it cannot."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nogoa.missing.evaluation.roc import empty_cells, roc, scores_needed
from nogoa.missing.holdout import hold_out
from nogoa.missing.matrix import CuratedMatrix
from nogoa.missing.projections import tsvd, usable_ranks
from nogoa.missing.ranking import rounded, sweep
from nogoa.missing.scores import product
from nogoa.missing.weighting import weigh
from nogoa.releases.matrices import cell_rows

# These hold thousands of held-out cells, and more would only take longer.
_GENES_SCORED = 4000


def choose_rank(
    curated: CuratedMatrix, weighting: str, candidates: Sequence[int], share: float, seed: int
) -> pd.DataFrame:
    """The area under the ROC curve of the held-out cells at each `k`, from one decomposition."""
    ranks = usable_ranks(candidates, curated.annotations.shape)
    rest, hidden = hold_out(curated, share, seed)
    widest = tsvd(weigh(rest, weighting), ranks[-1])
    genes = np.random.default_rng([seed, 6]).permutation(len(curated.genes))[:_GENES_SCORED]
    widest = product(widest.left[genes], widest.rights[0])
    annotations, hidden = curated.annotations[genes], hidden[genes]
    unannotated, areas = empty_cells(annotations), []
    for model in map(widest.truncated, ranks):
        best = sweep(model, annotations, scores_needed(unannotated), listed=0).scores
        areas.append(roc(rounded(model.at(cell_rows(hidden), hidden.indices)), best, unannotated)[1])
    chosen = np.arange(len(ranks)) == np.argmax(np.nan_to_num(areas))
    return pd.DataFrame({"k": ranks, "held_out": hidden.nnz, "held_out_auc": areas, "best": chosen})


def best_rank(table: pd.DataFrame) -> int:
    return int(table["k"][table["best"]].item())

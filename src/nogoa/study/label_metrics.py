"""Six measures of predicted terms against true ones. Both are sparse, genes by terms; no score means 0."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from nogoa.releases.matrices import cell_rows, column_counts, find_cells, with_values

LABEL_METRICS = ("MicroAvgF1", "MacroAvgF1", "AvgPrec", "AvgROC", "Fmax", "Smin")
LOWER_IS_BETTER = ("Smin",)
THRESHOLDS = np.arange(0.01, 1, 0.01)
_CELLS_A_BLOCK = 1 << 20


def label_metrics(scores: csr_array, truth: csr_array, information: np.ndarray) -> dict[str, float]:
    """Every gene must have a true term. `information` is each term's information accretion."""
    if not truth.shape[0]:
        return dict.fromkeys(LABEL_METRICS, np.nan)
    values = (
        *top_k_f1(scores, truth),
        ranking_precision(scores, truth),
        mean_auc(scores, truth),
        *fmax_and_smin(scores, truth, information),
    )
    return dict(zip(LABEL_METRICS, values, strict=True))


def top_k_f1(scores: csr_array, truth: csr_array) -> tuple[float, float]:
    """Micro and macro F1 of each gene's K best terms, K being the mean number of true ones, rounded up.

    Ties go to the lower GO id. The macro mean is over the terms that some gene truly has.
    """
    k = -(-truth.nnz // truth.shape[0])
    predicted, correct = np.zeros((2, truth.shape[1]))
    for block, true in _blocks(scores, truth):
        rows = cell_rows(block)
        order = np.argsort(_keys(rows, block.data), kind="stable")
        chosen = order[np.arange(block.nnz) - block.indptr[rows] < k]
        terms = block.indices[chosen]
        predicted += np.bincount(terms, minlength=len(predicted))
        correct += np.bincount(terms[find_cells(true, rows[chosen], terms) >= 0], minlength=len(correct))
    actual = column_counts(truth)
    macro = 2 * correct[actual > 0] / (predicted + actual)[actual > 0]
    return float(2 * correct.sum() / (predicted.sum() + truth.nnz)), float(macro.mean())


def ranking_precision(scores: csr_array, truth: csr_array) -> float:
    """Label ranking average precision."""
    total = 0.0
    for block, true in _blocks(scores, truth):
        rows, true_scores = _true_scores(block, true)
        rank = _above(block, rows, true_scores, ties=True)
        rank_among_true = _above(with_values(true, true_scores), rows, true_scores, ties=True)
        rank[true_scores == 0] = truth.shape[1]
        total += (rank_among_true / rank / np.diff(true.indptr)[rows]).sum()
    return total / truth.shape[0]


def mean_auc(scores: csr_array, truth: csr_array) -> float:
    """The mean area under the ROC curve, over the terms that some genes have and some lack."""
    genes, areas = truth.shape[0], []
    for block, true in _blocks(csr_array(scores.T), csr_array(truth.T)):
        rows, true_scores = _true_scores(block, true)
        higher = _above(block, rows, true_scores, ties=False)
        not_lower = np.where(true_scores == 0, genes, _above(block, rows, true_scores, ties=True))
        ranks = genes - (higher + not_lower - 1) / 2
        positives = np.diff(true.indptr).astype(float)
        wins = np.bincount(rows, ranks, len(positives)) - positives * (positives + 1) / 2
        pairs = positives * (genes - positives)
        areas.append(wins[pairs > 0] / pairs[pairs > 0])
    defined = np.concatenate(areas)
    return float(defined.mean()) if len(defined) else np.nan


def fmax_and_smin(scores: csr_array, truth: csr_array, information: np.ndarray) -> tuple[float, float]:
    """As CAFA defines them: precision over the genes with a prediction, all else over every gene."""
    precision, recall, covered, predicted_bits, correct_bits = np.zeros((5, len(THRESHOLDS)))
    for block, true in _blocks(scores, truth):
        true_rows, true_scores = _true_scores(block, true)
        predicted, bits = _at_thresholds(block, cell_rows(block), block.data, information)
        correct, true_bits = _at_thresholds(true, true_rows, true_scores, information)
        precision += (correct / np.maximum(predicted, 1)).sum(axis=0)
        recall += (correct / np.diff(true.indptr)[:, None]).sum(axis=0)
        covered += (predicted > 0).sum(axis=0)
        predicted_bits, correct_bits = predicted_bits + bits, correct_bits + true_bits
    genes = truth.shape[0]
    precision, recall = precision / np.maximum(covered, 1), recall / genes
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-300)
    distance = (
        np.hypot(information[truth.indices].sum() - correct_bits, predicted_bits - correct_bits) / genes
    )
    return float(f1.max()), float(distance[covered > 0].min() if covered.any() else distance[0])


def _blocks(scores: csr_array, truth: csr_array) -> Iterator[tuple[csr_array, csr_array]]:
    rows = scores.shape[0]
    step = max(1, min(8192, _CELLS_A_BLOCK * rows // max(scores.nnz, 1)))
    for start in range(0, rows, step):
        yield scores[start : start + step], truth[start : start + step]


def _true_scores(scores: csr_array, truth: csr_array) -> tuple[np.ndarray, np.ndarray]:
    rows = cell_rows(truth)
    return rows, np.append(scores.data, 0)[find_cells(scores, rows, truth.indices)]


def _keys(rows: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Sorts by row, then by descending value. The bits of a positive float sort as it does."""
    return (rows.astype(np.int64) << 32) - values.astype(np.float32).view(np.int32)


def _above(scores: csr_array, rows: np.ndarray, values: np.ndarray, ties: bool) -> np.ndarray:
    """How many stored scores of each given row are above, or also equal to, the given value."""
    keys = np.sort(_keys(cell_rows(scores), scores.data))
    return np.searchsorted(keys, _keys(rows, values), "right" if ties else "left") - scores.indptr[rows]


def _at_thresholds(
    cells: csr_array, rows: np.ndarray, values: np.ndarray, information: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """At each threshold, each row's number of values that reach it, and the information of all of those."""
    width = len(THRESHOLDS) + 1
    # Rounding finds the nearest threshold; one comparison then says whether it is reached.
    nearest = np.clip(np.rint(values * width).astype(np.intp), 1, width - 1)
    reached = nearest - (values < THRESHOLDS[nearest - 1])
    counts = np.bincount(rows * np.intp(width) + reached, minlength=cells.shape[0] * width).reshape(-1, width)
    bits = np.bincount(reached, information[cells.indices], width)
    return counts[:, :0:-1].cumsum(axis=1)[:, ::-1], bits[:0:-1].cumsum()[::-1]

"""How much worse a term fits the rest of its gene than it fits the term's other genes."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nogoa.signals.survey import Survey, indicator

RANK = 64
# A few thousand genes show the main axes as well as all of them do.
_SAMPLED_GENES = 10_000
_BLOCK_GENES = 512
_TINY = 1e-3


@dataclass(frozen=True)
class Fit:
    """For each annotation, the cosine between its term and its gene's rest, and how far that falls short.

    The rest is the sum of the gene's terms from other origins. Where its `length` is 0, `misfit` is too.
    """

    cosine: np.ndarray
    misfit: np.ndarray
    length: np.ndarray


def coannotation_vectors(survey: Survey) -> np.ndarray:
    """A unit vector for each term. Terms whose genes are alike get vectors that are alike."""
    axes = main_axes(survey.propagated * survey.information)
    return unit_rows(survey.ancestors @ (axes * survey.information[:, None]))


def fit(survey: Survey, term_vectors: np.ndarray, gene_vectors: np.ndarray | None = None) -> Fit:
    """`gene_vectors` are added to every rest of their gene. Example: `fit(survey, coannotation_vectors(survey))`"""
    weighted = term_vectors * (survey.information[:, None] / 8)
    cosine, length = np.zeros((2, survey.count), np.float32)
    starts = survey.direct.indptr
    for first in range(0, survey.gene_count, _BLOCK_GENES):
        last = min(first + _BLOCK_GENES, survey.gene_count)
        block = slice(starts[first], starts[last])
        if block.start == block.stop:
            continue
        terms, batches = survey.terms[block], survey.batches[block] - survey.batches[block.start]
        wholes = survey.direct[first:last] @ weighted
        if gene_vectors is not None:
            wholes += gene_vectors[first:last]
        owners = np.empty(batches.max() + 1, int)
        owners[batches] = survey.genes[block] - first
        rests = wholes[owners] - indicator(batches, terms, (len(owners), survey.term_count)) @ weighted
        length[block] = np.sqrt(np.einsum("ij,ij->i", rests, rests))[batches]
        cosine[block] = np.einsum("ij,ij->i", rests[batches], term_vectors[terms])
    has_rest = length > _TINY
    cosine /= np.maximum(length, _TINY)
    expected = survey.peer_mean(cosine, has_rest)
    return Fit(np.where(has_rest, cosine, expected), (expected - cosine) * has_rest, length * has_rest)


def main_axes(matrix: csr_array) -> np.ndarray:
    """Roughly the leading right singular vectors of the matrix with its rows scaled to length 1.

    `lowrank` is more exact, but loading its compiled kernels takes longer than a small audit.
    """
    matrix = unit_sparse_rows(csr_array(matrix)[:: -(-matrix.shape[0] // _SAMPLED_GENES)])
    transposed = matrix.T.tocsr()
    axes = np.random.default_rng(0).standard_normal((matrix.shape[1], RANK), np.float32)
    for _ in range(2):
        axes = transposed @ (matrix @ axes)
        sizes, turn = np.linalg.eigh((axes.T @ axes).astype(float))
        real = sizes > 1e-6 * sizes.max(initial=0)
        axes = axes @ (turn[:, real] / np.sqrt(sizes[real])).astype(np.float32)
    return axes


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]


def unit_sparse_rows(matrix: csr_array) -> csr_array:
    matrix = csr_array(matrix, dtype=np.float32, copy=True)
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data /= np.repeat(np.maximum(lengths, 1e-9), np.diff(matrix.indptr))
    return matrix

"""The stages inside the commands, and their peers.

Each function loads its inputs, and returns the work to time and the factor that scales a sample to the whole.
"""

import math
from collections.abc import Callable
from types import SimpleNamespace

import numpy as np
import solver
from inputs import Inputs, stand_in_votes
from measuring import Work
from scipy.sparse import csr_array

from nogoa.releases.matrices import binary_matrix, column_counts
from nogoa.settings import defaults

SETTINGS = defaults()
# Quadratic stages run whole up to this many genes, and on a sample beyond.
_WHOLE_GENES = 25_000
_FMAX_GENES = 300


def read_obo(inputs: Inputs) -> Work:
    from nogoa.releases.ontology import read_ontology

    path = inputs.files(1)[1]
    return lambda: read_ontology(path), 1


def read_obo_goatools(inputs: Inputs) -> Work:
    from goatools.obo_parser import GODag

    path = inputs.files(1)[1]
    return lambda: GODag(str(path), optional_attrs={"relationship"}, prt=None), 1


def solve(inputs: Inputs) -> Work:
    from nogoa.noise.sparse import representation

    annotations = inputs.pair().historical.annotations
    representation.solve(annotations[:200])
    if annotations.shape[0] <= _WHOLE_GENES:
        return lambda: representation.solve(annotations), 1
    # A share pays for all the preparation, so an empty share is timed too.
    shares = annotations.shape[0] // 1000
    preparation = solver.timed(representation.solve, annotations, part=(10**9, 10**9 + 1)).cpu

    def estimate() -> float:
        share = solver.timed(representation.solve, annotations, part=(shares // 2, shares)).cpu
        return preparation + (share - preparation) * shares

    return estimate, math.nan


def solve_scipy(inputs: Inputs) -> Work:
    return _sampled_solver(inputs, solver.time_scipy_loop)


def solve_celer(inputs: Inputs) -> Work:
    return _sampled_solver(inputs, solver.time_celer)


def neighbours(inputs: Inputs) -> Work:
    from nogoa.noise.neighbours import nearest_genes

    annotations = inputs.pair().historical.annotations
    nearest_genes(annotations[:200], 5)
    first = min(annotations.shape[0], _WHOLE_GENES)
    return lambda: nearest_genes(annotations, 5, first=first), annotations.shape[0] / first


def neighbours_sklearn(inputs: Inputs) -> Work:
    from sklearn.neighbors import NearestNeighbors

    matrix = solver.peer_matrix(inputs.pair().historical.annotations)
    first = min(matrix.shape[0], 2000)
    search = NearestNeighbors(n_neighbors=6, metric="cosine").fit(matrix)
    return lambda: search.kneighbors(matrix[:first]), matrix.shape[0] / first


def svd(inputs: Inputs) -> Work:
    from nogoa.noise import ntn

    branch = inputs.pair().historical
    return lambda: ntn.score(branch, SETTINGS.ntn_rank), 1


def svd_sklearn(inputs: Inputs) -> Work:
    """The decomposition alone, where NtN also reads off each cell."""
    from sklearn.decomposition import TruncatedSVD

    matrix = solver.peer_matrix(inputs.pair().historical.annotations)
    return lambda: TruncatedSVD(min(500, min(matrix.shape) // 2), random_state=0).fit_transform(matrix), 1


def sweeps(inputs: Inputs) -> Work:

    from nogoa.noise.evidence_ratios import count_by_code, evidence_table
    from nogoa.study.sensitivity import Sweep

    matrices, grids = inputs.pair(), SETTINGS.sweeps.as_config()
    branch, noisy = matrices.historical, matrices.noisy
    evidence = evidence_table([count_by_code(branch, removed=noisy)])
    return lambda: Sweep(branch, noisy, stand_in_votes(branch), evidence, SETTINGS).table(grids), 1


def departures(inputs: Inputs) -> Work:
    from nogoa.releases.departures import Departures

    releases = inputs.release(0), inputs.release(1)
    checked = [(matrices.historical, matrices.noisy) for matrices in inputs.pairs()]
    return lambda: Departures(*releases, checked, inputs.rows.gene_key, ["ND"]).mass_removals(), 1


def function_prediction(inputs: Inputs) -> Work:
    from nogoa.study.function_prediction import compare_cleaning

    matrices = inputs.pair()
    branch, recent = matrices.historical, matrices.outcome.annotations
    network = _simulated_network(len(branch.genes))
    return lambda: compare_cleaning(branch, recent, network, stand_in_votes(branch) < 0.002), 1


def fmax(inputs: Inputs) -> Work:
    from nogoa.study.label_metrics import fmax_and_smin

    scores, truth, information, scale = _prediction(inputs)
    return lambda: fmax_and_smin(scores, truth, information), scale


def fmax_cafaeval(inputs: Inputs) -> Work:
    """Its metric kernel alone, on dense matrices that are ready: no file is read. It runs once for each metric."""
    from cafaeval.evaluation import compute_metrics

    scores, truth, information, scale = _prediction(inputs, _FMAX_GENES)
    predicted, true = (SimpleNamespace(matrix=matrix.toarray()) for matrix in (scores, truth))
    terms = np.arange(truth.shape[1])
    thresholds = np.arange(0.01, 1, 0.01)
    return lambda: [
        compute_metrics(predicted, true, thresholds, terms, bits, 1) for bits in (None, information)
    ], scale


def learned(inputs: Inputs) -> Work:
    """Learning from one pair, and scoring its earlier release again."""
    from nogoa.study.learned.forecast import forecast_withdrawals
    from nogoa.study.learned.pairs import PastPair

    rows = inputs.rows
    past = PastPair(inputs.release(0), inputs.pairs(), rows.earlier.date, rows.later.date)
    return lambda: forecast_withdrawals(past.earlier, past.next_day, [past], rows.gene_key, SETTINGS), 1


def missing_tsvd(inputs: Inputs) -> Work:
    from missing import our_top

    weights = _curated_weights(inputs)
    return lambda: our_top(weights, 500), 1


def missing_tsvd_sklearn(inputs: Inputs) -> Work:
    from missing import peer_top

    weights = _curated_weights(inputs)
    return lambda: peer_top(weights, 500), 1


def missing_plsa(inputs: Inputs) -> Work:
    from nogoa.missing import plsa

    weights = _curated_weights(inputs)
    plsa.improve(weights[:10], plsa.random_topics((10, weights.shape[1]), 500, 0))
    topics = plsa.random_topics(weights.shape, 500, 0)
    return lambda: plsa.improve(weights, topics), 1


def negative_rules(inputs: Inputs) -> Work:
    from nogoa.associations.genes import gene_records, read_genome
    from nogoa.associations.search import find_rules
    from nogoa.associations.thresholds import Thresholds

    records = gene_records([read_genome(inputs.release(1), "", inputs.rows.gene_key, ["ND"])], {}).records
    find_rules(records, "negative", Thresholds(1))
    return lambda: find_rules(records, "negative", Thresholds()), 1


def _curated_weights(inputs: Inputs) -> csr_array:
    from nogoa.missing.matrix import curated_matrix
    from nogoa.missing.weighting import weigh

    return weigh(curated_matrix(inputs.release(1), inputs.rows.gene_key, [], 3), "none")


def _sampled_solver(inputs: Inputs, peer: Callable[[csr_array, np.ndarray], float]) -> Work:
    annotations = inputs.pair().historical.annotations
    genes = solver.sample_genes(annotations, 100 if annotations.shape[0] <= _WHOLE_GENES else 8)
    return lambda: peer(annotations, genes), math.nan


def _simulated_network(genes: int) -> csr_array:
    """Random, with ten neighbours a gene."""
    ends = np.random.default_rng(0).integers(genes, size=(2, 5 * genes))
    return binary_matrix(ends.ravel(), ends[::-1].ravel(), (genes, genes))


def _prediction(inputs: Inputs, sample: int | None = None) -> tuple[csr_array, csr_array, np.ndarray, float]:
    from nogoa.study.function_prediction import information_accretion, neighbour_shares

    matrices = inputs.pair()
    branch, truth = matrices.historical, matrices.outcome.annotations
    genes, terms = (
        np.flatnonzero(np.diff(truth.indptr)),
        np.flatnonzero(column_counts(branch.annotations + truth)),
    )
    scores = neighbour_shares(
        _simulated_network(len(branch.genes))[genes[:sample]], branch.annotations[:, terms]
    )
    return (
        scores,
        truth[genes[:sample]][:, terms],
        information_accretion(branch)[terms],
        len(genes) / scores.shape[0],
    )


# Each stage, then its peers.
STAGES: dict[str, dict[str, Callable[[Inputs], Work]]] = {
    "Read OBO": {"nogoa": read_obo, "goatools": read_obo_goatools},
    "Solver, BP": {"nogoa": solve, "SciPy loop": solve_scipy, "celer": solve_celer},
    "Neighbours, BP": {"nogoa": neighbours, "scikit-learn": neighbours_sklearn},
    "NtN, BP": {"nogoa": svd, "scikit-learn": svd_sklearn},
    "Sweeps, BP": {"nogoa": sweeps},
    "Departures": {"nogoa": departures},
    "Function prediction, BP": {"nogoa": function_prediction},
    "Fmax and Smin, BP": {"nogoa": fmax, "cafaeval": fmax_cafaeval},
    "Learned, from one pair": {"nogoa": learned},
    "Missing: tSVD and its top 500": {"nogoa": missing_tsvd, "scikit-learn": missing_tsvd_sklearn},
    "Missing: a pass of pLSA": {"nogoa": missing_plsa},
    "Negative rules": {"nogoa": negative_rules},
}

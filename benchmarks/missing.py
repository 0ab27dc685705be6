"""tSVD and pLSA against scikit-learn, and the suggestions for one release, in CPU seconds on one thread.

python benchmarks/missing.py GAF OBO [--rank 500] [--repeats 3]
"""

import argparse
import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import linalg
from scipy.sparse import csr_array
from sklearn.decomposition import NMF, TruncatedSVD
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from nogoa.missing import plsa
from nogoa.missing.matrix import curated_matrix
from nogoa.missing.projections import tsvd
from nogoa.missing.ranking import DECIMALS, sweep
from nogoa.missing.suggesting import Suggester
from nogoa.missing.weighting import weigh
from nogoa.releases.release import read_release
from nogoa.settings import defaults

TOP = 500
PASSES = 4


def timed(work: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    """The least CPU time of some runs, which leaves out compilation, and the result."""
    seconds = []
    for _ in range(repeats):
        started = time.process_time()
        result = work()
        seconds.append(time.process_time() - started)
    return min(seconds), result


def dense_top(scores: np.ndarray, annotations: csr_array) -> np.ndarray:
    scores[annotations.nonzero()] = -np.inf
    return np.argpartition(scores.ravel(), -TOP)[-TOP:]


def our_top(weights: csr_array, rank: int) -> np.ndarray:
    best = sweep(tsvd(weights, rank), weights, TOP, TOP).best
    return best.genes * weights.shape[1] + best.terms


def peer_top(weights: csr_array, rank: int) -> np.ndarray:
    model = TruncatedSVD(rank, random_state=0)
    return dense_top(model.inverse_transform(model.fit_transform(weights)), weights)


def exact_top(weights: csr_array, rank: int) -> np.ndarray:
    """With any cells that tie for its last place."""
    dense = weights.toarray().astype(float)
    basis = linalg.eigh(dense.T @ dense, driver="evd")[1][:, -rank:]
    scores = (dense @ basis @ basis.T).round(DECIMALS)
    last = scores.ravel()[dense_top(scores, weights)].min()
    return np.flatnonzero(scores >= last)


def compare_tsvd(weights: csr_array, rank: int, repeats: int) -> dict[str, float]:
    exact = exact_top(weights, rank)
    ours, our_list = timed(lambda: our_top(weights, rank), repeats)
    peer, peer_list = timed(lambda: peer_top(weights, rank), repeats)
    return {
        "seconds": ours,
        "peer_seconds": peer,
        "speed_up": peer / ours,
        "share_of_exact": np.isin(our_list, exact).mean(),
        "peer_share_of_exact": np.isin(peer_list, exact).mean(),
    }


def compare_plsa(weights: csr_array, rank: int, repeats: int) -> dict[str, float]:
    """NMF's set-up is taken off, as the difference between a longer and a shorter run."""

    def peer_run(passes: int) -> None:
        model = NMF(rank, init="random", solver="mu", beta_loss="kullback-leibler", max_iter=passes, tol=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.set_params(random_state=0).fit(weights)

    topics = plsa.random_topics(weights.shape, rank, 0)
    ours = timed(lambda: [plsa.improve(weights, topics) for _ in range(PASSES)], repeats)[0] / PASSES
    peer = (timed(lambda: peer_run(1 + PASSES), repeats)[0] - timed(lambda: peer_run(1), repeats)[0]) / PASSES
    return {"seconds": ours, "peer_seconds": peer, "speed_up": peer / ours}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gaf")
    parser.add_argument("obo")
    parser.add_argument("--rank", type=int, default=500)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    release = read_release(arguments.gaf, arguments.obo)
    # Both sides get the same single-precision matrix.
    weights = weigh(curated_matrix(release, "id", [], 3), "none")
    print(f"{weights.shape[0]:,} genes, {weights.shape[1]:,} terms, {weights.nnz:,} annotations")
    with threadpool_limits(1):
        for name, compare in (("tSVD with its top 500", compare_tsvd), ("A pass of pLSA", compare_plsa)):
            figures = compare(weights, arguments.rank, arguments.repeats)
            print(f"{name}: " + ", ".join(f"{key} {value:.3g}" for key, value in figures.items()))
        seconds, _ = timed(lambda: Suggester(release, "id", defaults()).suggestions(), arguments.repeats)
        print(f"Learned's suggestions with their reasons: seconds {seconds:.3g}")


if __name__ == "__main__":
    main()

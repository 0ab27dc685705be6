"""Fits the paper's methods to one weighted matrix."""

import logging
from collections.abc import Collection, Iterator

from scipy.sparse import csr_array

from nogoa.missing import plsa
from nogoa.missing.projections import sim, tsvd, usable_rank
from nogoa.missing.scores import Factors
from nogoa.settings import MissingSettings

log = logging.getLogger(__name__)


def fit_methods(
    weights: csr_array, methods: Collection[str], rank: int, settings: MissingSettings, seed: int
) -> Iterator[tuple[str, Factors]]:
    """One at a time, since each is large."""
    if "tSVD" in methods or "SIM" in methods:
        whole = tsvd(weights, usable_rank(rank, weights.shape))
        if "tSVD" in methods:
            yield "tSVD", whole
        if "SIM" in methods:
            yield "SIM", sim(weights, whole, settings.clusters)
    if "pLSAnorm" in methods:
        count = usable_rank(settings.topics, weights.shape)
        topics, likelihoods = plsa.fit(weights, count, settings.plsa_passes, settings.plsa_tolerance, seed)
        log.debug("pLSA took %d passes, to a log-likelihood of %.1f", len(likelihoods), likelihoods[-1])
        yield "pLSAnorm", plsa.normalised(topics)

"""Whether the term belongs with the gene's other terms, by the genes that they share and by their words."""

from collections.abc import Iterator

import numpy as np

from nogoa.audit.ranking.signal import Signal, Topic, against, in_favour
from nogoa.releases.matrices import cell_rows, entry_maxima, with_values
from nogoa.signals.dossier import Dossier
from nogoa.signals.misfit import Fit, fit, main_axes, unit_rows, unit_sparse_rows
from nogoa.signals.survey import Survey, mean_of_others, pair_numbers, values_at
from nogoa.signals.words import rarities


def signals(dossier: Dossier) -> Iterator[Signal]:
    survey, wording = dossier.survey, dossier.wording
    yield from _fit_signals("coannotation", survey, fit(survey, dossier.term_vectors))

    gene_words = survey.direct @ wording.term_weights
    axes = main_axes(unit_sparse_rows(gene_words * rarities(gene_words)) + 0.5 * wording.description_weights)
    described = 2 * unit_rows(wording.description_weights @ axes)
    yield from _fit_signals("wording", survey, fit(survey, unit_rows(wording.term_weights @ axes), described))

    expected = dossier.companions[survey.terms]
    lacking = expected.data * (
        1 - values_at(survey.propagated, survey.genes[cell_rows(expected)], expected.indices)
    )
    share = with_values(expected, lacking).sum(axis=1) / (expected.sum(axis=1) + 3)
    yield against(Topic.COMPANIONS, "companions_lacked", share)
    yield against(Topic.COMPANIONS, "companions_lacked_beyond_peers", -survey.shortfall(share))
    yield against(Topic.COMPANIONS, "chief_companion_lacked", entry_maxima(expected, lacking))


def _fit_signals(name: str, survey: Survey, found: Fit) -> Iterator[Signal]:
    spread = np.sqrt(survey.peer_mean(found.misfit**2, found.length > 0, prior=8).clip(0) + 1e-4)
    claims = pair_numbers(survey.origins, survey.terms)
    yield against(Topic.MISFIT, f"{name}_misfit", found.misfit)
    yield against(Topic.MISFIT, f"{name}_misfit_scaled", found.misfit / spread)
    yield against(
        Topic.MISFIT, f"{name}_misfit_in_gene", found.misfit - mean_of_others(found.misfit, survey.genes, 0)
    )
    yield in_favour(Topic.MISFIT, f"{name}_cosine", found.cosine)
    yield Signal(f"{name}_misfit_of_origin", mean_of_others(found.misfit, claims, 0))
    yield Signal(f"{name}_peers_cosine", found.cosine + found.misfit)
    yield Signal(f"{name}_rest_length", found.length)

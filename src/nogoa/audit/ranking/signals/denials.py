"""What NOT rows say: the gene's own, and those of other genes on the same terms."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from nogoa.audit.ranking.signal import Signal, Topic, against
from nogoa.releases.matrices import canonical, cell_rows, column_counts, entry_maxima
from nogoa.signals.dossier import Dossier
from nogoa.signals.survey import indicator, mean_of_others, values_at


def denied_terms(dossier: Dossier) -> csr_array:
    """Genes by the terms of their NOT rows."""
    denials = dossier.inventory.denials
    shape = (len(dossier.inventory.genes), dossier.survey.term_count)
    return indicator(denials["gene"], np.searchsorted(dossier.used, denials["term"]), shape)


def signals(dossier: Dossier) -> Iterator[Signal]:
    survey, denied = dossier.survey, denied_terms(dossier)
    near = canonical(denied @ survey.ancestors)
    has_denial = np.diff(denied.indptr)[survey.genes] > 0
    paths = survey.paths[has_denial]
    entries = (survey.genes[has_denial][cell_rows(paths)], paths.indices)
    above, shared = np.zeros((2, survey.count))
    above[has_denial] = entry_maxima(paths, values_at(denied, *entries))
    shared[has_denial] = entry_maxima(paths, paths.data * (values_at(near, *entries) > 0))
    yield against(Topic.DENIED, "denied", above)
    yield against(
        Topic.DENIED, "nearness_of_denial", shared / np.maximum(survey.information[survey.terms], 0.1)
    )
    rates = column_counts(near) / (survey.genes_per_term + 10)
    worst = entry_maxima(survey.ancestors, rates[survey.ancestors.indices])
    yield against(Topic.RELATIVES_DENIED, "term_denial_rate", worst[survey.terms])
    yield Signal("origin_genes_with_denials", mean_of_others(has_denial, survey.origins, 0))

"""The terms that usually go with each term."""

import numpy as np
from scipy.sparse import csr_array

from nogoa.releases.matrices import canonical, cell_rows
from nogoa.signals.survey import Survey, indicator

# A companion is this telling, in bits, and is judged from at most this many of the term's genes.
_COMPANION_BITS, _COMPANION_GENES = 4, 12


def companions(survey: Survey) -> csr_array:
    """For each term, the telling terms that most of its genes are given too, weighed by their bits and that share."""
    by_term = survey.direct.T.tocsr()
    terms, sizes = cell_rows(by_term), np.diff(by_term.indptr)
    sampled = (np.arange(by_term.nnz) - by_term.indptr[terms]) % -(-sizes[terms] // _COMPANION_GENES) == 0
    sampled &= sizes[terms] > 1
    sample = indicator(terms[sampled], by_term.indices[sampled], by_term.shape)
    shared = sample @ canonical(survey.direct * (survey.information > _COMPANION_BITS))
    sizes = np.diff(sample.indptr)[cell_rows(shared)]
    shared.data *= (shared.data >= sizes / 2 + 1) * survey.information[shared.indices] / (sizes + 1)
    shared.eliminate_zeros()
    return canonical(shared - shared * survey.ancestors)

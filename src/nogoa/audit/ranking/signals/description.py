"""What the gene's description, its symbol's family and its complexes lead one to expect."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.audit.ranking.signal import Signal, Topic, against, in_favour
from nogoa.audit.ranking.signals.roles import COMPLEX
from nogoa.releases.matrices import canonical, cell_rows, column_counts, entry_maxima, with_values
from nogoa.signals.dossier import Dossier
from nogoa.signals.survey import Survey, indicator, values_at
from nogoa.signals.words import rarities

_INACTIVE = (
    r"inactive|pseudo(?:gene|kinase|phosphatase|protease)|non-?catalytic|non-?functional|catalytically"
)
_HINTS = {
    "subunit": r"subunit|component|complex",
    "partner": r"regulat|accessory|activator|inhibitor|adapt[eo]r|associated|interacting|binding|assembly|scaffold",
    "lookalike": r"-like|homolog|related|similar|domain|family",
    "uncertain": r"putative|probable|uncharacter|unknown|dubious|hypothetical",
    "enzyme": r"ase\b",
    "catalytic": r"(?:^|[ ,(])catalytic",
}
# A larger one, such as the ribosome, says little about one member.
_COMPLEX_GENES = 120


def signals(dossier: Dossier) -> Iterator[Signal]:
    survey, wording, texts = dossier.survey, dossier.wording, dossier.genes["description"]
    genes, terms = survey.genes, survey.terms
    described = np.diff(wording.descriptions.indptr)[genes] > 0
    yield Signal("described", described)
    yield against(
        Topic.INACTIVE, "described_inactive", texts.str.contains(_INACTIVE, case=False).to_numpy()[genes]
    )
    for name, pattern in _HINTS.items():
        hinted = texts.str.contains(pattern, case=False).to_numpy()[genes]
        yield Signal(f"described_{name}", hinted)
        if name == "enzyme":
            yield against(Topic.DESCRIPTION, "undescribed_enzyme", survey.shortfall(hinted, described))

    own = wording.description_weights[genes]
    matches = own.data * values_at(canonical(wording.term_weights), terms[cell_rows(own)], own.indices)
    cosine = with_values(own, matches).sum(axis=1)
    yield in_favour(Topic.DESCRIPTION, "description_cosine", cosine)
    yield against(Topic.DESCRIPTION, "description_misfit", survey.shortfall(cosine, described))
    yield from _name_signals(dossier, described)

    families, _ = pd.factorize(dossier.genes["symbol"].str.lower().str.extract("^([a-z]{3,})")[0])
    named = np.flatnonzero(families >= 0)
    complexes = dossier.terms_under(COMPLEX) & (survey.genes_per_term < _COMPLEX_GENES)
    groups = {
        "word": wording.descriptions,
        "family": indicator(named, families[named], (survey.gene_count, families.max() + 2)),
        "complex": canonical(survey.direct * complexes),
    }
    for name, members in groups.items():
        yield from _group_signals(name, survey, members)


def _name_signals(dossier: Dossier, described: np.ndarray) -> Iterator[Signal]:
    """How much of the term's name stands in the description, or in the gene's terms from other origins."""
    survey, wording = dossier.survey, dossier.wording
    gene_words = canonical(survey.direct @ wording.names)
    words = canonical(wording.names * rarities(gene_words))[survey.terms]
    owners, total = cell_rows(words), words.sum(axis=1) + 1e-6
    in_description = values_at(wording.descriptions, survey.genes[owners], words.indices) > 0
    batches = indicator(survey.batches, survey.terms, (survey.batches.max() + 1, survey.term_count))
    in_batch = values_at(canonical(batches @ wording.names), survey.batches[owners], words.indices)
    in_rest = values_at(gene_words, survey.genes[owners], words.indices) > in_batch
    share = with_values(words, words.data * in_description).sum(axis=1) / total
    yield against(Topic.DESCRIPTION, "name_undescribed", survey.shortfall(share, described))
    share = with_values(words, words.data * (in_description | in_rest)).sum(axis=1) / total
    yield in_favour(Topic.MISFIT, "name_echoed", share)
    yield against(Topic.MISFIT, "name_unechoed", survey.shortfall(share))
    shown = wording.names.T @ np.bincount(survey.terms, dossier.experimental, survey.term_count)
    rarest = entry_maxima(words, 1 / (1 + shown[words.indices] - dossier.experimental[owners]))
    yield against(Topic.RARE, "word_without_experiments", rarest)


def _group_signals(name: str, survey: Survey, members: csr_array) -> Iterator[Signal]:
    """`members` are genes by groups. The best of the gene's groups says how expected the term is."""
    sizes, own = column_counts(members), members[survey.genes]
    terms = survey.terms[cell_rows(own)]
    fellows = values_at(canonical(members.T.tocsr() @ survey.propagated), own.indices, terms) - 1
    share = entry_maxima(own, fellows / (sizes[own.indices] + 1))
    bits = np.log2((survey.gene_count + 1) / sizes[own.indices])
    cover = entry_maxima(own, fellows / (survey.genes_per_term[terms] + 1) * bits)
    usual = survey.genes_per_term[survey.terms] / survey.annotated_genes
    yield Signal(f"{name}_share", share)
    yield Signal(f"{name}_cover", cover)
    yield Signal(f"{name}_lift", (share + 1e-3) / (usual + 1e-3))
    yield Signal(f"{name}_share_shortfall", survey.shortfall(share))
    yield Signal(f"{name}_cover_shortfall", survey.shortfall(cover))

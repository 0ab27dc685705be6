"""The fact that each topic stands for, in words that a curator can check."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from nogoa.audit.ranking.signal import Signal, Topic
from nogoa.audit.ranking.signals.denials import denied_terms
from nogoa.audit.ranking.signals.roles import COMPARTMENTS, COMPLEX
from nogoa.releases.matrices import canonical, cell_rows, entry_maxima, find_cells
from nogoa.signals.dossier import Dossier

_QUOTED_TERMS, _FEW_PEERS = 2, 3


class Sentences:
    """`say` gives "" where the topic's fact does not hold for the annotation, whatever the trees made of it."""

    def __init__(self, dossier: Dossier, signals: Mapping[str, Signal]):
        self._dossier, self._survey = dossier, dossier.survey
        self._values = {name: signal.values for name, signal in signals.items()}

    def say(self, topic: Topic, annotation: int) -> str:
        writer: Callable[[int], str] = getattr(self, f"_{topic.name.lower()}")
        return writer(annotation)

    def _denied(self, at: int) -> str:
        if self._values["nearness_of_denial"][at] < 0.5:
            return ""
        denied = _row(self._denials, self._survey.genes[at])
        nearest = denied[np.argmax(self._dossier.term_vectors[denied] @ self._vector(at))]
        if nearest == self._survey.terms[at]:
            return "the gene has a NOT row on this very term"
        return f"the gene has a NOT row on {self._quoted([nearest])}"

    def _relatives_denied(self, at: int) -> str:
        above = _row(self._survey.ancestors, self._survey.terms[at])
        counts = self._denials_per_term[above]
        worst = np.argmax(counts / (self._survey.genes_per_term[above] + 10))
        if self._values["term_denial_rate"][at] < 0.02 or counts[worst] < 2:
            return ""
        return (
            f"{counts[worst]} genes have a NOT row on {self._quoted([above[worst]])} or a part or kind of it"
        )

    def _inactive(self, at: int) -> str:
        return "the gene's description calls it inactive, non-catalytic or a pseudogene"

    def _hedged(self, at: int) -> str:
        verb = "contributes to" if self._values["contributes_to"][at] else "colocalizes with"
        return f"the row claims only that the gene {verb} it, a kind of claim that curators often drop"

    def _subunit(self, at: int) -> str:
        terms = self._survey.terms[self._rest(at)]
        complexes = terms[self._complexes[terms]]
        if self._values["term_is_catalysis"][at] and len(complexes):
            smallest = self._quoted([complexes[np.argmax(self._survey.information[complexes])]])
            return f"the gene is part of {smallest}, so the activity may be a partner's"
        share = self._values["peers_contributes_to"][at]
        return _if(
            share >= 0.1, f"about {share:.0%} of the genes with this or a near term only contribute to it"
        )

    def _misfit(self, at: int) -> str:
        if max(self._values["coannotation_misfit"][at], self._values["wording_misfit"][at]) <= 0:
            return ""
        rest = self._rest(at)
        terms = self._survey.terms[rest]
        unlike = 1 - self._dossier.term_vectors[terms] @ self._vector(at)
        chosen = np.argsort(-self._centrality[rest] * unlike, kind="stable")[:_QUOTED_TERMS]
        against = terms[chosen[(unlike[chosen] > 0.3) & (self._survey.information[terms[chosen]] > 2)]]
        if not len(against):
            return ""
        peers = _row(self._genes_by_term, self._survey.terms[at])
        if len(peers) <= _FEW_PEERS:
            return f"it lies far from the gene's {self._quoted(against)}"
        has_one = np.zeros(len(peers), bool)
        for term in against:
            holders = _row(self._genes_by_term, term)
            has_one |= holders.take(holders.searchsorted(peers), mode="clip") == peers
        sharing, others = has_one.sum() - 1, len(peers) - 1
        some = {0: "none has", 1: "only one has"}.get(sharing, f"only {sharing:,} have")
        quoted = self._quoted(against, " or ")
        return _if(
            sharing <= others / 3, f"of the term's {others:,} other genes, {some} this gene's {quoted}"
        )

    def _lone(self, at: int) -> str:
        if self._values["lost_information"][at] >= 1 and self._has_sources:
            usual = self._values["peers_confirmed"][at] >= 0.5
            return "only one source gives the gene this term" + _if(
                usual, ", where most of its genes have several"
            )
        for kind, words in _WITNESS_WORDS.items():
            if (
                self._values[f"lost_to_{kind}_beyond_peers"][at] >= 1
                and self._values[f"lost_to_{kind}"][at] >= 1
            ):
                return f"it has less support from {words} than is usual for the term"
        return ""

    def _description(self, at: int) -> str:
        if max(self._values["description_misfit"][at], self._values["name_undescribed"][at]) >= 0.1:
            return "the gene's description suggests it less than those of the term's other genes do"
        unnamed = self._values["undescribed_enzyme"][at] >= 0.5 and self._values["term_is_catalysis"][at]
        return _if(unnamed, "the gene is not described as an enzyme, unlike most with the term")

    def _companions(self, at: int) -> str:
        lacked = self._chief_companions[at]
        return _if(
            lacked >= 0, f"the gene lacks {self._quoted([lacked])}, which most genes with the term have"
        )

    def _elsewhere(self, at: int) -> str:
        if self._values["compartment_share"][at] > 0.35:
            return ""
        rivals = [name for name in COMPARTMENTS if not self._values[f"term_is_{name}"][at]]
        likeliest = max(rivals, key=lambda name: self._values[f"gene_share_{name}"][at])
        term = int(np.searchsorted(self._dossier.hierarchy.terms, COMPARTMENTS[likeliest]))
        return f"the gene's other annotations put it in {self._quoted([term])}"

    def _rare(self, at: int) -> str:
        unshown = self._values["experimental_genes"][at] == 0 and self._has_experiments
        return _if(unshown, "no other gene of the file has experimental evidence for it")

    def _evidence(self, at: int) -> str:
        if self._values["only_phenotype"][at]:
            return "it rests on a phenotype or an expression pattern, which can be an indirect effect"
        if self._values["only_statement"][at]:
            years = int(self._values["years_old"][at]) - 1
            return "it rests on an author's statement" + _if(
                years >= 5, f", recorded {years} years before the file's newest row"
            )
        return ""

    def _source(self, at: int) -> str:
        others = int(self._values["origin_genes_on_term"][at]) - 1
        if others < 3 or self._values["origin_confirmed_on_term"][at] > 0.25:
            return ""
        return f"its source gave the term to {others:,} more genes, and few of them have other support for it"

    def _non_coding(self, at: int) -> str:
        return "the gene is a non-coding RNA"

    def _rest(self, at: int) -> np.ndarray:
        """The gene's annotations from other origins."""
        gene = self._survey.genes[at]
        own = np.arange(*self._survey.direct.indptr[gene : gene + 2])
        return own[self._survey.batches[own] != self._survey.batches[at]]

    def _vector(self, at: int) -> np.ndarray:
        return self._dossier.term_vectors[self._survey.terms[at]]

    def _quoted(self, terms: Iterable[int], joint: str = " and ") -> str:
        return joint.join(f"'{self._dossier.names[term]}'" for term in terms)

    @cached_property
    def _genes_by_term(self) -> csr_array:
        return self._survey.propagated.T.tocsr()

    @cached_property
    def _centrality(self) -> np.ndarray:
        """How well each annotation stands for its gene: telling, in keeping with the rest, and well founded."""
        founded = 1 + 0.5 * self._dossier.experimental + 0.5 * self._survey.corroborated
        return (
            self._values["information"].clip(0, 8) * self._values["coannotation_cosine"].clip(0.05) * founded
        )

    @cached_property
    def _chief_companions(self) -> np.ndarray:
        lacked = self._dossier.companions[self._survey.terms]
        owners = cell_rows(lacked)
        weights = lacked.data * (
            find_cells(self._survey.propagated, self._survey.genes[owners], lacked.indices) < 0
        )
        is_chief = (weights > 0) & (weights == entry_maxima(lacked, weights)[owners])
        chief = np.full(self._survey.count, -1)
        chief[owners[is_chief]] = lacked.indices[is_chief]
        return chief

    @cached_property
    def _denials(self) -> csr_array:
        return denied_terms(self._dossier)

    @cached_property
    def _denials_per_term(self) -> np.ndarray:
        return (canonical(self._denials @ self._survey.ancestors) > 0).sum(axis=0)

    @cached_property
    def _complexes(self) -> np.ndarray:
        """To be in some complex or other is no fact worth quoting."""
        return self._dossier.terms_under(COMPLEX) & (self._dossier.hierarchy.terms != COMPLEX)

    @cached_property
    def _has_sources(self) -> bool:
        """Where hardly any annotation has a second source, having one alone says nothing."""
        return bool(self._survey.corroborated.mean() >= 0.05)

    @cached_property
    def _has_experiments(self) -> bool:
        return bool(self._dossier.experimental.any())


_WITNESS_WORDS = {
    "keyword": "keywords and EC numbers",
    "sequence": "domains and sequence similarity",
    "assay": "direct assays",
    "experiment": "experiments",
    "phylogeny": "the gene's family tree",
}


def _if(holds: bool, text: str) -> str:
    return text if holds else ""


def _row(matrix: csr_array, row: int) -> np.ndarray:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]

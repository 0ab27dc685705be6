"""How far the gene's other annotations bear the term out, and how well founded the term and origin are."""

from collections.abc import Iterator

import numpy as np

from nogoa.audit.ranking.signal import Signal, Topic, against, in_favour
from nogoa.signals.dossier import Dossier
from nogoa.signals.evidence_kinds import ELECTRONIC, EXPERIMENTS
from nogoa.signals.survey import mean_of_others, pair_numbers

_WITNESSES = {
    "experiment": EXPERIMENTS,
    "assay": ("assay",),
    "phylogeny": ("phylogeny",),
    "sequence": ("domain", "rule", "similarity"),
    "keyword": ("keyword", "enzyme"),
    "electronic": ELECTRONIC,
}
_WELL_STUDIED = 5


def signals(dossier: Dossier) -> Iterator[Signal]:
    survey = dossier.survey
    paths, lost = survey.paths, survey.lost_information
    path_bits = np.add.reduceat(paths.data, paths.indptr[:-1])
    lone_bits = np.add.reduceat(paths.data * ~survey.independent, paths.indptr[:-1])
    lone_share = lone_bits / (path_bits + 1e-6)
    yield against(Topic.LONE, "lost_information", lost)
    yield against(Topic.LONE, "lost_beyond_peers", -survey.shortfall(lost))
    yield against(Topic.LONE, "lone_bits", lone_bits)
    yield against(Topic.LONE, "lone_share", lone_share)
    yield Signal("kept_information", survey.information[survey.terms] - lost)
    yield Signal("annotations_below", survey.cell_sums(np.ones(survey.count))[survey.own_cells] - 1)

    claims, confirmed = pair_numbers(survey.origins, survey.terms), lost < 0.01
    yield Signal("peers_confirmed", survey.peer_mean(confirmed))
    yield in_favour(Topic.SOURCE, "origin_confirmed_on_term", mean_of_others(confirmed, claims, 0.4))
    yield against(Topic.SOURCE, "origin_lone_share", mean_of_others(lone_share, survey.origins, 0.3))

    for name, kinds in _WITNESSES.items():
        witnesses = dossier.rests_on(*kinds)
        supported = survey.cell_sums(witnesses) > 0
        lost = survey.information_without(supported[survey.path_cells])
        genes = np.bincount(survey.propagated.indices[supported], minlength=survey.term_count)
        others = genes[survey.terms] - supported[survey.own_cells]
        yield Signal(f"lost_to_{name}", lost)
        yield against(Topic.LONE, f"lost_to_{name}_beyond_peers", -survey.shortfall(lost))
        yield Signal(f"term_share_{name}", (others + 0.3) / (survey.genes_per_term[survey.terms] + 1))
        yield Signal(f"gene_{name}", survey.on_rest_of_gene(witnesses))
        if kinds is EXPERIMENTS:
            yield in_favour(Topic.RARE, "experimental_genes", others)
            shown = genes[paths.indices] > supported[survey.path_cells]
            yield against(Topic.RARE, "bits_beyond_experiments", survey.information_without(shown))
            yield _hit_rate(claims, survey.on_rest_of_gene(witnesses), supported[survey.own_cells])


def _hit_rate(claims: np.ndarray, experiments: np.ndarray, shown: np.ndarray) -> Signal:
    """Of the other well-studied genes to which the origin gave the term, the share shown to have it."""
    studied = experiments >= _WELL_STUDIED
    hits, tries = (np.bincount(claims, chosen)[claims] - chosen for chosen in (studied & shown, studied))
    return in_favour(Topic.SOURCE, "origin_hit_rate", (hits + 0.5) / (tries + 2))

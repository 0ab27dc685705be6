"""What one release alone says about each of its annotations."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from nogoa.signals.evidence_kinds import ELECTRONIC, EXPERIMENTS, KINDS
from nogoa.signals.misfit import coannotation_vectors, fit
from nogoa.signals.survey import mean_of_others
from nogoa.study.learned.snapshot import Snapshot
from nogoa.vocabulary import BRANCHES

_TRUSTED = [KINDS.index(kind) for kind in ("assay", "mutant", "genetic", "binding")]
_WITNESSES = {
    "experiment": EXPERIMENTS,
    "phylogeny": ("phylogeny",),
    "sequence": ("domain", "rule", "similarity"),
    "keyword": ("keyword", "enzyme"),
    "electronic": ELECTRONIC,
}
_USUAL_AGREEMENT = 0.3


class Signal(NamedTuple):
    """In the prior, more of it never lowers the risk (`direction` 1), never raises it (-1), or may do either."""

    name: str
    values: np.ndarray
    direction: Literal[-1, 0, 1] = 0


def release_signals(snapshot: Snapshot) -> Iterator[Signal]:
    for family in (_place, _support, _evidence, _origin, _dates):
        yield from family(snapshot)


def _own_terms(snapshot: Snapshot) -> np.ndarray:
    """How many of the gene's terms, inherited ones included, rest on each annotation alone."""
    survey = snapshot.dossier.survey
    alone = survey.cell_sums(np.ones(survey.count))[survey.path_cells] == 1
    return np.add.reduceat(alone, survey.paths.indptr[:-1], dtype=int)


def _place(snapshot: Snapshot) -> Iterator[Signal]:
    """What kind of term it is, and how well it fits the rest of its gene."""
    dossier, survey = snapshot.dossier, snapshot.dossier.survey
    ontology, terms = dossier.inventory.ontology, survey.terms
    positions, gene_branch = dossier.used[terms], survey.genes * len(BRANCHES) + snapshot.branches
    for number, branch in enumerate(BRANCHES):
        yield Signal(f"in_{branch}", snapshot.branches == number)
    yield Signal("information", survey.information[terms])
    yield Signal("term_direct_genes", np.bincount(terms)[terms])
    yield Signal("term_descendants", np.bincount(ontology.hierarchy.ancestors.indices)[positions])
    yield Signal("gene_annotations_in_branch", np.bincount(gene_branch)[gene_branch])
    discouraged = ontology.subset("gocheck_do_not_annotate") | ontology.subset(
        "gocheck_do_not_manually_annotate"
    )
    yield Signal("term_discouraged", discouraged[positions], 1)
    found = fit(survey, coannotation_vectors(survey))
    yield Signal("misfit", found.misfit, 1)
    yield Signal("cosine", found.cosine, -1)
    yield Signal("rest_length", found.length)


def _support(snapshot: Snapshot) -> Iterator[Signal]:
    """How far the gene's other annotations bear the term out."""
    dossier, survey = snapshot.dossier, snapshot.dossier.survey
    paths, lost = survey.paths, survey.lost_information
    yield Signal("own_terms", _own_terms(snapshot))
    yield Signal("lost_information", lost, 1)
    yield Signal("lost_beyond_peers", -survey.shortfall(lost), 1)
    yield Signal("lone_bits", np.add.reduceat(paths.data * ~survey.independent, paths.indptr[:-1]), 1)
    yield Signal("annotations_below", survey.cell_sums(np.ones(survey.count))[survey.own_cells] - 1, -1)
    for name, kinds in _WITNESSES.items():
        supported = survey.cell_sums(dossier.rests_on(*kinds)) > 0
        lost = survey.information_without(supported[survey.path_cells])
        yield Signal(f"lost_to_{name}", lost, 1 if kinds is EXPERIMENTS else 0)
        yield Signal(f"lost_to_{name}_beyond_peers", -survey.shortfall(lost))
        if kinds is EXPERIMENTS:
            genes = np.bincount(survey.propagated.indices[supported], minlength=survey.term_count)
            others = genes[survey.terms] - supported[survey.own_cells]
            yield Signal("term_experiments", others, -1)
            yield Signal("term_share_experiments", others / survey.genes_per_term[survey.terms], -1)
            yield Signal("gene_experiments", survey.on_rest_of_gene(dossier.experimental))


def _evidence(snapshot: Snapshot) -> Iterator[Signal]:
    """The kinds of rows at or below it, how many are independent, and how often such rows are backed by others."""
    dossier, own = snapshot.dossier, snapshot.dossier.share_of_rows
    for number, kind in enumerate(KINDS):
        yield Signal(f"rests_on_{kind}", snapshot.below @ (dossier.row_kinds == number))
    trusted = snapshot.below @ np.isin(dossier.row_kinds, _TRUSTED)
    yield Signal("trusted", trusted, -1)
    yield Signal("curated", snapshot.below @ ~snapshot.automatic, -1)
    yield Signal("pipelines", snapshot.pipeline_counts, -1)
    for level in ("code", "source"):
        yield Signal(f"{level}s", np.diff(snapshot.distinct_below(level).indptr), -1)
    qualifiers = dossier.rows["qualifier"].cat
    for qualifier in ("contributes_to", "colocalizes_with"):
        hedged = np.asarray(qualifiers.categories.str.contains(qualifier, case=False), bool)
        yield Signal(qualifier, own(hedged[qualifiers.codes]), 1)
    for level in ("pipeline", "source", "term_pipeline", "term_source"):
        groups = pd.factorize(snapshot.origins[level])[0]
        for name, backed in {"agreed": snapshot.pipeline_counts > 1, "confirmed": trusted}.items():
            share = mean_of_others(backed[snapshot.owners].astype(float), groups, _USUAL_AGREEMENT)
            yield Signal(f"{level}_{name}", own(share), 0 if level == "pipeline" else -1)


def _origin(snapshot: Snapshot) -> Iterator[Signal]:
    """How much its origins gave, and how usual they are for the term."""
    own, sizes, survey = snapshot.dossier.share_of_rows, snapshot.group_sizes, snapshot.dossier.survey
    on_term, from_source = sizes("term"), sizes("source")
    yield Signal("code_share_of_term", own(np.log(sizes("term_code") / on_term)), -1)
    yield Signal("pipeline_share_of_term", own(np.log(sizes("term_pipeline") / on_term)), -1)
    yield Signal("pipeline_share_of_file", own(np.log(sizes("pipeline") / len(on_term))))
    yield Signal("pipeline_rows_on_term", own(np.log(sizes("term_pipeline"))))
    yield Signal("source_rows", own(np.log(from_source)))
    yield Signal("source_rows_on_term", own(np.log(sizes("term_source"))))
    yield Signal("term_share_of_source", own(sizes("term_source") / from_source))
    yield Signal("origin_terms_on_gene", np.bincount(survey.batches)[survey.batches])


def _dates(snapshot: Snapshot) -> Iterator[Signal]:
    """A row that its pipeline has not refreshed along with the others may be on its way out."""
    written = snapshot.dossier.rows["date"].cat
    days = pd.to_datetime(written.categories, format="%Y%m%d", errors="coerce")
    years = pd.Series(np.asarray((days.max() - days).days, float)[written.codes] / 365).fillna(0)
    by_pipeline = years.groupby(snapshot.origins["pipeline"].to_numpy())
    yield Signal("years_old", snapshot.least_below(years.to_numpy()))
    yield Signal("years_behind", snapshot.least_below((years - by_pipeline.transform("median")).to_numpy()))
    yield Signal("age_rank", snapshot.least_below(by_pipeline.rank(pct=True).to_numpy()))

"""Breaches of rules that are given and not mined: GO's taxon constraints, and pairs of terms."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy.sparse import csc_array

from nogoa.associations.genes import Genome
from nogoa.associations.lineages import LINEAGES, Lineage
from nogoa.formats.constraints import TaxonConstraint, TermPair, plain_taxon_name
from nogoa.releases.gene_names import match_names
from nogoa.vocabulary import go_id

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Knowledge:
    lineages: Mapping[int, Lineage] = field(default_factory=LINEAGES.copy)
    constraints: Sequence[TaxonConstraint] = ()
    pairs: Sequence[TermPair] = ()


def breaches(genome: Genome, knowledge: Knowledge) -> pd.DataFrame:
    """A row for each direct `annotation` and each given rule that it breaks: its `kind`, `rule` and `reason`."""
    rows = []
    if knowledge.constraints or knowledge.pairs:
        below = csc_array(genome.terms_above())
        rows = _taxon_breaches(genome, below, knowledge) + _pair_breaches(genome, below, knowledge.pairs)
    table = pd.DataFrame(rows, columns=["annotation", "kind", "rule", "reason"])
    return table.astype({"annotation": np.int64, "kind": str, "rule": str, "reason": str}).drop_duplicates()


def is_forbidden(constraint: TaxonConstraint, lineage: Lineage) -> bool:
    if constraint.taxon is None:
        inside = not constraint.members.isdisjoint(map(plain_taxon_name, lineage.values()))
    else:
        inside = constraint.taxon in lineage
    return inside != constraint.only


def _taxon_breaches(genome: Genome, below: csc_array, knowledge: Knowledge) -> list[tuple]:
    lineage = knowledge.lineages.get(genome.taxon)
    if lineage is None:
        if knowledge.constraints:
            cause = "so the taxon constraints are not checked. Give it in associations.lineages"
            log.warning("the lineage of %s (taxon %d) is not known, %s", genome.species, genome.taxon, cause)
        return []
    # A constraint does not follow its term into a merge: bacterial transcription became plain transcription.
    live, rows = set(genome.ontology.hierarchy.terms.tolist()), []
    for constraint in (one for one in knowledge.constraints if one.term in live):
        if is_forbidden(constraint, lineage) and len(found := _under(genome, below, constraint.term)):
            claim = f"{'only' if constraint.only else 'never'} in {constraint.label}"
            reason = f"certain: GO has {_name(genome, constraint.term)} {claim}"
            rows += [
                (annotation, "taxon", f"{go_id(constraint.term)} {claim}", reason) for annotation in found
            ]
    return rows


def _pair_breaches(genome: Genome, below: csc_array, pairs: Sequence[TermPair]) -> list[tuple]:
    owners, rows = genome.annotations["record"].to_numpy(), []
    named = match_names(genome.genes, [name for pair in pairs for name in pair.but_genes])
    named["record"] = pd.Index(genome.genes["gene"]).get_indexer(named["gene"])
    unknown = [pair.line for pair in pairs if (genome.ontology.resolve(np.array(pair.terms)) < 0).any()]
    if unknown:
        cause = "name a term that is not live in the ontology of"
        log.warning("%d term pairs, from line %d, %s %s", len(unknown), unknown[0], cause, genome.species)
    for pair in pairs:
        sides = [_under(genome, below, term) for term in pair.terms]
        excepted = [owners[_under(genome, below, term)] for term in pair.but_terms]
        excepted.append(named["record"].to_numpy()[named["name"].isin(pair.but_genes)])
        genes = np.setdiff1d(np.intersect1d(owners[sides[0]], owners[sides[1]]), np.concatenate(excepted))
        if len(genes):
            rule = " never with ".join(map(go_id, pair.terms))
            reason = " and ".join(_name(genome, term) for term in pair.terms) + " should share no gene"
            behind = np.union1d(*sides)
            rows += [
                (annotation, "pair", rule, reason) for annotation in behind[np.isin(owners[behind], genes)]
            ]
    return rows


def _under(genome: Genome, below: csc_array, term: int) -> np.ndarray:
    """The annotations at or below a term."""
    position = genome.ontology.resolve(np.array([term]))[0]
    return (
        below.indices[below.indptr[position] : below.indptr[position + 1]]
        if position >= 0
        else below.indices[:0]
    )


def _name(genome: Genome, term: int) -> str:
    return f"'{genome.ontology.names[genome.ontology.resolve(np.array([term]))[0]]}'"

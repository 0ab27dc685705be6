"""Breaches of rules that are given and not mined: GO's taxon constraints, and pairs of terms."""

import logging

import numpy as np
import pandas as pd

from nogoa.associations.genes import Genome
from nogoa.knowledge import Knowledge
from nogoa.knowledge.term_pairs import pair_breaches
from nogoa.vocabulary import go_id

log = logging.getLogger(__name__)


def breaches(genome: Genome, knowledge: Knowledge) -> pd.DataFrame:
    """A row for each direct `annotation` and each given rule that it breaks: its `kind`, `rule` and `reason`."""
    terms = genome.ontology.resolve(genome.annotations["term"].to_numpy())
    rows = _taxon_breaches(genome, terms, knowledge) if knowledge.constraints else []
    rows += _pair_breaches(genome, terms, knowledge) if knowledge.pairs else []
    table = pd.DataFrame(rows, columns=["annotation", "kind", "rule", "reason"])
    return table.astype({"annotation": np.int64, "kind": str, "rule": str, "reason": str}).drop_duplicates()


def _taxon_breaches(genome: Genome, terms: np.ndarray, knowledge: Knowledge) -> list[tuple]:
    ontology, rows = genome.ontology, []
    limits = knowledge.taxon_limits(ontology)
    for taxon in np.unique(genome.taxa).tolist():
        if not limits.knows(taxon):
            cause = (
                "so the taxon constraints are not checked. `nogoa knowledge FOLDER` fetches NCBI's taxonomy"
            )
            log.warning("the lineage of %s (taxon %d) is not known, %s", genome.species, taxon, cause)
        own = genome.taxa[genome.annotations["record"]] == taxon
        for annotation in np.flatnonzero(own & limits.impossible(taxon)[terms]):
            breach = limits.breach(terms[annotation], taxon)
            rule = f"{go_id(ontology.hierarchy.terms[breach.source])} {breach.claim}"
            reason = f"certain: GO has '{ontology.names[breach.source]}' {breach.claim}"
            rows.append((annotation, "taxon", rule, reason))
    return rows


def _pair_breaches(genome: Genome, terms: np.ndarray, knowledge: Knowledge) -> list[tuple]:
    ontology, owners, rows = genome.ontology, genome.annotations["record"].to_numpy(), []
    unknown = [pair.line for pair in knowledge.pairs if (ontology.resolve(np.array(pair.terms)) < 0).any()]
    if unknown:
        cause = "name a term that is not live in the ontology of"
        log.warning("%d term pairs, from line %d, %s %s", len(unknown), unknown[0], cause, genome.species)
    for pair, behind in pair_breaches(knowledge.pairs, ontology, genome.genes, owners, terms):
        rule = " never with ".join(map(go_id, ontology.hierarchy.terms[pair]))
        reason = " and ".join(f"'{name}'" for name in ontology.names[pair]) + " should share no gene"
        rows += [(annotation, "pair", rule, reason) for annotation in behind]
    return rows

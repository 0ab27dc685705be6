"""Which of a gene list's enriched terms depend on suspect annotations."""

import logging
from functools import cache

import numpy as np
import pandas as pd
from goatools.go_enrichment import GOEnrichmentStudy
from goatools.obo_parser import GOTerm

from nogoa.atomic import StrPath
from nogoa.audit.exports import annotation_matrix
from nogoa.errors import InputError
from nogoa.formats.curation import read_gene_list
from nogoa.releases.gene_names import match_names
from nogoa.releases.inventory import Inventory
from nogoa.releases.ontology import Ontology
from nogoa.vocabulary import BRANCHES, NAMESPACES, go_id

log = logging.getLogger(__name__)

SIGNIFICANCE = 0.05
ENRICHMENT_COLUMNS = [
    "term",
    "term_name",
    "branch",
    "depends",
    "genes",
    "genes_without",
    "fdr",
    "fdr_without",
    "suspect_genes",
]


def dependent_terms(
    inventory: Inventory, suspect: np.ndarray, gene_list: StrPath, background: StrPath | None = None
) -> pd.DataFrame:
    """The terms that are enriched in a gene list, each tested again without the suspect annotations.

    Args:
        inventory: The genes and their annotations.
        suspect: A mask of `inventory.annotations`.
        gene_list: A file of ids, symbols or synonyms.
        background: Such a file of the genes that could have been listed. By default, all genes could.
            Both tests have the annotated ones among them as their population.

    Returns:
        The `ENRICHMENT_COLUMNS`. A term `depends` on the suspects if it fails the second test.

    Example:
        >>> dependent_terms(inventory, suspect, "upregulated.txt", "expressed.txt").query("depends")
    """
    annotated = inventory.genes.iloc[inventory.annotations["gene"].unique()]
    listed = _named_genes(annotated, gene_list)
    population = set(annotated["gene"]) if background is None else _named_genes(annotated, background)
    if outside := listed - population:
        if outside == listed:
            raise InputError(f"has none of the genes of {gene_list}. It should hold them all", background)
        log.warning(
            "%s: %d of its genes are not in %s, and are left out", gene_list, len(outside), background
        )
    terms = _goatools_terms(inventory.ontology)
    ids = np.array(list(terms), object)
    before, after = (
        _enrichment(_held_terms(inventory, chosen, population, ids), terms, listed & population)
        for chosen in (np.ones(len(suspect), bool), ~np.asarray(suspect, bool))
    )
    symbols = dict(zip(annotated["gene"], annotated["symbol"], strict=True))
    branch_of = {namespace: name for name, namespace in NAMESPACES.items()}
    rows = []
    for term, (fdr, genes_with) in before.items():
        if fdr < SIGNIFICANCE:
            fdr_without, genes_without = after.get(term, (1.0, set()))
            lost = " ".join(sorted(symbols[gene] or gene for gene in genes_with - genes_without))
            named = (term, terms[term].name, branch_of[terms[term].namespace], fdr_without >= SIGNIFICANCE)
            rows.append((*named, len(genes_with), len(genes_without), fdr, fdr_without, lost))
    return pd.DataFrame(rows, columns=ENRICHMENT_COLUMNS).sort_values(
        ["depends", "fdr", "term"], ascending=[False, True, True]
    )


def _named_genes(annotated: pd.DataFrame, path: StrPath) -> set[str]:
    names = read_gene_list(path)
    matches = match_names(annotated, names)
    unknown = sorted(set(names) - set(matches["name"]))
    if len(unknown) == len(names):
        cause = f"none of its names, such as {names[0][:40]!r}, is an annotated gene's id, symbol or synonym"
        raise InputError(cause, path)
    if unknown:
        shown = " ".join(unknown[:20])
        log.warning("%s: %d of %d names match no annotated gene: %s", path, len(unknown), len(names), shown)
    return set(matches["gene"])


def _held_terms(
    inventory: Inventory, chosen: np.ndarray, population: set[str], ids: np.ndarray
) -> dict[str, set[str]]:
    """Each gene of the population, with the terms of its chosen annotations and their ancestors."""
    held = annotation_matrix(inventory, chosen) @ inventory.ontology.hierarchy.ancestors
    terms = np.split(ids[held.indices], held.indptr[1:-1])
    return {
        gene: set(own) for gene, own in zip(inventory.genes["gene"], terms, strict=True) if gene in population
    }


def _enrichment(
    held: dict[str, set[str]], terms: dict[str, GOTerm], listed: set[str]
) -> dict[str, tuple[float, set[str]]]:
    """Each term's false discovery rate (1 where it is depleted), and the listed genes that have it."""
    study = GOEnrichmentStudy(list(held), held, terms, propagate_counts=False, methods=["fdr_bh"], log=None)
    # Most terms share their four counts with others.
    study.pval_obj.calc_pvalue = cache(study.pval_obj.calc_pvalue)
    return {
        result.GO: (result.p_fdr_bh if result.enrichment == "e" else 1.0, set(result.study_items))
        for result in study.run_study(listed, prt=None)
    }


def _goatools_terms(ontology: Ontology) -> dict[str, GOTerm]:
    """Without edges: the annotations that goatools gets already hold their ancestors."""
    terms = {}
    for number, name, branch in zip(ontology.hierarchy.terms, ontology.names, ontology.branches, strict=True):
        term = terms[go_id(number)] = GOTerm()
        term.id = term.item_id = go_id(number)
        term.name, term.namespace = name, NAMESPACES[BRANCHES[branch]]
    return terms

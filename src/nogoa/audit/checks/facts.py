"""The checks against the knowledge files: taxon constraints, retractions and the Term Matrix."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.archives import knowledge_files
from nogoa.audit.checks.declaring import (
    HOW_TO_ENABLE,
    NOT_APPLICABLE,
    NOT_CHECKED,
    PARTLY_CHECKED,
    Coverage,
    Subject,
    check,
    hits,
    needs_file,
    shared,
)
from nogoa.knowledge.term_pairs import pair_breaches
from nogoa.vocabulary import go_id

TERM_MATRIX = "GORULE:0000009"


def _needs_lineages(subject: Subject) -> Coverage:
    if not subject.knowledge.constraints:
        return needs_file(knowledge_files.CONSTRAINTS, False)
    taxa = subject.release.taxa
    unknown = [taxon for taxon in pd.unique(taxa).tolist() if not subject.taxon_limits.knows(taxon)]
    if not unknown and subject.taxon_limits.lacks_unions:
        lacking = f"the constraints on unions of taxa need a current {knowledge_files.UNIONS}"
        return Coverage(PARTLY_CHECKED, f"{lacking}: {HOW_TO_ENABLE}")
    if not unknown:
        return Coverage()
    count = int(np.isin(taxa, unknown).sum())
    status = NOT_CHECKED if count == len(taxa) else PARTLY_CHECKED
    rows = f"{count:,} row{'s' * (count > 1)}"
    if not (named := sorted(filter(None, unknown))):
        remedy = ": give it with `--taxon NUMBER`" if status == NOT_CHECKED else ""
        return Coverage(status, f"no taxon is named on {rows}{remedy}")
    which = f"taxon {named[0]}" + (f" and {len(named) - 1} more" if named[1:] else "") + f" ({rows})"
    if knowledge_files.TAXDUMP in subject.knowledge.files:
        return Coverage(status, f"NCBI's taxonomy does not place {which}")
    return Coverage(status, f"the lineage of {which} needs {knowledge_files.TAXDUMP}: {HOW_TO_ENABLE}")


@check(
    "GORULE:0000013",
    "error",
    "Impossible in the taxon",
    "GO says that '{name}' is {claim}{through}, but this gene is from {species}.",
    cause="{source} {claim}",
    needs=_needs_lineages,
)
def impossible_in_taxon(subject: Subject) -> pd.DataFrame:
    """A term that GO's taxon constraints rule out in the gene's own taxon."""
    ontology, limits = subject.ontology, subject.taxon_limits
    asserted = np.flatnonzero(subject.asserted)
    found = []
    for taxon, own in pd.Series(asserted).groupby(subject.release.taxa[asserted]).indices.items():
        rows = asserted[own][limits.impossible(taxon)[subject.terms[asserted[own]]]]
        terms, details = subject.terms[rows].tolist(), {}
        for term in set(terms):
            breach = limits.breach(term, taxon)
            through = f" (as is '{ontology.names[breach.source]}')" if breach.source != term else ""
            species = list(subject.knowledge.taxonomy.lineage(taxon).values())[-1]
            details[term] = (go_id(ontology.hierarchy.terms[breach.source]), breach.claim, through, species)
        found += [(row, *details[term]) for row, term in zip(rows.tolist(), terms, strict=True)]
    return pd.DataFrame(found, columns=["row", "source", "claim", "through", "species"])


@shared
def retracted_papers(subject: Subject) -> pd.Categorical:
    """For each row, a retracted paper that it cites, or an empty text."""
    references = subject.rows["reference"].cat
    cited = pc.split_pattern_regex(pa.array(references.categories, pa.large_string()), r"[|,\s]+")
    papers = pc.list_flatten(cited)
    retracted = pc.is_in(papers, pa.array(subject.knowledge.retracted, pa.large_string()))
    found = np.full(len(cited), "", object)
    found[np.asarray(pc.list_parent_indices(cited).filter(retracted))] = papers.filter(retracted).to_pylist()
    return pd.Categorical(found)[references.codes.to_numpy()]


def _needs_retractions(subject: Subject) -> Coverage:
    if subject.blank("reference").all():
        return Coverage(NOT_APPLICABLE, "the file has no references")
    return needs_file(knowledge_files.RETRACTIONS, subject.knowledge.retracted)


@check(
    "GORULE:0000022",
    "error",
    "Retracted paper",
    "The paper {paper} has been retracted.",
    cause="{paper}",
    needs=_needs_retractions,
)
def retracted_paper(subject: Subject) -> pd.DataFrame:
    """A reference to a paper that has been retracted."""
    papers = retracted_papers(subject)
    return hits(cited := papers != "", paper=papers[cited])


@check(
    TERM_MATRIX,
    "warning",
    "Terms that should share no gene",
    "The gene has both '{one}' and '{other}', which GO's Term Matrix says should share no gene.",
    cause="{pair}",
    needs=lambda subject: needs_file(knowledge_files.TERM_PAIRS, subject.knowledge.pairs),
)
def term_matrix_pair(subject: Subject) -> pd.DataFrame:
    """A gene with both processes of a pair in GO's Term Matrix. The rows on either side are listed."""
    ontology, (keys, gene_of_row), rows = subject.ontology, subject.genes, np.flatnonzero(subject.asserted)
    a_row = np.empty(len(keys), np.int64)
    a_row[gene_of_row] = np.arange(len(gene_of_row))
    genes = pd.DataFrame({"gene": keys, "symbol": subject.texts("symbol", a_row)})
    found = [hits(rows[:0], one="", other="", pair="")]
    for terms, behind in pair_breaches(
        subject.knowledge.pairs, ontology, genes, gene_of_row[rows], subject.terms[rows]
    ):
        one, other = ontology.names[terms]
        pair = " ".join(map(go_id, ontology.hierarchy.terms[terms]))
        found.append(hits(rows[behind], one=one, other=other, pair=pair))
    return pd.concat(found).drop_duplicates("row")


CHECKS = (impossible_in_taxon, retracted_paper, term_matrix_pair)

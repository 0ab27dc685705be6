"""GO's rules on the use of evidence codes, with/from, qualifiers and a second taxon."""

import re

import numpy as np
import pandas as pd

from nogoa.audit.checks.declaring import NOT_APPLICABLE, Coverage, Subject, check, hits
from nogoa.audit.checks.syntax import RELATIONS, is_gaf_2_2
from nogoa.vocabulary import BRANCHES, go_id

BARE_BINDING = (5488, 5515)  # binding, protein binding
_CATALYTIC_ACTIVITY, _COMPLEX = 3824, 32991
_ROOT_RELATIONS = {8150: "involved_in", 5575: "is_active_in", 3674: "enables"}
# Interactions between species, their regulation, and parts of a host or of another organism.
# Older ontologies keep responses to another organism apart, under the last two.
_BETWEEN_SPECIES = (44419, 43903, 18995, 44217, 51704, 51707)
_SELF_BINDING = (42803, 51260, 51289, 70207, 43621, 32840)
_BY_SIMILARITY = ("ISS", "ISA", "ISO")


def _has_evidence(subject: Subject) -> Coverage:
    return (
        Coverage(NOT_APPLICABLE, "the file has no evidence codes")
        if subject.blank("code").all()
        else Coverage()
    )


def _has_with_from(subject: Subject) -> Coverage:
    """Other formats may cite a source there, but have no such column to leave empty."""
    if subject.file.format in ("GAF", "GPAD") and subject.has("with_from"):
        return Coverage()
    return Coverage(NOT_APPLICABLE, "the file has no with/from column")


@check(
    "GORULE:0000002",
    "warning",
    "NOT on bare binding",
    "NOT '{name}' says that the product binds nothing at all.",
)
def negated_binding(subject: Subject) -> pd.DataFrame:
    """A NOT directly on 'binding' or 'protein binding'."""
    return hits(subject.negated & np.isin(subject.numbers, BARE_BINDING))


@check(
    "GORULE:0000005",
    "warning",
    "Inferred bare binding",
    "'{name}' by {code} names no partner, and so says next to nothing.",
    needs=_has_evidence,
)
def inferred_binding(subject: Subject) -> pd.DataFrame:
    """'Binding' or 'protein binding' inferred from similarity, ancestry or a computation."""
    inferred = subject.is_in("code", (*_BY_SIMILARITY, "ISM", "IBA", "RCA", "IEA"))
    return hits(inferred & np.isin(subject.numbers, BARE_BINDING) & ~subject.release.implied)


@check(
    "GORULE:0000006",
    "warning",
    "Expression as evidence outside processes",
    "An expression pattern ({code}) can support a process, but not '{name}'.",
    needs=_has_evidence,
)
def expression_outside_process(subject: Subject) -> pd.DataFrame:
    """IEP or HEP on a function or a component, unless GO inferred the row from a process."""
    outside = subject.on(subject.ontology.branches != BRANCHES.index("BP"))
    return hits(outside & subject.is_in("code", ("IEP", "HEP")) & ~subject.is_in("assigned_by", ["GOC"]))


@check(
    "GORULE:0000007",
    "warning",
    "Interaction as evidence of catalysis",
    "A physical interaction (IPI) is too weak to show '{name}'.",
    needs=_has_evidence,
)
def catalysis_by_interaction(subject: Subject) -> pd.DataFrame:
    """IPI on a catalytic activity."""
    return hits(subject.is_in("code", ["IPI"]) & subject.kinds_of(_CATALYTIC_ACTIVITY))


@check(
    "GORULE:0000011",
    "warning",
    "Misplaced ND",
    "ND belongs on the three root terms, and no other code does; this is {code} on '{name}'.",
    needs=_has_evidence,
)
def misplaced_no_data(subject: Subject) -> pd.DataFrame:
    """ND on a term that is not a root, or any other code on a root."""
    misplaced = np.isin(subject.numbers, list(_ROOT_RELATIONS)) != subject.is_in("code", ["ND"])
    return hits(misplaced & ~subject.blank("code") & ~subject.release.implied)


@check("GORULE:0000015", "warning", "Misused second taxon", "The row names a second taxon, but {problem}.")
def misused_second_taxon(subject: Subject) -> pd.DataFrame:
    """A second taxon that repeats the first, or on a term that is not about an interaction between species."""
    rows = np.flatnonzero(subject.contains("taxon", r"\|") & (subject.terms >= 0))
    taxa = [re.findall(r"\d+", text) for text in subject.texts("taxon", rows)]
    repeated = np.array([len(set(some)) < len(some) for some in taxa], bool)
    hierarchy = subject.ontology.hierarchy
    between = subject.on(hierarchy.ancestors @ np.isin(hierarchy.terms, _BETWEEN_SPECIES))[rows]
    problems = np.where(repeated, "it is the same as the first", "its term is not about two species")
    return hits(rows[repeated | ~between], problem=problems[repeated | ~between])


@check(
    "GORULE:0000016",
    "warning",
    "IC without its premise",
    "A curator's inference (IC) needs, in with/from, the other GO term that it was drawn from.",
    needs=_has_with_from,
)
def inference_without_premise(subject: Subject) -> pd.DataFrame:
    """IC with no GO id in with/from other than the row's own."""
    rows = np.flatnonzero(subject.is_in("code", ["IC"]))
    cells = zip(subject.texts("with_from", rows), subject.numbers[rows], strict=True)
    return hits(rows[[set(re.findall(r"\bGO:\d{7}", text)) <= {go_id(own)} for text, own in cells]])


@check(
    "GORULE:0000017",
    "warning",
    "IDA with a with/from",
    "A direct assay (IDA) takes no with/from; for a binding partner, use IPI.",
    needs=_has_with_from,
)
def assay_with_partner(subject: Subject) -> pd.DataFrame:
    """IDA with something in with/from."""
    return hits(subject.is_in("code", ["IDA"]) & ~subject.blank("with_from"))


@check(
    "GORULE:0000018",
    "warning",
    "IPI without a partner",
    "A physical interaction (IPI) needs its partner in with/from.",
    needs=_has_with_from,
)
def interaction_without_partner(subject: Subject) -> pd.DataFrame:
    """IPI with nothing in with/from."""
    return hits(subject.is_in("code", ["IPI"]) & subject.blank("with_from"))


@check(
    "GORULE:0000042",
    "warning",
    "IKR without NOT",
    "IKR says that key residues are lost, so the row needs a NOT.",
    needs=_has_evidence,
)
def lost_residues_without_not(subject: Subject) -> pd.DataFrame:
    """IKR on a row that is not negated."""
    return hits(subject.is_in("code", ["IKR"]) & ~subject.negated)


@check(
    "GORULE:0000046",
    "warning",
    "Self-binding without itself",
    "'{name}' is a product's binding to itself, but with/from does not name this product.",
    needs=_has_with_from,
)
def self_binding_without_self(subject: Subject) -> pd.DataFrame:
    """A term such as 'protein homodimerization activity', by IDA or IPI, whose with/from lacks the gene itself.

    With other evidence, with/from holds a donor or a mapping.
    """
    rows = np.flatnonzero(subject.kinds_of(*_SELF_BINDING) & subject.is_in("code", ("IDA", "IPI")))
    return hits(rows[[_lacks_itself(own, partners) for own, partners in _with_own_ids(subject, rows)]])


def _lacks_itself(own: str, partners: set[str]) -> bool:
    """An isoform or chain is the product itself, and so may be an id from another database."""
    database = own.partition(":")[0]
    return all(
        partner.startswith(f"{database}:") and not f"{partner}-".startswith(f"{own}-") for partner in partners
    )


@check(
    "GORULE:0000050",
    "warning",
    "Similar to itself",
    "{code} cites the gene's similarity to itself.",
    needs=_has_with_from,
)
def similar_to_itself(subject: Subject) -> pd.DataFrame:
    """ISS, ISA or ISO with the gene itself in with/from."""
    rows = np.flatnonzero(subject.is_in("code", _BY_SIMILARITY))
    # Few rows so much as contain their own id, and only those need splitting.
    rows = rows[list(map(str.__contains__, subject.texts("with_from", rows), subject.texts("id", rows)))]
    return hits(rows[[own in donors for own, donors in _with_own_ids(subject, rows)]])


def _with_own_ids(subject: Subject, rows: np.ndarray) -> list[tuple[str, set[str]]]:
    """Each row's gene as with/from would write it, and the entries of its with/from."""
    keys, gene_of_row = subject.genes
    # MGI's ids repeat the database's name in some files and not in others.
    return [
        (own.replace("MGI:MGI:", "MGI:"), set(re.findall(r"[^|,\s]+", text.replace("MGI:MGI:", "MGI:"))))
        for own, text in zip(keys[gene_of_row[rows]].tolist(), subject.texts("with_from", rows), strict=True)
    ]


def _has_relations(subject: Subject) -> Coverage:
    return Coverage() if is_gaf_2_2(subject) else Coverage(NOT_APPLICABLE, "the file is not GAF 2.2")


@check(
    "GORULE:0000061",
    "warning",
    "Relation that does not fit the term",
    "The relation {relation} does not fit '{name}', which takes {wanted}.",
    needs=_has_relations,
)
def unfitting_relation(subject: Subject) -> pd.DataFrame:
    """A relation that the term's kind does not take, such as part_of for an organelle. GAF 2.2 only."""
    kinds: list[tuple[np.ndarray, tuple[str, ...]]] = [
        (subject.numbers == root, (relation,)) for root, relation in _ROOT_RELATIONS.items()
    ]
    kinds.append((subject.kinds_of(_COMPLEX), ("part_of",)))
    for position, branch in enumerate(BRANCHES):
        relations = tuple(relation for relation in RELATIONS[branch] if relation != "part_of")
        kinds.append((subject.on(subject.ontology.branches == position), relations))
    # A word that is no relation at all is a malformed column.
    left = subject.relations.isin([relation for some in RELATIONS.values() for relation in some])
    found = []
    for rows, allowed in kinds:
        wrong = left & rows & ~subject.relations.isin(allowed)
        wanted = " or ".join(allowed) if len(allowed) < 4 else "involved_in or an acts_upstream_of relation"
        found.append(hits(wrong, relation=subject.relations[wrong].tolist(), wanted=wanted))
        left &= ~rows
    return pd.concat(found)


@check(
    "GORULE:0000063",
    "warning",
    "Similarity without a donor",
    "{code} needs, in with/from, the gene that this one resembles.",
    needs=_has_with_from,
)
def similarity_without_donor(subject: Subject) -> pd.DataFrame:
    """ISS, ISA or ISO with nothing in with/from."""
    return hits(subject.is_in("code", _BY_SIMILARITY) & subject.blank("with_from"))


CHECKS = (
    negated_binding,
    inferred_binding,
    expression_outside_process,
    catalysis_by_interaction,
    misplaced_no_data,
    misused_second_taxon,
    inference_without_premise,
    assay_with_partner,
    interaction_without_partner,
    lost_residues_without_not,
    self_binding_without_self,
    similar_to_itself,
    unfitting_relation,
    similarity_without_donor,
)

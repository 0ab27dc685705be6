"""What the annotation's own rows say: their evidence, qualifiers, age and origin."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from nogoa.audit.ranking.signal import Signal, Topic, against, in_favour
from nogoa.signals.dossier import Dossier
from nogoa.signals.evidence_kinds import ELECTRONIC, KINDS
from nogoa.signals.survey import pair_numbers


def signals(dossier: Dossier) -> Iterator[Signal]:
    survey, rows = dossier.survey, dossier.rows
    for kind in KINDS:
        yield Signal(f"rests_on_{kind}", dossier.rests_on(kind))
    yield Signal("experimental", dossier.experimental)
    yield in_favour(Topic.EVIDENCE, "origins", dossier.origin_counts)
    firm = dossier.rests_on("assay", "binding", "screen", "pathway", "phylogeny", "enzyme", "domain", "rule")
    yield against(
        Topic.EVIDENCE, "only_phenotype", dossier.rests_on("mutant", "genetic", "expression") & ~firm
    )
    yield against(
        Topic.EVIDENCE, "only_statement", dossier.rests_on("statement") & ~firm & ~dossier.experimental
    )
    for qualifier in ("contributes_to", "colocalizes_with"):
        share = dossier.share_of_rows(_has_qualifier(rows["qualifier"], qualifier))
        yield against(Topic.HEDGED, qualifier, share)
        yield against(Topic.SUBUNIT, f"peers_{qualifier}", survey.peer_mean(share))
    yield Signal("acts_upstream", dossier.share_of_rows(_has_qualifier(rows["qualifier"], "acts_upstream")))

    # Pipelines date their rows by their last run, and cite their method.
    curated = ~np.isin(dossier.row_kinds, [KINDS.index(kind) for kind in ("phylogeny", *ELECTRONIC)])
    years = _numbers(rows["date"], r"^(\d{4})")
    yield Signal("years_old", dossier.largest_of_rows((years.max() - years + 1) * (curated & (years > 0))))
    papers = _numbers(rows["reference"], r"^PMID:(\d{1,9})")
    yield Signal("latest_paper", dossier.largest_of_rows(papers * curated / max(papers.max(), 1)))

    batch_sizes = np.bincount(survey.batches)
    origin_genes = np.bincount(survey.origins, 1 / batch_sizes[survey.batches])[survey.origins].round()
    claims = pair_numbers(survey.origins, survey.terms)
    yield Signal("origin_terms_on_gene", batch_sizes[survey.batches])
    yield Signal("origin_annotations", np.bincount(survey.origins)[survey.origins])
    yield Signal("origin_genes", origin_genes)
    yield Signal("origin_genes_on_term", np.bincount(claims)[claims])
    yield Signal("origin_share_on_term", np.bincount(claims)[claims] / origin_genes)


def _has_qualifier(qualifiers: pd.Series, word: str) -> np.ndarray:
    return np.asarray(qualifiers.cat.categories.str.contains(word, case=False), bool)[qualifiers.cat.codes]


def _numbers(column: pd.Series, pattern: str) -> np.ndarray:
    """The number that `pattern` finds in each row, or 0."""
    texts = column.cat.categories.astype(str)
    digits = texts.str.replace(f"{pattern}.*", r"\1", regex=True).where(texts.str.match(pattern), "0")
    return np.asarray(digits.astype(int))[column.cat.codes]

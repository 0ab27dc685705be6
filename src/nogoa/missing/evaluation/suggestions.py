"""How a list of suggested annotations fares: the paper's four classes, and its version comparison."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.missing.evaluation.roc import empty_cells, roc, scores_needed
from nogoa.missing.matrix import Confirmations, CuratedMatrix
from nogoa.missing.ranking import Ranked, most_specific_listed, rounded, sweep
from nogoa.missing.scores import Factors, values_at
from nogoa.releases.matrices import cell_rows
from nogoa.releases.ontology import Ontology
from nogoa.resampling import interval, resampled_sums
from nogoa.vocabulary import BRANCHES, go_id


@dataclass(frozen=True)
class Classified:
    """`listed` is the head of the unannotated cells, and `annotated` has a score for each cell of the matrix."""

    listed: Ranked
    annotated: np.ndarray
    threshold: float
    classes: dict[str, int]
    curve: np.ndarray
    auc: float


def classify(model: Factors, annotations: csr_array, length: int, threshold: float | None) -> Classified:
    """With no `threshold`, it is the score of the best cell that a list of `length` leaves out."""
    unannotated = empty_cells(annotations)
    needed = max(scores_needed(unannotated), length + 1)
    swept = sweep(model, annotations, needed, length, np.inf if threshold is None else threshold)
    annotated, predicted = rounded(model.at(cell_rows(annotations), annotations.indices)), swept.above
    if threshold is None:
        threshold = float(swept.scores[: length + 1][-1]) if len(swept.scores) else 0.0
        predicted = int((swept.scores > threshold).sum())
    confirmed = int((annotated > threshold).sum())
    classes = {
        "ac": confirmed,
        "ap": predicted,
        "ar": annotations.nnz - confirmed,
        "nac": unannotated - predicted,
    }
    return Classified(swept.best, annotated, threshold, classes, *roc(annotated, swept.scores, unannotated))


def confirmed(listed: Ranked, confirmations: Confirmations) -> dict[str, np.ndarray]:
    """For each of `cmp`, `uany` and `ucur`, which of the suggestions it holds."""
    return {
        field.name: values_at(getattr(confirmations, field.name), listed.genes, listed.terms)
        for field in fields(confirmations)
    }


def cell_table(
    genes: np.ndarray, terms: np.ndarray, scores: np.ndarray, curated: CuratedMatrix, ontology: Ontology
) -> pd.DataFrame:
    """Cells in their order, by name."""
    numbers = curated.hierarchy.terms
    return pd.DataFrame(
        {
            "rank": np.arange(1, len(genes) + 1),
            "gene": curated.genes[genes],
            "symbol": curated.symbols[genes],
            "term": np.array([go_id(number) for number in numbers], str)[terms],
            "term_name": ontology.names_of(numbers)[terms],
            "branch": np.array(BRANCHES)[curated.branches[terms]],
            "score": scores,
        }
    )


def suggestion_table(listed: Ranked, curated: CuratedMatrix, ontology: Ontology) -> pd.DataFrame:
    table = cell_table(listed.genes, listed.terms, listed.scores, curated, ontology)
    return table.assign(
        most_specific=most_specific_listed(listed.genes, listed.terms, curated.hierarchy.ancestors)
    )


def information(
    listed: Ranked, length: int, curated: CuratedMatrix, confirmations: Confirmations, draws: int, seed: int
) -> dict[str, float]:
    """The bits of those of a list's best `length` most specific suggestions that curators then made.

    `news_bits` passes over what the release had as IEA. The interval resamples genes.
    """
    specific = listed.select(most_specific_listed(listed.genes, listed.terms, curated.hierarchy.ancestors))
    hits = confirmed(specific, confirmations)
    earned, low, high = curated.bits[specific.terms] * hits["ucur"], 0.0, 0.0
    if len(earned):
        by_gene = np.bincount(np.unique(specific.genes[:length], return_inverse=True)[1], earned[:length])
        low, high = interval(resampled_sums(by_gene[:, None], draws, seed)[:, 0])
    bits = earned[:length].sum(), low, high, earned[~hits["cmp"]][:length].sum()
    names = ("bits", "bits_low", "bits_high", "news_bits")
    return {name: round(float(value), 1) for name, value in zip(names, bits, strict=True)}


def version_comparison(
    listed: Ranked, curated: CuratedMatrix, confirmations: Confirmations, draws: int, seed: int
) -> dict[str, Any]:
    """Shares and counts of one list. The interval resamples its genes, since a gene's hits come together."""
    hits, size = confirmed(listed, confirmations), len(listed.genes)
    by_curators = hits["ucur"]
    genes, gene_of_cell = np.unique(listed.genes, return_inverse=True)
    low = high = np.nan
    if size:
        by_gene = np.stack([np.bincount(gene_of_cell, by_curators), np.bincount(gene_of_cell)], axis=1)
        sums = resampled_sums(by_gene, draws, seed)
        low, high = interval(sums[:, 0] / sums[:, 1])
    return {
        **{name: found.mean() if size else np.nan for name, found in hits.items()},
        "ucur_low": low,
        "ucur_high": high,
        "listed": size,
        "genes": len(genes),
        **{f"{name}_hits": int(found.sum()) for name, found in hits.items()},
        "ucur_genes": len(np.unique(listed.genes[by_curators])),
        "ucur_chains": int(
            most_specific_listed(
                listed.genes[by_curators], listed.terms[by_curators], curated.hierarchy.ancestors
            ).sum()
        ),
    }

"""Labelled annotations, and a sample of unlabelled ones, with their signals."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from nogoa.audit.ranking.signals import measure
from nogoa.audit.ranking.training.planting import plant_errors
from nogoa.releases.inventory import Inventory
from nogoa.signals.dossier import Dossier
from nogoa.vocabulary import EXPERIMENTAL_CODES, go_id

UNLABELLED = "unlabelled"
_SAMPLE, _PLANTED_ERRORS = 6000, 150


@dataclass(frozen=True)
class Examples:
    """`signals` has a row for each row of `table`, and a column for each of `names`.

    `table` has the `species`, `release`, `view` and `evidence_class` of each, and its `label`: a kind of
    confirmed error, a model-labelled verdict, `PLANTED`, or `UNLABELLED`. Labelled rows keep their `case` and `cause`.
    """

    table: pd.DataFrame
    signals: np.ndarray
    names: list[str]
    directions: list[int]

    def select(self, chosen: np.ndarray) -> "Examples":
        return replace(self, table=self.table[chosen].reset_index(drop=True), signals=self.signals[chosen])

    def without(self, species: str) -> "Examples":
        return self.select((self.table["species"] != species).to_numpy())


def gather(releases: Iterable[tuple[str, str, Inventory]], labels: pd.DataFrame) -> Examples:
    """`releases` gives each one's name, species and inventory.

    `labels` has the `release`, `gene`, `term`, `label`, `case` and `cause` of each labelled annotation.
    """
    tables, blocks, generator = [], [], np.random.default_rng(0)
    for release, species, real in releases:
        whole, planted = plant_errors(real, _PLANTED_ERRORS)
        own = pd.concat([labels[labels["release"] == release].drop(columns="release"), planted])
        for view, inventory in _views(whole):
            dossier = Dossier(inventory)
            signals = measure(dossier)
            sample = generator.permutation(dossier.survey.count)[
                : _SAMPLE if view == "whole" else _SAMPLE // 6
            ]
            table = pd.concat(
                [locate(own, inventory), pd.DataFrame({"annotation": sample, "label": UNLABELLED})]
            )
            at = table.pop("annotation").to_numpy()
            classes = evidence_classes(inventory)[at]
            tables.append(table.assign(species=species, release=release, view=view, evidence_class=classes))
            blocks.append(
                np.column_stack([signal.values[at] for signal in signals.values()]).astype(np.float32)
            )
    directions = [signal.direction for signal in signals.values()]
    return Examples(pd.concat(tables, ignore_index=True), np.vstack(blocks), list(signals), directions)


def locate(labels: pd.DataFrame, inventory: Inventory) -> pd.DataFrame:
    """The labels whose `gene` and `term` the inventory has, with that `annotation`."""
    terms, term_of = np.unique(inventory.annotations["term"], return_inverse=True)
    ids = pd.array([go_id(number) for number in inventory.ontology.hierarchy.terms[terms]], str)
    keys = {"gene": inventory.genes["gene"].array[inventory.annotations["gene"]], "term": ids[term_of]}
    return labels.merge(pd.DataFrame(keys).reset_index(names="annotation"))


def evidence_classes(inventory: Inventory) -> np.ndarray:
    """The class within which the benchmark places each annotation."""
    codes, annotation = inventory.rows["code"], inventory.rows["annotation"]
    masks = (codes.isin(EXPERIMENTAL_CODES), codes == "IBA", codes != "IEA")
    return np.select(
        [np.bincount(annotation, mask) > 0 for mask in masks], ["experimental", "IBA", "other"], "IEA"
    )


def _views(inventory: Inventory) -> Iterator[tuple[str, Inventory]]:
    """The file, and the file as poorer ones would be: its IEA rows alone, and bare pairs of gene and term."""
    yield "whole", inventory
    rows, no_denials = inventory.rows, inventory.denials.iloc[:0]
    electronic = rows[rows["code"] == "IEA"].reset_index(drop=True)
    kept, numbers = np.unique(electronic["annotation"], return_inverse=True)
    if len(kept):
        annotations = inventory.annotations.iloc[kept].reset_index(drop=True)
        rows_alone = electronic.assign(annotation=numbers)
        yield "electronic", replace(inventory, annotations=annotations, rows=rows_alone, denials=no_denials)
    blank = pd.Categorical.from_codes(np.zeros(len(rows), np.int8), pd.Index([""], dtype=str))
    texts = ("code", "reference", "source", "database", "assigned_by", "qualifier", "with_from", "date")
    genes = inventory.genes.assign(symbol="", description="", gene_type="")
    yield (
        "bare",
        replace(inventory, genes=genes, rows=rows.assign(**dict.fromkeys(texts, blank)), denials=no_denials),
    )

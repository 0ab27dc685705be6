"""Learned's scores: the chance that curators add a cell, by a shipped logistic model, times its information."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
import pandas as pd
from scipy.special import expit

from nogoa.formats.taxonomy import species_of
from nogoa.missing.additions.evidence import Evidence
from nogoa.missing.additions.groups import Groups
from nogoa.missing.additions.signals import describe
from nogoa.missing.matrix import CuratedMatrix
from nogoa.missing.ranking import Ranked, most_specific_listed, ranked, rounded
from nogoa.releases.matrices import cell_rows, with_values

FORMAT_VERSION = 1
_OFFSET = 0.05


@dataclass(frozen=True)
class Model:
    """`weights` are by signal, and were fitted to what the curators of these `species` added."""

    species: list[str]
    intercept: float
    weights: dict[str, float]

    def chances(self, signals: pd.DataFrame) -> np.ndarray:
        terms = (weight * damped(signals[name].to_numpy(float)) for name, weight in self.weights.items())
        return expit(self.intercept + sum(terms))


def damped(signal: np.ndarray) -> np.ndarray:
    """The scale on which signals are weighed."""
    return np.log(np.maximum(signal, 0) + _OFFSET)


def shipped_model(taxon: str) -> Model:
    """The model for a file of this NCBI `taxon`. It has never seen that species, so any back-test is fair."""
    models = json.loads(files(__package__).joinpath("models.json").read_bytes())["without_taxon"]
    return Model(**models.get(str(species_of(int(taxon or 0))), models["none"]))


def rank_additions(evidence: Evidence, groups: Mapping[str, Groups]) -> Ranked:
    """Every candidate, best first."""
    candidates = describe(evidence, groups)
    return rank_candidates(candidates, evidence.curated, shipped_model(evidence.release.taxon))


def rank_candidates(candidates: pd.DataFrame, curated: CuratedMatrix, model: Model) -> Ranked:
    """A term gives way to a narrower one that just the same genes have, unless only the wider one is IEA."""
    genes, terms, ancestors = (
        candidates["gene"].to_numpy(),
        candidates["term"].to_numpy(),
        curated.hierarchy.ancestors,
    )
    same_genes = with_values(ancestors, curated.bits[ancestors.indices] == curated.bits[cell_rows(ancestors)])
    narrowest = most_specific_listed(2 * genes + candidates["iea"].to_numpy(int), terms, same_genes)
    scores = rounded(model.chances(candidates) * np.maximum(curated.bits[terms], 0))
    return ranked(genes[narrowest], terms[narrowest], scores[narrowest], len(scores))

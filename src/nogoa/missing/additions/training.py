"""Fits the shipped models: `python -m nogoa.missing.additions.training SHEET.tsv models.json`.

Every two consecutive releases of a period in the sheet are a pair to learn from. The files must be local.
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from nogoa.formats.sheet import read_sheet
from nogoa.formats.taxonomy import species_of
from nogoa.missing.additions.evidence import Evidence
from nogoa.missing.additions.groups import find_groups
from nogoa.missing.additions.ranker import FORMAT_VERSION, Model, damped
from nogoa.missing.additions.signals import describe
from nogoa.missing.matrix import matrix_and_confirmations
from nogoa.missing.scores import values_at
from nogoa.releases.release import read_release
from nogoa.settings import defaults

_OTHERS_SAMPLED = 20_000
# Every pair is given these odds, whatever its length.
_ODDS = 0.02
# An added cell weighs less when its gene or its term gained many at once, so that no burst sets the model.
_BURST_POWER = -0.35
_INVERSE_PENALTY = 0.02


@dataclass(frozen=True)
class TrainingSet:
    """A past pair's added candidates and a sample of its others."""

    species: str
    signals: pd.DataFrame
    added: np.ndarray
    weights: np.ndarray


def training_set(species: str, candidates: pd.DataFrame, added: np.ndarray) -> TrainingSet:
    """The promising candidates are sampled more often, and weigh less for it."""
    promise = (candidates["all_votes"] * candidates["bits"].clip(lower=0)).to_numpy(float) * ~added
    chances = np.minimum(promise / promise.sum() * _OTHERS_SAMPLED, 1)
    others = np.random.default_rng(0).random(len(added)) < chances
    genes, terms = (candidates[name].to_numpy()[added] for name in ("gene", "term"))
    weights = np.zeros(len(added))
    weights[added] = (np.bincount(genes)[genes] * np.bincount(terms)[terms]) ** _BURST_POWER
    weights[others] = 1 / chances[others]
    for chosen, total in ((added, _ODDS * _OTHERS_SAMPLED), (others, _OTHERS_SAMPLED)):
        weights[chosen] *= total / weights[chosen].sum()
    kept = added | others
    return TrainingSet(species, candidates[kept].drop(columns=["gene", "term"]), added[kept], weights[kept])


def fit_model(sets: Sequence[TrainingSet]) -> Model:
    """A species weighs as the square root of its number of pairs."""
    pairs = Counter(one.species for one in sets)
    signals = damped(np.concatenate([one.signals.to_numpy(float) for one in sets]))
    mean, spread = signals.mean(axis=0), signals.std(axis=0) + 1e-3
    fitted = LogisticRegression(C=_INVERSE_PENALTY, max_iter=500).fit(
        (signals - mean) / spread,
        np.concatenate([one.added for one in sets]),
        sample_weight=np.concatenate([one.weights / pairs[one.species] ** 0.5 for one in sets]),
    )
    weights = (fitted.coef_[0] / spread).round(4)
    intercept = round(float(fitted.intercept_[0] - weights @ mean), 4)
    return Model(sorted(pairs), intercept, dict(zip(sets[0].signals, weights.tolist(), strict=True)))


def train(sheet: str, output: str) -> None:
    """Write a model fitted to all the sheet's species, and for each of them one fitted to the others."""
    settings, sets, taxa, seen = defaults(), [], {}, []
    for period in read_sheet(sheet):
        releases = ((row, read_release(row.gaf.address, row.obo.address)) for row in period.releases)
        for (row, earlier), (next_row, later) in pairwise(releases):
            choices = period.gene_key, settings.exclude_evidence
            curated, confirmations = matrix_and_confirmations(
                earlier, later, *choices, settings.missing.min_genes
            )
            evidence = Evidence(curated, earlier, *choices)
            candidates = describe(evidence, find_groups(evidence))
            added = values_at(
                confirmations.ucur, candidates["gene"].to_numpy(), candidates["term"].to_numpy()
            )
            sets.append(training_set(period.species, candidates, added))
            taxa[period.species] = str(species_of(int(earlier.taxon)))
            seen.append(f"{period.species} {row.date} to {next_row.date}")
    models = {"none": fit_model(sets)} | {
        taxon: fit_model([one for one in sets if one.species != species]) for species, taxon in taxa.items()
    }
    stored = {name: asdict(model) for name, model in models.items()}
    text = json.dumps({"format_version": FORMAT_VERSION, "pairs": seen, "without_taxon": stored}, indent=1)
    Path(output).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    train(*sys.argv[1:])

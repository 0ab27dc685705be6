"""Fits the error model: a forest for each kind of label, and their blend."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from nogoa.audit.ranking.model import ErrorModel, either
from nogoa.audit.ranking.training.examples import UNLABELLED, Examples
from nogoa.audit.ranking.training.labels import CONFIRMED_KINDS, VERDICTS
from nogoa.audit.ranking.training.planting import PLANTED
from nogoa.errors import InputError
from nogoa.signals.forest import Forest, blend
from nogoa.signals.trees import grow

# The model-labelled forest's share of `mistakes`, and the log odds that are added to `overreach`.
BLENDS = tuple(product((0.5, 0.65), (-1.1, -0.9, -0.7)))
_POORER_VIEW, _PLANTED_WEIGHT = 0.25, 0.4
_HEDGED_VERDICT = 0.3
_FEWEST_OF_A_CAUSE = 20


def fit_model(examples: Examples, effort: float = 1.0) -> ErrorModel:
    """`effort` scales the number of trees."""
    share, shift = choose_blend(examples, effort / 4)
    named, judged, deleted = forests(examples, effort)
    values = deleted.values.copy()
    values[0] += shift
    causes = _cause_forests(examples, effort)
    unlabelled = (examples.table["label"] == UNLABELLED) & (examples.table["view"] == "whole")
    return ErrorModel(
        signal_names=np.array(examples.names),
        typical=np.median(examples.signals[unlabelled], axis=0),
        mistakes=blend([named, judged], [1 - share, share]),
        overreach=replace(deleted, values=values),
        causes=blend(list(causes.values()), [1] * len(causes)),
        cause_of_tree=np.repeat(list(causes), [len(forest.values) for forest in causes.values()]),
        species=np.array(sorted(examples.table["species"].unique())),
    )


def choose_blend(examples: Examples, effort: float) -> tuple[float, float]:
    """The best of `BLENDS` when each of the examples' own species is left out in turn."""
    table = examples.table
    if table["species"].nunique() < 2:
        return BLENDS[0]
    odds = np.zeros((3, len(table)))
    for species, rows in table.groupby("species").indices.items():
        columns = list(np.ascontiguousarray(examples.signals[rows].T))
        odds[:, rows] = [forest.predict(columns) for forest in forests(examples.without(species), effort)]
    named, judged, deleted = odds
    deleted[table["evidence_class"] != "experimental"] = -np.inf
    merits = [
        _merit(table, either(named + share * (judged - named), deleted + shift)) for share, shift in BLENDS
    ]
    return BLENDS[np.argmax(merits)]


def forests(examples: Examples, effort: float) -> list[Forest]:
    """For the errors that curators named, for model-labelled verdicts, and for deleted annotations."""
    table = examples.table
    if absent := [label for label in ("reported", "deleted", "wrong") if not table["label"].eq(label).any()]:
        species = ", ".join(sorted(table["species"].unique()))
        raise InputError(
            f"no {absent[0]!r} label fits the releases of {species}. Add to the project's labels"
        )
    targets, weights = _confirmed(table, {"deleted": 1000})
    can_be_deleted = ((table["view"] == "whole") & (table["evidence_class"] == "experimental")).to_numpy()
    return [
        _grow(examples, *_confirmed(table, {"reported": 500, "negated": 80}), 120, effort),
        _grow(examples, *_judged(examples), 260, effort),
        _grow(examples, targets, weights * can_be_deleted, 100, effort),
    ]


def _grow(examples: Examples, targets: np.ndarray, weights: np.ndarray, trees: int, effort: float) -> Forest:
    """Fewer trees take longer steps."""
    used, rate = weights > 0, min(0.08 / effort, 0.3)
    count = max(1, round(trees * effort))
    return grow(examples.signals[used], targets[used], weights[used], examples.directions, count, rate)


def _confirmed(table: pd.DataFrame, totals: Mapping[str, float]) -> tuple[np.ndarray, np.ndarray]:
    """Errors against unlabelled annotations of the same release and class of evidence, which weigh thrice.

    Each kind of error weighs its total, and the errors of one case weigh as the root of their number.
    """
    is_error = table["label"].isin(totals)
    errors = table[is_error]
    shares = errors.groupby(["label", "view", "case"])["label"].transform("size") ** -0.5 * _view_weights(
        errors
    )
    shares *= errors["label"].map(totals) / shares.groupby(errors["label"]).transform("sum")
    weights = shares.reindex(table.index, fill_value=0)
    strata = [table[name] for name in ("release", "view", "evidence_class")]
    unlabelled = table["label"] == UNLABELLED
    # Where no error is known, a little weight stays, if the release has any.
    floor = (weights.groupby(table["release"]).transform("sum") > 0) * _view_weights(table)
    mass = (
        3 * (weights.groupby(strata).transform("sum") + floor) / unlabelled.groupby(strata).transform("sum")
    )
    return is_error.to_numpy(float), weights.mask(unlabelled, mass).to_numpy()


def _judged(examples: Examples) -> tuple[np.ndarray, np.ndarray]:
    """Few judged lines are ordinary ones, so some unlabelled annotations stand in as right.

    The judge saw no qualifiers. A subunit that only contributes to an activity is often annotated rightly.
    """
    table = examples.table
    hedged = examples.signals[:, examples.names.index("contributes_to")] > 0
    targets = table["label"].map(VERDICTS | {PLANTED: 1}).fillna(0).to_numpy(float)
    stand_in = (table["label"] == UNLABELLED) & (np.arange(len(table)) % 5 == 0)
    weights = (
        table["label"].isin(VERDICTS) + 0.8 * stand_in + _PLANTED_WEIGHT * (table["label"] == PLANTED)
    ) * _view_weights(table)
    return np.where(hedged, targets * _HEDGED_VERDICT, targets), weights.to_numpy()


def _view_weights(table: pd.DataFrame) -> np.ndarray:
    return np.where(table["view"] == "whole", 1, _POORER_VIEW)


def _cause_forests(examples: Examples, effort: float) -> dict[str, Forest]:
    wrong = examples.select((examples.table["label"] == "wrong").to_numpy())
    causes, free = wrong.table["cause"], [0] * len(examples.names)
    count, rate = max(1, round(40 * effort)), min(0.3 / effort, 0.5)
    return {
        cause: grow(
            wrong.signals, (causes == cause).to_numpy(float), _view_weights(wrong.table), free, count, rate
        )
        for cause, size in causes.value_counts().sort_index().items()
        if size >= _FEWEST_OF_A_CAUSE
    }


def _merit(table: pd.DataFrame, odds: np.ndarray) -> float:
    """How near the head of its class each kind of error lies. In a product, no kind makes up for another."""
    table = table.assign(odds=odds)[table["view"] == "whole"]
    places = []
    for _, stratum in table.groupby(["release", "evidence_class"]):
        others = np.sort(stratum["odds"][stratum["label"] == UNLABELLED])
        errors = stratum[stratum["label"].isin([*CONFIRMED_KINDS, "wrong"])]
        places.append(errors.assign(place=1 - np.searchsorted(others, errors["odds"]) / max(len(others), 1)))
    placed = pd.concat(places)
    return float(np.exp(-placed["place"] / 0.05).groupby(placed["label"]).mean().prod())

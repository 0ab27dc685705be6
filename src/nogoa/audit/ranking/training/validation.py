"""Scores each species' confirmed errors with a model that never saw that species."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from nogoa.audit.ranking.model import ErrorModel
from nogoa.audit.ranking.ranker import rank_errors
from nogoa.audit.ranking.training.examples import Examples, evidence_classes, locate
from nogoa.audit.ranking.training.fitting import fit_model
from nogoa.audit.ranking.training.labels import CONFIRMED_KINDS
from nogoa.releases.inventory import Inventory

_DRAWS = 2000


def blind_models(examples: Examples, effort: float = 1.0) -> Iterator[tuple[str, ErrorModel]]:
    """For each species, a model whose trees and blend come from the other species alone."""
    for species in sorted(examples.table["species"].unique()):
        yield species, fit_model(examples.without(species), effort)


def place_errors(inventory: Inventory, model: ErrorModel, labels: pd.DataFrame) -> pd.DataFrame:
    """One release's confirmed errors, each with its `place` among its class of evidence, from near 0 to 1."""
    order = rank_errors(inventory, model=model).table["order"]
    places = order.groupby(evidence_classes(inventory)).rank(pct=True).to_numpy()
    errors = locate(labels[labels["label"].isin(CONFIRMED_KINDS)], inventory)
    return errors.assign(place=places[errors["annotation"]])


def summarise(placed: pd.DataFrame) -> pd.DataFrame:
    """For each kind of error, the share in the worst 5%, with a 95% interval from drawing whole cases."""
    generator, rows = np.random.default_rng(0), []
    for kind, errors in placed.groupby("label"):
        found, sizes = (errors["place"] <= 0.05).groupby(errors["case"]).agg(["sum", "size"]).to_numpy().T
        draws = generator.integers(len(sizes), size=(_DRAWS, len(sizes)))
        low, high = np.quantile(found[draws].sum(axis=1) / sizes[draws].sum(axis=1), [0.025, 0.975])
        rows.append((kind, len(errors), found.sum() / len(errors), low, high, 1 - errors["place"].mean()))
    return pd.DataFrame(rows, columns=["kind", "errors", "top_5", "low", "high", "auc"])

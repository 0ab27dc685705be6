"""Training and validation, on simulated signals."""

from dataclasses import replace

import lightgbm
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from nogoa.audit.ranking.model import load_model, save_model
from nogoa.audit.ranking.training.examples import UNLABELLED, Examples
from nogoa.audit.ranking.training.labels import read_labels
from nogoa.audit.ranking.training.validation import blind_models, summarise
from nogoa.errors import InputError
from nogoa.signals.forest import QUESTIONS
from nogoa.signals.trees import as_forest

ERRORS = ["reported", "negated", "deleted", "wrong"]
EFFORT = 0.08


@pytest.fixture(scope="module")
def examples():
    """Errors are higher in the first two signals. The rest are noise, in which a model could learn rows by heart."""
    generator, count = np.random.default_rng(0), 2400
    labels = generator.choice([*ERRORS, "right", UNLABELLED], count, p=[0.06, 0.06, 0.06, 0.1, 0.12, 0.6])
    signals = generator.standard_normal((count, 8)).astype(np.float32)
    signals[:, :2] += 1.5 * np.isin(labels, ERRORS)[:, None]
    signals[:, -2:] = [0, 1]
    species = np.resize(["a", "b", "c"], count)
    table = pd.DataFrame({"label": labels, "species": species, "release": species, "case": np.arange(count)})
    table = table.assign(view="whole", evidence_class="experimental", cause="wrong role")
    return Examples(table, signals, [*"uvwxyz", "contributes_to", "experimental"], [1] + [0] * 7)


def blind_odds(examples):
    odds = np.zeros(len(examples.table))
    for species, model in blind_models(examples, EFFORT):
        own = (examples.table["species"] == species).to_numpy()
        odds[own] = model.odds(list(examples.signals[own].T))
    return odds


def shuffled(examples, rows):
    labels = examples.table["label"].to_numpy(copy=True)
    labels[rows] = np.random.default_rng(1).permutation(labels[rows])
    return replace(examples, table=examples.table.assign(label=labels))


def test_a_species_own_labels_never_reach_its_model(examples):
    own = (examples.table["species"] == "a").to_numpy()
    before, after = blind_odds(examples), blind_odds(shuffled(examples, own))
    assert roc_auc_score(examples.table["label"].isin(ERRORS), before) > 0.85
    assert (before[own] == after[own]).all()
    assert (before[~own] != after[~own]).any()


def test_shuffled_labels_give_chance(examples):
    noise = shuffled(examples, slice(None))
    assert roc_auc_score(noise.table["label"].isin(ERRORS), blind_odds(noise)) == pytest.approx(0.5, abs=0.04)


def test_a_saved_model_gives_the_same_odds_and_keeps_its_directions(examples, tmp_path):
    _, model = next(blind_models(examples, EFFORT))
    save_model(tmp_path / "model.npz", model)
    columns = list(examples.signals.T)
    assert (load_model(tmp_path / "model.npz").odds(columns) == model.odds(columns)).all()
    assert (model.odds([columns[0] + 0.5, *columns[1:]]) >= model.odds(columns) - 1e-6).all()


def test_the_arrays_predict_as_lightgbm_does(examples):
    data = lightgbm.Dataset(examples.signals, examples.table["label"].isin(ERRORS))
    booster = lightgbm.train({"num_leaves": QUESTIONS + 1, "verbose": -1, "num_threads": 1}, data, 20)
    unseen = np.random.default_rng(2).standard_normal((40_000, 8)).astype(np.float32)
    odds = as_forest(booster.dump_model()["tree_info"]).predict(list(unseen.T))
    assert odds == pytest.approx(booster.predict(unseen, num_threads=1), abs=1e-5)


def test_an_interval_counts_a_ticket_once():
    placed = pd.DataFrame({"label": "reported", "place": [0.01, 0.5] * 50, "case": range(100)})
    apart, together = summarise(placed), summarise(placed.assign(case=[0, 1] * 50))
    assert apart[["top_5", "low", "high"]].iloc[0].tolist() == pytest.approx([0.5, 0.4, 0.6], abs=0.02)
    assert together[["top_5", "low", "high"]].iloc[0].tolist() == [0.5, 0, 1]


def test_a_kind_of_label_that_is_absent_is_named(examples):
    with pytest.raises(InputError, match="no 'deleted' label fits the releases of c"):
        next(blind_models(examples.select((examples.table["label"] != "deleted").to_numpy()), EFFORT))


def test_an_unknown_kind_of_label_is_named(tmp_path):
    (tmp_path / "confirmed_errors.tsv").write_text(
        "release\tgene\tterm\tkind\tticket\nr\tg\tGO:1\treproted\t\n"
    )
    with pytest.raises(InputError, match="line 2: kind is 'reproted'"):
        read_labels(tmp_path)

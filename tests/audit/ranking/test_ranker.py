"""The shipped ranker on a simulated genome with planted errors, and on a real file."""

import random
import re

import numpy as np
import pytest
from examples import release, row, term

from nogoa.audit.ranking import rank_errors
from nogoa.audit.ranking.model import load_model
from nogoa.audit.ranking.reasons import topic_effects
from nogoa.audit.ranking.signal import Topic
from nogoa.audit.ranking.signals import measure
from nogoa.audit.ranking.spreading import spread_order
from nogoa.audit.ranking.training.examples import locate
from nogoa.audit.ranking.training.planting import plant_errors
from nogoa.errors import InputError
from nogoa.releases.inventory import take_inventory
from nogoa.releases.release import read_release
from nogoa.signals.dossier import Dossier

PATHWAYS, GENES = 24, 15
TERMS = [term(1)] + [term(100 * p + n, 100 * p if n else 1) for p in range(1, PATHWAYS + 1) for n in range(7)]
PLANTED = {(f"p{p}g0", 100 * (p + 9) + 1) for p in range(1, 9)}


def genome(code=None, named=True):
    """Each gene has terms of one pathway, and a few have a term of another."""
    choose = random.Random(0)
    pairs = [
        (f"p{p}g{g}", 100 * p + n)
        for p in range(1, PATHWAYS + 1)
        for g in range(GENES)
        for n in choose.sample(range(1, 7), 4)
    ]
    rows = []
    for gene, number in pairs + sorted(PLANTED):
        paper, source = f"PMID:{choose.randrange(10**6)}", f"InterPro:IPR{choose.randrange(10**6)}"
        evidence = choose.choice(["IDA", "IMP", "IEA"]) if code is None else code
        rows.append(
            row(gene, number, evidence, reference=paper * named, source=source * named * (evidence == "IEA"))
        )
    return rows


def ranked(folder, rows):
    inventory = take_inventory(release(folder, "a", rows, TERMS))
    ranking, annotations = rank_errors(inventory), inventory.annotations
    table = ranking.table.assign(
        gene=inventory.genes["symbol"].str.lower().array[annotations["gene"]],
        term=inventory.ontology.hierarchy.terms[annotations["term"]],
    )
    return table.sort_values("order", ignore_index=True), ranking.note


@pytest.mark.parametrize(
    "options", [{}, {"code": "IEA"}, {"code": "", "named": False}], ids=["mixed", "IEA", "bare"]
)
def test_planted_errors_lead_the_list_and_their_reasons_name_both_sides(tmp_path, options):
    table, note = ranked(tmp_path, genome(**options))
    head = table.head(2 * len(PLANTED)).set_index(["gene", "term"])
    assert set(head.index) >= PLANTED
    for gene, number in PLANTED:
        own, *against = map(int, re.findall(r"'term (\d+)'", head.loc[(gene, number), "reason"]))
        assert own == number
        assert any(f"p{other // 100}g0" == gene for other in against)
        assert all(
            name.startswith(gene[:2].upper()) for name in head.loc[(gene, number), "closest_genes"].split()
        )
    assert table["score"].is_monotonic_increasing
    assert table["score"].nunique() > len(table) / 4
    assert "too little" not in note


def test_the_order_does_not_depend_on_how_the_file_is_written(tmp_path):
    both = ["ARBA:ARBA1", "EC:1.1.1.1"]
    joined = [*genome(), row("p1g1", 901, "IEA", source="|".join(both))]
    apart = [*genome(), *(row("p1g1", 901, "IEA", source=source) for source in both)][::-1]
    assert ranked(tmp_path, joined)[0].equals(ranked(tmp_path, apart)[0])


@pytest.mark.parametrize("count", [1, 2, 40])
def test_a_small_file_is_said_to_have_too_little(tmp_path, count):
    table, note = ranked(tmp_path, genome()[:count])
    assert table["order"].tolist() == list(range(count))
    assert table["score"].notna().all()
    assert "too little to rank" in note


def test_a_term_matrix_clash_moves_a_line_up(tmp_path):
    inventory = take_inventory(release(tmp_path, "a", genome(), TERMS))
    before, after = (rank_errors(inventory, clashing_rows=rows).table["order"] for rows in ([], [500]))
    gains = before - after
    assert gains.idxmax() == inventory.rows["annotation"][500]
    assert gains.max() > 100


def test_a_simulated_error_is_a_real_row_on_a_gene_of_another_pathway(tmp_path, monkeypatch):
    monkeypatch.setattr("nogoa.audit.ranking.training.planting._TELLING_BITS", 3)
    monkeypatch.setattr("nogoa.audit.ranking.training.planting._KNOWN_GENE", 4)
    real = take_inventory(release(tmp_path, "a", genome(), TERMS))
    inventory, labels = plant_errors(real, 50)
    planted = locate(labels, inventory)
    assert 40 < len(planted) == len(inventory.annotations) - len(real.annotations)
    assert inventory.rows["annotation"].iloc[len(real.rows) :].tolist() == planted["annotation"].tolist()
    assert inventory.annotations.iloc[
        inventory.rows["annotation"].iloc[: len(real.rows)]
    ].values.tolist() == (real.annotations.iloc[real.rows["annotation"]].values.tolist())
    pairs = zip(labels["gene"], labels["term"], strict=True)
    assert not any(f":p{int(number[3:]) // 100}g" in gene for gene, number in pairs)


def test_one_gene_does_not_fill_the_head(tmp_path):
    dossier = Dossier(take_inventory(release(tmp_path, "a", genome(), TERMS)))
    survey = dossier.survey
    odds = np.random.default_rng(0).random(survey.count) + (survey.genes == 7) * 0.2
    odds[survey.genes == 7] = np.linspace(1.1, 1.05, (survey.genes == 7).sum())
    order = spread_order(survey, measure(dossier), odds)
    assert (survey.genes[order[:10]] == 7).tolist() == [True] + [False] * 9
    assert sorted(order) == list(range(survey.count))


def test_a_file_that_is_no_model_is_named(tmp_path):
    (tmp_path / "model.npz").write_text("gene\tterm\n")
    with pytest.raises(InputError, match=r"model\.npz: is not a model"):
        load_model(tmp_path / "model.npz")


@pytest.fixture(scope="module")
def yeast_signals(shared_data):
    files = ("raw/yeast_sgd_2021-01-11.gaf.gz", "raw/go-basic_2021-02-01.obo.gz")
    return measure(Dossier(take_inventory(read_release(*(shared_data / name for name in files)))))


def test_every_signal_varies_and_is_known_to_the_shipped_model(yeast_signals):
    assert load_model().signal_names.tolist() == list(yeast_signals)
    assert all(np.isfinite(signal.values).all() for signal in yeast_signals.values())
    constant = {name for name, signal in yeast_signals.items() if signal.values.min() == signal.values.max()}
    # Yeast is one cell with no plastids, and its file lacks these kinds of row.
    constant -= {"term_is_organismal", "term_is_plastid", "gene_share_plastid"}
    assert constant <= {"rests_on_pathway", "rests_on_ortholog", "rests_on_computed", "acts_upstream"}


def test_no_topic_is_quoted_for_what_speaks_for_an_annotation(yeast_signals):
    effects = topic_effects(load_model(), yeast_signals, np.arange(0, 60_000, 20))
    assert effects.min() > -1e-4
    strongest = dict(zip(Topic, effects.max(axis=0), strict=True))
    assert all(
        strongest[topic] > 0.2 for topic in (Topic.MISFIT, Topic.LONE, Topic.DESCRIPTION, Topic.SUBUNIT)
    )

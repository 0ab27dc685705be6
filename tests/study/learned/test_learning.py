import gzip
import random
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from examples import release, row, term
from running import snakemake
from sklearn.linear_model import LogisticRegression

from nogoa.formats.sheet import read_sheet
from nogoa.releases.pair import build_pair
from nogoa.releases.release import read_release
from nogoa.settings import defaults
from nogoa.simulation.archive import write_archive
from nogoa.store import load_arrays
from nogoa.study.backtest import RankedList
from nogoa.study.learned import forecast, validation
from nogoa.study.learned.adaptation import Adaptation, fit_logistic
from nogoa.study.learned.history import History, describe
from nogoa.study.learned.pairs import PastPair, cell_scores
from nogoa.study.learned.prior import shipped_prior
from nogoa.study.learned.training import fit_prior, training_pairs

DAYS = [date(2030 + year, 1, 1) for year in range(3)]
TERMS = [term(1), *(term(number, 1) for number in range(2, 8))]


@pytest.fixture(scope="module")
def simulated_sheet(tmp_path_factory):
    return write_archive(tmp_path_factory.mktemp("learning"), species=("simulated",), seed=3)


@pytest.fixture(scope="module")
def pairs(simulated_sheet):
    built = []
    for rows in read_sheet(simulated_sheet)[0].pairs:
        earlier, later = (
            read_release(row.gaf.address, row.obo.address) for row in (rows.earlier, rows.later)
        )
        branches = list(build_pair(earlier, later).branches.values())
        built.append(PastPair(earlier, branches, rows.earlier.date, rows.later.date))
    return built


def forecast_for(past, history):
    return forecast.forecast_withdrawals(past.earlier, past.day, history, "id", defaults())


def signals_of(one, history=()):
    known = History("id", ["ND"], keep=1)
    known.add(history)
    return describe(known.snapshot(one, DAYS[-1]), known.record)


def paired(releases):
    return [
        PastPair(earlier, list(build_pair(earlier, later).branches.values()), day, next_day)
        for earlier, later, day, next_day in zip(releases, releases[1:], DAYS, DAYS[1:], strict=False)
    ]


@pytest.fixture
def lessons(monkeypatch):
    """Each use of an adaptation in validation or after it: the examples that it saw, and the signals that it scored."""
    uses = []

    class Watched(Adaptation):
        def __init__(self, examples):
            super().__init__(examples)
            self.examples = examples

        def shift(self, signals):
            uses.append((self.examples, signals))
            return super().shift(signals)

    monkeypatch.setattr(validation, "Adaptation", Watched)
    return uses


@pytest.mark.parametrize(("count", "basis"), [(1, "held-out genes"), (2, "forward in time")])
def test_it_finds_planted_errors_with_sound_probabilities(pairs, count, basis):
    past, found = pairs[count], forecast_for(pairs[count], pairs[:count])
    assert set(found.validation["basis"]) == {basis}
    compared = ~np.isnan(past.withdrawn)
    withdrawn, probability = past.withdrawn[compared] == 1, found.probability[compared]
    assert RankedList(-probability, withdrawn).average_precision > 2 * withdrawn.mean()
    assert probability.mean() == pytest.approx(withdrawn.mean(), rel=0.5)


def shared_examples(examples, signals):
    """How many of the examples are rows of these signals."""
    seen = pd.concat([pair.signals for pair in examples])
    return pd.util.hash_pandas_object(seen).isin(pd.util.hash_pandas_object(signals)).sum()


def test_validation_never_trains_on_the_pair_that_it_validates(pairs, lessons):
    last = replace(pairs[2], day=pairs[2].next_day)
    assert set(forecast_for(last, pairs).validation["pairs"]) == {2}
    assert [len(examples) for examples, _ in lessons] == [1, 2, 3]
    assert not any(shared_examples(*use) for use in lessons)


def test_validation_does_not_train_on_a_pair_that_ends_after_its_own_begins(pairs):
    overlapping = replace(pairs[0], next_day=pairs[1].day + timedelta(1))
    assert set(forecast_for(pairs[2], [overlapping, pairs[1]]).validation["basis"]) == {"held-out genes"}


def test_held_out_genes_are_held_out(pairs, lessons):
    forecast_for(pairs[1], pairs[:1])
    genes = History("id", ["ND"], keep=1).snapshot(pairs[0].earlier, pairs[0].day).genes
    folds = lessons[:-1]
    assert sorted(np.concatenate([signals.index for _, signals in folds])) == list(range(len(genes)))
    for (examples,), signals in folds:
        assert not set(examples.genes) & set(genes[signals.index])


@pytest.fixture(scope="module")
def failing_source(tmp_path_factory):
    """Three releases in which two mappings are alike, but that one of them keeps losing genes and gaining others."""
    folder, releases = tmp_path_factory.mktemp("failing"), []
    for year in range(3):
        rows = [row(f"g{gene:03}", 4) for gene in range(600)]
        for number, genes in {2: range(300, 500), 3: range(60 * year, 60 * year + 200)}.items():
            rows += [row(f"g{gene:03}", number, "IEA", source=f"InterPro:IPR{number}") for gene in genes]
        releases.append(release(folder, str(year), rows, TERMS))
    return releases


def test_the_track_record_counts_withdrawals_against_those_expected(failing_source):
    signals = signals_of(failing_source[1], paired(failing_source[:2]))
    # The annotations of g060 to the failing term and the sound one, of g259 to the former, and of g300 to the other.
    failing, experimental, new, steady = (signals.iloc[position] for position in (60, 61, 458, 500))
    # Sixty went in one burst, which weighs sqrt(5 * 60) in all. Each mapping was expected to lose half of that.
    expected = np.sqrt(5 * 60) / 2
    for name in ("risk_source", "risk_term_code", "risk_term_pipeline"):
        assert failing[name] == pytest.approx(np.log(61 / (expected + 1)))
        assert steady[name] == pytest.approx(np.log(1 / (expected + 1)))
    assert failing["risk_pipeline"] > 0 > experimental["risk_pipeline"]
    assert (failing["new"], new["new"], new["releases_old"]) == (0, 1, 0)
    assert (failing["source_losses"], steady["source_losses"]) == pytest.approx((60 / 202, 0))
    assert signals_of(failing_source[0], paired(failing_source[:2]))["came_back"].sum() == 60


def test_a_source_with_a_bad_record_is_more_suspect_than_its_twin(failing_source):
    today = failing_source[2]
    twins = replace(today, rows=today.rows[(today.rows["code"] == "IEA").to_numpy()].reset_index(drop=True))
    blind, informed = (
        forecast.forecast_withdrawals(twins, DAYS[2], history, "id", defaults()).risk
        for history in ([], paired(failing_source))
    )
    # The genes g120 and g499 have had their one term since the first release.
    failing, steady = 200, 199
    assert blind[failing] == pytest.approx(blind[steady])
    assert informed[failing] > 1.5 * informed[steady]


def test_joined_sources_give_the_signals_of_separate_rows(tmp_path):
    others = [row("b", 2, "IEA", source="EC:1.1.1.1"), row("b", 3), row("c", 3, "IMP")]
    joined, apart = (
        release(tmp_path, name, [*(row("a", 2, "IEA", source=one) for one in sources), *others], TERMS)
        for name, sources in {"joined": ["ARBA:A1|EC:1.1.1.1"], "apart": ["EC:1.1.1.1", "ARBA:A1"]}.items()
    )
    pd.testing.assert_frame_equal(signals_of(joined), signals_of(apart))


def test_the_study_scores_what_the_audit_delivers_and_no_cell_below_those_under_it(pairs):
    risk = forecast_for(pairs[2], pairs[:2]).probability
    for branch in (pair.historical for pair in pairs[2].branches):
        scores = cell_scores(branch, risk)
        assert scores[branch.direct.cells] == pytest.approx(1 - risk[branch.direct.positions], abs=1e-6)
        cells, above = branch.cells_above(np.arange(len(scores))).nonzero()
        assert (scores[above] > scores[cells])[above != cells].all()


def test_with_too_little_history_the_prior_ranks_and_there_are_no_probabilities(pairs):
    found, withdrawn = forecast_for(pairs[1], []), pairs[1].withdrawn
    assert np.isnan(found.probability).all()
    assert "no probabilities" in found.note
    assert found.validation["basis"].tolist() == ["fallback"]
    assert found.risk[withdrawn == 1].mean() > found.risk[withdrawn == 0].mean()


def test_a_history_from_the_future_is_refused(pairs):
    with pytest.raises(ValueError, match="runs past"):
        forecast_for(pairs[1], pairs)


def test_the_logistic_fit_is_scikit_learns():
    rng = np.random.default_rng(0)
    values, weights = rng.normal(size=(500, 3)), rng.random(500)
    outcomes = values @ [1, -2, 0] + rng.logistic(size=500) > 1
    oracle = LogisticRegression(tol=1e-10).fit(values, outcomes, sample_weight=weights)
    slopes, intercept = fit_logistic(values, outcomes, weights, values[:, 0] * 0 + 2, 1 / weights.sum())
    assert [*slopes, intercept + 2] == pytest.approx([*oracle.coef_[0], *oracle.intercept_], abs=2e-3)


def test_the_shipped_prior_fits_todays_signals_and_never_saw_a_species_future(pairs):
    prior, signals = shipped_prior(), signals_of(pairs[0].earlier)
    assert prior.signal_names.tolist() == signals.columns.tolist()
    for position, species in enumerate(prior.species):
        for day in (date(year, 1, 1) for year in range(2010, 2030)):
            assert not prior.seen_until[prior.edition_for({species}, day), position] > np.datetime64(day)
    assert prior.edition_for({7227}, date(2010, 1, 1)) == 0
    assert not prior.log_odds(signals, {0}, date(2010, 1, 1)).any()


def test_a_strain_of_a_training_species_gets_the_edition_without_it(pairs):
    rows = pairs[0].earlier.rows
    yeast = replace(pairs[0].earlier, rows=rows.assign(taxon=pd.Categorical(["taxon:559292"] * len(rows))))
    then, later = (
        forecast.forecast_withdrawals(yeast, date(year, 1, 1), [], "id", defaults()).risk
        for year in (2012, 2030)
    )
    assert not np.allclose(then, later, equal_nan=True)


def test_an_edition_learns_nothing_from_the_pairs_that_it_leaves_out(simulated_sheet):
    pytest.importorskip("lightgbm")
    first, second, third = training_pairs(simulated_sheet)
    other, signals = replace(second, species=1), third.examples.signals
    flipped = replace(first, examples=replace(first.examples, withdrawn=~first.examples.withdrawn))
    priors = [fit_prior([one, other], trees=10) for one in (first, flipped)]
    before, after = (
        [prior.log_odds(signals, {first.species}, day) for prior in priors]
        for day in (first.ended - timedelta(1), first.ended)
    )
    assert before[0].std() > 0
    assert np.array_equal(*before)
    assert not np.array_equal(*after)


def test_changing_the_recent_file_changes_no_score(tmp_path):
    sheet = write_archive(tmp_path, species=("simulated",), releases=3)
    period = "results/store/periods/simulated/simulated"

    def run():
        snakemake(
            tmp_path / "out",
            "results/genes/simulated/simulated/BP.tsv",
            releases=sheet,
            methods="Learned",
            branches="BP",
        )
        noisy = (tmp_path / "out/results/genes/simulated/simulated/BP.tsv").read_text()
        return load_arrays(tmp_path / f"out/{period}/BP.Learned.scores.npz")["Learned"], noisy

    scores, noisy = run()
    recent = max(tmp_path.glob("simulated/*.gaf.gz"))
    lines = gzip.decompress(recent.read_bytes()).decode().splitlines(keepends=True)
    one_of_each_gene = set({line.split("\t")[1]: line for line in lines if "\t" in line}.values())
    choose = random.Random(0)
    kept = [line for line in lines if line in one_of_each_gene or choose.random() < 0.5]
    recent.write_bytes(gzip.compress("".join(kept).encode()))
    other_scores, other_noisy = run()
    assert other_noisy != noisy
    assert np.array_equal(scores, other_scores)
    assert (
        "held-out genes"
        in (tmp_path / "out/results/logs/learn_withdrawals/simulated/simulated.log").read_text()
    )

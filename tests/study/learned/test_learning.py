import gzip
import random
from datetime import date

import numpy as np
import pytest
from examples import release, row, term
from running import snakemake

from nogoa.formats.sheet import read_sheet
from nogoa.noise.scoring import score_methods
from nogoa.releases.pair import build_branches, build_pair
from nogoa.releases.release import read_release
from nogoa.simulation.archive import write_archive
from nogoa.store import load_arrays
from nogoa.study.backtest import RankedList
from nogoa.study.learned.history import History
from nogoa.study.learned.prior_odds import prior_log_odds
from nogoa.study.learned.ranker import rank
from nogoa.study.learned.signals import release_signals
from nogoa.study.learned.snapshot import PastSnapshot, build_snapshot

SETTINGS = {"alpha": 0.2, "theta": 0.5, "tau": "mean", "seed": 0}


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    period = read_sheet(write_archive(tmp_path_factory.mktemp("learning"), species=("simulated",), seed=3))[0]
    built = []
    for rows in period.pairs:
        earlier, later = (
            read_release(row.gaf.address, row.obo.address) for row in (rows.earlier, rows.later)
        )
        matrices = build_pair(earlier, later).branches.values()
        branches = [branch.historical for branch in matrices]
        votes = [score_methods(branch, ["SR"])["SR"] for branch in branches]
        noisy = [branch.noisy for branch in matrices]
        built.append(
            PastSnapshot(
                build_snapshot(earlier, rows.earlier.date, "id", branches, votes), noisy, rows.later.date
            )
        )
    return built


def ranked(earlier, snapshot):
    history = History(earlier, SETTINGS)
    nogoa = history.nogoa(snapshot)
    return rank(snapshot, nogoa, history), nogoa


@pytest.mark.parametrize(("count", "basis"), [(1, "held-out genes"), (2, "forward in time")])
def test_it_beats_nogoa_on_planted_errors_with_sound_probabilities(pairs, count, basis):
    past = pairs[count]
    ranking, nogoa = ranked(pairs[:count], past.snapshot)
    assert set(ranking.validation["basis"]) == {basis}
    learned, plain = (
        RankedList(past.snapshot.direct(scores), past.withdrawn) for scores in (ranking.scores, nogoa)
    )
    assert learned.average_precision > plain.average_precision
    assert (1 - past.snapshot.direct(ranking.scores)).mean() == pytest.approx(past.withdrawn.mean(), rel=0.5)


def test_validation_drops_the_fixed_terms_where_what_they_trust_gets_withdrawn(pairs):
    def experiments_withdrawn(past):
        snapshot = past.snapshot
        gone = snapshot.experimental & (snapshot.direct(snapshot.votes) > 0.9)
        parts = zip(snapshot.branches, snapshot.by_branch(gone), strict=True)
        return PastSnapshot(
            snapshot, [branch.support @ ~direct == 0 for branch, direct in parts], past.next_day
        )

    validation = ranked(map(experiments_withdrawn, pairs[:2]), pairs[2].snapshot)[0].validation
    assert validation.loc[validation["chosen"], "model"].item() == "free"


def test_a_hedge_or_an_unusual_code_makes_an_annotation_more_suspect(tmp_path):
    rows = [row("a", 2), row("b", 2, qualifier="contributes_to"), row("c", 2, "IMP"), row("d", 2)]
    one = release(tmp_path, "one", rows, [term(1), term(2, 1)])
    branch = build_branches(one)["BP"]
    snapshot = build_snapshot(one, date(2020, 1, 1), "id", [branch], [np.ones(branch.annotations.nnz)])
    fixed = prior_log_odds(snapshot, release_signals(snapshot))
    assert (fixed - fixed[0]).tolist() == pytest.approx([0, 1, 0.3 * np.log(3), 0], abs=1e-5)


def test_no_cell_is_more_suspect_than_a_cell_below_it(pairs):
    snapshot = pairs[2].snapshot
    for branch, scores in zip(snapshot.branches, ranked(pairs[:2], snapshot)[0].scores, strict=True):
        cells, above = branch.cells_above(np.arange(len(scores))).nonzero()
        assert (scores[above] >= scores[cells]).all()


def test_with_no_history_or_few_removals_it_is_nogoa_and_says_so(pairs, caplog):
    quiet = [
        noisy & (branch.cell_genes < 10)
        for branch, noisy in zip(pairs[0].snapshot.branches, pairs[0].noisy, strict=True)
    ]
    for earlier in ([], [PastSnapshot(pairs[0].snapshot, quiet, pairs[0].next_day)]):
        ranking, nogoa = ranked(earlier, pairs[1].snapshot)
        assert not ranking.learned
        assert all(map(np.array_equal, ranking.scores, nogoa))
        assert "the order is NoGOA's" in caplog.messages[-1]


def test_a_history_from_the_future_is_refused(pairs):
    with pytest.raises(ValueError, match="runs past"):
        ranked(pairs, pairs[1].snapshot)


def test_changing_the_recent_file_changes_no_score(tmp_path):
    sheet = write_archive(tmp_path, species=("simulated",), releases=3)
    period = "results/store/periods/simulated/simulated"

    def run():
        snakemake(
            tmp_path / "out",
            f"{period}/BP.performance.parquet",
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
        "held-out genes" in (tmp_path / "out/results/logs/learn_scores/simulated/simulated.log").read_text()
    )

import numpy as np
import pandas as pd
import pytest
from examples import named_cells, random_releases, written_releases
from oracles.plain_study import PlainPair
from scipy import stats

from nogoa.releases.pair import build_pair
from nogoa.resampling import interval, resampled_sums, subsample_means
from nogoa.study.performance import evaluate
from nogoa.study.protocol import Protocol
from nogoa.study.significance import paired_t_test, wilcoxon_table


def checked_branch(tmp_path, releases):
    matrices = build_pair(*written_releases(tmp_path, releases)).branches["BP"]
    return matrices.historical, matrices.noisy


@pytest.mark.parametrize("seed", range(10))
def test_protocol_equals_the_plain_version_with_many_ties(tmp_path, seed):
    releases = random_releases(seed)
    branch, noisy = checked_branch(tmp_path, releases)
    scores = np.random.default_rng(seed).integers(3, size=len(noisy))
    expected = PlainPair(*releases).metrics(dict(zip(named_cells(branch), scores, strict=True)))
    assert Protocol(branch, noisy).count(scores).metrics == pytest.approx(np.array(expected))


def test_bootstrap_matches_drawing_from_all_genes():
    random = np.random.default_rng(5)
    values = random.random(60)
    padded = np.concatenate([values, np.full(340, np.nan)])
    plain = np.array([np.nanmean(random.choice(padded, 340, replace=False)) for _ in range(4000)])
    ours = subsample_means(values, 400, 4000, 0.85, seed=0)
    assert ours.mean() == pytest.approx(values.mean(), abs=0.002)
    assert ours.std() == pytest.approx(plain.std(), rel=0.06)


def test_interval_matches_scipy():
    values = np.random.default_rng(1).exponential(size=200)
    expected = stats.bootstrap((values,), np.mean, method="percentile", rng=0).confidence_interval
    assert interval(resampled_sums(values, 5000, 0) / 200) == pytest.approx(expected, abs=0.01)


def test_tests_match_scipy():
    one, other = np.random.default_rng(2).random((2, 12))
    assert paired_t_test(one, other) == pytest.approx(stats.ttest_rel(one, other).pvalue)
    cases = {"species": "s", "period": list(range(12)), "branch": "BP"}
    table = pd.concat(
        pd.DataFrame(cases | {"method": m, "f1": f1}) for m, f1 in [("NoGOA", one), ("LF", other)]
    )
    result = wilcoxon_table(table, "NoGOA").iloc[0]
    assert result["p_value"] == pytest.approx(stats.wilcoxon(one, other).pvalue)
    assert (result["wins"], result["losses"]) == ((one > other).sum(), (one < other).sum())


def test_the_best_method_and_its_equals_are_marked(tmp_path):
    branch, noisy = checked_branch(tmp_path, random_releases(0))
    perfect = 1.0 - noisy
    result = evaluate(branch, noisy, {"NoGOA": perfect, "twin": perfect, "worst": -perfect})
    assert result.performance["f1_best"].tolist() == [True, True, False]
    assert result.performance.loc[0, ["f1", "f1_mean", "f1_sd"]].tolist() == [1, 1, 0]
    gaps = result.differences.query("metric == 'f1'").set_index("method")
    assert gaps.loc["twin", ["low", "high", "t_test_p"]].tolist() == [0, 0, 1]
    assert gaps.loc["worst", "low"] < gaps.loc["worst", "difference"] < gaps.loc["worst", "high"] < 0

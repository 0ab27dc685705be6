import numpy as np
import pandas as pd
import pytest
from examples import named_cells, random_releases, written_releases
from oracles.plain_study import PlainPair
from scipy.sparse import csr_array

from nogoa.noise.evidence_ratios import count_by_code, evidence_table, weigh, weights_of
from nogoa.noise.neighbours import nearest_genes
from nogoa.noise.registry import METHODS
from nogoa.noise.scoring import score_methods
from nogoa.releases.pair import build_pair


@pytest.fixture(params=range(4))
def case(request, tmp_path):
    releases = random_releases(request.param)
    matrices = build_pair(*written_releases(tmp_path, releases)).branches["BP"]
    return PlainPair(*releases), matrices.historical, matrices.noisy


def test_frequency_and_evidence_scores(case):
    plain, branch, _ = case
    weights = {"IEA": 0.5, "ISS": 0.25}
    scores = score_methods(branch, ["LF", "EC"], {"evidence_weights": weights})
    cells = named_cells(branch)
    assert scores["LF"].tolist() == [sum(t in terms for terms in plain.terms.values()) for _, t in cells]
    assert scores["EC"].tolist() == [plain.evidence_score(*cell, weights) for cell in cells]


def test_noisygoa_equals_the_plain_version(case):
    plain, branch, _ = case
    expected = [plain.noisygoa_score(*cell) for cell in named_cells(branch)]
    assert score_methods(branch, ["NoisyGOA"])["NoisyGOA"] == pytest.approx(expected, abs=1e-8)


def test_ntn_equals_a_dense_svd(case):
    _, branch, _ = case
    dense = branch.annotations.toarray()
    used = dense.any(axis=0)
    weighted = (
        dense[:, used] * np.log(len(dense) / dense[:, used].sum(axis=0)) * branch.hierarchy.depths[used]
    )
    u, s, vt = np.linalg.svd(weighted)
    rank = min(weighted.shape) // 2
    expected = ((u[:, :rank] * s[:rank]) @ vt[:rank])[dense[:, used]]
    assert score_methods(branch, ["NtN"])["NtN"] == pytest.approx(expected, abs=2e-5)


def test_blends(case):
    _, branch, _ = case
    scores = score_methods(branch, list(METHODS), {"alpha": 0.3})
    ntn = pd.Series(scores["NtN"]).groupby(branch.cell_genes)
    scaled = ntn.transform(lambda values: (values - values.min()) / (np.ptp(values) or 1)).to_numpy()
    for blend, votes in {"NoGOA": scores["SR"], "NoisyGOA+EC": scores["NoisyGOA"], "NtN+EC": scaled}.items():
        assert scores[blend] == pytest.approx(0.3 * votes + 0.7 * scores["EC"])


@pytest.mark.parametrize("threads", [1, 3])
def test_nearest_genes_break_ties_by_position(threads):
    dense = np.random.default_rng(0).random((700, 60)) < np.linspace(0.005, 0.3, 60)
    closeness = (dense.astype(int) @ dense.T) ** 2 / np.maximum(dense.sum(axis=1), 1)
    np.fill_diagonal(closeness, -1)
    expected = np.argsort(-closeness, axis=1, kind="stable")[:, :5]
    assert np.array_equal(nearest_genes(csr_array(dense), 5, threads), expected)


def test_removals_are_counted_on_distinct_direct_annotations(case):
    plain, branch, noisy = case
    for counted in count_by_code(branch, removed=noisy).itertuples():
        direct = {(g, t) for g, t, code in plain.direct if code == counted.code}
        assert (counted.annotations, counted.removed) == (len(direct), len(direct & plain.noisy))


def test_ratios_are_averaged_over_the_pairs_that_have_the_code():
    history = [
        pd.DataFrame({"code": ["IDA", "IEA"], "annotations": [10, 100], "removed": [0, 10]}),
        pd.DataFrame({"code": ["IEA", "TAS"], "annotations": [10, 10], "removed": [3, 1]}),
    ]
    table = evidence_table(history)
    assert table["ratio"].tolist() == pytest.approx([0, 0.2, 0.1])
    assert weights_of(table) == {"IDA": 1, "IEA": 0.5, "TAS": 0.5}
    assert weights_of(evidence_table(history, theta=0.1, tau=0.15)) == {"IDA": 1, "IEA": 0.1, "TAS": 1}


def test_weights_with_no_removal_or_no_history():
    assert weigh(np.zeros(3), 0.5, "mean").tolist() == [1, 1, 1]
    table = evidence_table([], ["IEA", "HDA", "ISS", "NAS", "IEA"])
    assert weights_of(table) == {"HDA": 1, "IEA": 0.6, "ISS": 0.4, "NAS": 0.8}
    assert set(table["basis"]) == {"fixed table"}

import numpy as np
import pytest
from examples import obo, random_releases, term, write, written_releases
from oracles.plain_study import PlainPair
from scipy.sparse import csr_array
from sklearn import metrics

from nogoa.releases.pair import build_pair
from nogoa.study import label_metrics as module
from nogoa.study.function_prediction import compare_cleaning, information_accretion
from nogoa.study.label_metrics import label_metrics
from nogoa.vocabulary import go_id


def scikit_learn_metrics(scores, truth):
    k = int(np.ceil(truth.sum(axis=1).mean()))
    top = np.zeros_like(truth)
    np.put_along_axis(top, np.argsort(-scores, axis=1, kind="stable")[:, :k], True, axis=1)
    top &= scores > 0
    held, varied = truth.any(axis=0), truth.any(axis=0) & ~truth.all(axis=0)
    return {
        "MicroAvgF1": metrics.f1_score(truth, top, average="micro"),
        "MacroAvgF1": metrics.f1_score(truth[:, held], top[:, held], average="macro"),
        "AvgPrec": metrics.label_ranking_average_precision_score(truth, scores),
        "AvgROC": metrics.roc_auc_score(truth[:, varied], scores[:, varied]),
    }


def random_prediction(seed):
    random = np.random.default_rng(seed)
    truth = random.random((70, 30)) < np.linspace(0, 0.5, 30)
    truth[~truth.any(axis=1), -1] = True
    neighbours = random.integers(1, 11, (70, 1))
    scores = random.binomial(neighbours, 0.08 + 0.3 * truth) / neighbours
    scores[:3] = 0
    return scores, truth, random.random(30) * 5


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("block", [100, 10**6])
def test_four_metrics_match_scikit_learn(seed, block, monkeypatch):
    monkeypatch.setattr(module, "_CELLS_A_BLOCK", block)
    scores, truth, information = random_prediction(seed)
    ours = label_metrics(csr_array(scores), csr_array(truth), information)
    for name, expected in scikit_learn_metrics(scores, truth).items():
        assert ours[name] == pytest.approx(expected), name


@pytest.mark.parametrize("seed", range(3))
def test_fmax_and_smin_match_cafaeval(seed, tmp_path):
    from cafaeval.evaluation import cafa_eval

    scores, truth, information = random_prediction(seed)
    ids = [go_id(number) for number in range(2, 32)]
    write(tmp_path / "go.obo", obo(term(1), *(term(number, 1) for number in range(2, 32))))
    write(tmp_path / "truth", "".join(f"g{g}\t{ids[t]}\n" for g, t in np.argwhere(truth)))
    write(
        tmp_path / "predicted/ours",
        "".join(f"g{g}\t{ids[t]}\t{scores[g, t]}\n" for g, t in np.argwhere(scores)),
    )
    write(tmp_path / "ia", "".join(f"{name}\t{bits}\n" for name, bits in zip(ids, information, strict=True)))
    files = (str(tmp_path / name) for name in ("go.obo", "predicted", "truth", "ia"))
    curve, _ = cafa_eval(*files, no_orphans=True, n_cpu=1)
    ours = label_metrics(csr_array(scores), csr_array(truth), information)
    assert (ours["Fmax"], ours["Smin"]) == pytest.approx((curve["f"].max(), curve["s_w"].min()))


def test_information_accretion_is_conditional_on_all_parents(tmp_path):
    releases = random_releases(1)
    plain = PlainPair(*releases)
    branch = build_pair(*written_releases(tmp_path, releases)).branches["BP"].historical

    def holders(terms):
        return 1 + sum(terms <= held for held in plain.terms.values())

    expected = [np.log2(holders(plain.up[t] - {t}) / holders({t})) for t in branch.hierarchy.terms]
    assert information_accretion(branch) == pytest.approx(expected)


def test_cleaning_equals_a_dense_version(tmp_path):
    matrices = build_pair(*written_releases(tmp_path, random_releases(2))).branches["BP"]
    branch, random = matrices.historical, np.random.default_rng(0)
    linked = np.triu(random.random((len(branch.genes),) * 2) < 0.1, 1)
    linked |= linked.T
    suspect = random.random(branch.annotations.nnz) < 0.1
    table = compare_cleaning(branch, matrices.outcome.annotations, csr_array(linked), suspect)

    original, recent = branch.annotations.toarray(), matrices.outcome.annotations.toarray()
    marked = np.zeros_like(original)
    marked[original] = suspect
    cleaned = original & ~(marked @ branch.hierarchy.ancestors.toarray().T)
    terms = (original | recent).any(axis=0) & (branch.hierarchy.terms != 1)
    genes = linked.any(axis=1) & recent[:, terms].any(axis=1)
    values = table.set_index(["annotations", "metric"])["value"]
    for version, annotations in {"original": original, "cleaned": cleaned}.items():
        scores = (linked[genes] @ annotations[:, terms].astype(float)) / linked[genes].sum(
            axis=1, keepdims=True
        )
        for name, expected in scikit_learn_metrics(scores, recent[genes][:, terms]).items():
            assert values[version, name] == pytest.approx(expected)

"""The matrix, the weightings and the predictors of missing annotations."""

from dataclasses import fields
from math import log

import numpy as np
import pytest
from examples import random_releases, release, row, term, written_releases
from oracles import plain_missing
from scipy.sparse import csr_array
from sklearn.metrics import roc_auc_score

from nogoa import lowrank
from nogoa.missing import plsa
from nogoa.missing.baseline import frequency
from nogoa.missing.evaluation.rank_choice import best_rank, choose_rank
from nogoa.missing.evaluation.suggestions import classify, information, version_comparison
from nogoa.missing.holdout import hold_out
from nogoa.missing.matrix import CuratedMatrix, curated_matrix, matrix_and_confirmations
from nogoa.missing.projections import sim, tsvd
from nogoa.missing.ranking import Ranked, sweep
from nogoa.missing.scores import product
from nogoa.missing.weighting import weigh
from nogoa.releases.ontology import Hierarchy

# 1 is above 2 and 3, and 2 above 4. 5 is the root of another branch.
TERMS = [term(1), term(2, 1), term(3, 1), term(4, 2), term(5, namespace="molecular_function")]


def cells(known, matrix):
    return {(known.symbols[g], known.hierarchy.terms[t]) for g, t in zip(*matrix.nonzero(), strict=True)}


def dense(model):
    return np.array(
        [model.rights[choice] @ left for left, choice in zip(model.left, model.choices, strict=True)]
    )


def random_weights(genes=60, terms=40, share=0.25):
    random = np.random.default_rng(0)
    return (random.random((genes, terms)) < share) * random.uniform(0.5, 3, (genes, terms))


def planted(genes=400, terms=120, groups=6, share=0.8):
    """Each group of genes has most of its own terms. Returns the matrix, and the cells that it lacks of them."""
    whole = np.arange(genes)[:, None] % groups == np.arange(terms) % groups
    present = whole & (np.random.default_rng(0).random(whole.shape) < share)
    names, flat = np.array([f"g{gene:03}" for gene in range(genes)]), csr_array(np.eye(terms, dtype=bool))
    hierarchy = Hierarchy(np.arange(terms), flat)
    return CuratedMatrix(
        names, names, hierarchy, np.zeros(terms, np.int8), csr_array(present)
    ), whole & ~present


def test_the_matrix_is_curated_closed_and_pruned(tmp_path):
    rows = [row("a", 4), row("a", 5), row("b", 2), row("b", 3, "IEA"), row("c", 5), row("c", 1, "ND")]
    known = curated_matrix(
        release(tmp_path, "one", [*rows, row("d", 3, qualifier="NOT")], TERMS), "id", [], 2
    )
    assert cells(known, known.annotations) == {("A", 1), ("A", 2), ("A", 5), ("B", 1), ("B", 2), ("C", 5)}


def test_the_version_comparison_on_a_worked_example(tmp_path):
    old = [row("a", 4), row("b", 1), row("b", 3, "IEA"), row("c", 3), row("c", 5)]
    new = [row("a", 4), row("a", 5), row("b", 4), row("c", 2, "IEA")]
    known, confirming = matrix_and_confirmations(
        release(tmp_path, "old", old, TERMS), release(tmp_path, "new", new, TERMS), "id", ["ND"], 1
    )
    assert cells(known, confirming.cmp > known.annotations) == {("B", 3)}
    assert cells(known, confirming.ucur > known.annotations) == {("A", 5), ("B", 2), ("B", 4)}
    assert cells(known, confirming.uany > confirming.ucur) == {("C", 1), ("C", 2)}
    listed = Ranked(np.array([1, 1, 1, 2]), np.array([1, 3, 2, 1]), np.arange(4.0)[::-1])
    result = version_comparison(listed, known, confirming, 200, 0)
    assert [result[key] for key in ("cmp", "uany", "ucur", "ucur_genes", "ucur_chains")] == [
        0.25,
        0.75,
        0.5,
        1,
        1,
    ]
    assert [result["ucur_low"], result["ucur_high"]] == pytest.approx([0, 2 / 3])


@pytest.mark.parametrize("seed", range(3))
def test_predictors_see_neither_iea_nor_the_recent_annotations(tmp_path, seed):
    (edges, old), (later_edges, new) = random_releases(seed)
    scrambled = [(gene, 1 if code == "IEA" else number, code) for gene, number, code in old]
    other = [(edges, scrambled), (later_edges, [(gene, 1, "IDA") for gene, _, _ in new])]
    one, two = (
        matrix_and_confirmations(*written_releases(tmp_path / name, releases), "id", [], 2)[0]
        for name, releases in (("one", [(edges, old), (later_edges, new)]), ("two", other))
    )
    assert cells(one, one.annotations) == cells(two, two.annotations) != set()
    for name in {field.name for field in fields(CuratedMatrix)} - {"annotations", "hierarchy"}:
        assert np.array_equal(getattr(one, name), getattr(two, name))


def test_the_weightings_on_a_worked_example(tmp_path):
    rows = [row("a", 4), row("a", 3), row("b", 2), row("c", 5), row("d", 5)]
    known = curated_matrix(release(tmp_path, "one", rows, TERMS), "id", [], 1)
    # Gene a has TF 4, 2, 1, 1 on terms 1 to 4, which 2, 2, 1 and 1 of the four genes have.
    two, four = log(2), log(4)
    expected = {
        "none": [[1, 1, 1, 1, 0], [1, 1, 0, 0, 0]],
        "NTN": [[4 * two, 2 * two, four, four, 0], [2 * two, two, 0, 0, 0]],
        "NTM": [[1, 0.5, 0.5, 0.5, 0], [1, 0.5, 0, 0, 0]],
        "ATN": [[two, 0.75 * two, 0.625 * four, 0.625 * four, 0], [two, 0.75 * two, 0, 0, 0]],
    }
    for scheme, weights in expected.items():
        np.testing.assert_allclose(weigh(known, scheme).toarray()[:2], weights, rtol=1e-6)


def test_tsvd_and_sim_match_dense_numpy():
    weights = random_weights()
    whole = tsvd(csr_array(weights), 8)
    clustered = sim(csr_array(weights), whole, 3)
    np.testing.assert_allclose(dense(whole), plain_missing.tsvd(weights, 8), atol=1e-4)
    np.testing.assert_allclose(dense(whole.truncated(3)), plain_missing.tsvd(weights, 3), atol=1e-4)
    np.testing.assert_allclose(dense(clustered), plain_missing.sim(weights, 8, 3), atol=1e-4)
    assert set(clustered.choices) == {0, 1, 2, 3}
    genes, terms = np.indices(weights.shape).reshape(2, -1)
    np.testing.assert_allclose(clustered.at(genes, terms), dense(clustered).ravel(), atol=1e-5)


@pytest.mark.parametrize("decay", [0.5, 2])
def test_the_iterative_decomposition_matches_dense_numpy(monkeypatch, decay):
    monkeypatch.setattr(lowrank, "EXACT_COLUMNS", 0)
    weights = random_weights(500, 300, 0.1) / np.arange(1, 301) ** decay
    exact = plain_missing.tsvd(weights, 30)
    basis = lowrank.right_singular_vectors(csr_array(weights), 30)
    assert np.linalg.norm(weights @ basis @ basis.T - exact) < 0.01 * np.linalg.norm(weights - exact)
    assert np.linalg.norm(weights - dense(tsvd(csr_array(weights), 30))) < 1.01 * np.linalg.norm(
        weights - exact
    )


def test_a_rank_past_the_matrixs_own_gives_it_back(monkeypatch):
    monkeypatch.setattr(lowrank, "EXACT_COLUMNS", 0)
    weights = np.tile(random_weights(5, 200), (20, 1))
    whole = tsvd(csr_array(weights), 20)
    np.testing.assert_allclose(dense(sim(csr_array(weights), whole, 3)), weights, atol=1e-3)


def test_plsa_matches_plain_em_and_its_likelihood_never_falls():
    weights = random_weights()
    start = plsa.random_topics(weights.shape, 5, seed=1)
    of_genes, of_terms, expected = start.of_genes.astype(float), start.of_terms.astype(float), []
    for _ in range(25):
        of_genes, of_terms, likelihood = plain_missing.em_pass(weights, of_genes, of_terms)
        expected.append(likelihood)
    topics, likelihoods = plsa.fit(csr_array(weights), 5, passes=25, tolerance=0, seed=1)
    np.testing.assert_allclose(likelihoods, expected, rtol=1e-5)
    assert (np.diff(likelihoods) > 0).all()
    scores = of_genes @ of_terms.T
    np.testing.assert_allclose(
        dense(plsa.normalised(topics)), scores / scores.max(axis=1, keepdims=True), atol=1e-3
    )


@pytest.mark.parametrize("length", [1, 50, 3000, 10**6])
def test_the_sweep_finds_the_best_cells_with_ties_in_order(length):
    random = np.random.default_rng(length)
    left, right = (random.geometric(0.5, (size, 3)) * random.choice([-1, 1], (size, 3)) for size in (900, 50))
    annotated, scores = random.random((900, 50)) < 0.1, left @ right.T
    expected = sorted((-scores[g, t], g, t) for g, t in np.argwhere(~annotated))[:length]
    swept = sweep(product(left, right), csr_array(annotated), length, length, threshold=20)
    assert list(zip(-swept.best.scores, swept.best.genes, swept.best.terms, strict=True)) == expected
    assert swept.above == (scores[~annotated] > 20).sum()


def test_the_classes_and_the_area_match_dense_counts_and_scikit_learn():
    weights = random_weights(200, 150, 0.1)
    model, annotated = tsvd(csr_array(weights), 20), weights > 0
    scores, result = dense(model), classify(model, csr_array(annotated), 100, 0.5)
    above = scores > 0.5
    masks = [annotated & above, ~annotated & above, annotated & ~above, ~annotated & ~above]
    assert [result.classes[name] for name in ("ac", "ap", "ar", "nac")] == [mask.sum() for mask in masks]
    # scikit-learn rescales a partial area so that chance, here 0.005, gives a half.
    rescaled = roc_auc_score(annotated.ravel(), scores.ravel(), max_fpr=0.01)
    assert result.auc == pytest.approx(0.005 + (2 * rescaled - 1) * 0.995, abs=1e-4)
    assert classify(model, csr_array(annotated), 100, None).classes["ap"] == 100


def test_bits_count_the_best_most_specific_suggestions_that_came_true(tmp_path):
    old = [row("a", 4), row("b", 3), row("h", 3), *(row(gene, 1) for gene in "cdefg"), row("c", 3, "IEA")]
    new = [*old, row("c", 3), row("d", 4), row("e", 2), row("f", 4)]
    known, confirming = matrix_and_confirmations(
        release(tmp_path, "old", old, TERMS), release(tmp_path, "new", new, TERMS), "id", ["ND"], 1
    )
    # D's term 2 gives way to its term 4, E's term 4 did not come true, and C's term 3 was no news.
    suggested = [("D", 2), ("C", 3), ("E", 4), ("D", 4), ("F", 4)]
    genes = np.searchsorted(known.symbols, [gene for gene, _ in suggested])
    terms = np.searchsorted(known.hierarchy.terms, [number for _, number in suggested])
    measured = information(Ranked(genes, terms, -np.arange(5.0)), 3, known, confirming, 200, 0)
    assert measured["bits"] == round(log(8 / 3, 2) + log(8 / 2, 2), 1)
    assert measured["news_bits"] == 2 * log(8 / 2, 2)
    assert measured["bits_low"] < measured["bits"] < measured["bits_high"]


def test_the_baseline_suggests_the_commonest_term():
    annotations = csr_array(np.array([[1, 1, 0], [0, 1, 0], [0, 1, 1], [1, 0, 0]], bool))
    best = sweep(frequency(annotations), annotations, 3, 3).best
    assert list(zip(best.genes, best.terms, best.scores, strict=True)) == [
        (3, 1, 0.75),
        (1, 0, 0.5),
        (2, 0, 0.5),
    ]


def test_held_out_cells_leave_a_closed_matrix(tmp_path):
    known = curated_matrix(written_releases(tmp_path, random_releases(0))[0], "id", [], 1)
    rest, hidden = hold_out(known, 0.3, 0)
    assert cells(known, hidden) == cells(known, known.annotations) - cells(known, rest.annotations) != set()
    assert cells(known, rest.annotations @ known.hierarchy.ancestors) == cells(known, rest.annotations)


def test_held_out_cells_find_the_planted_rank():
    assert best_rank(choose_rank(planted(share=0.99)[0], "none", [2, 6, 60], 0.1, 0)) == 6

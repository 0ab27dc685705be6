import numpy as np
import pytest
from oracles.plain_solver import plain_solve, plain_votes
from scipy.sparse import csr_array

from nogoa.noise.sparse import batch
from nogoa.noise.sparse.factoring import factor
from nogoa.noise.sparse.graph import restrict
from nogoa.noise.sparse.lanes import LANES, lane_array
from nogoa.noise.sparse.products import multiply
from nogoa.noise.sparse.representation import combine, solve, votes


def random_annotations(seed, genes=60, terms=50):
    """Rows closed under a random hierarchy, with twins, empty rows and empty columns."""
    rng = np.random.default_rng(seed)
    ancestors = np.eye(terms, dtype=bool)
    for term in range(1, terms):
        ancestors[term] |= ancestors[rng.integers(term, size=rng.integers(1, 3))].any(axis=0)
    direct = rng.random((genes, terms)) < rng.uniform(0, 0.15, (genes, 1))
    rows = (direct @ ancestors)[rng.integers(genes, size=genes)]
    return csr_array(np.insert(rows, rng.integers(terms, size=10), False, axis=1))


def by_gene(representation):
    rows = representation.row_of_gene
    coefficients = representation.coefficients.toarray()[np.ix_(rows, rows)]
    np.fill_diagonal(coefficients, 0)
    return coefficients


def assert_matches_oracle(annotations, **settings):
    expected, passes = plain_solve(annotations, **settings)
    found = solve(annotations, **settings)
    np.testing.assert_array_equal(found.passes[found.row_of_gene], passes)
    np.testing.assert_allclose(by_gene(found), expected, atol=1e-8)
    np.testing.assert_allclose(votes(annotations, found), plain_votes(annotations, expected), atol=1e-8)


def assert_identical(left, right):
    np.testing.assert_array_equal(left.row_of_gene, right.row_of_gene)
    np.testing.assert_array_equal(left.passes, right.passes)
    for name in ("indptr", "indices", "data"):
        np.testing.assert_array_equal(getattr(left.coefficients, name), getattr(right.coefficients, name))


@pytest.mark.parametrize("seed", range(8))
def test_iterates_match_the_plain_solver(seed):
    assert_matches_oracle(random_annotations(seed))


@pytest.mark.parametrize(
    "settings",
    [
        {"penalty": 0},
        {"penalty": 0.05},
        {"penalty": 3},
        {"penalty": 1000},
        {"tolerance": 1},
        {"tolerance": 1e-7},
        {"max_passes": 1},
        {"max_passes": 9},
        {"max_passes": 13},
    ],
    ids=str,
)
def test_other_settings(settings):
    assert_matches_oracle(random_annotations(8), **settings)


def test_a_sleeper_that_should_have_woken_repeats_its_window(monkeypatch):
    failed_lanes, repeats = batch.failed_lanes, []

    def spy(*args):
        repeats.append(failed_lanes(*args))
        return repeats[-1]

    monkeypatch.setattr(batch, "failed_lanes", spy)
    monkeypatch.setattr(batch, "_MARGIN_SHARE", 0.0)
    assert_matches_oracle(random_annotations(9, genes=150, terms=120), tolerance=1e-4)
    assert any(repeats)


@pytest.mark.parametrize("genes", [1, 2, 3, 7, 9])
@pytest.mark.parametrize("seed", range(4))
def test_a_handful_of_genes(genes, seed):
    assert_matches_oracle(random_annotations(seed, genes, terms=20))


@pytest.mark.parametrize("shape", [(0, 0), (0, 4), (3, 0), (1, 4), (3, 4)])
def test_no_annotations(shape):
    assert_matches_oracle(csr_array(shape, dtype=bool))


@pytest.mark.parametrize("rows", [np.ones((5, 3)), np.eye(10), np.tri(12)], ids=["twins", "apart", "nested"])
def test_regular_shapes(rows):
    assert_matches_oracle(csr_array(rows.astype(bool)))


@pytest.mark.parametrize("seed", range(4))
def test_restricted_graph_multiplies_like_its_rows(seed):
    rng = np.random.default_rng(seed)
    rows = np.unique(random_annotations(seed, genes=300).toarray(), axis=0)
    kept = np.flatnonzero(rng.random(len(rows)) < 0.3).astype(np.uint32)
    whole, order = factor(csr_array(rows))
    graph, _ = restrict(whole, kept)
    rows = rows[order]
    values, lowest_fit = lane_array(2, len(graph.own_terms) + 1)
    values[: len(kept)] = weights = rng.integers(-9, 9, (len(kept), LANES))
    multiply(graph, values, lowest_fit)
    np.testing.assert_array_equal(values[: len(kept)], rows[kept] @ (rows[kept].T @ weights))


def test_threads_change_nothing():
    annotations = random_annotations(0, genes=300)
    assert_identical(solve(annotations, threads=3), solve(annotations))


@pytest.mark.parametrize("shares", [1, 3, 20])
def test_parts_combine_to_the_whole(shares):
    annotations = random_annotations(0)
    parts = [solve(annotations, part=(share, shares)) for share in range(shares)]
    assert_identical(combine(parts[::-1]), solve(annotations))


@pytest.mark.parametrize("shares", [[], [0], [0, 1, 1]])
def test_missing_or_repeated_parts_are_refused(shares):
    parts = [solve(random_annotations(0), part=(share, 2)) for share in shares]
    with pytest.raises(ValueError, match="exactly once"):
        combine(parts)


@pytest.mark.parametrize(
    "settings", [{"part": (2, 2)}, {"penalty": -1}, {"tolerance": -1}, {"max_passes": 0}, {"threads": 0}]
)
def test_impossible_settings_are_refused(settings):
    with pytest.raises(ValueError, match="must be"):
        solve(random_annotations(0), **settings)

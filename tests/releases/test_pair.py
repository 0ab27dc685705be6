import numpy as np
import pytest
from examples import named_cells, random_releases, release, row, term, written_releases
from oracles.plain_study import PlainPair

from nogoa import store
from nogoa.errors import InputError
from nogoa.releases.pair import BranchPair, build_branches, build_pair

TERMS = [term(1), term(2, 1, extra="alt_id: GO:0000020\n"), term(3, 1)]


def noisy_cells(pair):
    matrices = pair.branches["BP"]
    noisy = matrices.noisy
    return {cell for cell, gone in zip(named_cells(matrices.historical), noisy, strict=True) if gone}


@pytest.mark.parametrize("seed", range(15))
def test_matrices_equal_the_plain_version(tmp_path, seed):
    releases = random_releases(seed)
    plain, pair = PlainPair(*releases), build_pair(*written_releases(tmp_path, releases))
    branch = pair.branches["BP"].historical
    assert named_cells(branch) == sorted(plain.cells)
    assert set(named_cells(branch, pair.branches["BP"].outcome.annotations)) == plain.recent
    assert noisy_cells(pair) == plain.noisy
    counts = pair.row_counts.set_index("release")
    assert (counts.drop(columns="rows").sum(axis=1) == counts["rows"]).all()


def test_an_alt_id_is_the_same_annotation(tmp_path):
    old = release(tmp_path, "old", [row("a", 2), row("a", 20), row("b", 2)], TERMS)
    pair = build_pair(old, release(tmp_path, "new", [row("a", 2), row("b", 20)], TERMS))
    assert len(pair.branches["BP"].historical.direct_cells) == 2
    assert noisy_cells(pair) == set()


def test_a_move_to_a_new_child_is_no_removal_but_a_not_row_is(tmp_path):
    old = release(tmp_path, "old", [row("a", 2), row("b", 3), row("vanishes", 3)], TERMS)
    new = release(tmp_path, "new", [row("a", 4), row("b", 3, qualifier="NOT")], [*TERMS, term(4, 2)])
    assert noisy_cells(build_pair(old, new)) == {("b", 1), ("b", 3)}


def test_dropped_rows_are_counted_by_cause(tmp_path):
    gone = "is_obsolete: true\n"
    terms = [
        *TERMS,
        term(5, extra=gone + "replaced_by: GO:0000003\n"),
        term(6, extra=gone + "consider: GO:0000003\n"),
    ]
    rows = [
        row("a", 5),
        row("a", 6),
        row("a", 6),
        row("a", 99),
        row("a", 1, "ND"),
        row("a", 2, qualifier="NOT"),
    ]
    old = release(tmp_path, "old", rows, terms)
    counts = build_pair(old, old).row_counts.iloc[0]
    assert counts[["kept", "obsolete_term", "unknown_term", "excluded_evidence", "negated"]].tolist() == [
        1,
        2,
        1,
        1,
        1,
    ]
    assert named_cells(build_branches(old)["BP"]) == [("a", 1), ("a", 3)]


def test_releases_with_other_ids_need_gene_key(tmp_path):
    old = release(tmp_path, "old", [row("S1", 2, symbol="ACT1"), row("S2", 3, symbol="ACT1")], TERMS)
    new = release(tmp_path, "new", [row("P1", 2, symbol="ACT1")], TERMS)
    with pytest.raises(InputError, match=r"share only 0 genes.*gene_key to symbol"):
        build_pair(old, new)
    assert noisy_cells(build_pair(old, new, "symbol")) == {("ACT1", 3)}


def test_a_stored_branch_comes_back_whole_and_only_in_its_format(tmp_path, monkeypatch):
    matrices = build_pair(*written_releases(tmp_path, random_releases(0))).branches["BP"]
    store.save_record(tmp_path / "pair.npz", matrices)
    loaded = store.load_record(tmp_path / "pair.npz", BranchPair)
    assert named_cells(loaded.historical) == named_cells(matrices.historical)
    assert np.array_equal(loaded.historical.direct.codes, matrices.historical.direct.codes)
    assert np.array_equal(loaded.noisy, matrices.noisy)
    monkeypatch.setattr(store, "FORMAT_VERSION", 2)
    with pytest.raises(InputError, match="is in format 1"):
        store.load_record(tmp_path / "pair.npz", BranchPair)

"""The two list measures, and the commands `compare` and `picture`."""

import numpy as np
import pytest
from examples import gaf, obo, row, term, write
from oracles import plain_missing
from scipy import stats

from nogoa.cli.main import main
from nogoa.formats.ranked_list import read_suggestions
from nogoa.missing.gene_view import CONFIRMED, IMPLIED, KNOWN, PREDICTED, gene_view
from nogoa.missing.list_measures import Ordering, extended_kendall, extended_spearman
from nogoa.releases.release import read_release


@pytest.mark.parametrize("items", [2, 3, 17, 5000])
def test_on_the_same_items_they_are_the_ordinary_measures(items):
    random = np.random.default_rng(items)
    first = random.random(items)
    second = first + random.random(items)
    one, other = (Ordering(scores, np.ones(items, bool)) for scores in (first, second))
    assert extended_spearman(one, other) == pytest.approx(stats.spearmanr(first, second)[0])
    assert extended_kendall(one, other) == pytest.approx((1 - stats.kendalltau(first, second)[0]) / 2)


@pytest.mark.parametrize("seed", range(10))
def test_with_naclists_ties_and_gaps_they_match_the_slow_versions(seed):
    random = np.random.default_rng(seed)
    scores = np.where(random.random((2, 90)) < 0.15, -np.inf, random.integers(0, 25, (2, 90)))
    scores = scores[:, (scores > 12).any(axis=0)]
    one, other = (Ordering(own, own > 12) for own in scores)
    assert extended_kendall(one, other, 0.3) == pytest.approx(plain_missing.extended_kendall(one, other, 0.3))
    assert extended_spearman(one, other) == pytest.approx(stats.spearmanr(*np.maximum(scores, -1))[0])


def compared(capsys, tmp_path, first, second, *options):
    status = main(
        ["compare", str(write(tmp_path / "a.tsv", first)), str(write(tmp_path / "b.tsv", second)), *options]
    )
    printed = capsys.readouterr()
    return printed.err if status else [float(cell) for cell in printed.out.splitlines()[1].split("\t")]


def test_compare_on_a_worked_example(capsys, tmp_path):
    # The order is NA, 007, 7, d in one list and 7, d, 007, NA in the other. With heads of two, four pairs cost 1,
    # and NA with 007, which both lie in the second NAClist, costs a half.
    first, second = "id\tscore\n7\t0.2\nNA\t0.9\n007\t0.8\nd\t0.1\n", "Rank,ID\n1,7\n2,d\n3,007\n4,NA\n"
    assert compared(capsys, tmp_path, first, second, "--key", "id", "--top", "2") == [4, 0, -0.8, 0.75]
    assert compared(capsys, tmp_path, first, second, "--key", "id") == [4, 4, -0.8, 0.833333]
    assert compared(capsys, tmp_path, first, first, "--key", "id", "--threshold", "0.15") == [3, 3, 1, 0]
    assert compared(capsys, tmp_path, "id\na\nb\n", "id\nc\nd\n", "--key", "id")[3] == 0.833333


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene\tterm\na\tx\na\tx\n", "a.tsv, line 3: repeats 'a x' of line 2"),
        ("gene\tterm\tscore\na\tx\t0,5\n", "a.tsv, line 2: score is '0,5'"),
        ("gene\tterm\tscore\na\tx\tnan\n", "a.tsv, line 2: score is 'nan'"),
        ("gene\tterm\na\t\n", "a.tsv, line 2: term is empty"),
        ("gene\tterm\n", "a.tsv: lists nothing"),
        ("gene\tscore\na\t1\n", "no column named term"),
        ("method\tweighting\tgene\tterm\nSIM\tATN\ta\tx\nSIM\tNTN\ta\tx\n", "Name one of SIM-ATN, SIM-NTN"),
    ],
)
def test_compare_names_what_is_wrong(capsys, tmp_path, text, message):
    assert message in compared(capsys, tmp_path, text, "gene\tterm\na\tx\n")


def test_the_picture_tells_known_predicted_and_confirmed_apart(capsys, tmp_path):
    terms = [term(1), term(2, 1), term(3, 2), term(4, 1), term(5, 4, 3), term(6, 1)]
    listed = write(
        tmp_path / "list.tsv",
        "gene\tterm\tucur\nUniProtKB:a\tGO:0000005\tFalse\nUniProtKB:a\tGO:0000003\tTrue\n",
    )
    files = (
        write(tmp_path / "a.gaf", gaf(row("a", 2), row("a", 4, "IEA"))),
        write(tmp_path / "a.obo", obo(*terms)),
    )
    view = gene_view(read_release(*files), "id", read_suggestions(listed))
    assert view.terms["status"].tolist() == [KNOWN, KNOWN, CONFIRMED, IMPLIED, PREDICTED]
    assert view.edges == [(1, 0), (2, 1), (3, 0), (4, 2), (4, 3)]

    arguments = [str(listed), *map(str, files), "--output", str(tmp_path / "gene.svg")]
    assert main(["picture", "a", *arguments]) == 0
    assert "GO:0000005" in (tmp_path / "gene.svg").read_text()
    assert main(["picture", "b", *arguments]) == 2
    assert "'b' has no suggestion" in capsys.readouterr().err

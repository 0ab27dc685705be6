import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from nogoa.study.backtest import RankedList, calibration


@pytest.mark.parametrize("levels", [3, 10_000])
def test_average_precision_matches_scikit_learn(levels):
    random = np.random.default_rng(levels)
    scores, withdrawn = random.integers(levels, size=500) / levels, random.random(500) < 0.2
    assert RankedList(scores, withdrawn).average_precision == pytest.approx(
        average_precision_score(withdrawn, -scores)
    )


def test_a_tie_at_the_end_of_the_list_counts_in_proportion():
    ranked = RankedList(np.array([0.0, 1, 1, 1, 1, 2]), np.array([1, 1, 0, 0, 0, 0], bool))
    assert [ranked.precision_at(length) for length in (1, 3, 100)] == pytest.approx([1, 1.5 / 3, 2 / 6])


def test_the_cut_is_the_widest_that_is_half_right():
    ranked = RankedList(np.arange(10.0), np.array([1, 0, 0, 1, 1, 0, 0, 0, 1, 0], bool))
    assert ranked.widest_cut(0.5, min_length=1) == 5
    assert ranked.widest_cut(0.5, min_length=7) is None


def test_true_probabilities_are_calibrated():
    random = np.random.default_rng(0)
    probabilities = random.random(200_000)
    table = calibration(probabilities, random.random(200_000) < probabilities)
    assert table["annotations"].sum() == 200_000
    assert table["observed"].to_numpy() == pytest.approx(table["predicted"].to_numpy(), abs=0.01)

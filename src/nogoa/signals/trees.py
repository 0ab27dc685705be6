"""Grows boosted trees with LightGBM, and writes them down as a `Forest`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nogoa.errors import InputError
from nogoa.signals.forest import QUESTIONS, Forest

# Few labels and many signals: each tree sees a few of them, and splits them at random.
_SETTINGS = {
    "objective": "cross_entropy",
    "num_leaves": QUESTIONS + 1,
    "min_sum_hessian_in_leaf": 3,
    "feature_fraction": 0.15,
    "extra_trees": True,
    "lambda_l2": 10,
    "max_bin": 31,
    "num_threads": 1,
    "force_col_wise": True,
    "verbose": -1,
}


def grow(
    signals: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    directions: Sequence[int],
    trees: int,
    rate: float,
) -> Forest:
    """`targets` run from 0 to 1. The log odds never move against a signal's direction."""
    try:
        import lightgbm
    except ModuleNotFoundError as error:
        raise InputError('training needs LightGBM. Install it with: pip install ".[train]"') from error
    settings = _SETTINGS | {"learning_rate": rate, "monotone_constraints": list(directions)}
    booster = lightgbm.train(settings, lightgbm.Dataset(signals, targets, weight=weights), trees)
    return as_forest(booster.dump_model()["tree_info"])


def as_forest(trees: list[dict[str, Any]]) -> Forest:
    shape = (len(trees), QUESTIONS)
    forest = Forest(
        np.zeros(shape, np.int16), np.zeros(shape, np.float32), np.zeros((len(trees), 256), np.float32)
    )
    for number, tree in enumerate(trees):
        waiting = [(tree["tree_structure"], np.arange(256))]
        while waiting:
            node, answers = waiting.pop()
            if "leaf_value" in node:
                forest.values[number, answers] = node["leaf_value"]
                continue
            question = node["split_index"]
            forest.signals[number, question] = node["split_feature"]
            forest.thresholds[number, question] = node["threshold"]
            over = (answers >> (QUESTIONS - 1 - question)) % 2 == 1
            waiting += [(node["left_child"], answers[~over]), (node["right_child"], answers[over])]
    return forest

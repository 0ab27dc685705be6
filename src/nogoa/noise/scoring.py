"""Runs noise methods by name."""

import keyword
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

import numpy as np

from nogoa.errors import InputError
from nogoa.noise.evidence_codes import FIXED_WEIGHTS
from nogoa.noise.registry import LEARNED, METHODS, setting_keys
from nogoa.releases.branch import Branch
from nogoa.settings import Settings, from_arguments, validated
from nogoa.values import choice, integer, several, weight_by_code


def score_methods(
    branch: Branch, names: Iterable[str] | str, settings: Mapping[str, Any] | None = None
) -> dict[str, np.ndarray]:
    """Score every annotation of a branch by some of the paper's methods.

    Args:
        branch: One of `build_branches`, or the `historical` side of one of `build_pair`.
        names: Any of Random, LF, NtN, NoisyGOA, SR, EC, NtN+EC, NoisyGOA+EC and NoGOA.
        settings: Any of alpha, lambda, tolerance, ntn_rank, noisygoa_neighbours and seed, as in config.yaml;
            `threads`; and `evidence_weights` from `weights_of`, without which a fixed table serves.

    Returns:
        For each method, a score for each stored entry of `branch.annotations`. The lowest is the most suspect.

    Example:
        >>> scores = score_methods(branch, ["LF", "NoGOA"], {"alpha": 0.3})  # doctest: +SKIP
    """
    wanted = validated("names", several(str), names)
    if LEARNED.lower() in map(str.lower, wanted):
        raise InputError(f"{LEARNED} needs a history of releases, so only the workflow runs it")
    given = dict(settings or {})
    for key in given.keys() & {"theta", "tau"}:
        raise InputError(f"{key} shapes the evidence weights, so give it to evidence_table")
    weights = validated("evidence_weights", weight_by_code, given.pop("evidence_weights", FIXED_WEIGHTS))
    threads = validated("threads", integer(1), given.pop("threads", 1))
    return compute_scores(
        branch,
        validated("names", several(choice(METHODS)), wanted),
        from_arguments(given, setting_keys(METHODS)),
        evidence_weights=weights,
        threads=threads,
    )


def compute_scores(
    branch: Branch,
    names: Iterable[str],
    settings: Settings,
    known: Mapping[str, np.ndarray] | None = None,
    evidence_weights: Mapping[str, float] = FIXED_WEIGHTS,
    threads: int = 1,
) -> dict[str, np.ndarray]:
    """As `score_methods`, from validated settings. Scores that are already `known` are not computed again."""
    scores = dict(known or {})
    offered = vars(settings) | {"evidence_weights": evidence_weights, "threads": threads}

    def score(name: str) -> np.ndarray:
        if name not in scores and branch.annotations.nnz:
            method = METHODS[name]
            keys = [key + "_" * keyword.iskeyword(key) for key in method.settings]
            scores[name] = import_module(method.module).score(
                branch, *map(score, method.uses), **{key: offered[key] for key in keys}
            )
        return scores.get(name, np.zeros(0))

    return {name: score(name) for name in names}


def nogoa_scores(
    branch: Branch, votes: np.ndarray, evidence_weights: Mapping[str, float], settings: Settings
) -> np.ndarray:
    """NoGOA, from votes that are already solved."""
    return compute_scores(branch, ["NoGOA"], settings, {"SR": votes}, evidence_weights)["NoGOA"]

"""One period's scores to how well each method ranks its direct annotations."""

from typing import Any

import numpy as np

from nogoa.noise.registry import LEARNED
from nogoa.steps.parts import labelled, stack
from nogoa.steps.stored_branch import load_checked, load_scores
from nogoa.store import load_frame, save_frame
from nogoa.study.backtest import backtest, calibration


def backtest_period(
    branches: list[str],
    outcomes: list[str],
    scores: list[str],
    evidence: list[str],
    validation: list[str],
    summary: str,
    curves: str,
    reliability: str,
    label: dict[str, str],
    methods: list[str],
    settings: dict[str, Any],
) -> None:
    """`scores` run through the branches fastest. `validation` has Learned's table, if that is among the methods."""
    learned = any((load_frame(path)["basis"] != "fallback").all() for path in validation)
    summaries, lists, probabilities, withdrawn = [], [], [np.zeros(0)], [np.zeros(0, bool)]
    for position, (branch, noisy) in enumerate(map(load_checked, branches, outcomes)):
        by_cell = load_scores(branch, methods, scores[position :: len(branches)], evidence, settings)
        direct = {method: values[branch.direct_cells] for method, values in by_cell.items()}
        table, curve = backtest(direct, noisy[branch.direct_cells])
        summaries.append(labelled(table, label, branch=branch.name))
        lists.append(labelled(curve, label, branch=branch.name))
        if learned:
            probabilities.append(1 - direct[LEARNED])
            withdrawn.append(noisy[branch.direct_cells])
    save_frame(summary, stack(summaries))
    save_frame(curves, stack(lists))
    save_frame(
        reliability, labelled(calibration(np.concatenate(probabilities), np.concatenate(withdrawn)), label)
    )

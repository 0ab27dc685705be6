"""One period's stored votes to NoGOA's performance at other settings, and its choice of alpha."""

from typing import Any

import pandas as pd

from nogoa.noise.evidence_ratios import count_by_code, evidence_table
from nogoa.steps.parts import labelled, stack
from nogoa.steps.stored_branch import load_checked
from nogoa.store import load_arrays, load_frame, save_frame
from nogoa.study.sensitivity import Sweep, choose_alpha

_CHOICE_COLUMNS = ["branch", "alpha", "validation_f1", "f1", "f1_of_alpha_in_use", "best_f1"]


def sweep_settings(
    branches: list[str],
    outcomes: list[str],
    votes: list[str],
    evidence: str,
    lambda_votes: list[str],
    history_branches: list[str],
    history_outcomes: list[str],
    validation_votes: list[str],
    sensitivity: str,
    alpha_choice: str,
    label: dict[str, str],
    settings: dict[str, Any],
    sweeps: dict[str, list[float]],
) -> None:
    """Lists of files run through the branches fastest, so a stride picks out those of one branch."""
    weights, tables, choices = load_frame(evidence), [], []
    for position, paths in enumerate(zip(branches, outcomes, strict=True)):
        own = slice(position, None, len(branches))
        branch, noisy = load_checked(*paths)
        sweep = Sweep(
            branch, noisy, _votes(votes[position]), weights[weights["branch"] == branch.name], settings
        )
        table = sweep.table(sweeps, dict(zip(sweeps["lambda"], map(_votes, lambda_votes[own]), strict=True)))
        tables.append(labelled(table, label, branch=branch.name))
        if validation_votes:
            validation = _validation(
                history_branches[own], history_outcomes[own], validation_votes[position], settings
            )
            choice = choose_alpha(validation.table({"alpha": sweeps["alpha"]}), table)
            choices.append({"branch": branch.name} | choice)
    save_frame(sensitivity, stack(tables))
    save_frame(alpha_choice, labelled(pd.DataFrame(choices, columns=_CHOICE_COLUMNS), label))


def _validation(branches: list[str], outcomes: list[str], votes: str, settings: dict[str, Any]) -> Sweep:
    """The last history pair, with evidence weights from the pairs before it."""
    earlier = [
        count_by_code(b, removed=noisy) for b, noisy in map(load_checked, branches[:-1], outcomes[:-1])
    ]
    branch, noisy = load_checked(branches[-1], outcomes[-1])
    evidence = evidence_table(earlier, branch.direct.codes.tolist(), settings["theta"], settings["tau"])
    return Sweep(branch, noisy, _votes(votes), evidence, settings)


def _votes(path: str) -> Any:
    return load_arrays(path)["SR"]

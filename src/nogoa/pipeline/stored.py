"""Opens the releases, branches and scores that earlier jobs stored.

Each function takes a record of paths from `job.input`, as `Study.release_files` or `Study.branch_files` names them.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nogoa.releases.branch import Branch
from nogoa.releases.ontology import Ontology
from nogoa.releases.outcome import Outcome
from nogoa.releases.release import Release
from nogoa.store import load_arrays, load_frame, load_record


def load_release(files: Any, columns: list[str] | None = None) -> Release:
    rows = load_frame(files.gaf, columns)
    source, rows.attrs = rows.attrs["address"], {}
    return Release(rows, load_record(files.obo, Ontology), source)


def load_branch(files: Any) -> Branch:
    return load_record(files.matrix, Branch)


def load_judged(files: Any) -> tuple[Branch, np.ndarray]:
    """The branch of a pair's earlier release, and which of its cells the later release lacks."""
    branch = load_branch(files)
    return branch, load_record(files.outcome, Outcome).noisy(branch)


def load_votes(path: str) -> np.ndarray:
    return load_arrays(path)["SR"]


def load_scores(paths: Sequence[str]) -> dict[str, np.ndarray]:
    return {method: values for path in paths for method, values in load_arrays(path).items()}


def load_weights(path: str | None, branch: Branch) -> dict[str, float]:
    """The branch's evidence weights, from its period's table. A rule whose methods need none has no `path`."""
    from nogoa.noise.evidence_ratios import weights_of

    if not path:
        return {}
    table = load_frame(path)
    return weights_of(table[table["branch"] == branch.name])

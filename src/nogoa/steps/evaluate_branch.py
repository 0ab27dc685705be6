"""One branch of one period to its rows of the performance tables."""

import logging
from typing import Any

from nogoa.formats.tsv import write_tsv
from nogoa.steps.parts import labelled
from nogoa.steps.stored_branch import load_checked, load_scores
from nogoa.store import save_frame
from nogoa.study.performance import evaluate

log = logging.getLogger(__name__)


def evaluate_branch(
    branch: str,
    outcome: str,
    scores: list[str],
    evidence: list[str],
    performance: str,
    differences: str,
    genes: str,
    label: dict[str, str],
    methods: list[str],
    settings: dict[str, Any],
    bootstrap: dict[str, Any],
) -> None:
    historical, noisy = load_checked(branch, outcome)
    if not noisy.any():
        log.warning("no annotation was removed, so there is nothing to measure the methods on")
    result = evaluate(
        historical, noisy, load_scores(historical, methods, scores, evidence, settings), **bootstrap
    )
    save_frame(performance, labelled(result.performance, label, branch=historical.name))
    save_frame(differences, labelled(result.differences, label, branch=historical.name))
    write_tsv(genes, result.genes)

"""A species' newest release and its history to every annotation's score and reasons."""

from typing import Any

from nogoa.audit.assessment import assess
from nogoa.steps.parts import labelled
from nogoa.steps.stored_history import load_episode, load_history
from nogoa.steps.stored_release import PAIRING_COLUMNS, load_release
from nogoa.store import load_frame, save_frame
from nogoa.study.backtest import calibration


def assess_release(
    gaf: str,
    obo: str,
    branches: list[str],
    votes: list[str],
    history: list[str],
    previous: list[str],
    broken_rules: str,
    annotations: str,
    rows: str,
    reliability: str,
    species: str,
    day: str,
    history_dates: list[list[str]],
    gene_key: str,
    settings: dict[str, Any],
    threads: int,
) -> None:
    release = load_release(gaf, obo)
    assessment = assess(
        release,
        load_episode(release, day, gene_key, branches, votes),
        gene_key,
        load_history(history, history_dates, gene_key),
        load_release(previous[0], previous[1], PAIRING_COLUMNS) if previous else None,
        settings,
        threads,
        load_frame(broken_rules),
    )
    save_frame(annotations, assessment.annotations, cuts=assessment.cuts, ranking=assessment.ranking.summary)
    save_frame(rows, assessment.rows)
    validated = assessment.ranking.validated
    table = calibration(validated["probability"].to_numpy(), validated["withdrawn"].to_numpy())
    save_frame(reliability, labelled(table, {"species": species, "period": "audit's validation"}))

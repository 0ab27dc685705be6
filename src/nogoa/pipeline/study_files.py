"""The inputs of the rules that make the NoGOA study."""

import logging
from functools import cache
from typing import Any

from nogoa.formats.sheet import PairOfRows, Period
from nogoa.noise.registry import LEARNED, METHODS, is_weighted, with_uses
from nogoa.pipeline.study import STORE, InputFile, Study, label, part

log = logging.getLogger(__name__)


def inputs(study: Study) -> list[tuple[InputFile, dict[str, str]]]:
    """Each file that the sheet's rows use, with what the sheet says of it."""
    uses_networks = "NoGOA" in study.settings.methods
    return [
        (study.file(row, kind), label(period) | {"date": str(row.date), "kind": kind})
        for period in study.all_periods
        for row in period.releases
        for kind in ("gaf", "obo", "network")
        if kind != "network" or (uses_networks and row == period.network_row)
    ]


@cache
def networked(study: Study) -> list[Period]:
    for period in study.periods:
        if period.releases[-1].network and not period.network_row:
            cause = "a network on a period's last row is not used. It belongs on the historical row"
            log.warning("%s, line %d: %s", study.settings.releases, period.releases[-1].line, cause)
    return [period for period in study.periods if period.network_row]


def network(study: Study, period: Period) -> str:
    assert period.network_row
    return f"{STORE}/network/{study.file(period.network_row, 'network').key}.parquet"


def judged(study: Study, pair: PairOfRows, *more: str) -> list[dict[str, Any]]:
    """Each branch of the earlier release, with what the later one says of it."""
    return study.branch_files(study.pair_folder(pair), "outcome", *more)


def scored(study: Study, period: Period, branch: str | None = None) -> dict[str, Any]:
    """What it takes to score and check the branches of a period, or one of them, with every chosen method."""
    methods, pair = study.settings.methods, period.pairs[-1]
    costly = [name for name in with_uses(methods) if METHODS[name].costly]
    branches = dict(zip(study.settings.branches, judged(study, pair), strict=True))
    for name, files in branches.items():
        files["scores"] = [f"{study.pair_folder(pair)}/{name}.{method}.scores.npz" for method in costly]
        files["scores"] += [study.in_period(period, f"{name}.{LEARNED}.scores.npz")] * (LEARNED in methods)
    chosen = {"branch": branches[branch]} if branch else {"branches": list(branches.values())}
    return chosen | {"evidence": evidence(study, period) if is_weighted(methods) else []}


def evidence(study: Study, period: Period) -> str:
    return part("evidence", study.period_key(period))


def weighing(study: Study, period: Period) -> dict[str, Any]:
    *earlier, last = period.pairs
    return {
        "branches": study.branch_files(study.pair_folder(last)),
        "history": [{"branches": judged(study, pair)} for pair in earlier],
    }


def nogoa(study: Study, period: Period) -> dict[str, Any]:
    """What it takes to score and check every branch of a period's historical release with NoGOA."""
    return {
        "branches": judged(study, period.pairs[-1], "votes"),
        "evidence": evidence(study, period),
        "release": study.release_files(period.releases[-2]),
    }


def sweeps(study: Study, period: Period) -> dict[str, Any]:
    """For each branch: its votes at each lambda of the sweep, and the history on which alpha is chosen."""
    settings, folder = study.settings, study.pair_folder(period.pairs[-1])
    pairs = period.pairs[:-1] if settings.sweeps.alpha else []
    past = [judged(study, pair) for pair in pairs[:-1]] + [
        judged(study, pair, "votes") for pair in pairs[-1:]
    ]
    solves = [
        "SR" if value == settings.lambda_ else f"SR-lambda-{value}" for value in settings.sweeps.lambda_
    ]
    branches = judged(study, period.pairs[-1], "votes")
    for name, files, *earlier in zip(settings.branches, branches, *past, strict=True):
        files |= {"history": earlier, "lambda_votes": [f"{folder}/{name}.{one}.scores.npz" for one in solves]}
    return {"branches": branches, "evidence": evidence(study, period)}


def learning(study: Study, period: Period) -> dict[str, Any]:
    """Nothing here holds what the recent release says."""
    last = period.pairs[-1]
    return {
        "release": study.release_files(last.earlier),
        "branches": study.branch_files(study.pair_folder(last)),
        "history": [
            {"release": study.release_files(pair.earlier), "branches": judged(study, pair)}
            for pair in study.before(last)
        ],
    }


def dates(pair: PairOfRows) -> list[str]:
    return [str(pair.earlier.date), str(pair.later.date)]

"""Where each job leaves its rows of a table, and which jobs there are."""

from nogoa.formats.sheet import Period
from nogoa.pipeline import rule_files, study_files
from nogoa.pipeline.study import Study, label
from nogoa.report.declarations import Unit

# What tells a unit's jobs apart, as wildcards.
WILDCARDS: dict[Unit, str] = {
    "study": "study",
    "species": "{species}",
    "scope": "{scope}",
    "period": "{species}/{period}",
    "network": "{species}/{period}",
    "branch": "{species}/{period}/{branch}",
    "pair": "{species}/{pair}",
}


def units(study: Study, per: Unit, periods: list[Period]) -> list[tuple[str, dict[str, str]]]:
    """Each job's values of `WILDCARDS`, and the columns that lead its rows."""
    match per:
        case "study":
            return [("study", {})]
        case "species":
            return [(folder, {"species": line.species}) for folder, line in study.timelines.items()]
        case "scope":
            return [(key, {"species": rule_files.scope_name(study, key)}) for key in rule_files.scopes(study)]
        case "period":
            return [(study.period_key(period), label(period)) for period in periods]
        case "network":
            return [(study.period_key(period), label(period)) for period in study_files.networked(study)]
        case "branch":
            return [
                (f"{key}/{branch}", columns | {"branch": branch})
                for key, columns in units(study, "period", periods)
                for branch in study.settings.branches
            ]
        case "pair":
            return [(study.pair_key(pair), label(period)) for period in periods for pair in period.pairs]

"""The checks in words: what `nogoa check` prints, and the manual's table."""

from collections.abc import Iterator

import pandas as pd

from nogoa.audit.checks.declaring import CHECKED, NOT_APPLICABLE
from nogoa.audit.checks.running import CHECKS, Checked

SHOWN_FINDINGS = 5


def summary_lines(checked: Checked, new: pd.Series | None) -> Iterator[str]:
    """The counts by check, the largest causes of error, and what was not checked. `new` marks violations."""
    violations, summary = checked.violations, checked.summary
    ran = summary[summary["status"] != NOT_APPLICABLE]
    silent = (ran["status"] == CHECKED) & (ran["count"] == 0).fillna(False)
    for one in ran[~silent].to_dict("records"):
        count = "not checked" if pd.isna(one["count"]) else f"{one['count']:,}"
        line = f"{count:>11}  {one['severity']:<7}  {one['check']:<14}  {one['title']}"
        if new is not None:
            own = (violations["check"] == one["check"]) & (violations["severity"] == one["severity"])
            line += f" ({fresh:,} new)" if (fresh := (own & new).sum()) else ""
        yield line
    yield f"{_counted(silent.sum(), 'check')} found nothing" + (
        f", and {len(summary) - len(ran)} cannot apply to these files." if len(ran) < len(summary) else "."
    )
    if gaps := checked.gaps:
        yield from ["", *gaps]
    errors = violations[violations["severity"] == "error"]
    failing = errors if new is None else errors[new[errors.index]]
    if len(failing):
        yield from ["", f"The commonest causes of {'error' if new is None else 'new errors'}:"]
        yield from _causes(failing)
    totals = f"{_counted(len(errors), 'error')} and {_counted(len(violations) - len(errors), 'warning')}"
    yield from ["", f"{totals}." if new is None else f"{totals}; {_counted(len(failing), 'new error')}."]


def manual_table() -> str:
    """The table of docs/checks.md."""
    rows = (f"| `{check.id}` | {check.severity} | {check.title} | {check.finds} |\n" for check in CHECKS)
    return "| Check | Severity | Title | What it finds |\n|---|---|---|---|\n" + "".join(rows)


def _causes(errors: pd.DataFrame) -> Iterator[str]:
    sizes = errors.groupby("finding", sort=False)["line"].transform("size")
    firsts = errors.assign(size=sizes).drop_duplicates("finding")
    for one in (
        firsts.sort_values("size", ascending=False, kind="stable").head(SHOWN_FINDINGS).to_dict("records")
    ):
        others = f" and {one['size'] - 1:,} more" if one["size"] > 1 else ""
        gene = f" ({one['gene']})" if one["gene"] else ""
        # A file's text must not reach the terminal as control codes.
        yield "".join(filter(str.isprintable, f"  line {one['line']}{gene}{others}: {one['message']}"))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

"""The audit in the report: a summary of each species that links to its page, and how withdrawals were predicted."""

from pathlib import Path
from urllib.parse import quote

import pandas as pd

from nogoa.audit.outputs import PAGE
from nogoa.audit.summary import sentences
from nogoa.formats.tsv import read_tsv
from nogoa.report.display import Cell, Display, display, side_by_side
from nogoa.report.results import Results, Section, Topic

_FINDINGS_SHOWN = 10
_LINKED = {
    PAGE: "The page to review them in, with every annotation of the file.",
    "review.tsv": "The whole list.",
    "violations.tsv": "Each row that fails a check.",
    "removed.tsv": "Each row that the cleaned file leaves out, and why.",
    "inputs.tsv": "Every file that this audit read.",
    "settings.json": "The settings that made it.",
}


def section(results: Results) -> Section:
    folders = {read_tsv(path).loc[0, "species"]: path.parent for path in results.files("summary.tsv")}
    findings, topics = [], []
    for audit in results.table("audit").itertuples():
        headline, *details = sentences(audit)
        findings.append(f"{headline} {audit.cut}")
        tables = _tables(folders[audit.species])
        topics.append(Topic(f"To review in {audit.species}", [headline, *details], tables=tables))
    if results.has("backtest") and len(results.table("backtest")):
        topics.append(_backtest(results))
    return Section("The audit", findings, topics)


def _tables(folder: Path) -> list[Display]:
    links: list[tuple[Cell, ...]] = [
        (Cell(name, link=f"../audit/{quote(folder.name)}/{name}"), Cell(text))
        for name, text in _LINKED.items()
    ]
    findings = read_tsv(folder / "findings.tsv")
    columns = ["finding", "severity", "term", "term_name", "origin", "cause", "suspect", "message"]
    first = findings.head(_FINDINGS_SHOWN)[columns]
    checks = read_tsv(folder / "checks.tsv").query("count > 0 or status == 'not checked'")
    counts = [
        status if pd.isna(count) else f"{count:,.0f}"
        for status, count in zip(checks["status"], checks["count"], strict=True)
    ]
    return [
        Display("Where to look", f"Start with {PAGE}.", ["File", "Holds"], [False, False], links),
        display(
            first, "The first findings", f"These are {len(first)} of {len(findings):,}. The page has all."
        ),
        display(
            checks[["check", "severity", "title"]].assign(rows=counts),
            "The checks",
            "The rows that fail each. Checks that found nothing are left out.",
        ),
    ]


def _backtest(results: Results) -> Topic:
    # The paper's best method and ours are listed last, and matter most.
    newest_first = results.table("backtest")[::-1].sort_values(["species", "period", "branch"], kind="stable")
    values = ["Average precision", "Precision at 100"]
    compared = side_by_side(
        results.shown("backtest", newest_first),
        "Method",
        values,
        ["Species", "Period", "Branch", "Base rate"],
    )
    text = (
        "Each period's historical release is ranked by the study's methods, and compared with what the next one "
        "withdrew. This tests the columns probability and nogoa, and not the order of the list: most withdrawals "
        "are a pipeline's changes, and most errors stay for years."
    )
    return Topic(
        "How well withdrawals were predicted",
        [text],
        results.pictures("precision_by_length", "calibration"),
        [compared],
    )

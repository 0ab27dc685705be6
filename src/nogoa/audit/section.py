"""The audit in the report: a summary of each species that links to its page, and how withdrawals were predicted."""

import textwrap
from pathlib import Path

import pandas as pd

from nogoa.audit.columns import FINDINGS
from nogoa.audit.outputs import PAGE
from nogoa.audit.summary import sentences
from nogoa.formats.tsv import read_tsv
from nogoa.report.display import Cell, Display, display, side_by_side
from nogoa.report.results import Finding, Results, Section, Topic
from nogoa.study.terms import TERMS

_FINDINGS_SHOWN = 10
_LINKED = {
    PAGE: "The page to review them in, with every annotation of the file.",
    "review.tsv": "The whole list.",
    "violations.tsv": "Each row that fails a check.",
    "removed.tsv": "Each row that the cleaned file leaves out, and why.",
    "inputs.tsv": "Every file that this audit read.",
    "settings.json": "The settings that made it.",
}
_FILE_COLUMNS = {"File": "A link to the file.", "Holds": "What is in it."}
_FINDING_COLUMNS = {
    "finding": FINDINGS["finding"],
    "severity": "An error is proved by a check, and a warning is doubted by one. The others are only suspected.",
    "genes": "The first genes of its annotations.",
    "term_name": "The term that its annotations share, if they share one.",
    "term": "That term's GO id.",
    "origin": "The mapping, protein family, donor gene or paper that they came from, if they share one.",
    "cause": "The kind of mistake that it seems to be.",
    "suspect": "How many suspect annotations it has.",
    "message": FINDINGS["message"],
}
_CHECK_COLUMNS = {
    "check": "The check's id. Those that start with GORULE are GO's own rules.",
    "severity": "An error proves a row wrong, and a warning only doubts it.",
    "title": "What the check looks for.",
    "rows": "The rows of the file that fail it.",
}
_QUESTION = (
    "Which annotations of the newest release are wrong? A definite error fails a check, such as one of GO's own "
    "rules. A suspect only looks like a mistake, and needs a curator's eye."
)


def section(results: Results) -> Section:
    folders = {read_tsv(path).loc[0, "species"]: path.parent for path in results.files("summary.tsv")}
    findings, topics = [], []
    for audit in results.table("audit").itertuples():
        headline, *details = sentences(audit)
        tables = _tables(results, folders[audit.species])
        topics.append(Topic(f"To review in {audit.species}", [headline, *details], tables=tables))
        findings.append(Finding(f"{headline} {audit.cut}", topics[-1].title))
    if results.has("backtest") and len(results.table("backtest")):
        topics.append(_backtest(results))
    return Section("The audit", findings, topics, _QUESTION, TERMS)


def _tables(results: Results, folder: Path) -> list[Display]:
    links: list[tuple[Cell, ...]] = [
        (Cell(name, link=results.link(folder / name)), Cell(text)) for name, text in _LINKED.items()
    ]
    findings = read_tsv(folder / "findings.tsv")
    first = findings.head(_FINDINGS_SHOWN)[list(_FINDING_COLUMNS)]
    first["genes"] = [textwrap.shorten(str(genes), 60, placeholder=" ...") for genes in first["genes"]]
    checks = read_tsv(folder / "checks.tsv").query("count > 0 or status == 'not checked'")
    counts = [
        status if pd.isna(count) else f"{count:,.0f}"
        for status, count in zip(checks["status"], checks["count"], strict=True)
    ]
    return [
        Display(
            "Where to look", f"Start with {PAGE}.", list(_FILE_COLUMNS), [False, False], links, _FILE_COLUMNS
        ),
        results.part_of(
            folder / "findings.tsv",
            first,
            len(findings),
            "The first findings",
            f"A finding gathers the suspect annotations that have one cause. {PAGE} has all, with their reasons.",
            _FINDING_COLUMNS,
        ),
        display(
            checks[["check", "severity", "title"]].assign(rows=counts),
            "The checks",
            "The rows that fail each. Checks that found nothing are left out.",
            _CHECK_COLUMNS,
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
        "withdrew. This tests review.tsv's probability and nogoa, and not the order of the list: most withdrawals "
        "are a pipeline's changes, and most errors stay for years."
    )
    return Topic(
        "How well withdrawals were predicted",
        [text],
        results.pictures("precision_by_length", "calibration"),
        [compared],
    )

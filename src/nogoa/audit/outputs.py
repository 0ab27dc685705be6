"""The tables and figures of the target `audit`."""

from nogoa.report.declarations import Target
from nogoa.study.outputs import backtest

TARGET = Target(
    "audit",
    backtest.TABLES,
    backtest.FIGURES,
    section="nogoa.audit.section:section",
    settings=["releases", "branches", "exclude_evidence", "knowledge", "audit"],
)

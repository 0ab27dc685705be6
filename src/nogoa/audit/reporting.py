"""The report and tables of a directory that `nogoa audit` alone writes in. They cover every species in it."""

from pathlib import Path

import pandas as pd

from nogoa.atomic import write_text
from nogoa.audit.folder import old_sheet
from nogoa.audit.outputs import AUDIT, TARGET
from nogoa.audit.section import section
from nogoa.formats.tsv import read_tsv
from nogoa.keeping import RECORDS, replacing
from nogoa.report.declarations import INPUTS
from nogoa.report.page import render_page
from nogoa.report.results import Results
from nogoa.report.saved import SavedSection
from nogoa.report.tables import write_table
from nogoa.settings import Settings


def report_audits(results: Path, settings: Settings) -> None:
    """Where the workflow has run, the report and the tables are its own, and are left alone."""
    if _is_a_study(results):
        return
    summaries = sorted(results.glob("audit/*/summary.tsv"))
    audits = pd.concat(map(read_tsv, summaries)).astype({"new": "Int64"})
    inputs = pd.concat(
        read_tsv(path.with_name("inputs.tsv")).assign(species=species, period="audit")
        for path, species in zip(summaries, audits["species"], strict=True)
    )
    tables = [results / "tables" / f"{table.name}.tsv" for table in (AUDIT, INPUTS)]
    page = results / "report/index.html"
    with replacing(
        results, [page, *(path.with_suffix(end) for path in tables for end in (".tsv", ".md", ".tex"))]
    ):
        write_table(tables[0], audits, AUDIT)
        write_table(tables[1], inputs[list(INPUTS.meanings)], INPUTS)
        found = Results(TARGET, map(str, tables + summaries), settings)
        saved = SavedSection(section(found), audits["species"].tolist(), [found.shown(INPUTS.name)])
        write_text(page, render_page([saved]))


def _is_a_study(results: Path) -> bool:
    return (results / RECORDS / "owner.json").exists() or (
        (results / "store/published.json").exists() and not old_sheet(results.parent).is_file()
    )

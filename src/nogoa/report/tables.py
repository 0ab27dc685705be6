"""Writes a result table in all its formats."""

from pathlib import Path

import pandas as pd

from nogoa.atomic import StrPath, write_text
from nogoa.formats.tsv import read_tsv, write_tsv
from nogoa.report.declarations import Table
from nogoa.report.display import display
from nogoa.report.markup import latex, markdown


def write_table(path: StrPath, rows: pd.DataFrame, table: Table) -> None:
    """Write the TSV at `path`, and render it as Markdown and LaTeX beside it."""
    if len(rows) and (odd := set(rows) ^ set(table.meanings)):
        raise ValueError(f"the table {table.name} and its declaration differ in the columns {sorted(odd)}")
    path = Path(path)
    write_tsv(path, rows.reindex(columns=list(table.meanings)))
    shown = display(read_tsv(path), table.title, table.caption)
    write_text(path.with_suffix(".md"), markdown(shown))
    write_text(path.with_suffix(".tex"), latex(shown))

"""A finished run's tables and figures, as the pieces of a page."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from nogoa.formats.tsv import read_tsv
from nogoa.report.declarations import INPUTS, Target
from nogoa.report.display import Display, display
from nogoa.settings import Settings

# Beyond this a page gets slow, and the TSV serves better.
MAX_ROWS = 2000


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str
    address: str


@dataclass(frozen=True)
class Topic:
    """Text, then figures and tables, under one heading."""

    title: str
    text: list[str]
    pictures: list[Picture] = field(default_factory=list)
    tables: list[Display] = field(default_factory=list)


@dataclass(frozen=True)
class Section:
    """`findings` open the report, under the `title`."""

    title: str
    findings: list[str]
    topics: list[Topic]


class Results:
    """The files of one target, and the settings that it declares."""

    def __init__(self, target: Target, paths: Iterable[str], settings: Settings):
        self.target, self.settings = target, settings
        self._paths = [Path(path) for path in paths]
        self._tables = {table.name: table for table in [*target.tables, INPUTS]}
        self._used = {figure.table.name for figure in target.figures}

    def files(self, name: str) -> list[Path]:
        return [path for path in self._paths if path.name == name]

    def has(self, table: str) -> bool:
        return bool(self.files(f"{table}.tsv"))

    def table(self, name: str) -> pd.DataFrame:
        self._used.add(name)
        return read_tsv(self.files(f"{name}.tsv")[0])

    def unused(self) -> list[str]:
        """The tables with rows that no figure draws, and that nothing has read so far."""
        names = [name for name in self._tables if name not in self._used and self.has(name)]
        return [name for name in names if len(self.table(name))]

    def shown(self, name: str, table: pd.DataFrame | None = None) -> Display:
        """A table as the page shows it: the stored one, or a part of it."""
        table, declared = self.table(name) if table is None else table, self._tables[name]
        shown = display(table.head(MAX_ROWS), declared.title, declared.caption, declared.meanings)
        if len(table) > MAX_ROWS:
            rest = f" These are the first {MAX_ROWS:,} of the {len(table):,} rows in {name}.tsv."
            return replace(shown, caption=shown.caption + rest)
        return shown

    def pictures(self, *names: str) -> list[Picture]:
        """Those of the named figures that were drawn."""
        figures = {figure.name: figure for figure in self.target.figures}
        return [
            picture(path, figures[name].title, figures[name].caption)
            for name in names
            for path in self.files(f"{name}.svg")
        ]


def picture(path: Path, title: str, caption: str) -> Picture:
    return Picture(
        title, caption, "data:image/svg+xml;base64," + base64.b64encode(path.read_bytes()).decode()
    )


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last

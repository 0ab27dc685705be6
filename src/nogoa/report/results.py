"""A finished run's tables and figures, as the pieces of a page."""

import base64
import html
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote

import pandas as pd

from nogoa.formats.tsv import read_tsv
from nogoa.report.declarations import INPUTS, NOTHING_TO_DRAW, Target
from nogoa.report.display import Display, display
from nogoa.settings import Settings

# Beyond this a page gets slow, and the TSV serves better.
MAX_ROWS = 2000


@dataclass(frozen=True)
class Picture:
    """With nothing to draw there is no `address`, and the caption says why. `labels` are the texts that it shows."""

    title: str
    caption: str
    address: str
    labels: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Topic:
    """Text, then figures and tables, under one heading."""

    title: str
    text: list[str]
    pictures: list[Picture] = field(default_factory=list)
    tables: list[Display] = field(default_factory=list)


@dataclass(frozen=True)
class Finding:
    """`see` is the title of the table or topic of its section that bears it out."""

    text: str
    see: str


@dataclass(frozen=True)
class Section:
    """The report opens with each section's `question` and `findings`. `terms` explains its methods and jargon."""

    title: str
    findings: list[Finding]
    topics: list[Topic]
    question: str = ""
    terms: dict[str, str] = field(default_factory=dict)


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
        path = self.files(f"{name}.tsv")[0]
        return self.part_of(
            path, table.head(MAX_ROWS), len(table), declared.title, declared.caption, declared.meanings
        )

    def part_of(
        self,
        path: Path,
        rows: pd.DataFrame,
        total: int,
        title: str,
        caption: str,
        meanings: Mapping[str, str],
    ) -> Display:
        """Some `rows` of a file that has `total`. The page gives both numbers, and links to the file."""
        shown = display(rows, title, caption, meanings)
        return replace(shown, file=self.link(path), total=total if total > len(rows) else 0)

    def link(self, path: Path) -> str:
        """The address of a result file, from the report's folder."""
        report = self.files(f"{INPUTS.name}.tsv")[0].parent.with_name("report")
        return quote(Path(os.path.relpath(path, report)).as_posix())

    def pictures(self, *names: str) -> list[Picture]:
        """Those of the named figures that were drawn."""
        figures = {figure.name: figure for figure in self.target.figures}
        return [
            picture(path, figures[name].title, figures[name].caption)
            for name in names
            for path in self.files(f"{name}.svg")
        ]


def picture(path: Path, title: str, caption: str) -> Picture:
    svg = path.read_text("utf-8")
    # Matplotlib draws each text as outlines, after a comment that spells it.
    labels = list(dict.fromkeys(map(html.unescape, re.findall("<!-- (.*?) -->", svg))))
    if f'id="{NOTHING_TO_DRAW}"' in svg:
        return Picture(title, " ".join(labels), "")
    address = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return Picture(title, caption, address, labels)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last

"""Reads the release sheet. Every start of the workflow does, so this imports nothing heavy."""

import difflib
import os
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from pathlib import Path

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.dates import UnclearDate, read_dates
from nogoa.formats.typed_table import read_typed_table

REQUIRED = ("species", "period", "date", "gaf", "obo")
# How to read the file in the column gaf. They are named as `read_annotation_file` names them.
READING_OPTIONS = ("taxon", "gene_column", "gpi")
OPTIONAL = ("gene_key", "network", "gaf_sha256", "obo_sha256", *READING_OPTIONS)
MAX_NAME_BYTES = 80
# Archives date a file up to about a week after its header does.
DATE_SLACK_DAYS = 8


@dataclass(frozen=True)
class Source:
    """A URL or an absolute path. An annotation file has those of its `READING_OPTIONS` that are given."""

    address: str
    sha256: str | None = None
    options: tuple[tuple[str, str], ...] = ()

    @property
    def is_remote(self) -> bool:
        return _is_url(self.address)


@dataclass(frozen=True)
class SheetRow:
    species: str
    date: date
    gaf: Source
    obo: Source
    network: Source | None
    line: int


@dataclass(frozen=True)
class PairOfRows:
    earlier: SheetRow
    later: SheetRow
    gene_key: str


@dataclass(frozen=True)
class Period:
    """A run of releases of one species, oldest first."""

    species: str
    name: str
    gene_key: str
    releases: tuple[SheetRow, ...]

    @property
    def pairs(self) -> list[PairOfRows]:
        """The last pair is historical against recent; those before it are the history."""
        return [PairOfRows(*rows, self.gene_key) for rows in pairwise(self.releases)]

    @property
    def network_row(self) -> SheetRow | None:
        """The last row with a network, up to the historical one."""
        return next((row for row in reversed(self.releases[:-1]) if row.network), None)


def read_sheet(path: StrPath, allow_empty: bool = False) -> list[Period]:
    """The sheet's periods, by species and then by date, whatever the order of its rows."""
    rows = list(read_typed_table(path, REQUIRED))
    if not rows and allow_empty:
        return []
    if not rows:
        raise InputError("lists no releases", path)
    _refuse_misspelt_columns(list(rows[0][1]), path)
    for line, cells in rows:
        _check_cells(cells, path, line)
    try:
        dates = read_dates([cells["date"] for _, cells in rows])
    except UnclearDate as error:
        raise InputError(str(error), path, rows[error.index][0]) from error

    folder = Path(path).absolute().parent
    spellings: dict[str, str] = {}
    releases: dict[tuple[str, str], list[SheetRow]] = defaultdict(list)
    gene_keys: dict[tuple[str, str], str] = {}
    for (line, cells), day in zip(rows, dates, strict=True):
        # Mouse and mouse are one species, and would be one folder on some systems.
        species, name = (spellings.setdefault(_folded(cells[key]), cells[key]) for key in REQUIRED[:2])
        key = cells.get("gene_key", "").lower()
        if key and gene_keys.setdefault((species, name), key) != key:
            raise InputError(f"gene_key differs from that of other rows of {species} {name}", path, line)
        if twins := [row.line for row in releases[species, name] if row.date == day]:
            raise InputError(
                f"{species} {name} already has a release of {day}, on line {twins[0]}", path, line
            )
        network = _source(cells, "network", folder) if cells.get("network") else None
        gaf = replace(_source(cells, "gaf", folder), options=_reading_options(cells, folder))
        obo = _source(cells, "obo", folder)
        releases[species, name].append(SheetRow(species, day, gaf, obo, network, line))

    periods = [
        Period(*key, gene_keys.get(key, "id"), tuple(sorted(members, key=lambda row: row.date)))
        for key, members in releases.items()
    ]
    return sorted(periods, key=lambda period: (period.species, period.releases[-1].date, period.name))


def _refuse_misspelt_columns(names: list[str], path: StrPath) -> None:
    """Columns of the user's own, such as notes, are welcome; a slip must not pass as one."""
    unused = [name for name in OPTIONAL if name not in names and name != "taxon"]
    for name in names:
        if name not in REQUIRED + OPTIONAL and (meant := difflib.get_close_matches(name, unused, 1, 0.8)):
            raise InputError(f"has a column named {name!r}. Did you mean {meant[0]!r}?", path)


def _check_cells(cells: dict[str, str], path: StrPath, line: int) -> None:
    for column in REQUIRED:
        if not cells[column]:
            raise InputError(f"{column} is empty", path, line)
    for column in REQUIRED + OPTIONAL:
        if re.search(r"[\x00-\x1f]", cells.get(column, "")):
            raise InputError(f"{column} holds a tab, a line break or another control character", path, line)
    for column in ("species", "period"):
        if len(cells[column].encode()) > MAX_NAME_BYTES:
            raise InputError(f"{column} is longer than {MAX_NAME_BYTES} bytes", path, line)
    if cells.get("gene_key", "").lower() not in ("", "id", "symbol"):
        raise InputError(f"gene_key is {cells['gene_key']!r}, not id or symbol", path, line)
    for column in ("gaf_sha256", "obo_sha256"):
        if not re.fullmatch(r"([0-9a-fA-F]{64})?", cells.get(column, "")):
            raise InputError(f"{column} is not 64 hexadecimal digits", path, line)
    if not re.fullmatch(r"(?i)((NCBI)?taxon:)?[1-9][0-9]{0,8}|", cells.get("taxon", "")):
        raise InputError(f"taxon is {cells['taxon'][:40]!r}, not an NCBI number such as 9606", path, line)
    if "://" in cells.get("gpi", ""):
        raise InputError("gpi must be a path. Download the file first", path, line)
    for column in ("gaf", "obo", "network"):
        if "://" in cells.get(column, "") and not _is_url(cells[column]):
            raise InputError(
                f"{column} must be a path, or an address that starts with https:// or http://", path, line
            )


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _reading_options(cells: dict[str, str], folder: Path) -> tuple[tuple[str, str], ...]:
    given = {name: cells[name] for name in READING_OPTIONS if cells.get(name)}
    if "gpi" in given:
        given["gpi"] = _source(cells, "gpi", folder).address
    return tuple(given.items())


def _source(cells: dict[str, str], column: str, folder: Path) -> Source:
    address = cells[column]
    if not _is_url(address):
        # A sheet typed on Windows has backslashes.
        address = os.path.realpath(folder / os.path.expanduser(address.replace("\\", "/")))  # noqa: PTH111
    return Source(address, cells.get(f"{column}_sha256", "").lower() or None)

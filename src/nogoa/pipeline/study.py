"""The files of a study: what each release, pair and period is stored as, and how to find them again."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from nogoa.errors import InputError
from nogoa.formats.sheet import PairOfRows, Period, SheetRow, Source, read_sheet
from nogoa.pipeline.names import file_name, folder_name, short_hash
from nogoa.pipeline.receipts import stamp
from nogoa.releases.timeline import Timeline, timelines
from nogoa.settings import Settings

log = logging.getLogger(__name__)

STORE = "results/store"
Wildcards = Mapping[str, str]
_SMALL_GAF_BYTES = 300_000
_BRANCH_FILES = {"matrix": "branch.npz", "outcome": "outcome.npz", "votes": "SR.scores.npz"}


@dataclass(frozen=True)
class InputFile:
    """`key` names whatever is made from it. `path` is the user's own file, or the download."""

    kind: str
    key: str
    source: Source
    path: str

    @property
    def gpi(self) -> list[str]:
        """The GPI file that names a GPAD's genes, if there is one."""
        return [path for option, path in self.source.options if option == "gpi"]

    @property
    def stamp(self) -> list[tuple[int, int]]:
        return [stamp(path) for path in [self.path] * (not self.source.is_remote) + self.gpi]


class Study:
    """A file is named for what it is made of, so that a new row in the sheet renames nothing."""

    def __init__(self, settings: Settings):
        self.settings = settings
        self.all_periods = read_sheet(settings.releases)
        self.files: dict[tuple[str, str], InputFile] = {}
        for period in self.all_periods:
            for row in period.releases:
                for kind in ("gaf", "obo", "network"):
                    self._register(row, kind)
        self._periods = {self.period_key(period): period for period in self.all_periods}
        self.timelines = {folder_name(line.species): line for line in timelines(self.all_periods)}
        self._pairs = {self.pair_key(pair): pair for line in self.timelines.values() for pair in line.pairs}

    @property
    def has_pairs(self) -> bool:
        return any(period.pairs for period in self.all_periods)

    @cached_property
    def periods(self) -> list[Period]:
        """Those that have a recent release to check against."""
        sheet, periods = self.settings.releases, [period for period in self.all_periods if period.pairs]
        if not periods:
            raise InputError("has no period with two releases, which this target compares", sheet)
        for period in self.all_periods:
            if not period.pairs:
                place = f"{sheet}, line {period.releases[0].line}"
                log.warning(
                    "%s: %s %s has one release, so it is not compared", place, period.species, period.name
                )
        return periods

    @property
    def compared(self) -> list[Period]:
        """As `periods`, for a target that can do without any."""
        return self.periods if self.has_pairs else []

    def period(self, wildcards: Wildcards) -> Period:
        return self._periods[f"{wildcards['species']}/{wildcards['period']}"]

    def timeline(self, wildcards: Wildcards) -> Timeline:
        return self.timelines[wildcards["species"]]

    def pair(self, wildcards: Wildcards) -> PairOfRows:
        return self._pairs[f"{wildcards['species']}/{wildcards['pair']}"]

    def file(self, row: SheetRow, kind: str) -> InputFile:
        source = getattr(row, kind)
        # An address such as EBI's current goa_human.gaf.gz serves another release at each date.
        edition = row.date.isoformat() if kind == "gaf" and source.is_remote else ""
        key = f"{short_hash(source.address, edition)}-{file_name(source.address)}"
        path = f"{self.settings.downloads}/{kind}/{key}" if source.is_remote else source.address
        # One file may serve several species, each read with options of its own.
        return InputFile(kind, f"{key}-{short_hash(source.options)}" if source.options else key, source, path)

    def release_files(self, row: SheetRow) -> dict[str, str]:
        return {
            "gaf": f"{STORE}/gaf/{self.file(row, 'gaf').key}.parquet",
            "obo": f"{STORE}/obo/{self.file(row, 'obo').key}.npz",
        }

    def pair_releases(self, pair: PairOfRows) -> dict[str, dict[str, str]]:
        return {"earlier": self.release_files(pair.earlier), "later": self.release_files(pair.later)}

    def period_key(self, period: Period) -> str:
        return f"{folder_name(period.species)}/{folder_name(period.name)}"

    def pair_key(self, pair: PairOfRows) -> str:
        files = [path for release in self.pair_releases(pair).values() for path in release.values()]
        made_of = short_hash(*files, pair.gene_key)
        return f"{folder_name(pair.earlier.species)}/{pair.earlier.date}_{pair.later.date}_{made_of}"

    def pair_folder(self, pair: PairOfRows) -> str:
        return f"{STORE}/pairs/{self.pair_key(pair)}"

    def newest_folder(self, line: Timeline) -> str:
        """That of the species' newest release, taken on its own."""
        made_of = short_hash(*self.release_files(line.newest).values(), line.gene_key)
        return f"{STORE}/releases/{folder_name(line.species)}/{line.newest.date}_{made_of}"

    def in_period(self, period: Period, name: str) -> str:
        return f"{STORE}/periods/{self.period_key(period)}/{name}"

    def branch_files(self, folder: str, *kinds: str) -> list[dict[str, Any]]:
        """For each chosen branch of a pair or a release: its `matrix`, and its `outcome` or `votes` if asked."""
        return [
            {kind: f"{folder}/{branch}.{_BRANCH_FILES[kind]}" for kind in ("matrix", *kinds)}
            for branch in self.settings.branches
        ]

    def before(self, pair: PairOfRows) -> list[PairOfRows]:
        """The species' pairs that had ended by the date of this pair's earlier release."""
        return self.timelines[folder_name(pair.earlier.species)].history(pair.earlier.date, pair.gene_key)

    def before_newest(self, line: Timeline) -> list[PairOfRows]:
        return line.history(line.newest.date, line.gene_key)

    def threads(self, row: SheetRow) -> int:
        """A small file is done before a second thread would help, and other jobs need not wait."""
        small = not row.gaf.is_remote and Path(row.gaf.address).stat().st_size < _SMALL_GAF_BYTES
        return 1 if small else self.settings.max_threads

    def download(self, kind: str, name: str) -> Source:
        """The source of a file in the folder of downloads."""
        path = f"{self.settings.downloads}/{kind}/{name}"
        sources = [file.source for file in self.files.values() if file.path == path]
        return max(sources, key=lambda source: bool(source.sha256))

    def _register(self, row: SheetRow, kind: str) -> None:
        if getattr(row, kind) is None:
            return
        file, sheet = self.file(row, kind), self.settings.releases
        if not file.source.is_remote and not Path(file.path).is_file():
            raise InputError(
                f"no {kind} file at {file.path}. Paths are relative to the sheet", sheet, row.line
            )
        listed = self.files.setdefault((kind, file.key), file)
        if file.source.sha256:
            if listed.source.sha256 not in (None, file.source.sha256):
                raise InputError(
                    f"{kind}_sha256 differs from another row's for the same file", sheet, row.line
                )
            self.files[kind, file.key] = file


def part(table: str, key: str) -> str:
    """Where the job with this key stores its rows of a table."""
    return f"{STORE}/parts/{table}/{key}.parquet"


def label(period: Period) -> dict[str, str]:
    """The leading columns of a period's rows in any table."""
    return {"species": period.species, "period": period.name}

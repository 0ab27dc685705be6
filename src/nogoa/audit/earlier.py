"""What earlier releases add to the list: facts and the probability of withdrawal, but never its order."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from nogoa.audit.columns import GENERAL_SETTINGS
from nogoa.audit.decisions import live_numbers
from nogoa.audit.origins import origins
from nogoa.audit.reading import read_release
from nogoa.audit.request import ReleaseFiles, Request
from nogoa.audit.texts import sentences
from nogoa.audit.withdrawal import nogoa_scores
from nogoa.checksum import checked_sha256
from nogoa.errors import InputError
from nogoa.noise.evidence_ratios import count_by_code
from nogoa.releases.inventory import Inventory
from nogoa.releases.pair import build_branches, build_pair
from nogoa.releases.release import Release
from nogoa.settings import PACKAGE, Settings
from nogoa.store import load_frame, save_frame
from nogoa.study.learned.pairs import PastPair
from nogoa.study.outputs.backtest import CALIBRATION

# A source's record is quoted from this many withdrawals, and this share of its annotations.
_FEWEST_WITHDRAWALS, _LEAST_SHARE = 2, 0.1
# More than any GO number.
_TERM_RANGE = 10**7
_SETTINGS = (*GENERAL_SETTINGS, "audit.taxon", "audit.gene_column")


@dataclass(frozen=True)
class Hindsight:
    """`table` has each annotation's `new`, `facts`, `probability` and `nogoa`, which are empty where unknown."""

    table: pd.DataFrame
    note: str = ""
    calibration: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=list(CALIBRATION.columns)))


def look_back(
    release: Release,
    inventory: Inventory,
    request: Request,
    settings: Settings,
    inputs: pd.DataFrame,
    cache: Path | None,
) -> Hindsight:
    """Compare the audited `release` with the request's earlier ones, each of which must have its day.

    This is the slow part of an audit, and decisions do not change it. So the result is stored at `cache`, and
    serves again while the releases among the `inputs`, the settings and nogoa's code are the same.
    """
    table = pd.DataFrame(
        {"new": "", "facts": "", "probability": np.nan, "nogoa": np.nan}, inventory.annotations.index
    )
    if not (request.previous or settings.audit.needs_solver):
        return Hindsight(table)
    if cache is None or "" in inputs["sha256"].to_numpy():
        return _compare(release, inventory, request, settings, table)
    key = _cache_key(request, settings, inputs)
    with suppress(OSError, ValueError, InputError):
        notes = (stored := load_frame(cache)).attrs
        if notes.get("key") == key:
            stored.attrs = {}
            return Hindsight(stored, notes["note"], pd.DataFrame(notes["calibration"]))
    found = _compare(release, inventory, request, settings, table)
    save_frame(cache, found.table, key=key, note=found.note, calibration=found.calibration.to_dict("list"))
    return found


def _cache_key(request: Request, settings: Settings, inputs: pd.DataFrame) -> str:
    releases = inputs[inputs["kind"].str.contains("annotations|ontology|gpi")]
    files = [request.newest, request.previous, *(files for pair in request.history for files in pair)]
    facts = (
        releases[["kind", "date", "sha256"]].to_numpy().tolist(),
        [(one.day, one.taxon, one.gene_column) for one in files if one],
        settings.as_config(*_SETTINGS),
        request.gene_key,
        settings.audit.needs_solver,
        [checked_sha256(path) for path in sorted(PACKAGE.rglob("*.py"))],
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _compare(
    release: Release, inventory: Inventory, request: Request, settings: Settings, table: pd.DataFrame
) -> Hindsight:
    # A release is the later of one pair and the earlier of the next, and then is not needed again.
    @lru_cache(maxsize=2)
    def read(files: ReleaseFiles) -> Release:
        return release if files is request.newest else read_release(files, settings.audit)

    record, found = _Record(release, inventory, request.gene_key), Hindsight(table)
    compared = (request.gene_key, settings.exclude_evidence, settings.branches)
    a_row = inventory.rows.drop_duplicates("annotation").sort_values("annotation")["row"].to_numpy()

    def pairs() -> Iterator[PastPair]:
        for earlier, later in request.history:
            old = read(earlier)
            branches = build_pair(old, read(later), *compared).branches
            yield PastPair(old, list(branches.values()), _day(earlier), _day(later))

    if request.history:
        from nogoa.study.learned.forecast import forecast_withdrawals

        forecast = forecast_withdrawals(
            release, _day(request.newest), record.watch(pairs()), request.gene_key, settings
        )
        table["probability"], table["facts"] = forecast.probability[a_row], record.facts()
        found = Hindsight(table, forecast.note, forecast.calibration)
    if request.previous:
        previous = read(request.previous)
        held = record.keys(previous)[previous.usable_rows(settings.exclude_evidence)]
        table["new"] = np.where(record.todays.isin(held), "no", "yes")
    if settings.audit.needs_solver:
        branches = list(build_branches(release, *compared).values())
        table["nogoa"] = nogoa_scores(release, branches, record.by_code, settings, request.threads)[a_row]
    return found


def _day(files: ReleaseFiles) -> date:
    assert files.day
    return files.day


class _Record:
    """Counts each distinct annotation of a source once, as withdrawn if any pair withdrew it."""

    def __init__(self, release: Release, inventory: Inventory, gene_key: str) -> None:
        self._release, self._inventory, self._gene_key = release, inventory, gene_key
        # Today's genes come first. Those that only earlier releases have are added as they are met.
        self._genes = pd.Index(inventory.genes["gene"])
        self._origins = origins(release.rows)[inventory.rows["row"].to_numpy()]
        self._seen = pd.DataFrame({"key": [], "origin": [], "withdrawn": []}, dtype=np.int64)
        self._since = date.max
        numbers = inventory.ontology.hierarchy.terms[inventory.annotations["term"]]
        self.todays = inventory.annotations["gene"].astype(np.int64) * _TERM_RANGE + numbers
        self.by_code: list[list[pd.DataFrame]] = []

    def keys(self, release: Release) -> np.ndarray:
        """A number for each row's gene and term. Terms are today's, so that a merged one is not new."""
        genes, gene_of_row = release.genes(self._gene_key)
        self._genes = self._genes.append(pd.Index(genes, dtype=str)).unique()
        numbers = live_numbers(
            live_numbers(release.rows["term"].to_numpy(), release.ontology), self._release.ontology
        )
        return self._genes.get_indexer(genes)[gene_of_row] * _TERM_RANGE + numbers

    def watch(self, pairs: Iterable[PastPair]) -> Iterator[PastPair]:
        """Pass the pairs on, so that each is read once and few are in memory."""
        for past in pairs:
            origin = origins(past.earlier.rows).set_categories(self._origins.categories).codes
            rows = pd.DataFrame(
                {"key": self.keys(past.earlier), "origin": origin, "withdrawn": past.withdrawn}
            )
            seen = pd.concat([self._seen, rows.dropna().astype(np.int64)])
            self._seen = seen.groupby(["key", "origin"], as_index=False, sort=False).max()
            self._since = min(self._since, past.day)
            self.by_code.append([count_by_code(b.historical, removed=b.noisy) for b in past.branches])
            yield past

    def facts(self) -> pd.Series:
        """For each annotation, whether it came back, and the worst record among its sources."""
        came_back = self.todays.isin(self._seen["key"][self._seen["withdrawn"] > 0])
        records = self._seen.groupby("origin")["withdrawn"].agg(
            withdrawn="sum", annotations="size", share="mean"
        )
        records = records.drop([-1, *np.flatnonzero(self._origins.categories == "")], errors="ignore")
        records = records[(records["withdrawn"] >= _FEWEST_WITHDRAWALS) & (records["share"] >= _LEAST_SHARE)]
        since = "the earlier release" if self._since == date.min else self._since
        records["text"] = [
            f"Of {annotations:,} annotations from {self._origins.categories[origin]}, "
            f"{withdrawn:,} ({share:.0%}) were withdrawn since {since}."
            for origin, withdrawn, annotations, share in records.itertuples()
        ]
        rows = self._inventory.rows[["annotation"]].assign(origin=self._origins.codes)
        worst = rows.join(records, on="origin", how="inner").sort_values("share", kind="stable")
        texts = worst.drop_duplicates("annotation", keep="last").set_index("annotation")["text"].astype(str)
        return sentences(
            came_back.map({True: "It was withdrawn before, and came back.", False: ""}),
            texts.reindex(came_back.index, fill_value=""),
        )

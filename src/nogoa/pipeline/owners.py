"""Tells one study from another, so that a run can refuse a folder that holds some other study's results."""

import csv
from collections.abc import Sequence
from pathlib import Path

from nogoa.atomic import StrPath
from nogoa.formats.sheet import Period
from nogoa.keeping import Owner


def study_owners(sheet: str, periods: Sequence[Period], results: StrPath) -> tuple[Owner, Owner | None]:
    """The sheet's study; and for a folder with no record of its owner, the study that its table of inputs names."""
    owner = _owner(
        sheet, [(row.species, str(row.date), row.gaf.address) for p in periods for row in p.releases]
    )
    inputs = Path(results, "tables/inputs.tsv")
    if not inputs.is_file():
        return owner, None
    with inputs.open(encoding="utf-8", errors="replace", newline="") as stream:
        rows = [row for row in csv.DictReader(stream, delimiter="\t") if row.get("kind") == "gaf"]
    return owner, _owner(
        sheet, [(row["species"], row["date"], row["address"]) for row in rows]
    ) if rows else None


def _owner(sheet: str, releases: list[tuple[str, str, str]]) -> Owner:
    """A study stays itself while it keeps one release, by file or by date, or one species in the same sheet."""
    marks = {
        mark
        for species, day, address in releases
        for mark in (address, f"{species.casefold()} on {day}", f"{species.casefold()} in {sheet}")
    }
    names, days = dict.fromkeys(species for species, _, _ in releases), [day for _, day, _ in releases]
    return Owner(f"the study of {', '.join(names)} up to {max(days)}", sorted(marks))

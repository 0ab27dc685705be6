"""List the releases that EBI and GO have for a species, and add them to the sheet.

nogoa releases mouse                                          list them all
nogoa releases mouse --from 2019-01-01 --to 2019-12-31 --add  add a period
nogoa releases mouse --newer --add                            add what is newer than the sheet's last row
"""

import argparse
import logging
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nogoa.errors import InputError

if TYPE_CHECKING:
    from nogoa.archives.discovery import GoaRelease
    from nogoa.formats.sheet import Period, SheetRow

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("species", help="as EBI names it: human, mouse, yeast, arabidopsis, chicken, cow, zebrafish, fly ...")
    add("--from", dest="first", type=date.fromisoformat, default=date.min, metavar="YYYY-MM-DD")
    add("--to", dest="last", type=date.fromisoformat, default=date.max, metavar="YYYY-MM-DD")
    add("--newer", action="store_true", help="only those newer than the species' last row in the sheet")
    add("--add", action="store_true", help="add them to the sheet; without this, they are only listed")
    add("--sheet", type=Path, default=Path("releases.tsv"), help="(default: releases.tsv)")
    add("--period", help="(default: with --newer, that of the last row; else the year of the first release)")
    add("--gene-key", choices=["id", "symbol"], help="(default: as the species has it in the sheet; else id)")
    add(
        "--proteome",
        choices=["reference", "complete"],
        default="reference",
        help="where a release has both, until May 2016 (default: reference, which later releases continue)",
    )
    add("--mirror", help="ask MIRROR/HOST/PATH in place of https://HOST/PATH")


def main(arguments: argparse.Namespace) -> None:
    from nogoa.archives.discovery import goa_releases, nearest_ontology, ontology_dates
    from nogoa.archives.transport import fetch_header, fetch_text
    from nogoa.formats.gaf import generated_date
    from nogoa.formats.sheet import read_sheet
    from nogoa.formats.sheet_rows import add_rows

    if arguments.add and not arguments.newer and (arguments.first, arguments.last) == (date.min, date.max):
        raise InputError("say which releases to add, with --from, --to or --newer")
    periods = read_sheet(arguments.sheet, allow_empty=True) if arguments.sheet.exists() else []
    periods = [period for period in periods if period.species.lower() == arguments.species.lower()]
    if arguments.newer and not periods:
        raise InputError(f"has no row of {arguments.species} to be newer than. Use --from", arguments.sheet)
    fetch = partial(fetch_text, mirror=arguments.mirror)

    def header_date(url: str) -> date | None:
        return generated_date(fetch_header(url, mirror=arguments.mirror))

    found = [
        release
        for release in goa_releases(arguments.species, fetch, header_date, arguments.proteome)
        if arguments.first <= release.date <= arguments.last
        and not (arguments.newer and _order(release, periods[-1].releases[-1]) <= 0)
    ]
    if not found:
        log.info("there is no such release")
        return
    dates = ontology_dates(fetch)
    ontologies = {release: nearest_ontology(release.date, dates) for release in found}
    print("number\tdate\tproteome\tgaf\tobo")
    for release, ontology in ontologies.items():
        print(release.number, release.date, release.proteome, release.address, ontology, sep="\t")
    if not arguments.add:
        return

    label, listed = _destination(arguments, periods, found[0].date)
    new = [release for release in found if all(_order(release, row) for row in listed)]
    if len({release.proteome for release in new}) > 1:
        log.warning("these mix complete and reference proteomes, so use gene_key symbol or a period for each")
    rows = [label | {"date": str(r.date), "gaf": r.address, "obo": ontologies[r]} for r in new]
    if rows:
        add_rows(arguments.sheet, rows)
    log.info("added %d row(s) to the period %s of %s", len(rows), label["period"], arguments.sheet)


def _destination(
    arguments: argparse.Namespace, periods: "list[Period]", first: date
) -> "tuple[dict[str, str], tuple[SheetRow, ...]]":
    """The cells that the new rows share, and the rows that their period has already."""
    name = arguments.period or (periods[-1].name if arguments.newer else str(first.year))
    existing = [period for period in periods if period.name.casefold() == name.casefold()]
    model = (existing or periods)[-1:]
    species, gene_key = (model[0].species, model[0].gene_key) if model else (arguments.species.lower(), "id")
    label = {"species": species, "period": name, "gene_key": arguments.gene_key or gene_key}
    return label, existing[0].releases if existing else ()


def _order(release: "GoaRelease", row: "SheetRow") -> int:
    """Negative if the release is older than the row's, 0 if it is the same, and positive if it is newer."""
    from nogoa.archives.discovery import release_number
    from nogoa.formats.sheet import DATE_SLACK_DAYS

    if (number := release_number(row.gaf.address)) is not None:
        return release.number - number
    days = (release.date - row.date).days
    return days if abs(days) > DATE_SLACK_DAYS else 0

"""Rank the annotations of a GAF, worst first, and write a cleaned copy.

One GAF and an OBO are enough. Earlier releases let the ranker learn, and give probabilities.
Running it again, as after editing the dismissed list, repeats only what has changed.
"""

import argparse
from pathlib import Path

from nogoa.cli.run import run_study
from nogoa.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gaf", type=Path)
    parser.add_argument("obo", type=Path)
    add = parser.add_argument
    add(
        "--earlier",
        nargs=2,
        type=Path,
        action="append",
        default=[],
        metavar=("GAF", "OBO"),
        help="an earlier release; may be repeated",
    )
    add("--species", help="the name to use (default: from the GAF's file name)")
    add("--gene-key", choices=["id", "symbol"], default="id", help="what identifies a gene (default: id)")
    add(
        "--dismissed",
        metavar="TSV",
        help="annotations to keep off the list (default: dismissed.tsv, if there is one)",
    )
    add("--genes", metavar="FILE", help="a gene list, to see which of its enriched terms depend on suspects")
    add(
        "--remove-below-nogoa",
        type=float,
        metavar="SCORE",
        help="clean at this NoGOA score; the paper uses 0.45",
    )
    add("--remove-above-probability", type=float, metavar="P", help="clean at this probability")
    add("--remove-experimental", action="store_true", help="let the cut take experimental evidence too")
    add("--directory", type=Path, help="where to work (default: audit-SPECIES)")
    add("--cores", default="all", help="how many cores to use (default: all)")


def main(arguments: argparse.Namespace) -> int:
    from nogoa.pipeline.names import folder_name

    species = arguments.species or arguments.gaf.name.split(".")[0] or "species"
    # A folder holds one study, so auditing another file must not replace this one's results.
    folder = (arguments.directory or Path(f"audit-{folder_name(species)}")).resolve()
    keys = ("dismissed", "remove_below_nogoa", "remove_above_probability", "remove_experimental")
    audit = {key: getattr(arguments, key) for key in keys if getattr(arguments, key) is not None}
    audit["gene_lists"] = {species: arguments.genes} if arguments.genes else {}
    settings = {
        "releases": str(_write_sheet(arguments, species, folder)),
        "methods": ["NoGOA", "Learned"],
        "audit": audit,
    }
    status = run_study(["audit"], folder, settings, ["--cores", arguments.cores])
    if status == 0:
        print(
            f"\nThe review list and the cleaned file are in {folder / 'results/audit' / folder_name(species)}"
        )
        print(f"The report is {folder / 'results/report/index.html'}")
    return status


def _write_sheet(arguments: argparse.Namespace, species: str, folder: Path) -> Path:
    import csv
    import io

    from nogoa.atomic import write_text
    from nogoa.formats.annotations import release_date

    releases = [(arguments.gaf, arguments.obo), *arguments.earlier]
    days = [release_date(gaf) for gaf, _ in releases]
    text = io.StringIO()
    sheet = csv.writer(text, delimiter="\t", lineterminator="\n")
    sheet.writerow(["species", "period", "date", "gaf", "obo", "gene_key"])
    for position, ((gaf, obo), day) in enumerate(zip(releases, days, strict=True)):
        if not obo.is_file():
            raise InputError("no such file", obo)
        if position and (day >= days[0] or day in days[:position]):
            cause = f"is dated {day}, but each earlier release needs a date of its own before {days[0]}"
            raise InputError(f"{cause}. To set the dates, list the files in a release sheet", gaf)
        sheet.writerow([species, "audit", day, gaf.resolve(), obo.resolve(), arguments.gene_key])
    write_text(folder / "nogoa-releases.tsv", text.getvalue())
    return folder / "nogoa-releases.tsv"

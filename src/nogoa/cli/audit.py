"""Find the annotations of a file that are wrong, and write a page to review them in and a cleaned copy.

nogoa audit sgd.gaf.gz                                          fetch the ontology and GO's knowledge files
nogoa audit --species mouse                                     fetch the current annotations too
nogoa audit sgd.gaf.gz go-basic.obo --knowledge go-knowledge    use no network
nogoa audit new.gaf.gz new.obo --earlier old.gaf.gz old.obo     also mark what is new
"""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from nogoa.audit.columns import AUDIT_SETTINGS
from nogoa.audit.outputs import curators_files
from nogoa.errors import InputError
from nogoa.memory import reuse_freed_memory
from nogoa.pipeline.names import folder_name

if TYPE_CHECKING:
    from nogoa.formats.annotations import AnnotationFile
    from nogoa.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "nogoa audit [FILE [OBO]] [options]"
    add = parser.add_argument
    add(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="the annotations: GAF, GPAD, or a table of genes and GO ids",
    )
    add(
        "obo",
        type=Path,
        nargs="?",
        metavar="OBO",
        help="the ontology (default: fetch the one that FILE names)",
    )
    add(
        "--species", metavar="NAME", help="its name (default: from the taxon); with no FILE, the one to fetch"
    )
    add("--directory", type=Path, metavar="DIR", help="where to write (default: audit-SPECIES)")
    add(
        "--knowledge",
        type=Path,
        metavar="DIR",
        help="GO's knowledge files, as `nogoa knowledge` fetches them",
    )
    add(
        "--earlier",
        nargs=2,
        type=Path,
        action="append",
        default=[],
        metavar=("FILE", "OBO"),
        help="an earlier release; may be repeated",
    )
    add("--mirror", metavar="URL", help="fetch https://HOST/PATH from URL/HOST/PATH")
    add(
        "--cores",
        type=_cores,
        default="all",
        metavar="N",
        help="how many cores the solver may use (default: all)",
    )

    add = parser.add_argument_group("reading").add_argument
    add("--taxon", metavar="N", help="the NCBI number of the species to take, or of a file that names none")
    add(
        "--gene-key",
        type=str.lower,
        choices=["id", "symbol"],
        default="id",
        help="what identifies a gene (default: id)",
    )
    add(
        "--gene-column",
        metavar="NAME",
        help="in a table, the heading or number of the column that names the gene",
    )
    add("--gpi", type=Path, metavar="FILE", help="for a GPAD file, the GPI file of its genes")
    add(
        "--exclude-evidence",
        metavar="CODES",
        help="evidence codes to pass over, such as ND,IEA (default: ND)",
    )
    add(
        "--skip-broken",
        action="store_true",
        help="list the lines that cannot be read, and go on without them",
    )

    add = parser.add_argument_group("the list and the cleaned file").add_argument
    add(
        "--dismissed",
        type=Path,
        metavar="TSV",
        help="annotations that are right (default: dismissed.tsv, if it exists)",
    )
    add(
        "--decisions",
        type=Path,
        nargs="+",
        action="extend",
        metavar="TSV",
        help="files saved from the review page (default: every decisions*.tsv)",
    )
    add(
        "--model",
        type=Path,
        metavar="FILE",
        help="an error ranker from `nogoa train` (default: the shipped one)",
    )
    add("--suspect-share", type=float, metavar="SHARE", help="the share of the list to mark as suspect")
    add("--nogoa", action="store_true", help="fill the column nogoa with the paper's score, which is slow")
    add(
        "--remove-below-nogoa",
        type=float,
        metavar="SCORE",
        help="also remove below this score; the paper uses 0.45",
    )
    add(
        "--remove-above-probability",
        type=float,
        metavar="P",
        help="also remove above this probability of withdrawal",
    )
    add("--remove-experimental", action="store_true", help="let errors and cuts remove experimental rows too")

    add = parser.add_argument_group("enrichment").add_argument
    add(
        "--genes",
        type=Path,
        metavar="FILE",
        help="a gene list, to see which of its enriched terms depend on suspects",
    )
    add(
        "--background",
        type=Path,
        metavar="FILE",
        help="the genes that it was drawn from (default: all annotated)",
    )


def main(arguments: argparse.Namespace) -> int:
    settings = _settings(arguments)
    reuse_freed_memory()

    from nogoa.audit.api import run_audit
    from nogoa.audit.folder import Destination, owner_of, unrecorded_owner
    from nogoa.audit.reading import name_species, read_file, with_earlier
    from nogoa.audit.reporting import report_audits
    from nogoa.audit.request import ReleaseFiles, Request
    from nogoa.audit.summary import summarise, where_to_look
    from nogoa.keeping import check_owner, claim
    from nogoa.knowledge import load_knowledge

    path = arguments.file or _fetched_annotations(arguments)
    file = read_file(ReleaseFiles(path, "", gpi=arguments.gpi), settings.audit)
    species = arguments.species or _name_in_use(path, arguments.directory) or name_species(file)
    directory = arguments.directory or _default_directory(species)
    destination = Destination(directory / "results", folder_name(species))
    folder = destination.folder
    owners = owner_of(file), unrecorded_owner(folder, by_command=True)
    check_owner(folder, *owners)

    obo, knowledge = (arguments.obo, arguments.knowledge) if arguments.obo else _fetched(file, arguments)
    dismissed, decisions = _curators_files(arguments, directory)
    request = Request(
        ReleaseFiles(file, obo, gpi=arguments.gpi),
        knowledge=load_knowledge(knowledge),
        species=species,
        gene_key=arguments.gene_key,
        dismissed=dismissed,
        decisions=decisions,
        model=arguments.model,
        gene_list=arguments.genes,
        background=arguments.background,
        threads=min(arguments.cores, settings.max_threads),
    )
    earlier = [ReleaseFiles(*files) for files in arguments.earlier]
    audit = run_audit(with_earlier(request, earlier, settings.audit), settings, destination)
    claim(folder, *owners)
    report_audits(destination.results, settings)
    print(*summarise(audit), "", *where_to_look(folder, audit), sep="\n")
    return 0


def _settings(arguments: argparse.Namespace) -> "Settings":
    """Refuse what can be refused before any file is read."""
    from nogoa.settings import defaults

    if not (arguments.file or arguments.species):
        raise InputError(
            "give an annotation file, or --species to fetch one, as in: nogoa audit --species mouse"
        )
    if arguments.background and not arguments.genes:
        raise InputError("--background goes with --genes, the list that was drawn from it")
    if arguments.remove_above_probability is not None and not arguments.earlier:
        raise InputError("--remove-above-probability needs --earlier releases to learn probabilities from")
    if arguments.directory and arguments.directory.is_file():
        raise InputError("is a file, and --directory takes a folder", arguments.directory)
    named = [
        getattr(arguments, key) for key in ("file", "obo", "gpi", "model", "dismissed", "genes", "background")
    ]
    for path in filter(
        None, [*named, *(arguments.decisions or []), *(p for pair in arguments.earlier for p in pair)]
    ):
        if not path.is_file():
            raise InputError("is not a regular file" if path.exists() else "no such file", path)

    def given(*keys: str) -> dict:
        return {key: getattr(arguments, key) for key in keys if getattr(arguments, key) is not None}

    return defaults().changed(given("exclude_evidence", "mirror") | {"audit": given(*AUDIT_SETTINGS)})


def _cores(text: str) -> int:
    if text == "all":
        return os.cpu_count() or 1
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is neither a number of cores nor 'all'")
    return int(text)


def _default_directory(species: str) -> Path:
    return Path(f"audit-{folder_name(species)}")


def _name_in_use(path: Path, directory: Path | None) -> str | None:
    """Version 0.1 named the species after the file. A folder that it made for this very file keeps that name."""
    from nogoa.audit.folder import old_sheet

    name = path.name.split(".")[0] or "species"
    sheet = old_sheet(directory or _default_directory(name))
    rows = sheet.read_text(encoding="utf-8").splitlines()[1:2] if sheet.is_file() else []
    return name if any(row.startswith(f"{name}\t") and f"{path.name}\t" in row for row in rows) else None


def _fetched_annotations(arguments: argparse.Namespace) -> Path:
    from nogoa.archives.fetching import fetch_gaf

    return fetch_gaf(arguments.species, arguments.mirror)


def _fetched(file: "AnnotationFile", arguments: argparse.Namespace) -> tuple[Path, Path | None]:
    from nogoa.archives.fetching import fetch_ontology
    from nogoa.formats.annotations import row_taxa
    from nogoa.knowledge.fetching import fetch_knowledge

    obo = fetch_ontology(file.go_version or file.day, arguments.mirror)
    return obo, arguments.knowledge or fetch_knowledge(set(row_taxa(file.rows).tolist()), arguments.mirror)


def _curators_files(arguments: argparse.Namespace, directory: Path) -> tuple[list[Path], list[Path]]:
    """Those that are named, or else those in the current folder and in `directory`."""

    def found(pattern: str) -> list[Path]:
        return curators_files(pattern, Path.cwd(), directory)

    dismissed = [arguments.dismissed] if arguments.dismissed else found("dismissed.tsv")
    return dismissed, arguments.decisions or found("decisions*.tsv")

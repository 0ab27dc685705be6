"""Reads an audit's releases, and says what they are: their species, their dates and their checksums."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import TypeGuard

import numpy as np
import pandas as pd

from nogoa.atomic import StrPath
from nogoa.audit.request import ReleaseFiles, Request
from nogoa.checksum import checked_sha256
from nogoa.errors import InputError
from nogoa.formats.annotations import AnnotationFile, annotation_file, release_date, row_taxa
from nogoa.formats.taxonomy import shipped_tree, species_name, species_of
from nogoa.releases.ontology import Ontology, read_ontology
from nogoa.releases.release import Release
from nogoa.settings import AuditSettings

_ENDINGS = r"(?i)(\.(gz|bz2|xz|zst|zip|gaf|gpad?|tsv|csv|txt|tab|out|annot|annotations|emapper|map))+$"


def read_file(files: ReleaseFiles, settings: AuditSettings) -> AnnotationFile:
    """The release's rows, from a path or a frame."""
    if isinstance(files.annotations, AnnotationFile):
        return files.annotations
    return annotation_file(
        files.annotations,
        taxon=files.taxon or settings.taxon,
        gene_column=files.gene_column or settings.gene_column,
        gpi=files.gpi,
        keep_broken=settings.skip_broken,
    )


def read_release(files: ReleaseFiles, settings: AuditSettings) -> Release:
    """The annotations against their ontology."""
    file = read_file(files, settings)
    ontology = files.ontology if isinstance(files.ontology, Ontology) else read_ontology(files.ontology)
    return Release(file.rows, ontology, file.path)


def with_earlier(request: Request, earlier: Sequence[ReleaseFiles], settings: AuditSettings) -> Request:
    """Date the `earlier` releases, and pair each with the next. One alone needs no date to be put in order."""
    if not earlier:
        return request
    releases = [request.newest, *earlier]
    days = [files.day or _day_of(files, settings) for files in releases]
    if None in days and len(earlier) == 1:
        days = [days[0] or date.max, date.min]
    dated: list[date] = []
    for files, day in zip(releases, days, strict=True):
        cure = "To set the dates, list the files in a release sheet"
        if day is None:
            raise InputError(f"has no date in its header or its rows. {cure}", _address(files.annotations))
        if dated and (day >= dated[0] or day in dated):
            cause = f"is dated {day}, but each earlier release needs a date of its own before {dated[0]}"
            raise InputError(f"{cause}. {cure}", _address(files.annotations))
        dated.append(day)
    in_order = [
        replace(releases[at], day=dated[at]) for at in sorted(range(len(dated)), key=dated.__getitem__)
    ]
    return replace(request, newest=in_order[-1], previous=in_order[-2], history=list(pairwise(in_order)))


def species_taxa(file: AnnotationFile) -> list[int]:
    """The NCBI numbers of the file's species, the commonest first. Strains count as their species."""
    taxa = pd.Series(row_taxa(file.rows)).value_counts().index
    return list(dict.fromkeys(species_of(taxon) for taxon in taxa.tolist() if taxon))


def name_species(file: AnnotationFile) -> str:
    """The name of the file's one species, which stays the same from release to release; else the file's own."""
    taxa = species_taxa(file)
    if len(taxa) == 1:
        return species_name(taxa[0]) or f"taxon_{taxa[0]}"
    return re.sub(_ENDINGS, "", Path(file.path).name) or "species"


def names_of_species(file: AnnotationFile, species: str) -> list[str]:
    """Every name by which a curator's table may mean this file's species."""
    taxa = [*species_taxa(file), *np.unique(row_taxa(file.rows)).tolist()]
    names = [species, name_species(file), Path(file.path).name.split(".")[0], *map(species_name, taxa)]
    names += [row["name"] for row in map(shipped_tree().species, taxa) if row]
    names += [f"{prefix}{taxon}" for taxon in taxa for prefix in ("", "taxon:", "taxon_", "NCBITaxon:")]
    return [spelling for name in names if name for spelling in (name, name.replace("_", " "))]


def list_inputs(request: Request, file: AnnotationFile, ontology: Ontology) -> pd.DataFrame:
    """A line for each file that the audit reads. `file` and `ontology` are those of the newest release."""
    lines = [
        _input("annotations", file, request.newest.day or file.day, file.generated),
        _input("ontology", request.newest.ontology, header_date=ontology.version),
    ]
    if file.go_version and ontology.version and str(file.go_version) != ontology.version:
        lines[1]["note"] = f"the annotation file names GO's release of {file.go_version}"
    earlier = [files for pair in request.history for files in pair] + [request.previous]
    for files in earlier:
        if files and files is not request.newest:
            lines += [
                _input("earlier annotations", files.annotations, files.day),
                _input("earlier ontology", files.ontology, files.day),
            ]
    others: dict[str, Iterable[StrPath | None]] = {
        "gpi": [request.newest.gpi],
        "knowledge": request.knowledge.files.values(),
        "model": [request.model],
        "dismissed": request.dismissed,
        "decisions": request.decisions,
        "gene list": [request.gene_list],
        "background": [request.background],
    }
    lines += [_input(kind, path) for kind, paths in others.items() for path in paths if path]
    table = pd.DataFrame(lines).drop_duplicates(ignore_index=True)
    checksums = {path: checked_sha256(path) for path in set(table["address"]) if Path(path).is_absolute()}
    return table.assign(sha256=[checksums.get(path, "") for path in table["address"]])


def _input(kind: str, source: object, day: date | None = None, header_date: date | str | None = None) -> dict:
    return {
        "kind": kind,
        "date": "" if day in (None, date.min, date.max) else str(day),
        "address": _address(source),
        "header_date": str(header_date or ""),
        "note": "",
    }


def _address(source: object) -> str:
    if isinstance(source, AnnotationFile) and source.layout:
        source = source.path
    return str(Path(source).absolute()) if _is_path(source) else "(in memory)"


def _is_path(source: object) -> TypeGuard[StrPath]:
    return isinstance(source, str | os.PathLike)


def _day_of(files: ReleaseFiles, settings: AuditSettings) -> date | None:
    return (
        release_date(files.annotations)
        if _is_path(files.annotations) and not settings.taxon
        else read_file(files, settings).day
    )

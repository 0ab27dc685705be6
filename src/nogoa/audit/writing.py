"""The files in a species' audit folder."""

import json
import logging
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd

from nogoa.atomic import StrPath, write_text
from nogoa.audit import columns
from nogoa.audit.exports import write_exports
from nogoa.audit.folder import Destination
from nogoa.audit.outputs import ALWAYS_WRITTEN, ENRICHMENT, PAGE, SETTINGS, split_names
from nogoa.audit.page import write_page
from nogoa.audit.request import Request
from nogoa.audit.result import Audit
from nogoa.formats.annotations import AnnotationFile
from nogoa.formats.cleaning import split_file, suffix
from nogoa.formats.tsv import write_tsv
from nogoa.keeping import replacing
from nogoa.settings import Settings

log = logging.getLogger(__name__)

_TABLES: dict[str, Callable[[Audit], pd.DataFrame]] = {
    "review.tsv": lambda audit: audit.review,
    "findings.tsv": lambda audit: audit.findings.reset_index()[list(columns.FINDINGS)],
    "sources.tsv": lambda audit: audit.sources[list(columns.SOURCES)],
    "violations.tsv": lambda audit: audit.checked.table,
    "checks.tsv": lambda audit: audit.checked.summary,
    "removed.tsv": lambda audit: audit.removed_rows,
    "decided.tsv": lambda audit: audit.decisions.table,
    "calibration.tsv": lambda audit: audit.calibration,
    "inputs.tsv": lambda audit: audit.inputs,
    "summary.tsv": lambda audit: audit.summary,
}


def write_audit(
    destination: Destination, audit: Audit, request: Request, settings: Settings, begin: Callable[[str], None]
) -> None:
    """Replace all of the species' files or, if that fails, none. `begin` is told each step's name."""
    folder = destination.folder
    names = [*ALWAYS_WRITTEN, *_split_names(audit.file, destination), *[ENRICHMENT] * bool(request.gene_list)]
    unguarded = sorted({folder / name for name in names} - set(map(Path, destination.guarded)))
    with replacing(destination.results, unguarded, audit.inputs["address"]):
        _write(destination, audit, request, settings, begin)
    if not request.gene_list and (folder / ENRICHMENT).exists():
        log.warning("%s is from an earlier run, since this one has no gene list", folder / ENRICHMENT)


def _write(
    destination: Destination, audit: Audit, request: Request, settings: Settings, begin: Callable[[str], None]
) -> None:
    folder = destination.folder
    begin("writing tables")
    if request.gene_list:
        write_tsv(folder / ENRICHMENT, _enrichment(audit, request.gene_list, request.background))
    for name, table in _TABLES.items():
        write_tsv(folder / name, table(audit))
    write_text(folder / SETTINGS, json.dumps(_used(audit, settings), indent=2) + "\n")

    begin("writing the cleaned file")
    cleaned, removed = (folder / name for name in _split_names(audit.file, destination))
    notes = [
        f"Cleaned by nogoa. {audit.notes.cut}",
        f"The lines that nogoa removed; removed.tsv says why. {audit.notes.cut}",
    ]
    rows = audit.removed_rows.index.to_numpy()
    split_file(audit.file, rows[rows >= 0], cleaned, removed, notes)
    write_exports(folder / "exports", audit)

    begin("writing the page")
    write_page(folder / PAGE, audit)


def _split_names(file: AnnotationFile, destination: Destination) -> list[str]:
    """By the file's format, unless the workflow took it for a GAF by its name and expects those names."""
    as_gaf = split_names(".gaf.gz")
    return (
        as_gaf
        if destination.folder / as_gaf[0] in map(Path, destination.guarded)
        else split_names(suffix(file))
    )


def _enrichment(audit: Audit, gene_list: StrPath, background: StrPath | None) -> pd.DataFrame:
    from nogoa.audit.enrichment import dependent_terms

    suspect = np.zeros(len(audit.inventory.annotations), bool)
    suspect[audit.review.index[audit.review["suspect"]]] = True
    return dependent_terms(audit.inventory, suspect, gene_list, background)


def _used(audit: Audit, settings: Settings) -> dict:
    keys = [*columns.GENERAL_SETTINGS, *(f"audit.{key}" for key in columns.AUDIT_SETTINGS)]
    return {"version": version("nogoa"), "gene_key": audit.gene_key} | settings.as_config(*keys)

"""An audit in a few sentences, for the console and the report."""

from pathlib import Path
from typing import Any

import pandas as pd

from nogoa.audit.outputs import ENRICHMENT, PAGE, split_names
from nogoa.audit.result import Audit
from nogoa.formats.cleaning import suffix
from nogoa.report.results import counted, listed


def summarise(audit: Audit) -> list[str]:
    """What was found, what was not checked and what was removed."""
    return sentences(next(audit.summary.itertuples()))


def sentences(summary: Any) -> list[str]:
    """`summary` is a line of summary.tsv. The first sentence is the headline."""
    release = f"{summary.species}, {summary.date}" if _text(summary.date) else summary.species
    size = f"{counted(summary.annotations, 'annotation')} of {counted(summary.genes, 'gene')}"
    tallies = [
        counted(summary.errors, "definite error") if summary.errors else "no definite error found",
        counted(summary.suspect - summary.errors, "further suspect" if summary.errors else "suspect"),
        *[f"{summary.dismissed:,} dismissed"] * bool(summary.dismissed),
    ]
    unranked = {
        "on obsolete terms": summary.obsolete_rows,
        "on terms that the ontology lacks": summary.unknown_rows,
    }
    parts = [f"{counted(count, 'row')} {cause}" for cause, count in unranked.items() if count]
    texts = [
        f"{release}: {size}, with {listed(tallies)}.",
        summary.ranking,
        ""
        if pd.isna(summary.new)
        else f"New since the previous release: {counted(int(summary.new), 'annotation')}.",
        summary.history,
        f"Not ranked, but kept in the cleaned file and listed in violations.tsv: {listed(parts)}."
        if parts
        else "",
        summary.not_checked,
        summary.decisions,
        summary.cut,
    ]
    return list(filter(None, map(_text, texts)))


def where_to_look(folder: Path, audit: Audit) -> list[str]:
    """The files to open first."""
    files = {
        "Review it in": PAGE,
        "The whole list": "review.tsv",
        "The cleaned file": split_names(suffix(audit.file))[0],
    }
    if "gene list" in audit.inputs["kind"].to_numpy():
        files["The enriched terms"] = ENRICHMENT
    return [f"{label + ':':<20}{folder / name}" for label, name in files.items()]


def _text(cell: Any) -> str:
    """A column that is empty throughout reads back as missing numbers."""
    return cell if isinstance(cell, str) else ""

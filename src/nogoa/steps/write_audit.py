"""An assessed release and a curator's decisions to the review list and the cleaned file."""

import logging
from typing import Any

import pandas as pd

from nogoa.audit.review import rank_review
from nogoa.audit.sources import group_by_origin
from nogoa.checksum import checked_sha256
from nogoa.formats.curation import read_dismissed
from nogoa.formats.gaf_lines import split_gaf
from nogoa.formats.tsv import write_tsv
from nogoa.releases.ontology import Ontology
from nogoa.steps.old_decisions import Cut, is_dismissed, removals
from nogoa.store import load_frame, load_notes, load_record, save_frame

log = logging.getLogger(__name__)


def write_audit(
    annotations: str,
    rows: str,
    file: str,
    gaf: str,
    obo: str,
    dismissed: list[str],
    review: str,
    sources: str,
    cleaned: str,
    removed: str,
    summary: str,
    species: str,
    all_species: list[str],
    day: str,
    cut: dict[str, Any],
    suspect_share: float,
) -> None:
    assessed, lines = load_frame(annotations), load_frame(rows)
    notes, assessed.attrs = assessed.attrs, {}
    listed = assessed
    for path in dismissed:
        listed = listed[
            ~is_dismissed(listed, read_dismissed(path, species, all_species), load_record(obo, Ontology))
        ]
    taken, rule = removals(listed, Cut(**cut), notes["cuts"])
    table = rank_review(listed, taken, suspect_share)
    write_tsv(review, table)
    write_tsv(sources, group_by_origin(table, lines))

    # Lines are removed by number, so the file must be the one that was parsed.
    checked_sha256(file, load_notes(gaf)["sha256"])
    numbers = lines["line"][lines["annotation"].isin(listed.index[taken])].to_numpy()
    split_gaf(
        file,
        numbers,
        cleaned,
        removed,
        [f"Cleaned by nogoa. {rule}", f"The lines that nogoa removed. {rule}"],
    )
    log.info("%s", rule)
    counts = {
        "annotations": len(assessed),
        "dismissed": len(assessed) - len(listed),
        "suspect": int(table["suspect"].sum()),
        "removed": int(taken.sum()),
        "lines_removed": len(numbers),
    }
    save_frame(
        summary,
        pd.DataFrame([{"species": species, "date": day, **counts, "ranking": notes["ranking"], "cut": rule}]),
    )

"""The one record of an audit, which its tables, its page, its exports and the console all read."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from datetime import date
from typing import TYPE_CHECKING

import pandas as pd

if TYPE_CHECKING:
    from nogoa.audit.checks import Checked
    from nogoa.audit.decisions import Decided
    from nogoa.formats.annotations import AnnotationFile
    from nogoa.knowledge import Knowledge
    from nogoa.releases.inventory import Inventory
    from nogoa.releases.release import Release


@dataclass(frozen=True)
class Counts:
    """How much an audit found. A field that says `rows` or `lines` counts the file's; the others, annotations."""

    genes: int
    annotations: int
    errors: int
    suspect: int
    new: int | None
    dismissed: int
    removed: int
    lines_removed: int
    obsolete_rows: int
    unknown_rows: int


@dataclass(frozen=True)
class Notes:
    """Whole sentences for the reader. One that has nothing to say is empty."""

    ranking: str
    history: str
    cut: str
    decisions: str
    not_checked: str


@dataclass(frozen=True)
class Audit:
    """One annotation file, checked and ranked.

    Attributes:
        species: The name under which it is filed, such as "mouse".
        day: The date of the release, if the file or the release sheet gives one.
        file: Every row as it was read. `checked.violations` points into `file.rows`.
        release: Those rows against the ontology.
        origins: The source that each of those rows stands or falls with.
        inventory: Its genes, its distinct annotations (dismissed ones too) and the rows behind them.
        knowledge: GO's knowledge files, as far as they were given.
        checked: What the checks found. Rows on obsolete or unknown terms appear only here.
        review: The lines of review.tsv in their order. The index is each one's position in
            `inventory.annotations`, and dismissed annotations are left out.
        findings: The suspects by cause, in the list's order, indexed by `review["finding"]`. An error's
            finding is its check's; any other is one `origin` (source, or else reference) and one term.
        sources: The lines of sources.tsv.
        decisions: What curators decided, as `nogoa.audit.decisions` judged it against this file.
        removed_rows: The rows that the cleaned file leaves out, indexed by position in `file.rows`: `line`,
            `gene`, `symbol`, `term`, `evidence` and `why`. A line that could not be read has the position -1.
        calibration: How well `probability` held in validation.
        inputs: Each file that was read: `kind`, `date`, `address`, `header_date`, `sha256` and `note`.
        gene_key: "id" or "symbol".
    """

    species: str
    day: date | None
    file: AnnotationFile
    release: Release
    origins: pd.Categorical
    inventory: Inventory
    knowledge: Knowledge
    checked: Checked
    review: pd.DataFrame
    findings: pd.DataFrame
    sources: pd.DataFrame
    decisions: Decided
    removed_rows: pd.DataFrame
    calibration: pd.DataFrame
    inputs: pd.DataFrame
    gene_key: str
    counts: Counts
    notes: Notes

    @property
    def summary(self) -> pd.DataFrame:
        """The counts and the notes as a table of one line."""
        release = {"species": self.species, "date": str(self.day or "")}
        return pd.DataFrame([release | asdict(self.counts) | asdict(self.notes)]).astype({"new": "Int64"})

    @property
    def kept_rows(self) -> pd.DataFrame:
        """Those of `inventory.rows` that the cleaned file holds."""
        return self.inventory.rows[~self.inventory.rows["row"].isin(self.removed_rows.index)]

"""What an audit is asked to read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from nogoa.atomic import StrPath
from nogoa.formats.annotations import AnnotationFile
from nogoa.knowledge import Knowledge
from nogoa.releases.ontology import Ontology


@dataclass(frozen=True, eq=False)
class ReleaseFiles:
    """An annotation file and the ontology to read it with. Either may have been read already.

    With no `day`, the release is dated by its header, or else by its latest row. `taxon` and
    `gene_column` hold for this file in place of the settings'.
    """

    annotations: StrPath | pd.DataFrame | AnnotationFile
    ontology: StrPath | Ontology
    day: date | None = None
    gpi: StrPath | None = None
    taxon: int | str | None = None
    gene_column: str | None = None


@dataclass(frozen=True)
class Request:
    """The files of one audit. Its settings are apart, in a `nogoa.settings.Settings`.

    Attributes:
        newest: The release to audit.
        previous: The release before it, against which an annotation is new.
        history: Pairs of an earlier and a later release, oldest first, in which withdrawals are counted.
        knowledge: What GO's knowledge files say. A check whose files are absent is not run.
        species: The name to file it under. Without one, it comes from the taxon or else the file's name.
        other_species: The rest of a sheet's species, so that decisions about them are not taken for slips.
        gene_key: "id" or "symbol".
        dismissed: Tables of annotations that are right.
        decisions: Files that were saved from the review page.
        gene_list: Genes whose enriched terms are to be tested without the suspects.
        background: The genes that the list was drawn from.
        model: An error ranker that `nogoa train` wrote, in place of the shipped one.
        threads: How many threads the solver may use.
    """

    newest: ReleaseFiles
    previous: ReleaseFiles | None = None
    history: Sequence[tuple[ReleaseFiles, ReleaseFiles]] = ()
    knowledge: Knowledge = field(default_factory=Knowledge)
    species: str | None = None
    other_species: Sequence[str] = ()
    gene_key: str = "id"
    dismissed: Sequence[StrPath] = ()
    decisions: Sequence[StrPath] = ()
    gene_list: StrPath | None = None
    background: StrPath | None = None
    model: StrPath | None = None
    threads: int = 1

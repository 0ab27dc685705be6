"""The audit's ways in: `run_audit`, which the command and the workflow call, and `review` for a notebook."""

import os
from collections.abc import Sequence
from typing import Any

import pandas as pd

from nogoa.atomic import StrPath
from nogoa.audit.columns import AUDIT_SETTINGS, GENERAL_SETTINGS
from nogoa.audit.examining import examine
from nogoa.audit.folder import Destination
from nogoa.audit.reading import with_earlier
from nogoa.audit.request import ReleaseFiles, Request
from nogoa.audit.result import Audit
from nogoa.audit.summary import summarise
from nogoa.errors import InputError
from nogoa.knowledge import load_knowledge
from nogoa.progress import steps
from nogoa.releases.ontology import Ontology
from nogoa.settings import Settings, checked_gene_key, defaults
from nogoa.values import suggestion

_EXAMINING_STEPS, _WRITING_STEPS = 5, 3
_TOP_KEYS = (*GENERAL_SETTINGS, "lambda_")


def run_audit(request: Request, settings: Settings, destination: Destination | None = None) -> Audit:
    """Check, rank and clean one release.

    Args:
        request: The files to read.
        settings: Of these it uses `GENERAL_SETTINGS` and `AUDIT_SETTINGS`.
        destination: If given, every output is written there. An edited one is kept, and a run that fails
            leaves the last one's files as they were.

    Example:
        >>> request = Request(ReleaseFiles("sgd.gaf.gz", "go-basic.obo"))
        >>> run_audit(request, defaults(), Destination(Path("results"), "yeast")).counts
    """
    with steps(_EXAMINING_STEPS + _WRITING_STEPS * bool(destination)) as begin:
        audit = examine(request, settings, destination.cache if destination else None, begin)
        if destination:
            from nogoa.audit.writing import write_audit

            write_audit(destination, audit, request, settings, begin)
    return audit


def review(
    annotations: StrPath | pd.DataFrame,
    ontology: StrPath | Ontology,
    *,
    earlier: Sequence[tuple[StrPath | pd.DataFrame, StrPath | Ontology]] = (),
    knowledge: StrPath | None = None,
    dismissed: StrPath | Sequence[StrPath] | None = None,
    decisions: StrPath | Sequence[StrPath] | None = None,
    species: str | None = None,
    gene_key: str = "id",
    gpi: StrPath | None = None,
    model: StrPath | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """The table of review.tsv: every distinct annotation, the most likely to be wrong first.

    It reads only what it is given, writes nothing, and does not use the network.

    Args:
        annotations: An annotation file in any format, or a frame such as `read_annotations` gives. A frame
            needs the columns `gene` and `term`.
        ontology: An OBO file, or the `ontology` of a release that has been read.
        earlier: Earlier releases, each a pair of annotations and ontology. They fill `new` and `probability`.
        knowledge: A folder of GO's knowledge files. Without it, taxa and retractions are not checked.
        dismissed: One or more tables of annotations to keep off the list.
        decisions: One or more files that were saved from the review page.
        species: The name by which `dismissed` calls the species, if it is not the usual one.
        gene_key: What identifies a gene: "id" or "symbol".
        gpi: For a GPAD file, the GPI file of its genes.
        model: An error ranker that `nogoa train` wrote, in place of the shipped one.
        **settings: Keys of the config: `taxon`, `gene_column`, `skip_broken`, `nogoa`, `suspect_share`,
            `remove_below_nogoa`, `remove_above_probability`, `remove_experimental`, `exclude_evidence`,
            `branches`, `seed`, and NoGOA's `alpha`, `theta`, `tau`, `lambda_` and `tolerance`.

    Returns:
        A frame with the columns that docs/audit.md lists. Its `attrs["summary"]` has the sentences that
        the command prints, among them what was not checked.

    Raises:
        InputError: For a mistake in a file or an argument.

    Example:
        >>> table = review("sgd.gaf.gz", "go-basic.obo", knowledge="go-knowledge")
        >>> table.loc[table["suspect"], ["symbol", "term_name", "cause", "reason"]].head(30)
    """
    for key in settings.keys() - {*AUDIT_SETTINGS, *_TOP_KEYS}:
        known = [*AUDIT_SETTINGS, *_TOP_KEYS, *review.__kwdefaults__]  # type: ignore[misc]
        raise InputError(f"unknown argument {key!r}. {suggestion(key, known)}")
    top = {key: value for key, value in settings.items() if key in _TOP_KEYS and value is not None}
    chosen = defaults().changed(
        top | {"audit": {key: settings[key] for key in AUDIT_SETTINGS if key in settings}}
    )
    if not all(isinstance(files, tuple | list) and len(files) == 2 for files in earlier):
        raise InputError('earlier: give a list of pairs, such as [("old.gaf.gz", "old.obo")]')
    request = Request(
        ReleaseFiles(annotations, ontology, gpi=gpi),
        knowledge=load_knowledge(knowledge),
        species=species,
        model=model,
        gene_key=checked_gene_key(gene_key),
        dismissed=_paths(dismissed),
        decisions=_paths(decisions),
    )
    audit = run_audit(
        with_earlier(request, [ReleaseFiles(*files) for files in earlier], chosen.audit), chosen
    )
    table = audit.review.reset_index(drop=True)
    table.attrs["summary"] = summarise(audit)
    return table


def _paths(given: StrPath | Sequence[StrPath] | None) -> list[StrPath]:
    if isinstance(given, pd.DataFrame):
        raise InputError("dismissed and decisions are paths of files. Save the frame as a table first")
    return [given] if isinstance(given, str | os.PathLike) else list(given or [])

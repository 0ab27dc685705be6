"""What the audit's rule reads and writes for each species of a sheet."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nogoa.audit.outputs import ALWAYS_WRITTEN, ENRICHMENT, curators_files, split_names
from nogoa.errors import InputError
from nogoa.formats.sheet import SheetRow
from nogoa.pipeline.receipts import stamp
from nogoa.pipeline.rule_files import given_files
from nogoa.pipeline.startup import STARTED_IN
from nogoa.pipeline.study import Study
from nogoa.releases.timeline import Timeline


@dataclass(frozen=True)
class Variant:
    """One set of outputs. The cleaned file's name is known beforehand only for a file that is named as a GAF."""

    is_gaf: bool
    has_gene_list: bool

    @property
    def rule_name(self) -> str:
        return ("audit_release" if self.is_gaf else "audit_table") + "_with_gene_list" * self.has_gene_list

    @property
    def names(self) -> list[str]:
        return [*ALWAYS_WRITTEN, *split_names(".gaf.gz") * self.is_gaf, *[ENRICHMENT] * self.has_gene_list]


def variants(study: Study) -> dict[Variant, list[str]]:
    """The folders of the species that need each."""
    folders: dict[Variant, list[str]] = {}
    for folder, line in study.timelines.items():
        is_gaf = bool(re.search(r"(?i)(\.gaf(\.\w+)?|(^|/)gene_association[^/]*)$", line.newest.gaf.address))
        folders.setdefault(Variant(is_gaf, bool(_of_species(study, line, "gene_lists"))), []).append(folder)
    return folders


def published(study: Study) -> list[str]:
    """Every declared file of every species."""
    return [
        f"results/audit/{folder}/{name}"
        for variant, folders in variants(study).items()
        for folder in folders
        for name in variant.names
    ]


def inputs(study: Study, line: Timeline) -> dict[str, Any]:
    """The users' own files: an audit needs nothing that other rules parse or solve."""
    releases = [
        {kind: study.file(row, kind).path for kind in ("gaf", "obo")} for row in _releases(study, line)
    ]
    return {"releases": releases, **_given(study, line)}


def request(study: Study, line: Timeline) -> dict[str, Any]:
    """The rest of the audit's `Request`, as plain values. `history` has positions in `releases`."""
    rows = _releases(study, line)
    files = [study.file(row, kind) for row in rows for kind in ("gaf", "obo")]
    given = _given(study, line)
    has_decisions = given["dismissed"] or given["decisions"]
    return {
        "releases": [
            {
                "day": str(row.date),
                "options": dict(row.gaf.options),
                "checksums": {
                    kind: sha256 for kind in ("gaf", "obo") if (sha256 := getattr(row, kind).sha256)
                },
            }
            for row in rows
        ],
        "has_previous": line.previous is not None,
        "history": [[rows.index(pair.earlier), rows.index(pair.later)] for pair in study.before_newest(line)],
        "species": line.species,
        # Only decisions need them, and a new species should rerun no other's audit without cause.
        "other_species": [other.species for other in study.timelines.values() if has_decisions],
        "gene_key": line.gene_key,
        "stamps": [file.stamp for file in files]
        + [stamp(path) for paths in given.values() for path in paths],
    }


def threads(study: Study, line: Timeline) -> int:
    """Only the solver uses more than one."""
    return study.threads(line.newest) if study.settings.audit.needs_solver else 1


def _releases(study: Study, line: Timeline) -> list[SheetRow]:
    """The newest, then the one before it, then the rest of its history."""
    paired = [row for pair in study.before_newest(line) for row in (pair.earlier, pair.later)]
    return list(dict.fromkeys(filter(None, [line.newest, line.previous, *paired])))


def _given(study: Study, line: Timeline) -> dict[str, list[str]]:
    audit = study.settings.audit
    saved = curators_files("decisions*.tsv", Path(os.environ[STARTED_IN]), Path.cwd())
    return {
        "dismissed": [audit.dismissed] if audit.dismissed else [],
        "decisions": list(audit.decisions or map(str, saved)),
        "model": [audit.model] if audit.model else [],
        "gene_list": _of_species(study, line, "gene_lists"),
        "background": _of_species(study, line, "background"),
        "knowledge": given_files(study),
        "gpi": [path for row in _releases(study, line) for path in study.file(row, "gaf").gpi],
    }


def _of_species(study: Study, line: Timeline, key: str) -> list[str]:
    """The file, if any, that the setting `key` names for this species."""
    paths = {str(species).casefold(): path for species, path in getattr(study.settings.audit, key).items()}
    for unknown in paths.keys() - {other.species.casefold() for other in study.timelines.values()}:
        raise InputError(f"audit.{key}: the sheet has no species {unknown!r}", "config")
    return [path for species, path in paths.items() if species == line.species.casefold()]

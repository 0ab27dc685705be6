"""Where a species' audit is filed, and whose it is."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from nogoa.atomic import StrPath
from nogoa.audit.reading import species_taxa
from nogoa.formats.annotations import AnnotationFile
from nogoa.keeping import Owner

WORKFLOW = Owner("the workflow's audit of a release sheet", ["workflow"])
_SAMPLED_GENES, _RUN = 64, 4


@dataclass(frozen=True)
class Destination:
    """Where an audit is written. `name` is its species as a folder's name.

    `guarded` are outputs that the caller has already put under `nogoa.keeping.replacing`.
    """

    results: Path
    name: str
    guarded: Collection[StrPath] = ()

    @property
    def folder(self) -> Path:
        """Such as results/audit/mouse."""
        return self.results / "audit" / self.name

    @property
    def cache(self) -> Path:
        """Holds what earlier releases add, for the next run."""
        return self.results / "store/audits" / self.name / "hindsight.parquet"


def owner_of(file: AnnotationFile) -> Owner:
    """The command may replace its audit of the same format, species and genes, such as last month's, but no other."""
    species = sorted(species_taxa(file))
    hashes = np.sort(pd.util.hash_array(file.rows["id"].cat.categories.to_numpy(object)))[:_SAMPLED_GENES]
    # Two files share a run of neighbours in this order only if they share a good part of all their genes.
    runs = [hashes[start : start + _RUN].sum() for start in range(max(len(hashes) - _RUN + 1, 1))]
    marks = [f"{file.format} of {species}: {sample}" for sample in (Path(file.path).resolve(), *runs)]
    taxon = f" (taxon {species[0]})" if len(species) == 1 else ""
    return Owner(f"the audit of {file.path}{taxon}", marks)


def unrecorded_owner(folder: Path, by_command: bool) -> Owner | None:
    """Who made an audit of version 0.1, if that was not the one who now asks."""
    was_command = old_sheet(folder.parents[2]).is_file()
    if not (folder / "review.tsv").is_file() or was_command == by_command:
        return None
    return Owner("an audit that nogoa audit made", []) if was_command else WORKFLOW


def old_sheet(directory: Path) -> Path:
    """Version 0.1 kept no record of an owner, but its command left this sheet beside the results."""
    return directory / "nogoa-releases.tsv"

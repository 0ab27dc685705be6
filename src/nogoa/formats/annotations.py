"""Reads an annotation file of any format into the same rows."""

import re
from dataclasses import dataclass
from datetime import date

import pandas as pd

from nogoa.atomic import StrPath
from nogoa.formats.gaf import read_gaf


@dataclass(frozen=True)
class AnnotationFile:
    """The rows of a file, and what its header says."""

    rows: pd.DataFrame
    broken: pd.DataFrame
    path: str
    format: str
    generated: date | None = None
    go_version: date | None = None
    gaf_version: str = ""


def read_annotation_file(
    path: StrPath,
    *,
    taxon: int | str | None = None,
    gene_column: str | None = None,
    gpi: StrPath | None = None,
    keep_broken: bool = False,
) -> AnnotationFile:
    """Read a plain or compressed annotation file."""
    gaf = read_gaf(path, keep_broken)
    go = re.search(r"(?im)^!\s*GO.version:.*?(\d{4}-\d\d-\d\d)", gaf.header)
    version = re.search(r"(?im)^!\s*gaf-version:?\s*([\d.]+)", gaf.header)
    go_version = date.fromisoformat(go[1]) if go else None
    return AnnotationFile(
        gaf.rows, gaf.broken, str(path), "GAF", gaf.generated, go_version, version[1] if version else ""
    )

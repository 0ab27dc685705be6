"""The cleaned annotations in the forms that enrichment tools read."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.atomic import StrPath, atomic_path
from nogoa.formats.tsv import write_tsv
from nogoa.releases.matrices import binary_matrix, cell_rows
from nogoa.vocabulary import go_id

if TYPE_CHECKING:
    from nogoa.audit.result import Audit
    from nogoa.formats.annotations import AnnotationFile
    from nogoa.releases.inventory import Inventory

EXPORTS = {
    "annotations.gmt": "Each term with its genes, for gseapy, GSEA, fgsea and g:Profiler. It is propagated.",
    "term2gene.tsv": "A term and a gene on each line, for clusterProfiler's TERM2GENE. It is propagated.",
    "term2name.tsv": "The name of each term in term2gene.tsv, for clusterProfiler's TERM2NAME.",
    "topgo.map": "Each gene with its terms, for topGO's readMappings. It is not propagated: topGO does that.",
    "goatools.txt": "Each gene with its terms, for goatools. It is not propagated: goatools does that.",
}


def write_exports(folder: StrPath, audit: Audit) -> list[Path]:
    """Write the `EXPORTS` of what an `audit` kept into `folder`, and return their paths.

    Example: `write_exports("results/audit/mouse/exports", audit)`
    """
    kept = audit.kept_rows["annotation"].to_numpy()
    genes = gene_names(audit.inventory, audit.file, audit.gene_key)
    return export_annotations(folder, audit.inventory, kept, genes)


def export_annotations(
    folder: StrPath, inventory: Inventory, kept: np.ndarray, genes: np.ndarray
) -> list[Path]:
    """Write the `EXPORTS` of some annotations, and return their paths.

    Args:
        folder: Where the files go.
        inventory: The genes, the annotations and their ontology.
        kept: Positions in `inventory.annotations`, or a mask of them.
        genes: A distinct name for each of `inventory.genes`.

    Example:
        >>> export_annotations("exports", inventory, kept, gene_names(inventory, file, "id"))
    """
    ontology, paths = inventory.ontology, {name: Path(folder, name) for name in EXPORTS}
    direct = annotation_matrix(inventory, kept)
    members = csr_array((direct @ ontology.hierarchy.ancestors).T)
    used = np.flatnonzero(np.diff(members.indptr))
    ids = np.empty(len(ontology.names), object)
    ids[used] = [go_id(number) for number in ontology.hierarchy.terms[used].tolist()]

    _write_lists(
        paths["annotations.gmt"], members[used], ids[used] + "\t" + ontology.names[used], genes, "\t"
    )
    pairs = {
        "term": pd.Categorical.from_codes(cell_rows(members[used]), ids[used], validate=False),
        "gene": pd.Categorical.from_codes(members.indices, genes, validate=False),
    }
    write_tsv(paths["term2gene.tsv"], pd.DataFrame(pairs))
    write_tsv(paths["term2name.tsv"], pd.DataFrame({"term": ids[used], "name": ontology.names[used]}))
    _write_lists(paths["topgo.map"], direct, genes, ids, ", ")
    _write_lists(paths["goatools.txt"], direct, genes, ids, ";")
    return list(paths.values())


def annotation_matrix(inventory: Inventory, chosen: np.ndarray) -> csr_array:
    """The `inventory`'s genes by the ontology's terms, with the `chosen` annotations (positions or a mask)."""
    genes, terms = (inventory.annotations[name].to_numpy()[chosen] for name in ("gene", "term"))
    return binary_matrix(genes, terms, (len(inventory.genes), len(inventory.ontology.hierarchy.terms)))


def gene_names(inventory: Inventory, file: AnnotationFile, gene_key: str) -> np.ndarray:
    """The `inventory`'s genes as gene lists name them: by the `file`'s ids, or by symbol if that is the `gene_key`.

    An id that two genes share keeps its database.
    """
    keys = inventory.genes["gene"].to_numpy(object)
    if gene_key == "symbol":
        return keys
    rows = np.full(len(keys), -1)
    rows[inventory.annotations["gene"].to_numpy()[inventory.rows["annotation"]]] = inventory.rows["row"]
    ids = pd.Series(np.where(rows >= 0, file.rows["id"].iloc[rows].to_numpy(object), keys))
    return np.where(ids.duplicated(keep=False), keys, ids)


def _write_lists(path: Path, matrix: csr_array, rows: np.ndarray, columns: np.ndarray, mark: str) -> None:
    """A line for each row that is not empty: its label, a tab, and the labels of its columns."""
    bounds = matrix.indptr.tolist()
    with atomic_path(path) as partial, partial.open("w", encoding="utf-8", newline="") as stream:
        for label, start, stop in zip(rows, bounds, bounds[1:], strict=False):
            if start < stop:
                stream.write(f"{label}\t{mark.join(columns[matrix.indices[start:stop]].tolist())}\n")

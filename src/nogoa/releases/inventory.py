"""A file's genes and distinct annotations, numbered once for all that reads them."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nogoa.formats.cells import recode
from nogoa.releases.ontology import Ontology
from nogoa.releases.provenance import provenance
from nogoa.releases.release import DEFAULT_EXCLUDED, Release


@dataclass(frozen=True)
class Inventory:
    """What one file says, on the live terms of its ontology.

    `genes` has `gene`, `symbol`, `description`, `synonyms`, `taxon` and `gene_type`, ascending by `gene`.
    `annotations` has each distinct `gene` and `term`, ascending, as positions in `genes` and the ontology.
    `rows` has the rows behind them: their provenance, `db`, `id`, `qualifier`, `with_from`, `date`, `line`,
    their position in the file's rows as `row`, and their `annotation`.
    `denials` has the `gene`, `term` and `code` of each NOT row.
    """

    ontology: Ontology
    genes: pd.DataFrame
    annotations: pd.DataFrame
    rows: pd.DataFrame
    denials: pd.DataFrame


def take_inventory(
    release: Release, gene_key: str = "id", exclude_evidence: Collection[str] = DEFAULT_EXCLUDED
) -> Inventory:
    keys, gene_of_row = release.genes(gene_key)
    usable = np.flatnonzero(release.usable_rows(exclude_evidence) & ~release.implied)
    term_count = len(release.ontology.hierarchy.terms)
    cells, annotation_of_row = np.unique(
        gene_of_row[usable].astype(np.int64) * term_count + release.terms[usable], return_inverse=True
    )
    kept = release.rows.iloc[usable].reset_index(drop=True)
    rows = provenance(kept).join(kept[["db", "id", "qualifier", "with_from", "date", "line"]])
    denied = release.rows["negated"].to_numpy() & (release.terms >= 0)
    return Inventory(
        release.ontology,
        _genes(release.rows, keys, gene_of_row),
        pd.DataFrame({"gene": cells // term_count, "term": cells % term_count}, dtype=np.int32),
        rows.assign(row=usable, annotation=annotation_of_row),
        pd.DataFrame(
            {
                "gene": gene_of_row[denied],
                "term": release.terms[denied],
                "code": release.rows["code"].array[denied],
            }
        ),
    )


def _genes(rows: pd.DataFrame, keys: np.ndarray, gene_of_row: np.ndarray) -> pd.DataFrame:
    first_rows = np.empty(len(keys), int)
    first_rows[gene_of_row[::-1]] = np.arange(len(rows))[::-1]
    genes = rows[["symbol", "description", "synonyms", "taxon", "gene_type"]].iloc[first_rows]
    # A row's second taxon is not its gene's.
    taxa = recode(genes["taxon"], lambda text: text.partition("|")[0].rpartition(":")[2])
    genes = genes.assign(taxon=taxa).astype(str).reset_index(drop=True)
    genes.insert(0, "gene", pd.array(keys, str))
    return genes

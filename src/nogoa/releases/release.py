"""One annotation file, read against the ontology of its own date."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.annotations import annotation_file, row_taxa
from nogoa.formats.cells import recode
from nogoa.formats.frames import gene_ids
from nogoa.formats.rows import filled, joined
from nogoa.formats.taxonomy import species_of
from nogoa.releases.implied import implied_rows, lists_ancestors
from nogoa.releases.ontology import OBSOLETE, UNKNOWN, Ontology, read_ontology
from nogoa.vocabulary import go_id

DEFAULT_EXCLUDED = ("ND",)
# The least that a release's rows need, for its matrices.
PAIRING_COLUMNS = ["db", "id", "symbol", "taxon", "term", "code", "negated", "date"]
# A file that is five years newer than its ontology has about 0.2% of its rows on unknown terms.
MAX_UNKNOWN_SHARE = 0.2
_FEW_ROWS = 20


@dataclass(frozen=True)
class Release:
    """`rows` are those of an `AnnotationFile`. `source` names the file in messages."""

    rows: pd.DataFrame
    ontology: Ontology
    source: str

    @cached_property
    def terms(self) -> np.ndarray:
        """Each row's position in the ontology, or `UNKNOWN` or `OBSOLETE`."""
        numbers = self.rows["term"].to_numpy()
        terms = self.ontology.resolve(numbers)
        unknown = numbers[terms == UNKNOWN]
        if len(unknown) == len(terms):
            raise InputError(
                "has no term that is in its ontology. Is the OBO file the right one?", self.source
            )
        if len(unknown) > max(MAX_UNKNOWN_SHARE * len(terms), _FEW_ROWS):
            raise InputError(
                f"{len(unknown):,} of its {len(terms):,} rows are on terms that the ontology lacks, such as "
                f"{go_id(unknown[0])}. Is the OBO file a GO slim, or much older? Give a whole go-basic.obo",
                self.source,
            )
        return terms

    @cached_property
    def taxa(self) -> np.ndarray:
        """The NCBI number of each row's own taxon, or 0."""
        return row_taxa(self.rows)

    @property
    def taxon(self) -> str:
        """The NCBI number of the commonest taxon, or "" if the file names none."""
        named = pd.Series(self.taxa[self.taxa > 0])
        return str(named.mode()[0]) if len(named) else ""

    @cached_property
    def implied(self) -> np.ndarray:
        """In a file that lists every ancestor, the rows on a term above another of the gene's. Otherwise none."""
        if not lists_ancestors(*self._positive_rows, self.ontology.hierarchy):
            return np.zeros(len(self.rows), bool)
        return implied_rows(*self._positive_rows, self.ontology.hierarchy)

    def with_implied(self, removed: np.ndarray) -> np.ndarray:
        """A mask of the `removed` rows (positions or a mask), and of the `implied` that only they imply.

        Example: `split_file(file, release.with_implied(suspects), ...)`
        """
        gone = np.zeros(len(self.rows), bool)
        gone[np.asarray(removed) if len(removed) else []] = True
        if not self.implied.any():
            return gone
        genes, terms = self._positive_rows
        supported = implied_rows(genes, terms, self.ontology.hierarchy, below=~gone & ~self.implied)
        return gone | (self.implied & ~supported)

    @cached_property
    def _positive_rows(self) -> tuple[np.ndarray, np.ndarray]:
        """Each row's gene and term. A NOT row has no term."""
        return gene_ids(self.rows).cat.codes.to_numpy(), np.where(self.rows["negated"], UNKNOWN, self.terms)

    def genes(self, gene_key: str) -> tuple[np.ndarray, np.ndarray]:
        """The distinct gene keys, ascending, and each row's position among them."""
        return gene_keys(self.rows, gene_key)

    def unusable_rows(self, exclude_evidence: Collection[str]) -> dict[str, np.ndarray]:
        """For each cause of dropping a row that the release alone shows, a mask of the rows."""
        return {
            "negated": self.rows["negated"].to_numpy(),
            "excluded_evidence": self.rows["code"].isin(list(exclude_evidence)).to_numpy(),
            "obsolete_term": self.terms == OBSOLETE,
            "unknown_term": self.terms == UNKNOWN,
        }

    def usable_rows(self, exclude_evidence: Collection[str]) -> np.ndarray:
        return ~np.any(list(self.unusable_rows(exclude_evidence).values()), axis=0)

    def symbols(self, gene_key: str, genes: np.ndarray) -> np.ndarray:
        """The symbol on the first row of each of these genes."""
        keys, gene_of_row = self.genes(gene_key)
        first_rows = np.unique(gene_of_row, return_index=True)[1]
        return self.rows["symbol"].iloc[first_rows[np.searchsorted(keys, genes)]].to_numpy(str)


def gene_keys(rows: pd.DataFrame, gene_key: str) -> tuple[np.ndarray, np.ndarray]:
    """The distinct genes of a file's `rows` by `gene_key` ("id" or "symbol"), ascending, and each row's.

    A name that several species use is each one's own gene. All but the commonest add their taxon to it.

    Example: `keys, gene_of_row = gene_keys(file.rows, "symbol")`
    """
    names = gene_ids(rows)
    is_local = rows["db"] == ""
    if gene_key == "symbol":
        is_local = rows["symbol"] != ""
        names = filled(rows["symbol"], names)
    if len(rows["taxon"].cat.categories) > 1 and is_local.any():
        names = _apart_by_species(names, row_taxa(rows), is_local.to_numpy())
    used, name_of_row = np.unique(names.cat.codes, return_inverse=True)
    keys, key_of_name = np.unique(names.cat.categories[used].to_numpy(str), return_inverse=True)
    return keys, key_of_name[name_of_row]


def _apart_by_species(names: pd.Series, taxa: np.ndarray, is_local: np.ndarray) -> pd.Series:
    distinct, taxon_of_row = np.unique(taxa, return_inverse=True)
    species = pd.Series(
        np.array([species_of(taxon) for taxon in distinct.tolist()])[taxon_of_row], names.index
    )
    named = species[species > 0]
    if named.nunique() < 2:
        return names
    shared = named.groupby(names.cat.codes).transform("nunique").reindex(names.index, fill_value=0) > 1
    apart = species.where(shared & is_local & (species != named.mode()[0]), 0).astype("category")
    return joined(names, recode(apart, lambda taxon: f"taxon:{taxon}" if taxon else ""), "@")


def read_release(gaf: StrPath | pd.DataFrame, obo: StrPath, **options: Any) -> Release:
    """Read an annotation file and the ontology of its date.

    Args:
        gaf: An annotation file in any format, plain or compressed, or a frame like `read_annotations` gives.
        obo: The ontology, such as go-basic.obo.
        options: `taxon`, `gene_column` or `gpi`, as for `read_annotations`.

    Example:
        >>> release = read_release("goa_human.gaf.gz", "go-basic.obo")
    """
    file = annotation_file(gaf, **options)
    return Release(file.rows, read_ontology(obo), file.path)

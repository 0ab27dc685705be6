"""Reads NCBI's taxonomy: the whole dump, GO's excerpt of it, and the excerpt that comes with nogoa."""

import re
import tarfile
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from isal.igzip_lib import IsalError
from pyarrow import csv
from xopen import xopen

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.typed_table import read_typed_text
from nogoa.species import MODEL_SPECIES

Lineage = dict[int, str]
EXCERPT = Path(__file__).with_name("ncbi_excerpt.tsv")
SCHEMA = pa.schema({"taxon": pa.int64(), "parent": pa.int64(), "rank": pa.string(), "name": pa.string()})
# The rank of a number that NCBI has retired. Its parent is the number that took its place.
MERGED = "merged"
_ROOT = 1
# The members of the dump, and where each has the columns that are needed. Every other cell is a bar.
_DUMP_COLUMNS = {
    "nodes.dmp": {"taxon": 0, "parent": 2, "rank": 4},
    "names.dmp": {"taxon": 0, "name": 2, "kind": 6},
    "merged.dmp": {"taxon": 0, "parent": 2},
}


@dataclass(frozen=True)
class TaxonTree:
    """`table` has the columns of `SCHEMA`, and ascends by taxon."""

    table: pa.Table

    @cached_property
    def _taxa(self) -> np.ndarray:
        return self.table["taxon"].to_numpy()

    def path(self, taxon: int) -> list[dict]:
        """The rows from the widest group down to `taxon`, or none unless every step to the root is known."""
        rows: dict[int, dict] = {}
        while taxon != _ROOT:
            position = int(np.searchsorted(self._taxa, taxon))
            if taxon in rows or position == len(self._taxa) or self._taxa[position] != taxon:
                return []
            rows[taxon] = self.table.slice(position, 1).to_pylist()[0]
            taxon = rows[taxon]["parent"]
        return [row for row in reversed(rows.values()) if row["rank"] != MERGED]

    def species(self, taxon: int) -> dict | None:
        """The row of the species that a strain belongs to, or of the taxon itself if it is no strain."""
        path = self.path(taxon)
        return next((row for row in path if row["rank"] == "species"), path[-1] if path else None)


@cache
def shipped_tree() -> TaxonTree:
    """The lineages of the model species and of the widest groups, which need no download."""
    options = csv.ConvertOptions(column_types=SCHEMA)
    # The first line credits the source.
    return TaxonTree(csv.read_csv(EXCERPT, csv.ReadOptions(skip_rows=1), _tab_separated(), options))


def species_of(taxon: int) -> int:
    """The NCBI number of a well-studied strain's species. Any other `taxon` stays as it is.

    >>> species_of(284812)
    4896
    """
    species = shipped_tree().species(taxon)
    return species["taxon"] if species else taxon


def species_name(taxon: int) -> str | None:
    """The everyday name of a model species, the scientific name of another well-studied `taxon`, or None.

    >>> species_name(559292)
    'yeast'
    """
    species = shipped_tree().species(taxon)
    if species is None:
        return None
    everyday = {model.taxon: model.name for model in MODEL_SPECIES}
    return everyday.get(species["taxon"], species["name"].replace(" ", "_"))


def read_taxon_obo(path: StrPath) -> TaxonTree:
    """Read GO's ncbitaxon_import.obo."""
    rows = []
    for stanza in read_typed_text(path).split("[Term]")[1:]:
        taxon = re.search(r"\nid: NCBITaxon:(\d+)", stanza)
        parent = re.search(r"\nis_a: NCBITaxon:(\d+)", stanza)
        if taxon and parent:
            name = re.search(r"\nname: (.*?)(?: <.*>)?\n", stanza)  # NCBI adds a note to a shared name.
            rank = re.search(r"has_rank NCBITaxon:(\w+)", stanza)
            number = int(taxon[1])
            rows.append((number, int(parent[1]), rank[1] if rank else "", name[1] if name else taxon[1]))
            retired = re.findall(r"\nalt_id: NCBITaxon:(\d+)", stanza)
            rows += [(int(old), number, MERGED, "") for old in retired]
    if not rows:
        raise InputError("has no taxon with a parent. It should be GO's ncbitaxon_import.obo", path)
    return TaxonTree(pa.table(list(map(list, zip(*sorted(rows), strict=True))), SCHEMA))


def read_taxdump(path: StrPath) -> TaxonTree:
    """Read NCBI's taxdump.tar.gz, in one pass and without unpacking it to disk."""
    parts = {}
    try:
        with xopen(path, "rb", threads=0) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                name = Path(member.name).name
                if name in _DUMP_COLUMNS and member.size and (content := archive.extractfile(member)):
                    parts[name] = _read_member(content, _DUMP_COLUMNS[name])
    except (OSError, EOFError, zlib.error, IsalError, tarfile.TarError, pa.ArrowException) as error:
        raise InputError(f"cannot be read as NCBI's taxonomy ({error}). Fetch it again", path) from error
    if missing := {"nodes.dmp", "names.dmp"} - parts.keys():
        raise InputError(f"has no {min(missing)}. It should be NCBI's taxdump.tar.gz", path)
    nodes, names = parts["nodes.dmp"], parts["names.dmp"]
    own = names["name"].take(pc.index_in(nodes["taxon"], names["taxon"]))
    table = nodes.append_column("name", pc.fill_null(own, ""))
    if merged := parts.get("merged.dmp"):
        merged = merged.append_column("rank", pa.repeat(MERGED, len(merged)))
        table = pa.concat_tables([table, merged.append_column("name", pa.repeat("", len(merged)))])
    return TaxonTree(table.sort_by("taxon"))


def _read_member(content: IO[bytes], columns: dict[str, int]) -> pa.Table:
    types = {
        f"f{at}": pa.int64() if name in ("taxon", "parent") else pa.string() for name, at in columns.items()
    }
    table = csv.read_csv(
        content,
        csv.ReadOptions(autogenerate_column_names=True, use_threads=False),
        _tab_separated(),
        csv.ConvertOptions(include_columns=list(types), column_types=types),
    ).rename_columns(list(columns))
    return table.filter(pc.equal(table["kind"], "scientific name")) if "kind" in columns else table


def _tab_separated() -> csv.ParseOptions:
    return csv.ParseOptions(delimiter="\t", quote_char=False)

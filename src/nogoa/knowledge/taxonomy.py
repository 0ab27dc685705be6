"""Any taxon's lineage, from the smallest source that has it."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from nogoa.archives.cache import cache_folder
from nogoa.atomic import atomic_path
from nogoa.formats.taxonomy import Lineage, TaxonTree, read_taxdump, shipped_tree

_INDEX_FORMAT = 1


class Taxonomy:
    """Looks in the `given` lineages, the `excerpts`, nogoa's own excerpt, and last in NCBI's whole `dump`.

    A lineage comes from one source alone, since NCBI moves groups between releases.
    """

    def __init__(
        self,
        given: Mapping[int, Lineage] | None = None,
        excerpts: Sequence[TaxonTree] = (),
        dump: Path | None = None,
    ):
        self.given, self.excerpts, self.dump = given or {}, (*excerpts, shipped_tree()), dump
        self._lineages: dict[int, Lineage] = {0: {}, **self.given}

    def lineage(self, taxon: int) -> Lineage:
        """The names of a taxon's groups by number, widest first and itself last. Empty if it is not known."""
        if taxon not in self._lineages:
            named = (_named(tree, taxon) for tree in self._trees())
            self._lineages[taxon] = next(filter(None, named), {})
        return self._lineages[taxon]

    def excerpted_lineage(self, taxon: int) -> Lineage:
        """As `lineage`, but never at the cost of reading the dump."""
        return next(filter(None, (_named(tree, taxon) for tree in self.excerpts)), {})

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The taxa of the excerpts and of the given lineages, by name in lower case."""
        pairs = [pair for lineage in self.given.values() for pair in lineage.items()]
        for tree in self.excerpts:
            pairs += zip(tree.table["taxon"].to_pylist(), tree.table["name"].to_pylist(), strict=True)
        return {name.casefold(): taxon for taxon, name in pairs}

    def _trees(self) -> Iterator[TaxonTree]:
        yield from self.excerpts
        if self.dump:
            yield self._whole_tree

    @cached_property
    def _whole_tree(self) -> TaxonTree:
        """The dump takes seconds to read, so the cache keeps its few useful columns."""
        from pyarrow import parquet

        assert self.dump
        with self.dump.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        index = cache_folder() / "taxonomy" / f"{digest}-{_INDEX_FORMAT}.parquet"
        with suppress(OSError, pa.ArrowException):
            return TaxonTree(parquet.ParquetFile(index).read())
        tree = read_taxdump(self.dump)
        with suppress(OSError), atomic_path(index) as partial:
            parquet.write_table(tree.table, partial)
        return tree


def _named(tree: TaxonTree, taxon: int) -> Lineage:
    return {row["taxon"]: row["name"] for row in tree.path(taxon)}

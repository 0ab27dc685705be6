"""NCBI taxon numbers as annotation files spell them."""

import re
from collections.abc import Collection
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.errors import InputError
from nogoa.formats.taxonomy import shipped_tree, species_of

_NUMBER = r'^[\s"]*(?:[A-Za-z]+:)?(?P<number>[0-9]{1,9})(?:\.0)?[\s"]*(?:\||$)'
TaxonChoice = int | str | Collection[int]


def chosen_taxa(choice: TaxonChoice) -> list[int]:
    """The taxa that a user's `choice` stands for: itself first, then the rest of its species.

    Example: `chosen_taxa("taxon:4896")` gives `[4896, 284812]`.
    """
    if isinstance(choice, str) or not isinstance(choice, Collection):
        choice = [int(taxon_numbers(pa.array([str(choice)]))[0]) or _refuse(choice)]
    species = [species_of(taxon) for taxon in choice]
    strains = [taxon for taxon in shipped_tree().table["taxon"].to_pylist() if species_of(taxon) in species]
    return list(dict.fromkeys([*choice, *species, *strains]))


def taxon_numbers(cells: pa.Array) -> np.ndarray:
    """The gene's own taxon in each of the `cells`, or 0. A second taxon is that of a partner or host.

    Example: `taxon_numbers(pa.array(["taxon:9606|taxon:11676", ""]))` gives `[9606, 0]`.
    """
    found = pc.struct_field(pc.extract_regex(cells, _NUMBER), "number")
    numbers = found.fill_null("0").cast(pa.int32()).to_numpy().copy()
    # UniProt's exports name the organism, unless its number is asked for.
    for index in np.flatnonzero(numbers == 0):
        name = re.match(r'[\s"]*(\w+ \w+)(?=[\s"]*$| \(| subsp)', cells[index].as_py())
        numbers[index] = _named_species().get(name[1], 0) if name else 0
    return numbers


@cache
def _named_species() -> dict[str, int]:
    return {row["name"]: row["taxon"] for row in shipped_tree().table.to_pylist() if row["rank"] == "species"}


def _refuse(choice: object) -> int:
    raise InputError(f"the taxon is {choice!r}, not an NCBI taxon number such as 9606")

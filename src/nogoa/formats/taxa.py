"""NCBI taxon numbers as annotation files spell them. Source: the NCBI Taxonomy."""

import re
from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.errors import InputError

# The strains and subspecies under which annotations of well-studied species are filed.
STRAINS = {
    210: (85962,),
    287: (208964,),
    562: (83333, 511145),
    666: (243277,),
    1280: (93061,),
    1423: (135461, 224308),
    1773: (83332,),
    1902: (100226,),
    4513: (112509,),
    4530: (39946, 39947),
    4896: (284812,),
    4932: (559292,),
    5141: (367110,),
    5476: (237561,),
    5691: (5702, 185431),
    5833: (36329,),
    9612: (9615,),
    28901: (90371, 99287),
    44689: (352472,),
    162425: (227321,),
    746128: (330879,),
}
# UniProt's exports name the organism, unless its number is asked for.
_SCIENTIFIC_NAMES = {
    "Arabidopsis thaliana": 3702,
    "Bos taurus": 9913,
    "Caenorhabditis elegans": 6239,
    "Danio rerio": 7955,
    "Dictyostelium discoideum": 44689,
    "Drosophila melanogaster": 7227,
    "Escherichia coli": 562,
    "Gallus gallus": 9031,
    "Homo sapiens": 9606,
    "Mus musculus": 10090,
    "Oryza sativa": 4530,
    "Rattus norvegicus": 10116,
    "Saccharomyces cerevisiae": 4932,
    "Schizosaccharomyces pombe": 4896,
    "Sus scrofa": 9823,
    "Zea mays": 4577,
}
_SPECIES = {strain: species for species, strains in STRAINS.items() for strain in strains}
_NUMBER = r'^[\s"]*(?:[A-Za-z]+:)?(?P<number>[0-9]{1,9})(?:\.0)?[\s"]*(?:\||$)'
TaxonChoice = int | str | Collection[int]


def species_of(taxon: int) -> int:
    """The species of a well-known strain, or else `taxon` itself: `species_of(284812)` is 4896."""
    return _SPECIES.get(taxon, taxon)


def chosen_taxa(choice: TaxonChoice) -> list[int]:
    """The taxa that a user's `choice` stands for: itself first, then the rest of its species.

    Example: `chosen_taxa("taxon:4896")` gives `[4896, 284812]`.
    """
    if isinstance(choice, str) or not isinstance(choice, Collection):
        choice = [int(taxon_numbers(pa.array([str(choice)]))[0]) or _refuse(choice)]
    species = [species_of(taxon) for taxon in choice]
    strains = [strain for taxon in species for strain in STRAINS.get(taxon, ())]
    return list(dict.fromkeys([*choice, *species, *strains]))


def taxon_numbers(cells: pa.Array) -> np.ndarray:
    """The gene's own taxon in each of the `cells`, or 0. A second taxon is that of a partner or host.

    Example: `taxon_numbers(pa.array(["taxon:9606|taxon:11676", ""]))` gives `[9606, 0]`.
    """
    found = pc.struct_field(pc.extract_regex(cells, _NUMBER), "number")
    numbers = found.fill_null("0").cast(pa.int32()).to_numpy().copy()
    for index in np.flatnonzero(numbers == 0):
        name = re.match(r'[\s"]*(\w+ \w+)(?=[\s"]*$| \(| subsp)', cells[index].as_py())
        numbers[index] = _SCIENTIFIC_NAMES.get(name[1], 0) if name else 0
    return numbers


def _refuse(choice: object) -> int:
    raise InputError(f"the taxon is {choice!r}, not an NCBI taxon number such as 9606")

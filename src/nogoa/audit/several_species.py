"""Ranks each species of a file among its own genes, and merges their lists."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from nogoa.audit.ranking import Ranking
from nogoa.errors import InputError
from nogoa.formats.taxonomy import species_of
from nogoa.releases.inventory import Inventory
from nogoa.report.results import counted

MAX_SPECIES = 20


def rank_each_species(inventory: Inventory, rank: Callable[[Inventory], Ranking], source: str) -> Ranking:
    """In the merged order, every species has reached the same share of its own list at any line.

    `rank` orders one species. `source` names the file in messages.
    """
    taxa = inventory.genes["taxon"]
    species = taxa.map({text: species_of(int(text)) if text.isdecimal() else 0 for text in taxa.unique()})
    of_annotation = species.to_numpy(int)[inventory.annotations["gene"]]
    sizes = pd.Series(of_annotation).value_counts()
    if len(sizes) < 2:
        return rank(inventory)
    largest = ", ".join(f"{taxon} ({counted(size, 'annotation')})" for taxon, size in sizes.head(10).items())
    if len(sizes) > MAX_SPECIES:
        cause = f"has {len(sizes):,} species, and one audit takes at most {MAX_SPECIES}"
        raise InputError(f"{cause}. Choose one with --taxon. The largest are {largest}", source)
    tables, notes = [], []
    for taxon in sizes.index:
        own = _of_genes(inventory, (species == taxon).to_numpy())
        ranking = rank(own)
        place = ranking.table["order"].rank() / len(ranking.table)
        tables.append(ranking.table.assign(order=place).set_axis(np.flatnonzero(of_annotation == taxon)))
        notes.append(ranking.note)
    table = pd.concat(tables).sort_index()
    note = f"Each of the file's {len(sizes)} species is ranked among its own genes; --taxon picks one of {largest}."
    return Ranking(
        table.assign(order=table["order"].rank(method="first")), f"{note} In the largest: {notes[0]}"
    )


def _of_genes(inventory: Inventory, chosen: np.ndarray) -> Inventory:
    """The inventory of the `chosen` genes alone. Rows keep their positions in the file."""

    def renumbered(table: pd.DataFrame, column: str, kept: np.ndarray) -> pd.DataFrame:
        table = table[kept[table[column]]].reset_index(drop=True)
        return table.assign(**{column: (np.cumsum(kept, dtype=np.int32) - 1)[table[column]]})

    return replace(
        inventory,
        genes=inventory.genes[chosen].reset_index(drop=True),
        annotations=renumbered(inventory.annotations, "gene", chosen),
        rows=renumbered(inventory.rows, "annotation", chosen[inventory.annotations["gene"]]),
        denials=renumbered(inventory.denials, "gene", chosen),
    )

"""Joins a network to the genes of a release."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, eye_array

from nogoa.errors import InputError
from nogoa.formats.taxa import chosen_taxa
from nogoa.releases.matrices import binary_matrix, canonical
from nogoa.releases.release import Release

log = logging.getLogger(__name__)

MIN_MATCHED = 0.05
# How a name is spelt for the look-up, and the genes of each name.
Directory = tuple[Callable[[str], str], dict[str, set[int]]]


@dataclass(frozen=True)
class Interactions:
    """`neighbours` is `genes` by `genes`: symmetric, with no self pairs."""

    genes: np.ndarray
    neighbours: csr_array
    network_genes: int
    matched_genes: int

    def among(self, genes: np.ndarray) -> csr_array:
        positions = np.searchsorted(self.genes, genes)
        return self.neighbours[positions][:, positions]


def match_network(edges: pd.DataFrame, release: Release, gene_key: str, source: str) -> Interactions:
    """Match each name to ids, then symbols, then synonyms; exactly, then in any letter case."""
    genes, gene_of_row = release.genes(gene_key)
    directories = _directories(release, gene_of_row)

    def find(*names: str) -> set[int]:
        matches = (
            directory.get(spell(name)) for spell, directory in directories for name in names if name != "-"
        )
        return next(filter(None, matches), set())

    edges = _of_species(edges, release, source)
    ends = [list(zip(edges[end], edges[f"{end}_systematic"], strict=True)) for end in ("first", "second")]
    # A first line whose names are no genes, and never come again, is a header.
    later_ends = {*ends[0][1:], *ends[1][1:]}
    if later_ends and not any(find(*end[0]) or end[0] in later_ends for end in ends):
        ends = [end[1:] for end in ends]
    node_of_end, nodes = pd.factorize(pd.Series(ends[0] + ends[1]))
    matches = [find(*node) for node in nodes]
    links = np.array([(node, gene) for node, found in enumerate(matches) for gene in found], int).reshape(
        -1, 2
    )
    genes_of_node = binary_matrix(links[:, 0], links[:, 1], (len(nodes), len(genes)))
    first, second = node_of_end.reshape(2, -1)
    linked = binary_matrix(first[first != second], second[first != second], (len(nodes), len(nodes)))
    neighbours = genes_of_node.T @ (linked + linked.T) @ genes_of_node
    neighbours = canonical(neighbours > eye_array(len(genes), dtype=bool))

    matched = sum(map(bool, matches))
    summary = f"{matched:,} of its {len(nodes):,} genes ({matched / len(nodes):.0%}) are in {release.source}"
    if matched < MIN_MATCHED * len(nodes) or not neighbours.nnz:
        example = next(
            (node[0] for node, found in zip(nodes, matches, strict=True) if not found), nodes[0][0]
        )
        raise InputError(
            f"{summary}, and they make {neighbours.nnz // 2} pairs. Names such as {example[:40]!r} must match "
            "GAF column 2, 3 or 11. Is this the network of that species?",
            source,
        )
    log.info("%s: %s", source, summary)
    return Interactions(genes, neighbours, len(nodes), matched)


def _of_species(edges: pd.DataFrame, release: Release, source: str) -> pd.DataFrame:
    if (edges["taxon"] == "").all():
        return edges
    taxon = release.taxon
    ours = edges[edges["taxon"].isin([str(strain) for strain in chosen_taxa([int(taxon or 0)])])]
    if ours.empty:
        others = ", ".join(edges["taxon"].value_counts().index[:5])
        raise InputError(
            f"has no physical interaction within the GAF's taxon, {taxon}. It has {others}", source
        )
    return ours


def _directories(release: Release, gene_of_row: np.ndarray) -> list[Directory]:
    """From names to genes, most trusted first. A name that genes of different symbols share matches none."""
    described = release.rows[["db", "id", "symbol", "synonyms"]].assign(gene=gene_of_row).drop_duplicates()
    levels: list[list[tuple[str, str, int]]] = [[], [], []]
    for db, identifier, symbol, synonyms, gene in described.itertuples(index=False):
        for level, names in zip(
            levels, ([identifier, f"{db}:{identifier}"], [symbol], synonyms.split("|")), strict=True
        ):
            level += [(name, symbol, gene) for name in names if name]
    directories: list[Directory] = []
    for spell in (str, str.casefold):
        for level in levels:
            genes, symbols = defaultdict(set), defaultdict(set)
            for name, symbol, gene in level:
                genes[spell(name)].add(gene)
                symbols[spell(name)].add(symbol)
            directories.append(
                (spell, {name: found for name, found in genes.items() if len(symbols[name]) == 1})
            )
    return directories

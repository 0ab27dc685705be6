"""Simulated genes in families, the terms that are true of each family, and a network."""

import numpy as np

from nogoa.simulation.ontology import ROOTS, SimulatedOntology

PROFILE_BRANCHES = (0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2)
THEMES = 3


def theme_markers(ontology: SimulatedOntology) -> np.ndarray:
    """Terms, theme by branch. They are chosen without chance, so that rules hold across the species."""
    candidates = ontology.stable & ontology.is_leaf
    return np.column_stack(
        [np.flatnonzero(candidates & (ontology.branch == branch))[-THEMES:] for branch in range(ROOTS)]
    )


class SimulatedGenome:
    """Arrays by gene, and `profiles`: the terms of each family.

    Most families also have a theme: one marker term in each branch (`markers`, theme by branch). A theme's
    markers occur together and never with another theme's, which gives association rules something to find.
    """

    def __init__(self, ontology: SimulatedOntology, genes: int, prefix: str, rng: np.random.Generator):
        families = max(THEMES + 1, genes // 12)
        weights = rng.lognormal(0, 0.6, families)
        self.family = np.sort(rng.choice(families, genes, p=weights / weights.sum()))
        self.theme = self.family % (THEMES + 1)  # THEMES itself stands for none.
        self.symbols = [f"{prefix}{gene + 1}" for gene in range(genes)]
        self.systematic_names = [f"{prefix}_{gene + 1:06d}W" for gene in range(genes)]

        self.markers = theme_markers(ontology)
        self.popularity = rng.lognormal(0, 1.2, len(ontology.ids))
        self.popularity[:ROOTS] = self.popularity[self.markers] = 0
        self.profiles = np.column_stack(
            [self.draw_terms(families, rng, among=ontology.branch == branch) for branch in PROFILE_BRANCHES]
        )

        # A twin is annotated exactly as the gene before it, as recent duplicates are.
        self.is_twin = (np.diff(self.family, prepend=-1) == 0) & (np.arange(genes) % 2 == 1)
        self.is_twin &= rng.random(genes) < 0.2
        turnover = rng.random(genes)
        change = rng.integers(1, max(2, ontology.releases), genes)
        self.appears = np.where(turnover < 0.02, change, 0)
        self.vanishes = np.where(turnover > 0.98, change, ontology.releases)

    def draw_terms(self, count: int, rng: np.random.Generator, among: np.ndarray | bool = True) -> np.ndarray:
        weights = self.popularity * among
        return rng.choice(len(weights), count, p=weights / weights.sum())

    def network_text(self, rng: np.random.Generator) -> str:
        genes = len(self.family)
        first = np.repeat(np.arange(genes), 3)
        relative = rng.integers(
            np.searchsorted(self.family, self.family[first]),
            np.searchsorted(self.family, self.family[first], side="right"),
        )
        second = np.where(rng.random(len(first)) < 0.85, relative, rng.integers(genes, size=len(first)))
        edges = np.unique(np.sort(np.column_stack([first, second])[first != second]), axis=0)
        lines = (f"{self.systematic_names[a]}\t{self.systematic_names[b]}\n" for a, b in edges.tolist())
        return "# Simulated by nogoa. These are not real interactions.\n" + "".join(lines)

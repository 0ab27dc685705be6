"""The unannotated cells that are worth ranking, each with the signals that the ranker learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from nogoa.missing.additions.term_models import Families, FamilyVotes, NeighbourVotes, TermRidge, best_rules
from nogoa.missing.holdout import most_specific
from nogoa.missing.matrix import SUPPORT, CuratedMatrix, aligned
from nogoa.missing.scores import values_at
from nogoa.releases.matrices import canonical, cell_rows, column_counts, row_maxima, with_values

_PER_GENE = 40
_GENES_A_BLOCK = 512
_DECAY = 0.7
_VOTERS = ("near", "wide", "clan", "family", "family_gained", *(f"family_{kind}" for kind in SUPPORT))
_MARGINS = (*SUPPORT, "specific", "gained", "lost")
# Every signal. More of it never makes a cell less likely (1), or may do either (0).
DIRECTIONS = {
    **dict.fromkeys(["ridge", "rule", "lost", "share_of_ancestor", "share_of_parent", "term_size"], 1),
    **{f"{voters}_votes": 1 for voters in _VOTERS},
    **dict.fromkeys(
        ["closest", "family_size", "steps", "depth", "branch", "terms_in_branch", "gene_size"], 0
    ),
    **{f"{side}_{margin}": 0 for side in ("gene", "term") for margin in _MARGINS},
}


@dataclass(frozen=True)
class Change:
    """The curated cells that one past pair gained and lost, on the genes and terms of the present matrix."""

    gained: csr_array
    lost: csr_array


def change(past: CuratedMatrix, later: csr_array, present: CuratedMatrix) -> Change:
    gained, lost = (
        aligned(canonical(cells), past.genes, past.hierarchy.terms, present)
        for cells in (later > past.annotations, past.annotations > later)
    )
    return Change(gained, lost)


def describe(curated: CuratedMatrix, history: Sequence[Change]) -> pd.DataFrame:
    """`gene` and `term` are positions in the matrix, and every other column is a signal. History is oldest first."""
    gained, lost = (csr_array(curated.annotations.shape, dtype=np.float32) for _ in range(2))
    for past in history:
        gained, lost = _DECAY * gained + past.gained, _DECAY * lost + past.lost
    cells = curated.annotations
    family, clan = Families(curated.symbols, r".\D*"), Families(curated.symbols, r".{3}")
    with threadpool_limits(1):
        table = pd.concat(_shortlist(curated, lost, family.votes(cells)), ignore_index=True)
    genes, terms = table["gene"].to_numpy(), table["term"].to_numpy()
    signals = {
        "rule": best_rules(cells, genes, terms),
        "family_size": family.sizes[genes],
        "clan_votes": clan.votes(cells).at(genes, terms),
        "family_gained_votes": family.votes(gained).at(genes, terms),
        **{
            f"family_{name}_votes": family.votes(with_values(cells, curated.support >> bit & 1)).at(
                genes, terms
            )
            for bit, name in enumerate(SUPPORT)
        },
        **_place(curated, genes, terms),
        **{f"gene_{name}": values[genes] for name, values in _margins(curated, gained, lost, 1).items()},
        **{f"term_{name}": values[terms] for name, values in _margins(curated, gained, lost, 0).items()},
    }
    return table.assign(**{name: values.astype(np.float32) for name, values in signals.items()})


def _shortlist(curated: CuratedMatrix, lost: csr_array, family: FamilyVotes) -> Iterator[pd.DataFrame]:
    """Each gene's likeliest terms by a rough sum of the costly signals, which are kept."""
    cells = curated.annotations
    ridge, neighbours = TermRidge(cells), NeighbourVotes(cells)
    frequency = (column_counts(cells) / max(cells.shape[0], 1)).astype(np.float32)
    for start in range(0, max(cells.shape[0], 1), _GENES_A_BLOCK):
        block = slice(start, start + _GENES_A_BLOCK)
        near, wide, closest = neighbours.votes(block)
        signals = {
            "ridge": ridge.scores(block),
            "near_votes": near,
            "wide_votes": wide,
            "lost": lost[block].toarray(),
        }
        signals["family_votes"] = family.rows(block)
        rough = 2 * signals["ridge"] + near + wide + signals["family_votes"] + signals["lost"] + frequency / 2
        rough[cells[block].nonzero()] = -np.inf
        length = min(_PER_GENE, cells.shape[1])
        likeliest = np.argpartition(rough, -length, axis=1)[:, -length:]
        genes, terms = np.repeat(np.arange(len(rough)), length), np.sort(likeliest).ravel().astype(np.int32)
        unannotated = np.isfinite(rough[genes, terms])
        genes, terms = genes[unannotated], terms[unannotated]
        yield pd.DataFrame(
            {"gene": (genes + start).astype(np.int32), "term": terms, "closest": closest[genes]}
            | {name: values[genes, terms].astype(np.float32) for name, values in signals.items()}
        )


def _place(curated: CuratedMatrix, genes: np.ndarray, terms: np.ndarray) -> dict[str, np.ndarray]:
    """Where the term stands in the ontology, seen from the gene's own terms."""
    cells, hierarchy = curated.annotations, curated.hierarchy
    counts, above = column_counts(cells), hierarchy.ancestors[terms]
    held = values_at(cells, genes[cell_rows(above)], above.indices)
    owners = cell_rows(above)[held]
    # The genes of the rarest ancestor that the gene has, of which a share went on to this term.
    nearest = np.full(len(terms), float(cells.shape[0]))
    np.minimum.at(nearest, owners, counts[above.indices[held]].astype(float))
    rarest_parent = -row_maxima(hierarchy.parents, -counts, empty=-cells.shape[0])
    in_branch = cells.astype(np.float32) @ np.eye(3, dtype=np.float32)[curated.branches]
    return {
        "steps": np.diff(above.indptr) - np.bincount(owners, minlength=len(terms)),
        "share_of_ancestor": counts[terms] / np.maximum(nearest, 1),
        "share_of_parent": (counts / np.maximum(rarest_parent, 1))[terms],
        "depth": hierarchy.depths[terms],
        "branch": curated.branches[terms],
        "terms_in_branch": in_branch[genes, curated.branches[terms]],
    }


def _margins(curated: CuratedMatrix, gained: csr_array, lost: csr_array, axis: int) -> dict[str, np.ndarray]:
    """For each term (axis 0) or gene (axis 1): its size, its kinds of support, and how it has changed."""
    cells = curated.annotations
    owners, count = (cell_rows(cells), cells.shape[0]) if axis else (cells.indices, cells.shape[1])
    sizes = np.bincount(owners, minlength=count)
    kinds = {name: curated.support >> bit & 1 for bit, name in enumerate(SUPPORT)} | {
        "specific": most_specific(curated)
    }
    shares = {name: np.bincount(owners, marked, count) / (sizes + 1) for name, marked in kinds.items()}
    changes = {name: past.sum(axis=axis) / (sizes + 5) for name, past in (("gained", gained), ("lost", lost))}
    return {"size": sizes / max(cells.shape[axis], 1), **shares, **changes}

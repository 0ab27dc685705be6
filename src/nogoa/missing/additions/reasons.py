"""Why a cell is suggested: the groups that vote for it, their genes, and any IEA row."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.missing.additions.evidence import Evidence
from nogoa.missing.additions.groups import Groups
from nogoa.missing.additions.votes import count_votes
from nogoa.missing.ranking import cell_keys
from nogoa.missing.scores import values_at
from nogoa.releases.matrices import canonical
from nogoa.releases.provenance import provenance

_GENES_NAMED, _SOURCES_NAMED = 6, 3
# At equal shares, a curator would rather hear of a family than of a word or a likeness that cannot be looked up.
_WORTH = {"description": 0.6, "name": 0.8, "term": 0.7, "similar": 0.6, "kin": 0.6}
_WORTH_A_SECOND_CLAUSE, _LAST_RESORT = 0.2, 0.01


def explain(
    evidence: Evidence, groups: Mapping[str, Groups], genes: np.ndarray, terms: np.ndarray
) -> pd.DataFrame:
    """The `reason` and `supporting_genes` of each of these distinct cells, in their order."""
    order = np.argsort(cell_keys(genes, terms))
    genes, terms = genes[order], terms[order]
    # A reader counts genes, so here every member weighs the same.
    kinds = [replace(kind, members=kind.members > 0, doubt=1) for kind in groups.values()]
    votes = [count_votes(kind.of_genes, kind.shares(evidence.trusted), genes, terms) for kind in kinds]
    worth = np.array([vote.share * _WORTH.get(name, 1) for name, vote in zip(groups, votes, strict=True)])
    # Genes that have the suggested term itself are the last resort, since their vote says nothing of this gene.
    position, names = list(groups).index("term"), evidence.release.ontology.names[evidence.places[terms]]
    worth[position, np.append(kinds[position].labels, "")[votes[position].group] == names] *= _LAST_RESORT
    clauses = _electronic_clauses(evidence, genes, terms)
    supporters: list[list[str]] = [[] for _ in genes]
    holders = csr_array(evidence.trusted.T)
    best = np.argsort(-worth, axis=0, kind="stable")
    for chosen, least in zip(best, (0, _WORTH_A_SECOND_CLAUSE), strict=False):
        for position, (kind, vote) in enumerate(zip(kinds, votes, strict=True)):
            cells = np.flatnonzero((chosen == position) & (worth[position] > least))
            members = canonical(kind.members[vote.group[cells]])
            sizes = np.diff(members.indptr) - values_at(members, np.arange(len(cells)), genes[cells])
            having = canonical(members * holders[terms[cells]])
            for row, cell in enumerate(cells):
                found = having.indices[having.indptr[row] : having.indptr[row + 1]]
                clauses[cell].append(_clause(kind, vote.group[cell], len(found), sizes[row]))
                supporters[cell] += evidence.curated.symbols[found[: 2 * _GENES_NAMED]].tolist()
    columns = {
        "reason": [" ".join(some) for some in clauses],
        "supporting_genes": ["|".join(list(dict.fromkeys(some))[:_GENES_NAMED]) for some in supporters],
    }
    return pd.DataFrame(columns, order, dtype=str).sort_index()


def _clause(kind: Groups, group: int, having: int, size: int) -> str:
    phrase = kind.phrase.format(kind.labels[group])
    if size == 1:
        singular = phrase.replace("genes", "gene", 1).replace("that match", "that matches", 1)
        return f"The one {singular.replace('in their', 'in its', 1)} has it."
    return f"{having} of the {size} {phrase} {'has' if having == 1 else 'have'} it."


def _electronic_clauses(evidence: Evidence, genes: np.ndarray, terms: np.ndarray) -> list[list[str]]:
    """For each cell, a sentence on the IEA rows at or below its term, if there are any."""
    release, rows = evidence.release, np.flatnonzero(evidence.electronic_rows)
    named = provenance(release.rows.iloc[rows])
    stated = pd.DataFrame(
        {
            "gene": evidence.row_genes[rows],
            "stated": release.terms[rows],
            "source": np.where(named["source"] == "", named["reference"], named["source"]),
        }
    )
    cells = pd.DataFrame({"gene": genes, "term": evidence.places[terms], "cell": np.arange(len(genes))})
    pairs = cells[values_at(evidence.electronic, genes, terms)].merge(stated)
    ancestors = release.ontology.hierarchy.ancestors
    pairs = pairs[values_at(ancestors, pairs["stated"].to_numpy(), pairs["term"].to_numpy())]
    sources: dict[int, dict[int, dict[str, None]]] = {}
    for cell, term, source in zip(pairs["cell"], pairs["stated"], pairs["source"], strict=True):
        sources.setdefault(cell, {}).setdefault(term, {})[source] = None
    clauses: list[list[str]] = [[] for _ in genes]
    for cell, by_term in sources.items():
        own = evidence.places[terms[cell]]
        term = own if own in by_term else min(by_term)
        what = "it" if term == own else f"the narrower '{release.ontology.names[term]}'"
        origin = ", ".join(list(filter(None, by_term[term]))[:_SOURCES_NAMED])
        clauses[cell].append(f"The gene has {what} as IEA{f', from {origin}' if origin else ''}.")
    return clauses

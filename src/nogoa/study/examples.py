"""NoGOA's right and wrong calls on the direct annotations of a few genes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nogoa.releases.branch import Branch
from nogoa.releases.gene_names import match_names
from nogoa.releases.ontology import Ontology
from nogoa.vocabulary import go_id

EXAMPLE_COLUMNS = ["branch", "gene", "symbol", "term", "term_name", "codes", "score", "call"]
_DEFAULT_COUNT = 4


def direct_calls(branch: Branch, noisy: np.ndarray, flagged: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
    """A row for each direct annotation and code."""
    cells = branch.direct.cells
    calls = np.array(["rightly kept", "wrongly flagged", "missed", "rightly flagged"])
    table = {
        "branch": branch.name,
        "gene": branch.genes[branch.cell_genes[cells]],
        "term": branch.hierarchy.terms[branch.cell_terms[cells]],
        "code": branch.direct.codes,
        "score": scores[cells],
        "call": calls[2 * noisy[cells] + flagged[cells]],
        "noisy": noisy[cells],
    }
    return pd.DataFrame(table)


def worked_examples(calls: pd.DataFrame, ontology: Ontology, names: Sequence[str]) -> pd.DataFrame:
    """Every call on the named genes; if none is here, the flags and misses of the first four with removals.

    `calls` are those of `direct_calls`, with each gene's `symbol`.
    """
    chosen = calls[calls["gene"].isin(match_names(calls, names)["gene"])]
    if chosen.empty:
        removals = calls[calls["noisy"]].sort_values(["symbol", "gene"])
        first = removals.drop_duplicates("symbol")["gene"].iloc[:_DEFAULT_COUNT]
        chosen = calls[calls["gene"].isin(first) & (calls["call"] != "rightly kept")]
    table = (
        chosen.groupby(["symbol", "gene", "branch", "score", "term", "call"])["code"]
        .agg(lambda codes: " ".join(sorted(set(codes))))
        .reset_index(name="codes")
    )
    terms = table["term"].to_numpy(int)
    return table.assign(term=list(map(go_id, terms)), term_name=ontology.names_of(terms))[EXAMPLE_COLUMNS]

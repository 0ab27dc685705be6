"""What one release alone says about each of its direct annotations."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nogoa.releases.branch import Branch
from nogoa.releases.matrices import binary_matrix, column_counts, row_maxima
from nogoa.study.learned.snapshot import Snapshot

# Codes that come about in much the same way, so that species and years with other habits still compare.
CODE_FAMILIES = {
    "experiment": ("EXP", "IDA", "IMP", "IGI"),
    "interaction": ("IPI",),
    "screen": ("IEP", "HTP", "HDA", "HMP", "HGI", "HEP", "RCA"),
    "phylogeny": ("IBA", "IBD", "IKR", "IRD"),
    "similarity": ("ISS", "ISO", "ISA", "ISM", "IGC"),
    "statement": ("TAS", "NAS", "IC"),
    "electronic": ("IEA",),
}
_TRUSTED = CODE_FAMILIES["experiment"] + CODE_FAMILIES["interaction"]


def release_signals(snapshot: Snapshot) -> pd.DataFrame:
    pairs = zip(snapshot.branches, snapshot.votes, strict=True)
    signals = pd.concat([_place_signals(branch, votes) for branch, votes in pairs], ignore_index=True)
    signals["branch"], signals["denied"] = snapshot.annotations["branch"], snapshot.annotations["denied"]
    return signals.join(_evidence_signals(snapshot)).astype(np.float32)


def _place_signals(branch: Branch, votes: np.ndarray) -> pd.DataFrame:
    """How well an annotation fits its gene and its term."""
    cells = branch.direct_cells
    genes, terms = branch.cell_genes[cells], branch.cell_terms[cells]
    frequency, supporters = column_counts(branch.annotations), np.diff(branch.support.indptr)
    best_votes = np.maximum.reduceat(votes, branch.annotations.indptr[:-1])
    above = csr_array(branch.support.T)
    # The terms that the gene would lose with this annotation alone.
    own_terms = above @ (supporters == 1).astype(np.int32)
    return pd.DataFrame(
        {
            "votes": votes[cells],
            "relative_votes": votes[cells] / np.maximum(best_votes, 1e-9)[genes],
            "frequency": frequency[terms] / max(len(branch.genes), 1),
            "direct_share": np.bincount(terms, minlength=len(frequency))[terms] / frequency[terms],
            "depth": branch.hierarchy.depths[terms],
            "descendants": column_counts(branch.hierarchy.ancestors)[terms],
            "supporters": supporters[cells],
            "own_terms": own_terms,
            "own_share": own_terms / np.diff(above.indptr),
            "gene_annotations": np.bincount(genes)[genes],
        }
    )


def _evidence_signals(snapshot: Snapshot) -> pd.DataFrame:
    """What kinds of rows support an annotation, how many are independent, and what its gene and term rest on."""
    rows, below, annotations = snapshot.rows, snapshot.below, snapshot.annotations
    signals = {name: below @ rows["code"].isin(codes).to_numpy() for name, codes in CODE_FAMILIES.items()}
    signals["rows"] = np.diff(below.indptr)
    for name in ("code_key", "pipeline", "reference"):
        signals[f"distinct_{name}"] = np.diff(distinct_below(snapshot, rows[name].to_numpy()).indptr)
    table = pd.DataFrame(signals)
    table["reliability"] = row_maxima(
        below, np.where(rows["automatic"], 0, np.where(rows["code"].isin(_TRUSTED), 1, 0.5))
    )
    experimental = pd.Series(below @ rows["experimental"].to_numpy())
    table["term_experimental"] = experimental.groupby(annotations["term"]).transform("mean")
    table["term_electronic"] = table["electronic"].groupby(annotations["term"]).transform("mean")
    table["gene_experimental"] = experimental.groupby(annotations["gene"]).transform("mean")
    return table


def distinct_below(snapshot: Snapshot, row_keys: np.ndarray) -> csr_array:
    """For each annotation, the distinct keys among the rows that support it, numbered as they first occur."""
    codes, keys = pd.factorize(row_keys)
    return snapshot.below @ binary_matrix(np.arange(len(codes)), codes, (len(codes), len(keys)))

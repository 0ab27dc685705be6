"""Signs that two releases are not what their comparison takes them for."""

import logging

import numpy as np
import pandas as pd

from nogoa.errors import InputError
from nogoa.formats.annotations import latest_row_date
from nogoa.releases.matrices import find_sorted
from nogoa.releases.release import Release

log = logging.getLogger(__name__)

# Of the shared genes' annotations. Files with several proteins a gene move a few between them.
MAX_MOVED_SHARE = 0.1
Genes = tuple[np.ndarray, np.ndarray]


def refuse_changed_ids(earlier: Release, later: Release, earlier_genes: Genes, later_genes: Genes) -> None:
    """Raise `InputError` if many annotations would count as withdrawn only because they moved to another id.

    `earlier_genes` and `later_genes` are those that `Release.genes` gives by id.
    """
    genes = find_sorted(later_genes[0], earlier_genes[0])[earlier_genes[1]]
    old_symbols, new_symbols = earlier.rows["symbol"].cat, later.rows["symbol"].cat
    symbols = new_symbols.categories.get_indexer(old_symbols.categories.where(old_symbols.categories != ""))

    def is_kept(old_names: np.ndarray, new_names: np.ndarray) -> np.ndarray:
        old, new = (
            pd.Series(names.astype(np.int64) * 10**7 + release.rows["term"].to_numpy())
            for names, release in ((old_names, earlier), (new_names, later))
        )
        return old.isin(new).to_numpy()

    lost = (genes >= 0) & ~is_kept(genes, later_genes[1])
    limit = MAX_MOVED_SHARE * (genes >= 0).sum()
    if lost.sum() <= limit:
        return
    moved = lost & is_kept(symbols[old_symbols.codes], new_symbols.codes.to_numpy())
    if moved.sum() > limit:
        raise InputError(
            f"{moved.sum():,} rows of {earlier.source} are in {later.source} under another id of the same "
            f"symbol, such as {earlier.rows['symbol'][moved].iloc[0]}, and would count as withdrawn. "
            "Set gene_key to symbol"
        )


def warn_of_order(earlier: Release, later: Release) -> None:
    """Log a warning if `earlier` and `later` hold the same rows, or if their rows' dates are the other way round."""
    if earlier.rows.equals(later.rows):
        log.warning("%s and %s hold the same rows. Is one file listed twice?", earlier.source, later.source)
    else:
        first, second = latest_row_date(earlier.rows), latest_row_date(later.rows)
        if first and second and first > second:
            log.warning(
                "%s is taken as the earlier release, but has rows up to %s, and %s only up to %s. Are they swapped?",
                *(earlier.source, first, later.source, second),
            )

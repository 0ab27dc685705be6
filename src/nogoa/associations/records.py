"""Records with items: all that the search knows of genes, or of anything else."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, eye_array

from nogoa.releases.matrices import binary_matrix


@dataclass(frozen=True)
class Records:
    """`matrix` is records by items, binary. `items` has each one's `id`, `name`, `fixed` and `incidental`.

    A fixed item, such as a taxon, is known for certain and is never flagged. No record is expected to have an
    incidental item. Row `i` of `implies` marks `i` and the items that follow from it by definition.
    `linked` marks other pairs that go together by construction.
    """

    matrix: csr_array
    items: pd.DataFrame
    implies: csr_array
    linked: csr_array


def plain_records(
    records: Sequence[str], items: Sequence[str], fixed: Collection[str] = ()
) -> tuple[np.ndarray, Records]:
    """The distinct records' names, and their matrix. The two sequences hold one entry for each pairing.

    An empty item is none: it lets a record with no items count.
    """
    rows, names = pd.factorize(pd.Series(records, dtype=str))
    listed = pd.Series(items, dtype=str)
    rows = rows[listed != ""]
    columns, ids = pd.factorize(listed[listed != ""], sort=True)
    table = pd.DataFrame({"id": ids, "name": ids, "fixed": ids.isin(list(fixed)), "incidental": False})
    itself = eye_array(len(ids), dtype=bool, format="csr")
    matrix = binary_matrix(rows, columns, (len(names), len(ids)))
    return names.to_numpy(object), Records(matrix, table, itself, itself)

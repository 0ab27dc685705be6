"""The one source that a row stands or falls with, and that a ticket about it would name."""

import numpy as np
import pandas as pd

from nogoa.releases.provenance import MAPPING, provenance


def origins(rows: pd.DataFrame) -> pd.Categorical:
    """Each row's mapping or PANTHER node, else the donor gene of a GO_REF method, else its paper.

    `rows` are those of an annotation file. A row that names none of these has "".

    >>> origins(release.rows)[:2].tolist()  # doctest: +SKIP
    ['InterPro:IPR000719', 'PMID:8552102']
    """
    named = provenance(rows)
    source, reference = named["source"].array, named["reference"].array
    is_mapping = np.asarray(source.categories.str.match(MAPPING.pattern), bool)[source.codes]
    is_method = np.asarray(reference.categories.str.match("GO_REF:|$"), bool)[reference.codes]
    by_source = is_mapping | (is_method & (source != ""))
    codes, names = pd.factorize(source.categories.append(reference.categories))
    chosen = np.where(by_source, source.codes, reference.codes.astype(np.int64) + len(source.categories))
    return pd.Categorical.from_codes(codes[chosen], names)

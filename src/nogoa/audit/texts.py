"""Text for hundreds of thousands of lines, without a Python loop over them."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from nogoa.formats.tsv import arrow_texts
from nogoa.vocabulary import go_id


def joined(groups: np.ndarray, texts: pd.Series, count: int, separator: str) -> ExtensionArray:
    """For each group from 0 to `count`, its distinct texts that are not empty, in their order."""
    codes, distinct = pd.factorize(texts)
    groups = np.asarray(groups, np.int64)
    wanted = ~pd.Series(groups * len(distinct) + codes).duplicated().to_numpy() & (distinct != "")[codes]
    order = np.flatnonzero(wanted)[np.argsort(groups[wanted], kind="stable")]
    offsets = np.searchsorted(groups[order], np.arange(count + 1))
    values = arrow_texts(distinct).take(codes[order])
    return _pandas(pc.binary_join(pa.LargeListArray.from_arrays(offsets, values), _scalar(separator)))


def sentences(*parts: pd.Series) -> pd.Series:
    """Each line's parts that are not empty, with a space between them."""
    whole, *others = map(arrow_texts, parts)
    for part in others:
        both = pc.and_(pc.not_equal(whole, ""), pc.not_equal(part, ""))
        whole = pc.binary_join_element_wise(whole, part, pc.if_else(both, _scalar(" "), _scalar("")))
    return pd.Series(_pandas(whole), parts[0].index)


def term_ids(numbers: np.ndarray) -> ExtensionArray:
    """GO numbers as ids."""
    codes, distinct = pd.factorize(numbers)
    return pd.array([go_id(number) for number in distinct.tolist()], str)[codes]


def _scalar(text: str) -> pa.Scalar:
    return pa.scalar(text, pa.large_string())


def _pandas(texts: pa.Array) -> ExtensionArray:
    return texts.to_pandas().array

"""Puts tables together from their parts."""

from collections.abc import Iterable

import pandas as pd


def labelled(table: pd.DataFrame, **leading: object) -> pd.DataFrame:
    """The rows, led by columns that say whose they are."""
    return table.assign(**leading)[[*leading, *table.columns]]


def stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Empty parts are left out, since they do not know the types of their columns."""
    tables = list(tables)
    return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)

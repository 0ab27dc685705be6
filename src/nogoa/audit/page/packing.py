"""Compresses the page's tables, column by column, for scripts/packing.js to read."""

import base64
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from isal import igzip


def pack(about: Mapping[str, Any], tables: Mapping[str, pd.DataFrame]) -> tuple[str, str]:
    """The texts as JSON, and the numbers as one run of bytes, each gzipped and in base 64.

    `about` is any JSON. A column of `tables` holds texts, whole numbers, truth values or categories of text.

    Example: `texts, numbers = pack({"species": "yeast"}, {"genes": genes})`
    """
    numbers = bytearray()
    described = {
        name: {column: _describe(table[column], numbers) for column in table}
        for name, table in tables.items()
    }
    texts = json.dumps({"about": about, "tables": described}, separators=(",", ":"))
    return _compressed(texts.encode()), _compressed(numbers)


def _describe(column: pd.Series, numbers: bytearray) -> dict[str, Any]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return _describe(column.cat.codes, numbers) | {"values": column.cat.categories.tolist()}
    if column.dtype.kind not in "biu":
        return {"values": column.tolist()}
    values = column.to_numpy()
    # Steps between neighbours compress better than wide numbers, and bytes of one weight better side by side.
    width = 1 if values.max(initial=0) < 128 else 4
    if width > 1:
        steps = np.diff(values.astype(np.int32), prepend=np.int32(0))
        values = (steps << 1) ^ (steps >> 31)  # The sign goes into the lowest bit.
    offset = len(numbers)
    numbers += values.astype(f"<i{width}").view(np.uint8).reshape(-1, width).T.tobytes()
    return {"width": width, "offset": offset, "length": len(values)}


def _compressed(content: bytes | bytearray) -> str:
    return base64.b64encode(igzip.compress(content, mtime=0)).decode()

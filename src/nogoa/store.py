"""Intermediate files: arrays as NPZ and tables as Parquet, versioned and written atomically."""

import dataclasses
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from scipy.sparse import csr_array

from nogoa.atomic import StrPath, atomic_path
from nogoa.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 1
Record = TypeVar("Record")
_CSR_PARTS = ("data", "indices", "indptr", "shape")


def save_record(path: StrPath, record: Any, **notes: Any) -> None:
    """Save a dataclass whose fields are arrays, CSR arrays, strings or more such dataclasses."""
    save_arrays(path, _flatten(record, "") | {"notes": json.dumps(notes)})


def save_compressed_record(path: StrPath, record: Any) -> None:
    """For a model that ships in the package. `load_record` reads it."""
    with atomic_path(path) as partial, partial.open("wb") as stream:
        np.savez_compressed(stream, format_version=FORMAT_VERSION, allow_pickle=False, **_flatten(record, ""))


def load_record(path: StrPath, kind: type[Record]) -> Record:
    return _rebuild(kind, load_arrays(path), "")


def save_arrays(path: StrPath, arrays: Mapping[str, Any]) -> None:
    with atomic_path(path) as partial, partial.open("wb") as stream:
        np.savez(stream, format_version=FORMAT_VERSION, allow_pickle=False, **arrays)


def load_arrays(path: StrPath) -> dict[str, np.ndarray]:
    with np.load(path, allow_pickle=False) as stored:
        arrays = dict(stored)
    _check_version(int(arrays.pop("format_version", 0)), path)
    return arrays


def save_frame(path: StrPath, frame: "pd.DataFrame", **notes: Any) -> None:
    """`notes` come back as the frame's `attrs`."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    table = pa.Table.from_pandas(frame, preserve_index=False)
    ours = {b"nogoa": json.dumps({"format_version": FORMAT_VERSION} | notes).encode()}
    with atomic_path(path) as partial:
        pq.write_table(table.replace_schema_metadata(table.schema.metadata | ours), partial)


def load_frame(path: StrPath, columns: list[str] | None = None) -> "pd.DataFrame":
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as stored:
        notes = json.loads(stored.schema_arrow.metadata.get(b"nogoa", b"{}"))
        _check_version(notes.pop("format_version", 0), path)
        frame = stored.read(columns).to_pandas()
    frame.attrs = notes
    return frame


def _check_version(version: int, path: StrPath) -> None:
    if version != FORMAT_VERSION:
        cause = f"is in format {version}, and this nogoa reads format {FORMAT_VERSION}"
        raise InputError(f"{cause}. Upgrade nogoa, or delete the file and run again", path)


def _flatten(record: Any, prefix: str) -> dict[str, Any]:
    arrays: dict[str, Any] = {}
    for field in dataclasses.fields(record):
        name, value = prefix + field.name, getattr(record, field.name)
        if dataclasses.is_dataclass(value):
            arrays |= _flatten(value, f"{name}.")
        elif isinstance(value, csr_array):
            arrays |= {f"{name}.{part}": getattr(value, part) for part in _CSR_PARTS}
        else:
            arrays[name] = value
    return arrays


def _rebuild(kind: Any, arrays: dict[str, np.ndarray], prefix: str) -> Any:
    values: dict[str, Any] = {}
    for field in dataclasses.fields(kind):
        name = prefix + field.name
        if f"{name}.indptr" in arrays:
            *parts, shape = (arrays[f"{name}.{part}"] for part in _CSR_PARTS)
            values[field.name] = csr_array(tuple(parts), shape=tuple(shape))
        elif dataclasses.is_dataclass(field.type):
            values[field.name] = _rebuild(field.type, arrays, f"{name}.")
        else:
            values[field.name] = arrays[name].item() if arrays[name].ndim == 0 else arrays[name]
    return kind(**values)

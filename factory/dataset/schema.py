"""The columns as Arrow sees them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from factory.dataset.columns import COLUMN_TYPES, STRINGS, added_since
from factory.dataset.packing import Packed, PackedRows, pack


@cache
def _arrow_type(kind: str) -> pa.DataType:
    if kind == STRINGS:
        return pa.list_(pa.field("element", pa.string()))
    return pa.type_for_alias(kind)


SCHEMA = pa.schema((name, _arrow_type(kind)) for name, kind in COLUMN_TYPES.items())


@cache
def schema_of_format(version: int) -> pa.Schema:
    return pa.schema(field for field in SCHEMA if field.name not in added_since(version))


def to_rows(rows: PackedRows) -> pa.RecordBatch:
    arrays = [_unpacked(rows[name], kind) for name, kind in COLUMN_TYPES.items()]
    return pa.RecordBatch.from_arrays(arrays, schema=SCHEMA)


def to_array(values: Any, kind: str = "string") -> pa.Array:
    """Like `pyarrow.array`, but it does not import pandas. Its items serve as scalars."""
    return _unpacked(pack(values, kind), kind)


def to_numbers(column: pa.Array, kind: str, null: float) -> NDArray[Any]:
    """Like `to_numpy`, but it does not import pandas."""
    return np.from_dlpack(column.cast(kind).fill_null(to_array([null], kind)[0]))


def _unpacked(packed: Packed, kind: str) -> pa.Array:
    buffers = [None if data is None else pa.py_buffer(data) for data in packed.buffers]
    children = [_unpacked(packed.items, "string")] if packed.items else None
    return pa.Array.from_buffers(_arrow_type(kind), packed.length, buffers, children=children)


def widened(rows: pa.RecordBatch, version: int, names: Sequence[str]) -> pa.RecordBatch:
    """The named columns of rows that were stored in a format which may lack some."""
    absent = added_since(version)
    arrays = [
        pa.repeat(to_array([absent[name]], COLUMN_TYPES[name])[0], len(rows))
        if name in absent
        else rows[name]
        for name in names
    ]
    return pa.RecordBatch.from_arrays(arrays, schema=pa.schema(map(SCHEMA.field, names)))

"""Lay columns out as Arrow holds them, without Arrow.

A worker packs its rows, so the parent has only to wrap the bytes. This also keeps pandas out of a
command: Arrow imports it as soon as it is given Python's values, which takes a third of a second.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from factory.dataset.columns import COLUMN_TYPES, STRINGS, Columns


class Packed(NamedTuple):
    """The arguments of `pyarrow.Array.from_buffers`."""

    length: int
    buffers: list[bytes | None]  # a bit for each value that is there; then any offsets; any data
    items: "Packed | None" = None  # those of all its lists, end to end


PackedRows = dict[str, Packed]


def pack_rows(columns: Columns) -> PackedRows:
    return {name: pack(columns[name], kind) for name, kind in COLUMN_TYPES.items()}


def pack(values: Any, kind: str) -> Packed:
    """Pack a list, in which any value may be None, or a NumPy array, as one of the column types."""
    there = None
    if isinstance(values, list | tuple) and None in values:
        there = _bits([value is not None for value in values])
        blank = "" if kind in ("string", STRINGS) else 0
        values = [blank if value is None else value for value in values]
    if kind == STRINGS:
        items = pack(list(chain.from_iterable(values)), "string")
        return Packed(len(values), [there, _offsets(values)], items)
    if kind == "string":
        text = "".join(values)
        sized = values if text.isascii() else [value.encode() for value in values]
        return Packed(len(values), [there, _offsets(sized), text.encode()])
    data = _bits(values) if kind == "bool" else np.asarray(values, kind).tobytes()
    return Packed(len(values), [there, data])


def _bits(flags: Sequence[bool]) -> bytes:
    return np.packbits(np.asarray(flags, bool), bitorder="little").tobytes()


def _offsets(values: Sequence[Any]) -> bytes:
    """Where each value starts, and where the last one ends."""
    lengths = np.fromiter(chain([0], map(len, values)), np.int32, len(values) + 1)
    return lengths.cumsum(dtype=np.int32).tobytes()

"""Rows of a dataset as NumPy's `.npz`: an array for each column, none of which needs pickle."""

import zipfile
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib import format as npy
from numpy.typing import NDArray

from factory.dataset.columns import KIND_COLUMNS
from factory.export.selection import Batches
from factory.puzzle.stack import to_digits
from factory.puzzle.variant import Variant

_BOARDS = ("puzzle", "solution")


def write_npz(batches: Batches, file: IO[bytes]) -> None:
    """Puzzles of one size. NumPy pads text to the longest, so it is written a batch at a time."""
    table = pa.Table.from_batches(batches)
    grid = Variant.of(table["size"][0].as_py())
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, column in zip(table.column_names, table.columns, strict=True):
            if name in KIND_COLUMNS and column.null_count == len(column):
                continue
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                parts = _boards(column, grid) if name in _BOARDS else _values(column)
                for number, part in enumerate(parts):
                    if number == 0:
                        header = npy.header_data_from_array_1_0(part)
                        header["shape"] = (len(column), *part.shape[1:])
                        npy.write_array_header_1_0(member, header)
                    member.write(part.tobytes())


def _boards(column: pa.ChunkedArray, grid: Variant) -> Iterator[NDArray[Any]]:
    for chunk in column.chunks:
        yield to_digits(chunk.to_pylist(), grid).reshape(-1, grid.size, grid.size)


def _values(column: pa.ChunkedArray) -> Iterator[NDArray[Any]]:
    """A null is empty text, or among numbers NaN."""
    if pa.types.is_list(column.type):
        column = pc.binary_join(column, " ")
    if pa.types.is_string(column.type):
        width = pc.max(pc.utf8_length(column)).as_py() or 1
        for chunk in column.fill_null("").chunks:
            yield np.array(chunk.to_pylist(), f"U{width}")
    else:
        yield column.combine_chunks().to_numpy(zero_copy_only=False)

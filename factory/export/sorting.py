"""`--sort`: a dataset's rows in another order, without holding them all."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from factory.errors import FactoryError, unknown
from factory.puzzle.scale import LEVELS

KEYS = ("level", "rating", "minutes", "depth", "steps", "clues", "pearl", "diamond", "size", "id")

_OTHER_NAMES = {"time": "minutes"}  # as a book's design says it
_ROWS_A_PASS = 500_000
_ROWS_A_BATCH = 16_384

Reading = Callable[[Sequence[str]], Iterator[pa.RecordBatch]]  # the same rows, for any columns


class SortKey(NamedTuple):
    column: str
    descending: bool


def read_keys(sort: str | Sequence[str] | None) -> list[SortKey]:
    """From `"level,-minutes"`, or from a list of such words."""
    text = ",".join(map(str, sort)) if isinstance(sort, list | tuple) else str(sort or "")
    keys = []
    for word in text.lower().replace(",", " ").split():
        name = word.removeprefix("-")
        if (column := _OTHER_NAMES.get(name, name)) not in KEYS:
            raise FactoryError(f"--sort: {unknown('key', name, KEYS)}")
        keys.append(SortKey(column, name != word))
    return keys


def sorted_batches(
    read: Reading, columns: Sequence[str], keys: Sequence[SortKey], most: int
) -> Iterator[pa.RecordBatch]:
    """The first `most` rows by the keys, with ties in stored order.

    Only the keys are held whole. The rest is read again for each half a million rows.
    """
    if not (batches := list(read([key.column for key in keys]))):
        return
    table = pa.Table.from_batches(batches)
    values = pa.table({column: _comparable(table, column) for column, _ in keys})
    ways = [(column, "descending" if descending else "ascending") for column, descending in keys]
    order = pc.sort_indices(values, ways).to_numpy()[:most].astype(np.int64)
    for start in range(0, len(order), _ROWS_A_PASS):
        yield from _rows_at(read(columns), order[start : start + _ROWS_A_PASS])


def _comparable(table: pa.Table, column: str) -> pa.ChunkedArray:
    """A puzzle with no rating is past the end of the scale. Any other null goes last."""
    if column == "level":
        return pc.index_in(table[column], pa.array(LEVELS))
    return table[column].fill_null(np.inf) if column == "rating" else table[column]


def _rows_at(batches: Iterator[pa.RecordBatch], places: NDArray[np.int64]) -> list[pa.RecordBatch]:
    rising, start, found = np.sort(places), 0, []
    for batch in batches:
        first, last = np.searchsorted(rising, [start, start + len(batch)])
        found.append(batch.take(rising[first:last] - start))
        start += len(batch)
    rows = pa.Table.from_batches(found).take(np.searchsorted(rising, places))
    return rows.to_batches(_ROWS_A_BATCH)

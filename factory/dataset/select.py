"""What each filter means: the one test of rows for an order, for `verify` and for every reader."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from factory.dataset.schema import to_array, to_numbers
from factory.puzzle.filters import SINGLES, Filters, techniques_in
from factory.puzzle.pattern import MARK, Pattern
from factory.puzzle.ranges import Range
from factory.puzzle.scale import BEYOND_LADDER, TECHNIQUES
from factory.puzzle.variant import BLANK

Flags = NDArray[np.bool_]


def _among(column: pa.Array, values: Sequence[Any]) -> Flags:
    return _flags(pc.is_in(column, to_array(values, str(column.type))))


def _within(column: pa.Array, ranges: Sequence[Range]) -> Flags:
    """Whether each number is in one of the ranges. A null is in none."""
    numbers = to_numbers(column, "float64", null=np.nan)
    return np.any([(lowest <= numbers) & (numbers <= highest) for lowest, highest in ranges], 0)


def _flags(column: pa.Array, _: bool = True) -> Flags:
    return to_numbers(column, "uint8", null=0).astype(bool)


def _uses(techniques: pa.Array, names: Sequence[str]) -> NDArray[np.intp]:
    """How many of the names each path has."""
    paths = np.from_dlpack(pc.list_parent_indices(techniques))
    return np.bincount(paths[_among(pc.list_flatten(techniques), names)], None, len(techniques))


def _uses_all(techniques: pa.Array, names: Sequence[str]) -> Flags:
    return _uses(techniques, names) == len(names)


def _uses_none(techniques: pa.Array, hardest: pa.Array, names: Sequence[str]) -> Flags:
    """Whether each path avoids the names. One that ends beyond the ladder might not."""
    return (_uses(techniques, list(techniques_in(names))) == 0) & ~_among(hardest, [BEYOND_LADDER])


def _uses_only(
    techniques: pa.Array, hardest: pa.Array, rating: pa.Array, names: Sequence[str]
) -> Flags:
    """Whether each path has all the names, and nothing else above the singles.

    Some techniques start among the singles, and only the hardest step shows if one rose.
    """
    others = [
        name for name, one in TECHNIQUES.items() if one.lowest > SINGLES and name not in names
    ]
    top_is_allowed = _among(hardest, names) | _within(rating, [(0, SINGLES)])
    return _uses_all(techniques, names) & (_uses(techniques, others) == 0) & top_is_allowed


# For each filter: a test, and the columns that it takes before the filter's value.
_TESTS: dict[str, tuple[Callable[..., Flags], list[str]]] = {
    **{
        key: (_among, [key]) for key in ("level", "symmetry", "size", "variant", "hardest", "order")
    },
    **{
        key: (_within, [key]) for key in ("rating", "clues", "pearl", "diamond", "depth", "minutes")
    },
    "minimal": (_flags, ["minimal"]),
    "technique": (_uses_all, ["techniques"]),
    "only": (_uses_only, ["techniques", "hardest", "rating"]),
    "without": (_uses_none, ["techniques", "hardest"]),
}


def columns_tested(filters: Filters) -> list[str]:
    return [column for key in filters.given() for column in _TESTS[key][1]]


def verdicts(
    rows: pa.RecordBatch, filters: Filters, pattern: Pattern | None = None
) -> dict[str, Flags]:
    """For each filter that is set, and for an order's pattern, which rows pass it."""
    found = {}
    for key, value in filters.given().items():
        test, columns = _TESTS[key]
        found[key] = test(*(rows[column] for column in columns), value)
    if pattern:
        marks = pc.replace_substring_regex(rows["puzzle"], f"[^{BLANK}]", MARK)
        found["pattern"] = _among(marks, [pattern.marks])
    return found


def select(
    rows: pa.RecordBatch, filters: Filters, pattern: Pattern | None = None
) -> pa.RecordBatch:
    """The rows that pass every filter."""
    passing = reduce(
        np.logical_and, verdicts(rows, filters, pattern).values(), np.ones(len(rows), bool)
    )
    return rows if passing.all() else rows.filter(to_array(passing, "bool"))

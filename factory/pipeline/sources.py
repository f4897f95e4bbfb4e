"""What a Python call may give in place of a dataset or a file: a DataFrame, or a list of puzzles.

The solver and the reader are imported only for those, since a folder has no need of them.
"""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa

from factory.dataset.columns import PUZZLE_COLUMNS
from factory.dataset.reader import Dataset
from factory.dataset.schema import SCHEMA
from factory.dataset.select import select
from factory.errors import FactoryError, unknown
from factory.files import FilePath, path_of
from factory.puzzle.filters import Filters
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.scale import LEVELS
from factory.words import counted

Given = FilePath | Puzzle | Iterable[Any]  # as a caller has it; a DataFrame is iterable too
Source = Path | Iterable[Any]  # a file or a folder, or puzzles in memory

_ROWS_AT_ONCE = 65_536

_log = logging.getLogger("factory")


class InMemory(Dataset):
    """Rows that no folder holds, and so no record of publications. They count as imported."""

    def __init__(self, rows: pa.Table, name: str) -> None:
        self.folder, self.count, self._rows = Path(name), rows.num_rows, rows
        self.orders = dict.fromkeys(rows["order"].unique().to_pylist())
        self.methods, self.patterns = {}, {}

    def batches(
        self, columns: Sequence[str] | None = None, filters: Filters | None = None
    ) -> Iterator[pa.RecordBatch]:
        for name in set(filters.order if filters else ()) - self.orders.keys():
            raise FactoryError(f"{self.folder}: {unknown('order', name, self.orders)}")
        for batch in self._rows.to_batches(_ROWS_AT_ONCE):
            if rows := select(batch, filters or Filters()):
                yield rows.select(list(dict.fromkeys(columns or SCHEMA.names)))

    def without_repeats(self) -> "InMemory":
        """The first row of each id, as in a dataset."""
        firsts: dict[str, int] = {}
        for row, name in enumerate(self._rows["id"].to_pylist()):
            firsts.setdefault(name, row)
        if repeats := self.count - len(firsts):
            _log.info("Passing over %s in %s.", counted(repeats, "repeat"), self.folder)
        return InMemory(self._rows.take([*firsts.values()]), str(self.folder)) if repeats else self


def sources_of(key: str, given: Given | None) -> list[Source]:
    """The paths and the DataFrames in the argument `key`, and its other puzzles as one list."""
    is_row = "puzzle" in getattr(given, "keys", tuple)()
    is_one = is_row or isinstance(given, str | Mapping) or hasattr(given, "columns")
    items: Any = [given] if is_one or not isinstance(given, Iterable) else given
    sources: list[Source] = []
    puzzles = []
    for item in () if given is None else items:
        if hasattr(item, "columns"):
            sources.append(item)
        elif _is_path(item) or not isinstance(item, Iterable | Puzzle):
            sources.append(path_of(key, item))  # which refuses what is neither
        else:
            puzzles.append(item)
    return [*sources, puzzles] if puzzles else sources


def paths_among(sources: Iterable[Source]) -> list[Path]:
    return [source for source in sources if isinstance(source, Path)]


def dataset_of(key: str, given: Given) -> Path | InMemory:
    """The folder that the argument `key` names, or else its puzzles with their grades."""
    if isinstance(given, str | os.PathLike) or not isinstance(given, Iterable):
        return path_of(key, given)  # type: ignore[arg-type]
    name = "the DataFrame" if hasattr(given, "columns") else "the list"
    return InMemory(_own_rows(given) or _graded_rows(given, name), name)


def opened(dataset: Path | InMemory) -> Dataset:
    return Dataset(dataset) if isinstance(dataset, Path) else dataset


def _is_path(item: Any) -> bool:
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    if item.strip("./") and os.path.exists(item):  # noqa: PTH110 (pathlib raises for a long name)
        return True
    from factory.reading.reader import is_puzzle_itself

    return not is_puzzle_itself(item)


def _own_rows(frame: Any) -> pa.Table | None:
    """A DataFrame's own columns, if it has a dataset's and they still belong to its puzzles."""
    from factory.pipeline.answers import identified
    from factory.reading.reader import read_records

    if {*SCHEMA.names} <= {*getattr(frame, "columns", ())} and len(frame):
        with suppress(pa.ArrowException, ValueError):
            rows = pa.Table.from_pandas(
                frame[SCHEMA.names].astype({"level": object}), SCHEMA, False
            )
            stated = zip(rows["id"].to_pylist(), rows["solution"].to_pylist(), strict=True)
            is_sound = {*rows["level"].to_pylist()} <= {*LEVELS} and not rows["order"].null_count
            if is_sound and list(stated) == list(identified(read_records(frame))):
                return rows.replace_schema_metadata()
    return None


def _graded_rows(puzzles: Any, name: str) -> pa.Table:
    """A puzzle without exactly one solution is refused, since a dataset could not hold it."""
    from factory.pipeline.answers import grade_records
    from factory.reading.reader import read_records

    rows, order = [], name.removeprefix("the ")
    for answer in grade_records(read_records(puzzles), None):
        if "reason" in answer:
            raise FactoryError(f"{name}, puzzle {answer['line']}: {answer['reason']}")
        rows.append({key: answer[key] for key in PUZZLE_COLUMNS} | {"order": order, "batch": 0})
    return pa.Table.from_pylist(rows, SCHEMA)

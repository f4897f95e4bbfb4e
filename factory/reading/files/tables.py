"""Workbooks, arrays, Parquet files and datasets. Each imports its library only when called."""

import itertools
import json
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from factory.errors import FactoryError
from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.written import GRIDS, SIDES
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.faults import BrokenFile
from factory.reading.fields import FACTS, Roles, means_solution, roles_of
from factory.reading.files import sheets
from factory.reading.text.sections import read_text
from factory.reading.values.search import board_of, boards_within, read_items

_BATCH_ROWS = 4096


def read_workbook(path: Path, grid: Variant | None) -> Iterator[Board]:
    """XLSX, XLS or ODS. The rows of each sheet are read as lines."""
    for sheet, rows in itertools.groupby(sheet_rows(path), lambda row: row[0]):
        for board in read_text(_with_margins(row[1:] for row in rows), grid):
            yield board._replace(part=sheet)


def _with_margins(rows: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A sheet ends at its last value, but a grid's last row or column may be blank.

    So an empty one is added, unless the sheet is just a grid's size as it is.
    """
    number, width, starts_empty = 0, 0, False
    for number, line in rows:
        width = line.count("\t") + 1
        starts_empty = starts_empty or (number == 1 and not line.strip())
        if 0 < CLASSIC.cells - width < CLASSIC.side:
            line += "\t" * (CLASSIC.cells - width)
        yield number, line + "\t" * (CLASSIC.side < width < 2 * max(SIDES) and width not in SIDES)
    if not (starts_empty and number in SIDES):
        yield number + 1, "\t" * (width - 1)


def sheet_rows(path: Path) -> Iterator[tuple[str, int, str]]:
    """Each row as a line with tabs, after its sheet's name and its number."""
    command = [sys.executable, "-P", sheets.__file__, str(limits.SHEET_MEMORY)]
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with path.open("rb") as file, subprocess.Popen(command, stdin=file, **pipes) as program:
        try:
            for line in program.stdout or ():
                sheet, number, text = json.loads(line) if line[-1:] == b"\n" else (None, 0, "")
                if sheet is None:
                    raise FactoryError(f"a damaged, locked or oversized workbook: {text}")
                yield sheet, number, text
            if program.wait():
                limit = f"needs more than the limit of {limits.SHEET_MEMORY:,} bytes"
                raise FactoryError(f"a damaged workbook, or one that {limit}; save it as CSV")
        finally:
            program.kill()


def read_array(path: Path, grid: Variant | None) -> Iterator[Board]:
    """A NumPy file: one board, or a board or a pair of them in each item."""
    array = np.atleast_1d(_loaded(lambda: np.load(path, mmap_mode="r")))
    array = array[..., 0] if array.ndim > 2 and array.shape[-1] == 1 else array  # as a net's input
    if array.nbytes > len(array) * limits.VALUE_CHARACTERS // 8:
        raise BrokenFile(1, limits.TOO_LARGE)
    items = (np.asarray(item).tolist() for item in array) if array.nbytes else iter(())
    yield from read_items(enumerate(items, start=1), grid)


def read_columns(path: Path, grid: Variant | None, roles: Roles) -> Iterator[Board]:
    """NumPy's archive of arrays as a table, where one has the puzzles and others their rules."""
    with _loaded(lambda: np.load(path)) as archive:
        arrays = _loaded(lambda: [(it, archive[it]) for it in (roles.puzzle, *roles.beside)])
    puzzles = np.atleast_1d(arrays[0][1])
    is_one = puzzles.dtype.kind not in "US" and len({*puzzles.shape}) == 1 and puzzles.size in GRIDS
    count = 0 if is_one else len(puzzles)
    for at in range(count or 1):
        row = {key: it[at] if count and it.shape[:1] == (count,) else it for key, it in arrays}
        yield board_of({name: it.tolist() for name, it in row.items()}, at + 1, grid)


def _loaded(load: Callable[[], Any]) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return load()
    except Exception as error:  # a header is parsed as Python, and fails in as many ways
        objects = FactoryError("a NumPy file of Python objects; save it as numbers or text")
        raise objects if "object" in str(error).lower() else _damaged("NumPy file", error) from None


def read_parquet(path: Path, grid: Variant | None, weigh: Callable[[int], None]) -> Iterator[Board]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as table:
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            weigh(sum(group.total_byte_size for group in groups))
            batches = table.iter_batches(_BATCH_ROWS, columns=_columns_needed(table, grid))
            yield from _read_rows(batches, grid)
    except (pa.ArrowException, OSError, OverflowError, UnicodeDecodeError) as error:
        raise _damaged("Parquet file", error) from None


def read_dataset(folder: Path) -> Iterator[Board]:
    from factory.dataset.reader import Dataset

    return _read_rows(Dataset(folder).batches(columns=["puzzle", *FACTS]), None)


def _damaged(kind: str, error: object) -> FactoryError:
    return FactoryError(f"a damaged {kind}: {str(error).strip() or 'it cannot be read'}")


def _columns_needed(table: Any, grid: Variant | None) -> list[Any] | None:
    """All, unless a column holds what its name promises, and not, say, each puzzle's number."""
    roles = roles_of(tuple(table.schema_arrow.names))
    batch = next(table.iter_batches(16, columns=[roles.puzzle]), None) if roles.puzzle else None
    values = batch.column(0).to_pylist() if batch else []
    if not any(board_of(value, 0, grid).is_open for value in values):
        return None
    nested = (it.name for it in table.schema_arrow if it.type.num_fields > 1)  # as of options
    answers = filter(means_solution, table.schema_arrow.names) if roles.rules else ()
    return [roles.puzzle, *{*roles.beside, *nested, *answers} - {roles.puzzle}]


def _read_rows(batches: Iterable[Any], grid: Variant | None) -> Iterator[Board]:
    lists = (it.to_pylist() if it.num_columns > 1 else it[0].to_pylist() for it in batches)
    rows = itertools.chain.from_iterable(lists)
    for number, row in enumerate(rows, start=1):
        yield from boards_within(row, number, grid) or [board_of(row, number, grid)]

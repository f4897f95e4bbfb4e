"""The one reader: from a file, a dataset, a list, standard input or a puzzle itself, to records."""

import io
import itertools
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from factory.errors import FactoryError
from factory.puzzle.kind import Kind
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.written import GRIDS, as_text, quoted
from factory.reading.board import Board
from factory.reading.companions import puzzles_among
from factory.reading.faults import BrokenFile
from factory.reading.fields import roles_of
from factory.reading.files import tables
from factory.reading.files.formats import File
from factory.reading.files.streams import Stream
from factory.reading.programs.codes import read_code
from factory.reading.record import Record, to_records
from factory.reading.text.markup import plain
from factory.reading.text.shape import shape_of
from factory.reading.values.search import board_of, boards_within, unless_one_board

ARGUMENT = "argument"  # the source of a puzzle that was given in place of a file
STANDARD_INPUT = "standard input"


def read_records(
    source: Any, size: int | None = None, variant: str | None = None
) -> Iterator[Record]:
    """Every puzzle in a source, sound or not, in order and in flat memory.

    A source that does not exist is refused at the call; one that is unusable, when it is read.
    """
    asked = Kind.of(size, variant)
    if asked.size:
        Variant.of(asked.size, asked.variant or CLASSIC.name)  # refuses windoku at 6x6
    if isinstance(source, str | os.PathLike):
        return _read_named(source, asked)
    if isinstance(source, bytes | bytearray):
        return _records(ARGUMENT, _read_open(io.BytesIO(source), asked), asked)
    if hasattr(source, "read"):
        return _records(str(getattr(source, "name", "file")), _read_open(source, asked), asked)
    if isinstance(source, Puzzle | Position | Mapping):
        return _records(ARGUMENT, boards_within(source, 1, asked.grid), asked)
    if isinstance(source, Iterable):
        return to_records("list", _read_list(source, asked), asked)
    raise FactoryError(f"{quoted(source)} is not a path, an open file, a puzzle or a list of them")


def read_puzzles(source: Any, size: int | None = None, variant: str | None = None) -> list[Any]:
    """The puzzles in a file, a dataset, an open file or a list.

    A classic 9x9 is 81 characters with `.` for a blank, and any other kind is a `Puzzle`. `size`
    and `variant` speak for records that do not name their own. Raises `FactoryError`, which names
    the place, at the first record that is not a puzzle.
    """
    puzzles = []
    for record in read_records(source, size, variant):
        if record.reason or record.puzzle is None:
            raise FactoryError(f"{record.place}: {record.reason}")
        puzzles.append(record.puzzle.clues if record.puzzle.variant == CLASSIC else record.puzzle)
    return puzzles


def _read_named(source: str | os.PathLike[str], asked: Kind) -> Iterator[Record]:
    if source == "-":
        return _records(STANDARD_INPUT, _read_standard_input(asked), asked)
    name = os.path.expanduser(source)  # noqa: PTH111 (pathlib raises for a name as long as a grid)
    if os.path.isdir(name):  # noqa: PTH112
        return to_records(name, tables.read_dataset(Path(name)))
    if os.path.exists(name):  # noqa: PTH110
        return _records(name, _read_file(Path(name), asked), asked)
    if isinstance(source, str) and is_puzzle_itself(source):
        return _records(ARGUMENT, _read_open(io.StringIO(source), asked), asked)
    raise FactoryError(f"{name}: no such file, and not a puzzle")


def is_puzzle_itself(argument: str) -> bool:
    """Whether an argument is an attempt at a puzzle, rather than the name of a missing file."""
    text, classic = plain(argument), shape_of(CLASSIC)
    if re.search(rf"{classic.cell}{{{classic.most}}}|^https?://|({'|'.join(Kind._fields)})=", text):
        return True
    if read_code(1, text) or (len(text) > CLASSIC.cells and len(text) in GRIDS):
        return True
    cells, letters = len(classic.cells_in(text)), len(re.findall("[A-WYZa-wyz]", text))
    is_file_name = re.search(r"\.[a-wyz]\w{1,9}$", text, re.IGNORECASE)
    is_mostly_cells = cells > 4 * letters or "\n" in argument or cells >= CLASSIC.cells
    return cells >= min(GRIDS) and is_mostly_cells and not is_file_name


def _records(source: str, boards: Iterable[Board], asked: Kind) -> Iterator[Record]:
    records = to_records(source, puzzles_among(boards), asked)
    try:
        yield from (first := list(itertools.islice(records, 1)))
        yield from records
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise FactoryError(f"cannot read {source}: {cause}") from error
    except FactoryError as error:
        joint = ", " if isinstance(error, BrokenFile) else ": "
        raise FactoryError(f"{source}{joint}{error}") from None
    if not first:
        grid = asked.grid or CLASSIC
        expected = f"{grid.cells} cells on a line, or {grid.side} rows"
        raise FactoryError(f"{source}: no puzzle found; expected {expected}")


def _read_standard_input(asked: Kind) -> Iterator[Board]:
    file = sys.stdin.buffer
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        logging.getLogger("factory").info("Type or paste puzzles, then %s on a new line.", keys)
        file = io.BytesIO(file.read())  # a terminal reports its end only once
    yield from _read_open(file, asked)


def _read_file(path: Path, asked: Kind) -> Iterator[Board]:
    with path.open("rb") as file:
        yield from File(Stream.of(file), asked.grid, path).boards()


def _read_open(file: IO[Any], asked: Kind) -> Iterator[Board]:
    if getattr(file, "closed", False):
        raise FactoryError("the file is closed")
    yield from File(Stream.of(file), asked.grid).boards()


def _read_list(items: Any, asked: Kind) -> Iterator[Board]:
    """A board for each item, or for each row of a DataFrame. An item may also be a file's path."""
    if hasattr(items, "columns"):
        keys = tuple(map(as_text, items.columns))
        rows = items.itertuples(index=False, name=None)
        is_grid = len(keys) == len(items) and not roles_of(keys).puzzle
        items = rows if is_grid else (dict(zip(keys, row, strict=True)) for row in rows)
    numbered = enumerate(items, start=1)
    has_paths = isinstance(items, list | tuple) and any(map(_is_path, items[:1]))
    whole, rest = ([], numbered) if has_paths else unless_one_board(numbered, asked.grid)
    yield from whole
    for number, item in rest:
        board = board_of(item, number, asked.grid)
        if board.fault and _is_path(item):
            path = Path(item)
            boards = tables.read_dataset(path) if path.is_dir() else _read_file(path, asked)
            yield from (it._replace(part=it.part or str(item)) for it in puzzles_among(boards))
        else:
            yield board


def _is_path(item: Any) -> bool:
    is_name = isinstance(item, os.PathLike) or (isinstance(item, str) and item.strip("./"))
    return bool(is_name) and os.path.exists(item)  # noqa: PTH110

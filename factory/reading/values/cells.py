"""One board from a list: of cells, of rows, or of clues with their places."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from factory.errors import FactoryError
from factory.puzzle.variant import BLANK, CLASSIC, SIZES, SYMBOLS, Variant
from factory.puzzle.written import (
    GRIDS,
    SIDES,
    as_text,
    flattened,
    is_missing,
    plain_value,
    quoted,
    symbols_of,
)
from factory.reading.board import Board, grid_with, is_blank, position
from factory.reading.faults import ROUNDED, shape_fault
from factory.reading.play import FLAGS
from factory.reading.programs.objects import by_index, cells_of, is_cell_object, place_of, placed
from factory.reading.text.markup import plain
from factory.reading.text.shape import shape_of
from factory.words import counted

FEWEST_CELLS = min(GRIDS)  # a shorter list of small numbers is no attempt at a board
_FLAT_FLAGS = CLASSIC.size**3
_NUMBER = int | float
_SMALLEST, _LARGEST = GRIDS[FEWEST_CELLS], max(SIZES)


def is_board(items: Sequence[Any], grid: Variant | None, *, promised: bool = False) -> bool:
    """Whether a list is one board, of any size, rather than a list of boards or of other things.

    Where a board is `promised`, even a few cells or rows are an attempt at one.
    """
    if _one_hot(items):
        return True
    if not items or len(items) > max(GRIDS):
        return False
    if all(map(place_of, items)):
        return len(items) >= (grid.size - 1 if grid else FEWEST_CELLS)
    are_rows = all(map(_is_row, items))
    if are_rows and _are_smallest_puzzles(items, grid):
        return False
    if promised:
        return are_rows or all(map(is_part, items))
    cells = [cell for row in items for cell in row] if are_rows else items
    return (
        len(cells) >= FEWEST_CELLS
        and 4 * sum(map(_is_cell, cells)) >= 3 * len(cells)
        and any(it != {} for it in cells)
    )


def is_part(value: Any) -> bool:
    is_flags = isinstance(value, list) and all(
        isinstance(it, list) and {*map(as_text, it)} <= FLAGS for it in value
    )
    return _is_cell(value) or _is_row(value) or (is_flags and len(value) in SIZES)


def is_huge(value: Any) -> bool:
    return isinstance(value, int | float) and 1e50 < value < 10.0 ** (CLASSIC.cells + 1)


def read_cells(value: Any, grid: Variant | None) -> Board:
    if is_huge(value):
        raise FactoryError(ROUNDED)
    cells = flattened(value) if isinstance(value, str) else None
    if cells and (len(cells) in GRIDS or shape_of(grid or CLASSIC).cell_run.fullmatch(value)):
        return Board(0, symbols_of(cells, grid_with(len(cells), grid)))
    if not isinstance(value, list | tuple):
        raise FactoryError(
            f"{'nothing' if is_missing(value) else quoted(value)} in place of a puzzle"
        )
    items = [plain_value(item) for item in value] if _has_arrays(value) else value
    if flagged := _one_hot(items):
        items = list(flagged)
    elif items and all(map(place_of, items)) and not _is_square(items):
        places = {place for place in map(place_of, items) if place}
        is_whole = len({row for row, _ in places}) * len({it for _, it in places}) == len(places)
        items = placed(items, grid or GRIDS.get(len(places) * is_whole, CLASSIC))
    elif indexed := by_index(items, grid or CLASSIC):
        items = indexed
    elif items and all(isinstance(row, list | tuple) or _is_row(row) for row in items):
        items = _cells_in_rows([_row_cells(row) for row in items], grid or CLASSIC)
    if any(issubclass(kind, Mapping) for kind in set(map(type, items))):
        return position(cells_of(items))
    if not any(map(is_blank, items)):
        items = [None if as_text(it) == "-1" else it for it in items]
    items = [plain(it) if isinstance(it, str) and not it.isascii() else it for it in items]
    return Board(0, symbols_of(items, grid_with(len(items), grid)))


def _one_hot(items: Sequence[Any]) -> str:
    """The cells of a board that has a flag for each digit of each cell, and perhaps for a blank.

    The digits are the last axis, unless they clash that way and not as the first.
    """
    depth, first = 0, items
    while isinstance(first, list | tuple) and first:
        depth, first = depth + 1, first[0]
    is_possible = depth == 3 or (depth == 2 and len(items) in GRIDS) or len(items) == _FLAT_FLAGS
    try:
        flags = np.asarray(items if is_possible and as_text(first) in FLAGS else [], float)
    except (TypeError, ValueError, OverflowError):
        return ""
    size = next((it for it in SIZES if flags.size in (it**3, it**3 + it**2)), 0)
    if (
        not size
        or (depth > 1 and flags.shape.count(size) + flags.shape.count(size**2) < depth - 1)
        or not np.isin(flags, (0, 1)).all()
    ):
        return ""
    boards = []
    for cells in (flags.reshape(size**2, -1), flags.reshape(-1, size**2).T):
        if cells.shape[1] > size:  # the commonest is the blank
            cells = np.delete(cells, cells.sum(axis=0).argmax(), axis=1)
        if cells.sum(axis=1).max() <= 1:
            boards.append(
                Board(0, "".join((BLANK + SYMBOLS)[int(it)] for it in cells @ range(1, size + 1)))
            )
    return max(boards, key=lambda board: board.is_sound, default=Board(0, "")).cells or ""


def _has_arrays(items: Sequence[Any]) -> bool:
    return bool(items) and hasattr(items[0], "tolist")


def _is_square(items: Sequence[Any]) -> bool:
    return all(isinstance(row, list | tuple) and len(row) == len(items) for row in items)


def _is_cell(value: Any) -> bool:
    if isinstance(value, _NUMBER):
        return not abs(value) > _LARGEST
    if isinstance(value, str):
        return len(value) <= 2
    return is_missing(value) or is_cell_object(value)


def _is_row(value: Any) -> bool:
    if isinstance(value, str):
        is_word = len(value) > 4 and value.strip("xX").isalpha() and not value.isupper()
        return _SMALLEST.side <= len(value) <= _LARGEST and not is_word
    return (
        isinstance(value, list | tuple)
        and len(value) <= _LARGEST
        and 2 * sum(map(_is_cell, value)) > len(value)
        and not any(len(cell) > _LARGEST for cell in value if isinstance(cell, str))
    )


def _are_smallest_puzzles(rows: Sequence[Any], grid: Variant | None) -> bool:
    """Sixteen cells are a 4x4 puzzle or a row of a 16x16, and the symbols tell which."""
    if any(len(row) != _SMALLEST.cells for row in rows):
        return False
    if grid or len(rows) != _SMALLEST.cells:
        return grid == _SMALLEST or (not grid and not _has_larger_symbols(rows))
    return not _has_larger_symbols(rows)


def _has_larger_symbols(rows: Sequence[Any]) -> bool:
    clues = [as_text(cell).removesuffix(".0") for row in rows for cell in row if not is_blank(cell)]
    return 2 * sum(clue not in _SMALLEST.symbols for clue in clues) > len(clues)


def _row_cells(row: Sequence[Any]) -> Sequence[Any]:
    """In a row of text, spaces are blanks unless they part cells that are written out."""
    if isinstance(row, str) and ("|" in row or len(row) not in SIDES or set(row) & set(".0")):
        words = row.replace("|", " ").split()
        return words if len(words) in SIDES and max(map(len, words)) <= 2 else "".join(words)
    return row


def _cells_in_rows(rows: list[Sequence[Any]], expected: Variant) -> list[Any]:
    lengths = tuple(map(len, rows))
    is_overlapping = any(lengths == shape_of(it).row_lengths for it in (expected, *GRIDS.values()))
    if not is_overlapping and (set(lengths) != {len(rows)} or len(rows) not in SIDES):
        if len(set(lengths)) == 1:
            raise FactoryError(shape_fault(len(rows), lengths[0], expected))
        side = len(rows) if len(rows) in SIDES else expected.side
        at = next(at for at, length in enumerate(lengths) if length != side)
        raise FactoryError(f"row {at + 1} has {counted(lengths[at], 'cell')}, not {side}")
    return [cell for row in rows for cell in row]

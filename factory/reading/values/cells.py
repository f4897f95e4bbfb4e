"""One board from a list: of cells, of rows, of flags, or of clues with their places."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from factory.errors import FactoryError
from factory.puzzle.variant import BLANK, CLASSIC, SIZES, SYMBOLS, Variant
from factory.puzzle.written import GRIDS, SIDES, as_text, flattened, is_missing, quoted, symbols_of
from factory.reading.board import Board, grid_with, is_blank, position
from factory.reading.faults import ROUNDED, shape_fault
from factory.reading.play import FLAGS
from factory.reading.programs.objects import cells_of, is_cell_object, place_of, placed
from factory.reading.text.markup import plain
from factory.reading.text.shape import shape_of
from factory.words import counted

FEWEST_CELLS = min(GRIDS)  # a shorter list of small numbers is no attempt at a board
_UNEVEN = [shape_of(grid).row_lengths for grid in GRIDS.values() if grid.rules]
_SMALLEST, _LARGEST = GRIDS[FEWEST_CELLS], max(SIZES)


def is_board(items: Sequence[Any], grid: Variant | None, *, promised: bool = False) -> bool:
    """Whether a list is one board, of any size, rather than a list of boards or of other things.

    Where a board is `promised`, even a few cells or rows are an attempt at one.
    """
    if (flagged := _one_hot(items)) or not 0 < len(items) <= max(GRIDS):
        return bool(flagged)
    if all(map(place_of, items)):
        return len(items) >= (grid.size - 1 if grid else FEWEST_CELLS)
    if (are_rows := all(map(_is_row, items))) and _are_smallest_puzzles(items, grid):
        return False
    if promised:
        return are_rows or all(map(is_part, items))
    cells = [cell for row in items for cell in row] if are_rows else items
    are_cells = 4 * sum(map(_is_cell, cells)) >= 3 * len(cells) and any(it != {} for it in cells)
    return len(cells) >= FEWEST_CELLS and are_cells


def is_part(value: Any) -> bool:
    """Whether a value is a cell or a row, be it a row of cells with a flag for each digit."""
    rows = value if isinstance(value, list) and len(value) in SIZES else [None]
    are_flags = (isinstance(it, list) and {*map(as_text, it)} <= FLAGS for it in rows)
    return _is_cell(value) or _is_row(value) or all(are_flags)


def is_huge(value: Any) -> bool:
    return isinstance(value, int | float) and 1e50 < value < 10.0 ** (CLASSIC.cells + 1)


def read_cells(value: Any, grid: Variant | None) -> Board:
    cells = flattened(value) if isinstance(value, str) else None
    if cells and (len(cells) in GRIDS or shape_of(grid or CLASSIC).cell_run.fullmatch(value)):
        return Board(0, symbols_of(cells, grid_with(cells, grid)))
    if not isinstance(value, list | tuple):
        what = "nothing" if is_missing(value) else quoted(value)
        raise FactoryError(ROUNDED if is_huge(value) else f"{what} in place of a puzzle")
    items = [it.tolist() if hasattr(it, "tolist") else it for it in value]
    if flagged := _one_hot(items):
        return Board(0, flagged)
    if len(items) > 3 and all(map(place_of, items)):
        items = placed(items, grid)
    elif items and all(isinstance(row, list | tuple) or _is_row(row) for row in items):
        items = _cells_in_rows([_row_cells(row) for row in items], grid or CLASSIC)
    if any(issubclass(kind, Mapping) for kind in set(map(type, items))):
        return position(cells_of(items))
    if not any(map(is_blank, items)):
        items = [None if as_text(it) in ("-1", "-1.0") else it for it in items]
    items = [plain(it) if isinstance(it, str) and not it.isascii() else it for it in items]
    return Board(0, symbols_of(items, grid_with(items, grid)))


def _one_hot(items: Sequence[Any]) -> str:
    """The cells of a board that has a flag for each digit of each cell, and perhaps for a blank.

    The digits are the last axis, unless they clash that way and not as the first.
    """
    shape, first, boards = list[int](), items, []
    while isinstance(first, list | tuple) and first:
        shape, first = [*shape, len(first)], first[0]
    for n in SIZES if len(shape) > 2 or len(items) > _LARGEST else ():
        ways = [way for k in (n, n + 1) for way in ([n, n, k], [k, n, n], [n * n, k], [k, n * n])]
        fits = shape in [*ways, [n**3], [n**3 + n**2]]
        with suppress(TypeError, ValueError, OverflowError):
            if fits and np.isin(flags := np.array(items, float), (0, 1)).all():
                for cells in (flags.reshape(n * n, -1), flags.reshape(-1, n * n).T):
                    blank = [cells.sum(axis=0).argmax()] * (cells.shape[1] > n)  # the commonest
                    if (cells := np.delete(cells, blank, axis=1)).sum(axis=1).max() <= 1:
                        digits = cells @ range(1, n + 1)
                        boards.append("".join((BLANK + SYMBOLS)[int(it)] for it in digits))
    return max(boards, key=lambda cells: Board(0, cells).is_sound, default="")


def _is_cell(value: Any) -> bool:
    if isinstance(value, int | float):
        return not abs(value) > _LARGEST
    return len(value) <= 2 if isinstance(value, str) else is_missing(value) or is_cell_object(value)


def _is_row(value: Any) -> bool:
    if isinstance(value, str):
        is_word = len(value) > 4 and value.strip("xX").isalpha() and not value.isupper()
        return _SMALLEST.side <= len(value) <= _LARGEST and not is_word
    if not isinstance(value, list | tuple) or len(value) > _LARGEST:
        return False
    is_short = not any(len(cell) > _LARGEST for cell in value if isinstance(cell, str))
    return is_short and 2 * sum(map(_is_cell, value)) > len(value)


def _are_smallest_puzzles(rows: Sequence[Any], grid: Variant | None) -> bool:
    """Sixteen cells are a 4x4 puzzle or a row of a 16x16, and the symbols tell which."""
    if (are_sixteen := all(len(row) == FEWEST_CELLS for row in rows)) and not grid:
        clues = [as_text(it).removesuffix(".0") for row in rows for it in row if not is_blank(it)]
        return 2 * sum(clue in _SMALLEST.symbols for clue in clues) >= len(clues)
    return are_sixteen and grid == _SMALLEST


def _row_cells(row: Sequence[Any]) -> Sequence[Any]:
    """In a row of text, spaces are blanks unless they part cells that are written out."""
    if isinstance(row, str) and ("|" in row or len(row) not in SIDES or set(row) & set(".0")):
        words = row.replace("|", " ").split()
        return words if len(words) in SIDES and max(map(len, words)) <= 2 else "".join(words)
    return row


def _cells_in_rows(rows: list[Sequence[Any]], expected: Variant) -> list[Any]:
    lengths, side = tuple(map(len, rows)), len(rows) if len(rows) in SIDES else expected.side
    if lengths in ((side,) * side, *_UNEVEN):
        return [cell for row in rows for cell in row]
    if len(set(lengths)) == 1:
        raise FactoryError(shape_fault(len(rows), lengths[0], expected))
    at = next(at for at, length in enumerate(lengths) if length != side)
    raise FactoryError(f"row {at + 1} has {counted(lengths[at], 'cell')}, not {side}")

"""A name for a puzzle that is the same however the puzzle is disguised.

A puzzle has 3,359,232 arrangements (transposing, and reordering bands, stacks and the lines within
them), times the relabellings of its digits. Rather than try them all, give each line a *colour*: a
hash of facts about it that no disguise can change. Only arrangements that sort the lines by colour
are tried, nearly always two; the least of them, with digits numbered as they first appear, is the
canonical form. Colours that tie cost time but never correctness.

Ids are stored in datasets and in books' lists, so nothing here may change its results.
"""

import hashlib
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from factory.compiled.jit import entry_kernel, inline_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.compiled.rng import scramble
from factory.puzzle.stack import Digits

_ROUNDS = 3  # of refining colours; each lets a cell's colour depend on cells one house further off
_ORDERS_OF_THREE = np.array(list(permutations(range(3))))
_ROWS, _COLUMNS, _BOXES, _DIGITS = range(4)


class _Work(Record):
    cell_colours: Ints = array(81, of=np.uint64)
    colours: Ints = array(4, 9, of=np.uint64)  # of each row, column, box and digit
    orders: Ints = array(2, 6**4, 9)  # the orders of rows, and of columns, that sort colours
    column_of: Ints = array(9, 10)  # where each row has each digit


def puzzle_ids(puzzles: Digits, solutions: Digits) -> list[str]:
    """A letter and 96 bits of hash for each puzzle; each must have exactly one solution."""
    forms = np.full(puzzles.shape, 255, np.uint8)
    _canonical_forms(_Work.zeros(), puzzles, solutions, forms)
    return [f"s{hashlib.blake2b(form, digest_size=12).hexdigest()}" for form in forms]


@entry_kernel
def _canonical_forms(
    works: Records[_Work], puzzles: Digits, solutions: Digits, forms: Digits
) -> None:
    work = works[0]
    for index in range(len(puzzles)):
        _colour(work, puzzles[index], solutions[index])
        row_orders = _sorting_orders(work.colours[_ROWS], work.orders[_ROWS])
        column_orders = _sorting_orders(work.colours[_COLUMNS], work.orders[_COLUMNS])
        for rows in work.orders[_ROWS][:row_orders]:
            for columns in work.orders[_COLUMNS][:column_orders]:
                _keep_least(puzzles[index], rows, 9, columns, 1, forms[index])
                _keep_least(puzzles[index], columns, 1, rows, 9, forms[index])


@kernel
def _colour(work: _Work, puzzle: Digits, solution: Digits) -> None:
    """Colour cells, then houses and digits by their cells, then cells by those, and so on.

    A cell starts from whether it is a clue, and from the number of rectangles with only two digits
    that it is a corner of, which tells lines apart even in a full grid. Sums ignore order, and rows
    and columns are treated alike, so no disguise shows.
    """
    cells, colours = work.cell_colours, work.colours
    for row in range(9):
        for column in range(9):
            work.column_of[row, solution[9 * row + column]] = column
            cells[9 * row + column] = 2 + (puzzle[9 * row + column] != 0)
    for row in range(9):
        for other in range(row):
            for column in range(9):
                across = work.column_of[other, solution[9 * row + column]]
                corner = np.uint64(2 * (solution[9 * row + across] == solution[9 * other + column]))
                cells[9 * row + column] += corner
                cells[9 * other + column] += corner
    for cell in range(81):
        cells[cell] = scramble(cells[cell])
    for turn in range(_ROUNDS):
        for kind in range(4):
            for member in range(9):
                colours[kind, member] = 0
        for row in range(9):
            for column in range(9):
                colour = cells[9 * row + column]
                colours[_ROWS, row] += colour
                colours[_COLUMNS, column] += colour
                colours[_BOXES, row // 3 * 3 + column // 3] += colour
                colours[_DIGITS, solution[9 * row + column] - 1] += colour
        for row in range(9 * (turn + 1 < _ROUNDS)):  # in the end only the lines' colours count
            for column in range(9):
                cell, lines = 9 * row + column, colours[_ROWS, row] + colours[_COLUMNS, column]
                mixed = scramble(cells[cell] ^ lines)
                mixed = scramble(mixed ^ colours[_BOXES, row // 3 * 3 + column // 3])
                cells[cell] = scramble(mixed ^ colours[_DIGITS, solution[cell] - 1])


@kernel
def _sorting_orders(colours: NDArray[np.uint64], orders: NDArray[np.int64]) -> int:
    """List each order of nine lines in which bands ascend by colour, as do the lines of each."""
    count = 0
    for bands in _ORDERS_OF_THREE:
        top, middle, bottom = 3 * bands[0], 3 * bands[1], 3 * bands[2]
        if not _total(colours, top) <= _total(colours, middle) <= _total(colours, bottom):
            continue
        for first in _ORDERS_OF_THREE:
            if not _ascends(colours, top, first):
                continue
            for second in _ORDERS_OF_THREE:
                if not _ascends(colours, middle, second):
                    continue
                for third in _ORDERS_OF_THREE:
                    if _ascends(colours, bottom, third):
                        for line in range(3):
                            orders[count, line] = top + first[line]
                            orders[count, 3 + line] = middle + second[line]
                            orders[count, 6 + line] = bottom + third[line]
                        count += 1
    return count


@inline_kernel
def _total(colours: NDArray[np.uint64], start: int) -> np.uint64:
    return colours[start] + colours[start + 1] + colours[start + 2]


@inline_kernel
def _ascends(colours: NDArray[np.uint64], start: int, order: NDArray[np.int64]) -> bool:
    return colours[start + order[0]] <= colours[start + order[1]] <= colours[start + order[2]]


@kernel
def _keep_least(
    puzzle: Digits,
    down: NDArray[np.int64],
    down_step: int,
    across: NDArray[np.int64],
    across_step: int,
    least: Digits,
) -> None:
    """Overwrite `least` with one arrangement of the puzzle, relabelled, if that sorts before it."""
    labels, labels_used = 0, 0  # four bits for each digit's new label
    is_less = False
    for cell in range(81):
        digit = puzzle[down[cell // 9] * down_step + across[cell % 9] * across_step]
        if digit and not labels >> 4 * digit & 15:
            labels_used += 1
            labels |= labels_used << 4 * digit
        label = labels >> 4 * digit & 15
        if not is_less and label > least[cell]:
            return
        is_less |= label < least[cell]
        least[cell] = label

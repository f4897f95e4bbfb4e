"""The least string among a puzzle's equivalents, with a blank lowest: its *minlex* form.

Collectors compare puzzles by it. A top row's digits are always relabelled 1, 2, 3..., so only its
pattern of clues matters, and a table gives the orders of columns that make that least. Under each
such top row, the other rows are chosen depth first, for as long as they are no worse than the best.
"""

from functools import cache
from itertools import permutations, product

import numpy as np

from factory.compiled.jit import entry_kernel, inline_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.puzzle.stack import Digits

_PUZZLES_A_CALL = 200
_WORST = 1 << 40  # above every row, which is a number with four bits for each cell
_COUNT_AT = 40  # labels have four bits for each digit, and above them the number in use


class _Work(Record):
    grid: Ints = array(9, 9)  # the puzzle, or its transpose
    best: Ints = array(10)  # the rows of the least arrangement so far
    rows: Ints = array(10)  # the row that is being tried at each depth
    labels: Ints = array(10)  # those that the rows above each depth have given out


def minlex_forms(puzzles: Digits) -> Digits:
    """The least arrangement of each board, in which no digit may be twice in a row or a column."""
    forms, work = np.empty_like(puzzles), _Work.zeros()
    for start in range(0, len(puzzles), _PUZZLES_A_CALL):
        part = slice(start, start + _PUZZLES_A_CALL)
        _least_forms(work, *_tables(), puzzles[part], forms[part])
    return forms


@cache
def _tables() -> tuple[Ints, Ints, Ints]:
    """The orders of columns; what each makes of each pattern of a row; and the least of those."""
    threes = list(permutations(range(3)))
    orders = np.array(
        [
            [3 * stack + line for stack, lines in zip(stacks, inner, strict=True) for line in lines]
            for stacks, *inner in product(threes, repeat=4)
        ]
    )
    clues = np.arange(1 << 9)[:, None] >> np.arange(9) & 1
    patterns = (clues @ (256 >> np.argsort(orders)).T).astype(np.int16)
    return orders, patterns, patterns.min(axis=1)


@entry_kernel
def _least_forms(
    works: Records[_Work], orders: Ints, patterns: Ints, least: Ints, puzzles: Digits, forms: Digits
) -> None:
    work = works[0]
    for index in range(len(puzzles)):
        puzzle, top = puzzles[index], _WORST
        for line in range(9):
            top = min(top, least[_pattern(puzzle, line, 9, 1)], least[_pattern(puzzle, line, 1, 9)])
        work.best[0] = _WORST
        for down, across in ((9, 1), (1, 9)):
            for cell in range(81):
                work.grid[cell // 9, cell % 9] = puzzle[cell // 9 * down + cell % 9 * across]
            for row in range(9):
                pattern = _pattern(puzzle, row, down, across)
                for order in range(len(orders) if least[pattern] == top else 0):
                    if patterns[pattern, order] == top:
                        _arrange_rows(work, row, orders[order])
        for cell in range(81):
            forms[index, cell] = work.best[cell // 9] >> 4 * (8 - cell % 9) & 15


@kernel
def _pattern(puzzle: Digits, line: int, down: int, across: int) -> int:
    pattern = 0
    for place in range(9):
        pattern |= (puzzle[line * down + place * across] != 0) << place
    return pattern


@kernel
def _arrange_rows(work: _Work, top: int, columns: Ints) -> None:
    """Improve on `work.best` with the arrangements that have this top row and order of columns."""
    work.rows[0] = top
    depth = int(_keeps_up(work, 0, columns))
    used = 1 << top
    work.rows[1] = top // 3 * 3 - 1
    while depth:
        work.rows[depth] += 1
        row = work.rows[depth]
        if depth == 9 or row == (work.rows[depth - 1] // 3 * 3 + 3 if depth % 3 else 9):
            depth -= 1
            used ^= 1 << work.rows[depth]
        elif not used >> row & 1 and _keeps_up(work, depth, columns):
            used |= 1 << row
            depth += 1
            work.rows[depth] = (row // 3 * 3 if depth % 3 else 0) - 1


@inline_kernel
def _keeps_up(work: _Work, depth: int, columns: Ints) -> bool:
    """Whether the row at a depth is as low as the best. If it is lower, it becomes the best."""
    labels, value = work.labels[depth], 0
    for place in range(9):
        digit = work.grid[work.rows[depth], columns[place]]
        if digit and not labels >> 4 * digit & 15:
            labels += 1 << _COUNT_AT
            labels |= labels >> _COUNT_AT << 4 * digit
        value |= (labels >> 4 * digit & 15) << 4 * (8 - place)
        if value > work.best[depth]:
            return False
    if value < work.best[depth]:
        work.best[depth], work.best[depth + 1] = value, _WORST
    work.labels[depth + 1] = labels
    return True

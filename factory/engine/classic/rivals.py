"""Tests on a set of clues taken from a known grid. A *rival* is another solution of those clues.

Knowing one solution is worth much. If the clues were enough before one was dropped, any rival must
differ in that very cell, so that digit can be ruled out from the start; and a rival is most often
close to the grid, so the grid's digits are guessed first.
"""

import numpy as np

from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.lanes import (
    LANES_PER_DIGIT,
    Board,
    for_every_digit,
    is_empty,
    load,
    store,
    tally,
)
from factory.compiled.records import Ints, Record, array
from factory.engine.classic.board import (
    CELL_SETS,
    DEAD,
    ROW_BITS,
    blank_board,
    cell_set,
    digit_places,
    digit_set,
    digits_in,
    first_digit,
    from_digits,
    houses_of,
    propagate_hastily,
    write_digits,
)
from factory.engine.classic.search import ENDLESS, FOUND, Search, begin, next_solution
from factory.puzzle.stack import Digits

_HASTE = 6


class Draft(Record):
    search: Search  # its guide is the grid
    blanks: Ints = array(LANES_PER_DIGIT, of=np.uint32)  # the set of cells that are not clues


@kernel
def start_draft(draft: Draft, grid: Board) -> None:
    """Begin with all 81 cells of a solved board as clues."""
    store(draft.search.guide, 0, grid)
    draft.search.haste = _HASTE
    for band in range(3):
        draft.blanks[band] = 0


@kernel
def load_draft(draft: Draft, puzzle: Digits, solution: Digits) -> None:
    start_draft(draft, from_digits(solution))
    for cell in range(81):
        if not puzzle[cell]:
            drop(draft, cell)


@kernel
def write_draft(draft: Draft, puzzle: Digits, solution: Digits) -> None:
    write_digits(draft.search.guide, solution)
    for row in range(9):
        clues = ~draft.blanks[row // 3] >> row % 3 * ROW_BITS
        for column in range(9):
            puzzle[9 * row + column] = solution[9 * row + column] * (clues >> column & 1)


@inline_kernel
def drop(draft: Draft, cell: int) -> None:
    draft.blanks[cell // 27] |= CELL_SETS[cell, cell // 27]


@inline_kernel
def restore(draft: Draft, cell: int) -> None:
    draft.blanks[cell // 27] &= ~CELL_SETS[cell, cell // 27]


@inline_kernel
def is_clue(draft: Draft, cell: int) -> bool:
    return not draft.blanks[cell // 27] & CELL_SETS[cell, cell // 27]


@inline_kernel
def grid_of(draft: Draft) -> Board:
    return load(draft.search.guide, 0)


@inline_kernel
def clue_board(draft: Draft) -> Board:
    """The clues, with every candidate in the blank cells."""
    return grid_of(draft) | blank_board() & for_every_digit(draft.blanks, 0)


@kernel
def is_needed(draft: Draft, cell: int) -> bool:
    """Whether the other clues have a solution with another digit in this clue's cell."""
    return has_swap(draft, cell) or has_rival(draft, cell)


@inline_kernel
def is_plainly_spare(draft: Draft, cell: int) -> bool:
    """Whether the other clues leave this one's cell no other digit, with no guess."""
    here = cell_set(cell)
    board = (clue_board(draft) | blank_board() & here) & ~(grid_of(draft) & here)
    return propagate_hastily(board, 1)[1] == DEAD


@kernel
def has_rival(draft: Draft, cell: int) -> bool:
    """Search for a solution with another digit in the cell, which counts as blank."""
    return has_rival_in(draft, clue_board(draft) | blank_board() & cell_set(cell), cell)


@inline_kernel
def has_rival_in(draft: Draft, board: Board, cell: int) -> bool:
    """Search a board's candidates for such a rival, and leave it in the search's `found`."""
    begin(draft.search, board & ~(grid_of(draft) & cell_set(cell)))
    return next_solution(draft.search, ENDLESS) == FOUND


@kernel
def has_swap(draft: Draft, cell: int) -> bool:
    """Whether swapping the cell's digit with one other, in some blank cells, gives a rival.

    Most rivals are of this kind, and they need no search. The cells of two digits fall into rings,
    linked by their houses, and a ring with no clue can be swapped. Each other digit's lanes grow
    its ring through the cell, which counts as blank, until it meets a clue or is whole.
    """
    grid, here = grid_of(draft), cell_set(cell)
    pairs = grid | tally(grid & digit_places(first_digit(digit_set(grid, cell))))[0]
    clues = ~(for_every_digit(draft.blanks, 0) | here)
    rings = blank_board() & here & ~grid
    hopeful = digits_in(rings)
    while True:
        grown = houses_of(rings) & pairs
        hopeful &= ~digits_in(grown & clues)
        if hopeful & ~digits_in(grown ^ rings) or not hopeful:
            return hopeful != 0
        rings = grown


@kernel
def is_unique(draft: Draft) -> bool:
    """Whether the grid is the only solution of the clues."""
    begin(draft.search, clue_board(draft))
    while next_solution(draft.search, ENDLESS) == FOUND:
        if not is_empty(load(draft.search.found, 0) ^ grid_of(draft)):
            return False
    return True

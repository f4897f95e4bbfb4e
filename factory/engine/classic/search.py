"""Depth-first search for solutions, on an explicit stack, so that it can pause and go on."""

import numpy as np

from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.lanes import LANES, Board, is_empty, load, store, tally
from factory.compiled.records import Ints, Record, array
from factory.engine.classic.board import (
    DEAD,
    SOLVED,
    candidate,
    digit_set,
    first_cell,
    first_digit,
    place,
    propagate_hastily,
)

FOUND, EXHAUSTED, GAVE_UP = range(3)
ENDLESS = 1 << 62


class Search(Record):
    untried: Ints = array(82, LANES, of=np.uint32)  # a stack of the alternatives to guesses
    found: Ints = array(LANES, of=np.uint32)  # the latest solution
    guide: Ints = array(LANES, of=np.uint32)  # candidates to guess before others
    depth: int
    haste: int  # for `propagate_hastily`: with a good guide, a guess is cheaper than a slow round


@inline_kernel
def begin(search: Search, board: Board) -> None:
    store(search.untried, 0, board)
    search.depth = 1


@inline_kernel
def guess(search: Search, board: Board, cell: int, digit: int) -> Board:
    """Place a digit, and stack the board without it for later."""
    store(search.untried, search.depth, board & ~candidate(cell, digit))
    search.depth += 1
    return place(board, cell, digit)


@kernel
def next_solution(search: Search, patience: int) -> int:
    """Search on to the next solution, but give up after `patience` dead ends."""
    while search.depth:
        search.depth -= 1
        board = load(search.untried, search.depth)
        while True:
            board, state = propagate_hastily(board, search.haste)
            if state == SOLVED:
                store(search.found, 0, board)
                return FOUND
            if state == DEAD:
                break
            cell = _narrow_cell(board)
            guided = digit_set(board & load(search.guide, 0), cell)
            digit = first_digit(guided if guided else digit_set(board, cell))
            board = guess(search, board, cell, digit)
        patience -= 1
        if patience == 0:
            return GAVE_UP
    return EXHAUSTED


@inline_kernel
def _narrow_cell(board: Board) -> int:
    """The first cell with two candidates, or failing that the first open cell."""
    _, open_cells, wide_cells = tally(board)
    pairs = open_cells & ~wide_cells
    return first_cell(open_cells if is_empty(pairs) else pairs)

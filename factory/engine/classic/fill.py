"""Random full grids."""

import numpy as np

from factory.compiled.bits import popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.lanes import LANES_PER_DIGIT, Board, tally
from factory.compiled.rng import Stream, below
from factory.engine.classic.board import (
    DEAD,
    OPEN,
    blank_board,
    digit_set,
    first_cell,
    first_digit,
    place,
    propagate_hastily,
)
from factory.puzzle.variant import CLASSIC

_DIAGONAL_BOXES = np.array([box.cells for box in CLASSIC.houses()[:9:4]])


@kernel
def random_grid(stream: Stream) -> Board:
    """Give each open cell in turn a random candidate, and start afresh at a dead end.

    Every grid can come out, though not with exactly equal odds; the census has its own sampler.
    """
    board = _diagonal_boxes(stream)
    while True:
        board, state = propagate_hastily(board, 1)
        if state == OPEN:
            cell = first_cell(tally(board)[1])
            board = place(board, cell, _random_digit(stream, digit_set(board, cell)))
        elif state == DEAD:
            board = _diagonal_boxes(stream)
        else:
            return board


@kernel
def _diagonal_boxes(stream: Stream) -> Board:
    """Deal the three boxes on the diagonal, which share no house and so need no check."""
    board = blank_board()
    for box in _DIAGONAL_BOXES:
        unused = digit_set(blank_board(), 0)  # in the top band, so each digit's first lane
        for cell in box:
            digit = _random_digit(stream, unused)
            unused ^= 1 << LANES_PER_DIGIT * (digit - 1)
            board = place(board, cell, digit)
    return board


@inline_kernel
def _random_digit(stream: Stream, digits: int) -> int:
    for _ in range(below(stream, popcount(digits))):
        digits &= digits - 1
    return first_digit(digits)

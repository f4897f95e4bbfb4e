"""Refute a layout of regions that no grid can fill, which a search would take hours to do.

A *placement* is a way to put one digit in every house. A full grid is as many placements as there
are digits, and each cell is in just one of them.
"""

import numpy as np
from numpy.typing import NDArray

from factory.puzzle.rules.board import Board

_LARGEST = 9  # a larger board has millions of placements


def is_unfillable(board: Board) -> bool:
    """Whether some cell is in no placement that a full grid could use. False proves nothing.

    If every placement through cell a goes through b, the two hold the same digit, so one through b
    alone is of no use. That is the law of leftovers for single cells, wherever they lie.
    """
    if board.size > _LARGEST:
        return False
    placements = _placements(board)
    while True:
        shared = placements.T @ placements  # [a, b]: the number through both
        if not shared.diagonal().all():
            return True
        is_tied = shared == shared.diagonal()  # [b, a]: whether a's all go through b
        is_useless = ((placements @ is_tied > 0) & (placements == 0)).any(axis=1)
        if not is_useless.any():
            return False
        placements = placements[~is_useless]


def _placements(board: Board) -> NDArray[np.float32]:
    """A row of ones and zeros for each, built up a row of the board at a time."""
    houses = np.zeros(board.size**2, np.int64)  # [cell]: a bit for each of its own
    for number, house in enumerate(board.houses):
        houses[list(house.cells)] |= 1 << number
    used, placements = np.zeros(1, np.int64), np.zeros((1, len(houses)), np.float32)
    for row, cells in enumerate(houses.reshape(board.size, -1)):
        earlier, column = np.nonzero(used[:, np.newaxis] & cells == 0)
        used, placements = used[earlier] | cells[column], placements[earlier]
        placements[np.arange(len(used)), row * board.size + column] = 1
    return placements[used == (1 << len(board.houses)) - 1]

"""The three forms that every rule is lowered to, which are all that the solver and grader know.

Tests and machines are turned into tables once and found again by identity, so they must be
functions that live as long as the program. Digits count from 1.
"""

import operator
from collections.abc import Callable, Hashable, Iterator
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from factory.puzzle.rules.board import Board, Cells

Test = Callable[[int, int], bool]

MOST_CELLS = 24  # in one part


class Pair(NamedTuple):
    """The digits of two cells pass a test."""

    cells: Cells
    test: Test


class Sum(NamedTuple):
    """The digits of the cells make a total, once the last few of them are subtracted."""

    cells: Cells
    total: int
    subtracted: int = 0


class Machine(NamedTuple):
    """A machine that reads the cells' digits in order ends in a state that it accepts.

    `step(state, digit)` gives the next state, or None to refuse. It need not watch for repeats:
    digits are kept apart wherever the cells see each other.
    """

    cells: Cells
    start: Hashable
    step: Callable[[Any, int], Hashable | None]
    accept: Callable[[Any], bool] = lambda state: True


Part = Pair | Sum | Machine


def along(cells: Cells, test: Test) -> Iterator[Pair]:
    """Each cell of a line and the next pass a test."""
    return (Pair(pair, test) for pair in pairwise(cells))


def all_different(cells: Cells, board: Board) -> Iterator[Pair]:
    """No digit repeats, even where no house says so."""
    apart = (pair for pair in combinations(cells, 2) if pair[1] not in board.peers[pair[0]])
    return (Pair(pair, operator.ne) for pair in apart)

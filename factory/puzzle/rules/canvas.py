"""A full grid on which a maker draws constraints, and the room that is left on it.

A constraint takes up *spots*: the centres of cells, the middles of edges, corners, and places in
the margin. No two take the same one, so lines never cross and no mark hides another. The exception
is a *hub*, such as a bulb, where several lines of one kind may start.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple, TypeVar

from factory.puzzle.rules.board import Board, Cells, Place, Point

_Item = TypeVar("_Item")


class _Step(NamedTuple):
    cell: int
    spots: frozenset[Point]  # those of that cell, and of the way there
    flanks: frozenset[int]  # the two cells that a diagonal step passes between
    reluctance: float


class Canvas:
    def __init__(self, board: Board, digits: Sequence[int], chance: Random) -> None:
        self.board, self.digits, self.chance = board, digits, chance
        self.taken: set[Point] = set()
        self.hubs: Counter[tuple[str, int]] = Counter()  # the lines of a kind that meet at a cell
        self.wanted: set[int] = set()  # if there are any, a new constraint must have one of them
        self._steps = _steps(board.size)

    def digits_of(self, cells: Cells) -> list[int]:
        return [self.digits[cell] for cell in cells]

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self.chance.random())

    def is_free(self, cell: int) -> bool:
        row, column = self.board.places[cell]
        return (row + 0.5, column + 0.5) not in self.taken

    def around(self, cell: int, *, corners: bool = True) -> list[int]:
        """The cells that touch one, in random order."""
        steps = self._steps[cell, cell]
        return self.shuffled(step.cell for step in steps if corners or not step.flanks)

    def onward(self, line: Cells) -> list[Cells]:
        """The line with one more cell at its end, in each way that there is room for."""
        random, own = self.chance.random, set(line)
        ways = [
            (random() + reluctance, cell)
            for cell, spots, flanks, reluctance in self._steps[line[-2:][0], line[-1]]
            if cell not in own and self.taken.isdisjoint(spots) and not (flanks and flanks <= own)
        ]
        return [(*line, cell) for _, cell in sorted(ways)]


@cache
def _steps(size: int) -> dict[Cells, list[_Step]]:
    """For a line's last two cells, its next steps. It never turns by more than a right angle."""
    found: dict[Cells, list[_Step]] = {}
    moves: list[Place] = list(product((-1, 0, 1), (-1, 0, 1)))
    for row, column, last in product(range(size), range(size), moves):
        if not (0 <= row - last[0] < size and 0 <= column - last[1] < size):
            continue
        cell = row * size + column
        found[cell - last[0] * size - last[1], cell] = steps = []
        for down, across in moves:
            is_inside = 0 <= row + down < size and 0 <= column + across < size
            if is_inside and (down or across) and down * last[0] + across * last[1] >= 0:
                spots = [(row + 0.5 + down * far, column + 0.5 + across * far) for far in (0.5, 1)]
                flanks = (cell + down * size, cell + across) if down and across else ()
                reluctance = 0.35 * bool(flanks) - 0.2 * ((down, across) == last)
                other = cell + down * size + across
                steps.append(_Step(other, frozenset(spots), frozenset(flanks), reluctance))
    return found

"""Draw constraints that a full grid meets. Each rule proposes its own; this says how many, where.

A type of constraint is *required* if a bare edge would say that none fits. Of the others, some are
drawn at every site, as a sandwich's numbers are, and the rest are *optional*.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random

from factory.puzzle.constraints import banned_pairs
from factory.puzzle.rules import RULES
from factory.puzzle.rules.board import Board, Cells, Point
from factory.puzzle.rules.canvas import Canvas
from factory.puzzle.rules.rule import ALL, Constraint, ConstraintType, sites_of
from factory.puzzle.variant import CLASSIC, Variant

Constraints = tuple[Constraint, ...]

_ROUNDS = 3  # over the grid, in search of room for the usual number


class Proposer:
    """Draws the constraints of one kind of puzzle."""

    def __init__(self, variant: Variant, chance: Random) -> None:
        self._variant, self._chance = variant, chance
        drawing = sum(bool(RULES[rule].types) for rule in variant.rules) + variant.has_cages
        self.required = {word for ban in variant.bans.values() for word in ban.unless}
        usual = {it: it.usual[drawing > 1] for it in variant.types.values()}
        free = [kind for kind in usual if kind.word not in self.required]
        scale = (variant.size / CLASSIC.size) ** 1.3 * 2 / max(2, drawing)
        self._everywhere = [kind for kind in free if usual[kind] == ALL]
        self.optional = {kind.word: usual[kind] * scale for kind in free if usual[kind] != ALL}

    def surplus(self, constraints: Constraints) -> float:
        """How many more of them are optional than is usual, as a share of that."""
        usual = sum(self.optional.values())
        return sum(it.kind in self.optional for it in constraints) / usual - 1 if usual else 0

    def cells_under(self, constraints: Constraints) -> list[int]:
        """Those where a digit would stand on a line or in a shape."""
        types, board = self._variant.types, self._variant.board()
        drawn = (it for it in constraints if it.kind in self.optional)
        return [cell for it in drawn for cell in _cells_under(types[it.kind], it.cells, board)]

    def draw(self, canvas: Canvas) -> Constraints:
        """About the usual number of each type, spread over the boxes."""
        board = canvas.board
        drawn = [self._claim(canvas, mark) for mark in self._required(canvas)]
        boxes = (canvas.shuffled(house.cells) for house in board.houses[: board.size])
        cells = [cell for turn in zip(*canvas.shuffled(boxes), strict=True) for cell in turn]
        for kind in self._everywhere:
            drawn += self._fill(canvas, kind)
        for word, usual in self.optional.items():
            count = max(1, round(usual * (0.85 + 0.3 * self._chance.random())))
            drawn += self._add(canvas, self._variant.types[word], cells * _ROUNDS, count)
        return tuple(sorted(drawn))

    def rub_out(self, constraints: Constraints, cell: int) -> Constraints:
        """Without one or two that are near a cell, or perhaps none, and never a required one."""
        board, random = self._variant.board(), self._chance.random
        distances = [max(map(abs, board.step(cell, other))) for other in range(len(board.places))]
        nearest = sorted(
            (it for it in constraints if it.kind not in self.required),
            key=lambda it: min(map(distances.__getitem__, it.cells)) + 2.5 * random(),
        )
        count = self._chance.choice((0, 1, 1, 2) if self.optional else (1, 2, 3, 4))
        return tuple(it for it in constraints if it not in nearest[:count])

    def redraw(
        self, canvas: Canvas, kept: Constraints, cell: int, count: int, wanted: Iterable[int]
    ) -> Constraints:
        """With any that are missing, and up to so many optional ones on wanted cells near one."""
        drawn = [self._claim(canvas, it) for it in kept]
        for kind in self._everywhere:
            drawn += self._fill(canvas, kind)
        canvas.wanted.update(wanted)
        near = [cell, *canvas.around(cell)]
        near += [canvas.around(other)[0] for other in near[1:]]
        count += len(drawn)
        for word in canvas.shuffled(self.optional):
            drawn += self._add(canvas, self._variant.types[word], near, count - len(drawn))
        return tuple(sorted(drawn))

    def _required(self, canvas: Canvas) -> Iterator[Constraint]:
        """A mark on each pair that would break a ban. If two would do, either is as likely."""
        types, grid = self._variant.types, canvas.digits
        for ban in self._variant.bans.values():
            for pair in banned_pairs(self._variant, ban, ()) if ban.unless else ():
                if not ban.test(*(digits := (grid[pair[0]], grid[pair[1]]))):
                    marks = (Constraint(word, None, pair) for word in ban.unless)
                    yield self._chance.choice(
                        [it for it in marks if types[it.kind].holds(digits, it, canvas.board)]
                    )

    def _fill(self, canvas: Canvas, kind: ConstraintType) -> list[Constraint]:
        board, added = canvas.board, []
        for cells in sites_of(kind, board):
            is_free = canvas.taken.isdisjoint(_spots(kind, cells, board))
            if is_free and (found := kind.fitted(canvas, cells)):
                added.append(self._claim(canvas, found))
        return added

    def _add(
        self, canvas: Canvas, kind: ConstraintType, cells: Iterable[int], most: int
    ) -> list[Constraint]:
        added: list[Constraint] = []
        for cell in cells:
            if len(added) >= most:
                break
            if found := kind.propose(canvas, cell):
                added.append(self._claim(canvas, found))
        return added

    def _claim(self, canvas: Canvas, constraint: Constraint) -> Constraint:
        kind = self._variant.types[constraint.kind]
        canvas.taken.update(_spots(kind, constraint.cells, canvas.board))
        for cell in kind.hubs(constraint.cells):
            canvas.hubs[kind.word, cell] += 1
        return constraint


@lru_cache(maxsize=4096)
def _spots(kind: ConstraintType, cells: Cells, board: Board) -> frozenset[Point]:
    return frozenset(kind.spots(cells, board))


@lru_cache(maxsize=4096)
def _cells_under(kind: ConstraintType, cells: Cells, board: Board) -> list[int]:
    return [cell for cell in cells if board.centre(cell) in _spots(kind, cells, board)]

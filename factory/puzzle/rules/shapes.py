"""The shapes that constraints take: a line, a mark between two cells, a clue outside the grid."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, pairwise

from factory.puzzle.rules.board import Board, Cells, Place, Point
from factory.puzzle.rules.canvas import Canvas
from factory.puzzle.rules.glyphs import Glyph, Label, Stroke, shifted
from factory.puzzle.rules.parts import Pair, Part, Test
from factory.puzzle.rules.rule import Constraint, ConstraintType, FPuzzles
from factory.words import counted

ADJACENT = ((0, 1), (1, 0))
_KING_STEPS = {(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)} - {(0, 0)}

_MOST_PATHS = 60  # that are tried for one line
_MOST_AT_A_HUB = 3


def length_fault(cells: Cells, fewest: int, most: int) -> str | None:
    """What is wrong with a number of cells, or with one of them coming twice."""
    if not fewest <= len(cells) <= most:
        span = str(most) if fewest == most else f"{fewest} to {most}"
        return f"has {counted(len(cells), 'cell')}, and must have {span}"
    return "has a cell twice" if len(set(cells)) < len(cells) else None


def number_fault(number: int | None, possible: Collection[int]) -> str | None:
    if number is None:
        return "needs a number"
    if number in possible:
        return None
    least, most = min(possible), max(possible)
    return "has an impossible number" + f": it must be {least} to {most}" * (
        not least < number < most
    )


class Line(ConstraintType):
    """A line that moves by king's steps."""

    pen: Stroke  # its look, without points
    fpuzzles = FPuzzles(is_add_on=True)
    shortest = 2
    is_directed = False  # whether it means something else when read from the other end
    may_return = False  # whether it may meet a cell again, as a loop or a branch does
    lengths: tuple[int, ...] = (3, 4, 4, 5, 5, 6)  # that a maker aims for at 9x9, by their odds

    def longest(self, size: int) -> int:
        return size * size

    def fault(self, constraint: Constraint, board: Board) -> str | None:
        for start, end in pairwise(constraint.cells):
            if board.step(start, end) not in _KING_STEPS:
                return f"has cells that do not touch: {board.name(start)} and {board.name(end)}"
        cells = tuple(set(constraint.cells)) if self.may_return else constraint.cells
        wrong_length = length_fault(cells, self.shortest, self.longest(board.size))
        return wrong_length or super().fault(constraint, board)

    def normal(self, constraint: Constraint) -> Constraint:
        cells = constraint.cells
        ways = [cells] if self.is_directed else [cells, cells[::-1]]
        if cells[0] == cells[-1]:  # a loop may start anywhere
            ways = [
                way[start:-1] + way[: start + 1] for way in ways for start in range(len(way) - 1)
            ]
        return constraint._replace(cells=min(ways))

    def glyphs(self, constraint: Constraint, board: Board) -> Iterator[Glyph]:
        yield self.pen._replace(points=tuple(map(board.centre, constraint.cells)))

    def propose(self, canvas: Canvas, cell: int) -> Constraint | None:
        """A line from this cell, of a usual length or one less. A wanted one may be shorter."""
        if not (canvas.is_free(cell) or 0 < canvas.hubs[self.word, cell] < _MOST_AT_A_HUB):
            return None
        size, found = canvas.board.size, None
        aim = max(3, round(canvas.chance.choice(self.lengths) * size / 9))
        shortest = 3 if canvas.wanted else max(3, aim - 1)
        paths = self._paths(canvas, (cell,), min(aim, self.longest(size)))
        for cells in islice(paths, _MOST_PATHS):
            line = len(cells) >= shortest and self.fitted(canvas, cells)
            if line and not self.fault(line, canvas.board):
                found, shortest = line, len(cells) + 1
                if len(cells) >= aim:
                    break
        return found

    def _paths(self, canvas: Canvas, cells: Cells, longest: int) -> Iterator[Cells]:
        yield cells
        for longer in self.grown(canvas, cells) if len(cells) < longest else ():
            yield from self._paths(canvas, longer, longest)

    def grown(self, canvas: Canvas, cells: Cells) -> Iterator[Cells]:
        """The longer lines to try after this one."""
        for longer in canvas.onward(cells):
            if self.may_begin(canvas.digits_of(longer), longer, canvas.board):
                yield longer

    def may_begin(self, digits: Sequence[int], cells: Cells, board: Board) -> bool:
        """Whether a line that starts so is worth following, given that it was until its last cell.

        By default any short one is, and a longer one for as long as it holds.
        """
        line = Constraint(self.word, self.number_for(digits), cells)
        return len(cells) < 3 or self.holds(digits, line, board)

    def spots(self, cells: Cells, board: Board) -> Iterable[Point]:
        return [*map(board.centre, cells), *(board.centre(*step) for step in pairwise(cells))]


class Edge(ConstraintType):
    """A mark between two adjacent cells, whose digits pass a test."""

    def __init__(self, word: str, test: Test, usual: tuple[int, int], *look: Glyph) -> None:
        self.word, self.test, self.usual, self._look = word, test, usual, look

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        return self.test(*digits)

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        return [Pair(constraint.cells, self.test)]

    def glyphs(self, constraint: Constraint, board: Board) -> Iterable[Glyph]:
        centre = board.centre(*constraint.cells)
        return [glyph._replace(centre=centre) for glyph in self._look]  # type: ignore[call-arg]

    def fault(self, constraint: Constraint, board: Board) -> str | None:
        if fault := length_fault(constraint.cells, 2, 2):
            return fault
        if board.step(*sorted(constraint.cells)) not in ADJACENT:
            return "is not between cells that share an edge"
        return super().fault(constraint, board)

    def sites(self, board: Board) -> Iterable[Cells]:
        return board.pairs(ADJACENT)


class Outside(ConstraintType):
    """A number outside the grid, about the cells that it looks along, nearest first."""

    steps: tuple[Place, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
    fpuzzles = FPuzzles(fields=("cell", "value"), is_add_on=True)

    def numbers(self, size: int, length: int) -> Collection[int]:
        """Those that a line of this length can bear."""
        raise NotImplementedError

    def step(self, cells: Cells, board: Board) -> Place | None:
        """The way that the number looks, or None if the cells are not all that it would see."""
        row, column = board.places[cells[0]]
        for down, across in self.steps:
            is_outside = (row - down, column - across) not in board.cell_at
            if is_outside and board.ray(cells[0], (down, across)) == cells:
                return down, across
        return None

    def fault(self, constraint: Constraint, board: Board) -> str | None:
        if not self.step(constraint.cells, board):
            line = "diagonal" if all(self.steps[0]) else "row or column"
            return f"is not a whole {line}, in order from its number"
        return number_fault(constraint.number, self.numbers(board.size, len(constraint.cells)))

    def normal(self, constraint: Constraint) -> Constraint:
        return constraint

    def sites(self, board: Board) -> Iterable[Cells]:
        for (row, column), cell in board.cell_at.items():
            for down, across in self.steps:
                if (row - down, column - across) not in board.cell_at:
                    yield board.ray(cell, (down, across))

    def spots(self, cells: Cells, board: Board) -> Iterable[Point]:
        return [shifted(board.centre(cells[0]), board.step(*cells[:2]), -1)]

    def glyphs(self, constraint: Constraint, board: Board) -> Iterator[Glyph]:
        step = self.step(constraint.cells, board) or (0, 0)
        centre = shifted(board.centre(constraint.cells[0]), step, -0.92)
        yield Label(centre, str(constraint.number), 0.46)

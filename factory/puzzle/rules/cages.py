"""A cage's digits differ, and add up to its number if it has one.

A killer's cages cover the grid and all have sums. They are kept in a field of their own, which the
killer's propagator, rungs and ids read.
"""

from collections.abc import Iterable, Sequence

from factory.puzzle.rules.board import Board, Cells, Point
from factory.puzzle.rules.canvas import Canvas
from factory.puzzle.rules.glyphs import Glyph, Outline
from factory.puzzle.rules.parts import Part, Sum, all_different
from factory.puzzle.rules.rule import Constraint, ConstraintType, FPuzzles, Labels, Rule
from factory.words import counted


class _Cage(ConstraintType):
    word = "cage"
    usual, sizes = (14, 8), (2, 2, 2, 3, 3, 3, 4, 4, 5)
    fpuzzles = FPuzzles("killercage", ("cells", "value"))

    def number_for(self, digits: Sequence[int]) -> int:
        return sum(digits)

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        return len(set(digits)) == len(digits) and constraint.number in (None, sum(digits))

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        _, total, cells = constraint
        return [*all_different(cells, board), *([Sum(cells, total)] if total else [])]

    def glyphs(self, constraint: Constraint, board: Board) -> Iterable[Glyph]:
        return [Outline(tuple(sorted(constraint.cells)), str(constraint.number or ""))]

    def fault(self, constraint: Constraint, board: Board) -> str | None:
        _, total, cells = constraint
        if not 0 < len(cells) <= board.size:
            return f"has {counted(len(cells), 'cell')}, and there are {board.size} digits"
        if len(set(cells)) < len(cells):
            return "has a cell twice"
        if not board.is_connected(cells):
            return "is in pieces"
        least = len(cells) * (len(cells) + 1) // 2
        most = len(cells) * (board.size + 1) - least
        if total is None or least <= total <= most:
            return None
        return f"has an impossible sum: {counted(len(cells), 'digit')} can make {least} to {most}"

    def mirrored(self, constraint: Constraint, size: int) -> Constraint:
        _, total, cells = constraint
        return constraint._replace(number=total and (size + 1) * len(cells) - total)

    def propose(self, canvas: Canvas, cell: int) -> Constraint | None:
        """The more telling of two cages: that whose sum is further from the average."""
        size = canvas.board.size
        aim = max(2, round(canvas.chance.choice(self.sizes) * size / 9))
        cages = [self._grown(canvas, cell, aim) for _ in range(2)]
        cells = max(cages, key=lambda it: abs(2 * sum(canvas.digits_of(it)) - (size + 1) * len(it)))
        if len(cells) < 2 or not canvas.taken.isdisjoint(self.spots(cells, canvas.board)):
            return None
        return Constraint(self.word, sum(canvas.digits_of(cells)), cells)

    def _grown(self, canvas: Canvas, cell: int, aim: int) -> Cells:
        cage = {canvas.digits[cell]: cell}
        for _ in range(2 * aim * canvas.is_free(cell)):
            near = canvas.around(canvas.chance.choice([*cage.values()]), corners=False)
            for other in near if len(cage) < aim else ():
                if canvas.is_free(other) and cage.setdefault(canvas.digits[other], other) == other:
                    break
        return tuple(sorted(cage.values()))

    def spots(self, cells: Cells, board: Board) -> Iterable[Point]:
        """Its cells, and the corner beside its sum."""
        return [*map(board.centre, cells), board.places[min(cells)]]


CAGE = _Cage()
CAGES = Rule(types=(CAGE,), labels=Labels.MIRRORED, aliases=("cage",))
KILLER = Rule(needs="cages", labels=Labels.MIRRORED, excludes=("cages",), ipuz="killersudoku")

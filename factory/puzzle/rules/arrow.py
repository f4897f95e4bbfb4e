"""An arrow's circle is the sum of its shaft, on which digits may repeat."""

from collections.abc import Iterable, Iterator, Sequence

from factory.puzzle.rules.board import Board, Cells
from factory.puzzle.rules.glyphs import DARK, Disc, Glyph, Head, Stroke, shifted
from factory.puzzle.rules.parts import Part, Sum
from factory.puzzle.rules.rule import Constraint, FPuzzles, Rule
from factory.puzzle.rules.shapes import Line


class _Arrow(Line):
    word, pen, is_directed = "arrow", Stroke((), 0.045, DARK), True
    usual, lengths = (12, 7), (3, 3, 4, 4, 4, 5)
    fpuzzles = FPuzzles("arrow", ("cells", "lines"))

    def longest(self, size: int) -> int:
        return size + 1

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        return digits[0] == sum(digits[1:])

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        circle, *shaft = constraint.cells
        return [Sum((*shaft, circle), 0, subtracted=1)]

    def glyphs(self, constraint: Constraint, board: Board) -> Iterator[Glyph]:
        """The head stops short of the last cell's digit."""
        *points, last = map(board.centre, constraint.cells)
        step = board.step(*constraint.cells[-2:])
        tip = shifted(last, step, -0.22 if all(step) else -0.26)
        yield self.pen._replace(points=(*points, tip))
        yield Head(tip, step, 0.18, self.pen.width, DARK)
        yield Disc(points[0], 0.8, None, DARK)

    def may_begin(self, digits: Sequence[int], cells: Cells, board: Board) -> bool:
        return sum(digits[1:]) <= digits[0]

    def hubs(self, cells: Cells) -> Cells:
        return cells[:1]


ARROW = Rule(types=(_Arrow(),), aliases=("arrows",))

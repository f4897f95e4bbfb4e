"""An arrow's circle is the sum of its shaft, on which digits may repeat."""

from collections.abc import Iterable, Iterator, Sequence

from factory.puzzle.rules.board import Board
from factory.puzzle.rules.glyphs import DARK, WHITE, Disc, Glyph, Stroke, shifted
from factory.puzzle.rules.parts import Part, Sum
from factory.puzzle.rules.rule import Constraint, Rule
from factory.puzzle.rules.shapes import Line


class _Arrow(Line):
    word, pen, is_directed = "arrow", Stroke((), 0.05, DARK, has_head=True), True

    def longest(self, size: int) -> int:
        return size + 1

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        return digits[0] == sum(digits[1:])

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        circle, *shaft = constraint.cells
        return [Sum((*shaft, circle), 0, subtracted=1)]

    def glyphs(self, constraint: Constraint, board: Board) -> Iterator[Glyph]:
        *points, last = map(board.centre, constraint.cells)
        tip = shifted(last, board.step(*constraint.cells[-2:]), 0.2)
        yield self.pen._replace(points=(*points, tip))
        yield Disc(points[0], 0.8, WHITE, DARK)


ARROW = Rule(types=(_Arrow(),), aliases=("arrows",))

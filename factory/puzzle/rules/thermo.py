"""Digits rise strictly from a thermometer's bulb. One that branches is several with one stem."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import lt

from factory.puzzle.rules.board import Board, Cells
from factory.puzzle.rules.glyphs import Disc, Glyph, Stroke
from factory.puzzle.rules.parts import Part, along
from factory.puzzle.rules.rule import Constraint, FPuzzles, Labels, Rule
from factory.puzzle.rules.shapes import Line


class _Thermo(Line):
    word, pen, is_directed = "thermo", Stroke((), 0.3), True
    usual, lengths = (9, 5), (3, 4, 4, 5, 5, 6, 6, 7)
    fpuzzles = FPuzzles("thermometer")

    def longest(self, size: int) -> int:
        return size

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        return all(a < b for a, b in pairwise(digits))

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        return along(constraint.cells, lt)

    def glyphs(self, constraint: Constraint, board: Board) -> Iterator[Glyph]:
        yield from super().glyphs(constraint, board)
        yield Disc(board.centre(constraint.cells[0]), 0.8)

    def mirrored(self, constraint: Constraint, size: int) -> Constraint:
        return constraint._replace(cells=constraint.cells[::-1])

    def may_begin(self, digits: Sequence[int], cells: Cells, board: Board) -> bool:
        return digits[-2] < digits[-1]

    def hubs(self, cells: Cells) -> Cells:
        return cells[:1]


THERMO = Rule(
    types=(_Thermo(),), labels=Labels.MIRRORED, aliases=("thermos", "thermometer", "thermometers")
)

"""A square holds an even digit, and a disc an odd one. A bare cell says nothing."""

from collections.abc import Iterable, Sequence

from factory.puzzle.rules.board import Board, Cells
from factory.puzzle.rules.glyphs import Disc, Glyph
from factory.puzzle.rules.parts import Machine, Part
from factory.puzzle.rules.rule import Constraint, ConstraintType, FPuzzles, Labels, Rule
from factory.puzzle.rules.shapes import length_fault

_WORDS = ("even", "odd")


class _Parity(ConstraintType):
    usual = (10, 4)
    fpuzzles = FPuzzles(fields=("cell",))

    def __init__(self, remainder: int) -> None:
        self.word, self._remainder = _WORDS[remainder], remainder

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        return digits[0] % 2 == self._remainder

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        return [Machine(constraint.cells, self._remainder, self._step)]

    @staticmethod
    def _step(remainder: int, digit: int) -> int | None:
        return remainder if digit % 2 == remainder else None

    def glyphs(self, constraint: Constraint, board: Board) -> Iterable[Glyph]:
        return [Disc(board.centre(*constraint.cells), 0.72, is_square=not self._remainder)]

    def fault(self, constraint: Constraint, board: Board) -> str | None:
        return length_fault(constraint.cells, 1, 1) or super().fault(constraint, board)

    def mirrored(self, constraint: Constraint, size: int) -> Constraint:
        return constraint._replace(kind=_WORDS[(size + 1 - self._remainder) % 2])

    def sites(self, board: Board) -> Iterable[Cells]:
        return zip(range(len(board.places)))


EVEN_ODD = Rule(
    types=(_Parity(0), _Parity(1)),
    labels=Labels.MIRRORED,
    givens=lambda size: size - 2,  # all but one of the even digits, and of the odd
    aliases=("odd-even", "parity"),
)

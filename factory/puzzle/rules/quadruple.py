"""Each digit in a circle appears in the four cells round it, as often as it is listed."""

from collections import Counter
from collections.abc import Iterable, Sequence

from factory.puzzle.rules.board import Board, Cells
from factory.puzzle.rules.glyphs import BLACK, WHITE, Disc, Glyph, Label, shifted
from factory.puzzle.rules.parts import Machine, Part
from factory.puzzle.rules.rule import Constraint, ConstraintType, FPuzzles, Labels, Rule
from factory.puzzle.rules.shapes import length_fault


def _listed(constraint: Constraint) -> list[int]:
    return sorted(map(int, str(constraint.number)))


class _Quadruple(ConstraintType):
    word = "quadruple"
    usual = (12, 6)
    fpuzzles = FPuzzles("quadruple", ("cells", "values"))

    def number_for(self, digits: Sequence[int]) -> int:
        return int("".join(map(str, sorted(digits))))

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        return Counter(_listed(constraint)) <= Counter(digits)

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        owed = "".join(map(str, _listed(constraint)))
        return [Machine(constraint.cells, owed, self._step, self._accept)]

    def figures(self, constraint: Constraint, board: Board) -> dict[str, list[int]]:
        return {"listed": _listed(constraint)}

    @staticmethod
    def _step(owed: str, digit: int) -> str:
        return owed.replace(str(digit), "", 1)

    @staticmethod
    def _accept(owed: str) -> bool:
        return not owed

    def glyphs(self, constraint: Constraint, board: Board) -> Iterable[Glyph]:
        centre, text = board.centre(*constraint.cells), "".join(map(str, _listed(constraint)))
        rows = [(text, 0.0)] if len(text) < 3 else [(text[:2], -0.11), (text[2:], 0.11)]
        labels = [Label(shifted(centre, (down, 0)), row, 0.25) for row, down in rows]
        return [Disc(centre, 0.64, WHITE, BLACK), *labels]

    def fault(self, constraint: Constraint, board: Board) -> str | None:
        corner, *others = sorted(constraint.cells)
        if fault := length_fault(constraint.cells, 4, 4):
            return fault
        if [board.step(corner, cell) for cell in others] != [(0, 1), (1, 0), (1, 1)]:
            return "is not on the four cells round a corner"
        counts = Counter(_listed(constraint) if constraint.number else [0])
        if counts.total() > 4 or not 1 <= min(counts) <= max(counts) <= board.size:
            return f"must list one to four digits from 1 to {board.size}"
        return "lists a digit more than twice" if max(counts.values()) > 2 else None

    def mirrored(self, constraint: Constraint, size: int) -> Constraint:
        digits = [size + 1 - digit for digit in _listed(constraint)]
        return constraint._replace(number=self.number_for(digits))

    def normal(self, constraint: Constraint) -> Constraint:
        return super().normal(constraint)._replace(number=self.number_for(_listed(constraint)))

    def sites(self, board: Board) -> Iterable[Cells]:
        return [(first, first + 1, last - 1, last) for first, last in board.pairs([(1, 1)])]


QUADRUPLE = Rule(
    types=(_Quadruple(),), labels=Labels.MIRRORED, aliases=("quadruples", "quad", "quads")
)

"""A cage's digits differ, and add up to its number if it has one.

A killer's cages cover the grid and all have sums. They are kept in a field of their own, which the
killer's propagator, rungs and ids read.
"""

from collections.abc import Iterable, Sequence

from factory.puzzle.rules.board import Board
from factory.puzzle.rules.glyphs import Glyph, Outline
from factory.puzzle.rules.parts import Part, Sum, all_different
from factory.puzzle.rules.rule import Constraint, ConstraintType, Labels, Rule
from factory.words import counted


class _Cage(ConstraintType):
    word = "cage"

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


CAGE = _Cage()
CAGES = Rule(types=(CAGE,), labels=Labels.MIRRORED, aliases=("cage",))
KILLER = Rule(needs="cages", labels=Labels.MIRRORED, excludes=("cages",))

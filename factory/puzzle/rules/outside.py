"""Numbers outside the grid: sandwiches, skyscrapers, X-sums and little killers."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate

from factory.puzzle.rules.board import Board, Cells
from factory.puzzle.rules.glyphs import BLACK, Glyph, Head, Label, Stroke, shifted
from factory.puzzle.rules.parts import Machine, Part, Sum
from factory.puzzle.rules.rule import ALL, Constraint, FPuzzles, Labels, Rule
from factory.puzzle.rules.shapes import Outside

_State = tuple[int, int, int]


class _Sandwich(Outside):
    """The sum of the digits between the 1 and the highest digit, which are the *crusts*."""

    word = "sandwich"
    usual = (ALL, 8)
    fpuzzles = FPuzzles("sandwichsum", ("cell", "value"))

    def number_for(self, digits: Sequence[int]) -> int:
        first, last = sorted((digits.index(min(digits)), digits.index(max(digits))))
        return sum(digits[first + 1 : last])

    def numbers(self, size: int, length: int) -> Collection[int]:
        most = sum(range(2, size))
        return set(range(most + 1)) - {1, most - 1}

    def figures(self, constraint: Constraint, board: Board) -> dict[str, list[int]]:
        """How many digits the filling can have."""
        digits, total = range(2, board.size), constraint.number or 0
        spans = ((sum(digits[:n]), sum(digits[::-1][:n])) for n in range(len(digits) + 1))
        return {"lengths": [n for n, (least, most) in enumerate(spans) if least <= total <= most]}

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        start = board.size, 0, constraint.number
        return [Machine(constraint.cells, start, self._step)]

    @staticmethod
    def _step(state: _State, digit: int) -> _State | None:
        size, crusts, owed = state
        if digit in (1, size):
            return (size, crusts + 1, owed) if crusts == 0 or (crusts, owed) == (1, 0) else None
        if crusts != 1:
            return state
        return (size, crusts, owed - digit) if digit <= owed else None

    def normal(self, constraint: Constraint) -> Constraint:
        return constraint._replace(cells=tuple(sorted(constraint.cells)))

    def sites(self, board: Board) -> Iterable[Cells]:
        """Above the grid and to its left."""
        return [cells for cells in super().sites(board) if cells[0] < cells[-1]]


class _Skyscraper(Outside):
    """How many digits are higher than all before them."""

    word = "skyscraper"
    usual = (22, 10)

    def number_for(self, digits: Sequence[int]) -> int:
        return len(set(accumulate(digits, max)))

    def numbers(self, size: int, length: int) -> Collection[int]:
        return range(1, size + 1)

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        return [Machine(constraint.cells, (0, constraint.number), self._step, self._accept)]

    @staticmethod
    def _step(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
        highest, owed = state
        if digit < highest:
            return state
        return (digit, owed - 1) if owed else None

    @staticmethod
    def _accept(state: tuple[int, int]) -> bool:
        return state[1] == 0


class _XSum(Outside):
    """The sum of as many digits as the first of them says."""

    word = "x-sum"
    usual = (11, 7)

    def number_for(self, digits: Sequence[int]) -> int:
        return sum(digits[: digits[0]])

    def numbers(self, size: int, length: int) -> Collection[int]:
        return range(1, sum(range(size + 1)) + 1)

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        return [Machine(constraint.cells, (None, constraint.number), self._step)]

    @staticmethod
    def _step(state: tuple[int | None, int], digit: int) -> tuple[int, int] | None:
        """The state is the number of digits still to add, once that is known, and their sum."""
        left, owed = state
        if left == 0:
            return 0, 0
        left, owed = (left or digit) - 1, owed - digit
        return (left, owed) if (owed > 0 if left else owed == 0) else None


class _LittleKiller(Outside):
    """The sum of a diagonal, on which digits may repeat."""

    word, steps = "little-killer", ((1, 1), (1, -1), (-1, 1), (-1, -1))
    usual = (14, 5)
    fpuzzles = FPuzzles("littlekillersum", ("cell", "cells", "direction", "value"))

    def number_for(self, digits: Sequence[int]) -> int:
        return sum(digits)

    def numbers(self, size: int, length: int) -> Collection[int]:
        return range(length, length * size + 1)

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        return [Sum(constraint.cells, constraint.number or 0)]

    def glyphs(self, constraint: Constraint, board: Board) -> Iterator[Glyph]:
        step = self.step(constraint.cells, board) or (0, 0)
        tail, tip, label = (
            shifted(board.centre(constraint.cells[0]), step, -far) for far in (0.8, 0.59, 1.04)
        )
        yield Stroke((tail, tip), 0.03, BLACK)
        yield Head(tip, step, 0.14, 0.03)
        yield Label(label, str(constraint.number), 0.42)

    def normal(self, constraint: Constraint) -> Constraint:
        return constraint._replace(cells=tuple(sorted(constraint.cells)))

    def mirrored(self, constraint: Constraint, size: int) -> Constraint:
        whole = (size + 1) * len(constraint.cells)
        return constraint._replace(number=whole - (constraint.number or 0))

    def sites(self, board: Board) -> Iterable[Cells]:
        """Each diagonal from one of its ends, so that all the arrows on a side point one way."""
        found = {}
        for cells in (cells for cells in super().sites(board) if len(cells) > 1):
            (row, column), (down, across) = board.places[cells[0]], board.step(*cells[:2])
            if (row if down == across else column) in (0, board.size - 1):
                found[frozenset(cells)] = cells
        return found.values()


SANDWICH = Rule(
    types=(_Sandwich(),),
    givens=lambda size: 1,  # the two crusts can swap
    hides=("skyscraper", "x-sum"),
    aliases=("sandwiches",),
)
SKYSCRAPER = Rule(types=(_Skyscraper(),), hides=("x-sum",), aliases=("skyscrapers",))
X_SUM = Rule(types=(_XSum(),), aliases=("x-sums",))
LITTLE_KILLER = Rule(types=(_LittleKiller(),), labels=Labels.MIRRORED, aliases=("little-killers",))

"""Lines that read the same from either end: whispers, renbans, palindromes and the rest.

In colour they differ by custom. In grey each has a stroke of its own.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, groupby, pairwise
from operator import eq

from factory.puzzle.rules.board import Board, Cells
from factory.puzzle.rules.canvas import Canvas
from factory.puzzle.rules.glyphs import DARK, Disc, Glyph, Stroke
from factory.puzzle.rules.parts import (
    MOST_CELLS,
    Machine,
    Pair,
    Part,
    Sum,
    Test,
    all_different,
    along,
)
from factory.puzzle.rules.rule import Constraint, FPuzzles, Labels, Rule
from factory.puzzle.rules.shapes import Line

_MID = "#bbbbbb"  # a broken line has less ink than a solid one, so it is darker


def whisper_gap(size: int) -> int:
    """The least difference between neighbours on a whisper."""
    return (size + 1) // 2


@cache
def _apart_by(gap: int) -> Test:
    return lambda a, b: abs(a - b) >= gap


class _Whisper(Line):
    word, pen, may_return = "whisper", Stroke((), 0.14, _MID, "#7ce87c", "dashed"), True
    usual, lengths = (9, 5), (3, 4, 5, 5, 6, 7, 8)
    fpuzzles = FPuzzles("whispers", ("lines", "value"), whisper_gap, is_add_on=True)

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        return all(abs(a - b) >= whisper_gap(board.size) for a, b in pairwise(digits))

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        return along(constraint.cells, _apart_by(whisper_gap(board.size)))

    def figures(self, constraint: Constraint, board: Board) -> dict[str, int]:
        return {"gap": whisper_gap(board.size)}

    def may_begin(self, digits: Sequence[int], cells: Cells, board: Board) -> bool:
        return abs(digits[-2] - digits[-1]) >= whisper_gap(board.size)


class _Renban(Line):
    """The digits make a run, in any order."""

    word, pen, may_return = "renban", Stroke((), 0.22, _MID, "#f296f2", "double"), True
    usual, lengths = (11, 6), (3, 3, 4, 4, 4, 5, 6)

    def longest(self, size: int) -> int:
        return size

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        least = min(digits)
        return set(digits) == set(range(least, least + len(set(constraint.cells))))

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        cells = tuple(dict.fromkeys(constraint.cells))
        start = len(cells), 1, board.size
        return [*all_different(cells, board), Machine(cells, start, self._step)]

    @staticmethod
    def _step(state: tuple[int, int, int], digit: int) -> tuple[int, int, int] | None:
        """The state is the run's length, and the least and the greatest digit still in reach."""
        length, least, greatest = state
        if not least <= digit <= greatest:
            return None
        return length, max(least, digit - length + 1), min(greatest, digit + length - 1)

    def may_begin(self, digits: Sequence[int], cells: Cells, board: Board) -> bool:
        """The run may lack one digit, for a later cell to bring."""
        return digits[-1] not in digits[:-1] and max(digits) - min(digits) <= len(digits)


class _Palindrome(Line):
    word, pen = "palindrome", Stroke((), 0.16)
    usual, lengths = (4, 3), (5, 7, 7, 9, 9)
    fpuzzles = FPuzzles("palindrome")

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        return list(digits) == list(digits)[::-1]

    def lower(self, constraint: Constraint, board: Board) -> list[Pair]:
        cells = constraint.cells
        return [Pair((cells[at], cells[-1 - at]), eq) for at in range(len(cells) // 2)]

    def fault(self, constraint: Constraint, board: Board) -> str | None:
        for (first, second), _ in self.lower(constraint, board):
            if second in board.peers[first]:
                return f"mirrors {board.name(first)} onto {board.name(second)}, which it sees"
        return super().fault(constraint, board)

    def grown(self, canvas: Canvas, cells: Cells) -> Iterator[Cells]:
        """It grows from its middle, at both ends at once."""
        for longer in canvas.onward(cells):
            for both in canvas.onward(longer[::-1]):
                if canvas.digits[both[0]] == canvas.digits[both[-1]]:
                    yield both


class _Between(Line):
    """Each inner digit lies strictly between those of the two ends."""

    word, pen, shortest = "between", Stroke((), 0.05, DARK), 3
    usual, lengths = (11, 6), (3, 4, 4, 5, 5, 6)
    fpuzzles = FPuzzles("betweenline")

    def longest(self, size: int) -> int:
        return min(size * size, MOST_CELLS)

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        low, high = sorted((digits[0], digits[-1]))
        return all(low < digit < high for digit in digits[1:-1])

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        first, *inner, last = constraint.cells
        return [Machine((first, last, *inner), (), self._step)]

    @staticmethod
    def _step(ends: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
        if len(ends) < 2:
            return tuple(sorted((*ends, digit)))
        return ends if ends[0] < digit < ends[1] else None

    def glyphs(self, constraint: Constraint, board: Board) -> Iterator[Glyph]:
        yield from super().glyphs(constraint, board)
        for end in (constraint.cells[0], constraint.cells[-1]):
            yield Disc(board.centre(end), 0.8, None, DARK)

    def may_begin(self, digits: Sequence[int], cells: Cells, board: Board) -> bool:
        return (digits[-1] - digits[0]) * (digits[1] - digits[0]) > 0

    def hubs(self, cells: Cells) -> Cells:
        return cells[0], cells[-1]


class _RegionSum(Line):
    """Box borders cut the line into segments with equal sums. Each visit to a box counts alone."""

    word, pen = "region-sum", Stroke((), 0.16, _MID, "#5cd3ff", "dotted")
    usual, lengths = (8, 4), (4, 4, 5, 5, 6, 6, 7, 7, 9)
    fpuzzles = FPuzzles("regionsumline", is_add_on=True, also=("regionsum",))

    def _segments(self, cells: Cells, board: Board) -> list[Cells]:
        return [tuple(segment) for _, segment in groupby(cells, board.box_of.get)]

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        digit_in = dict(zip(constraint.cells, digits, strict=True))
        segments = self._segments(constraint.cells, board)
        return len({sum(digit_in[cell] for cell in segment) for segment in segments}) == 1

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        """Segments in a row would do, but a few more sums carry a bound along at once."""
        segments = sorted(self._segments(constraint.cells, board), key=len)
        pairs = combinations(segments, 2) if len(segments) <= 4 else pairwise(segments)
        return [Sum(first + second, 0, len(second)) for first, second in pairs]

    def fault(self, constraint: Constraint, board: Board) -> str | None:
        is_inside = len(self._segments(constraint.cells, board)) < 2
        return super().fault(constraint, board) or ("stays in one box" if is_inside else None)

    def grown(self, canvas: Canvas, cells: Cells) -> Iterator[Cells]:
        """A short segment says most beside a long one: so high digits first, and low ones after."""
        box_of, random = canvas.board.box_of, canvas.chance.random

        def reluctance(way: Cells) -> float:
            digit = canvas.digits[way[-1]]
            is_first = box_of[way[-1]] == box_of[way[0]]
            return (canvas.board.size + len(way) - digit if is_first else digit) + 3 * random()

        return iter(sorted(super().grown(canvas, cells), key=reluctance))

    def propose(self, canvas: Canvas, cell: int) -> Constraint | None:
        is_high = 2 * canvas.digits[cell] > canvas.board.size + 1
        return super().propose(canvas, cell) if is_high else None

    def may_begin(self, digits: Sequence[int], cells: Cells, board: Board) -> bool:
        """It never comes back to a box, since solvers disagree on what that would mean."""
        sums: dict[int, int] = {}
        for cell, digit in zip(cells, digits, strict=True):
            box = board.box_of[cell]
            sums[box] = sums.pop(box, 0) + digit
        *closed, last = sums.values()
        if box != board.box_of[cells[-2]] and last != digits[-1]:
            return False
        return not closed or last <= closed[0] == closed[-1]


WHISPER = Rule(
    types=(_Whisper(),),
    labels=Labels.BLIND,
    aliases=("whispers", "german-whisper", "german-whispers"),
)
RENBAN = Rule(types=(_Renban(),), labels=Labels.BLIND, aliases=("renbans",))
PALINDROME = Rule(types=(_Palindrome(),), labels=Labels.FREE, aliases=("palindromes",))
BETWEEN = Rule(types=(_Between(),), labels=Labels.BLIND, aliases=("between-line", "between-lines"))
REGION_SUM = Rule(types=(_RegionSum(),), aliases=("region-sum-line", "region-sum-lines"))

"""Singles on a board that is not the ladder's own: one with candidates left, or a player's."""

from collections.abc import Collection, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from factory.grading.finding import Finding, Pattern, Singles, claim_of
from factory.grading.patterns.singles import BOX_RATING, LAST_CELL_RATING, LINE_RATING, LOG_CLAIM
from factory.grading.wording.grounds import Candidate
from factory.grading.wording.houses import houses_around, peers
from factory.puzzle.puzzle import Position
from factory.puzzle.scale import TECHNIQUES
from factory.puzzle.step import Claim
from factory.puzzle.variant import BLANK, SYMBOLS

SINGLES = ("hidden-single", "naked-single")
NAKED_RATING = TECHNIQUES["naked-single"].lowest


class Single(NamedTuple):
    rating: float
    houses: tuple[int, ...]  # the one that it is hidden in, or none if it is naked
    cell: int
    digit: int


class Board:
    """Pencil marks in plain Python, on which singles are found and placed."""

    def __init__(self, start: Position, left: Collection[Candidate] = ()) -> None:
        self._puzzle = start.puzzle
        self._entries = list(start.entries or BLANK * len(start.puzzle.clues))
        self.marks = [{*digits} for digits in start.candidates or ()]
        for cell, digit in left:
            self.marks[cell].add(digit)

    def single(self, cell: int, digit: int) -> Single | None:
        """The easiest way in which the cell is this digit, if it is a single."""
        marks, ways = self.marks, []
        for number, house in houses_around(self._puzzle, cell):
            others = [marks[other] for other in house.cells if marks[other] and other != cell]
            if not others:
                return Single(LAST_CELL_RATING, (number,), cell, digit)
            if not any(digit in digits for digits in others):
                rating = BOX_RATING if house.kind in ("box", "region") else LINE_RATING
                ways.append(Single(rating, (number,), cell, digit))
        if len(marks[cell]) == 1:
            ways.append(Single(NAKED_RATING, (), cell, digit))
        return min(ways, default=None)

    def place(self, cell: int, digit: int) -> None:
        self._entries[cell] = SYMBOLS[digit - 1]
        self.marks[cell].clear()
        for peer in peers(self._puzzle, cell):
            self.marks[peer].discard(digit)

    def finding(self, single: Single) -> Finding:
        """A single that this board has, as the kernels would report it."""
        rating, houses, cell, digit = single
        marks = tuple(map(frozenset, self.marks))
        return Finding(
            technique=SINGLES[not houses],
            rating=rating,
            form=0,
            effects=[Claim(cell, digit, True)],
            pattern=Pattern([*houses], [], [cell], [digit]),
            trace=[],
            position=Position(self._puzzle, "".join(self._entries), marks),
            candidates=list(map(sorted, marks)),
            extras=[],
            branches=[],
        )


class Run:
    """Singles that the ladder took one after another.

    With candidates left on the board, one may have to wait for the others, or be found in another
    way, though in none rated above `ceiling`.
    """

    def __init__(self, steps: list[Finding | Singles], ceiling: float) -> None:
        self._steps, self._ceiling = steps, ceiling

    def after(self, left: set[Candidate]) -> set[Candidate] | None:
        """Those still left afterwards, or None if the singles do not come out with them there."""
        board, count = Board(self._start, left), 0
        for _ in self._place_all(board):
            left, count = {it for it in left if it[1] in board.marks[it[0]]}, count + 1
            if not left:
                return left
        return left if count == len(self._placements) else None

    def taken_with(self, left: Collection[Candidate]) -> list[Finding | Singles]:
        if not left:
            return self._steps
        singles = list(self._place_all(Board(self._start, left)))
        return [Singles(list(singles), partial(self._finding, singles, left))]

    def _place_all(self, board: Board) -> Iterator[Single]:
        """Place the first that is a single, for as long as one is."""
        waiting = [*self._placements]
        while True:
            found = (board.single(*placement) for placement in waiting)
            single = next((it for it in found if it and it.rating <= self._ceiling), None)
            if single is None:
                return
            waiting.remove((single.cell, single.digit))
            board.place(single.cell, single.digit)
            yield single

    def _finding(self, singles: list[Single], left: Collection[Candidate], place: int) -> Finding:
        board = Board(self._start, left)
        for single in singles[:place]:
            board.place(single.cell, single.digit)
        return board.finding(singles[place])

    @cached_property
    def _start(self) -> Position:
        first = self._steps[0]
        return (first.unpack(0) if isinstance(first, Singles) else first).position

    @cached_property
    def _placements(self) -> list[Candidate]:
        claims: list[Claim] = []
        for step in self._steps:
            if isinstance(step, Singles):
                claims += [claim_of(key[LOG_CLAIM]) for key in step.keys]
            else:
                claims += step.effects
        return [(cell, digit) for cell, digit, _ in claims]

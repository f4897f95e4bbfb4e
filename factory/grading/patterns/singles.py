"""Singles.

A house holds every digit, so a digit with one place left in it goes there: a *hidden single*.
A cell holds some digit, so a cell with one candidate left takes it: a *naked single*.
"""

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import entry_kernel, inline_kernel, kernel
from factory.compiled.records import Ints, Records
from factory.grading.board.capacity import WORD
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import COLUMN, EXTRA
from factory.grading.board.hint import CODES, HOUSE, NO_HOUSE, Hint, assert_that, clear, conclude
from factory.grading.board.marks import ON, Marks, statement
from factory.grading.board.solve import PATTERNS, STUCK, Solve, take

HIDDEN_SINGLE, NAKED_SINGLE = CODES["hidden-single"], CODES["naked-single"]
LAST_CELL_RATING, BOX_RATING, LINE_RATING = 1.0, 1.2, 1.5
# The columns of a log of singles. The last is the first of one for each cell.
LOG_HOUSE, LOG_CLAIM, LOG_TENTHS, LOG_CANDIDATES = range(4)
_HOUSE_BITS = 8
_NONE = 4 << _HOUSE_BITS


@kernel
def find_hidden_single(marks: Marks, hint: Hint) -> None:
    """The last open cell of a house comes first, then boxes, then lines; and extra houses last."""
    geo = geometry_of(marks)
    if hint.gathering:
        _gather_hidden_singles(marks, hint)
        return
    best = _NONE
    for house in range(geo.houses):
        turn = 2 * (house >= geo.first[EXTRA]) + (popcount(marks.open[house]) != 1)
        best = min(best, turn << _HOUSE_BITS | house | _NONE * (marks.lone[house] == 0))
    if best < _NONE:
        house = best & (1 << _HOUSE_BITS) - 1
        _place(marks, hint, house, lowest(marks.lone[house]))
        rating = BOX_RATING if house < geo.first[COLUMN] else LINE_RATING
        hint.rating = rating if best >> _HOUSE_BITS & 1 else LAST_CELL_RATING


@inline_kernel
def _gather_hidden_singles(marks: Marks, hint: Hint) -> None:
    end = geometry_of(marks).houses
    for first in range(0, end, WORD):
        houses = 0
        for bit in range(min(WORD, end - first)):
            houses |= (marks.lone[first + bit] != 0) << bit
        while houses:
            house = first + lowest(houses)
            houses &= houses - 1
            digits = marks.lone[house]
            while digits:
                _place(marks, hint, house, lowest(digits))
                digits &= digits - 1


@inline_kernel
def _place(marks: Marks, hint: Hint, house: int, digit: int) -> None:
    place = marks.places[house, digit]
    assert_that(hint, statement(geometry_of(marks).cell_at[house, lowest(place)], digit, ON))
    conclude(hint, HIDDEN_SINGLE, house, place, 1 << digit)


@kernel
def find_naked_single(marks: Marks, hint: Hint) -> None:
    for cell in range(geometry_of(marks).cells):
        digits = marks.candidates[cell]
        if popcount(digits) == 1:
            assert_that(hint, statement(cell, lowest(digits), ON))
            if conclude(hint, NAKED_SINGLE, NO_HOUSE, 0, digits):
                return


@entry_kernel
def take_hidden_singles(solves: Records[Solve], hints: Records[Hint], log: Ints) -> int:
    """Take hidden singles in the first solve while the log has rows, and return their number.

    They are five steps in six, and a call from Python for each would cost far more than finding it.
    """
    solve, hint = solves[0], hints[0]
    for row in range(len(log)):
        clear(hint)
        if solve.status == PATTERNS:
            find_hidden_single(solve.marks, hint)
        if hint.count == 0:
            return row
        log[row, LOG_HOUSE], log[row, LOG_CLAIM] = hint.patterns[0, HOUSE], hint.effects[0]
        log[row, LOG_TENTHS] = int(hint.rating * 10 + 0.5)
        for cell in range(log.shape[1] - LOG_CANDIDATES):
            log[row, LOG_CANDIDATES + cell] = solve.marks.candidates[cell]
        take(solve, hint, STUCK)
    return len(log)

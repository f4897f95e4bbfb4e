"""Suppositions that one condition makes short work of.

Suppose a candidate, strike it from the cell's peers, and fit a condition to what is left. If that
fails, the candidate is false. So it is if the cells that the fit settles leave another cell with no
candidate, a house with no way to be filled, or another condition with no arrangement.
"""

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints
from factory.grading.board.dispatch import geometry_of, rules_of
from factory.grading.board.hint import CODES, Hint, assert_that
from factory.grading.board.marks import OFF, Marks, statement
from factory.grading.board.rules import CELL_WORDS, NO_CELL, Condition, Rules, cell_in, has
from factory.grading.constraints.fitting import (
    Fitting,
    conclude_condition,
    fit,
    free_neighbours,
    key_cell,
    read,
    touches,
)

CONFLICT = CODES["constraint-conflict"]
# A conflict's form. Its trace is the cell; the house and the digit; or the owner and a cell.
STARVED_CELL, STARVED_HOUSE, STARVED_CONDITION = range(3)


@kernel
def remove_refuted(
    work: Fitting, marks: Marks, hint: Hint, condition: Condition, is_inside: bool
) -> None:
    """Remove what breaks the condition itself: in its own cells, or else one digit outside them."""
    geo, rules = geometry_of(marks), rules_of(marks)
    for digit in range(geo.size if condition.centre == NO_CELL else 0):
        places = work.changed
        places[0] = places[1] = 0
        for position in range(condition.count):
            cell = cell_in(condition, position)
            places[cell >> 6] |= (marks.candidates[cell] >> digit & 1) << (cell & 63)
        for cell in range(geo.cells):
            if not marks.candidates[cell] >> digit & 1 or has(places, cell) != is_inside:
                continue
            if is_inside or rules.peers[cell, 0] & places[0] | rules.peers[cell, 1] & places[1]:
                read(work, condition, work.board)
                for position in range(condition.count):
                    other = cell_in(condition, position)
                    work.digits[other] &= ~(has(rules.peers[cell], other) << digit)
                work.digits[cell] = 1 << digit
                if not fit(work, rules, condition):
                    assert_that(hint, statement(cell, digit, OFF))
                    if not (is_inside or hint.gathering):
                        return


@kernel
def find_conflict(work: Fitting, marks: Marks, hint: Hint, index: int) -> bool:
    """Return whether the search may stop. The hint's extras are the board under the supposition."""
    condition = rules_of(marks).conditions[index]
    for position in range(condition.count):
        cell = cell_in(condition, position)
        digits = marks.candidates[cell] if condition.centre in (NO_CELL, cell) else 0
        while digits:
            digit, digits = lowest(digits), digits & (digits - 1)
            if not _suppose(work, marks, hint, condition, cell, digit):
                continue
            form = _starved(work, marks, hint, index)
            if form >= 0:
                assert_that(hint, statement(cell, digit, OFF))
                if conclude_condition(marks, hint, CONFLICT, condition, form):
                    return True
    return False


@inline_kernel
def _suppose(
    work: Fitting, marks: Marks, hint: Hint, condition: Condition, cell: int, digit: int
) -> bool:
    """Fill `trial`. Return whether the condition adds anything to what the peers say."""
    geo, rules, trial, lost = geometry_of(marks), rules_of(marks), work.trial, 0
    for other in range(geo.cells):
        trial[other] = work.board[other]
    trial[cell] = 1 << digit
    _strike_from_peers(rules, trial, cell, 1 << digit)
    read(work, condition, trial)
    free_neighbours(work, condition, geo.all_digits)
    if not fit(work, rules, condition):
        return False  # an easier rung's to find
    for position in range(condition.count):
        other = cell_in(condition, position)
        lost |= trial[other] & ~work.digits[other]
        trial[other] = hint.extras[other] = trial[other] & work.digits[other]
    for position in range(condition.count if lost else 0):
        other = cell_in(condition, position)
        if popcount(hint.extras[other]) == 1:
            _strike_from_peers(rules, trial, other, hint.extras[other])
    return lost != 0


@inline_kernel
def _strike_from_peers(rules: Rules, board: Ints, cell: int, digits: int) -> None:
    for word in range(CELL_WORDS):
        peers = rules.peers[cell, word]
        while peers:
            board[64 * word + lowest(peers)] &= ~digits
            peers &= peers - 1


@kernel
def _starved(work: Fitting, marks: Marks, hint: Hint, index: int) -> int:
    """The form of the first thing that `trial` leaves with nothing, or -1."""
    geo, rules, trial, houses = geometry_of(marks), rules_of(marks), work.trial, 0
    work.changed[0] = work.changed[1] = 0
    hint.length = 2
    for cell in range(geo.cells):
        if not trial[cell]:
            hint.trace[0] = cell
            return STARVED_CELL
        if trial[cell] != work.board[cell]:
            work.changed[cell >> 6] |= 1 << (cell & 63)
            houses |= geo.house_set[cell, 0] & (1 << geo.houses) - 1
    while houses:
        house, houses, missing = lowest(houses), houses & (houses - 1), geo.all_digits
        for position in range(geo.size):
            missing &= ~trial[geo.cell_at[house, position]]
        if missing:
            hint.trace[0], hint.trace[1] = house, lowest(missing) + 1
            return STARVED_HOUSE
    for turn in range(rules.count):
        other = rules.conditions[turn]
        if turn != index and touches(other, work.changed):
            read(work, other, trial)
            if not fit(work, rules, other):
                hint.trace[0], hint.trace[1] = other.owner, key_cell(other)
                return STARVED_CONDITION
    return -1

"""Innies and outies, for any rule that has sums.

The houses of an *area* have a known total. Take out its filled cells, and each drawn sum whose
removal leaves fewer cells to count. The cells that remain inside, less those that were taken out
but lie beyond its edge, make what remains of the total. The areas are those of a killer.
"""

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints
from factory.grading.board.dispatch import geometry_of, rules_of
from factory.grading.board.marks import Marks
from factory.grading.board.rules import (
    CELL_WORDS,
    MOST_LEFTOVERS,
    NO_CELL,
    Condition,
    Rules,
    Total,
    enrol,
    has,
)
from factory.grading.cages.ledger import survey
from factory.grading.constraints.fitting import QUESTIONS, UNASKED, Fitting
from factory.propagation.parts import SUM, find_apart

# The kinds of leftover, each of which takes in those before: a cell of one house, a cell of any
# area, a few cells, and many.
LONE_BY_HOUSE, LONE, FEW, MANY = range(1, 5)
_MOST_LEFT = (0, 1, 1, 3, 8)  # cells, by kind; no more can be packed into a hint


@kernel
def enter_leftovers(work: Fitting, marks: Marks, kind: int) -> None:
    """Make sure that the conditions end with the leftovers of this kind, at least."""
    geo, rules, ledger, rest = geometry_of(marks), rules_of(marks), work.ledger, work.rest
    if not rules.sum_count or kind <= work.sought:
        return
    if not work.is_surveyed:
        work.is_surveyed, ledger.size, ledger.houses = True, geo.size, geo.houses
        for cell in range(geo.cells):
            ledger.houses_of[cell] = geo.house_set[cell, 0] & (1 << geo.houses) - 1
        survey(ledger)
    if not work.sought:
        _take_out_filled(work, marks)
    work.sought = kind
    for area in range(geo.houses if kind == LONE_BY_HOUSE else ledger.area_count):
        houses = untaken = ledger.areas[area]
        rest.total = rest.added[0] = rest.added[1] = rest.subtracted[0] = rest.subtracted[1] = 0
        while untaken:
            house, untaken = lowest(untaken), untaken & (untaken - 1)
            rest.total += ledger.owed[house]
            for word in range(CELL_WORDS):
                rest.added[word] |= ledger.members[house, word] & ~work.filled[word]
        taken = 0
        for is_whole in (True, False):
            more = _take_out_sums(work, rules, taken, is_whole)
            taken |= more
            if more and 0 < _size(rest) <= _MOST_LEFT[kind]:
                _enter(work, rules, houses, taken)


@inline_kernel
def _take_out_filled(work: Fitting, marks: Marks) -> None:
    """Work out what the open cells of each house and of each sum still owe."""
    geo, rules = geometry_of(marks), rules_of(marks)
    for house in range(geo.houses):
        work.ledger.owed[house] = 0
        for position in range(geo.size):
            cell = geo.cell_at[house, position]
            digit = (marks.solution[cell] + 1) * (marks.candidates[cell] == 0)
            work.ledger.owed[house] += position + 1 - digit
    for index in range(rules.sum_count):
        drawn, left = rules.sums[index], work.open_sums[index]
        left.total = drawn.total
        for word in range(CELL_WORDS):
            left.added[word] = drawn.added[word] & ~work.filled[word]
            left.subtracted[word] = drawn.subtracted[word] & ~work.filled[word]
            cells = (drawn.added[word] | drawn.subtracted[word]) & work.filled[word]
            while cells:
                cell, cells = 64 * word + lowest(cells), cells & (cells - 1)
                left.total -= (marks.solution[cell] + 1) * (2 * has(drawn.added, cell) - 1)


@inline_kernel
def _size(total: Total) -> int:
    return _common(total.added, total.added) + _common(total.subtracted, total.subtracted)


@inline_kernel
def _common(cells: Ints, others: Ints) -> int:
    return popcount(cells[0] & others[0]) + popcount(cells[1] & others[1])


@kernel
def _take_out_sums(work: Fitting, rules: Rules, taken: int, is_whole: bool) -> int:
    """Take out of `rest` the sums that lie wholly in it, or else mostly, and return their set."""
    rest, more = work.rest, 0
    for index in range(rules.sum_count):
        drawn = work.open_sums[index]
        alike = _common(rest.added, drawn.added) + _common(rest.subtracted, drawn.subtracted)
        unlike = _common(rest.added, drawn.subtracted) + _common(rest.subtracted, drawn.added)
        shared, size = alike + unlike, _size(drawn)
        if 2 * shared <= size or (is_whole and shared < size):
            continue
        if (alike and unlike) or taken >> index & 1:  # a cell would count twice
            continue
        more |= 1 << index
        rest.total -= drawn.total if alike else -drawn.total
        for word in range(CELL_WORDS):
            plus = drawn.added[word] if alike else drawn.subtracted[word]
            minus = drawn.subtracted[word] if alike else drawn.added[word]
            added, subtracted = rest.added[word], rest.subtracted[word]
            rest.added[word] = added & ~plus | minus & ~subtracted
            rest.subtracted[word] = subtracted & ~minus | plus & ~added
    return more


@kernel
def _enter(work: Fitting, rules: Rules, houses: int, taken: int) -> None:
    """Append `rest` as a condition, unless an earlier area has left the same cells."""
    rest, index = work.rest, rules.count + work.leftovers
    for earlier in range(rules.count, index):
        if _is_on(rules.conditions[earlier], rest):
            return
    if work.leftovers == MOST_LEFTOVERS:
        return
    condition, at = rules.conditions[index], rules.own.count + work.leftovers
    condition.centre, condition.houses, condition.sums = NO_CELL, houses, taken
    condition.first = rules.listed_count + work.leftovers
    condition.end, rules.listed[condition.first] = condition.first + 1, at
    condition.count = condition.members[0] = condition.members[1] = 0
    _enrol_all(condition, rest.added)
    part, added = rules.own.parts[at], condition.count
    _enrol_all(condition, rest.subtracted)
    part.form, part.count = SUM, condition.count
    part.added, part.total = added or part.count, rest.total if added else -rest.total
    for position in range(part.count):
        part.cells[position] = condition.cells[position]
    find_apart(part, rules.own.sees)
    for question in range(QUESTIONS):
        work.ratings[question, index] = UNASKED
    work.leftovers += 1


@inline_kernel
def _is_on(condition: Condition, total: Total) -> bool:
    differs = 0
    for word in range(CELL_WORDS):
        differs |= condition.members[word] ^ (total.added[word] | total.subtracted[word])
    return differs == 0


@kernel
def _enrol_all(condition: Condition, cells: Ints) -> None:
    for word in range(CELL_WORDS):
        rest = cells[word]
        while rest:
            enrol(condition, 64 * word + lowest(rest))
            rest &= rest - 1

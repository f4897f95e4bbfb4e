"""The bivalue universal grave, or BUG.

If every open cell had two candidates, and every digit two places in each house that lacks it,
then taking the other candidate everywhere would turn one solution into a second. So when a few
*extra* candidates are all that keeps a board from that state, one of them is true. No open
cell may be bound by a modern rule.

type 1  One cell has extras, so it holds one of them.
type 2  All extras are one digit, so it goes from the cells that see them all.
type 3  The cells with extras share a house, and act as one cell in a naked set.
type 4  Two cells with extras are the only places of a digit in a house. One holds that digit and
        the other an extra, so they lose their other candidates.
"""

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.grading.board.dispatch import geometry_of, is_bound
from factory.grading.board.geometry import EXTRA, Geometry, length_of, lies_in, ways_of
from factory.grading.board.hint import (
    CODES,
    NO_HOUSE,
    Hint,
    conclude,
    remove_from_cell,
    remove_from_common_peers,
)
from factory.grading.board.marks import Marks
from factory.grading.patterns.subsets import find_set_with_extras

BUG = CODES["bug"]
RATING_PAST_TYPE_1 = 5.7
_LARGEST_SET = 6


@kernel
def find_grave(marks: Marks, hint: Hint) -> None:
    """The trace is the cells with extras, and the form is the type."""
    if _is_crowded(marks) or not (
        _mark_extras(marks, hint) and _is_grave_without_extras(marks, hint)
    ):
        return
    geo = geometry_of(marks)
    count = extras = 0
    for cell in range(geo.cells):
        if hint.extras[cell]:
            extras |= hint.extras[cell]
            hint.trace[count] = cell
            count += 1
    hint.length = count
    first, second = hint.trace[0], hint.trace[1]
    if count == 1:
        hint.form = 1
        remove_from_cell(marks, hint, first, ~extras)
        conclude(hint, BUG, NO_HOUSE, 0, extras)
    if count < 2:
        return
    if popcount(extras) == 1:
        hint.form = 2
        remove_from_common_peers(marks, hint, hint.trace, count, lowest(extras))
        if conclude(hint, BUG, NO_HOUSE, 0, extras):
            hint.rating = RATING_PAST_TYPE_1
            return
    ways = _shared_ways(geo, hint)
    locked = marks.candidates[first] & marks.candidates[second] & ~extras
    if count == 2 and ways and popcount(locked) == 1:
        hint.form = 4
        remove_from_cell(marks, hint, first, ~(locked | hint.extras[first]))
        remove_from_cell(marks, hint, second, ~(locked | hint.extras[second]))
        if conclude(hint, BUG, geo.houses_of[first, lowest(ways)], 0, locked):
            hint.rating = RATING_PAST_TYPE_1
            return
    while ways and popcount(extras) > 1:
        hint.form, house = 3, geo.houses_of[first, lowest(ways)]
        for size in range(2, _LARGEST_SET + 1):
            if find_set_with_extras(marks, hint, BUG, house, size, extras, 0):
                hint.rating = RATING_PAST_TYPE_1 + 0.1 * (size - 1)
                return
        ways &= ways - 1


@inline_kernel
def _is_crowded(marks: Marks) -> bool:
    """Whether no type can apply: the cells with extras overflow a house, and one has several."""
    geo, crowded, most = geometry_of(marks), 0, 0
    for cell in range(geo.cells):
        count = popcount(marks.candidates[cell])
        crowded, most = crowded + (count > 2), max(most, count)
    return crowded > geo.size and most > 3


@inline_kernel
def _shared_ways(geo: Geometry, hint: Hint) -> int:
    """Which of the first traced cell's box, row and column hold all the others."""
    ways = 0
    for way in range(ways_of(geo, hint.trace[0])):
        house = geo.houses_of[hint.trace[0], way]
        is_shared = house < geo.first[EXTRA]
        for index in range(hint.length):
            is_shared &= lies_in(geo, hint.trace[index], house) != 0
        ways |= is_shared << way
    return ways


@kernel
def _mark_extras(marks: Marks, hint: Hint) -> bool:
    """Where a digit has too many places and one is in a crowded cell, that one is an extra."""
    geo = geometry_of(marks)
    for cell in range(geo.cells):
        hint.extras[cell] = 0
    for house in range(geo.houses):
        crowded = 0
        for position in range(geo.size):
            crowded |= (popcount(marks.candidates[geo.cell_at[house, position]]) > 2) << position
        for digit in range(geo.size):
            places = marks.places[house, digit]
            if popcount(places) > 2:
                if places & crowded == 0:
                    return False
                if popcount(places & crowded) == 1:
                    hint.extras[geo.cell_at[house, lowest(places & crowded)]] |= 1 << digit
    return True


@kernel
def _is_grave_without_extras(marks: Marks, hint: Hint) -> bool:
    """A cage must balance like a house: then it has the same digits in both solutions."""
    geo = geometry_of(marks)
    for house in range(geo.houses + geo.cages):
        once = twice = thrice = 0  # the digits met so often
        for position in range(length_of(geo, house)):
            cell = geo.cell_at[house, position]
            digits = marks.candidates[cell] & ~hint.extras[cell]
            if marks.candidates[cell] and (popcount(digits) != 2 or is_bound(marks, cell)):
                return False
            thrice |= twice & digits
            twice |= once & digits
            once |= digits
        if thrice or once != twice:
            return False
    return True

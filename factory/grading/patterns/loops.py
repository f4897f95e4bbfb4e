"""Unique rectangles and loops.

Take a closed path of cells that all have the candidates a and b, with exactly two cells, an odd
and an even one, in every house and cage that it touches. If all of them ended as a or b, the two
digits could be swapped along the path to give a second solution. The puzzle has only one, so some
cell with further candidates, a *roof*, holds one of those *extras*.

No cell of the path may be *bound* by a modern rule, which could tell the two digits apart.

type 1  With one roof, that cell is neither a nor b.
type 2  With one extra digit in all, it goes from the cells that see every roof.
type 3  Two roofs in a house act as one cell, which can complete a naked or a hidden set.
type 4  If a has no other place in a house of two roofs, one is a, so neither can be b.
"""

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.dispatch import geometry_of, is_bound
from factory.grading.board.geometry import Geometry, is_full, ways_of
from factory.grading.board.hint import (
    CODES,
    NO_HOUSE,
    Hint,
    conclude,
    remove_digits,
    remove_from_cell,
    remove_from_common_peers,
)
from factory.grading.board.marks import Marks
from factory.grading.board.solve import Solve
from factory.grading.patterns.loop_search import Walk, begin_loops, next_loop
from factory.grading.patterns.subsets import find_set_with_extras, next_choice, union

RECTANGLE, LOOP = CODES["unique-rectangle"], CODES["unique-loop"]
RATING_BY_PAIRS = np.array([4.5, 4.5, 4.5, 4.6, 4.7, 5.0])  # [half the length], the last for more
ONE_ROOF, ONE_EXTRA, NAKED_SET, HIDDEN_SET, LOCKED_DIGIT = range(5)  # the hint's form
TYPE_OF = (1, 2, 3, 3, 4)  # [form]
_LARGEST_SET = 7


class Loops(Record):
    walk: Walk
    technique: int  # of the loop in hand,
    base: float  # its least rating,
    roofs: Ints = array("cells")  # and its roofs
    looping: Ints = array("size")  # [digit]: the higher ones with which it has made a loop
    rating: float  # of the best hint so far
    type: int


@kernel
def find_loop(solve: Solve, hint: Hint, loops: Loops) -> None:
    """The easiest use of any loop, then the lowest type. The trace is the loop.

    Two digits that made no loop still make none, until a cell that had both has changed.
    """
    marks, geo = solve.marks, geometry_of(solve.marks)
    loops.rating = np.inf
    for cell in range(geo.cells):
        had = np.int64(solve.loop_marks[cell])
        digits = had * (had != marks.candidates[cell])
        while digits:
            solve.loopless[lowest(digits)] &= ~had
            digits &= digits - 1
        solve.loop_marks[cell], hint.extras[cell] = marks.candidates[cell], 0
    for digit in range(geo.size):
        loops.looping[digit] = 0
    for start in range(geo.cells):
        pair = marks.candidates[start]
        if popcount(pair) != 2 or is_bound(marks, start) or solve.loopless[lowest(pair)] & pair:
            continue
        begin_loops(marks, loops.walk, start)
        while loops.walk.length and next_loop(marks, loops.walk):
            loops.looping[lowest(pair)] |= pair
            _use_loop(marks, hint, loops)
    for digit in range(geo.size):
        solve.loopless[digit] = ~loops.looping[digit] & -2 << digit


@inline_kernel
def _would_win(loops: Loops, bonus: float, form: int) -> bool:
    """Ratings are compared unrounded, as the scale does: 4.6 + 0.1 is less than 4.7."""
    rating = loops.base + bonus
    return rating < loops.rating or (rating == loops.rating and TYPE_OF[form] < loops.type)


@kernel
def _keep(hint: Hint, loops: Loops, bonus: float, form: int) -> None:
    """Make the conclusion just reached the one to beat."""
    hint.rating = loops.rating = loops.base + bonus
    hint.form, loops.type = form, TYPE_OF[form]
    hint.length = loops.walk.length
    for index in range(hint.length):
        hint.trace[index] = loops.walk.cells[index]


@kernel
def _use_loop(marks: Marks, hint: Hint, loops: Loops) -> None:
    walk = loops.walk
    loops.technique = RECTANGLE if walk.length == 4 else LOOP
    loops.base = RATING_BY_PAIRS[min(walk.length // 2, len(RATING_BY_PAIRS) - 1)]
    count = extras = 0
    for index in range(walk.length):
        cell = walk.cells[index]
        if is_bound(marks, cell):
            return
        if marks.candidates[cell] != walk.pair:
            extras |= marks.candidates[cell] & ~walk.pair
            loops.roofs[count] = cell
            count += 1
    if count == 1 and _would_win(loops, 0.0, ONE_ROOF):
        remove_from_cell(marks, hint, loops.roofs[0], walk.pair)
        if conclude(hint, loops.technique, NO_HOUSE, 0, walk.pair):
            _keep(hint, loops, 0.0, ONE_ROOF)
    if count > 1 and popcount(extras) == 1 and _would_win(loops, 0.0, ONE_EXTRA):
        remove_from_common_peers(marks, hint, loops.roofs, count, lowest(extras))
        if conclude(hint, loops.technique, NO_HOUSE, 0, extras):
            _keep(hint, loops, 0.0, ONE_EXTRA)
    if count == 2:
        if popcount(extras) > 1:
            _use_sets(marks, hint, loops, extras)
        _use_locked_digit(marks, hint, loops)


@inline_kernel
def _roof_positions(geo: Geometry, loops: Loops, way: int) -> int:
    """Where the two roofs are in one of the first's houses; 0 if they do not share it."""
    first, second = loops.roofs[0], loops.roofs[1]
    house = geo.houses_of[first, way]
    for other in range(ways_of(geo, second)):
        if geo.houses_of[second, other] == house and is_full(geo, house):
            return geo.bits_of[first, way] | geo.bits_of[second, other]
    return 0


@kernel
def _use_locked_digit(marks: Marks, hint: Hint, loops: Loops) -> None:
    geo = geometry_of(marks)
    digits = pair = loops.walk.pair
    while digits and _would_win(loops, 0.0, LOCKED_DIGIT):
        digit = lowest(digits)
        digits &= digits - 1
        for way in range(ways_of(geo, loops.roofs[0])):
            house, roofs = geo.houses_of[loops.roofs[0], way], _roof_positions(geo, loops, way)
            if marks.places[house, digit] == roofs:
                remove_digits(marks, hint, house, roofs, pair & ~(1 << digit))
                if conclude(hint, loops.technique, house, roofs, 1 << digit):
                    _keep(hint, loops, 0.0, LOCKED_DIGIT)
                    return


@kernel
def _use_sets(marks: Marks, hint: Hint, loops: Loops, extras: int) -> None:
    geo, first, second = geometry_of(marks), loops.roofs[0], loops.roofs[1]
    in_both = marks.candidates[first] & marks.candidates[second] & extras
    hint.extras[first] = hint.extras[second] = extras
    for size in range(popcount(extras), min(geo.size // 2, _LARGEST_SET) + 1):
        for way in range(ways_of(geo, first)):
            house, roofs = geo.houses_of[first, way], _roof_positions(geo, loops, way)
            room = popcount(marks.open[house]) - 2 * size
            if roofs == 0 or room < 0:
                continue
            bonus = 0.1 * (size - 1)
            if _would_win(loops, bonus, NAKED_SET) and find_set_with_extras(
                marks, hint, loops.technique, house, size, extras, in_both
            ):
                _keep(hint, loops, bonus, NAKED_SET)
            bonus = 0.1 * (size - 2)
            if room == 0 or not _would_win(loops, bonus, HIDDEN_SET):
                continue
            if _find_hidden_set(marks, hint, loops, house, size, roofs):
                _keep(hint, loops, bonus, HIDDEN_SET)
    hint.extras[first] = hint.extras[second] = 0


@kernel
def _find_hidden_set(
    marks: Marks, hint: Hint, loops: Loops, house: int, size: int, roofs: int
) -> bool:
    """The pair and more digits, `size` in all, confined to the roofs and `size - 1` partners.

    At most one roof takes a digit of the pair, so the partners are needed for the rest.
    """
    eligible = pair = loops.walk.pair
    for digit in range(geometry_of(marks).size):
        places = marks.places[house, digit]
        hint.masks[digit] = places & ~roofs
        eligible |= ((places != 0) & (places & roofs == 0)) << digit
    digits = next_choice(hint, 0, eligible, size, size - 1)
    while digits:
        partners = union(hint, digits)
        if digits & pair == pair and popcount(partners) == size - 1:
            remove_digits(marks, hint, house, partners, ~digits)
            if conclude(hint, loops.technique, house, partners, digits):
                return True
        digits = next_choice(hint, digits, eligible, size, size - 1)
    return False

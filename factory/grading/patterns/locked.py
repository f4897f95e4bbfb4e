"""Locked candidates.

If all of a digit's places in one house lie where it crosses another, the digit is in the crossing,
and so nowhere else in the other. From a box this is *pointing*; from any other house, *claiming*.
More generally, the digit goes from every cell that sees all its places, through whatever houses:
a *generalized intersection*.

The *direct* forms are what a player without pencil marks sees: the removals would leave the digit
one place in a house parallel to the first. They place that digit.
"""

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import kernel
from factory.grading.board.dispatch import general_kernel, geometry_of
from factory.grading.board.geometry import (
    CROSSED,
    IN_CROSSED,
    IN_SOURCE,
    SOURCE,
    lies_in,
    positions_in,
    ways_of,
)
from factory.grading.board.hint import (
    CODES,
    Hint,
    assert_that,
    conclude,
    keeps_removals,
    remove_digits,
    remove_from_common_peers,
)
from factory.grading.board.marks import ON, Marks, statement

POINTING, CLAIMING = CODES["pointing"], CODES["claiming"]
INTERSECTION = CODES["generalized-intersection"]
_MOST_PLACES = 6  # in a generalized intersection


@kernel
def find_locked(marks: Marks, hint: Hint, technique: int, section: int) -> bool:
    """Return whether any are locked, even if they leave no single for a direct technique.

    The pattern's other part is the crossed house. A direct one's trace is its single's house.
    """
    geo, is_any = geometry_of(marks), False
    for turn in range(geo.sections[section], geo.sections[section + 1]):
        source, crossed = geo.crossings[turn, SOURCE], geo.crossings[turn, CROSSED]
        inside, beyond = geo.crossings[turn, IN_SOURCE], ~geo.crossings[turn, IN_CROSSED]
        if popcount(marks.open[source] & inside) < 2:
            continue
        digits = 0
        for digit in range(geo.size):
            places = marks.places[source, digit]
            locked = (places != 0) & (places & ~inside == 0)
            digits |= (locked & (marks.places[crossed, digit] & beyond != 0)) << digit
        while digits:
            digit = lowest(digits)
            digits &= digits - 1
            if popcount(marks.places[source, digit]) < 2:
                continue
            doomed, is_any = marks.places[crossed, digit] & beyond, True
            if technique not in (POINTING, CLAIMING):
                _place_uncovered(marks, hint, source, crossed, doomed, digit)
                doomed *= keeps_removals(geo, hint)
            remove_digits(marks, hint, crossed, doomed, 1 << digit)
            hint.other = crossed
            if conclude(hint, technique, source, inside, 1 << digit):
                return True
    return is_any


@kernel
def _place_uncovered(
    marks: Marks, hint: Hint, source: int, crossed: int, doomed: int, digit: int
) -> None:
    """Place the digit in the first house parallel to the source that has one place left."""
    geo = geometry_of(marks)
    first, single = geo.houses, 0
    while doomed:
        cell = geo.cell_at[crossed, lowest(doomed)]
        doomed &= doomed - 1
        for way in range(ways_of(geo, cell)):
            house = geo.houses_of[cell, way]
            if geo.family[house] != geo.family[source] or house >= first:
                continue
            left = places = marks.places[house, digit]
            while places:
                position = lowest(places)
                places &= places - 1
                left ^= lies_in(geo, geo.cell_at[house, position], crossed) << position
            if popcount(left) == 1 and not positions_in(geo, house, source):
                single = statement(geo.cell_at[house, lowest(left)], digit, ON)
                if hint.gathering:
                    assert_that(hint, single)
                else:
                    first = house
    if first < geo.houses:
        assert_that(hint, single)
        hint.trace[0], hint.length = first, 1


@general_kernel
def find_intersection(marks: Marks, hint: Hint) -> None:
    geo = geometry_of(marks)
    for house in range(geo.houses):
        for digit in range(geo.size):
            places = untraced = marks.places[house, digit]
            if not 2 <= popcount(places) <= _MOST_PLACES:
                continue
            hint.length = popcount(places)
            for index in range(hint.length):
                hint.trace[index] = geo.cell_at[house, lowest(untraced)]
                untraced &= untraced - 1
            remove_from_common_peers(marks, hint, hint.trace, hint.length, digit)
            if conclude(hint, INTERSECTION, house, places, 1 << digit):
                return

"""Naked and hidden pairs, triples and quads.

If n cells of a house have only n digits between them, they use those digits up, and the house's
other cells lose them: a *naked* set. If n digits have only n places between them, they fill those
cells, which lose all other digits: a *hidden* set. A *direct* hidden set leaves another digit one
place in the house; it places that digit.
"""

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.hint import (
    CODES,
    Hint,
    assert_that,
    conclude,
    keeps_removals,
    remove_digits,
)
from factory.grading.board.marks import ON, Marks, statement
from factory.grading.patterns.slack import Scope

DIRECT_PAIR, DIRECT_TRIPLE = CODES["direct-hidden-pair"], CODES["direct-hidden-triple"]


@inline_kernel
def union(hint: Hint, members: int) -> int:
    """The union of the chosen `hint.masks`."""
    together = 0
    while members:
        together |= hint.masks[lowest(members)]
        members &= members - 1
    return together


@kernel
def next_choice(hint: Hint, members: int, eligible: int, count: int, width: int) -> int:
    """The next choice of `count` eligible `hint.masks` with at most `width` bits between them.

    Choices are masks and come in rising order after `members`; 0 starts and ends the series.
    Subtracting `eligible` adds one with the gaps between its bits filled, so the carry jumps them.
    """
    is_dead_end = members != 0
    while True:
        members |= (members - 1) * is_dead_end & eligible  # skip the choices that only add to it
        members = (members - eligible) & eligible
        is_dead_end = popcount(union(hint, members)) > width
        if members == 0 or (popcount(members) == count and not is_dead_end):
            return members


@kernel
def next_tight_set(marks: Marks, hint: Hint, size: int, members: int) -> int:
    """The next choice of `size` masks, of two bits or more each, with `size` bits in all."""
    eligible = 0
    for index in range(geometry_of(marks).size):
        bits = popcount(hint.masks[index])
        eligible |= ((bits >= 2) & (bits <= size)) << index
    return next_choice(hint, members, eligible, size, size) if popcount(eligible) >= size else 0


@kernel
def find_naked_set(marks: Marks, hint: Hint, technique: int, size: int, scope: Scope) -> None:
    geo = geometry_of(marks)
    for turn in range(scope.count):
        house = scope.houses[turn]
        if popcount(marks.open[house]) < 2 * size:
            continue  # the other cells would be a smaller hidden set
        for position in range(geo.size):
            hint.masks[position] = marks.candidates[geo.cell_at[house, position]]
        positions = next_tight_set(marks, hint, size, 0)
        while positions:
            digits = union(hint, positions)
            remove_digits(marks, hint, house, marks.open[house] & ~positions, digits)
            if conclude(hint, technique, house, positions, digits):
                return
            positions = next_tight_set(marks, hint, size, positions)


@kernel
def find_hidden_set(marks: Marks, hint: Hint, technique: int, size: int, scope: Scope) -> None:
    direct = (technique == DIRECT_PAIR) | (technique == DIRECT_TRIPLE)
    for turn in range(scope.count):
        house = scope.houses[turn]
        if popcount(marks.open[house]) <= (size if direct else 2 * size):
            continue  # the other cells would be a naked set that is no larger
        for digit in range(geometry_of(marks).size):
            hint.masks[digit] = marks.places[house, digit]
        digits = next_tight_set(marks, hint, size, 0)
        while digits:
            positions = union(hint, digits)
            if direct:
                _place_uncovered(marks, hint, house, positions)
            if not direct or keeps_removals(geometry_of(marks), hint):
                remove_digits(marks, hint, house, positions, ~digits)
            if conclude(hint, technique, house, positions, digits):
                return
            digits = next_tight_set(marks, hint, size, digits)


@kernel
def _place_uncovered(marks: Marks, hint: Hint, house: int, taken: int) -> None:
    """Place a digit that has one place outside the taken positions."""
    geo = geometry_of(marks)
    for digit in range(geo.size):
        left = marks.places[house, digit] & ~taken
        if popcount(left) == 1 and left != marks.places[house, digit]:
            assert_that(hint, statement(geo.cell_at[house, lowest(left)], digit, ON))
            if not hint.gathering:
                return


@kernel
def find_set_with_extras(
    marks: Marks, hint: Hint, technique: int, house: int, size: int, extras: int, excused: int
) -> bool:
    """A naked set of the cells that have `hint.extras` and of `size - 1` partners.

    Unique loops and the bivalue grave both prove that some cell holds one of its *extra*
    candidates. If all such cells lie in one house, they act there as one cell with those extras.
    Every digit of the set must be a candidate of some partner, or else among the `excused`.
    """
    geo = geometry_of(marks)
    others = 0
    for position in range(geo.size):
        cell = geo.cell_at[house, position]
        hint.masks[position] = marks.candidates[cell] | excused
        others |= (hint.extras[cell] == 0) << position
    others &= marks.open[house]
    partners = next_choice(hint, 0, others, size - 1, size)
    while partners:
        digits = union(hint, partners)
        if popcount(digits) == size and extras & ~digits == 0:
            remove_digits(marks, hint, house, others & ~partners, digits)
            if conclude(hint, technique, house, partners, digits):
                return True
        partners = next_choice(hint, partners, others, size - 1, size)
    return False

"""The ways that are left to fill each slot, and the deductions that need no guess.

A cell's slot has a bit for each of its candidates, and a house's digit has a bit for each of its
places. So a naked single and a hidden single are one thing, a slot with one bit, and removing a
candidate finds them as it goes.
"""

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.engine.general.geometry import MOST_DIGITS, MOST_HOUSES, MOST_SLOTS, Geometry
from factory.puzzle.stack import Digits

WAYS = (1 << MOST_DIGITS) - 1  # the bits of a mask that are not flags
FILLED = 1 << 30  # the slot's one way has been taken
EXAMINED = 1 << 29  # since it last changed: for locked candidates, or a cell by its sums
PAIRED = 1 << 28  # likewise, for pairs, which come after locked candidates


class Options(Record):
    geometry: Geometry
    masks: Ints = array(MOST_SLOTS, of=np.uint32)
    blanks: int  # the number of cells with no digit placed
    waiting: Ints = array(2 * MOST_SLOTS + 1, of=np.uint16)  # slots left with one way, or none
    waiting_count: int
    culprit: int  # the slot that last had no way left
    taken: Ints = array(MOST_HOUSES, of=np.uint32)  # scratch: the clues in each house


@inline_kernel
def candidates(options: Options, cell: int) -> int:
    """A bit for each digit, from bit 0. A filled cell keeps its own."""
    return options.masks[options.geometry.cell_slots + cell] & WAYS


@inline_kernel
def way_of(geometry: Geometry, slot: int, way: int) -> tuple[int, int]:
    """The cell and the digit that a bit of a slot stands for."""
    if slot >= geometry.cell_slots:
        return slot - geometry.cell_slots, way
    return int(geometry.cell_at[geometry.house_of[slot], way]), int(geometry.digit_of[slot])


@kernel
def load(options: Options, clues: Digits) -> bool:
    """Start from clues, with 0 for a blank. Return False if two of them clash."""
    geometry, masks, taken = options.geometry, options.masks, options.taken
    for slot in range(geometry.cell_slots):
        masks[slot] = 0
    for house in range(geometry.houses):
        taken[house] = 0
    clashes = options.blanks = 0
    for cell in range(geometry.cells):
        bit = 1 << clues[cell] >> 1
        for turn in range(geometry.degree[cell]):
            clashes |= taken[geometry.houses_of[cell, turn]] & bit
            taken[geometry.houses_of[cell, turn]] |= bit
    for cell in range(geometry.cells):
        if clues[cell]:
            digits, flag = 1 << clues[cell] >> 1, FILLED
        else:
            digits, flag = (1 << geometry.size) - 1, 0
            for turn in range(geometry.degree[cell]):
                digits &= ~taken[geometry.houses_of[cell, turn]]
            options.blanks += 1
        masks[geometry.cell_slots + cell] = digits | flag
        while digits:
            for turn in range(geometry.degree[cell]):
                slot = geometry.first_slots[cell, turn] + lowest(digits)
                masks[slot] |= geometry.place_bits[cell, turn] | flag
            digits &= digits - 1
    count = 0
    for slot in range(geometry.slots):
        options.waiting[count] = slot
        count += masks[slot] & (masks[slot] - 1) == 0
    options.waiting_count = count
    return clashes == 0


@kernel
def write_digits(options: Options, digits: Digits) -> None:
    """The solution, once there are no blanks."""
    for cell in range(options.geometry.cells):
        digits[cell] = lowest(candidates(options, cell)) + 1


@inline_kernel
def remove(options: Options, cell: int, digit: int) -> None:
    """Take away a candidate, which must still be there, from a cell that is not filled."""
    geometry = options.geometry
    count = _strike(options, geometry.cell_slots + cell, 1 << digit, options.waiting_count)
    for turn in range(geometry.degree[cell]):
        slot = geometry.first_slots[cell, turn] + digit
        count = _strike(options, slot, geometry.place_bits[cell, turn], count)
    options.waiting_count = count


@inline_kernel
def _strike(options: Options, slot: int, bit: int, count: int) -> int:
    """The slot always joins the queue, but stays only if it is counted, which saves a branch."""
    left = options.masks[slot] & ~(bit | EXAMINED | PAIRED)
    options.masks[slot] = left
    options.waiting[np.uint64(count)] = slot
    return count + (left & (left - 1) == 0)


@kernel
def place(options: Options, cell: int, digit: int) -> None:
    """Fill an open cell with one of its candidates. `fill_singles` draws the consequences."""
    geometry, masks = options.geometry, options.masks
    options.blanks -= 1
    masks[geometry.cell_slots + cell] |= FILLED
    for turn in range(geometry.degree[cell]):
        masks[geometry.first_slots[cell, turn] + digit] |= FILLED
    others = candidates(options, cell) ^ 1 << digit
    while others:
        remove(options, cell, lowest(others))
        others &= others - 1
    for turn in range(geometry.degree[cell]):
        others = masks[geometry.first_slots[cell, turn] + digit] & WAYS
        others ^= geometry.place_bits[cell, turn]
        while others:
            remove(options, geometry.cell_at[geometry.houses_of[cell, turn], lowest(others)], digit)
            others &= others - 1


@kernel
def fill_singles(options: Options, reach: int) -> bool:
    """Fill each slot below `reach` that has one way left. Return False if any has none."""
    done = 0
    while done < options.waiting_count:
        slot = int(options.waiting[done])
        done += 1
        if not options.masks[slot]:
            options.culprit = slot
            return False
        if slot < reach and not options.masks[slot] & FILLED:
            cell, digit = way_of(options.geometry, slot, lowest(options.masks[slot]))
            place(options, cell, digit)
    options.waiting_count = 0
    return True


@kernel
def lock_candidates(options: Options) -> bool:
    """If a digit's places in one house all lie in a second, the rest of the second loses it.

    Return whether anything was removed.
    """
    geometry, masks, has_removed = options.geometry, options.masks, False
    for slot in range(geometry.cell_slots):
        places = masks[slot] & ~PAIRED
        if places >= EXAMINED or not places & (places - 1):
            continue
        masks[slot] |= EXAMINED
        house, digit = geometry.house_of[slot], int(geometry.digit_of[slot])
        cell = geometry.cell_at[house, lowest(places)]
        for turn in range(geometry.degree[cell]):
            second = geometry.houses_of[cell, turn]
            if not places & ~geometry.overlap[house, second]:
                rest = masks[geometry.first_slots[cell, turn] + digit] & WAYS
                rest &= ~geometry.overlap[second, house]
                while rest:
                    remove(options, geometry.cell_at[second, lowest(rest)], digit)
                    rest &= rest - 1
                    has_removed = True
    return has_removed


@kernel
def apply_pairs(options: Options) -> bool:
    """Two cells of a house with the same two digits use those up, as do two digits two places.

    Return whether anything was removed.
    """
    geometry, masks, has_removed = options.geometry, options.masks, False
    for slot in range(geometry.slots):
        pair, cell = masks[slot] & ~EXAMINED, slot - geometry.cell_slots
        if (popcount(pair) != 2) | (pair >= PAIRED):
            continue
        masks[slot] |= PAIRED
        for turn in range(1 if cell < 0 else geometry.degree[cell]):
            house = geometry.house_of[slot] if cell < 0 else geometry.houses_of[cell, turn]
            family, members = 2 * house + (cell >= 0), 0
            for index in range(geometry.size):
                members |= (masks[_member(geometry, family, index)] & WAYS == pair) << index
            if popcount(members) == 2:
                has_removed |= _use_up(options, family, members, pair)
    return has_removed


@inline_kernel
def _member(geometry: Geometry, family: int, index: int) -> int:
    """Each house has two *families* of slots that compete for the same ways: digits, and cells."""
    if family & 1:
        return geometry.cell_slots + geometry.cell_at[family >> 1, index]
    return (family >> 1) * geometry.size + index


@kernel
def _use_up(options: Options, family: int, members: int, ways: int) -> bool:
    """Take these ways from all of a family but these members."""
    has_removed = False
    for index in range(options.geometry.size):
        slot = _member(options.geometry, family, index)
        lost = 0 if members >> index & 1 else options.masks[slot] & ways
        while lost:
            cell, digit = way_of(options.geometry, slot, lowest(lost))
            remove(options, cell, digit)
            lost, has_removed = lost & (lost - 1), True
    return has_removed

"""What the modern rules tell the search.

Each candidate has the set of those that it *conflicts* with, by a house or by a pair. A slot must
take one of its ways, so whatever conflicts with all of them goes. That one rule gives locked
candidates, a dot's arithmetic, and the cell that is a knight's move from all of a digit's places.
Sums and graphs are narrowed whenever one of their cells has changed.
"""

from collections.abc import Callable

import numpy as np

from factory.compiled import lanes
from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import Function, inline_kernel, kernel, kernel_unless
from factory.compiled.lanes import LANES, LANES_PER_DIGIT, Board
from factory.compiled.records import Ints, Record, array
from factory.engine.general.geometry import Geometry
from factory.engine.general.leftovers import MOST_LEFTOVERS, add_leftovers
from factory.engine.general.options import (
    EXAMINED,
    FILLED,
    WAYS,
    Options,
    candidates,
    remove,
    way_of,
)
from factory.propagation.narrow import Narrowing, group_end, narrow
from factory.propagation.parts import MOST_CELLS, MOST_PARTS, PAIR, Part, Parts, Tables, take_up
from factory.propagation.subsets import DIGITS

ROOM = MOST_PARTS + MOST_LEFTOVERS + 64
_MOST_PLACES = 4  # more of them seldom have a conflict in common
_LEFT, _DOOMED = range(2)  # rows of `sets`


class Constraints(Record):
    is_modern: int
    own: Parts
    watched: int  # the number of sums and graphs
    watching: Ints = array(ROOM)  # their places among the parts
    watchers: Ints = array(MOST_CELLS, ROOM // 64)  # [cell]: those that it is in, as a set
    stale: Ints = array(ROOM // 64)  # those with a cell that has changed since they were narrowed
    noted: Ints = array(MOST_CELLS)  # the candidates that each cell had when that was last checked
    band: Ints = array(MOST_CELLS, of=np.uint8)  # with `bit`, where a cell is in a set
    bit: Ints = array(MOST_CELLS, of=np.uint32)
    is_paired: Ints = array(MOST_CELLS, of=np.int8)
    conflicts: Ints = array(MOST_CELLS * DIGITS, LANES, of=np.uint32)
    sets: Ints = array(2, LANES, of=np.uint32)  # of candidates
    culprits: Ints = array(MOST_CELLS)  # the slots of the part that last failed, but for one
    culprit_count: int
    has_leftovers: int
    times: Ints = array(MOST_CELLS)  # scratch for those
    narrowing: Narrowing


def _for_modern(otherwise: int | None = None) -> Callable[[Function], Function]:
    """A `kernel` that other kinds compile as a constant."""
    return kernel_unless(lambda it: it.typeof("own").typeof("parts").shape == (0,), otherwise)


@_for_modern()
def set_constraints(rules: Constraints, geometry: Geometry, tables: Tables, index: int) -> None:
    own, conflicts = rules.own, rules.conflicts
    for cell in range(geometry.cells):
        row, column = divmod(cell, geometry.size)
        rules.band[cell], rules.bit[cell] = row // 3, 1 << row % 3 * DIGITS + column
    for cell in range(geometry.cells):
        _see_houses(rules, geometry, cell)
    take_up(own, tables, index)
    rules.is_modern, rules.watched, rules.has_leftovers = True, 0, False
    for at in range(own.count):
        part = own.parts[at]
        if part.form != PAIR:
            _watch(rules, at)
            continue
        first, second = part.cells[0], part.cells[1]
        rules.is_paired[first] = rules.is_paired[second] = True
        for digit in range(geometry.size):
            others = ~part.allowed[digit] & (1 << geometry.size) - 1
            while others:
                other, others = lowest(others), others & (others - 1)
                _add(rules, conflicts, first * DIGITS + digit, second, other)
                _add(rules, conflicts, second * DIGITS + other, first, digit)


@inline_kernel
def _see_houses(rules: Constraints, geometry: Geometry, cell: int) -> None:
    """Set all that one cell's tables say before any part is known."""
    sees, sets = rules.own.sees, rules.sets
    for row in range(2):
        lanes.store(sets, row, lanes.load(sets, row) & 0)
    for other in range(geometry.cells):
        sees[cell, other] = 0
    for turn in range(geometry.degree[cell]):
        for place in range(geometry.size):
            other = int(geometry.cell_at[geometry.houses_of[cell, turn], place])
            if other != cell:
                sees[cell, other] = 1
                _add(rules, sets, 0, other, 0)
    for digit in range(geometry.size):
        _add(rules, sets, 1, cell, digit)
    for digit in range(geometry.size):
        lanes.store(rules.conflicts, cell * DIGITS + digit, lanes.load(sets, 1))
        for band in range(LANES_PER_DIGIT):
            rules.conflicts[cell * DIGITS + digit, LANES_PER_DIGIT * digit + band] = sets[0, band]
    for word in range(ROOM // 64):
        rules.watchers[cell, word] = 0
    rules.is_paired[cell] = False


@inline_kernel
def _add(rules: Constraints, sets: Ints, row: int, cell: int, digit: int) -> None:
    sets[row, LANES_PER_DIGIT * digit + rules.band[cell]] |= rules.bit[cell]


@kernel
def _watch(rules: Constraints, at: int) -> None:
    part, index = rules.own.parts[at], rules.watched
    rules.watching[index] = at
    rules.watched += 1
    rules.stale[index >> 6] |= 1 << (index & 63)
    for position in range(part.count):
        rules.watchers[part.cells[position], index >> 6] |= 1 << (index & 63)


@_for_modern()
def watch_leftovers(rules: Constraints, geometry: Geometry) -> None:
    """Add the sums that houses imply, and watch drawn pairs for digits that they must hold.

    An easy search is over before these would pay.
    """
    if not rules.has_leftovers:
        rules.has_leftovers, known = True, rules.own.count
        add_leftovers(rules.own, geometry, rules.times)
        for at in range(rules.own.count):
            part = rules.own.parts[at]
            is_drawn_pair = part.form == PAIR and part.owner >= 0
            if at >= known or (is_drawn_pair and rules.own.sees[part.cells[0], part.cells[1]]):
                _watch(rules, at)


@_for_modern()
def reopen(rules: Constraints, options: Options, is_pruned: bool) -> None:
    """Catch up with options that have been loaded, or put back as `prune_constraints` left them."""
    rules.culprit_count = 0
    for word in range((rules.watched >> 6) + 1):
        rules.stale[word] = 0
    for cell in range(options.geometry.cells):
        rules.noted[cell] = candidates(options, cell) if is_pruned else 0


@_for_modern(otherwise=True)
def prune_constraints(rules: Constraints, options: Options) -> bool:
    """Deduce until a single waits or nothing more follows. Return False at a contradiction."""
    while not options.waiting_count:
        removed = _remove_doomed(rules, options, _doomed_by_cells(rules, options))
        if not removed:
            removed = _narrow_stale(rules, options)
        if not removed:
            removed = _remove_doomed(rules, options, _doomed_by_places(rules, options))
        if removed <= 0:
            return removed == 0
    return True


@inline_kernel
def _doomed_by_cells(rules: Constraints, options: Options) -> Board:
    """What conflicts with every candidate of a changed cell. Its watchers become stale."""
    doomed, geometry = _nothing(rules), options.geometry
    for cell in range(geometry.cells):
        digits = options.masks[geometry.cell_slots + cell]
        if digits & EXAMINED:
            continue
        options.masks[geometry.cell_slots + cell] |= EXAMINED
        digits &= WAYS
        _note(rules, cell, digits)
        if rules.is_paired[cell]:
            common = ~_nothing(rules)
            while digits:
                common &= lanes.load(rules.conflicts, cell * DIGITS + lowest(digits))
                digits &= digits - 1
            doomed |= common
    return doomed


@inline_kernel
def _doomed_by_places(rules: Constraints, options: Options) -> Board:
    """What conflicts with every place of a digit in a house, where those have changed."""
    doomed, geometry = _nothing(rules), options.geometry
    for slot in range(geometry.cell_slots):
        places = int(options.masks[slot])
        if (places < EXAMINED) & (popcount(places) <= _MOST_PLACES):
            options.masks[slot] |= EXAMINED
            common = ~_nothing(rules)
            while places:
                cell, digit = way_of(geometry, slot, lowest(places))
                common &= lanes.load(rules.conflicts, cell * DIGITS + digit)
                places &= places - 1
            doomed |= common
    return doomed


@inline_kernel
def _nothing(rules: Constraints) -> Board:
    return lanes.load(rules.sets, _LEFT) & 0


@inline_kernel
def _note(rules: Constraints, cell: int, digits: int) -> None:
    if rules.noted[cell] != digits:
        rules.noted[cell] = digits
        for word in range((rules.watched >> 6) + 1):
            rules.stale[word] |= rules.watchers[cell, word]


@inline_kernel
def _remove_doomed(rules: Constraints, options: Options, doomed: Board) -> int:
    """Return the number of candidates removed, or -1 if one had been placed."""
    if lanes.is_empty(doomed):
        return 0
    lanes.store(rules.sets, _DOOMED, doomed)
    return _remove_set(rules, options, lanes.occupied_lanes(doomed))


@kernel
def _remove_set(rules: Constraints, options: Options, occupied: int) -> int:
    size, masks, removed = options.geometry.size, options.masks, 0
    while occupied:
        lane, occupied = lowest(occupied), occupied & (occupied - 1)
        digit, top = lane >> 2, 3 * (lane & 3)
        left = 0  # the digit's places in the band's rows, whose houses follow the boxes
        for row in range(3):
            left |= (masks[(size + top + row) * size + digit] & WAYS) << row * DIGITS
        left &= rules.sets[_DOOMED, lane]
        while left:
            row, column = divmod(lowest(left), DIGITS)
            cell, left = (top + row) * size + column, left & (left - 1)
            if masks[options.geometry.cell_slots + cell] & FILLED:
                options.culprit = options.geometry.cell_slots + cell
                return -1
            remove(options, cell, digit)
            removed += 1
    return removed


@kernel
def _narrow_stale(rules: Constraints, options: Options) -> int:
    """Narrow parts until a single waits. Return the number of candidates removed, or -1."""
    work, removed, doomed = rules.narrowing, 0, _nothing(rules)
    for word in range((rules.watched >> 6) + 1):
        while rules.stale[word] and not options.waiting_count:
            index = lowest(rules.stale[word])
            part = rules.own.parts[rules.watching[64 * word + index]]
            for position in range(part.count):
                work.digits[position] = candidates(options, part.cells[position])
            if not narrow(part, work):
                for position in range(part.count):
                    rules.culprits[position] = options.geometry.cell_slots + part.cells[position]
                rules.culprit_count = part.count - 1
                options.culprit = rules.culprits[rules.culprit_count]
                return -1
            for position in range(part.count):
                cell = int(part.cells[position])
                lost = candidates(options, cell) & ~work.digits[position]
                removed += popcount(lost)
                while lost:
                    remove(options, cell, lowest(lost))
                    lost &= lost - 1
                _note(rules, cell, candidates(options, cell))
                if work.held[position]:
                    doomed |= _doomed_by_held(rules, part, position)
            rules.stale[word] &= ~(1 << index)
    pointed = _remove_doomed(rules, options, doomed)
    return pointed if pointed < 0 else removed + pointed


@inline_kernel
def _doomed_by_held(rules: Constraints, part: Part, start: int) -> Board:
    """What conflicts with every place of a digit that some of a part's cells must hold."""
    work, doomed = rules.narrowing, _nothing(rules)
    held = work.held[start]
    while held:
        digit, held, common = lowest(held), held & (held - 1), ~_nothing(rules)
        for position in range(start, group_end(part, start)):
            if work.digits[position] >> digit & 1:
                common &= lanes.load(rules.conflicts, part.cells[position] * DIGITS + digit)
        doomed |= common
    return doomed

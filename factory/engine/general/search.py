"""Depth-first search for solutions, on an explicit stack, so that it can pause and go on.

On a large or sparse board one bad early guess can hide every solution for hours, and a fault in one
corner is proved again under every guess made elsewhere. So a slot gains weight each time that it
ends a branch, guesses go where there is most weight to a way, and until the first solution the
search starts afresh now and then, keeping its weights. The pauses grow, so it is still complete.
"""

import threading
from typing import NamedTuple

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array, fields
from factory.compiled.rng import below
from factory.engine.general.cages import (
    NO_CAGE,
    Cages,
    choose,
    open_cages,
    prune_cages,
    set_cages,
    tightest_cage,
)
from factory.engine.general.constraints import (
    ROOM,
    Constraints,
    prune_constraints,
    reopen,
    set_constraints,
    watch_leftovers,
)
from factory.engine.general.geometry import MOST_CELLS, MOST_SLOTS, geometry_of, set_regions
from factory.engine.general.options import (
    FILLED,
    WAYS,
    Options,
    fill_singles,
    load,
    lock_candidates,
    place,
    remove,
    way_of,
)
from factory.propagation.parts import Tables
from factory.propagation.tables import tables_of
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import Variant

FOUND, EXHAUSTED, GAVE_UP = range(3)
ENDLESS = 1 << 62
WORK_A_CALL = 20_000_000  # about a tenth of a second

_FIRST_RESTART = 30  # dead ends
_CAGE_BIAS = 100  # how much heavier to a way a slot must be, to be guessed before a cage
_SLOT_BITS = 12
_LIGHTEST = 1 << 24  # the lightness of a slot with a weight of one

_thread = threading.local()


class _Guess(Record):
    """A guess, and the options as they were before it."""

    cell: int
    digit: int
    cage: int  # unless this is NO_CAGE, the guess is a combination for it instead
    choice: int
    blanks: int
    masks: Ints = array(MOST_SLOTS, of=np.uint32)


class Search(Record):
    options: Options
    cages: Cages
    constraints: Constraints
    stream: Ints = array(1, of=np.uint64)  # for guesses that the guide does not settle
    guide: Ints = array(MOST_CELLS, of=np.uint8)  # digits to guess before others, or zeros
    weights: Ints = array(MOST_SLOTS, of=np.uint32)
    lightness: Ints = array(MOST_SLOTS, of=np.uint32)  # their reciprocals
    work: int  # only ever grows: by the number of slots at each step
    deadline: int  # the work at which a count gives up
    is_spent: int  # whether the options hold no solution that is still to be found
    dead_ends: int
    next_restart: int
    depth: int
    guesses: Records[_Guess] = array(MOST_CELLS, of=_Guess)


class Layouts(NamedTuple):
    """The arrays of `Puzzles` besides the clues."""

    regions: Digits
    cages: Digits
    sums: Digits
    tables: Tables


def layouts_of(puzzles: Puzzles) -> Layouts:
    regions, cages, sums = map(np.ascontiguousarray, (puzzles.regions, puzzles.cages, puzzles.sums))
    tables = tables_of(puzzles.variant, puzzles.layouts() if puzzles.variant.is_modern else ())
    return Layouts(regions, cages, sums, tables)


def new_search(variant: Variant) -> Records[Search]:
    """Kernels are compiled for three sorts: houses alone, plain killers, and the modern rules."""
    is_caged = variant.has_cages and not variant.is_modern
    searches = Search.zeros(caged_cells=MOST_CELLS * is_caged, parts=ROOM * variant.is_modern)
    fields(searches)["options"]["geometry"] = geometry_of(variant.plain)
    return searches


def kept_search(variant: Variant, use: str) -> Records[Search]:
    """The search that this thread keeps for one use, since fresh memory costs more than most do."""
    searches = vars(_thread)
    if (key := f"{variant.plain} {variant.is_modern} {use}") not in searches:
        searches[key] = new_search(variant)
    return searches[key]


@kernel
def set_layout(search: Search, layouts: Layouts, index: int) -> None:
    """Take up one puzzle's layout, for all searches until the next."""
    if layouts.regions.shape[1]:
        set_regions(search.options.geometry, layouts.regions[index])
    if layouts.cages.shape[1]:
        set_cages(search.cages, search.options.geometry, layouts.cages[index], layouts.sums[index])
    set_constraints(search.constraints, search.options.geometry, layouts.tables, index)


@kernel
def begin(search: Search, clues: Digits) -> None:
    """The caller may remove candidates before it asks for a solution."""
    search.is_spent = not load(search.options, clues) or search.cages.is_absurd
    open_cages(search.cages, search.options)
    reopen(search.constraints, search.options, False)
    search.depth = search.dead_ends = 0
    search.next_restart = _FIRST_RESTART
    for slot in range(search.options.geometry.slots):
        search.weights[slot], search.lightness[slot] = 1, _lightest(search, slot)


@kernel
def propagate(search: Search) -> bool:
    """Make every deduction that the engine knows. Return False at a contradiction."""
    options = search.options
    search.work += options.geometry.slots
    while fill_singles(options, options.geometry.slots):
        if search.cages.count:
            search.work += options.geometry.slots
            if not prune_cages(search.cages, options):
                return False
            if not options.waiting_count:
                return True
        elif search.constraints.is_modern:
            search.work += 2 * options.geometry.slots
            if not prune_constraints(search.constraints, options):
                return False
            if not options.waiting_count:
                return True
        elif not (options.blanks and lock_candidates(options)):
            return True
    return False


@kernel
def next_solution(search: Search, work: int) -> int:
    """Search on until the options hold the next solution, but pause after this much work."""
    options, pause = search.options, search.work + work
    while True:
        if search.is_spent:
            if not search.depth:
                return EXHAUSTED
            _back_up(search)
        if not propagate(search):
            search.is_spent = True
            search.dead_ends += 1
            _blame(search, options.culprit)
            for index in range(search.constraints.culprit_count):
                _blame(search, search.constraints.culprits[index])
        elif not options.blanks:
            search.is_spent, search.next_restart = True, ENDLESS
            return FOUND
        elif search.work > pause:
            return GAVE_UP
        else:
            _guess(search)


@kernel
def push_options(search: Search) -> None:
    """Save the options, which must have no single waiting, and go one deeper."""
    options, saved = search.options, search.guesses[search.depth]
    search.depth += 1
    saved.blanks = options.blanks
    for slot in range(options.geometry.slots + search.cages.count):
        saved.masks[slot] = options.masks[slot]


@kernel
def pop_options(search: Search, depth: int) -> None:
    """Go back to the options that were saved at this depth."""
    options, saved = search.options, search.guesses[depth]
    for slot in range(options.geometry.slots + search.cages.count):
        options.masks[slot] = saved.masks[slot]
    options.blanks, options.waiting_count = saved.blanks, 0
    search.depth, search.is_spent = depth, False
    reopen(search.constraints, options, True)


@kernel
def _guess(search: Search) -> None:
    options, guess = search.options, search.guesses[search.depth]
    push_options(search)
    slot = _tightest_slot(search)
    to_beat = search.weights[slot] / (_CAGE_BIAS * popcount(options.masks[slot] & WAYS))
    guess.cage = tightest_cage(search.cages, options, search.weights, to_beat)
    if guess.cage == NO_CAGE:
        guess.cell, guess.digit = _likely_way(search, slot)
        place(options, guess.cell, guess.digit)
    else:
        guess.choice = 1 << lowest(options.masks[options.geometry.slots + guess.cage])
        choose(search.cages, options, guess.cage, guess.choice)


@kernel
def _back_up(search: Search) -> None:
    """Undo the last guess and rule it out or, if a restart is due, just undo them all."""
    restarts = search.dead_ends >= search.next_restart and search.depth > 1
    pop_options(search, 0 if restarts else search.depth - 1)
    options, guess = search.options, search.guesses[search.depth]
    if restarts:
        watch_leftovers(search.constraints, options.geometry)
        # A hard killer has no lucky branch, so its later restarts would only repeat work.
        pause = (
            search.dead_ends**2 // 8
            if search.cages.count or search.constraints.is_modern
            else search.dead_ends // 4
        )
        search.next_restart = search.dead_ends + pause + _FIRST_RESTART
    elif guess.cage == NO_CAGE:
        remove(options, guess.cell, guess.digit)
    else:
        choose(search.cages, options, guess.cage, ~guess.choice)


@inline_kernel
def _blame(search: Search, slot: int) -> None:
    search.weights[slot] += 1
    search.lightness[slot] = _lightest(search, slot) // search.weights[slot]


@inline_kernel
def _lightest(search: Search, slot: int) -> int:
    """Under modern rules a cell is blamed with each of its parts, so its weight counts half."""
    return _LIGHTEST << (
        search.constraints.is_modern & (slot >= search.options.geometry.cell_slots)
    )


@inline_kernel
def _tightest_slot(search: Search) -> int:
    least = ENDLESS
    for slot in range(search.options.geometry.slots):
        mask = search.options.masks[slot]
        key = popcount(mask & WAYS) * search.lightness[slot] << _SLOT_BITS | slot
        least = min(least, key | (mask & FILLED) << 20)
    return least & (1 << _SLOT_BITS) - 1


@inline_kernel
def _likely_way(search: Search, slot: int) -> tuple[int, int]:
    """The way that agrees with the guide, or else any."""
    geometry = search.options.geometry
    ways = search.options.masks[slot] & WAYS
    chosen, countdown = (0, 0), below(search.stream, popcount(ways))
    while ways:
        cell, digit = way_of(geometry, slot, lowest(ways))
        if search.guide[cell] == digit + 1:
            return cell, digit
        if countdown == 0:
            chosen = cell, digit
        ways, countdown = ways & (ways - 1), countdown - 1
    return chosen

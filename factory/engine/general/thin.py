"""Take clues away, an orbit at a time, in a random order that each puzzle keeps.

Singles, locked candidates and pairs make no guess, so a puzzle that they solve has one solution.
That is far cheaper than a search for a rival, and it bounds the rating too. Searching is kept for
the last few orbits of a puzzle that is to be harder. Those logics read only the houses; under
the modern rules, the search's own propagation takes their place.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from factory.compiled.jit import entry_kernel, inline_kernel, kernel
from factory.compiled.records import Ints, Records
from factory.compiled.rng import Stream, shuffle
from factory.engine.general.options import (
    FILLED,
    Options,
    apply_pairs,
    fill_singles,
    lock_candidates,
    place,
)
from factory.engine.general.rivals import MOST_WORK_A_CLUE, seek_rival, set_guide
from factory.engine.general.search import (
    EXHAUSTED,
    GAVE_UP,
    WORK_A_CALL,
    Layouts,
    Search,
    begin,
    kept_search,
    layouts_of,
    pop_options,
    propagate,
    push_options,
    set_layout,
)
from factory.engine.pausing import run_in_calls
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.symmetry import orbits
from factory.puzzle.variant import Variant

# Each kind of logic includes those before it.
NO_LOGIC, BOX_SINGLES, HIDDEN_SINGLES, ALL_SINGLES, LOCKED_CANDIDATES, PAIRS, PROPAGATION = range(7)


class _Drafts(NamedTuple):
    clues: Digits
    layouts: Layouts
    solutions: Digits
    orbits: Ints  # [orbit]: its cells, repeated to fill the row
    sizes: Ints  # of the orbits
    fewest: int  # clues that must stay
    turns: Ints  # [puzzle]: the order in which its orbits are tried
    tried: Ints  # [puzzle]: how many of them have had a search
    trial: Digits  # scratch: one puzzle
    runs: Ints  # scratch: the first and last turn of each run that has been halved


class Thinner:
    """Thins `puzzles.clues` in place. Each must have one solution, and the symmetry."""

    def __init__(
        self, stream: Stream, puzzles: Puzzles, solutions: Digits, symmetry: str, fewest: int = 0
    ) -> None:
        table, sizes = _orbit_table(symmetry, puzzles.variant)
        turns = np.tile(np.arange(len(table)), (len(puzzles), 1))
        shuffle_rows(stream, turns)
        tried, trial = np.zeros(len(puzzles), np.int64), np.zeros(puzzles.variant.cells, np.uint8)
        self._searches = kept_search(puzzles.variant, "thinning")
        given = puzzles.clues, layouts_of(puzzles), solutions, table, sizes, fewest
        self._drafts = _Drafts(*given, turns, tried, trial, np.zeros((len(table), 2), np.int64))

    def start_with(self, cells: Ints) -> None:
        """Try first the orbits with most of each puzzle's marked cells, so that few stay."""
        turns, table = self._drafts.turns, self._drafts.orbits
        marked = np.take_along_axis(cells[:, table].sum(axis=2), turns, axis=1)
        turns[:] = np.take_along_axis(turns, np.argsort(-marked, kind="stable"), axis=1)

    def thin(self, logic: int, aims: Ints) -> None:
        """Drop each orbit that the logic can do without, until a puzzle is down to its aim."""
        run_in_calls(_thin_all, len(aims), self._searches, self._drafts, logic, aims)

    def drop_another(self, rows: Ints, work: int) -> Ints:
        """From each of these puzzles, drop the next orbit that a search proves spare.

        Return the rows that had one. An orbit is tried once, even if the caller puts it back.
        """
        dropped = np.zeros(len(rows), np.bool_)
        run_in_calls(_drop_next, len(rows), self._searches, self._drafts, rows, work, dropped)
        return rows[dropped]

    def drop_all(self, work: int = MOST_WORK_A_CLUE) -> None:
        """One pass is enough: an orbit that is needed now is still needed when others have gone."""
        rows = np.arange(len(self._drafts.clues))
        while len(rows):
            rows = self.drop_another(rows, work)


@cache
def _orbit_table(symmetry: str, variant: Variant) -> tuple[Ints, Ints]:
    found = orbits(symmetry, variant)
    sizes = np.array([len(cells) for cells in found])
    return np.array([np.resize(cells, sizes.max()) for cells in found], np.uint16), sizes


@entry_kernel
def shuffle_rows(stream: Stream, rows: Ints) -> None:
    for index in range(len(rows)):
        shuffle(stream, rows[index], rows.shape[1])


@entry_kernel
def _thin_all(
    start: int, searches: Records[Search], drafts: _Drafts, logic: int, aims: Ints
) -> int:
    search = searches[0]
    pause = search.work + WORK_A_CALL
    for index in range(start, len(aims)):
        set_layout(search, drafts.layouts, index)
        _thin(search, drafts, index, logic, aims[index])
        if search.work > pause:
            return index + 1
    return len(aims)


@kernel
def _thin(search: Search, drafts: _Drafts, index: int, logic: int, aim: int) -> None:
    """Settle a run of turns at once if the logic solves the puzzle without it, or else halve it.

    The options always come from the clues outside the run. Either half has all of those and more,
    so it goes on from their deductions.
    """
    clues, turns, runs = drafts.clues[index], drafts.turns[index], drafts.runs
    count, start, end = _copy(clues, drafts.trial), 0, len(turns)
    for cell in range(len(clues)):
        drafts.trial[cell] = 0
    begin(search, drafts.trial)
    first = last = 0  # the turns whose clues are to be added
    while count > aim:
        for turn in range(first, last):
            for cell in drafts.orbits[turns[turn]]:
                _give(search.options, int(cell), clues[cell])
        is_long = end - start > 1  # then a failure decides nothing, so singles will do
        is_plain = is_long and ALL_SINGLES < logic < PROPAGATION
        is_solved = _is_solved_by_logic(search, ALL_SINGLES if is_plain else logic)
        if is_long and not is_solved:
            runs[search.depth, 0], runs[search.depth, 1] = start, end
            push_options(search)
            first, last = (start + end) // 2, end
            end = first
            continue
        for turn in range(start, end if is_solved else start):
            if count > aim and _can_drop(drafts, clues, turns[turn], count):
                count -= drafts.sizes[turns[turn]]
                for cell in drafts.orbits[turns[turn]]:
                    clues[cell] = 0
        if not search.depth:
            return
        pop_options(search, search.depth - 1)
        first, last = runs[search.depth, 0], end
        start, end = end, runs[search.depth, 1]


@inline_kernel
def _give(options: Options, cell: int, clue: int) -> None:
    if clue and not options.masks[options.geometry.cell_slots + cell] & FILLED:
        place(options, cell, clue - 1)


@kernel
def _is_solved_by_logic(search: Search, logic: int) -> bool:
    options, geometry = search.options, search.options.geometry
    if logic == PROPAGATION:
        return propagate(search) and not options.blanks
    reach = (0, geometry.box_slots, geometry.cell_slots, geometry.slots)[min(logic, ALL_SINGLES)]
    search.work += 2 * geometry.slots
    while fill_singles(options, reach) and options.blanks:
        has_locked = logic >= LOCKED_CANDIDATES and lock_candidates(options)
        if not (has_locked or (logic >= PAIRS and apply_pairs(options))):
            break
    return options.blanks == 0


@entry_kernel
def _drop_next(
    start: int, searches: Records[Search], drafts: _Drafts, rows: Ints, work: int, dropped: Ints
) -> int:
    search, trial = searches[0], drafts.trial
    pause = search.work + WORK_A_CALL
    for at in range(start, len(rows)):
        index = rows[at]
        set_layout(search, drafts.layouts, index)
        set_guide(search, drafts.solutions[index])
        while not dropped[at] and drafts.tried[index] < len(drafts.orbits):
            if search.work > pause:
                return at
            orbit = drafts.turns[index, drafts.tried[index]]
            drafts.tried[index] += 1
            if not _can_drop(drafts, trial, orbit, _copy(drafts.clues[index], trial)):
                continue
            outcome = _drop_orbit(search, trial, drafts.orbits[orbit], work)
            if outcome == EXHAUSTED:
                dropped[at] = True
                _copy(trial, drafts.clues[index])
            elif outcome == GAVE_UP and work == MOST_WORK_A_CLUE:
                drafts.tried[index] = len(drafts.orbits)  # it will never be proved minimal
    return len(rows)


@kernel
def _drop_orbit(search: Search, clues: Digits, orbit: Ints, work: int) -> int:
    """Drop one clue after another, until the search for a rival is not exhausted."""
    for cell in orbit:
        if clues[cell]:
            outcome = seek_rival(search, clues, int(cell), work)
            if outcome != EXHAUSTED:
                return outcome
            clues[cell] = 0
    return EXHAUSTED


@kernel
def _can_drop(drafts: _Drafts, clues: Digits, orbit: int, count: int) -> bool:
    return clues[drafts.orbits[orbit, 0]] != 0 and count - drafts.sizes[orbit] >= drafts.fewest


@kernel
def _copy(source: Digits, target: Digits) -> int:
    """Return the number of clues."""
    count = 0
    for cell in range(len(source)):
        target[cell] = source[cell]
        count += source[cell] != 0
    return count

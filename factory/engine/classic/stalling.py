"""Find the puzzles that singles do not solve, and turn others into such puzzles.

Two passes in three leave a puzzle that singles solve, and so one that no order above `medium`
wants. Spotting those here takes a tenth of the grader's time. Exchanging one orbit of their clues
for another often makes singles stall, and costs less than a fresh grid.
"""

import numpy as np
from numpy.typing import NDArray

from factory.compiled.jit import entry_kernel, inline_kernel, kernel
from factory.compiled.lanes import Board, is_empty, load
from factory.compiled.records import Ints, Record, Records, array
from factory.compiled.rng import Stream, shuffle
from factory.engine.classic.board import OPEN, apply_singles, cell_set
from factory.engine.classic.rivals import (
    Draft,
    clue_board,
    grid_of,
    has_rival_in,
    is_clue,
    load_draft,
    write_draft,
)
from factory.engine.classic.thin import Orbit, Orbits, drop_orbit, orbit_table, restore_orbit
from factory.puzzle.stack import Digits

Flags = NDArray[np.bool_]


class _State(Record):
    draft: Draft
    hopes: Ints = array(81)  # the blank orbits that could still make the solution unique
    count: int


def are_stalled(puzzles: Digits, solutions: Digits) -> Flags:
    """For each puzzle, whether naked and hidden singles leave it unsolved."""
    stalled = np.zeros(len(puzzles), np.bool_)
    _find_stalled(Draft.zeros(), puzzles, solutions, stalled)
    return stalled


def stall(stream: Stream, puzzles: Digits, solutions: Digits, symmetry: str) -> Flags:
    """Exchange an orbit in each puzzle, in place, so that singles stall; say where that worked."""
    table, stalled = orbit_table(symmetry), np.zeros(len(puzzles), np.bool_)
    turns = np.arange(len(table), dtype=np.int64)
    _stall(_State.zeros(), stream, table, turns, puzzles, solutions, stalled)
    return stalled


@entry_kernel
def _find_stalled(
    drafts: Records[Draft], puzzles: Digits, solutions: Digits, stalled: Flags
) -> None:
    for index in range(len(puzzles)):
        load_draft(drafts[0], puzzles[index], solutions[index])
        stalled[index] = apply_singles(clue_board(drafts[0]))[1] == OPEN


@entry_kernel
def _stall(
    states: Records[_State],
    stream: Stream,
    table: Orbits,
    turns: Ints,
    puzzles: Digits,
    solutions: Digits,
    stalled: Flags,
) -> None:
    state, draft = states[0], states[0].draft
    for index in range(len(puzzles)):
        load_draft(draft, puzzles[index], solutions[index])
        shuffle(stream, turns, len(turns))
        for out in turns:
            if is_clue(draft, table[out].cells[0]) and _exchange(state, table, turns, table[out]):
                write_draft(draft, puzzles[index], solutions[index])
                stalled[index] = True
                break


@kernel
def _exchange(state: _State, table: Orbits, turns: Ints, out: Orbit) -> bool:
    """Replace an orbit by one that keeps the solution unique and stalls singles, if any does."""
    draft = state.draft
    state.count = 0
    for turn in turns:
        state.hopes[state.count] = turn
        state.count += not is_clue(draft, table[turn].cells[0])
    drop_orbit(draft, out)
    grid, loosened = grid_of(draft), apply_singles(clue_board(draft))[0]
    _narrow_hopes(state, table, loosened & ~grid)
    while state.count:
        state.count -= 1
        added, board = table[state.hopes[state.count]], loosened
        for index in range(added.size):
            board &= grid | ~cell_set(added.cells[index])
        board, outcome = apply_singles(board)
        if outcome == OPEN:
            is_loose = False
            for index in range(out.size):  # the clues were enough, so any rival differs there
                is_loose = is_loose or has_rival_in(draft, board, out.cells[index])
            if not is_loose:
                restore_orbit(draft, added)
                return True
            _narrow_hopes(state, table, load(draft.search.found, 0) & ~grid)
    restore_orbit(draft, out)
    return False


@inline_kernel
def _narrow_hopes(state: _State, table: Orbits, differences: Board) -> None:
    """Keep the orbits that would rule out a rival, by a clue where it differs from the grid."""
    kept = 0
    for hope in range(state.count):
        orbit, is_hit = table[state.hopes[hope]], False
        for index in range(orbit.size):
            is_hit |= not is_empty(differences & cell_set(orbit.cells[index]))
        state.hopes[kept] = state.hopes[hope]
        kept += is_hit
    state.count = kept

"""Take clues away, an orbit at a time, for as long as the solution stays unique."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from factory.compiled.jit import entry_kernel, inline_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.engine.classic.board import SOLVED, propagate
from factory.engine.classic.rivals import (
    Draft,
    clue_board,
    drop,
    has_rival,
    has_swap,
    is_clue,
    is_needed,
    is_plainly_spare,
    load_draft,
    restore,
)
from factory.puzzle.stack import Digits
from factory.puzzle.symmetry import orbits

_PLENTY = 39  # with so many clues, hardly any is needed
_STEP_BACK = 6


class Orbit(Record):
    size: int
    cells: Ints = array(8)


Orbits = Records[Orbit]


@cache
def orbit_table(symmetry: str) -> Orbits:
    return table_of(orbits(symmetry))


def table_of(groups: Iterable[tuple[int, ...]]) -> Orbits:
    """Orbits as kernels take them."""
    rows = [(len(cells), cells + (0,) * (8 - len(cells))) for cells in groups]
    return np.array(rows, Orbit.dtype())


@kernel
def thin(
    draft: Draft, table: Orbits, turns: NDArray[np.int64], clues: int, aim: int, fewest: int
) -> int:
    """Try each orbit once, in the order of `turns`, and return the number of clues left.

    Stop at `aim` clues or under, and never go under `fewest`. One pass is enough, because an orbit
    that is needed now is still needed when others have gone.
    """
    for turn in turns:
        if clues <= aim:
            break
        orbit = table[turn]
        if clues - orbit.size >= fewest and is_clue(draft, orbit.cells[0]):
            clues -= orbit.size * _try_dropping(draft, orbit, clues)
    return clues


@kernel
def thin_grid(draft: Draft, table: Orbits, turns: NDArray[np.int64], aim: int, fewest: int) -> int:
    """`thin` for a full grid. It gives the same puzzle, but drops the first orbits together.

    If propagation alone solves what is left, each of them would have gone in its turn. If not, the
    latest come back until it does.
    """
    clues, gone = 81, 0
    while clues - table[turns[gone]].size >= max(aim, _PLENTY):
        clues -= drop_orbit(draft, table[turns[gone]])
        gone += 1
    while propagate(clue_board(draft))[1] != SOLVED:
        enough = min(clues + _STEP_BACK, 81)
        while clues < enough:
            gone -= 1
            clues += restore_orbit(draft, table[turns[gone]])
    return thin(draft, table, turns, clues, aim, fewest)


@inline_kernel
def _try_dropping(draft: Draft, orbit: Orbit, clues: int) -> bool:
    """Drop an orbit's clues if none of them is needed, or else leave them all."""
    drop_orbit(draft, orbit)
    is_kept = False
    for index in range(orbit.size * (clues < _PLENTY)):
        is_kept = is_kept or has_swap(draft, orbit.cells[index])
    for index in range(orbit.size):
        is_kept = is_kept or has_rival(draft, orbit.cells[index])
        restore(draft, orbit.cells[index])  # no rival differs here, so later searches may know it
    if not is_kept:
        drop_orbit(draft, orbit)
    return not is_kept


@inline_kernel
def drop_orbit(draft: Draft, orbit: Orbit) -> int:
    """Blank an orbit's cells, and return their number."""
    for index in range(orbit.size):
        drop(draft, orbit.cells[index])
    return orbit.size


@inline_kernel
def restore_orbit(draft: Draft, orbit: Orbit) -> int:
    for index in range(orbit.size):
        restore(draft, orbit.cells[index])
    return orbit.size


def are_minimal(puzzles: Digits, solutions: Digits) -> NDArray[np.bool_]:
    """For puzzles with one solution each, whether every single clue is needed."""
    minimal = np.zeros(len(puzzles), np.bool_)
    _check_minimal(Draft.zeros(), puzzles, solutions, minimal)
    return minimal


@entry_kernel
def _check_minimal(
    drafts: Records[Draft], puzzles: Digits, solutions: Digits, minimal: NDArray[np.bool_]
) -> None:
    for index in range(len(puzzles)):
        load_draft(drafts[0], puzzles[index], solutions[index])
        minimal[index] = _is_minimal(drafts[0])


@inline_kernel
def _is_minimal(draft: Draft) -> bool:
    """Whether every clue is needed. A spare one is mostly plain to see, so look for that first."""
    for cell in range(81):
        if is_clue(draft, cell) and is_plainly_spare(draft, cell):
            return False
    for cell in range(81):
        if is_clue(draft, cell) and not is_needed(draft, cell):
            return False
    return True

"""The neighbours of a classic puzzle.

A *move* takes one orbit of clues out and puts in another that makes the solution unique again,
often for another grid. Now and then the new puzzle has a clue to spare, and thinning takes it a
step down. A *pinned* orbit stays a clue, so its only moves change its digits.
"""

import numpy as np

from factory.compiled.jit import entry_kernel, kernel
from factory.compiled.lanes import load
from factory.compiled.records import Ints, Record, Records, array, fields
from factory.compiled.rng import Stream, below, scramble, shuffle
from factory.engine.classic.board import digit_set
from factory.engine.classic.cures import Cures, find_cures
from factory.engine.classic.rivals import (
    Draft,
    clue_board,
    grid_of,
    is_clue,
    load_draft,
    start_draft,
    write_draft,
)
from factory.engine.classic.thin import Orbits, drop_orbit, restore_orbit, table_of, thin
from factory.puzzle.stack import Digits

_MOST_NEIGHBOURS = 1 << 14
_SEEN = 1 << 20


class _State(Record):
    parent: Draft
    child: Draft
    cures: Cures
    fewest: int  # clues that must stay
    is_greedy: int  # whether to stop at the first move that gives fewer clues
    salt: int  # gives each walk other hashes, so that `seen` needs no clearing
    count: int
    neighbours: Ints = array(_MOST_NEIGHBOURS, 2, 81, of=np.uint8)  # clues and solution
    seen: Ints = array(_SEEN, of=np.uint32)


class Moves:
    """Call it with a puzzle and its solution for the neighbours that this walk has not yet met."""

    def __init__(self, stream: Stream, table: Orbits, fewest: int, *, greedy: bool = False) -> None:
        self._stream, self._table = stream, table
        self._turns = np.arange(len(table), dtype=np.int64)
        self._states = _State.zeros()
        self._state = fields(self._states)
        self._state["fewest"], self._state["is_greedy"] = fewest, greedy
        self._searches = self._state["cures"]["searches"]
        self._neighbours = self._state["neighbours"][0]

    @property
    def searches(self) -> int:
        """A measure of the work done in this walk."""
        return int(self._searches[0])

    def begin_walk(self) -> None:
        self._searches[0] = 0
        _draw_salt(self._states, self._stream)

    def __call__(
        self, clues: Digits, solution: Digits, pinned: Orbits | None = None
    ) -> tuple[Digits, Digits]:
        """`pinned` may group the pinned cells in any way, and the table then holds the others."""
        pinned = table_of([]) if pinned is None else pinned
        count = _list_neighbours(
            self._states, self._stream, self._table, self._turns, pinned, clues, solution
        )
        return self._neighbours[:count, 0].copy(), self._neighbours[:count, 1].copy()


@entry_kernel
def _draw_salt(states: Records[_State], stream: Stream) -> None:
    states[0].salt = below(stream, 1 << 30)


@entry_kernel
def _list_neighbours(
    states: Records[_State],
    stream: Stream,
    table: Orbits,
    turns: Ints,
    pinned: Orbits,
    puzzle: Digits,
    solution: Digits,
) -> int:
    state, clues = states[0], 0
    for cell in range(81):
        clues += puzzle[cell] != 0
    state.count = 0
    load_draft(state.parent, puzzle, solution)
    shuffle(stream, turns, len(turns))
    for turn in turns:
        if is_clue(state.parent, table[turn].cells[0]):
            fewest = _move(state, table, turns, table, turn, clues)
            if state.is_greedy and fewest < clues:
                _list(state, state.parent)  # its other moves can wait
                break
    for turn in range(len(pinned)):
        _move(state, table, turns, pinned, -1 - turn, clues)
    return state.count


@kernel
def _move(
    state: _State, table: Orbits, turns: Ints, source: Orbits, choice: int, clues: int
) -> int:
    """List each new puzzle that taking one orbit from the parent leads to; return the fewest clues.

    `choice` is the orbit's place in `source`, or -1 less that place if it is pinned.
    """
    parent, child, cures = state.parent, state.child, state.cures
    out, fewest = source[max(choice, -1 - choice)], clues
    drop_orbit(parent, out)
    if _is_new(state, parent):
        cures.open[0], cures.open_count = -1 - choice, choice < 0
        for turn in turns[: len(turns) * (choice >= 0)]:
            is_enough = clues - out.size + table[turn].size >= state.fewest
            if is_enough and not is_clue(parent, table[turn].cells[0]):
                cures.open[cures.open_count] = turn
                cures.open_count += 1
        find_cures(cures, clue_board(parent), source)
        for cure in range(cures.count):
            added = source[cures.orbits[cure]]
            start_draft(child, load(cures.grids, cure))
            for band in range(3):
                child.blanks[band] = parent.blanks[band]
            restore_orbit(child, added)
            if _is_new(state, child):
                before = clues - out.size + added.size
                after = thin(child, table, turns, before, state.fewest, state.fewest)
                if after == before or _is_new(state, child):
                    _list(state, child)
                    fewest = min(fewest, after)
    restore_orbit(parent, out)
    return fewest


@kernel
def _list(state: _State, draft: Draft) -> None:
    if state.count < _MOST_NEIGHBOURS:
        write_draft(draft, state.neighbours[state.count, 0], state.neighbours[state.count, 1])
        state.count += 1


@kernel
def _is_new(state: _State, draft: Draft) -> bool:
    """Whether the walk meets these clues for the first time, as far as a table of hashes knows."""
    key = np.uint64(state.salt)
    for cell in range(81):
        if is_clue(draft, cell):
            key = scramble(key ^ np.uint64(digit_set(grid_of(draft), cell) << 8 | cell))
    slot, check = key % np.uint64(_SEEN), np.uint32(key >> np.uint64(32))
    is_new = state.seen[slot] != check
    state.seen[slot] = check
    return bool(is_new)

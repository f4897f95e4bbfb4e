"""Tests on a set of clues taken from a known grid. A *rival* is another solution of those clues."""

import numpy as np
from numpy.typing import NDArray

from factory.compiled.jit import entry_kernel, kernel
from factory.compiled.records import Ints, Records
from factory.compiled.rng import Stream, below
from factory.engine.general.options import candidates, remove, write_digits
from factory.engine.general.search import (
    EXHAUSTED,
    FOUND,
    GAVE_UP,
    WORK_A_CALL,
    Layouts,
    Search,
    begin,
    kept_search,
    layouts_of,
    next_solution,
    set_layout,
)
from factory.engine.general.solver import UNDECIDED
from factory.engine.pausing import run_in_calls
from factory.puzzle.stack import Digits, Puzzles

MOST_WORK_A_CLUE = 5 * WORK_A_CALL

# One spare clue settles the matter, so every clue gets a little work before any gets much.
_ROUNDS = (0, MOST_WORK_A_CLUE // 1000, MOST_WORK_A_CLUE)


@kernel
def set_guide(search: Search, solution: Digits) -> None:
    """A rival is most often close to the grid, so the grid's digits are guessed first."""
    for cell in range(len(solution)):
        search.guide[cell] = solution[cell]


@kernel
def seek_rival(search: Search, clues: Digits, cell: int, work: int) -> int:
    """Look for a solution of the other clues with another digit in this clue's cell.

    If the clues have one solution, EXHAUSTED means that this one is spare.
    """
    digit, clues[cell] = clues[cell], 0
    begin(search, clues)
    clues[cell], search.stream[0] = digit, 0
    remove(search.options, cell, digit - 1)
    return next_solution(search, work)


def find_rivals(
    puzzles: Puzzles, solutions: Digits, limit: int, work: int, stream: Stream | None = None
) -> tuple[Ints, Digits]:
    """Each puzzle's number of rivals, up to `limit`, and the first of them.

    That is near the solution or, given a stream, anywhere. For none, the solution stands in.
    The count is `UNDECIDED` if the work runs out first.
    """
    counts, rivals = np.zeros(len(puzzles), np.int64), solutions.copy()
    clues, chance = np.ascontiguousarray(puzzles.clues), np.zeros(1, np.uint64)
    solutions = np.ascontiguousarray(solutions)
    given = kept_search(puzzles.variant, "rivals"), clues, layouts_of(puzzles), solutions
    guides = solutions if stream is None else np.zeros_like(rivals)
    aims = guides, chance if stream is None else stream, limit, work
    run_in_calls(_find_rivals, len(puzzles), *given, *aims, counts, rivals)
    return counts, rivals


@entry_kernel
def _find_rivals(
    start: int,
    searches: Records[Search],
    puzzles: Digits,
    layouts: Layouts,
    solutions: Digits,
    guides: Digits,
    stream: Stream,
    limit: int,
    work: int,
    counts: Ints,
    rivals: Digits,
) -> int:
    search = searches[0]
    pause = search.work + WORK_A_CALL
    for index in range(start, len(puzzles)):
        set_layout(search, layouts, index)
        set_guide(search, guides[index])
        begin(search, puzzles[index])
        search.stream[0], end, outcome = below(stream, 1 << 30), search.work + work, FOUND
        while counts[index] < limit and outcome == FOUND:
            outcome = next_solution(search, end - search.work)
            if outcome == FOUND and counts[index]:
                counts[index] += _differs(search, solutions[index])
            elif outcome == FOUND:
                write_digits(search.options, rivals[index])
                counts[index] = _differs(search, solutions[index])
        if outcome == GAVE_UP:
            counts[index] = UNDECIDED
        if search.work > pause:
            return index + 1
    return len(puzzles)


@kernel
def _differs(search: Search, solution: Digits) -> bool:
    """Whether the solution that the search has found is another."""
    differs = False
    for cell in range(len(solution)):
        differs |= candidates(search.options, cell) != 1 << solution[cell] >> 1
    return differs


def are_minimal(puzzles: Puzzles, solutions: Digits) -> NDArray[np.bool_]:
    """Whether a rival shows each clue to be needed, with at most `MOST_WORK_A_CLUE` for each."""
    search, clues = kept_search(puzzles.variant, "rivals"), puzzles.clues.copy()
    given = search, clues, layouts_of(puzzles), np.ascontiguousarray(solutions)
    minimal, doubtful = np.ones(len(puzzles), np.bool_), clues != 0
    for work in _ROUNDS:
        run_in_calls(_try_clues, clues.size, *given, work, doubtful, minimal)
    return minimal


@entry_kernel
def _try_clues(
    start: int,
    searches: Records[Search],
    puzzles: Digits,
    layouts: Layouts,
    solutions: Digits,
    work: int,
    doubtful: Ints,
    minimal: Ints,
) -> int:
    """Go through the cells of all the puzzles from `start`, and return how far it got."""
    search, cells = searches[0], puzzles.shape[1]
    pause = search.work + WORK_A_CALL
    for index in range(start // cells, len(puzzles)):
        if minimal[index]:
            set_layout(search, layouts, index)
            set_guide(search, solutions[index])
        for cell in range(max(0, start - index * cells), cells):
            if search.work > pause:
                return index * cells + cell
            if minimal[index] and doubtful[index, cell]:
                outcome = seek_rival(search, puzzles[index], cell, work)
                doubtful[index, cell] = outcome == GAVE_UP
                if outcome == EXHAUSTED or (outcome == GAVE_UP and work == MOST_WORK_A_CLUE):
                    minimal[index] = False
    return puzzles.size

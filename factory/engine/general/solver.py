"""Count the solutions of any board, in calls short enough for Ctrl-C to get between them."""

import numpy as np

from factory.compiled.jit import entry_kernel
from factory.compiled.records import Ints, Records
from factory.engine.general.options import write_digits
from factory.engine.general.search import (
    ENDLESS,
    EXHAUSTED,
    FOUND,
    WORK_A_CALL,
    Layouts,
    Search,
    begin,
    kept_search,
    layouts_of,
    next_solution,
    set_layout,
)
from factory.engine.pausing import run_in_calls
from factory.puzzle.stack import Digits, Puzzles

UNDECIDED, _NOT_BEGUN = -1, -2  # in place of a count


def count_solutions(
    puzzles: Puzzles, limit: int, budget: int = ENDLESS
) -> tuple[Ints, Digits, Digits]:
    """Each puzzle's number of solutions, up to `limit`, and its first and its second.

    The count is `UNDECIDED` where `budget` work neither finds a further solution nor rules it out.
    """
    counts = np.full(len(puzzles), _NOT_BEGUN)
    solutions = np.zeros((2, *puzzles.clues.shape), np.uint8)
    clues = np.ascontiguousarray(puzzles.clues)
    given = kept_search(puzzles.variant, "counts"), clues, layouts_of(puzzles)
    run_in_calls(_count, len(puzzles), *given, min(limit, ENDLESS), budget, counts, solutions)
    return counts, solutions[0], solutions[1]


@entry_kernel
def _count(
    start: int,
    searches: Records[Search],
    puzzles: Digits,
    layouts: Layouts,
    limit: int,
    budget: int,
    counts: Ints,
    solutions: Digits,
) -> int:
    """Return the number of puzzles finished. The next call takes up a count that has paused."""
    search = searches[0]
    pause = search.work + WORK_A_CALL
    for index in range(start, len(puzzles)):
        if counts[index] == _NOT_BEGUN:
            counts[index] = search.stream[0] = 0
            set_layout(search, layouts, index)
            begin(search, puzzles[index])
            search.deadline = search.work + budget
        while 0 <= counts[index] < limit:
            if search.work > pause:
                return index
            outcome = next_solution(search, min(pause, search.deadline) - search.work)
            if outcome == EXHAUSTED:
                break
            if outcome == FOUND:
                if counts[index] < 2:
                    write_digits(search.options, solutions[counts[index], index])
                counts[index] += 1
                search.deadline = search.work + budget
            elif search.work > search.deadline:
                counts[index] = UNDECIDED
    return len(puzzles)

"""Count the solutions of any board, however sparse or contradictory."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factory.compiled.jit import entry_kernel
from factory.compiled.records import Ints, Record, Records, array, fields
from factory.engine.classic.board import from_digits, write_digits
from factory.engine.classic.lookahead import SUBSETS, next_solution_carefully
from factory.engine.classic.search import ENDLESS, EXHAUSTED, GAVE_UP, Search, begin, next_solution
from factory.puzzle.stack import Digits

_PUZZLES_A_CALL = 1000
_SOLUTIONS_A_CALL = 200_000


class _Counter(Record):
    search: Search
    unions: Ints = array(SUBSETS)
    patience: int


class Solved(NamedTuple):
    """For each puzzle, its number of solutions and the first two; missing ones are zeros."""

    counts: NDArray[np.int64]
    first: Digits
    second: Digits


def solve_all(puzzles: Digits, limit: int = 2, patience: int = 2000) -> Solved:
    """Count each puzzle's solutions, stopping at `limit`.

    After `patience` dead ends in a row, the quick search hands over to the careful one.
    """
    counts = np.zeros(len(puzzles), np.int64)
    solutions = np.zeros((len(puzzles), 2, 81), np.uint8)
    counter = _Counter.zeros()
    fields(counter)["patience"] = patience
    done = 0
    while done < len(puzzles):
        part = slice(done, done + _PUZZLES_A_CALL)
        done += _count(counter, puzzles[part], min(limit, ENDLESS), counts[part], solutions[part])
    return Solved(counts, solutions[:, 0].copy(), solutions[:, 1].copy())


@entry_kernel
def _count(
    counters: Records[_Counter],
    puzzles: Digits,
    limit: int,
    counts: NDArray[np.int64],
    solutions: Digits,
) -> int:
    """Return the number of puzzles finished. A long count pauses, and the next call takes it up."""
    counter = counters[0]
    search = counter.search
    for index in range(len(puzzles)):
        if counts[index] == 0:
            begin(search, from_digits(puzzles[index]))
        while counts[index] < limit:
            outcome = next_solution(search, counter.patience)
            if outcome == GAVE_UP:
                outcome = next_solution_carefully(search, counter.unions)
            if outcome == EXHAUSTED:
                break
            if counts[index] < 2:
                write_digits(search.found, solutions[index, counts[index]])
            counts[index] += 1
            if counts[index] % _SOLUTIONS_A_CALL == 0:
                return index
    return len(puzzles)

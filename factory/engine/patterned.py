"""Fresh grids with their clues on a pattern."""

import numpy as np

from factory.compiled.rng import Stream
from factory.engine import aiming
from factory.engine.classic import maker as classic
from factory.engine.general.fill import random_grids
from factory.engine.made import Made
from factory.engine.solving import solve_all
from factory.grading.grader import grade_all
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import CLASSIC
from factory.puzzle.wish import Wish


def takes(wish: Wish) -> bool:
    return wish.pattern is not None


def attempts_per_batch(wish: Wish) -> int:
    return (classic if wish.variant == CLASSIC else aiming).attempts_per_batch(Wish(wish.variant))


def warm_up(wish: Wish) -> tuple[Puzzles, Digits]:
    return (classic if wish.variant == CLASSIC else aiming).warm_up(Wish(wish.variant))


def make(stream: Stream, attempts: int, wish: Wish) -> Made:
    """Those that happen to have one solution, which few do unless the pattern is dense."""
    puzzles, solutions = _masked_grids(stream, attempts, wish)
    kept = solve_all(puzzles).counts == 1
    return Made(puzzles[kept], solutions[kept], grade_all(puzzles[kept], solutions[kept]))


def with_further_clues(stream: Stream, count: int, wish: Wish) -> tuple[Puzzles, Digits]:
    """Give each one clue after another, where two of its solutions differ, until it has one."""
    puzzles, solutions = _masked_grids(stream, count, wish)
    rows = np.arange(len(puzzles))
    while len(rows):
        counts, first, second = solve_all(puzzles[rows])
        rows, cells = rows[counts > 1], (first != second).argmax(axis=1)[counts > 1]
        puzzles.clues[rows, cells] = solutions[rows, cells]
    return puzzles, solutions


def _masked_grids(stream: Stream, count: int, wish: Wish) -> tuple[Puzzles, Digits]:
    puzzles = random_grids(stream, count, wish.variant)
    solutions = puzzles.clues.copy()
    puzzles.clues[:, np.setdiff1d(range(wish.variant.cells), wish.pattern or ())] = 0
    return puzzles, solutions

"""One replicate of the census: a small estimate that is independent of every other."""

import math
from collections import Counter
from functools import cache
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from factory.compiled.rng import new_stream
from factory.errors import FactoryError
from factory.puzzle.scale import LEVELS
from factory.puzzle.stack import Puzzles
from factory.puzzle.variant import CLASSIC, Variant
from factory.stats.guide import make_guide
from factory.stats.sampling.descent import Descents, Floats, descend
from factory.stats.sampling.grids import MOST_CELLS, draw_grids, patterns_of

_GRIDS = 200  # classic ones; a kind with fewer patterns draws more in the same time
_MOST_GRIDS = 20_000
_TRIES = 1200  # with the grids, about a tenth of a second
_STEPS = 4000  # which set the tries on the general engine, for a few tenths of a second
_BRANCHES = 2.0
_TRIES_A_GRADE = 30
_HEADROOM = 5 / 3  # clues for each row, between a typical puzzle and the start of a descent


class Task(NamedTuple):
    seed: int
    number: int
    variant: Variant = CLASSIC
    ratings: bool = False


class Replicate(NamedTuple):
    """Unbiased estimates of how many there are in all."""

    grids: float
    puzzles: Floats  # minimal ones, by clue count
    ratings: dict[float | None, float]  # the same by rating, if asked; None is beyond the ladder


def check_kind(variant: Variant) -> None:
    if variant.is_modern or variant.has_regions or variant.has_cages or variant.cells > MOST_CELLS:
        raise FactoryError(
            f"there is no census of {variant} puzzles, only of sizes up to"
            f" {math.isqrt(MOST_CELLS)} whose rules are fixed houses, such as classic, x or windoku"
        )


def first_replicate(task: Task) -> Replicate:
    """It also compiles the parts of the grader that its own few puzzles might not need."""
    if task.ratings:
        from factory.grading.grader import warm_up

        warm_up(LEVELS["extreme"].lowest, task.variant)
    return run_replicate(task)


def run_replicate(task: Task) -> Replicate:
    variant, plan = task.variant, _plan(task.variant)
    stream = new_stream("census", task.seed, task.number)
    grids, weights = draw_grids(stream, plan.grids, variant)
    if not weights.any():
        return Replicate(0.0, np.zeros(len(plan.guide)), {})
    # Sharing out the tries by weight leaves every try standing for the same number of grids.
    offset = new_stream("census offset", task.seed, task.number)[0] / 2.0**64  # rounds fairly
    marks = np.floor(np.cumsum(weights) / weights.sum() * plan.tries + offset).astype(np.int64)
    tries = np.diff(marks, prepend=0)
    used, draws = grids[tries > 0], math.ceil(plan.tries / _TRIES_A_GRADE) * task.ratings
    met = descend(stream, variant, used, used, tries[tries > 0], plan.guide, draws)
    puzzles = weights.mean() * met.counts
    ratings = {rating: share * puzzles.sum() for rating, share in _rated(met, variant).items()}
    return Replicate(float(weights.mean()), puzzles, ratings)


def _rated(met: Descents, variant: Variant) -> dict[float | None, float]:
    """The share of the drawn puzzles that has each rating."""
    if not len(met.puzzles):
        return {}
    from factory.grading.grader import grade_all

    puzzles, firsts, repeats = np.unique(met.puzzles, True, return_counts=True, axis=0)
    grades = grade_all(Puzzles.with_clues(puzzles, variant), met.solutions[firsts])
    counts: Counter[float | None] = Counter()
    for grade, times in zip(grades, repeats.tolist(), strict=True):
        assert grade is not None
        counts[grade.rating] += times
    return {rating: count / counts.total() for rating, count in counts.items()}


class _Plan(NamedTuple):
    grids: int
    tries: int
    guide: Floats


@cache
def _plan(variant: Variant) -> _Plan:
    """The size of a kind's replicates, from a small trial that is the same in every run.

    A puzzle has about as many clues as it takes digits to number all the grids: 22.9 for classic.
    Descents start well above that, at 38. Minimal puzzles as large as the start go uncounted, but
    from halfway there each further clue cuts their share tenfold.
    """
    stream = new_stream("census trial")
    count = min(_GRIDS * len(patterns_of(CLASSIC)) // len(patterns_of(variant)), _MOST_GRIDS)
    grids, weights = draw_grids(stream, 2 * count, variant)
    information = round(math.log(weights.mean(), variant.size), 1)
    start = round(information + _HEADROOM * variant.size)
    guide = make_guide(variant.cells, information, start, _BRANCHES)
    if variant == CLASSIC:
        return _Plan(count, _TRIES, guide)
    tries = steps = 0
    for grid in islice(cycle(grids[weights > 0, None]), _TRIES):
        if steps < _STEPS:
            steps += descend(stream, variant, grid, grid, np.ones(1, np.int64), guide).steps
            tries += 1
    return _Plan(count, tries, guide)

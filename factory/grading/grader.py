"""Grades for puzzles that are known to have one solution."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from factory.grading.board.hint import CODES
from factory.grading.board.solve import SOLVED
from factory.grading.ladder import Climb
from factory.puzzle.scale import BEYOND_LADDER, TECHNIQUES, level_of
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import CLASSIC, Variant

Numbers = NDArray[np.float64]

WEIGHTS = np.array([-1.566, 0.308, 0.579])  # of the `features`, in the logarithm of the minutes

_NAMES = tuple(TECHNIQUES)
# Puzzles solved side by side: a few megabytes, and a few milliseconds a kernel call.
_CLASSIC_STACK, _GENERAL_STACK = 1024, 64


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is. Beyond the ladder, `steps` and `techniques` tell how far it got."""

    rating: float | None
    level: str
    hardest: str
    techniques: tuple[str, ...]
    steps: int
    depth: int | None
    minutes: float | None
    pearl: float | None  # the rating up to the first placement
    diamond: float | None  # and that of the first step


def grade_all(
    puzzles: Puzzles,
    solutions: Digits,
    *,
    lowest: float = 0.0,
    highest: float = math.inf,
    techniques: tuple[str, ...] = (),
    effort: str = "normal",
) -> list[Grade | None]:
    """Each puzzle's grade, or None if it is outside the bounds or lacks one of the techniques.

    A puzzle beyond the ladder counts as above every number.
    """
    needed = sum(1 << CODES[name] for name in set(techniques))
    grades: list[Grade | None] = [None] * len(puzzles)
    for part in _stacks(puzzles):
        stack, grids = puzzles[part], solutions[part]
        paths = Climb(stack, grids, highest, effort=effort).by_steps()
        solved = paths["status"] == SOLVED
        wanted = np.where(solved, paths["rating"] >= lowest, highest == math.inf)
        kept = np.flatnonzero(wanted & (paths["techniques"] & needed == needed))
        figures = {name: paths[name][kept] for name in _FIGURES}
        for index, grade in zip(
            kept.tolist(), _grades(stack[kept], grids[kept], figures), strict=True
        ):
            grades[part.start + index] = grade
    return grades


def warm_up(
    highest: float = math.inf,
    variant: Variant = CLASSIC,
    tiers: tuple[str, ...] = ("patterns", "chains", "nets"),
) -> None:
    """Compile or load those of the tiers that grading under this ceiling is likely to need."""
    # Once uniqueness patterns are in play, the rounds can take a harder route than the steps.
    if highest < TECHNIQUES["unique-rectangle"].lowest:
        tiers = tuple({"patterns"} & set(tiers))
    grid = np.ones((0, variant.cells), np.uint8)
    Climb(Puzzles.with_clues(grid, variant), grid).warm_up(tiers)


def features(ratings: Numbers, scanned: Numbers) -> Numbers:
    """A row for each puzzle. `scanned` is its open cells, summed over its rounds of deduction."""
    return np.column_stack([np.ones(len(ratings)), np.log(ratings), np.log(scanned.clip(min=1))])


def estimate_minutes(ratings: Numbers, scanned: Numbers) -> Numbers:
    """How long a practised player takes: a power law fitted by `scripts/fit_minutes.py`."""
    return np.exp(features(ratings, scanned) @ WEIGHTS).round(1)


def _stacks(puzzles: Puzzles) -> Iterator[slice]:
    size = _CLASSIC_STACK if puzzles.variant == CLASSIC else _GENERAL_STACK
    return (slice(start, start + size) for start in range(0, len(puzzles), size))


_FIGURES = ("status", "scanned", "rating", "hardest", "techniques", "steps", "pearl", "diamond")


def _grades(puzzles: Puzzles, solutions: Digits, paths: dict[str, NDArray[Any]]) -> Iterator[Grade]:
    """Solve again in rounds, for the depth and the time."""
    solved = paths["status"] == SOLVED
    depths, scanned = paths["steps"].copy(), paths["scanned"].copy()
    # A round of nested chains would clear the board, so where they are needed the steps stand in.
    rounds = Climb(puzzles[solved], solutions[solved], barred=("nested-chain",)).by_rounds()
    found = rounds["status"] == SOLVED
    places = np.flatnonzero(solved)[found]
    depths[places], scanned[places] = rounds["steps"][found], rounds["scanned"][found]
    times = estimate_minutes(paths["rating"], scanned)
    is_timed = puzzles.variant == CLASSIC  # the model was fitted to no other kind
    columns = (solved, depths, times, *(paths[name] for name in _FIGURES[2:]))
    for is_solved, depth, time, rating, hardest, used, steps, pearl, diamond in zip(
        *(column.tolist() for column in columns), strict=True
    ):
        if is_solved:
            path = rating, _level(rating), _NAMES[hardest], _names(used), steps, depth
            opening = pearl or rating, diamond or rating  # both are 0 in a full grid
            yield Grade(*path, time if is_timed else None, *opening)
        else:
            stuck = None, level_of(None), BEYOND_LADDER, _names(used), steps, None, None
            yield Grade(*stuck, pearl or None, diamond or None)


_level = lru_cache(level_of)


@lru_cache(maxsize=4096)
def _names(codes: int) -> tuple[str, ...]:
    """The techniques in a mask of codes, easiest first."""
    return tuple(name for code, name in enumerate(_NAMES) if codes >> code & 1)

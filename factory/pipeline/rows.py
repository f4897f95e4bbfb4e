"""From puzzles to their columns. Workers run this, so it imports neither pandas nor pyarrow."""

import numpy as np
from numpy.typing import NDArray

from factory.dataset.columns import Columns
from factory.engine.made import Made
from factory.engine.solving import are_minimal, puzzle_ids
from factory.grading.grader import grade_all
from factory.puzzle.stack import Digits, Puzzles, to_texts
from factory.puzzle.symmetry import POOREST_FIRST, images, suits
from factory.puzzle.wish import Wish


def describe(puzzles: Puzzles, solutions: Digits, effort: str = "normal") -> Columns:
    """All columns but `order` and `batch`, for puzzles that have one solution each."""
    return describe_graded(Made(puzzles, solutions, grade_all(puzzles, solutions, effort=effort)))


def describe_graded(made: Made, wish: Wish | None = None) -> Columns:
    """The columns of `describe`, for those of the puzzles that have a grade.

    A puzzle gets the symmetry of the `wish` that it was made to, or else the richest that it has.
    """
    keepers = np.flatnonzero([grade is not None for grade in made.grades])
    puzzles, solutions = made.puzzles[keepers], made.solutions[keepers]
    kept = [grade for grade in made.grades if grade is not None]
    is_sure = wish and wish.is_plain_pass
    minimal = np.ones(len(kept), bool) if is_sure else are_minimal(puzzles, solutions)
    return {
        "id": puzzle_ids(puzzles, solutions),
        "puzzle": to_texts(puzzles.clues),
        "solution": to_texts(solutions),
        "clues": np.count_nonzero(puzzles.clues, axis=1).tolist(),
        "symmetry": [wish.symmetry] * len(kept) if wish else _richest_symmetries(puzzles),
        "minimal": minimal.tolist(),
        "rating": [grade.rating for grade in kept],
        "level": [grade.level for grade in kept],
        "hardest": [grade.hardest for grade in kept],
        "techniques": [list(grade.techniques) for grade in kept],
        "steps": [grade.steps for grade in kept],
        "depth": [grade.depth for grade in kept],
        "minutes": [grade.minutes for grade in kept],
        **_kind_columns(puzzles),
        "pearl": [grade.pearl for grade in kept],
        "diamond": [grade.diamond for grade in kept],
    }


def symmetries_held(puzzles: Puzzles) -> dict[str, NDArray[np.bool_]]:
    """For each symmetry, which puzzles have it: in the places of their clues, and in any cages."""
    given, cages = puzzles.clues != 0, puzzles.cages.astype(np.intp)
    leaders = np.zeros_like(cages)  # for each cell, one that stands for its cage
    if cages.size:
        np.put_along_axis(leaders, cages, np.arange(cages.shape[1]), axis=1)
        leaders = np.take_along_axis(leaders, cages, axis=1)
    kind = puzzles.variant
    held = {symmetry: np.full(len(puzzles), suits(symmetry, kind)) for symmetry in POOREST_FIRST}
    for symmetry in (one for one in POOREST_FIRST if suits(one, kind)):
        for image in images(symmetry, kind):
            held[symmetry] &= (given == given[:, image]).all(axis=1)
            if cages.size:  # if each cage lands inside one cage, then it lands on the whole of it
                landing = cages[:, image]
                held[symmetry] &= (landing == np.take_along_axis(landing, leaders, 1)).all(axis=1)
    return held


def _richest_symmetries(puzzles: Puzzles) -> list[str]:
    richest = np.empty(len(puzzles), object)
    for symmetry, held in symmetries_held(puzzles).items():
        richest[held] = symmetry
    return richest.tolist()


def _kind_columns(puzzles: Puzzles) -> Columns:
    variant, count = puzzles.variant, len(puzzles)
    return {
        "size": [variant.size] * count,
        "variant": [variant.name] * count,
        "regions": to_texts(puzzles.regions + 1) if puzzles.regions.size else [None] * count,
        "cages": _cage_texts(puzzles) if puzzles.cages.size else [None] * count,
        "constraints": [it.constraints for it in puzzles] if variant.types else [None] * count,
    }


def _cage_texts(puzzles: Puzzles) -> list[str | None]:
    return [puzzle.layout.cages_text(puzzle.variant) for puzzle in puzzles]

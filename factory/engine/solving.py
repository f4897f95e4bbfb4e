"""Questions about given puzzles, of any kind: how many solutions, whether minimal, what name."""

import random
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from factory.compiled.rng import Stream
from factory.engine import modern_ids
from factory.engine.classic import canonical, solver, thin
from factory.engine.classic.solver import Solved
from factory.engine.general import canonical as general_canonical
from factory.engine.general import rivals
from factory.engine.general.solver import count_solutions
from factory.engine.general.thin import Thinner
from factory.errors import FactoryError
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import CLASSIC


def solve_all(puzzles: Puzzles, limit: int = 2) -> Solved:
    """Count each puzzle's solutions, stopping at `limit`."""
    if puzzles.variant == CLASSIC:
        return solver.solve_all(puzzles.clues, limit)
    return Solved(*count_solutions(puzzles, limit))


def are_minimal(puzzles: Puzzles, solutions: Digits) -> NDArray[np.bool_]:
    """For puzzles with one solution each, whether every single clue is proved to be needed.

    The proof for one clue gets about half a second of work. Only the largest grids can need more,
    and a puzzle that does is not called minimal.
    """
    if puzzles.variant == CLASSIC:
        return thin.are_minimal(puzzles.clues, solutions)
    if not puzzles.clues.any():  # most killers, which so need not compile the search for rivals
        return np.ones(len(puzzles), np.bool_)
    return rivals.are_minimal(puzzles, solutions)


def minimise(puzzles: Puzzles, solutions: Digits, stream: Stream) -> Puzzles:
    """For puzzles with one solution each, a random minimal puzzle inside each."""
    thinned = replace(puzzles, clues=puzzles.clues.copy())
    if puzzles.variant == CLASSIC:
        _thin_classics(thinned.clues, random.Random(stream.tobytes()))
        return thinned
    Thinner(stream, thinned, solutions, "none").drop_all()
    if not rivals.are_minimal(thinned, solutions).all():
        raise FactoryError(f"proving this {puzzles.variant} puzzle minimal takes too long a search")
    return thinned


def _thin_classics(stack: Digits, chance: random.Random) -> None:
    """In place, and by the solver alone, so that nothing more has to be compiled."""
    for clues in stack:
        for cell in chance.sample(range(len(clues)), len(clues)):
            digit, clues[cell] = clues[cell], 0
            if digit and solver.solve_all(clues[np.newaxis], 2).counts[0] > 1:
                clues[cell] = digit


def puzzle_ids(puzzles: Puzzles, solutions: Digits) -> list[str]:
    """For puzzles with one solution each, names that are equal exactly for equivalents."""
    if puzzles.variant == CLASSIC:
        return canonical.puzzle_ids(puzzles.clues, solutions)
    if puzzles.variant.is_modern:
        return modern_ids.puzzle_ids(puzzles, solutions)
    return general_canonical.puzzle_ids(puzzles, solutions)

"""Questions about given puzzles, of any kind: how many solutions, whether minimal, what name."""

import random
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from factory.engine import modern_ids
from factory.engine.classic import canonical, solver, thin
from factory.engine.classic.solver import Solved
from factory.engine.general import canonical as general_canonical
from factory.engine.general import rivals
from factory.engine.general.placements import is_unfillable
from factory.engine.general.search import ENDLESS, WORK_A_CALL
from factory.engine.general.solver import UNDECIDED, count_solutions
from factory.errors import FactoryError, unknown
from factory.puzzle.rules.rule import Labels
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.symmetry import orbits
from factory.puzzle.variant import CLASSIC

# The work that a count may spend on each solution, and on showing that there is no other.
_BUDGETS = {"normal": 100 * WORK_A_CALL, "full": ENDLESS}
_FIRST_TRY = WORK_A_CALL // 4  # before a layout of regions comes under suspicion

LARGEST_MINIMAL = 16  # the last size at which a puzzle can be proved minimal
UNDECIDED_REASON = "undecided after about ten seconds of search; --effort full lifts that limit"


def solve_all(puzzles: Puzzles, limit: int = 2, effort: str = "normal") -> Solved:
    """Count each puzzle's solutions, stopping at `limit`. Past its budget a count is UNDECIDED."""
    if not isinstance(effort, str) or effort not in _BUDGETS:
        raise FactoryError(unknown("effort", effort, _BUDGETS))
    if puzzles.variant == CLASSIC:  # whose worst is some milliseconds
        return solver.solve_all(puzzles.clues, limit)
    if not puzzles.variant.has_regions:
        return Solved(*count_solutions(puzzles, limit, _BUDGETS[effort]))
    counts, first, second = count_solutions(puzzles, limit, _FIRST_TRY)
    for row in np.flatnonzero(counts == UNDECIDED).tolist():
        if _has_no_grid(puzzles[[row]], _BUDGETS[effort]):
            counts[row] = 0
        else:
            again = count_solutions(puzzles[[row]], limit, _BUDGETS[effort])
            counts[[row]], first[[row]], second[[row]] = again
    return Solved(counts, first, second)


def _has_no_grid(stack: Puzzles, budget: int) -> bool:
    """Whether the houses of one puzzle are shown to allow no grid, whatever its clues."""
    variant = stack.variant.plain
    if is_unfillable(next(iter(stack)).board):
        return True
    if variant.labels < Labels.FREE:
        return False
    # Any grid can be relabelled to start 1, 2, 3, which saves refuting each relabelling in turn.
    bare = replace(stack, variant=variant, clues=np.zeros_like(stack.clues))
    bare.clues[0, : variant.size] = range(1, variant.size + 1)
    return count_solutions(bare, 1, budget // 2)[0][0] == 0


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


def minimise(puzzles: Puzzles, chance: random.Random, symmetry: str) -> Puzzles:
    """For puzzles with one solution and the symmetry, a random part of each with no spare orbit."""
    thinned, variant = replace(puzzles, clues=puzzles.clues.copy()), puzzles.variant
    too_long = FactoryError(f"proving this {variant} puzzle minimal takes too long a search")
    if variant.size > LARGEST_MINIMAL:
        raise too_long
    groups = list(map(list, orbits(symmetry, variant)))
    for row, clues in enumerate(thinned.clues):
        for cells in chance.sample(groups, len(groups)):
            digits, clues[cells] = clues[cells], 0
            count = solve_all(thinned[[row]]).counts[0] if digits.any() else 1
            if count == UNDECIDED:
                raise too_long
            if count > 1:
                clues[cells] = digits
    return thinned


def puzzle_ids(puzzles: Puzzles, solutions: Digits) -> list[str]:
    """For puzzles with one solution each, names that are equal exactly for equivalents."""
    if puzzles.variant == CLASSIC:
        return canonical.puzzle_ids(puzzles.clues, solutions)
    if puzzles.variant.is_modern:
        return modern_ids.puzzle_ids(puzzles, solutions)
    return general_canonical.puzzle_ids(puzzles, solutions)

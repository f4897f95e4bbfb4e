"""By how much a draft misses its wish: zero or less if it meets it.

One that is too easy misses by the difference in rating. But past the techniques of sums hardly any
puzzle is a *little* harder than its neighbour, so there a walk does better to come down from those
that are too hard.
"""

import numpy as np

from factory.compiled.records import Ints
from factory.engine.general.rivals import find_rivals
from factory.engine.general.search import ENDLESS, WORK_A_CALL
from factory.engine.general.solver import UNDECIDED
from factory.engine.setting.wishes import LAST_SUM, MASTER
from factory.grading.ladder import Climb
from factory.puzzle.stack import Digits, Puzzles

STUCK = 100.0  # and one more for each candidate left
_TOO_EASY = 2000.0
_AMBIGUOUS = 3000.0  # and one more for each rival
_A_STEP = 1e-4  # of two that rate the same, the longer solve is the nearer to rating higher
_WORK_A_COUNT = WORK_A_CALL // 8  # some hundreds of rivals; a draft with more is of no use


def assess(puzzles: Puzzles, solutions: Digits, floor: float, ceiling: float) -> tuple[Ints, Ints]:
    """Each draft's miss, and its doubtful cells. The nets are too slow to ask."""
    misses, doubts = np.zeros(len(puzzles)), np.zeros(puzzles.clues.shape, np.bool_)
    if not puzzles.variant.is_modern or ceiling > LAST_SUM:
        misses, doubts = _ambiguity(puzzles, solutions)
    unique = misses == 0
    top = ceiling if ceiling <= MASTER else min(floor, MASTER)  # enough to show it hard enough
    solves = Climb(puzzles[unique], solutions[unique], top).by_steps()
    left = np.bitwise_count(solves["marks"]["candidates"][:, : puzzles.variant.cells])
    shortfall = (floor - solves["rating"]).round(1) - _A_STEP * solves["steps"]
    if floor > LAST_SUM:
        shortfall += _TOO_EASY * (shortfall > 0)
    stuck = (STUCK + left.sum(axis=1)) * (ceiling <= MASTER)
    misses[unique], doubts[unique] = np.where(left.any(axis=1), stuck, shortfall), left != 0
    return misses, doubts


def _ambiguity(puzzles: Puzzles, solutions: Digits) -> tuple[Ints, Ints]:
    """A killer with any rival is soon mended. Other drafts lose theirs a few at a time."""
    if not puzzles.variant.is_modern:
        counts, rivals = find_rivals(puzzles, solutions, 1, WORK_A_CALL)
        return _AMBIGUOUS * (counts != 0), rivals != solutions
    counts, rivals = find_rivals(puzzles, solutions, ENDLESS, _WORK_A_COUNT)
    misses = np.where(counts == UNDECIDED, np.inf, _AMBIGUOUS + counts)
    return np.where(counts == 0, 0, misses), rivals != solutions

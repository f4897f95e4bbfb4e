"""Killers and modern puzzles to a wish, each by a short walk from a random draft.

Most drafts miss, but narrowly: a second solution differs in a few cells, or the ladder stops short,
or the puzzle is a little too easy. So it gets a clue at one *doubtful* cell, or loses one, or else
the cages and constraints there are drawn again. A change stays unless the draft misses by more.
"""

import numpy as np

from factory.compiled.records import Ints
from factory.compiled.rng import Stream, new_stream
from factory.engine.aiming import is_wanted
from factory.engine.general.rivals import MOST_WORK_A_CLUE, find_rivals
from factory.engine.general.search import WORK_A_CALL
from factory.engine.made import Made
from factory.engine.needs import need_their_rules
from factory.engine.setting.moves import GIVE, NO_MOVE, TAKE, Setter, count_clues
from factory.engine.setting.wishes import (
    EASY,
    HARD,
    LAST_SUM,
    MASTER,
    aimed_ceiling,
    clue_range,
    floor_of,
    is_sparse,
)
from factory.engine.solving import are_minimal
from factory.grading.grader import grade_all
from factory.grading.ladder import Climb
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.wish import Wish

# How far a draft is from the wish. One that is too easy misses by the difference in rating. But
# past the techniques of sums hardly any puzzle is a *little* harder than its neighbour, so there
# the walk does better to come down from those that are too hard.
_STUCK = 100.0  # and one more for each candidate left
_TOO_EASY = 2000.0
_AMBIGUOUS = 3000.0
_A_STEP = 1e-4  # of two that rate the same, the longer solve is the nearer to rating higher
_CROWDED = 150.0  # for twice the usual number of constraints


def takes(wish: Wish) -> bool:
    return wish.variant.has_cages or wish.variant.is_modern


def make(stream: Stream, attempts: int, wish: Wish) -> Made:
    setter = Setter(stream, wish)
    puzzles, solutions = setter.drafts(attempts)
    made = Made(puzzles, solutions, [None] * len(puzzles))
    misses, doubts = _assess(puzzles, solutions, setter, wish)
    rows = _finish(made, np.arange(len(puzzles)), misses, setter, wish)
    turns = np.full(len(puzzles), _turns(wish))
    while len(rows := rows[turns[rows] > 0]):
        trials, grids = puzzles[rows], solutions[rows]
        moves = setter.change(trials, grids, doubts[rows])
        turns[rows] = (turns[rows] - (moves != GIVE)) * (moves != NO_MOVE)
        new_misses, new_doubts = _assess(trials, grids, setter, wish)
        stays = (moves == GIVE) | (new_misses <= np.maximum(misses[rows], _STUCK * (moves == TAKE)))
        kept = rows[stays]
        puzzles[kept], solutions[kept] = trials[stays], grids[stays]
        misses[kept], doubts[kept] = new_misses[stays], new_doubts[stays]
        rows = np.union1d(rows[~stays], _finish(made, kept, misses, setter, wish))
    return made


def warm_up(wish: Wish) -> tuple[Puzzles, Digits]:
    puzzles, solutions = Setter(new_stream("warm-up"), wish._replace(minimal=False)).drafts(1)
    puzzles.clues[:] = solutions * (clue_range(wish)[1] > 0)
    find_rivals(puzzles, solutions, 1, 0)
    need_their_rules(puzzles[:0], solutions[:0])
    return puzzles, solutions


def attempts_per_batch(wish: Wish) -> int:
    floor = floor_of(wish)
    if is_sparse(wish):
        return 4
    return (64 if floor <= HARD else 16 if floor <= LAST_SUM else 4) // (1 + wish.variant.is_modern)


def _turns(wish: Wish) -> int:
    """Where the wish is common, a fresh start soon pays better than a longer walk."""
    floor, ceiling, cells = floor_of(wish), aimed_ceiling(wish), wish.variant.cells
    if is_sparse(wish):
        return 5 * cells
    if floor <= HARD:
        return 12 if ceiling > EASY or wish.variant.is_modern else cells
    return cells * (5 if floor > LAST_SUM and ceiling <= MASTER and wish.variant.has_cages else 1)


def _assess(puzzles: Puzzles, solutions: Digits, setter: Setter, wish: Wish) -> tuple[Ints, Ints]:
    """By how much each draft misses, and its doubtful cells. The nets are too slow to ask."""
    floor, ceiling = floor_of(wish), aimed_ceiling(wish)
    misses, doubts = np.full(len(puzzles), _AMBIGUOUS), np.zeros(puzzles.clues.shape, np.bool_)
    unique = np.ones(len(puzzles), np.bool_)
    if not wish.variant.is_modern or ceiling > LAST_SUM:
        counts, rivals = find_rivals(puzzles, solutions, 1, WORK_A_CALL)
        doubts, unique = rivals != solutions, counts == 0
    if is_sparse(wish) and not unique.all():
        misses[~unique] += _climb(puzzles[~unique], solutions[~unique], HARD)[1].sum(axis=1)
    solves, left = _climb(puzzles[unique], solutions[unique], min(ceiling, MASTER))
    shortfall = (floor - solves["rating"]).round(1) - _A_STEP * solves["steps"]
    if floor > LAST_SUM:
        shortfall += _TOO_EASY * (shortfall > 0)
    stuck = (_STUCK + left.sum(axis=1)) * (ceiling <= MASTER)
    misses[unique], doubts[unique] = np.where(left.any(axis=1), stuck, shortfall), left != 0
    if setter.proposer.optional:
        surplus = np.array([max(0, setter.proposer.surplus(it)) for it in puzzles.constraints])
        misses += _CROWDED * surplus * (misses >= _STUCK)
    return misses, doubts


def _climb(puzzles: Puzzles, solutions: Digits, ceiling: float) -> tuple[Ints, Ints]:
    """The solves, and how many candidates they leave in each open cell."""
    solves = Climb(puzzles, solutions, ceiling).by_steps()
    return solves, np.bitwise_count(solves["marks"]["candidates"][:, : puzzles.variant.cells])


def _finish(made: Made, rows: Ints, misses: Ints, setter: Setter, wish: Wish) -> Ints:
    """Record the grades of those rows that are as wished, and return the others."""
    (puzzles, solutions, grades), (fewest, _) = made, clue_range(wish)
    hopeful = rows[(count_clues(puzzles[rows]) >= fewest) & (misses[rows] <= 0)]
    if not len(hopeful):
        return rows
    if setter.proposer.optional:
        _pare(made, hopeful, setter, wish)
    hopeful = hopeful[need_their_rules(puzzles[hopeful], solutions[hopeful], _rivals_without(wish))]
    if wish.variant.is_modern:  # the ladder's word is not taken for it
        counts = find_rivals(puzzles[hopeful], solutions[hopeful], 1, MOST_WORK_A_CLUE)[0]
        hopeful = hopeful[counts == 0]
    if wish.minimal:
        hopeful = hopeful[are_minimal(puzzles[hopeful], solutions[hopeful])]
    lowest, highest = wish.ratings[0], aimed_ceiling(wish)
    found = grade_all(puzzles[hopeful], solutions[hopeful], lowest=lowest, highest=highest)
    for row, grade in zip(hopeful.tolist(), found, strict=True):
        if grade and is_wanted(grade, wish):
            grades[row] = grade
    return rows[np.array([grades[row] is None for row in rows.tolist()], np.bool_)]


def _rivals_without(wish: Wish) -> int:
    """From `medium` up, a lone rule must do more than choose between a few solutions."""
    is_alone = len(wish.variant.rules) == 1 and wish.variant.size > 6
    return 20 if is_alone and wish.ratings[1] > EASY and wish.variant.is_modern else 1


def _pare(made: Made, rows: Ints, setter: Setter, wish: Wish) -> None:
    """Drop optional constraints that lie wholly on clues, and spare ones past the usual number."""
    puzzles, solutions, _ = made
    proposer, untried = setter.proposer, {}
    for row in rows.tolist():
        given = set(np.flatnonzero(puzzles.clues[row]).tolist())
        drawn = [it for it in puzzles.constraints[row] if it.kind in proposer.optional]
        idle = {it for it in drawn if given.issuperset(it.cells)}
        puzzles.constraints[row] = tuple(it for it in puzzles.constraints[row] if it not in idle)
        longest_first = sorted(drawn, key=lambda it: -len(it.cells) - 2 * setter.chance.random())
        untried[row] = [it for it in longest_first if it not in idle]
    while crowded := [
        row for row in untried if untried[row] and proposer.surplus(puzzles.constraints[row]) > 0.2
    ]:
        trials = puzzles[crowded]
        for at, row in enumerate(crowded):
            dropped = untried[row].pop()
            trials.constraints[at] = tuple(it for it in trials.constraints[at] if it != dropped)
        for at in np.flatnonzero(_assess(trials, solutions[crowded], setter, wish)[0] <= 0):
            puzzles.constraints[crowded[at]] = trials.constraints[at]

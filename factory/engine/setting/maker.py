"""Killers and modern puzzles to a wish, each by a walk from a random draft.

Most drafts miss, but narrowly: a second solution differs in a few cells, or the ladder stops short,
or the puzzle is a little too easy. So it gets a clue at one *doubtful* cell, or loses one, or else
the cages and constraints there are drawn again. A change stays unless the draft misses by more.

A draft with more clues than were wished for sheds one whenever it is solved, and is then mended.
Taking them all at once would leave the ladder no start, and the walk no way to tell better from
worse.
"""

import numpy as np

from factory.compiled.records import Ints
from factory.compiled.rng import Stream, new_stream
from factory.engine.aiming import is_wanted
from factory.engine.general.rivals import MOST_WORK_A_CLUE, find_rivals
from factory.engine.made import Made
from factory.engine.needs import need_their_rules
from factory.engine.setting.misses import STUCK, assess
from factory.engine.setting.moves import GIVE, NO_MOVE, SHED, TAKE, Setter, count_clues
from factory.engine.setting.wishes import (
    EASY,
    HARD,
    LAST_SUM,
    MASTER,
    ceilings,
    clue_range,
    floor_of,
    is_sparse,
)
from factory.engine.solving import are_minimal
from factory.grading.grader import grade_all
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.wish import Wish

_CROWDED = 60.0  # what it adds to a miss to have twice the usual number of constraints
_TOLERATED = 0.2  # the surplus of constraints that a finished puzzle keeps, even if they are spare
_TURNS_A_NET = 30  # what a grade by the nets costs


def takes(wish: Wish) -> bool:
    return wish.variant.has_cages or wish.variant.is_modern


def make(stream: Stream, attempts: int, wish: Wish) -> Made:
    setter = Setter(stream, wish)
    puzzles, solutions = setter.drafts(attempts)
    made = Made(puzzles, solutions, [None] * len(puzzles))
    for ceiling in ceilings(wish):
        _Walk(made, setter, wish, ceiling).run()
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
        return 2
    return (64 if floor <= HARD else 16 if floor <= LAST_SUM else 4) // (1 + wish.variant.is_modern)


class _Walk:
    """Changes the drafts that have no grade yet, all in step, until they meet the wish."""

    def __init__(self, made: Made, setter: Setter, wish: Wish, ceiling: float) -> None:
        self._made, self._setter, self._wish, self._ceiling = made, setter, wish, ceiling
        self._misses = np.full(len(made.grades), np.inf)
        self._doubts = np.zeros(made.solutions.shape, np.bool_)
        self._turns = self._turns_allowed() * np.array([not it for it in made.grades], np.int64)

    def run(self) -> None:
        (puzzles, solutions, _), misses, turns = self._made, self._misses, self._turns
        if len(rows := np.flatnonzero(turns)):
            misses[rows], self._doubts[rows] = self._assess(puzzles[rows], solutions[rows])
            self._finish(rows)
        while len(rows := np.flatnonzero(turns > 0)):
            trials, grids = puzzles[rows], solutions[rows]
            moves = self._setter.change(trials, grids, self._doubts[rows])
            turns[rows] = (turns[rows] - (moves != GIVE)) * (moves != NO_MOVE)
            new_misses, doubts = self._assess(trials, grids)
            stays = new_misses <= np.maximum(misses[rows], STUCK * (moves == TAKE))
            stays = (stays | (moves == SHED)) & (new_misses < np.inf) | (moves == GIVE)
            kept = rows[stays]
            puzzles[kept], solutions[kept] = trials[stays], grids[stays]
            misses[kept], self._doubts[kept] = new_misses[stays], doubts[stays]
            self._finish(kept)

    def _turns_allowed(self) -> int:
        """Where the wish is common, a fresh start soon pays better than a longer walk."""
        variant, floor, ceiling = self._wish.variant, floor_of(self._wish), self._ceiling
        if is_sparse(self._wish):
            return variant.cells * (8 if ceiling <= LAST_SUM else 3)
        if floor <= HARD:
            return 12 if ceiling > EASY or variant.is_modern else variant.cells
        is_narrow = floor > LAST_SUM and ceiling <= MASTER and variant.has_cages
        return variant.cells * (5 if is_narrow else 1)

    def _assess(self, puzzles: Puzzles, solutions: Digits) -> tuple[Ints, Ints]:
        misses, doubts = assess(puzzles, solutions, floor_of(self._wish), self._ceiling)
        if self._setter.proposer.optional and self._ceiling <= LAST_SUM:
            surplus = np.array([*map(self._setter.proposer.surplus, puzzles.constraints)])
            misses += _CROWDED * surplus.clip(0) * (misses >= STUCK)
        return misses, doubts & (misses >= STUCK)[:, None]

    def _finish(self, rows: Ints) -> None:
        """Record the grades of those rows that are as wished, and end their walks."""
        (puzzles, solutions, grades), wish = self._made, self._wish
        (fewest, most), counts = clue_range(wish), count_clues(puzzles)[rows]
        rows = rows[(fewest <= counts) & (counts <= most) & (self._misses[rows] <= 0)]
        if not len(rows):
            return
        if self._setter.proposer.optional:
            self._pare(rows)
        rows = rows[need_their_rules(puzzles[rows], solutions[rows], _rivals_without(wish))]
        if wish.variant.is_modern:  # the ladder's word is not taken for it
            rows = rows[find_rivals(puzzles[rows], solutions[rows], 1, MOST_WORK_A_CLUE)[0] == 0]
        if wish.minimal:
            rows = rows[are_minimal(puzzles[rows], solutions[rows])]
        self._turns[rows] -= _TURNS_A_NET * (wish.variant.is_modern and self._ceiling > MASTER)
        lowest, highest = wish.ratings[0], self._ceiling
        found = grade_all(puzzles[rows], solutions[rows], lowest=lowest, highest=highest)
        for row, grade in zip(rows.tolist(), found, strict=True):
            if grade and is_wanted(grade, wish):
                grades[row], self._turns[row] = grade, 0

    def _pare(self, rows: Ints) -> None:
        """Drop optional constraints that lie wholly on clues, and spare ones if it is crowded."""
        (puzzles, solutions, _), proposer = self._made, self._setter.proposer
        constraints, untried = puzzles.constraints, {}
        for row in rows.tolist():
            given = set(np.flatnonzero(puzzles.clues[row]).tolist())
            drawn = [it for it in constraints[row] if it.kind in proposer.optional]
            idle = {it for it in drawn if given.issuperset(it.cells)}
            constraints[row] = tuple(it for it in constraints[row] if it not in idle)
            drawn.sort(key=lambda it: -len(it.cells) - 2 * self._setter.chance.random())
            untried[row] = [it for it in drawn if it not in idle]
        while self._ceiling <= LAST_SUM and (
            crowded := [
                row
                for row in untried
                if untried[row] and proposer.surplus(constraints[row]) > _TOLERATED
            ]
        ):
            trials = puzzles[crowded]
            for at, row in enumerate(crowded):
                shortest = untried[row].pop()
                trials.constraints[at] = tuple(it for it in constraints[row] if it != shortest)
            for at in np.flatnonzero(self._assess(trials, solutions[crowded])[0] <= 0).tolist():
                constraints[crowded[at]] = trials.constraints[at]


def _rivals_without(wish: Wish) -> int:
    """From `medium` up, a lone rule must do more than choose between a few solutions."""
    is_alone = len(wish.variant.rules) == 1 and wish.variant.size > 6
    return 20 if is_alone and wish.ratings[1] > EASY else 1

"""Making rare puzzles: each by a walk of its own, from one of the best of many fresh ones."""

import numpy as np

from factory.compiled.rng import Stream
from factory.engine import aiming, patterned
from factory.engine.classic.maker import make_puzzles
from factory.engine.made import Made
from factory.engine.steering.moves import Neighbours
from factory.engine.steering.score import COSTLY, MISSING, score
from factory.engine.walk import walk
from factory.grading.grader import grade_all
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import CLASSIC
from factory.puzzle.wish import Wish, distance_to_walk

_FRESH_A_BATCH = 1000


def takes(wish: Wish) -> bool:
    return wish.steered


def warm_up(wish: Wish) -> tuple[Puzzles, Digits]:
    return patterned.warm_up(wish)


def attempts_per_batch(wish: Wish) -> int:
    return 1 if _is_far(wish) else _sample_size(wish)


def make(stream: Stream, attempts: int, wish: Wish) -> Made:
    puzzles, solutions = _fresh(
        stream, _sample_size(wish) // 10 + 1 if _is_far(wish) else attempts, wish
    )
    scores = score(puzzles, solutions, wish)
    rows = np.argsort(scores, kind="stable")[:attempts]
    if not _is_far(wish):  # until a technique is on the path, a fresh grid is the better bet
        rows = rows[scores[rows] < MISSING / 2][: np.count_nonzero(scores == 0) + 2]
    neighbours, patience = Neighbours(stream, wish), _patience(wish)
    for row in rows[scores[rows] > 0].tolist():
        neighbours.begin_walk(puzzles[row : row + 1])
        end = walk(
            (puzzles.clues[row], solutions[row]),
            neighbours,
            lambda clues, grids: score(neighbours.stack(clues), grids, wish),
            lambda stalled: stalled > patience,
        )
        if end:
            (puzzles.clues[row], solutions[row]), scores[row] = end, 0
    kept = np.sort(rows[scores[rows] == 0])
    return Made(puzzles[kept], solutions[kept], grade_all(puzzles[kept], solutions[kept]))


def _patience(wish: Wish) -> int:
    """Moves without a better score. A walk to a high rating that arrives mostly does so early."""
    if wish.ratings[0] >= COSTLY:
        return 150
    return 600 if _is_far(wish) else 12


def _is_far(wish: Wish) -> bool:
    """Whether fresh puzzles hardly ever come near it, so that all depends on a long walk."""
    has_shape = (
        wish.pattern
        or wish.minimal
        or (wish.clues and wish.variant == CLASSIC and distance_to_walk(wish.symmetry, wish.clues))
    )
    return bool(has_shape or wish.pearl or wish.diamond or wish.ratings[0] >= COSTLY)


def _sample_size(wish: Wish) -> int:
    return _FRESH_A_BATCH if wish.variant == CLASSIC else aiming.attempts_per_batch(wish)


def _fresh(stream: Stream, count: int, wish: Wish) -> tuple[Puzzles, Digits]:
    """Sound puzzles to start from. One for a pattern has further clues, for its walk to shed."""
    if wish.pattern:
        return patterned.with_further_clues(stream, count, wish)
    clues = (wish.clues[0],) * 2 if wish.minimal and wish.clues else wish.clues
    if wish.variant != CLASSIC:
        return aiming.make(stream, count, wish)[:2]
    is_reached = clues and not distance_to_walk(wish.symmetry, clues)
    made = make_puzzles(stream, count, wish.symmetry, clues if is_reached else None)
    return Puzzles.with_clues(made.puzzles), made.solutions

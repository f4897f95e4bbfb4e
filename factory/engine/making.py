"""Making graded puzzles to a wish."""

from factory.compiled.rng import Stream, new_stream
from factory.engine import aiming, patterned
from factory.engine.classic import maker
from factory.engine.killer import maker as killer
from factory.engine.made import Made
from factory.engine.prospects import Patience, patience, why_impossible
from factory.engine.solving import are_minimal, puzzle_ids
from factory.engine.steering import steer
from factory.puzzle.variant import CLASSIC
from factory.puzzle.wish import Wish

__all__ = [
    "Made",
    "Patience",
    "attempts_per_batch",
    "make",
    "patience",
    "warm_up",
    "why_impossible",
]


def attempts_per_batch(wish: Wish) -> int:
    """A number of attempts that takes about a tenth of a second, or at least one."""
    if maker.takes(wish):
        return maker.attempts_per_batch(wish)
    if wish.steered:
        return steer.attempts_per_batch(wish)
    if wish.variant == CLASSIC:
        return maker.attempts_per_batch(Wish())
    if "killer" in wish.variant.rules:
        return killer.attempts_per_batch(wish)
    return aiming.attempts_per_batch(wish)


def make(stream: Stream, attempts: int, wish: Wish) -> Made:
    """At most one puzzle an attempt. It depends on the arguments alone."""
    if maker.takes(wish):
        return maker.make(stream, attempts, wish)
    if wish.steered:
        return steer.make(stream, attempts, wish)
    if wish.pattern:
        return patterned.make(stream, attempts, wish)
    if "killer" in wish.variant.rules:
        return killer.make(stream, attempts, wish)
    return aiming.make(stream, attempts, wish)


def warm_up(wish: Wish) -> None:
    """Compile or load the engine's kernels for a wish, and none of the grader's."""
    stream = new_stream("warm-up")
    if wish.variant == CLASSIC:
        puzzles, solutions = maker.warm_up(wish)
    elif "killer" in wish.variant.rules:
        puzzles, solutions = killer.warm_up(wish)
    else:
        puzzles, solutions = aiming.warm_up(stream, wish)
    puzzle_ids(puzzles, solutions)
    are_minimal(puzzles, solutions)

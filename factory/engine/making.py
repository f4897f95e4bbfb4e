"""Making graded puzzles to a wish, by the first of the makers that takes it."""

from typing import Protocol

from factory.compiled.rng import Stream
from factory.engine import aiming, patterned
from factory.engine.classic import maker as classic
from factory.engine.made import Made
from factory.engine.prospects import Patience, patience, why_impossible
from factory.engine.setting import maker as setting
from factory.engine.solving import are_minimal, puzzle_ids
from factory.engine.steering import steer
from factory.puzzle.stack import Digits, Puzzles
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


class Maker(Protocol):
    """A module that makes puzzles in one way."""

    def takes(self, wish: Wish) -> bool: ...

    def make(self, stream: Stream, attempts: int, wish: Wish) -> Made: ...

    def attempts_per_batch(self, wish: Wish) -> int: ...

    def warm_up(self, wish: Wish) -> tuple[Puzzles, Digits]:
        """Run the kernels that `make` needs. Return puzzles like its own, and their solutions."""


_MAKERS: tuple[Maker, ...] = (classic, setting, steer, patterned, aiming)


def make(stream: Stream, attempts: int, wish: Wish) -> Made:
    """At most one puzzle an attempt. It depends on the arguments alone."""
    return _maker_for(wish).make(stream, attempts, wish)


def attempts_per_batch(wish: Wish) -> int:
    """A number of attempts that takes about a tenth of a second, or at least one."""
    return _maker_for(wish).attempts_per_batch(wish)


def warm_up(wish: Wish) -> None:
    """Compile or load the engine's kernels for a wish, and none of the grader's."""
    puzzles, solutions = _maker_for(wish).warm_up(wish)
    puzzle_ids(puzzles, solutions)
    are_minimal(puzzles, solutions)


def _maker_for(wish: Wish) -> Maker:
    return next(maker for maker in _MAKERS if maker.takes(wish))

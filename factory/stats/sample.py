"""A set of puzzles, as counts."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from factory.puzzle.scale import LEVELS, TECHNIQUES


class Profile(NamedTuple):
    level: str
    clues: int
    constraints: int  # cages among them
    rating: float | None  # None beyond the ladder


@dataclass
class Sample:
    """Its size depends on the variety of its puzzles, not on their number."""

    profiles: Counter[Profile] = field(default_factory=Counter)
    techniques: Counter[str] = field(default_factory=Counter)  # puzzles with each on their path

    @classmethod
    def pooled(cls, samples: Iterable[Self]) -> Self:
        pool = cls()
        for sample in samples:
            pool.profiles.update(sample.profiles)
            pool.techniques.update(sample.techniques)
        return pool

    @property
    def count(self) -> int:
        return self.profiles.total()

    def clues(self, level: str | None = None) -> dict[int, int]:
        return self._counted(lambda it: it.clues if level in (None, it.level) else None)

    def constraints(self) -> dict[int, int]:
        return self._counted(lambda it: it.constraints)

    def levels(self) -> dict[str, int]:
        return {level: sum(clues.values()) for level in LEVELS if (clues := self.clues(level))}

    def clues_and_ratings(self) -> dict[tuple[int, float], int]:
        """Puzzles by clue count and rating, without those beyond the ladder."""
        return self._counted(lambda it: None if it.rating is None else (it.clues, it.rating))

    def ratings(self, clues: int | None = None) -> dict[float, int]:
        return self._counted(lambda it: it.rating if clues in (None, it.clues) else None)

    def beyond_ladder(self) -> int:
        return sum(count for profile, count in self.profiles.items() if profile.rating is None)

    def techniques_in_order(self) -> dict[str, int]:
        """From the easiest. Names that this version's ladder lacks come last."""
        used = self.techniques
        return {name: used[name] for name in (*TECHNIQUES, *used) if name in used}

    def _counted(self, value_of: Callable[[Profile], Any]) -> dict[Any, int]:
        """The puzzles with each value, in rising order, leaving out those whose value is None."""
        counts: Counter[Any] = Counter()
        for profile, count in self.profiles.items():
            counts[value_of(profile)] += count
        del counts[None]
        return dict(sorted(counts.items()))

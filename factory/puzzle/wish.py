"""What an order asks of the engine, in plain values that a worker can take."""

import math
from typing import Literal, NamedTuple

from factory.puzzle.scale import BEYOND_LADDER, LEVELS
from factory.puzzle.variant import CLASSIC, Cells, Variant

Method = Literal["sample", "steer"]  # fresh grids alone; or a search from each toward the wish

_LARGEST_STEERED = 12  # above this size, each move needs too long a search
_RARE_RATING = 9.3
_RARE_STEP = 3.2  # as the hardest step, the first, or the only hard one
_MANY_CLUES = 0.35  # of the cells, in a minimal puzzle


class Wish(NamedTuple):
    """The engine aims at this. The order's filters then decide which rows are kept."""

    variant: Variant = CLASSIC
    symmetry: str = "none"
    clues: tuple[int, int] | None = None
    ratings: tuple[float, float] = (0.0, math.inf)
    techniques: tuple[str, ...] = ()  # all of them on the path
    hardest: tuple[str, ...] = ()  # any of them
    only: tuple[str, ...] = ()
    pearl: tuple[float, float] | None = None
    diamond: tuple[float, float] | None = None
    minimal: bool = False
    pattern: Cells | None = None  # exactly the cells that have clues
    steered: bool = False

    @property
    def can_steer(self) -> bool:
        """Whether a walk among clues can lead to it.

        Cages and modern rules have a walk of their own, and a move could let one of several grids
        stand alone.
        """
        variant = self.variant
        has_moves = not (variant.has_cages or variant.is_modern) and len(variant.grids) == 1
        is_quick = variant.size <= _LARGEST_STEERED or self.pattern is not None
        return has_moves and is_quick and BEYOND_LADDER not in self.hardest

    @property
    def needs_steering(self) -> bool:
        return self.can_steer and (self.is_rare or self.descends)

    @property
    def is_rare(self) -> bool:
        """Whether luck would be slow to meet it. Level, clues and symmetry never make it so."""
        lowest = self.ratings[0]
        openings = [ends[0] for ends in (self.pearl, self.diamond) if ends]
        return (
            self.pattern is not None
            or lowest >= _RARE_RATING
            or (bool(self.hardest or self.only) and lowest >= _RARE_STEP)
            or max(openings, default=0) >= _RARE_STEP
            or (self.minimal and (self.clues or (0,))[0] >= _MANY_CLUES * self.variant.cells)
        )

    @property
    def descends(self) -> bool:
        """Whether it is for a classic with so few clues that a walk gets there before a pass."""
        return self.variant == CLASSIC and distance_to_walk(self.symmetry, self.clues) > 0

    @property
    def is_plain_pass(self) -> bool:
        """Whether each puzzle is a classic from which every clue has tried to go: a minimal one."""
        is_shaped = self.symmetry != "none" or self.clues or self.pattern or self.steered
        return self.variant == CLASSIC and not is_shaped

    @property
    def is_aimed(self) -> bool:
        """Whether it is for any symmetric `hard` classic, which few passes give by themselves."""
        plain = Wish(symmetry=self.symmetry, ratings=LEVELS["hard"][1:3], steered=self.steered)
        return self == plain and self.symmetry != "none"


def distance_to_walk(symmetry: str, clues: tuple[int, int] | None) -> int:
    """How far a classic range lies under the fewest clues that passes reach sooner than a walk."""
    reach = 22 if symmetry == "none" else 24
    return max(0, reach - clues[1]) if clues else 0

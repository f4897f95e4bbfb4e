"""The target times that a book prints, which never fall as its puzzles get harder.

A table gives the minutes of each level's hardest puzzle, and the ratings in between lie on straight
lines. Up to `hard`, where the model of `minutes` has data, it picks a time between that of the
puzzle's rating and that of the rating below. No target depends on the rest of the book, so a swap
changes no other page, and the volumes of a series agree.
"""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from factory.errors import unknown
from factory.puzzle.scale import LEVELS, level_of

TARGET_MINUTES = {"easy": 6, "medium": 10, "hard": 20, "expert": 35, "master": 60, "extreme": 120}

# Every rating that a classic puzzle can have, up to the end of `hard`.
_MODELLED = (1.0, 1.2, 1.5, 1.7, 1.9, 2.0, 2.3, 2.5, 2.6, 2.8, 3.0, 3.2, 3.4, 3.6, 3.8, 4.0)
_TOP_RATING = 10.0  # which takes the minutes of `extreme`
_ENDS = [_MODELLED[0], *(min(level.highest, _TOP_RATING) for level in LEVELS.values())]


def is_modelled(rating: float) -> bool:
    return rating <= _MODELLED[-1]


def check_table(given: dict[str, int]) -> dict[str, int]:
    """A design's table, completed from the usual one."""
    for level in given.keys() - LEVELS.keys():
        raise ValueError(unknown("level", level, LEVELS))
    table = TARGET_MINUTES | given
    for (easier, less), (harder, more) in pairwise(table.items()):
        if more < less:
            raise ValueError(f"{harder} has {more} minutes, and {easier} {less}; they cannot fall")
    return table


def target_of(rating: float, minutes: float, table: Mapping[str, int], by_time: bool) -> int:
    """To the nearest five past twenty. A book sorted `by_time` gives the model a whole level."""
    times = [table["easy"] / 3, *table.values()]
    low = high = rating
    if is_modelled(rating) and by_time:
        place = list(LEVELS).index(level_of(rating))
        low, high = _ENDS[place : place + 2]
    elif is_modelled(rating):
        low = max((one for one in _MODELLED if one < rating - 0.01), default=rating)
    target = float(np.clip(minutes, *np.interp([low, high], _ENDS, times)))
    step = 5 if target > 20 else 1
    return max(1, step * round(target / step))

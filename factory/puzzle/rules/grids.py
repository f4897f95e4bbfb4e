"""Boards of several 9x9 grids that overlap in whole boxes."""

from factory.puzzle.rules.board import Place
from factory.puzzle.rules.rule import Rule


def _overlapping(**grids: Place) -> Rule:
    return Rule((9,), grids={name.replace("_", " "): place for name, place in grids.items()})


SAMURAI = _overlapping(
    top_left=(0, 0), top_right=(0, 12), centre=(6, 6), bottom_left=(12, 0), bottom_right=(12, 12)
)
TWIN = _overlapping(top_left=(0, 0), bottom_right=(6, 6))
BUTTERFLY = _overlapping(top_left=(0, 0), top_right=(0, 3), bottom_left=(3, 0), bottom_right=(3, 3))
FLOWER = _overlapping(top=(0, 3), left=(3, 0), centre=(3, 3), right=(3, 6), bottom=(6, 3))

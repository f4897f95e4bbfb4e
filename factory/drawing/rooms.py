"""The room that glyphs need: a margin round the grid, and a part of the cells that they reach into.

Lengths are in cells.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from factory.drawing.ink import DIGIT_WIDTH
from factory.puzzle.rules.board import Place, Point
from factory.puzzle.rules.glyphs import WHITE, Disc, Glyph, Head, Label, Stroke, shifted

THIN = 0.1  # a stroke that is no wider would seem to strike out what is written on it

_RING_ROOM = 0.42  # from a ring's centre to the side of the marks in it, as a share of its width
_SHAFT_ROOM = 0.35  # beside a thin stroke or an arrowhead that comes in by a corner


class Insets(NamedTuple):
    """How far in from each side of a cell its digit and its pencil marks must stay."""

    top: float = 0
    left: float = 0
    bottom: float = 0
    right: float = 0

    def with_also(self, other: "Insets") -> "Insets":
        return Insets(*map(max, self, other))


@lru_cache(maxsize=32)
def margins(glyphs: tuple[Glyph, ...], side: int) -> tuple[float, float]:
    """How far labels reach above or to the left of a grid, and how far below or to its right."""
    before = after = 0.0
    for label in (one for one in glyphs if isinstance(one, Label)):
        reach = label.height * DIGIT_WIDTH * max(2, len(label.text)) / 2
        before = max(before, reach - min(label.centre))
        after = max(after, max(label.centre) + reach - side)
    return before, after


@lru_cache(maxsize=32)
def insets(glyphs: tuple[Glyph, ...]) -> dict[Place, Insets]:
    """What each cell gives up to rings, to arrowheads, and to discs on its edges and corners.

    Strokes and filled discs take nothing, being pale enough to write on.
    """
    found: dict[Place, Insets] = {}
    for glyph in glyphs:
        for place, taken in _taken_by(glyph):
            found[place] = taken.with_also(found.get(place, Insets()))
    return found


@lru_cache(maxsize=32)
def indents(glyphs: tuple[Glyph, ...]) -> dict[Point, float]:
    """How far a text in the top left corner of a cell must move to the right."""
    found = {one.centre: one.width / 2 for one in glyphs if isinstance(one, Disc)}
    for stroke in (one for one in glyphs if isinstance(one, Stroke) and one.width <= THIN):
        for (top, left), (row, column) in map(sorted, pairwise(stroke.points)):
            if top // 1 < row // 1 and left // 1 < column // 1:
                found[row // 1, column // 1] = _SHAFT_ROOM
    return found


def _taken_by(glyph: Glyph) -> Iterator[tuple[Place, Insets]]:
    match glyph:
        case Head(tip, direction, length, width):
            radius = 0.7 * length
            centre = shifted(tip, direction, -radius / math.hypot(*direction))
            yield from _around(centre, radius + width / 2)
        case Disc(centre, width) if not glyph.is_in_cell:
            yield from _around(centre, width / 2)
        case Disc((row, column), width) if glyph.ring not in (None, WHITE):
            yield (int(row), int(column)), Insets(*[0.5 - _RING_ROOM * width] * 4)


def _around(centre: Point, radius: float) -> Iterator[tuple[Place, Insets]]:
    """A circle pushes back the side of a cell that it is nearest to, or at a corner two sides."""
    lines = ({math.floor(at - radius), math.floor(at + radius)} for at in centre)
    for row, column in product(*lines):
        down, across = centre[0] - row - 0.5, centre[1] - column - 0.5
        if math.isclose(abs(down), abs(across)):
            vertical = horizontal = 0.5 - abs(down) + radius / math.sqrt(2)
        elif abs(down) > abs(across):
            vertical, horizontal = 0.5 - abs(down) + radius, 0
        else:
            vertical, horizontal = 0, 0.5 - abs(across) + radius
        near = (vertical * (down < 0), horizontal * (across < 0))
        yield (row, column), Insets(*near, vertical - near[0], horizontal - near[1])

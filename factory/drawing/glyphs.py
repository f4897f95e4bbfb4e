"""The ink of the glyphs that rules give, in two layers: under the grid's lines, and over them.

A disc in the middle of a cell lies under the lines, with the strokes. Any other sits on an edge or
a corner, and covers it. In this file a point is a complex number: x + yj, in cells.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from factory.drawing import ink
from factory.drawing.figure import Figure
from factory.drawing.ink import BLACK, WHITE, Ink, Lines, Path, Polygons, Words, grey
from factory.drawing.measures import Measures, cell_rooms
from factory.drawing.rooms import THIN
from factory.drawing.style import Style
from factory.puzzle.rules.board import Point
from factory.puzzle.rules.glyphs import Disc, Head, Label, Stroke, shifted
from factory.puzzle.variant import BLANK

# The period of a pattern, in cells, and the share of it that a dash takes besides its round ends.
_RHYTHMS = {"dashed": (0.5, 0.42), "dotted": (0.25, 0.01)}
_HOLLOW = 0.42  # the share of a double line that is white
_RING = 0.03
_CLEAR = 0.5  # the radius that a thin stroke leaves to a digit, as a share of the type's size
_SPREAD = 0.75  # radians from a head's axis to each barb

Circle = tuple[complex, float]  # a centre and a radius


class GlyphPen:
    """Draws a figure's strokes, heads, discs and labels. Its outlines are drawn with the grid."""

    def __init__(self, figure: Figure, measures: Measures, style: Style) -> None:
        self._glyphs, self._measures, self._style = figure.glyphs, measures, style
        self._figure = figure
        self._discs = [one for one in figure.glyphs if isinstance(one, Disc)]
        self._rings = {one.centre: one for one in self._discs if one.ring and one.is_in_cell}
        # Grey on a grey tint would vanish, so there each shape has a white edge.
        tinted = figure.shaded or (not style.colour and (figure.lit or figure.highlighted))
        self._edge = 2.4 * measures.gap if tinted else 0

    def has_ring(self, place: Point) -> bool:
        return shifted(place, (0.5, 0.5)) in self._rings

    def underlay(self) -> Iterator[Ink]:
        """Strokes, the widest first so that none is lost under another, and discs within cells."""
        strokes = [one for one in self._glyphs if isinstance(one, Stroke)]
        strokes.sort(key=lambda stroke: -stroke.width)
        filled = [one for one in self._discs if one.is_in_cell and not one.ring]
        if self._edge:
            for stroke in strokes:
                weight = self._weight(stroke.width) + self._edge
                yield Lines((self._path(self._course(stroke)),), WHITE, weight, is_round=True)
            wider = self._edge / self._measures.cell
            for disc in filled:
                yield self._disc(disc._replace(width=disc.width + wider, fill=WHITE))
        yield from map(self._disc, filled)
        for stroke in strokes:
            yield from self._stroke(stroke)
        yield from map(self._disc, self._rings.values())

    def overlay(self) -> Iterator[Ink]:
        yield from (self._disc(one) for one in self._discs if not one.is_in_cell)
        for glyph in self._glyphs:
            if isinstance(glyph, Head):
                yield self._head(glyph)
            elif isinstance(glyph, Label):
                size = max(self._style.smallest, glyph.height * self._measures.cell)
                yield Words(*self._measures.point(*glyph.centre[::-1]), (glyph.text,), size)

    def _stroke(self, stroke: Stroke) -> Iterator[Ink]:
        course, weight = self._course(stroke), self._weight(stroke.width)
        colour = (self._style.colour and stroke.colour) or self._printable(stroke.grey)
        rhythm = _RHYTHMS.get(stroke.pattern)
        pieces = _dashes(course, *rhythm) if rhythm else [course]
        if stroke.width <= THIN:
            pieces = (part for piece in pieces for part in _between(piece, self._written))
        if paths := tuple(map(self._path, pieces)):
            yield Lines(paths, colour, weight, is_round=True)
        if stroke.pattern == "double":
            yield Lines(paths, WHITE, self._weight(_HOLLOW * stroke.width), is_round=True)

    @cached_property
    def _written(self) -> dict[Point, list[Circle]]:
        """A circle round each digit and pencil mark, by the place of its cell."""
        figure, measures = self._figure, self._measures
        rooms = cell_rooms(figure, measures)
        found: dict[Point, list[Circle]] = {}
        spots = [(one, rooms[one].spot(digit), rooms[one].mark) for one, digit, _ in figure.marks]
        spots += [
            (cell, (measures.cell / 2, measures.drop), measures.digit)
            for cell, hands in enumerate(zip(figure.givens, figure.entries, strict=True))
            if hands != (BLANK, BLANK)
        ]
        for cell, spot, size in spots:
            place = figure.grid.places[cell]
            centre = _complex(place) + complex(*spot) / measures.cell
            found.setdefault(place, []).append((centre, _CLEAR * size / measures.cell))
        return found

    def _course(self, stroke: Stroke) -> list[complex]:
        """A stroke stops at a ring round either end, so the ring needs no fill to hide it."""
        points = list(map(_complex, stroke.points))
        for end, inner in ((0, 1), (-1, -2)):
            if ring := self._rings.get(stroke.points[end]):
                way = points[inner] - points[end]
                points[end] += way / abs(way) * (ring.width + stroke.width) / 2
        return points

    def _head(self, head: Head) -> Ink:
        tip, back = _complex(head.tip), cmath.phase(-_complex(head.direction))
        left, right = (tip + cmath.rect(head.length, back + turn) for turn in (-_SPREAD, _SPREAD))
        path = self._path([left, tip, right])
        return Lines((path,), self._printable(head.grey), self._weight(head.width), is_round=True)

    def _disc(self, disc: Disc) -> Ink:
        (x, y), radius = (
            self._measures.point(*disc.centre[::-1]),
            disc.width * self._measures.cell / 2,
        )
        paint = (
            disc.fill and self._printable(disc.fill),
            disc.ring and self._printable(disc.ring),
            self._weight(_RING) if disc.ring else 0,
        )
        if not disc.is_square:
            return ink.Disc(x, y, radius, *paint)
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return Polygons((tuple((x + radius * a, y + radius * b) for a, b in corners),), *paint)

    def _printable(self, shade: str) -> str:
        return shade if shade in (WHITE, BLACK) else min(shade, grey(self._style.lightest))

    def _weight(self, width: float) -> float:
        return max(self._measures.thin, width * self._measures.cell)

    def _path(self, points: Sequence[complex]) -> Path:
        return tuple(self._measures.point(point.real, point.imag) for point in points)


def _dashes(course: Sequence[complex], period: float, share: float) -> Iterator[list[complex]]:
    """Each step has a whole number of periods, so that a dash turns every corner."""
    for start, end in pairwise(course):
        count = max(1, round(abs(end - start) / period))
        for beat in range(count + 1):
            reach = (max(0, beat - share / 2), min(count, beat + share / 2))
            yield [start + (end - start) * along / count for along in reach]


def _between(course: Sequence[complex], circles: dict[Point, list[Circle]]) -> list[list[complex]]:
    """The parts of a course that lie in none of the circles of its cells."""
    parts = []
    for start, end in pairwise(course):
        way, length = (end - start) / abs(end - start), abs(end - start)
        gaps = [(length, length)]
        for point in (start, end):
            for centre, radius in circles.get((point.imag // 1, point.real // 1), ()):
                seen = (centre - start) / way  # how far along the step it lies, and how far aside
                if abs(seen.imag) < radius:
                    half = math.sqrt(radius**2 - seen.imag**2)
                    gaps.append((seen.real - half, seen.real + half))
        reached = 0.0
        for first, last in sorted(gaps):
            if reached < first <= length:
                parts.append([start + reached * way, start + first * way])
            reached = max(reached, last)
    return parts


def _complex(point: Point) -> complex:
    return complex(point[1], point[0])

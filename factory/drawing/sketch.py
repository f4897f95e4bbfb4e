"""Where the ink of a figure goes, at one size. Every renderer draws what this gives it."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from factory.drawing.arrows import arrow_along, bow
from factory.drawing.figure import Figure, Grid
from factory.drawing.glyphs import GlyphPen
from factory.drawing.ink import (
    BLACK,
    CAP_HEIGHT,
    DIGIT_WIDTH,
    WHITE,
    Disc,
    Ink,
    Lines,
    Path,
    Picture,
    Point,
    Polygons,
    Sketch,
    Words,
)
from factory.drawing.measures import Room, cell_rooms, measures_of, natural_side
from factory.drawing.outlines import edges_of, joined, outlines
from factory.drawing.rooms import indents
from factory.drawing.shapes import Shape
from factory.drawing.style import Style, longest
from factory.puzzle.rules.glyphs import Outline
from factory.puzzle.variant import BLANK, SYMBOLS

PLAIN = Style()
_ENTRY_ON_GREY = 70
_ROUND_A_BOX = ((0, 0), (1, 0), (1, 1), (0, 1))


def sketch_of(figure: Figure, side: float | None = None, style: Style = PLAIN) -> Sketch:
    side = side or natural_side(figure)
    pen = Pen(figure, side, style)
    board = (pen.tints(), pen.underlay(), pen.board(), pen.overlay())
    layers = (*board, pen.arrows(), pen.digits(), pen.emphases())
    return Sketch(side, tuple(ink for layer in layers for ink in layer))


@lru_cache(maxsize=64)
def _ruling(grid: Grid, origin: float, cell: float, *weights: float) -> tuple[Lines, ...]:
    """The thin lines and the heavy. All are black, since a thin grey prints as a row of dots."""

    def scaled(path: Path) -> Path:
        return tuple((origin + x * cell, origin + y * cell) for x, y in path)

    return tuple(
        Lines(tuple(map(scaled, joined(edges))), BLACK, weight)
        for edges, weight in zip(edges_of(grid), weights, strict=True)
    )


class Pen:
    """Draws a figure. Each public method gives one layer."""

    def __init__(self, figure: Figure, side: float, style: Style) -> None:
        measures = measures_of(figure, side, style)
        self.figure, self.measures = figure, measures
        self.places = figure.grid.places
        self.symbols = style.symbols_for(figure.grid.size)
        self.longest = longest(self.symbols)
        self.tinted = (figure.shaded, figure.lit, figure.highlighted)
        if figure.glyphs:  # grey digits must stand out from grey strokes
            style = style._replace(entry_grey=min(style.entry_grey, _ENTRY_ON_GREY))
        self.palette = style.palette([bool(cells) for cells in self.tinted])
        self.rooms = cell_rooms(figure, measures)
        self._glyphs = GlyphPen(figure, measures, style)

    def tints(self) -> Iterator[Ink]:
        for cells, tint in zip(self.tinted, self.palette.tints, strict=True):
            if cells:
                loops = outlines(self.places[cell] for cell in cells)
                yield Polygons(tuple(map(self.measures.path, loops)), tint)

    def underlay(self) -> Iterator[Ink]:
        """A ring gives way to an outline's text."""
        yield from self._glyphs.underlay()
        gap = self.measures.gap / 2
        for outline in self.figure.outlines:
            if outline.text and self._glyphs.has_ring(self.places[min(outline.cells)]):
                left, top, right, bottom = self._text_box(outline)
                xs, ys = (left - gap, right + gap), (top - gap, bottom + gap)
                yield Polygons((tuple((xs[a], ys[b]) for a, b in _ROUND_A_BOX),), WHITE)

    def board(self) -> Iterator[Ink]:
        origin, cell, thin, heavy, *_ = self.measures
        yield from _ruling(self.figure.grid, origin, cell, thin, heavy)
        yield from self._coordinates()
        yield from self._outlines()

    def overlay(self) -> Iterator[Ink]:
        yield from self._glyphs.overlay()
        for outline in (one for one in self.figure.outlines if one.text):
            left, top, right, bottom = self._text_box(outline)
            yield Words(
                (left + right) / 2, (top + bottom) / 2, (outline.text,), self.measures.total
            )

    def digits(self) -> Iterator[Ink]:
        """Givens, entries and pencil marks, but for those that `emphases` draws."""
        figure, measures, palette = self.figure, self.measures, self.palette
        size, middle = measures.digit, (measures.cell / 2, measures.drop)
        hands = ((figure.givens, BLACK, True), (figure.entries, palette.entry, False))
        for cells, colour, bold in hands:
            digits = (one for one in _digits_in(cells).items() if one[0] not in figure.ringed)
            yield from self._written(digits, middle, size, colour, bold)
        plain: dict[tuple[Room, int], list[tuple[int, int]]] = {}
        for cell, digit, emphasis in figure.marks:
            if emphasis == "plain":
                plain.setdefault((self.rooms[cell], digit), []).append((cell, digit))
        for (room, digit), marks in plain.items():
            yield from self._written(marks, room.spot(digit), room.mark, palette.mark, bold=False)

    def emphases(self) -> Iterator[Ink]:
        """The digits and pencil marks that are ringed, filled or struck."""
        figure, measures = self.figure, self.measures
        for cell in figure.ringed:
            given = figure.givens[cell] != BLANK
            digit = SYMBOLS.find((figure.givens if given else figure.entries)[cell]) + 1
            yield from self._ringed(cell, digit, BLACK if given else self.palette.accent)
        for cell in figure.struck:
            middle = self._within(cell, (measures.cell / 2, measures.drop))
            yield self._strike(middle, 0.42 * measures.digit)
        yield from self._emphasised()

    def _coordinates(self) -> Iterator[Ink]:
        if not self.figure.coordinates:
            return
        measures = self.measures
        numbers = tuple(str(line + 1) for line in range(self.figure.grid.side))
        size, first = measures.label, measures.origin + measures.cell / 2
        clear = measures.origin - measures.margin - measures.heavy / 2 - 0.42 * size
        colour = self.palette.mark
        yield Words(
            first, clear - CAP_HEIGHT * size / 2, numbers, size, colour, pitch=measures.cell
        )
        for line, number in enumerate(numbers):
            x = clear - DIGIT_WIDTH * size * len(number) / 2
            yield Words(x, first + line * measures.cell, (number,), size, colour)

    def _outlines(self) -> Iterator[Ink]:
        """An outline stops short of its text, so that nothing has to be painted out."""
        if not self.figure.outlines:
            return
        measures = self.measures
        inset, gap = measures.inset, measures.gap
        period = 2 * inset / max(1, round(2 * inset / 4.6))
        dash = 0.58 * period
        paths: list[Path] = []
        for outline in self.figure.outlines:
            places = [self.places[cell] for cell in outline.cells]
            rim, *holes = map(measures.path, outlines(places, inset / measures.cell))
            paths += [(*hole, hole[0]) for hole in holes]
            if not outline.text:
                paths.append((*rim, rim[0]))
                continue
            x, y = rim[0]
            *_, right, bottom = self._text_box(outline)
            periods = math.ceil((right + gap + dash / 2 - x) / period)
            start = min(x + periods * period - dash / 2, rim[1][0]), y
            paths.append((start, *rim[1:], (x, bottom + 1.5 * gap)))
        yield Lines(tuple(paths), BLACK, measures.thin, (dash, period - dash))

    def _text_box(self, outline: Outline) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of its text."""
        measures, first = self.measures, min(outline.cells)
        indent = indents(self.figure.glyphs).get(self.places[first], 0) * measures.cell
        left, top = self._within(
            first, (max(measures.corner, indent + measures.gap), measures.corner)
        )
        width = DIGIT_WIDTH * measures.total * len(outline.text)
        return left, top, left + width, top + CAP_HEIGHT * measures.total

    def _emphasised(self) -> Iterator[Ink]:
        palette = self.palette
        colours = {"ringed": palette.accent, "filled": WHITE, "struck": palette.error}
        for cell, digit, emphasis in self.figure.marks:
            if emphasis == "plain":
                continue
            room = self.rooms[cell]
            middle, radius = self._within(cell, room.spot(digit)), room.ring
            if emphasis == "struck":
                yield Disc(*middle, radius, WHITE)
            else:
                fill = WHITE if emphasis == "ringed" else palette.accent
                yield Disc(*middle, radius, fill, palette.accent, self.measures.thin)
            yield self._symbol(digit, middle, room.mark, colours[emphasis], bold=True)
            if emphasis == "struck":
                yield self._strike(middle, 0.85 * radius)

    def arrows(self) -> Iterator[Ink]:
        """Each has a white edge, which sets it off from the tints and lines that it crosses."""
        measures, colour = self.measures, self.palette.accent
        weight = 1.3 * measures.thin
        centre = (measures.cell / 2, measures.cell / 2)
        edges: list[Path] = []
        inks: list[Ink] = []
        for link in self.figure.arrows:
            start, end = (self._within(at.cell, self.rooms[at.cell].spot(at.digit)) for at in link)
            middles = [self._within(at.cell, centre) for at in link]
            room = max((self.rooms[at.cell] for at in link), key=lambda one: one.ring)
            curve = bow(start, end, middles, room.ring + measures.thin, measures.cell / 4)
            if arrow := arrow_along(curve, 0.7 * room.mark):
                dash = () if link.end.on else (2.4 * weight, 1.8 * weight)
                edges.append(arrow.shaft)
                inks += [
                    Lines((arrow.shaft,), colour, weight, dash),
                    Polygons((arrow.head,), colour),
                ]
        if edges:
            yield from (Lines(tuple(edges), WHITE, 2.4 * weight), *inks)

    def _ringed(self, cell: int, digit: int, colour: str) -> Iterator[Ink]:
        measures, room = self.measures, self.rooms[cell]
        radius = min(0.68 * measures.digit, room.height / 2, room.width / 2)
        middle = self._within(cell, (room.left + room.width / 2, room.top + room.height / 2))
        yield Disc(*middle, radius, WHITE, self.palette.accent, 1.6 * measures.thin)
        if digit:
            size = max(room.mark, min(measures.digit, 1.55 * radius / self.longest**0.5))
            yield self._symbol(digit, middle, size, colour, bold=True)

    def _written(
        self, digits: Iterable[tuple[int, int]], offset: Point, size: float, colour: str, bold: bool
    ) -> Iterator[Ink]:
        """Digits at the same spot in their cells. Typst sets a row far faster than its parts."""
        rows: dict[int, list[str]] = {}
        for cell, digit in digits:
            if isinstance(symbol := self.symbols[digit - 1], str):
                row, column = self.places[cell]
                rows.setdefault(row, [""] * self.figure.grid.side)[column] = symbol
            else:
                yield self._symbol(digit, self._within(cell, offset), size, colour, bold)
        pitch = self.measures.cell
        for row, words in rows.items():
            x, y = self.measures.point(0, row)
            yield Words(x + offset[0], y + offset[1], tuple(words), size, colour, bold, pitch)

    def _symbol(self, digit: int, middle: Point, size: float, colour: str, bold: bool) -> Ink:
        """A shape is solid where a character would be bold."""
        symbol = self.symbols[digit - 1]
        is_tight = bool(self.figure.outlines or self.figure.glyphs)
        reach = size * (CAP_HEIGHT / 2 if is_tight or size < self.measures.digit else 0.5)
        if isinstance(symbol, Shape):
            outline, weight = symbol.at(*middle, reach), max(self.measures.thin, size / 22)
            return Polygons((outline,), colour if bold else None, colour, weight)
        if isinstance(symbol, Picture):
            return Picture(symbol.name, *middle, reach * (2 if is_tight else 2.5))
        return Words(*middle, (symbol,), size, colour, bold)

    def _strike(self, middle: Point, reach: float) -> Lines:
        """One stroke, and not a cross, so that the digit can still be read."""
        x, y = middle
        stroke = ((x - reach, y + reach), (x + reach, y - reach))
        return Lines((stroke,), self.palette.error, max(self.measures.thin, reach / 5))

    def _within(self, cell: int, offset: Point) -> Point:
        row, column = self.places[cell]
        x, y = self.measures.point(column, row)
        return x + offset[0], y + offset[1]


def _digits_in(cells: str) -> dict[int, int]:
    return {cell: SYMBOLS.index(one) + 1 for cell, one in enumerate(cells) if one != BLANK}

"""The sizes in a figure of a given side, in points. Each part of a cell has a room of its own:

+-----------+
| 15 - - -  |   an outline's text sits in a gap of its line,
| :  1 2 3 :|   and a digit, or the block of pencil marks,
| :  4 5 6 :|   in what is left under it
|  - - - -  |
+-----------+

That room is smaller still in the cells that other glyphs reach into, as rooms.py finds.
"""

import bisect
import math
from typing import NamedTuple

from factory.drawing.figure import Figure
from factory.drawing.ink import CAP_HEIGHT, DIGIT_WIDTH, Path, Point
from factory.drawing.rooms import Insets, insets, margins
from factory.drawing.style import Style, longest
from factory.puzzle.rules.glyphs import Label

_MARK_PITCH = 1.12  # between pencil marks, in units of their size; it leaves room for a ring
_QUARTER_POINTS = 1024  # in a cell that holds anything
_NOTHING = Insets()


class Room(NamedTuple):
    """The block of pencil marks in a cell, measured from the cell's top left corner."""

    left: float
    top: float
    width: float
    height: float
    columns: int
    rows: int
    mark: float  # their type size

    @property
    def ring(self) -> float:
        """The radius of a ring round a mark."""
        return min(0.64 * self.mark, 0.54 * min(self.width / self.columns, self.height / self.rows))

    def spot(self, digit: int) -> Point:
        """The middle of a digit's mark."""
        row, column = divmod(digit - 1, self.columns)
        across, down = (column + 0.5) / self.columns, (row + 0.5) / self.rows
        return self.left + across * self.width, self.top + down * self.height


class Measures(NamedTuple):
    origin: float  # of the grid, across and down; the coordinates and the margin come before it
    cell: float
    thin: float
    heavy: float
    margin: float  # for outside numbers, above and to the left
    label: float  # the type size of coordinates,
    total: float  # of an outline's text,
    digit: float  # and of digits
    gap: float  # the least white between two things that must not touch
    inset: float  # of an outline
    corner: float  # from a cell's top and left to an outline's text
    drop: float  # from its top to the middle of its digit
    rooms: dict[Insets, Room]  # by what glyphs take of a cell
    crowded: bool  # whether the smallest type allowed is too large for its room

    def point(self, x: float, y: float) -> Point:
        return self.origin + x * self.cell, self.origin + y * self.cell

    def path(self, path: Path) -> Path:
        return tuple(self.point(x, y) for x, y in path)


def measures_of(figure: Figure, side: float, style: Style) -> Measures:
    grid, outlined = figure.grid, bool(figure.outlines)
    before, after = margins(figure.glyphs, grid.side)
    span = before + grid.side + after
    rough = side / span
    thin = max(style.thinnest, min(rough / 46, 1.1))
    heavy = max(2.3 * thin, min(1 + rough / 17, 3.8) * (0.8 if outlined else 1))
    label = max(style.smallest, min((0.28 if before else 0.4) * rough, 5 + rough / 10))
    start = heavy / 2 + figure.coordinates * label * (0.5 + DIGIT_WIDTH * len(str(grid.side)))
    cell = (side - start - heavy / 2) / span
    gap = max(0.9, cell / 30)

    total = inset = 0.0
    edge = top = corner = heavy / 2 + gap
    if outlined:
        total = max(style.smallest, min(0.27 * cell, 3 + 0.16 * cell))
        # A whole number of double insets to a cell lets every corner of an outline fall on a dash.
        inset = cell / 2 / max(1, min(5, cell / 2 // (heavy / 2 + 0.8 * gap + thin / 2)))
        corner = max(corner, inset - 0.12 * total)
        top = corner + CAP_HEIGHT * total + gap
        edge = inset + thin / 2 + gap
    width, height = cell - 2 * edge, cell - top - edge

    ems = DIGIT_WIDTH * longest(style.symbols_for(grid.size))
    wanted = style.digit_scale * cell * (0.64 if cell < 22 else 0.58)
    digit_room = min(height / CAP_HEIGHT, (width if outlined else 0.86 * width) / ems)
    digit = max(style.smallest, min(wanted, digit_room))
    if outlined:  # as near to the middle as the text allows, and not pressed against it
        digit = max(style.smallest, min(0.88 * wanted, 0.8 * digit_room))
    spare = height - CAP_HEIGHT * digit if outlined else 0
    drop = max(cell / 2, top + CAP_HEIGHT * digit / 2 + spare / 5)

    columns = math.ceil(math.sqrt(grid.size))
    rows = math.ceil(grid.size / columns)
    rooms, largest = {}, [digit_room]  # the largest type that fits each place
    for taken in sorted({_NOTHING, *insets(figure.glyphs).values()}):
        clear = Insets(*(cell * depth + gap / 2 for depth in taken))
        up, left, down, right = Insets(top, edge, edge, edge).with_also(clear)
        width, height = cell - left - right, cell - up - down
        fits = min(width / columns / max(_MARK_PITCH, ems), height / rows / _MARK_PITCH)
        mark = max(style.smallest, min(fits, 0.26 * cell))
        rooms[taken] = Room(left, up, width, height, columns, rows, mark)
        largest += [fits * _MARK_PITCH] * bool(figure.marks)
        if taken != _NOTHING:
            tall = 2 * min(drop - clear.top, cell - clear.bottom - drop) / CAP_HEIGHT
            largest.append(min(tall, (cell - 2 * max(clear.left, clear.right)) / ems))
            digit = max(style.smallest, min(digit, largest[-1]))

    largest += [cell * glyph.height for glyph in figure.glyphs if isinstance(glyph, Label)]
    if outlined:
        largest.append((cell - corner - edge) / (2 * DIGIT_WIDTH))
    if figure.coordinates:
        largest.append(cell / (DIGIT_WIDTH * len(str(grid.side)) + 0.2))
    crowded = min(largest) < max(style.smallest, 1)
    sizes = (before * cell, label, total, digit, gap, inset, corner, drop)
    return Measures(start + before * cell, cell, thin, heavy, *sizes, rooms, crowded)


def cell_rooms(figure: Figure, measures: Measures) -> list[Room]:
    """The room of each cell."""
    taken = insets(figure.glyphs)
    return [measures.rooms[taken.get(place, _NOTHING)] for place in figure.grid.places]


def span_of(figure: Figure) -> float:
    """The side of the grid with its margins, in cells."""
    return figure.grid.side + sum(margins(figure.glyphs, figure.grid.side))


def least_side(figure: Figure, style: Style) -> float:
    """The side from which on nothing in the figure touches, even in the smallest type allowed."""
    step = span_of(figure) / 4

    def fits(steps: int) -> bool:
        return not measures_of(figure, steps * step, style).crowded

    return step * bisect.bisect_left(range(_QUARTER_POINTS), True, lo=1, key=fits)


def natural_side(figure: Figure) -> float:
    """For a picture on its own: four inches, or up to twelve where the cells would be too small."""
    per_cell = 13 * math.sqrt(figure.grid.size) if figure.marks else 24
    inches = math.ceil(
        span_of(figure) * (per_cell + 8 * bool(figure.glyphs or figure.outlines)) / 72
    )
    return 72 * min(max(inches, 4), 12)

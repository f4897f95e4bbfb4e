"""The sizes in a figure of a given side, in points. Each part of a cell has a room of its own:

+-----------+
| 15 - - -  |   the sum sits in a gap of its cage's line,
| :  1 2 3 :|   and a digit, or the block of pencil marks,
| :  4 5 6 :|   in what is left under it
|  - - - -  |
+-----------+
"""

import bisect
import math
from typing import NamedTuple

from factory.drawing.figure import Figure
from factory.drawing.ink import CAP_HEIGHT, DIGIT_WIDTH, Path, Point
from factory.drawing.style import Style, longest

_MARK_PITCH = 1.12  # between pencil marks, in units of their size; it leaves room for a ring
_QUARTER_POINTS = 1024  # in a cell that holds anything


class Measures(NamedTuple):
    origin: float  # of the grid, across and down; the coordinates come before it
    cell: float
    thin: float
    heavy: float
    label: float  # the type size of coordinates,
    total: float  # of sums,
    digit: float  # of digits,
    mark: float  # and of pencil marks
    gap: float  # the least white between two things that must not touch
    inset: float  # of a cage's line
    corner: float  # from a cell's top and left to a sum
    margin: float  # from a cell's sides and bottom to its room
    top: float  # from its top to its room
    drop: float  # from its top to the middle of its digit
    mark_columns: int
    mark_rows: int
    crowded: bool  # whether the smallest type allowed is too large for its room

    def point(self, x: float, y: float) -> Point:
        return self.origin + x * self.cell, self.origin + y * self.cell

    def path(self, path: Path) -> Path:
        return tuple(self.point(x, y) for x, y in path)

    @property
    def mark_pitch(self) -> Point:
        width, height = self.cell - 2 * self.margin, self.cell - self.top - self.margin
        return width / self.mark_columns, height / self.mark_rows

    def mark_offset(self, digit: int) -> Point:
        """From a cell's top left corner to the middle of a pencil mark."""
        row, column = divmod(digit - 1, self.mark_columns)
        across, down = self.mark_pitch
        return self.margin + (column + 0.5) * across, self.top + (row + 0.5) * down


def measures_of(figure: Figure, side: float, style: Style) -> Measures:
    grid = figure.grid
    rough = side / grid.side
    thin = max(style.thinnest, min(rough / 46, 1.1))
    heavy = max(2.3 * thin, min(1 + rough / 17, 3.8) * (0.8 if figure.cages else 1))
    label = max(style.smallest, min(0.4 * rough, 5 + rough / 10))
    origin = heavy / 2 + figure.coordinates * label * (0.5 + DIGIT_WIDTH * len(str(grid.side)))
    cell = (side - origin - heavy / 2) / grid.side
    gap = max(0.9, cell / 30)

    total = inset = 0.0
    margin = top = corner = heavy / 2 + gap
    if figure.cages:
        total = max(style.smallest, min(0.27 * cell, 3 + 0.16 * cell))
        # A whole number of double insets to a cell lets every corner of a cage fall on a dash.
        inset = cell / 2 / max(1, min(5, cell / 2 // (heavy / 2 + 0.8 * gap + thin / 2)))
        corner = max(corner, inset - 0.12 * total)
        top = corner + CAP_HEIGHT * total + gap
        margin = inset + thin / 2 + gap
    width, height = cell - 2 * margin, cell - top - margin

    ems = DIGIT_WIDTH * longest(style.symbols_for(grid.size))
    wanted = style.digit_scale * cell * (0.64 if cell < 22 else 0.58)
    digit_room = min(height / CAP_HEIGHT, (width if figure.cages else 0.86 * width) / ems)
    digit = max(style.smallest, min(wanted, digit_room))
    if figure.cages:  # as near to the middle as the sum allows, and not pressed against it
        digit = max(style.smallest, min(0.88 * wanted, 0.8 * digit_room))
    spare = height - CAP_HEIGHT * digit if figure.cages else 0
    drop = max(cell / 2, top + CAP_HEIGHT * digit / 2 + spare / 5)

    columns = math.ceil(math.sqrt(grid.size))
    rows = math.ceil(grid.size / columns)
    mark_room = min(width / columns / max(_MARK_PITCH, ems), height / rows / _MARK_PITCH)
    mark = max(style.smallest, min(mark_room, 0.26 * cell))

    rooms = [digit_room, *([mark_room * _MARK_PITCH] if figure.marks else [])]
    if figure.cages:
        rooms.append((cell - corner - margin) / (2 * DIGIT_WIDTH))
    if figure.coordinates:
        rooms.append(cell / (DIGIT_WIDTH * len(str(grid.side)) + 0.2))
    crowded = min(rooms) < max(style.smallest, 1)
    sizes = (label, total, digit, mark, gap, inset, corner, margin, top, drop)
    return Measures(origin, cell, thin, heavy, *sizes, columns, rows, crowded)


def least_side(figure: Figure, style: Style) -> float:
    """The side from which on nothing in the figure touches, even in the smallest type allowed."""
    step = figure.grid.side / 4

    def fits(steps: int) -> bool:
        return not measures_of(figure, steps * step, style).crowded

    return step * bisect.bisect_left(range(_QUARTER_POINTS), True, lo=1, key=fits)


def natural_side(figure: Figure) -> float:
    """For a picture on its own: four inches, or up to twelve where the cells would be too small."""
    per_cell = 13 * math.sqrt(figure.grid.size) if figure.marks else 24
    inches = math.ceil(figure.grid.side * (per_cell + 8 * bool(figure.cages)) / 72)
    return 72 * min(max(inches, 4), 12)

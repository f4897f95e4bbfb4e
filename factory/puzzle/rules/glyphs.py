"""The few shapes that every rule is drawn with. Lengths are in cells, and colours are hex."""

from typing import Literal, NamedTuple

from factory.puzzle.rules.board import Cells, Point

BLACK, DARK, GREY, WHITE = "#000000", "#9c9c9c", "#cfcfcf", "#ffffff"

Pattern = Literal["solid", "dashed", "dotted", "double"]


class Stroke(NamedTuple):
    """A line with round ends and joins."""

    points: tuple[Point, ...]
    width: float
    grey: str = GREY
    colour: str | None = None  # instead of the grey, where there is colour
    pattern: Pattern = "solid"


class Head(NamedTuple):
    """An open arrowhead. Digits and pencil marks keep clear of it."""

    tip: Point
    direction: Point
    length: float  # of each barb
    width: float  # of its line
    grey: str = BLACK


class Disc(NamedTuple):
    centre: Point
    width: float
    fill: str | None = GREY
    ring: str | None = None  # the colour of its outline
    is_square: bool = False

    @property
    def is_in_cell(self) -> bool:
        """Whether it lies under a cell's digit, rather than over an edge or a corner."""
        return self.centre[0] % 1 == self.centre[1] % 1 == 0.5


class Label(NamedTuple):
    centre: Point
    text: str
    height: float  # its type size


class Outline(NamedTuple):
    """A dashed line just inside some cells, with a text in its top left corner."""

    cells: Cells
    text: str = ""


Glyph = Stroke | Head | Disc | Label | Outline


def shifted(point: Point, direction: Point, times: float = 1) -> Point:
    return point[0] + direction[0] * times, point[1] + direction[1] * times

"""The few shapes that every rule is drawn with. Lengths are in cells, and colours are hex."""

from typing import Literal, NamedTuple

from factory.puzzle.rules.board import Cells, Point

BLACK, DARK, GREY, WHITE = "#000000", "#777777", "#cfcfcf", "#ffffff"

Pattern = Literal["solid", "dashed", "dotted", "double"]


class Stroke(NamedTuple):
    """A line with round ends and joins."""

    points: tuple[Point, ...]
    width: float
    grey: str = GREY
    colour: str | None = None  # instead of the grey, where there is colour
    pattern: Pattern = "solid"
    has_head: bool = False  # an open arrowhead at the last point


class Disc(NamedTuple):
    centre: Point
    width: float
    fill: str = GREY
    ring: str | None = None  # the colour of its outline
    is_square: bool = False


class Label(NamedTuple):
    centre: Point
    text: str
    height: float


class Outline(NamedTuple):
    """A dashed line just inside some cells, with a text in its top left corner."""

    cells: Cells
    text: str = ""


Glyph = Stroke | Disc | Label | Outline


def shifted(point: Point, direction: Point, times: float = 1) -> Point:
    return point[0] + direction[0] * times, point[1] + direction[1] * times

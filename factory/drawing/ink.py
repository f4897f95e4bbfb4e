"""All that a renderer has to draw. Lengths are points from the top left; colours are #rrggbb."""

from typing import NamedTuple

Point = tuple[float, float]
Path = tuple[Point, ...]

BLACK, WHITE = "#000000", "#ffffff"
CAP_HEIGHT = 0.73  # of the tallest digits that we expect, as a share of the type's size
DIGIT_WIDTH = 0.66  # of the widest, likewise


class Lines(NamedTuple):
    """Open paths. Solid ones have square ends, so that two which meet make a corner."""

    paths: tuple[Path, ...]
    colour: str
    weight: float
    dash: tuple[float, ...] = ()  # a dash's length and a gap's
    is_round: bool = False  # at its ends and corners, instead


class Polygons(NamedTuple):
    paths: tuple[Path, ...]
    fill: str | None
    colour: str | None = None  # of the outline
    weight: float = 0


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None
    colour: str | None = None
    weight: float = 0


class Words(NamedTuple):
    """Short words in a row, `pitch` apart. The middle of the first one's capitals is at x, y."""

    x: float
    y: float
    words: tuple[str, ...]  # an empty one keeps its place
    size: float
    colour: str = BLACK
    bold: bool = False
    pitch: float = 0

    def placed(self) -> list[tuple[float, str]]:
        return [(self.x + at * self.pitch, word) for at, word in enumerate(self.words) if word]


class Picture(NamedTuple):
    """A user's picture, in a square whose middle is at x, y. Only Typst draws these."""

    name: str
    x: float = 0
    y: float = 0
    side: float = 0


Ink = Lines | Polygons | Disc | Words | Picture


class Sketch(NamedTuple):
    """The ink of one figure, from the bottom layer up, all inside a square of this side."""

    side: float
    inks: tuple[Ink, ...]


def grey(level: int) -> str:
    """0 is black and 255 is white."""
    return "#" + f"{level:02x}" * 3

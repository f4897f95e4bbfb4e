"""A figure in characters, for a terminal or a text file. It shows no tints or pencil marks."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

from factory.drawing.figure import Figure, Grid
from factory.drawing.outlines import edges_of, outlines
from factory.drawing.rooms import THIN
from factory.puzzle.rules.board import Point
from factory.puzzle.rules.glyphs import BLACK, WHITE, Disc, Head, Label, Outline, Stroke, shifted
from factory.puzzle.variant import BLANK

_ROWS, _COLUMNS = 4, 8  # of characters to a cell, where there are glyphs to show
_TRAILS = {"solid": "*", "dashed": "~", "dotted": "o", "double": "="}
_WIDE = 0.25  # a wider stroke is drawn in #, and a thin one in -|/\

Spot = tuple[int, int]  # of a character: its row and its column


def as_text(figure: Figure, ticked: Collection[int] = ()) -> list[str]:
    """The lines of a framed grid, with a tick after some cells. With glyphs, it is much larger."""
    pairs = zip(figure.givens, figure.entries, strict=True)
    written = [entry if given == BLANK else given for given, entry in pairs]
    for cell in ticked:
        written[cell] += "'"
    if figure.glyphs or figure.outlines:
        return _Canvas(figure, written).lines()
    filled = _frame(figure.grid).format(*(one.ljust(2) for one in written))
    return [line.rstrip() for line in filled.split("\n")]


class _Canvas:
    """Characters at their spots, each written over those before it."""

    def __init__(self, figure: Figure, written: list[str]) -> None:
        self._characters: dict[Spot, str] = {}
        self._rule(figure.grid)
        for outline in figure.outlines:
            self._outline(outline, figure.grid)
        for stroke in (one for one in figure.glyphs if isinstance(one, Stroke)):
            self._stroke(stroke)
        for disc in (one for one in figure.glyphs if isinstance(one, Disc)):
            self._centre(_spot(disc.centre), _disc(disc))
        labels: dict[Spot, str] = {}  # two lines of type may come to one spot
        for glyph in figure.glyphs:
            if isinstance(glyph, Head):
                middle = shifted(glyph.tip, glyph.direction, -0.4 * glyph.length)
                ends_row = not glyph.direction[0] and self._characters.get(_spot(glyph.tip)) == "-"
                self._characters[_spot(glyph.tip if ends_row else middle)] = _pointer(
                    glyph.direction
                )
            elif isinstance(glyph, Label):
                labels[_spot(glyph.centre)] = labels.get(_spot(glyph.centre), "") + glyph.text
        for spot, text in labels.items():
            self._centre(spot, text)
        for outline in figure.outlines:
            row, column = _spot(figure.grid.places[min(outline.cells)])
            self._write((row + 1, column + 1), outline.text)
        for (row, column), text in zip(figure.grid.places, written, strict=True):
            if text != BLANK:
                self._write(_spot((row + 0.5, column + 0.5)), text)

    def lines(self) -> list[str]:
        rows, columns = (
            range(min(one), max(one) + 1) for one in zip(*self._characters, strict=True)
        )
        at = self._characters.get
        return ["".join(at((row, column), " ") for column in columns).rstrip() for row in rows]

    def _rule(self, grid: Grid) -> None:
        """Walls, and a cross at each cell's corners."""
        inner, walls = edges_of(grid)
        for (x, y), (right, bottom) in walls:
            spots = _between(_spot((y, x)), _spot((bottom, right)))
            self._characters |= dict.fromkeys(spots, "-" if y == bottom else "|")
        self._characters |= {_spot((y, x)): "+" for edge in inner | walls for x, y in edge}

    def _outline(self, outline: Outline, grid: Grid) -> None:
        """It runs one character inside its cells, which is a quarter down and an eighth across."""
        places = [grid.places[cell] for cell in outline.cells]
        for down, across in zip(*(outlines(places, 1 / n) for n in (_ROWS, _COLUMNS)), strict=True):
            corners = [_spot((y, x)) for (_, y), (x, _) in zip(down, across, strict=True)]
            for start, end in pairwise([*corners, corners[0]]):
                if start[0] == end[0]:
                    self._characters |= dict.fromkeys(_between(start, end), ".")
            for start, end in pairwise([*corners, corners[0]]):
                if start[1] == end[1]:
                    self._characters |= dict.fromkeys([*_between(*sorted((start, end)))][1:], ":")

    def _stroke(self, stroke: Stroke) -> None:
        for start, end in pairwise(map(_spot, stroke.points)):
            down, across = end[0] - start[0], end[1] - start[1]
            trail = "#" if stroke.width > _WIDE else _TRAILS[stroke.pattern]
            if stroke.width <= THIN:
                trail = "-" if not down else "|" if not across else "/\\"[down * across > 0]
            self._characters |= dict.fromkeys(_between(start, end), trail)

    def _centre(self, spot: Spot, text: str) -> None:
        self._write((spot[0], spot[1] - (len(text) - 1) // 2), text)

    def _write(self, spot: Spot, text: str) -> None:
        self._characters |= {(spot[0], spot[1] + at): one for at, one in enumerate(text)}


def _spot(point: Point) -> Spot:
    return round(_ROWS * point[0]), round(_COLUMNS * point[1])


def _between(start: Spot, end: Spot) -> Iterator[Spot]:
    """From one spot to another: each column of a level line, or each row of any other."""
    down, across = end[0] - start[0], end[1] - start[1]
    steps = abs(down) or abs(across) or 1
    for step in range(steps + 1):
        yield start[0] + step * down // steps, start[1] + round(step * across / steps)


def _disc(disc: Disc) -> str:
    """Brackets, with room for a digit or a label if it is large; a small dot is `@` or `O`."""
    if disc.ring == WHITE:  # which sets it off from another shape
        return "[[ ]]" if disc.is_square else "(( ))"
    if disc.is_in_cell:
        return "[# #]" if disc.is_square else "(   )" if disc.ring else "(# #)"
    if disc.width > 0.5:
        return "(    )"
    return "@" if disc.fill == BLACK else "O" if disc.ring else " "


def _pointer(direction: Point) -> str:
    down, across = direction
    return "<>"[across > 0] if across else "^v"[down > 0]


@lru_cache(maxsize=64)
def _frame(grid: Grid) -> str:
    """A template with a field for each cell. Only lines that have a wall on them take up room."""
    _, walls = edges_of(grid)
    upright = {start for start, end in walls if start[0] == end[0]}
    level = {start for start, end in walls if start[1] == end[1]}
    columns, rows = {x for x, _ in upright}, {y for _, y in level}
    cells = set(grid.places)

    def rule(x: int, y: int) -> str:
        across = (x, y) in level
        stroke = "-" if across else " "
        if x not in columns:
            return 2 * stroke
        flat, standing = across or (x - 1, y) in level, bool({(x, y), (x, y - 1)} & upright)
        return " -|+"[flat + 2 * standing] + 3 * stroke

    def row(x: int, y: int) -> str:
        wall = ("| " if (x, y) in upright else "  ") if x in columns else ""
        return wall + ("{}" if (y, x) in cells else "  ")

    lines = []
    for y in range(grid.side + 1):
        parts = [rule] * (y in rows) + [row] * (y < grid.side)
        lines += ["".join(part(x, y) for x in range(grid.side + 1)) for part in parts]
    return "\n".join(lines)

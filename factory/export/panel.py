"""A newspaper's panel: the date, the level, the puzzle, the last solution and a credit, as one."""

import re
import textwrap
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple
from unicodedata import east_asian_width

from factory.drawing.figure import figure_of
from factory.drawing.ink import Sketch, Words
from factory.drawing.saving import FOR_PRINT
from factory.drawing.sketch import sketch_of
from factory.drawing.svg import as_svg
from factory.phrases.kinds import kind_title, rules_text
from factory.puzzle.puzzle import Puzzle

MOST_CREDIT = 120  # characters

_MARGIN, _GAP = 6, 12  # points, for a grid of the usual side
_USUAL_SIDE = 288
_ANSWER_SHARE = 0.5
_RULES_SIZE, _LEADING = 7.5, 1.25
_LETTER_WIDTH = 0.54  # as a share of the type's size; generous for running text


class Showing(NamedTuple):
    date: date
    level: str
    puzzle: Puzzle
    solution: str


class _Layout(NamedTuple):
    width: float
    height: float
    sketches: list[tuple[float, float, Sketch]]  # each with its top left corner


@dataclass
class _Column:
    """Centred lines, each under the last. Sizes of type are those for a grid of the usual side."""

    left: float
    width: float
    top: float  # of the next line
    unit: float
    words: list[Words] = field(default_factory=list)

    def lines(self, text: str, size: float) -> list[str]:
        return textwrap.wrap(text, int(self.width / (_LETTER_WIDTH * size * self.unit)))

    def write(self, text: str, size: float, bold: bool = False) -> None:
        middle, points = self.left + self.width / 2, size * self.unit
        for line in self.lines(text, size):
            self.words.append(Words(middle, self.top + points / 2, (line,), points, bold=bold))
            self.top += _LEADING * points
        self.top += points / 3


def panel(today: Showing, before: Showing | None, credit: str, format_name: str) -> bytes:
    """Its size depends only on the kind of puzzle, so that every day fits the same slot."""
    width, height, sketches = _lay_out(today, before, credit)
    if format_name == "svg":
        return _as_svg(width, height, sketches).encode()
    from factory.drawing.typeset import as_typst, finished_png, typeset

    placed = [(x, y, as_typst(sketch)) for x, y, sketch in sketches]
    data = typeset("export/panel.typ", format_name, width=width, height=height, sketches=placed)
    return finished_png(data) if format_name == "png" else data


def _as_svg(width: float, height: float, sketches: list[tuple[float, float, Sketch]]) -> str:
    """Each sketch's own SVG goes inside, with its place instead of its size in inches."""
    size = f'width="{width / 72:g}in" height="{height / 72:g}in" viewBox="0 0 {width:g} {height:g}"'
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>\n']
    for x, y, sketch in sketches:
        place = f'x="{x:g}" y="{y:g}" width="{sketch.side:g}" height="{sketch.side:g}"'
        parts.append(re.sub(r'width="\S+in" height="\S+in"', place, as_svg(sketch), count=1))
    return "".join([*parts, "</svg>\n"])


def _lay_out(today: Showing, before: Showing | None, credit: str) -> _Layout:
    """The grid on the left; beside it the heading, the rules and, at the foot, the solution.

    Rules that are too long for that column go under the whole.
    """
    grid = sketch_of(figure_of(today.puzzle), style=FOR_PRINT)
    unit = grid.side / _USUAL_SIDE
    margin, column = _MARGIN * unit, _ANSWER_SHARE * grid.side
    left, foot = margin + grid.side + _GAP * unit, margin + grid.side - column
    width, bottom = left + column + margin, margin + grid.side
    beside, under = _Column(left, column, margin, unit), _Column(0, width, bottom + margin, unit)

    title = kind_title(today.puzzle.variant)
    beside.write(title, 15 if len(beside.lines(title, 15)) <= 2 else 10, bold=True)
    beside.write(f"{today.date:%A} {today.date.day} {today.date:%B %Y}", 8)
    beside.write(today.level.capitalize(), 11, bold=True)
    rules, caption = rules_text(today.puzzle.variant), foot - 13 * unit
    end = beside.top + len(beside.lines(rules, _RULES_SIZE)) * _LEADING * _RULES_SIZE * unit
    (beside if end < caption - 4 * unit else under).write(rules, _RULES_SIZE)
    sketches = [(margin, margin, grid)]
    if before:
        whose = "Yesterday" if today.date - before.date == timedelta(1) else f"{before.date:%A}"
        beside.top = caption
        beside.write(f"{whose}\N{RIGHT SINGLE QUOTATION MARK}s solution", 8, bold=True)
        answer = figure_of(before.puzzle, before.solution, glyphs=False)
        sketches.append((left, foot, sketch_of(answer, column, FOR_PRINT)))
    words, height = beside.words + under.words, under.top + 16 * unit * bool(credit)
    if credit:
        breadth = sum(1 if east_asian_width(one) in "WF" else 0.66 for one in credit)
        size = min(8 * unit, (width - 2 * margin) / breadth)
        words.append(Words(width / 2, height - margin - 4 * unit, (credit,), size))
    return _Layout(width, height, [(0, 0, Sketch(width, tuple(words))), *sketches])

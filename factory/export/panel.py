"""A newspaper's panel: the date, the level, the puzzle, the last solution and a credit, as one."""

import re
import textwrap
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
    """The grid on the left; beside it the heading, the rules and, at the foot, the solution."""
    grid = sketch_of(figure_of(today.puzzle), style=FOR_PRINT)
    unit = grid.side / _USUAL_SIDE
    margin, column = _MARGIN * unit, _ANSWER_SHARE * grid.side
    left = margin + grid.side + _GAP * unit
    width, height = left + column + margin, grid.side + 2 * margin + 16 * unit * bool(credit)
    words: list[Words] = []

    def write(text: str, top: float, size: float, bold: bool = False) -> float:
        """Lines down the column, from `top`. Returns where they end."""
        for line in textwrap.wrap(text, int(column / (_LETTER_WIDTH * size))):
            words.append(Words(left + column / 2, top + size / 2, (line,), size, bold=bold))
            top += 1.25 * size
        return top + size / 3

    top = write(kind_title(today.puzzle.variant), margin, 15 * unit, bold=True)
    top = write(f"{today.date:%A} {today.date.day} {today.date:%B %Y}", top, 8.5 * unit)
    top = write(today.level.capitalize(), top, 11 * unit, bold=True)
    foot = margin + grid.side - column
    rules = rules_text(today.puzzle.variant)
    room = (foot - 20 * unit - top) * column  # each character takes about 0.8 of a square
    write(rules, top + 2 * unit, min(7.5 * unit, (room / (0.8 * len(rules))) ** 0.5))
    sketches = [(margin, margin, grid)]
    if before:
        is_yesterday = today.date - before.date == timedelta(1)
        whose = "Yesterday" if is_yesterday else f"{before.date:%A}"
        write(f"{whose}\N{RIGHT SINGLE QUOTATION MARK}s solution", foot - 13 * unit, 8 * unit, True)
        answer = figure_of(before.puzzle, before.solution, glyphs=False)
        sketches.append((left, foot, sketch_of(answer, column, FOR_PRINT)))
    if credit:
        breadth = sum(1 if east_asian_width(one) in "WF" else 0.66 for one in credit)
        size = min(8 * unit, (width - 2 * margin) / breadth)
        words.append(Words(width / 2, height - margin - 4 * unit, (credit,), size))
    return _Layout(width, height, [(0, 0, Sketch(width, tuple(words))), *sketches])

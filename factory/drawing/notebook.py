"""A puzzle as a notebook shows it."""

from factory.drawing.figure import figure_of
from factory.drawing.sketch import sketch_of
from factory.drawing.style import Style
from factory.drawing.svg import as_svg
from factory.puzzle.puzzle import Puzzle


def puzzle_svg(puzzle: Puzzle) -> str:
    return as_svg(sketch_of(figure_of(puzzle), style=Style(colour=True)))

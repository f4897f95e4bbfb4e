"""Pages to print or to edit: a puzzle on each, and then any answers."""

import io
import itertools
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from factory.drawing.figure import Figure, figure_of
from factory.drawing.measures import least_side
from factory.drawing.saving import FOR_PRINT
from factory.drawing.sketch import sketch_of
from factory.export.selection import Batches, entries_of
from factory.phrases.kinds import kind_title, rules_text

_SMALLEST_CELL, _LARGEST_CELL = 12, 84  # points
_SMALL_ANSWER, _SMALL_ANSWERS_A_PAGE = 208, 6
_LEGIBLE = FOR_PRINT._replace(smallest=7)
_LETTER, _SLIDE_MARGIN = (612, 792), 54


class _Panel(NamedTuple):
    heading: str
    label: str
    figure: Figure
    rules: str  # an answer has none

    def side_within(self, width: float) -> float:
        return min(width, _LARGEST_CELL * self.figure.grid.side)


def _panels(batches: Batches) -> Iterator[_Panel]:
    answers = []
    for number, _, level, puzzle, solution in entries_of(batches):
        label = f"{kind_title(puzzle.variant)} \N{MIDDLE DOT} {level.capitalize()}"
        yield _Panel(f"Puzzle {number}", label, figure_of(puzzle), rules_text(puzzle.variant))
        if solution:
            answers.append(_Panel(f"Answer {number}", label, figure_of(puzzle, solution), ""))
    yield from answers


def write_pdf(batches: Batches, file: IO[bytes]) -> None:
    from factory.drawing.typeset import TEXT_WIDTH, as_typst, document

    def is_small(panel: _Panel) -> bool:
        least = max(least_side(panel.figure, _LEGIBLE), _SMALLEST_CELL * panel.figure.grid.side)
        return not panel.rules and least <= _SMALL_ANSWER

    def items() -> Iterator[dict[str, Any]]:
        for small, run in itertools.groupby(_panels(batches), is_small):
            for number, panel in enumerate(run):
                side = _SMALL_ANSWER if small else panel.side_within(TEXT_WIDTH)
                yield {
                    "heading": panel.heading,
                    "label": panel.label,
                    "rules": panel.rules,
                    "sketch": as_typst(sketch_of(panel.figure, side, _LEGIBLE)),
                    "small": small,
                    "joins": small and number % _SMALL_ANSWERS_A_PAGE > 0,
                }

    file.write(document("export/pages.typ", items()))


def write_pptx(batches: Batches, file: IO[bytes]) -> None:
    """Upright Letter pages, as for a book that is laid out in PowerPoint or Canva."""
    from factory.drawing.slides import Deck

    (width, _), top = _LETTER, 120
    room = width - 2 * _SLIDE_MARGIN
    deck = Deck(*_LETTER)
    for panel in _panels(batches):
        side = panel.side_within(room)
        left = (width - side) / 2
        deck.new_slide(panel.heading, left, top - 66, side)
        deck.write(panel.label, left, top - 30, side)
        deck.draw(sketch_of(panel.figure, side, _LEGIBLE), left, top)
        if panel.rules:
            deck.write(panel.rules, left, top + side + 12, side)
    saved = io.BytesIO()  # python-pptx leaves its archive open if the disk fails it
    deck.save(saved)
    file.write(saved.getbuffer())

"""How a book draws its grids: the figure of each, its style, and the room that it needs."""

from typing import Any

from factory.book.chapter import Chapter, Entry, rank
from factory.book.design import Design, Section, is_picture
from factory.book.layout import THINNEST_LINE, Need, smallest_text
from factory.book.printers import INCH
from factory.book.symbols import symbols_of
from factory.drawing.figure import Figure, figure_of
from factory.drawing.ink import Picture
from factory.drawing.measures import least_side, measures_of, span_of
from factory.drawing.sketch import sketch_of
from factory.drawing.style import Style
from factory.drawing.typeset import as_typst
from factory.errors import FactoryError
from factory.puzzle.rules.rule import Labels
from factory.puzzle.rules.shapes import Outside
from factory.puzzle.variant import Variant

_LIGHTEST_GREY = 204  # 20% ink, the least that every printer takes
_ANSWER_GREY = 110
_PENCIL_CELL = 14.0  # 5 mm: the least that a pencil can use
_ANSWER_CELL = 11.5
_LARGE_PRINT_CELL = 22.0


def has_hint(design: Design, level: str) -> bool:
    return design.hints and rank(level) >= rank("hard")


def _check_symbols(kind: Variant, section: Section) -> None:
    if kind.labels < Labels.FREE and section.symbols not in ("digits", "numbers", (*kind.symbols,)):
        raise FactoryError(
            f"symbols: the rules of {kind} are about numbers, so it could not be played with"
            ' anything else; give its section symbols = "digits"'
        )


class Boards:
    def __init__(self, design: Design, bold_digits: bool) -> None:
        self._design = design
        self._style = Style(
            colour=design.in_colour,
            thinnest=THINNEST_LINE,
            smallest=smallest_text(design),
            lightest=_LIGHTEST_GREY,
            entry_grey=0 if bold_digits else _ANSWER_GREY,
            digit_scale=1.18 if design.look.young else 1.08 if design.large_print else 1,
        )

    def style(self, section: Section | None = None) -> Style:
        """With no section, the symbols are digits."""
        symbols = symbols_of(self._design, section) if section else self._style.symbols
        if isinstance(symbols, str):
            return self._style._replace(symbols=symbols)
        own = tuple(Picture(str(one)) if is_picture(one) else one for one in symbols)
        return self._style._replace(symbols=own)

    def words_for(self, section: Section, size: int) -> list[str]:
        """The symbols as a sentence can name them: none, if they are shapes or pictures."""
        words = [one for one in self.style(section).symbols_for(size) if isinstance(one, str)]
        return words if len(words) == size else []

    def draw(self, figure: Figure, side: float, section: Section | None = None) -> dict[str, Any]:
        """What `board` in style.typ takes."""
        return as_typst(sketch_of(figure, side, self.style(section)))

    def least_side(self, figure: Figure, section: Section | None = None) -> float:
        """The least at which a figure that nobody writes in is legible."""
        cell = _LARGE_PRINT_CELL if self._design.large_print else _ANSWER_CELL
        return max(least_side(figure, self.style(section)), cell * figure.grid.side)

    def has_coordinates(self, chapter: Chapter) -> bool:
        """Hints name cells by row and column, so by default their puzzles number those.

        Beside numbers outside the grid, coordinates would pass for clues.
        """
        design = self._design
        hinted = has_hint(design, chapter.levels[-1])
        has_margin = any(isinstance(one, Outside) for one in chapter.kinds[0].types.values())
        return hinted and not has_margin if design.coordinates is None else design.coordinates

    def puzzle(self, entry: Entry, coordinates: bool = False) -> Figure:
        shade = self._design.shade_clues
        return figure_of(entry.puzzle, coordinates=coordinates, shade_clues=shade)

    def answer(self, entry: Entry) -> Figure:
        """Without its cages and constraints, an answer is as small as any other."""
        shade = self._design.shade_clues
        return figure_of(entry.puzzle, entry.solution, shade_clues=shade, glyphs=False)

    def indent(self, figure: Figure, side: float) -> float:
        """The room that coordinates take, above the grid and to its left."""
        measures = measures_of(figure, side, self._style)
        return measures.origin - measures.margin - measures.heavy / 2

    def puzzle_need(self, stretch: Chapter) -> Need:
        """Numbers outside or in a corner take room, and may differ from one puzzle to the next."""
        kind, coordinates = stretch.entries[0].kind, self.has_coordinates(stretch)
        _check_symbols(kind, stretch.section)
        entries = stretch.entries if kind.types else stretch.entries[:1]
        figures = [self.puzzle(entry, coordinates) for entry in entries]
        least = max(self.least_side(figure, stretch.section) for figure in figures)
        span = max(map(span_of, figures))
        if kind.side > 16:  # so large a grid gets a page, and has to make do with it
            return Need(kind, least, least)
        inches = 0.45 if kind.has_cages or kind.types else 0.35 if kind.size > 6 else 0.5
        if self._design.look.young or self._design.large_print:
            inches = 0.75 if kind.size == 4 else 0.62
        return Need(kind, max(least, _PENCIL_CELL * span), inches * INCH * kind.side)

    def answer_need(self, stretch: Chapter) -> Need:
        entry = stretch.entries[0]
        least = self.least_side(self.answer(entry), stretch.section)
        return Need(entry.kind, least, 1.4 * least if self._design.look.young else least)

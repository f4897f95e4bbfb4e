"""The phrasebook of one board: it knows the names of the cells, the digits and the houses."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from factory.errors import FactoryError, unknown
from factory.grading.wording.houses import houses_of
from factory.phrases.phrasebook import LANGUAGES, SHARED, Phrase, Phrasebook, say
from factory.puzzle.puzzle import Puzzle

REASON_PHRASES = Path(__file__).with_name("languages")


class Style(NamedTuple):
    """The language, and the names that the reader sees on the page."""

    language: str = "en"
    symbols: tuple[str, ...] = ()  # for the digits from 1; by default those of the puzzle's text
    cell: str = ""  # such as `Z{row}S{column}`; by default r4c2


def voice_for(puzzle: Puzzle, style: Style) -> "Voice":
    if style.language not in LANGUAGES:
        raise FactoryError(unknown("language", style.language, LANGUAGES))
    return _voice(Puzzle("", puzzle.variant, puzzle.layout), style)


class Voice(Phrasebook):
    """Speaks of one board in one style."""

    def __init__(self, board: Puzzle, style: Style) -> None:
        variant, cell = board.variant, style.cell or "r{row}c{column}"
        symbols = (style.symbols or tuple(variant.symbols))[: variant.size]
        super().__init__(style.language, [SHARED, REASON_PHRASES], term=_term_for(symbols))
        self._houses, self._cages = houses_of(board), board.layout.cages
        self._names: dict[str, Sequence[str]] = {
            "digit": ("", *symbols),
            "cell": [
                cell.replace("{row}", str(row + 1)).replace("{column}", str(column + 1))
                for row, column in variant.places
            ],
        }
        self.is_modern = variant.is_modern
        self.known: dict[Hashable, Any] = {}  # for its user to keep words that recur

    def _named(self, value: Any, kind: str) -> Any:
        if type(value) is list or type(value) is tuple:
            return self._lines(value) if kind == "line" else value
        if kind in self._names:
            return self._names[kind][value]
        return self._house(value) if kind == "house" else value

    def _house(self, number: int) -> Phrase:
        house = self._houses[number]
        if house.kind == "cage":
            return say("cage", total=self._cages[house.number - 1].total, cell=house.cells[0])
        return _on_grid(say(house.kind, number=house.number), house.grid)

    def _lines(self, numbers: Sequence[int]) -> Phrase:
        """`rows 2 and 7`."""
        lines = [self._houses[number] for number in numbers]
        phrase = say(f"{lines[0].kind}s", numbers=[line.number for line in lines])
        return _on_grid(phrase, lines[-1].grid)  # where grids share lines, that one has them all


_voice = lru_cache(maxsize=16)(Voice)


def _on_grid(part: Phrase, grid: str) -> Phrase:
    return say("on-grid", part=part, grid=say(grid)) if grid else part


def _term_for(symbols: Sequence[str]) -> str:
    """What to call the things that go in the cells."""
    if not all(symbol.isdecimal() for symbol in symbols):
        return "symbol"
    return "digit" if all(len(symbol) == 1 for symbol in symbols) else "number"

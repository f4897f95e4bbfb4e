"""Phrases into text, by one language's table."""

import re
import tomllib
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from factory.errors import FactoryError, unknown
from factory.grading.wording.houses import houses_of
from factory.grading.wording.phrases import Phrase, kind_of, say
from factory.puzzle.puzzle import Puzzle

_TABLES = Path(__file__).with_name("languages")
LANGUAGES = tuple(sorted(path.stem for path in _TABLES.glob("*.toml")))


class Style(NamedTuple):
    """The language, and the names that the reader sees on the page."""

    language: str = "en"
    symbols: tuple[str, ...] = ()  # for the digits from 1; by default those of the puzzle's text
    cell: str = ""  # such as `Z{row}S{column}`; by default r4c2


class _Piece(NamedTuple):
    """Fixed words, and the slot that follows them."""

    words: str
    slot: str
    kind: str
    joints: list[str]  # between the members of a list, and before the last


class _Language:
    def __init__(self, name: str, term: str) -> None:
        table = tomllib.loads((_TABLES / f"{name}.toml").read_text("utf-8"))
        self.phrases: dict[str, list[_Piece]] = {}
        for key, phrase in table["phrases"].items():
            for slot, word in table["terms"][term].items():
                phrase = phrase.replace(f"{{{slot}}}", word)
            self.phrases[key] = [
                _Piece(words, slot or "", kind_of(slot or ""), table["lists"][style or "and"])
                for words, slot, style, _ in Formatter().parse(phrase)
            ]
        self._contractions: dict[str, str] = table.get("contractions", {})
        self._clash = re.compile(rf"\b(?:{'|'.join(map(re.escape, self._contractions))})\b")

    def contracted(self, text: str) -> str:
        """Such as the French `du` for `de le`."""
        if not self._contractions:
            return text
        return self._clash.sub(lambda words: self._contractions[words[0]], text)


_language = cache(_Language)


def voice_for(puzzle: Puzzle, style: Style) -> "Voice":
    if style.language not in LANGUAGES:
        raise FactoryError(unknown("language", style.language, LANGUAGES))
    return _voice(Puzzle("", puzzle.variant, puzzle.layout), style)


class Voice:
    """Speaks of one board in one style."""

    def __init__(self, board: Puzzle, style: Style) -> None:
        variant, cell = board.variant, style.cell or "r{row}c{column}"
        symbols = (style.symbols or tuple(variant.symbols))[: variant.size]
        self._language = _language(style.language, _term_for(symbols))
        self._houses, self._cages = houses_of(board), board.layout.cages
        self._names: dict[str, Sequence[str]] = {
            "digit": ("", *symbols),
            "cell": [
                cell.replace("{row}", str(row + 1)).replace("{column}", str(column + 1))
                for row, column in variant.places
            ],
        }
        self.known: dict[Hashable, Any] = {}  # for its user to keep words that recur

    def text(self, sentences: Iterable[Phrase]) -> str:
        return self._language.contracted(self._fill(say("text", sentences=list(sentences)), True))

    def _fill(self, phrase: Phrase, opening: bool) -> str:
        """At the *opening* of a sentence, a word gets a capital but a cell or a symbol does not."""
        text, (key, slots) = "", phrase
        for words, slot, kind, joints in self._language.phrases[key]:
            if words:
                text += words[0].upper() + words[1:] if opening else words
                opening = False
            if slot:
                text += self._value(slots[slot], kind, joints, opening)
                opening = False
        return text

    def _value(self, value: Any, kind: str, joints: list[str], opening: bool) -> str:
        if type(value) is Phrase:
            return self._fill(value, opening or kind == "sentence")
        if type(value) is not list and type(value) is not tuple:
            if kind in self._names:
                return self._names[kind][value]
            return self._fill(self._house(value), opening) if kind == "house" else str(value)
        if kind == "line":
            return self._fill(self._lines(value), opening)
        first = self._value(value[0], kind, joints, opening)
        if len(value) == 1:
            return first
        *most, last = first, *[self._value(member, kind, joints, False) for member in value[1:]]
        return joints[0].join(most) + joints[1] + last

    def _house(self, number: int) -> Phrase:
        house = self._houses[number]
        if house.kind == "cage":
            return say("cage", total=self._cages[house.number - 1].total, cell=house.cells[0])
        return _on_grid(say(house.kind, number=house.number), house.grid)

    def _lines(self, numbers: Sequence[int]) -> Phrase:
        """`rows 2 and 7`."""
        lines = [self._houses[number] for number in numbers]
        phrase = say(f"{lines[0].kind}s", numbers=[line.number for line in lines])
        return _on_grid(phrase, lines[0].grid)


_voice = lru_cache(maxsize=16)(Voice)


def _on_grid(part: Phrase, grid: str) -> Phrase:
    return say("on-grid", part=part, grid=say(grid)) if grid else part


def _term_for(symbols: Sequence[str]) -> str:
    """What to call the things that go in the cells."""
    if not all(symbol.isdecimal() for symbol in symbols):
        return "symbol"
    return "digit" if all(len(symbol) == 1 for symbol in symbols) else "number"

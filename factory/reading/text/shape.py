"""What a grid of one size looks like in text."""

import re
import string
from collections import Counter
from contextlib import suppress
from functools import cache

from factory.errors import FactoryError
from factory.puzzle.variant import BLANK, SYMBOLS, Variant
from factory.puzzle.written import BLANKS, LAST_DIGIT, symbols_of

STRANGE = "\ufffd"  # stands in a row for a word that has taken a cell's place
NO_VALUE = re.compile(r"\b(null|None|nan|NaN)\b")
_MINUS_ONE = re.compile(r"(?<![\w.-])-1(?:\.0)?(?![\w.*-])")

_ESCAPED_BLANKS = re.escape(BLANKS)
_TO_DOTS = bytes.maketrans(BLANKS.encode(), BLANK.encode() * len(BLANKS))
_WIDE_CELL = re.compile(
    rf"(?<![\w{_ESCAPED_BLANKS}])(\d\d|\.\.|__|--)(\.0?)?(?![\w{_ESCAPED_BLANKS}])"
)


class Shape:
    """Get one with `shape_of`."""

    def __init__(self, grid: Variant) -> None:
        self.grid, self.size, self.side, self.count = grid, grid.size, grid.side, grid.cells
        self.band, self.stack = grid.box_shape
        self.row_lengths = tuple(Counter(row for row, _ in grid.places).values())
        self.has_letters = grid.size > LAST_DIGIT
        letters = string.ascii_uppercase[: grid.size * self.has_letters]
        self.symbols = string.digits[1:] + letters + letters.lower()
        self.marks = self.symbols + BLANKS
        self.cell = f"[{self.symbols}{_ESCAPED_BLANKS}]"  # a pattern
        self.cell_run = re.compile(f"{self.cell}+")
        self.opening_row = re.compile(rf"\s*(?:{self.cell}[ ,|\t]*){{{self.side}}}(?<=\W)")
        self.not_cell = re.compile(f"[^{self.symbols}{_ESCAPED_BLANKS}]")
        self.most = 3 * self.count // 4  # so many cells on a line are an attempt at a puzzle
        self.many_zeros = "0" * (self.count // 2)
        shortest = max(3 * self.count // 8, min(self.most, 30))
        self.long_word = re.compile(f"[0-9A-Za-z{_ESCAPED_BLANKS}]{{{shortest},}}")
        self.labels = [
            labels[: self.side] for labels in (SYMBOLS, f"0{SYMBOLS}", letters) if labels
        ]

    def cells_in(self, text: str) -> str:
        return self.not_cell.sub("", text)

    def unsigned(self, text: str) -> str:
        """With a dot for each `-1`, where cells stand apart and that is their only blank."""
        if "-1" not in text:
            return text
        words = re.findall(r"[\w.*-]+", dotted := _MINUS_ONE.sub(" .", text))
        is_apart = len(words) >= self.side and all(
            re.fullmatch(r"\.|\d+(\.0)?", it) for it in words
        )
        return dotted if is_apart else text

    def dotted(self, cells: str) -> str:
        """A board in our symbols. One that has a wrong symbol keeps it, to be named later."""
        if not self.has_letters and len(cells) == self.count:
            return cells.encode().translate(_TO_DOTS).decode()
        with suppress(FactoryError):
            return symbols_of(cells, self.grid)
        return cells

    def lettered(self, text: str) -> str:
        """A text with one character, in the same place, for each cell that is written with two."""
        if not self.has_letters or re.search(rf"(?<!\S){self.cell}{{5}}(?!\S)", text):
            return text
        return _WIDE_CELL.sub(self._narrowed, text)

    def _narrowed(self, cell: re.Match[str]) -> str:
        number = int(cell[1]) if cell[1].isdigit() else None
        if number is not None and number > self.size:
            return cell[0]
        return (BLANK if number is None else f"0{SYMBOLS}"[number]).rjust(2)


shape_of = cache(Shape)

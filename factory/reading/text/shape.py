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

_BLANKS = re.escape(BLANKS)
_TO_DOTS = bytes.maketrans(BLANKS.encode(), BLANK.encode() * len(BLANKS))
_NO_VALUE = re.compile(r"\b(null|None|nan|NaN)\b")
_MINUS_ONE = re.compile(r"(?<![\w.-])-1(?:\.0)?(?![\w.*-])")
_WIDE_CELL = re.compile(rf"(?<![\w{_BLANKS}])(\d\d|\.\.|__|--)(\.0?)?(?![\w{_BLANKS}])")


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
        self.cell = f"[{self.symbols}{_BLANKS}]"  # a pattern
        self.cell_run, self.not_cell = re.compile(f"{self.cell}+"), re.compile(f"[^{self.cell[1:]}")
        self.most = 3 * self.count // 4  # so many cells on a line are an attempt at a puzzle
        shortest = max(3 * self.count // 8, min(self.most, 30))
        self.long_word = re.compile(f"[0-9A-Za-z{_BLANKS}]{{{shortest},}}")
        self.labels = [it[: self.side] for it in (SYMBOLS, f"0{SYMBOLS}", letters) if it]
        # A puzzle that is no rounded number, perhaps a solution that is no map, and short numbers.
        puzzle = rf"{'(?!)' * self.has_letters}([0-9.]{{{self.count}}})(?<!0{{{self.count // 2}}})"
        solution = rf"[,;\t ](?!(.)(?:\3|.{{{self.side - 1}}}\3))[1-9]{{{self.count}}}"
        number, gap = rf"[0-9a-f.]{{1,{min(shortest - 1, 29)}}}+", r"[,;\t ]++"
        line = rf"(?:{number}{gap})??{puzzle}({solution})?(?:{gap}{number}){{0,4}}"
        self.common_line = re.compile(line)

    def cells_in(self, text: str) -> str:
        return self.not_cell.sub("", text)

    def dotted(self, cells: str) -> str:
        """A board in our symbols. One that has a wrong symbol keeps it, to be named later."""
        if not self.has_letters and len(cells) == self.count:
            return cells.encode().translate(_TO_DOTS).decode()
        with suppress(FactoryError):
            return symbols_of(cells, self.grid)
        return cells

    def narrowed(self, text: str) -> str:
        """A text with one character, in the same place, for each cell that is written with more."""
        if "-1" in text:  # a blank, where cells stand apart and it is the only one
            words = re.findall(r"[\w.*-]+", dotted := _MINUS_ONE.sub(" .", text))
            is_apart = all(re.fullmatch(r"\.|\d+(\.0)?", it) for it in words)
            text = dotted if is_apart and len(words) >= self.side else text
        text = _NO_VALUE.sub(BLANK, text)
        is_wide = self.has_letters and not re.search(rf"(?<!\S){self.cell}{{5}}(?!\S)", text)
        return _WIDE_CELL.sub(self._lettered, text) if is_wide else text

    def _lettered(self, cell: re.Match[str]) -> str:
        if not cell[1].isdigit():
            return f" {BLANK}"
        return cell[0] if int(cell[1]) > self.size else f" {f'0{SYMBOLS}'[int(cell[1])]}"


shape_of = cache(Shape)

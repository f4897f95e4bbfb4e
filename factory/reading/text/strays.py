"""Watching the lines that are passed over as words, so that no grid, map or rule is among them."""

import re
from itertools import pairwise

from factory.puzzle.written import BLANKS, LAST_DIGIT, quoted
from factory.reading.board import Board
from factory.reading.faults import Aside, BadGrid
from factory.reading.text.captions import statement_in
from factory.reading.text.shape import Shape

_BETWEEN = r"""[\s,;|&/'"]{0,4}"""
_LONGEST_ROW = 200


class Strays:
    def __init__(self, shape: Shape) -> None:
        cell, self._side, self._has_letters = shape.cell, shape.side, shape.has_letters
        self._row = re.compile(
            rf"(?<![\w.]){cell}(?:{_BETWEEN}{cell}){{{shape.side - 1}}}(?![\w.])"
        )
        self._rows: list[tuple[int, str]] = []  # of a grid, each wrapped in other text
        self._map: list[tuple[int, list[str]]] = []

    def add(self, number: int, line: str) -> list[Board]:
        if fields := statement_in(line):
            return [Board(number, None, Aside(fields))]
        self._rows = [*self._rows, (number, line)] if self._holds_row(line) else []
        if len(self._rows) < self._side:
            return []
        (start, first), self._rows = self._rows[0], []
        words = f"a grid with other text on its rows, as in {quoted(first.strip())}; remove that"
        return [Board(start, None, BadGrid(words))]

    def clear(self) -> None:
        self._rows = []

    def is_mapped(self, number: int, text: str) -> bool:
        """Take a row of letters that label regions or cages, if the text is one."""
        words = re.findall(r"[^\s,;|]+", text[:_LONGEST_ROW])
        labels = words if len(words) == self._side else list("".join(words))
        is_row = (
            len(labels) == self._side
            and not self._has_letters
            and max(map(len, labels)) < 3
            and "".join(labels).strip("xXoO").isalpha()
            and (self._map or (any(a == b for a, b in pairwise(labels)) and not text.istitle()))
        )
        if is_row or any(map(str.isalnum, words)):
            self._map = [*self._map, (number, labels)] if is_row else []
        return bool(is_row)

    def whole_map(self) -> list[Board]:
        if len(self._map) < self._side:
            return []
        rows, self._map = self._map, []
        return [Board(rows[0][0], None, Aside({"map": [labels for _, labels in rows]}))]

    def _holds_row(self, line: str) -> bool:
        """Whether a line has a row with a blank and no repeat, as a serial number seldom does."""
        is_long = self._side >= LAST_DIGIT  # a year would pass for a short row
        for row in self._row.findall(line[:_LONGEST_ROW]) if is_long else ():
            digits = re.findall("[1-9]", row)
            if set(row) & set(BLANKS) and len(digits) == len(set(digits)):
                return True
        return False

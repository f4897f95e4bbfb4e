"""JSON, JSON Lines and ipuz. Lines, and the items of an outermost list, are read one at a time."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.variant import Variant
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.faults import BrokenFile
from factory.reading.files.streams import Text
from factory.reading.values.cells import is_part
from factory.reading.values.search import board_of, boards_within, located, read_items

# What may stand between values: also comments, a Markdown fence, and the call that wraps old ipuz.
_GAP = re.compile(r"(?:[\s\0\ufeff,;)]++|(?://|#|```).*|ipuz\()*+")
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_NEW_LINE_OF_VALUES = re.compile(r'\n[ \t]*+["\[{]')


def _integer(digits: str) -> int | str:
    """A puzzle that is written without quotes keeps its digits."""
    if len(digits) > limits.NUMBER_DIGITS:
        raise FactoryError(f"a number past the limit of {limits.NUMBER_DIGITS:,} digits")
    return int(digits) if len(digits) < 30 else digits


DECODER = json.JSONDecoder(strict=False, parse_int=_integer)


def is_json(head: str) -> bool:
    """Whether a text opens as JSON. Rows in brackets, as code prints them, are read as text."""
    body = _strict(head)
    if (is_object := re.match(r'\{\s*["}]|\[\s*\{\s*"', body)) or not body.startswith("["):
        return bool(is_object)
    try:
        value, end = DECODER.raw_decode(body)
    except (RecursionError, FactoryError):
        return True
    except json.JSONDecodeError as error:
        return len(body) > 10_000 and error.pos > len(body) - 1000  # cut off, not wrong
    is_row = is_part(value) and all(not isinstance(it, list) and len(str(it)) < 5 for it in value)
    return not body[end:].partition("\n")[0].strip() and not is_row


def read_json(text: Text, grid: Variant | None) -> Iterator[Board]:
    if _is_json_lines(text.head):
        yield from _read_json_lines(text, grid)
        return
    scanner = _Scanner(text)
    while mark := scanner.next_mark():
        if mark == "[":
            yield from read_items(scanner.items(0), grid)
        else:
            line = scanner.line
            yield from boards_within(scanner.value(0), line, grid)


def _strict(text: str) -> str:
    return _TRAILING_COMMA.sub(" ", _GAP.sub("", text, count=1))


def _is_json_lines(head: str) -> bool:
    """Whether the text has several lines, of which an early one is a whole value by itself."""
    first, *others = [line for line in _strict(head).split("\n", 20) if line.strip()]
    if others and first.strip() not in ("[", "{"):
        for line in [first, *others][: 3 if first[0] == "{" else 1]:
            with suppress(ValueError, RecursionError):
                if line[0] in "[{" and DECODER.decode(line) is not None:
                    return True
    return False


def _read_json_lines(text: Text, grid: Variant | None) -> Iterator[Board]:
    for number, line in text.lines():
        if not (line := _strict(line)):
            continue
        try:
            value = DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            yield Board.bad(number, _cause(error))
        else:
            yield from boards_within(value, number, grid) or [board_of(value, number, grid)]


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {re.sub('( starting)? at$', '', error.msg)}, column {error.colno}"
    return str(error) if isinstance(error, FactoryError) else limits.TOO_DEEP


class _Scanner:
    """Reads a text too long to hold. It takes values apart only so that parts know their lines."""

    def __init__(self, text: Text) -> None:
        self._blocks = (block for _, block in text.blocks())
        self._text, self._at, self.line = "", 0, 1
        self._held = 0  # characters of the outermost value or item

    def next_mark(self) -> str:
        """The first character of what comes next, with enough after it to hold any number."""
        while True:
            self._move_to(_GAP.match(self._text, self._at).end())  # type: ignore[union-attr]
            if len(self._text) - self._at > 2 * limits.NUMBER_DIGITS or not self._read_more():
                return self._text[self._at : self._at + 1]

    def items(self, depth: int) -> Iterator[tuple[int, Any]]:
        """Those of the list that comes next, each with its line."""
        for _ in self._members("]"):
            self._held *= bool(depth)
            yield self.line, self.value(depth + 1)

    def value(self, depth: int) -> Any:
        mark, line = self.next_mark(), self.line
        if depth > limits.NESTING:
            raise BrokenFile(line, limits.TOO_DEEP)
        try:
            value, end = DECODER.raw_decode(self._text, self._at)
            if mark == '"' or not _NEW_LINE_OF_VALUES.search(self._text, self._at, end):
                self._move_to(end)
                return value
        except (ValueError, RecursionError) as error:
            if mark == '"' and self._read_more():
                return self.value(depth)
            if mark not in ("[", "{"):
                raise BrokenFile(line, _cause(error)) from None
        if mark == "[":
            return [located(value, line) for line, value in self.items(depth)]
        return dict(self._field(depth + 1) for _ in self._members("}"))

    def _members(self, closing: str) -> Iterator[None]:
        """Stop at each member of the list or object that opens here."""
        self._at += 1
        while self.next_mark() != closing:
            yield
        self._at += 1

    def _field(self, depth: int) -> tuple[str, Any]:
        if not isinstance(key := self.value(depth), str) or self.next_mark() != ":":
            raise BrokenFile(self.line, "not valid JSON: expected a name and a colon")
        self._at += 1
        return key, self.value(depth)

    def _move_to(self, end: int) -> None:
        self.line += self._text.count("\n", self._at, end)
        self._held, self._at = self._held + end - self._at, end

    def _read_more(self) -> bool:
        """At least as much again as is left, so that a long string is not scanned often."""
        left, more = self._text[self._at :], ""
        if self._held + len(left) > limits.VALUE_CHARACTERS:
            raise BrokenFile(self.line, limits.TOO_LARGE)
        while len(more) <= len(left) and (block := next(self._blocks, "")):
            more += block
        if more:
            self._text, self._at = left + more, 0
        return bool(more)

"""JSON, JSON Lines and ipuz. Lines, and the items of an outermost list, are read one at a time."""

import json
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.variant import Variant
from factory.puzzle.written import as_text
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.files.streams import Text
from factory.reading.values.cells import is_part
from factory.reading.values.search import board_of, boards_within, located, read_items

# What may stand around a document: comments, a Markdown fence, and the call that wraps old ipuz.
_PADDING = re.compile(r"(?:\s|\ufeff|(?://|#|```)[^\n]*(?:\n|$)|ipuz\()*+")
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_PADDED_LINE = re.compile(r"\n[ \t\ufeff]*+(?:(?://|#|```).*|ipuz\(|\);?(?=\s*$))")
_CALL_END = re.compile(r"(\}\s*)\);?\s*$")
_NAN = re.compile(r"NaN\b|-?Infinity\b")
_CONTROLS_AS_SPACES = bytes(max(byte, ord(" ")) for byte in range(256))
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_TOO_MANY_DIGITS = b"0" * (limits.NUMBER_DIGITS + 1)
_DEEPER = {"start_array": 1, "start_map": 1, "end_array": -1, "end_map": -1}
_LONG_NUMBER = 30  # digits; a puzzle written without quotes keeps them
DECODER = json.JSONDecoder(
    strict=False, parse_int=lambda digits: int(digits) if len(digits) < _LONG_NUMBER else digits
)

_Event = tuple[int, str, Any]  # a line, then ijson's name and value


def is_json(head: str) -> bool:
    """Whether a text opens as JSON. Rows in brackets, as code prints them, are read as text."""
    body = _TRAILING_COMMA.sub(" ", _unpadded(head))
    if re.match(r'\{\s*["}]|\[\s*\{\s*"', body):
        return True
    if not body.startswith("["):
        return False
    try:
        value, end = DECODER.raw_decode(body)
    except RecursionError:
        return True
    except json.JSONDecodeError as error:
        return len(body) > 10_000 and error.pos > len(body) - 1000  # cut off, not wrong
    is_one_row = is_part(value) and not any(
        isinstance(it, list) or len(str(it)) > 4 for it in value
    )
    return not body[end:].partition("\n")[0].strip() and not is_one_row


def read_json(text: Text, grid: Variant | None) -> Iterator[Board]:
    if _is_json_lines(text.head):
        yield from _read_json_lines(text, grid)
        return
    events = _events(text)
    for line, name, value in events:
        if name == "start_array":
            starts = takewhile(lambda event: event[1] != "end_array", events)
            yield from read_items(((it[0], _built(it, events)) for it in starts), grid)
        else:
            yield from boards_within(_built((line, name, value), events), line, grid)


def _unpadded(text: str) -> str:
    return _PADDING.sub("", text, count=1)


def _is_json_lines(head: str) -> bool:
    """Whether the text has several lines, of which an early one is a whole value by itself."""
    lines = [line for line in _unpadded(head).split("\n", 20) if line.strip()]
    if len(lines) < 2 or lines[0].strip() in ("[", "{"):
        return False
    for line in lines[: 3 if lines[0].startswith("{") else 1]:
        try:
            if line[0] in "[{" and DECODER.decode(line) is not None:
                return True
        except (json.JSONDecodeError, RecursionError):
            continue
    return False


def _read_json_lines(text: Text, grid: Variant | None) -> Iterator[Board]:
    for number, line in text.lines():
        if not (line := _unpadded(line)):
            continue
        try:
            value = DECODER.decode(_TRAILING_COMMA.sub(" ", line))
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            yield Board.bad(number, f"not valid JSON: {cause}, column {error.colno}")
        except RecursionError:
            raise limits.too_deep(number) from None
        else:
            yield from boards_within(value, number, grid) or [board_of(value, number, grid)]


def _events(text: Text) -> Iterator[_Event]:
    """The parser is fed a line at a time, so that each event knows its line."""
    import ijson

    events, failure = ijson.sendable_list(), None
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    depth = held = streamed = 0  # the items of an outermost list are not held together
    for line, piece in _strict(text):
        try:
            parser.send(piece) if piece else parser.close()
        except (ijson.JSONError, ArithmeticError, ValueError) as error:
            failure = re.sub(r"(?s).*error: |(\\n|[\n.]).*", "", str(error))
        held += len(piece)
        for name, value in events:
            if name in _DEEPER:
                streamed = streamed if depth else name == "start_array"
                depth += _DEEPER[name]
                if depth > limits.NESTING:
                    raise limits.too_deep(line)
            held = held if depth > streamed else 0
            yield line, name, value
        events.clear()
        if failure is not None:
            raise FactoryError(f"line {line}: not valid JSON: {failure}")
        if held > limits.VALUE_CHARACTERS:
            raise limits.too_large(line)


def _strict(text: Text) -> Iterator[tuple[int, bytes]]:
    """The lines, then nothing: without what JSON forbids, but people and Python write."""
    comma, line = "", 1  # a comma at the end of a block waits for what follows it
    for first, block in text.blocks():
        block = comma + _PADDED_LINE.sub("\n", "\n" + block)[1:]
        block = _TRAILING_COMMA.sub(" ", _NAN.sub("null", _CALL_END.sub(r"\1", block)))
        before, comma, after = block.rpartition(",")
        block, comma = (before + after, comma) if not after.strip() else (block, "")
        for line, piece in enumerate(block.encode().splitlines(keepends=True), first):
            if len(piece) > limits.NUMBER_DIGITS and _TOO_MANY_DIGITS in piece.translate(
                _DIGITS_AS_ZEROS
            ):
                raise FactoryError(
                    f"line {line}: a number past the limit of {limits.NUMBER_DIGITS:,} digits"
                )
            yield line, piece.translate(_CONTROLS_AS_SPACES)
    yield line, b""


def _built(first: _Event, events: Iterator[_Event]) -> Any:
    """The value that starts with an event. The items of its lists know their lines."""
    _, name, value = first
    if name == "start_array":
        starts = takewhile(lambda event: event[1] != "end_array", events)
        return [located(_built(start, events), start[0]) for start in starts]
    if name == "start_map":
        keys = takewhile(lambda event: event[1] != "end_map", events)
        return {key: _built(next(events), events) for _, _, key in keys}
    if name == "number":
        if not isinstance(value, int):
            return float(value)
        return value if abs(value) < 10**_LONG_NUMBER else as_text(value)
    return value

"""OpenSudoku collections, and other XML. Each element becomes a value, as if it were JSON."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from factory.errors import FactoryError
from factory.puzzle.variant import Variant
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.fields import FACTS
from factory.reading.files.streams import Text
from factory.reading.rules import may_be_rule
from factory.reading.text.sections import read_text
from factory.reading.values.cells import is_part
from factory.reading.values.search import boards_within, located

_REMARKS = {"name", "title", "author", "description", "comment", "source", "sourceurl", "note"}
_MOST_HELD = 10_000  # elements; one with more inside it is a collection, which is read in parts


@dataclass
class _Open:
    """An element whose end has not come yet."""

    element: Element
    line: int
    fields: dict[str, Any]
    children: list[tuple[str, Any]] = field(default_factory=list)  # each with its name
    held: int = 1

    def value(self) -> Any:
        """Children with a name of their own are fields. Those that share one make a list."""
        counts = Counter(name for name, _ in self.children)
        fields = self.fields | {name: it for name, it in self.children if counts[name] == 1}
        items = [value for name, value in self.children if counts[name] > 1]
        is_labelled = len(fields) == 1 and not fields.keys() & FACTS  # as a row is, by its number
        if items and (not fields or (is_labelled and all(map(is_part, items)))):
            return items
        return fields | {"": items} if items else fields


def is_xml(head: str) -> bool:
    return bool(re.match(r"\s*<(\?xml|!--|!DOCTYPE|[A-Za-z][\w:.-]*(\s|/?>))", head))


def read_xml(text: Text, grid: Variant | None) -> Iterator[Board]:
    source, opened = _Source(text), [_Open(Element(""), 1, {})]

    def held() -> Iterator[Board]:
        """The boards so far. What an element says of its kind is kept for the rest of them."""
        said: dict[str, Any] = {}
        for it in opened:
            value = it.value()
            boards = boards_within(said | {"": value}, it.line, grid) if it.children else []
            yield from sorted(boards, key=lambda board: board.line)
            fields = value if isinstance(value, dict) else {}
            it.fields = {key: value for key, value in fields.items() if _is_about(key)}
            it.children, it.held, said = [], 1, said | it.fields

    try:
        for event, element in iterparse(source, ("start", "end")):
            source.since_tag = 0
            if event == "start":
                named = ((_name(key), value) for key, value in element.items())
                fields = {key: value for key, value in named if key not in _REMARKS}
                opened.append(_Open(element, source.line, fields))
                if len(opened) > limits.NESTING + 1:
                    raise limits.too_deep(source.line)
                continue
            closed, name, parent = opened.pop(), _name(element.tag), opened[-1]
            del parent.element[:]
            if name not in _REMARKS:
                parent.children.append((name, located(_value(closed, name, grid), closed.line)))
                parent.held += closed.held
            if parent.held > _MOST_HELD:
                yield from held()
    except (ParseError, DefusedXmlException) as error:
        yield from held()
        cause = f"not valid XML: {str(error).partition(': line')[0]}"
        cause = cause if isinstance(error, ParseError) else "XML entities are not expanded"
        raise FactoryError(f"line {source.line}: {cause}") from None
    yield from held()


def _is_about(name: str) -> bool:
    return name in FACTS or may_be_rule(name)


def _value(closed: _Open, name: str, grid: Variant | None) -> Any:
    content, fields = closed.element.text or "", closed.fields
    if name == "game" and "data" in fields:
        fields["puzzle"] = fields.pop("data")
    if closed.children or not content.strip():
        return closed.value() or ""
    if "\n" in content.strip() and not _is_about(name):  # so that each board has its own line
        boards = read_text(enumerate(content.split("\n"), closed.line), grid)
        return fields | {f"board {at}": board for at, board in enumerate(boards)}
    return fields | {"value": content.strip()} if fields else content


class _Source:
    """Gives the parser a line at a time, so that each element knows its line."""

    def __init__(self, text: Text) -> None:
        self._pieces = text.pieces()
        self.line = self.since_tag = 0

    def read(self, size: int = -1, /) -> str:
        for number, piece in self._pieces:
            piece = piece if self.line else piece.lstrip()  # the declaration must come first
            self.since_tag += len(piece)
            if self.since_tag > limits.LINE_CHARACTERS:
                raise limits.too_long(number)
            if piece:
                self.line = number
                return piece
        return ""


def _name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()

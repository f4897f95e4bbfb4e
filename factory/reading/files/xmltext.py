"""OpenSudoku collections, and other XML. Each element becomes a value, as if it were JSON."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from factory.puzzle.variant import Variant
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.faults import BrokenFile
from factory.reading.fields import FACTS, roles_of
from factory.reading.files.streams import Text
from factory.reading.text.sections import read_text
from factory.reading.values.cells import is_part
from factory.reading.values.search import boards_within, located

_REMARKS = {"name", "title", "author", "description", "comment", "source", "sourceurl", "note"}
_MOST_HELD = 10_000  # elements; one with more inside it is a collection, which is read in parts

is_xml = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|[A-Za-z][\w:.-]*(\s|/?>))").match


def read_xml(text: Text, grid: Variant | None) -> Iterator[Board]:
    parser = DefusedXMLParser(target=(tree := _Tree(grid)))
    try:
        for number, block in text.blocks():  # a line at a time, so that each element knows its own
            for line, piece in enumerate(io.StringIO(block), number):
                piece = piece if tree.line else piece.lstrip()  # the declaration must come first
                tree.line, tree.since_tag = line * bool(piece), tree.since_tag + len(piece)
                if tree.since_tag > limits.LINE_CHARACTERS:
                    raise BrokenFile(line, limits.TOO_LONG)
                parser.feed(piece)
                yield from tree.boards(tree.full) if tree.full else ()
        parser.close()
    except (ParseError, DefusedXmlException) as error:
        yield from tree.boards()
        cause = f"not valid XML: {str(error).partition(': line')[0]}"
        cause = cause if isinstance(error, ParseError) else "XML entities are not expanded"
        raise BrokenFile(tree.line, cause) from None
    yield from tree.boards()


@dataclass
class _Element:
    line: int
    fields: dict[str, Any]
    children: list[tuple[str, Any]] = field(default_factory=list)  # each with its name
    text: str = ""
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


class _Tree:
    """The parser's target. It holds the elements whose end has not come yet."""

    def __init__(self, grid: Variant | None) -> None:
        self._grid, self._open = grid, [_Element(1, {})]
        self.line = self.since_tag = 0
        self.full = 0  # the depth of an element that holds too many

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        fields = {_name(key): it for key, it in attributes.items() if _name(key) not in _REMARKS}
        if _name(tag) == "game" and "data" in fields:
            fields["puzzle"] = fields.pop("data")
        self._open.append(_Element(self.line, fields))
        if len(self._open) > limits.NESTING + 1:
            raise BrokenFile(self.line, limits.TOO_DEEP)

    def data(self, text: str) -> None:
        self._open[-1].text += "" if self._open[-1].children else text

    def end(self, tag: str) -> None:
        element, parent, name = self._open.pop(), self._open[-1], _name(tag)
        value, text, self.since_tag = element.value(), element.text.strip(), 0
        if "\n" in text and not element.children and not roles_of((name,)).beside:
            boards = read_text(enumerate(element.text.split("\n"), element.line), self._grid)
            value |= {f"board {at}": board for at, board in enumerate(boards)}
        elif text and not element.children:
            value = value | {"value": text} if value else element.text
        if name not in _REMARKS:
            parent.children.append((name, located(value or "", element.line)))
            parent.held += element.held
            self.full = len(self._open) if parent.held > _MOST_HELD else self.full

    def boards(self, depth: int | None = None) -> Iterator[Board]:
        """Those so far, to a depth. What an element says of its kind is kept for the rest."""
        said, self.full = dict[str, Any](), 0
        for it in self._open[:depth]:
            value = it.value()
            boards = boards_within(said | {"": value}, it.line, self._grid) if it.children else []
            yield from sorted(boards, key=lambda board: board.line)
            fields = value if isinstance(value, dict) else {}
            it.fields = {key: fields[key] for key in roles_of(tuple(fields)).beside}
            it.children, it.held, said = [], 1, said | it.fields


def _name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()

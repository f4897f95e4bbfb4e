"""Web pages and their scripts. A page comes down to lines, and a table's row to one of them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from lxml import etree

from factory.puzzle.variant import BLANK, CLASSIC, Variant
from factory.puzzle.written import BLANKS, GRIDS
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.chunks import Chunks
from factory.reading.faults import BrokenFile, Unsupported
from factory.reading.files.jsontext import DECODER
from factory.reading.files.streams import Text
from factory.reading.text.sections import read_text
from factory.reading.values.search import boards_within

_PAGE = re.compile(
    r"(?im)^[ \t]*(<\?xml[^>\n]*>)?<(!doctype html|(html|body|div|pre|p|script|tr)[\s>]"
    r"|table[^>\n]*>\s*<(t[rhb]|col|cap))"
)
_XML_ROOT = re.compile(r"(?i)\s*<(?!(h\d|head|meta|style|title|center|link|table)\b)")
_SCRIPT = re.compile(
    r"(?m)^[ \t]*(?:(?:var|let|const|export|default) +)*[\w$.]+ *[=(] *(\{|\[\s*[{\"'])"
)
_OPENING = re.compile(r"[=(:]\s*(?=[{\[\"])")
_TOKEN = re.compile(  # a string, one in single quotes, a bare key, a comment or a trailing comma
    r"""("(?:[^"\\\n]|\\.)*+")|'([^'"\\\n]*+)'|(?<![\w$])([A-Za-z_$][\w$]*+)(?=\s*:)"""
    r"|(?<![\w:])//.*|,(?=\s*+[\]}])"
)
_BREAKS = re.compile(r"tr|p|br|div|li|table|pre|caption|title|h\d|html")
_BREAK, _SOFT = "\r", "\f"  # each ends a line that has anything; the second is one in the source
_GIVEN = {"given", "fixed", "clue", "prefilled", "locked", "readonly", "disabled"}
_BY_BOX = [cell for house in CLASSIC.houses() if house.kind == "box" for cell in house.cells]
_SCRIPT_LINES = 5000
_MOST_TRIES = 2000


def is_page(head: str) -> bool:
    """A page may open with words, or be pasted into Markdown. In XML it must be the root."""
    found = _PAGE.search(head) if "<" in head else None
    before = re.sub(r"<[?!][^>]*>", "", head[: found.start()]) if found else "<"
    return not _XML_ROOT.match(before)


def is_script(head: str) -> bool:
    return ("{" in head or "[" in head) and bool(_SCRIPT.search(head))


def read_page(text: Text, grid: Variant | None) -> Iterator[Board]:
    """The boards that a page shows, then any others that its scripts and attributes hold."""
    parser, size, shown = etree.HTMLParser(remove_comments=True, remove_pis=True), 0, set()
    for number, block in text.blocks():
        if (size := size + len(block)) > limits.VALUE_CHARACTERS:
            raise BrokenFile(number, limits.TOO_LARGE)
        parser.feed(block)
    page = parser.close()
    for error in parser.feed_error_log.filter_from_fatals():
        raise BrokenFile(error.line, f"not valid HTML: {error.message}")
    for board in read_text(_lines(page), grid) if page is not None else ():
        shown.add(board.cells or None)
        yield board
    for element in page.iter() if page is not None else ():
        held = [it for key, it in element.items() if key.startswith(("data-", "href", "value"))]
        scripts = [f"={json.dumps(it)}" for it in held if len(it) >= min(GRIDS)]
        for script in scripts + [element.text or ""] * (element.tag == "script"):
            boards = _in_script(script, element.sourceline, grid)  # much looks a little like a grid
            yield from (it for it in boards if _is_puzzle(it) and it.cells not in shown)


def read_script(text: Text, grid: Variant | None) -> Iterator[Board]:
    """The boards in a short script's values. Failing that, it is text like any other."""
    source = Chunks(text.lines())
    head = source.take(_SCRIPT_LINES)
    if len(head) == _SCRIPT_LINES or source.failure:
        return read_text(source.after(head), grid)
    readings = _in_script("\n".join(it for _, it in head), 1, grid), list(read_text(head, grid))
    as_values, as_text = (sum(map(_is_puzzle, found)) for found in readings)
    return iter(readings[as_values < max(as_text, 1)])


def _is_puzzle(board: Board) -> bool:
    return board.is_open or isinstance(board.fault, Unsupported)


def _in_script(script: str, line: int, grid: Variant | None) -> list[Board]:
    code = _TOKEN.sub(lambda it: it[1] or f'"{it[it.lastindex]}"' if it.lastindex else "", script)
    boards, at = [], 0
    for _ in range(_MOST_TRIES):
        if not (opening := _OPENING.search(code, at)):
            break
        at = opening.end()
        with suppress(ValueError, RecursionError):
            value, end = DECODER.raw_decode(code, at)
            boards += boards_within(value, line + code.count("\n", 0, at), grid, depth=1)
            at = end
    return boards


def _lines(page: Any) -> Iterator[tuple[int, str]]:
    start, line = 1, ""
    for number, text in _pieces(page):
        for piece in re.split(f"([\n{_BREAK}{_SOFT}])", text):
            is_end = piece in ("\n", _BREAK, _SOFT)
            if piece == "\n" or (is_end and line.strip(" ")):
                yield start, line.removesuffix("\t")
            start, number = start if line else number, number + (piece in ("\n", _SOFT))
            line = "" if is_end else line + piece


def _pieces(element: Any, line_end: str = _SOFT) -> Iterator[tuple[int, str]]:
    """What an element shows, with a tab after each cell; and for each piece, its line."""
    line, edge = element.sourceline or 1, _BREAK * bool(_BREAKS.fullmatch(element.tag))
    line_end, apart = "\n" if element.tag == "pre" else line_end, f"{_BREAK}table{_BREAK}"
    if _is_cell(element):
        yield line, f"{_shown(element)}\t"
    elif rows := _classic_rows(element):
        yield from [(line, apart), *rows]
    elif element.tag not in ("script", "style"):
        yield line, apart if element.tag == "table" else edge  # a word parts one from the last
        for child, text in [(None, element.text), *((it, it.tail) for it in element)]:
            if child is not None:
                yield from _pieces(child, line_end)
                line = child.sourceline or line
            if text and (line_end == "\n" or text.strip()):
                yield line, text.replace("\n", line_end)
        yield line, edge


def _words(element: Any) -> set[str]:
    """The last word of each of its classes, and the names of its attributes."""
    return {*re.split(r"\s+|\S*[-_]", element.get("class", "")), *element.keys()}


def _is_cell(element: Any) -> bool:
    if element.tag in ("td", "th"):
        return element.find(".//td") is None
    is_box = element.tag == "input" and element.get("type") != "hidden"
    return is_box or bool({"cell", "square"} & _words(element))


def _cells(element: Any) -> Iterator[Any]:
    for child in element:
        yield from [child] if _is_cell(child) else _cells(child)


def _shown(cell: Any) -> str:
    typed = (it.get("value", "") for it in cell.iter("input") if it.get("type") != "hidden")
    return " ".join("".join([*cell.itertext(), *typed]).split())


def _is_box(element: Any) -> bool:
    is_named = {"box", "subgrid"} & _words(element) and "row" not in _words(element)
    return bool(is_named or element.tag == "table") and len(list(_cells(element))) == CLASSIC.size


def _classic_rows(element: Any) -> list[tuple[int, str]]:
    """The rows, if this is the innermost element round a 9x9, or holds only boxes of several.

    Where many digits are marked as given, the others are the player's, and are written `+5`.
    """
    size, count = CLASSIC.size, CLASSIC.cells
    grids = max(sum(map(_is_box, element)) // size, 1)
    cells = list(islice(_cells(element), grids * count + 1))
    if len(cells) != grids * count or any(len([*_cells(it)]) == count for it in element):
        return []
    if max(map(len, texts := [_shown(cell) for cell in cells])) > size:
        return []
    filled = {at for at, text in enumerate(texts) if text.strip(BLANKS)}
    givens = {at for at in filled if any(_GIVEN & _words(it) for it in cells[at].iter())}
    if len(givens) >= CLASSIC.fewest_clues and givens != filled:
        texts = ["+" * (at in filled - givens) + (it or BLANK) for at, it in enumerate(texts)]
    if sum(map(_is_box, element.iter())) >= size:
        texts = [texts[at - at % count + _BY_BOX.index(at % count)] for at in range(len(texts))]
    starts = range(0, len(cells), size)
    return [(cells[at].sourceline, "\t".join([*texts[at : at + size], "\n"])) for at in starts]

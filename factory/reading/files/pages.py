"""Web pages and their scripts. A page comes down to lines, and a table's row to one of them."""

import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from factory.errors import FactoryError
from factory.puzzle.variant import BLANK, CLASSIC, Variant
from factory.puzzle.written import BLANKS, GRIDS, SIDES
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.chunks import Chunks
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
_TOKEN = re.compile(
    r"""("(?:[^"\\\n]|\\.)*+")|'([^'"\\\n]*+)'"""  # strings
    r"|(?<![\w$])([A-Za-z_$][\w$]*+)(?=\s*:)"  # a bare key
    r"|(?<![\w:])//.*|,(?=\s*+[\]}])"
)
_BREAKS = {"tr", "p", "br", "div", "li", "table", "pre", "caption", "title", "h1", "h2", "h3", "h4"}
_GIVEN = {"given", "fixed", "clue", "prefilled", "locked", "readonly", "disabled"}
_BOXES = [house.cells for house in CLASSIC.houses() if house.kind == "box"]
_BOX_WIDTH = CLASSIC.box_shape[1]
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
    """The boards that a page shows, then any others that its scripts hold."""
    page = _Page()
    shown: set[str | None] = set()
    for board in read_text(page.lines_of(text), grid):
        shown |= {board.cells} if board.cells and len(shown) < _MOST_TRIES else set()
        yield board
    for line, script in page.scripts:
        boards = _in_script(script, line, grid)  # in which much looks a little like a grid
        yield from (it for it in boards if (it.cells or it.is_refused) and it.cells not in shown)


def read_script(text: Text, grid: Variant | None) -> Iterator[Board]:
    """The boards in a short script's values. Failing that, it is text like any other."""
    source = Chunks(text.lines())
    head = source.take(_SCRIPT_LINES)
    if len(head) == _SCRIPT_LINES or source.failure:
        return read_text(source.after(head), grid)
    as_values = _in_script("\n".join(line for _, line in head), 1, grid)
    as_text = list(read_text(head, grid))
    return iter(as_values if _puzzles(as_values) >= max(_puzzles(as_text), 1) else as_text)


def _puzzles(boards: list[Board]) -> int:
    return sum(board.is_refused or (board.is_open and not board.fault) for board in boards)


def _in_script(script: str, line: int, grid: Variant | None) -> list[Board]:
    code, boards, at = _TOKEN.sub(_as_json, script), [], 0
    for _ in range(_MOST_TRIES):
        if not (opening := _OPENING.search(code, at)):
            break
        at = opening.end()
        try:
            value, end = DECODER.raw_decode(code, at)
            boards += boards_within(value, line + code.count("\n", 0, at), grid, depth=1)
            at = end
        except (json.JSONDecodeError, RecursionError, FactoryError):
            continue
    return boards


def _as_json(token: re.Match[str]) -> str:
    """Strings and keys get double quotes; comments and trailing commas go."""
    text = token[2] if token[2] is not None else token[3]
    return token[1] or ("" if text is None else f'"{text}"')


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.scripts: list[tuple[int, str]] = []
        self._lines: list[tuple[int, str]] = []
        self._line = ""
        self._start = 1
        self._cells: list[str] = []
        self._rows: list[tuple[int, list[str]]] = []  # held until it is known which are clues
        self._givens: set[tuple[int, int]] = set()
        self._boxes: set[int] = set()  # how many cells were held when each opened
        self._open: list[str] = []  # a cell's tag, and those of its name inside it

    def lines_of(self, text: Text) -> Iterator[tuple[int, str]]:
        try:
            for number, piece in text.pieces():
                self.feed(piece)
                if (
                    max(len(self.rawdata), len(self._line), len(self._cells))
                    > limits.PAGE_CHARACTERS
                ):
                    raise limits.too_long(number, limits.PAGE_CHARACTERS)
                yield from self._lines
                self._lines.clear()
            self.close()
        except AssertionError as error:  # as the parser has it, for a bad declaration
            raise FactoryError(f"line {self.getpos()[0]}: not valid HTML: {error}") from None
        self._end_line()
        self._end_rows()
        yield from self._lines

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {key: value or "" for key, value in attrs}
        for key, value in values.items():
            if key.startswith(("data-", "href", "value")) and len(value) >= min(GRIDS):
                self.scripts.append((self.getpos()[0], f"={json.dumps(value)}"))
        classes = set(re.split(r"\s+|\S*[-_]", values.get("class", "")))
        is_named_cell = {"cell", "square"} & classes
        if tag in ("tr", "table"):
            self._open.clear()
        if tag in ("td", "th") or (not self._open and (is_named_cell or tag == "input")):
            self._start = self._start if self._cells else self.getpos()[0]
            self._cells.append("")
            self._open = [] if tag == "input" else [tag]
        elif tag in self._open:
            self._open.append(tag)
        elif tag in _BREAKS and not self._open:
            self._end_line()
            if tag == "table" and not self._is_between_boxes():
                self._end_table()
            if tag == "table" or ({"box", "subgrid"} & classes and "row" not in classes):
                self._boxes.add(sum(len(row) for _, row in self._rows))
        if tag == "input" and values.get("type") != "hidden":
            self._cells[-1] += values.get("value", "")
        if self._cells and not _GIVEN.isdisjoint({*classes, *values}):
            self._givens.add((len(self._rows), len(self._cells) - 1))

    def handle_endtag(self, tag: str) -> None:
        if tag in self._open:
            self._open.pop()
        elif tag in ("tr", "table") or (tag in _BREAKS and not self._open):
            self._open.clear()
            self._end_line()

    def handle_data(self, data: str) -> None:
        line = self.getpos()[0]
        if self.cdata_elem:
            self.scripts += [(line, data)] * (self.cdata_elem == "script")
        elif self._open:
            self._cells[-1] += data
        elif not self._cells:
            for at, text in enumerate(data.split("\n")):
                if at:
                    self._end_line(even_if_empty=self.lasttag == "pre")
                self._start = self._start if self._line else line + at
                self._line += text

    def _end_line(self, even_if_empty: bool = False) -> None:
        cells = [" ".join(cell.split()) for cell in self._cells]
        if len(cells) > 1:
            if len(cells) != _BOX_WIDTH and self._is_between_boxes():
                self._end_table()
            self._rows.append((self._start, cells))
            height = CLASSIC.cells // _BOX_WIDTH if len(cells) == _BOX_WIDTH else len(cells)
            if len(self._rows) == height or len(cells) > max(SIDES):
                self._end_rows()
        elif cells == [""] and self._is_between_boxes():
            pass  # the outer table's cell
        elif cells or self._line.strip() or even_if_empty:
            self._end_rows()
            self._lines.append((self._start, "".join(cells) or self._line))
        self._line, self._cells = "", []

    def _is_between_boxes(self) -> bool:
        return bool(self._rows) and all(len(row) == _BOX_WIDTH for _, row in self._rows)

    def _end_table(self) -> None:
        self._end_rows()
        self._lines.append((self.getpos()[0], "table"))  # a word parts it from the next

    def _end_rows(self) -> None:
        """Where many digits are marked as given, the others are the player's, written `+5`."""
        cells = {
            (at, column): cell
            for at, (_, row) in enumerate(self._rows)
            for column, cell in enumerate(row)
        }
        filled = {place for place, cell in cells.items() if cell.strip(BLANKS)}
        is_game = len(cells) == CLASSIC.cells and len(self._givens & filled) >= CLASSIC.fewest_clues
        for at, (_, row) in enumerate(self._rows if is_game and filled - self._givens else ()):
            row[:] = [
                "+" * ((at, column) in filled - self._givens) + (cell or BLANK)
                for column, cell in enumerate(row)
            ]
        is_boxed = len(cells) == CLASSIC.cells and self._boxes >= {
            *range(0, len(cells), len(_BOXES))
        }
        rows = _from_boxes(self._rows) if is_boxed else self._rows
        self._lines += [(line, "\t".join(row)) for line, row in rows]
        self._rows, self._givens, self._boxes = [], set(), set()


def _from_boxes(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """The rows of a classic grid whose cells came box by box."""
    written = (cell for _, row in rows for cell in row)
    cells = dict(zip((cell for box in _BOXES for cell in box), written, strict=True))
    lines = (house.cells for house in CLASSIC.houses() if house.kind == "row")
    return [(rows[0][0], [cells[cell] for cell in line]) for line in lines]

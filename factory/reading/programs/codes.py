"""Links and saved games: each a pattern that no plain puzzle has, and a small decoder."""

import json
import re
import string
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

from factory.errors import FactoryError
from factory.puzzle.exchange import unpacked
from factory.puzzle.kind import Kind
from factory.puzzle.layout import Cage, groups
from factory.puzzle.variant import BLANK, CLASSIC, Variant
from factory.puzzle.written import BLANKS, SAMURAI, symbols_of
from factory.reading import limits
from factory.reading.board import Board, Cell, attempt, digits_in, position
from factory.reading.faults import LostLink
from factory.reading.programs import fpuzzles, solo, sudokupad
from factory.reading.rules import with_rules

_SIZE, _CELLS = CLASSIC.size, CLASSIC.cells  # of these programs
_BASE_62 = string.digits + string.ascii_uppercase + string.ascii_lowercase
_CELL = f"[1-9{re.escape(BLANKS)}]"
_POSSIBLE = "".join(f"[{digit}.0]" for digit in CLASSIC.symbols)
_MARKS_ON_A_LINE = rf"^(?=.*?\d\d)(?:[1-9]{{1,{_SIZE}}}+(?:[ ,;|\t]++|$)){{{_CELLS}}}$"
_SAMURAI = (
    "".join(
        _CELL if divmod(at, SAMURAI.side) in SAMURAI.cell_at else r"[^\t,;]"
        for at in range(SAMURAI.side**2)
    )
    + f"|{_CELL}{{{SAMURAI.cells}}}"
)
_EXCHANGE = r"(?:exchange\.com\S{0,40}|^)[?&]s=(?=\d*[A-Za-z])([0-9A-Za-z]{8,80})(?![\w.*-])"
_WITH_ENTRIES = r"(?<![\d.+])(?=[\d.]*\+)((?:\+[1-9]|[\d.]){72,})(?![\d.+])(?::([\d ]*))?"
_LINK = re.compile(r"""https?://(?:[^\s<>"()\[\],;|]|,(?![\s"]|http))++""")
# A player of puzzles, a shortener of links, or a long load for any page.
_TO_A_PUZZLE = re.compile(
    r"(?:sudokupad|f-puzzles|app\.crackingthe|sudokumaker|sudokuexchange|puzz\.link|pzv\.jp|penpa"
    r"|tinyurl|bit\.ly|git\.io)[\w.-]*/(?:[\w?#]|.*[?#])|[?#=].{40}|/[\w+=%]{60}"
)


def read_code(number: int, line: str) -> Board | None:
    """The board in a line that holds a link or a saved game."""
    for sign, shortest, pattern, decode in _CODES:
        if len(line) >= shortest and sign in line and (found := re.search(pattern, line, re.ASCII)):
            return attempt(number, decode, found)
    return None


def links_in(line: str) -> list[str]:
    """The links on a line, if it has little else."""
    links = _LINK.findall(line)
    return links if len(line) - sum(map(len, links)) < _CELLS else []


def read_link(number: int, line: str) -> Board | None:
    """The fault of a line that has no puzzle, but a link that should have had one."""
    if "://" not in line or not any(map(_TO_A_PUZZLE.search, _LINK.findall(line))):
        return None
    return Board(number, None, LostLink())


def with_rules_of_link(board: Board, line: str) -> Board:
    """A link's page may name the variant of the plain grid that it holds."""
    link = max(_LINK.findall(line), key=len, default="")
    if len(link) < len(board.cells or ""):
        return board
    words = re.findall(
        r"(?:/|(?:type|variant|mode)=)([A-Za-z_-]{2,30})(?![^./?&#])", link.partition("//")[2]
    )
    return attempt(board.line, with_rules, board, {"type": words})


def pencilled(words: Sequence[str]) -> list[Cell]:
    """One digit is a clue, or after `+` or `u` an entry; several are pencil marks."""
    return [
        Cell(word[-1], len(word) == 1)
        if len(word.lstrip("+u")) == 1
        else Cell(marks=digits_in(word))
        for word in words
    ]


def _digits_of_mask(mask: int) -> list[int]:
    return [bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1]


def _packed(found: re.Match[str]) -> Board:
    """The JSON of f-puzzles, or SudokuPad's own, in lz-string."""
    is_own = found[1] in ("scl", "ctc")
    if len(found[2]) > limits.LINK_CHARACTERS:
        raise FactoryError(f"a link longer than the limit of {limits.LINK_CHARACTERS:,} characters")
    try:
        text = unpacked(unquote(found[2]).replace(" ", "+"))
        document = sudokupad.unabridged(text) if is_own else json.loads(text)
    except (RecursionError, ValueError):
        document = None
    if not isinstance(document, dict):
        raise FactoryError("a link that is damaged or cut short")
    return sudokupad.read_document(document) if is_own else fpuzzles.read_linked(document)


def _puzz_link(found: re.Match[str]) -> Board:
    """A clue is a hexadecimal digit, or `-` and two; `g` to `z` are 1 to 20 blanks."""
    grid = Variant.of(int(found[1]))
    cells: list[Any] = []
    for word in re.findall("-[0-9a-f]{2}|.", found[2]):
        run = _BASE_62.index(word.upper()) - 15 if word.isalpha() else 0
        cells += [None] * run if run > 0 else [word if word in ".-" else int(word.lstrip("-"), 16)]
    if len(cells) != grid.cells:
        raise FactoryError(f"a link to {len(cells)} cells, where it should have {grid.cells}")
    return position(list(map(Cell, cells)))


def _jsudoku(found: re.Match[str]) -> Board:
    """A killer: for each cell, 256 times its cage's sum, plus the cage's number."""
    codes = [int(code) for code in re.findall("[0-9]+", found[4])]
    grid = Variant.of(int(found[1]) * int(found[2]))
    if len(codes) != grid.cells or found[3] not in ("", "d") or int(found[1]) != int(found[2]):
        raise FactoryError("a JSudoku code that is cut short, or has more than cages and diagonals")
    cages = [Cage(cells, codes[cells[0]] >> 8).text(grid) for cells in groups(codes)]
    kind = Kind.of(cages=cages).over(Kind.of(variant="x" if found[3] else CLASSIC.name))
    return Board(0, BLANK * grid.cells, kind=kind)


def _hodoku(found: re.Match[str]) -> Board:
    """Its marks are every digit that a cell could take, but for those listed as deleted."""
    cells = pencilled(re.findall(r"\+?.", found[1]))
    deleted = re.findall(r"\b([1-9])([1-9])([1-9])\b", found[2] or "")
    if deleted and len(cells) == _CELLS:
        marks = [set(CLASSIC.symbols) for _ in cells]
        for house in CLASSIC.houses():
            for cell in house.cells:
                marks[cell] -= {cells[other].value for other in house.cells}
        for digit, row, column in deleted:
            marks[CLASSIC.cell_at[int(row) - 1, int(column) - 1]].discard(digit)
        cells = [it._replace(marks=map(int, left)) for it, left in zip(cells, marks, strict=True)]
    return position(cells)


def _candidates(found: re.Match[str]) -> Board:
    """Nine characters a cell."""
    words = [re.sub("[.0]", "", word) for word in re.findall(_POSSIBLE, found[0])]
    return position(pencilled(words))


def _marks_on_a_line(found: re.Match[str]) -> Board:
    return position(pencilled(re.findall(r"\d+", found[0])))


def _opensudoku(found: re.Match[str]) -> Board:
    """For each cell its value, its notes, more in later versions, and whether it is editable."""
    fields = re.findall(r"[^|\s]+", found[1])
    each, spare = divmod(len(fields), _CELLS)
    if spare or each < 3 or not all(re.fullmatch(r"-|(\d,)+|\d{1,9}", it) for it in fields):
        raise FactoryError("an OpenSudoku game that is damaged or cut short")
    return position(
        [
            Cell(
                value,
                editable == "0",
                _digits_of_mask(int(notes)) if notes.isdigit() else digits_in(notes),
            )
            for value, notes, *_, editable in zip(*[iter(fields)] * each, strict=True)
        ]
    )


def _exchange(found: re.Match[str]) -> Board:
    """Each character is a digit, plus ten for each blank that follows it."""
    pairs = (divmod(_BASE_62.index(mark), 10) for mark in found[1])
    cells = "".join(str(digit) + BLANK * blanks for blanks, digit in pairs)
    if len(cells) != _CELLS:
        raise FactoryError(f"a link to {len(cells)} cells, where it should have {_CELLS}")
    return position(pencilled(cells))


def _sudokuwiki(found: re.Match[str]) -> Board:
    """Two characters a cell, in base 36: the clues, then the entries, then masks of marks."""
    if found[1] != f"S{_SIZE}B":
        raise FactoryError(f"a SudokuWiki link of the kind {found[1]}, which is not supported")
    if len(found[2]) != 2 * _CELLS:
        raise FactoryError("a SudokuWiki link that is damaged or cut short")
    values = [int(pair, 36) for pair in re.findall("..", found[2])]
    return position(
        [
            Cell(marks=_digits_of_mask(value - 2 * _SIZE))
            if value > 2 * _SIZE
            else Cell(value - _SIZE * (value > _SIZE), value <= _SIZE)
            for value in values
        ]
    )


def _samurai(found: re.Match[str]) -> Board:
    """Of those on the line, the one with most blanks; any other is its solution."""
    grids = [symbols_of(cells, SAMURAI) for cells in found.re.findall(found.string)[:2]]
    return Board(0, max(grids, key=lambda it: it.count(BLANK)), kind=Kind(variant=SAMURAI.name))


def _sumocue(found: re.Match[str]) -> Board:
    raise FactoryError("a SumoCue code, which is not supported; use JSudoku's code or a link")


class _Code(NamedTuple):
    sign: str  # what the line must contain, and how long it must be, which are quick to test
    shortest: int
    pattern: str
    decode: Callable[[re.Match[str]], Board]


_CODES = [
    _Code(
        "N4", 30, r"([?&]load=|f-?puz(?:zles)?|scl|ctc)/?(N4[\w+/=%-]*(?: [\w+/=%]{12,})*)", _packed
    ),
    _Code("?sudoku/", 14, r"\?sudoku/(?:v:\w*/)?(\d\d?)/\1/([0-9a-z.-]+)", _puzz_link),
    _Code(":k:", 20, r"(\d)x(\d):(\w*):k:((?:\d{1,6}:?)*+)", _jsudoku),
    _Code("SumoCue", 20, r"SumoCueV\d=", _sumocue),
    _Code(":", 5, solo.GAME_ID, solo.read_game_id),
    _Code("version: ", 20, r"version: \d+\s+(\d\|[-\d,|\s]*)", _opensudoku),
    _Code("s=", 20, _EXCHANGE, _exchange),
    _Code("B", 40, r"(?:bd=|^\s*)([A-Z]\dB)([0-9a-z]{30,})", _sudokuwiki),
    _Code("+", _CELLS, _WITH_ENTRIES, _hodoku),
    _Code(":", _CELLS, rf"(?<=:)([\d.]{{{_CELLS}}}):(\d{{3}}(?: \d{{3}})*):", _hodoku),
    _Code("", 2 * _CELLS + _SIZE, _MARKS_ON_A_LINE, _marks_on_a_line),
    _Code("", _SIZE * _CELLS, rf"(?<![\d.])(?:{_POSSIBLE} ?){{{_CELLS}}}(?![\d.])", _candidates),
    _Code("", SAMURAI.cells, rf"(?<![\w.*-])(?=.{{0,60}}[1-9])(?:{_SAMURAI})(?![\w.*-])", _samurai),
]

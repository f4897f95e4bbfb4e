"""Links and saved games: each a pattern that no plain puzzle has, and a small decoder."""

import itertools
import re
import string
from collections.abc import Callable, Sequence
from re import Match
from typing import Any
from urllib.parse import unquote

from factory.errors import FactoryError
from factory.puzzle.kind import Kind
from factory.puzzle.layout import Cage, groups
from factory.puzzle.variant import BLANK, CLASSIC, Variant
from factory.puzzle.written import BLANKS, SEVERAL, symbols_of
from factory.reading.board import Board, Cell, attempt, digits_in, grid_with, position
from factory.reading.faults import LostLink
from factory.reading.programs import fpuzzles, solo

LINK = re.compile(r"""https?://(?:[^\s<>"()\[\],;|]|,(?![\s"]|http))++""")

_SIZE, _CELLS = CLASSIC.size, CLASSIC.cells  # of these programs
_BASE_62 = string.digits + string.ascii_uppercase + string.ascii_lowercase
_POSSIBLE = "".join(f"[{digit}.0]" for digit in CLASSIC.symbols)
# A player of puzzles, a shortener of links, or a long load for any page.
_TO_A_PUZZLE = re.compile(
    r"(?:(?:sudokupad|f-puzzles|app\.crackingthe\w*|sudokumaker|sudokuexchange|tinyurl)\.\w+"
    r"|penpa[\w-]*|puzz\.link|pzv\.jp|bit\.ly|git\.io|sudoku\.coach/\w+/s)"
    r"/(?:[\w?#]|\S{0,40}[?#])|://\S{1,200}?(?:[?#=]\S{40}|/[\w+=%]{60})"
)


def read_code(number: int, line: str) -> Board | None:
    """The board in a line that holds a link or a saved game."""
    for sign, shortest, pattern, decode in _CODES:
        if len(line) >= shortest and sign in line and (found := re.search(pattern, line, re.ASCII)):
            return attempt(number, decode, found)
    return None


def read_link(number: int, line: str) -> Board | None:
    """The fault of a line that has no puzzle, but a link that should have had one."""
    cause = "a link that does not hold its puzzle; use the long link of SudokuPad or f-puzzles"
    return Board.bad(number, LostLink(cause)) if "/" in line and _TO_A_PUZZLE.search(line) else None


def pencilled(words: Sequence[str]) -> list[Cell]:
    """One digit is a clue, or after `+` or `u` an entry; several are pencil marks."""
    return [
        Cell(it[-1], len(it) == 1) if len(it.lstrip("+u")) == 1 else Cell(marks=digits_in(it))
        for it in words
    ]


def _masked(mask: int) -> list[int]:
    return [bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1]


def _whole(cells: list[Cell], count: int = _CELLS) -> Board:
    if len(cells) != count:
        raise FactoryError(f"a link to {len(cells)} cells, where it should have {count}")
    return position(cells)


def _packed(found: Match[str]) -> Board:
    return fpuzzles.read_packed(unquote(found[2]).replace(" ", "+"), found[1] in ("scl", "ctc"))


def _puzz_link(found: Match[str]) -> Board:
    """A clue is a hexadecimal digit, or `-` and two; `g` to `z` are 1 to 20 blanks."""
    cells: list[Any] = []
    for word in re.findall("-[0-9a-f]{2}|.", found[2]):
        value = word if word in ".-" else int(word.lstrip("-"), 16 if word[1:] else 36)
        cells += [None] * (int(value) - 15) if word > "f" else [value]
    return _whole(list(map(Cell, cells)), Variant.of(int(found[1])).cells)


def _jsudoku(found: Match[str]) -> Board:
    """A killer: for each cell, 256 times its cage's sum, plus the cage's number."""
    codes = [int(code) for code in re.findall("[0-9]+", found[4])]
    grid = Variant.of(int(found[1]) * int(found[2]))
    if len(codes) != grid.cells or found[3] not in ("", "d") or found[1] != found[2]:
        raise FactoryError("a JSudoku code that is cut short, or has more than cages and diagonals")
    cages = [Cage(cells, codes[cells[0]] >> 8).text(grid) for cells in groups(codes)]
    kind = Kind.of(cages=cages).over(Kind(variant="x" if found[3] else CLASSIC.name))
    return Board(0, BLANK * grid.cells, kind=kind)


def _sumocue(found: Match[str]) -> Board:
    raise FactoryError("a SumoCue code, which is not supported; use JSudoku's code or a link")


def _hodoku(found: Match[str]) -> Board:
    """Its marks are every digit that a cell could take, but for those listed as deleted."""
    cells, deleted = pencilled(re.findall(r"\+?.", found[1])), (found[2] or "").split()
    for at, peers in enumerate(CLASSIC.board().peers) if deleted and len(cells) == _CELLS else ():
        free = set(CLASSIC.symbols) - {cells[peer].value for peer in peers}
        place = f"{at // _SIZE + 1}{at % _SIZE + 1}"
        cells[at] = cells[at]._replace(marks=[int(it) for it in free if it + place not in deleted])
    return position(cells)


def _marks(found: Match[str]) -> Board:
    """Each cell's candidates: in a word of its own, or in nine characters."""
    words = re.findall(r"\d+" if found.lastgroup else _POSSIBLE, found[0])
    return position(pencilled([re.sub("[.0]", "", word) for word in words]))


def _opensudoku(found: Match[str]) -> Board:
    """For each cell its value, its notes, more in later versions, and whether it is editable."""
    fields, cells = re.findall(r"[^|\s]+", found[1]), []
    each, spare = divmod(len(fields), _CELLS)
    if spare or each < 3 or not all(re.fullmatch(r"-|(\d,)+|\d{1,9}", it) for it in fields):
        raise FactoryError("an OpenSudoku game that is damaged or cut short")
    for value, notes, *_, editable in zip(*[iter(fields)] * each, strict=True):
        marks = _masked(int(notes)) if notes.isdigit() else digits_in(notes)
        cells.append(Cell(value, editable == "0", marks))
    return position(cells)


def _exchange(found: Match[str]) -> Board:
    """Each character is a digit, plus ten for each blank that follows it."""
    pairs = (divmod(_BASE_62.index(mark), 10) for mark in found[1])
    return _whole(pencilled("".join(str(digit) + BLANK * blanks for blanks, digit in pairs)))


def _sudokuwiki(found: Match[str]) -> Board:
    """Two characters a cell, in base 36: the clues, then the entries, then masks of marks."""
    if found[1] != f"S{_SIZE}B":
        raise FactoryError(f"a SudokuWiki link of the kind {found[1]}, which is not supported")
    played = [Cell(), *(Cell(it, is_clue) for is_clue in (True, False) for it in CLASSIC.symbols)]
    values = [int(pair, 36) for pair in re.findall("..", found[2])]
    return _whole([Cell(marks=_masked(it - 18)) if it > 18 else played[it] for it in values])


def _several(found: Match[str]) -> Board:
    """Of the boards on the line, the one with most blanks; any other is its solution."""
    boards = [symbols_of(cells, grid_with(cells)) for cells in found.re.findall(found.string)[:2]]
    return Board(0, max(boards, key=lambda it: it.count(BLANK)))


def _in_a_line(grid: Variant) -> str:
    """The pattern of a board of several grids, without its gaps or with them."""
    cell, square = f"[1-9{re.escape(BLANKS)}]", itertools.product(range(grid.side), repeat=2)
    runs = itertools.groupby(cell if place in grid.cell_at else r"[^\t,;1-9]" for place in square)
    return f"{cell}{{{grid.cells}}}|" + "".join(f"{it}{{{len([*run])}}}" for it, run in runs)


_EXCHANGE = r"(?:exchange\.com\S{0,40}|^)[?&]s="
_SEVERAL = "|".join(map(_in_a_line, SEVERAL))
_SEVERAL = rf"(?<![\w.*-])(?=[^\t,;]{{144}})(?=.{{0,60}}[1-9])(?:{_SEVERAL})(?![\w.*-])"

# What a line must contain and how long it must be, which are quick to test; then its pattern.
_CODES: list[tuple[str, int, str, Callable[[Match[str]], Board]]] = [
    ("N4", 30, r"([?&]load=|f-?puz(?:zles)?|scl|ctc)/?(N4[\w+/=%-]*(?: [\w+/=%]{12,})*)", _packed),
    ("?sudoku/", 14, r"\?sudoku/(?:v:\w*/)?(\d\d?)/\1/([0-9a-z.-]+)", _puzz_link),
    (":k:", 20, r"(\d)x(\d):(\w*):k:((?:\d{1,6}:?)*+)", _jsudoku),
    ("SumoCue", 20, r"SumoCueV\d+=", _sumocue),
    (":", 5, solo.GAME_ID, solo.read_game_id),
    ("version: ", 20, r"version: \d+\s+(\d\|[-\d,|\s]*)", _opensudoku),
    ("s=", 20, rf"{_EXCHANGE}(?=\d*[A-Za-z])([^\W_]{{8,80}})(?![\w.*-])", _exchange),
    ("B", 40, r"(?:bd=|^\s*)([A-Z]\dB)([0-9a-z]{30,})", _sudokuwiki),
    ("+", 81, r"(?<![\d.+])(?=[\d.]*\+)((?:\+[1-9]|[\d.]){72,})(?![\d.+])(?::([\d ]*))?", _hodoku),
    (":", 81, r"(?<=:)([\d.]{81}):(\d{3}(?: \d{3})*):", _hodoku),
    ("", 171, r"^(?=.*?\d\d)(?P<word>[1-9]{1,9}+(?:[ ,;|\t]++|$)){81}$", _marks),
    ("", 729, rf"(?<![\d.])(?:{_POSSIBLE} ?){{81}}(?![\d.])", _marks),
    ("", min(grid.cells for grid in SEVERAL), _SEVERAL, _several),
]

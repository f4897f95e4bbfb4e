"""A text to boards: its sections, and the size at which each is read.

A caption such as `size=6 variant=x` speaks for what follows it, up to the next title. The rest is
read at the size that was asked for, or else at the one that makes most sense of the first lines.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from factory.errors import FactoryError
from factory.puzzle.kind import UNSAID
from factory.puzzle.variant import BLANK, CLASSIC, SIZES, Variant
from factory.puzzle.written import GRIDS, SEVERAL
from factory.reading.board import Board, attempt, position
from factory.reading.chunks import Chunks
from factory.reading.companions import with_asides
from factory.reading.faults import Aside, StrangeCell
from factory.reading.fields import described, kind_in, means_solution
from factory.reading.programs.objects import cells_of, place_of, placed
from factory.reading.rules import CELL
from factory.reading.text.captions import facts_in
from factory.reading.text.gridlines import grid_line
from factory.reading.text.lines import NumberedLines, read_lines
from factory.reading.text.markup import is_drawn, plain, undrawn
from factory.reading.text.shape import shape_of

_HEADING = re.compile(r"\[(?![xX])([A-Za-z][\w ]*)\]\s*$")
_CELLS = re.compile(r"[\w.*-]{14}|(?:[\w.*-]{1,5}[ ,;|/]+){15}|(?:[\d.]{4}[ /]){3}")
_NAMED_CLUE = re.compile(r"[rR](\d\d?)[cC](\d\d?) ?[=:] ?(\d\d?)\b[,;]?")
_LARGEST = shape_of(Variant.of(max(SIZES)))
_TRIED_LINES, _TRIED_BOARDS, _TRIED_LINE = 300, 12, 20_000


def read_text(lines: NumberedLines, grid: Variant | None = None) -> Iterator[Board]:
    source = Chunks(lines)
    head = source.take(_TRIED_LINES)
    tried = [it for it in head if len(it[1]) < _TRIED_LINE]
    is_whole = len(tried) == len(head) < _TRIED_LINES and not source.failure
    if is_whole and (board := _clue_list(head, grid or CLASSIC)):
        return iter([board])
    return with_asides(_read_sections(source.after(head), grid or _likeliest_grid(tried)))


def _clue_list(lines: Sequence[tuple[int, str]], grid: Variant) -> Board | None:
    """One puzzle, if every line with a digit lists its clues: as `4,2,7`, or as `r4c2=7`."""
    clues: list[Any] = []
    header, start = list[str](), 0
    for number, line in lines:
        words = re.findall(r"""[^\s,;|"()\[\]]+""", line := plain(line))
        if line.startswith("# ") or not re.search(r"\d", line):
            header = words if len(place_of(dict.fromkeys(words, 1))) == 2 else header
            continue
        is_triple = not header and len(words) == 3 and re.fullmatch(r"[1-9]\d?(\.0+)?", words[2])
        if is_triple or len(words) == len(header):
            clues.append(dict(zip(header, words, strict=True)) if header else words)
        elif _NAMED_CLUE.sub("", line).strip():
            return None
        clues, start = clues + _NAMED_CLUE.findall(line), start or number
    places = set(map(place_of, clues))
    if () in places or not grid.fewest_clues <= len(places) == len(clues):
        return None
    return attempt(start, lambda: position(cells_of(placed(clues, grid))))


class _Section(NamedTuple):
    start: int = 0  # the last line of its caption or heading
    caption: str = ""
    is_state: bool = False  # as in an `.sdk` file, whose `[State]` holds the game in progress


class _Sections:
    """Tells which section each line is in."""

    def __init__(self) -> None:
        self._section, self._has_rows = _Section(), False

    def of(self, numbered: tuple[int, str]) -> _Section:
        number, line = numbered
        if line[:1] == "[" and (heading := _HEADING.match(line)):
            self._section = _Section(number, "", heading[1].lower() == "state")
        elif self._section.caption or "=" in line or len(line) < 7:
            self._follow_captions(number, line)
        return self._section

    def _follow_captions(self, number: int, line: str) -> None:
        before, facts = facts_in(line)
        caption = "" if self._has_rows else self._section.caption
        goes_on = caption and CELL.search(line) and not _CELLS.search(CELL.sub(" =", line))
        if goes_on or (facts and not _CELLS.search(before) and not _is_remark(line, facts)):
            said = line if "=" in line or goes_on else f"size={facts['size']}"
            self._section, self._has_rows = _Section(number, f"{caption} {said}"), False
        elif self._section.caption and line.strip():
            is_row = not re.search("[a-z]{2}|^#", line) and grid_line(number, line, _LARGEST)
            if is_row or is_drawn(line) or re.search(r"[\w.*-]{30}|[\dA-P.]{10}", line):
                self._has_rows = True
            elif self._has_rows and not means_solution(line):
                self._section = _Section()


def _is_remark(line: str, facts: dict[str, str]) -> bool:
    """In a comment, words that name no kind are about something else."""
    is_comment = line.startswith(("#", "//", "%"))
    return is_comment and bool(attempt(0, lambda: Board(0, kind=kind_in(facts))).fault)


def _read_sections(lines: NumberedLines, grid: Variant) -> Iterator[Board]:
    sections = itertools.groupby(lines, _Sections().of)
    return itertools.chain.from_iterable(_read_section(*it, grid) for it in sections)


def _read_section(section: _Section, lines: NumberedLines, grid: Variant) -> Iterator[Board]:
    if section.is_state:
        states = itertools.islice(read_lines(lines, shape_of(grid)), 1)
        return (Board.bad(it.line, Aside({"state": it.cells})) for it in states)
    if not section.caption:
        return read_lines(lines, shape_of(grid))
    below, facts = (it for it in lines if it[0] != section.start), facts_in(section.caption)[1]
    try:
        grid = (kind := kind_in(facts)).grid or grid
    except FactoryError as fault:
        return iter([Board.bad(section.start, fault) for _ in read_lines(below, shape_of(grid))])
    is_pictured = kind.cages or kind.constraints
    boards = read_lines(undrawn(below, grid.size) if is_pictured else below, shape_of(grid))
    return (attempt(board.line, described, board, facts, kind) for board in boards)


def _likeliest_grid(head: Sequence[tuple[int, str]]) -> Variant:
    """9x9, unless another size explains the lines better, and no third explains what it cannot."""

    def unsaid(grid: Variant) -> Iterator[Board]:
        boards = _read_sections(head, grid)
        return (it for it in boards if it.kind == UNSAID and not isinstance(it.fault, Aside))

    first = list(itertools.islice(unsaid(CLASSIC), _TRIED_BOARDS))
    whole = [board for board in first if board.cells]
    # Without its last symbol, a 9x9 could be an 8x8 with an empty row and column beside it.
    has_last = any(it.grid == CLASSIC and CLASSIC.symbols[-1] in it.cells for it in whole)
    is_sure = has_last and 2 * sum(board.is_sound for board in whole) > len(whole)
    if is_sure or (not first and any(board.cells for board in _read_sections(head, CLASSIC))):
        return CLASSIC
    readings = {it: list(unsaid(it)) for it in (CLASSIC, *sorted({*GRIDS.values(), *SEVERAL}))}
    best = max(readings, key=lambda grid: _worth(readings[grid], grid))
    faults = {board.line for board in readings.pop(best) if not board.cells}
    rivals = (board for boards in readings.values() for board in boards if board.line in faults)
    return CLASSIC if any(board.is_sound for board in rivals) else best


def _worth(boards: list[Board], grid: Variant) -> tuple[int, bool]:
    """Each clue counts: thrice in a sound board, twice if some clash, once if one is too large.

    Failing that, a size whose fault can name a cell has at least found the grid.
    """

    def weight(board: Board) -> int:
        if too_large := sum(cell not in BLANK + grid.symbols for cell in board.cells):
            return too_large == 1 or grid > CLASSIC
        return 3 if board.is_sound else 2 * (grid.symbols[-1] in board.cells)  # or a smaller grid

    # Faults and unsound boards alone are what any wrong size gives.
    counts = any(board.is_sound for board in boards) or all(board.cells for board in boards)
    clues = sum(weight(it) * len(it.cells.replace(BLANK, "")) for it in boards if it.grid == grid)
    return clues * counts, any(isinstance(board.fault, StrangeCell) for board in boards)

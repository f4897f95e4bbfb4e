"""A text to boards: its sections, and the size at which each is read.

A caption such as `size=6 variant=x` speaks for what follows it, up to the next title. The rest is
read at the size that was asked for, or else at the one that makes most sense of the first lines.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from factory.errors import FactoryError
from factory.puzzle.kind import UNSAID
from factory.puzzle.variant import BLANK, CLASSIC, SIZES, Variant
from factory.puzzle.written import GRIDS
from factory.reading.board import Board
from factory.reading.chunks import Chunks
from factory.reading.companions import with_asides
from factory.reading.faults import Aside, StrangeCell
from factory.reading.fields import kind_in, means_solution
from factory.reading.rules import CELL
from factory.reading.text.captions import facts_in, size_in
from factory.reading.text.cluelist import read_clue_list
from factory.reading.text.gridlines import grid_line
from factory.reading.text.lines import NumberedLines, read_lines
from factory.reading.text.shape import shape_of

_HEADING = re.compile(r"\[(?![xX])([A-Za-z][\w ]*)\]\s*$")
_CELLS = re.compile(r"[\w.*-]{14}|(?:[\w.*-]{1,5}[ ,;|/]+){15}|(?:[\d.]{4}[ /]){3}")
_LARGEST = shape_of(Variant.of(max(SIZES)))
_TRIED_LINES = 300
_TRIED_BOARDS = 12
_TRIED_LINE = 20_000  # characters


def read_text(lines: NumberedLines, grid: Variant | None = None) -> Iterator[Board]:
    source = Chunks(lines)
    head = source.take(_TRIED_LINES)
    is_whole = len(head) < _TRIED_LINES and not source.failure
    if is_whole and (board := read_clue_list(head, grid or CLASSIC)):
        return iter([board])
    grid = grid or _likeliest_grid([it for it in head if len(it[1]) < _TRIED_LINE])
    return with_asides(_read_sections(source.after(head), grid))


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
        elif self._section.caption or "=" in line or len(line) < 32:
            self._follow_captions(number, line)
        return self._section

    def _follow_captions(self, number: int, line: str) -> None:
        size = " ".join(map("=".join, size_in(line).items()))
        before, facts = facts_in(size or line)
        caption = "" if self._has_rows else self._section.caption
        is_caption = facts and not _is_remark(line, facts) and not _CELLS.search(before)
        if is_caption or (
            caption and CELL.search(line) and not _CELLS.search(CELL.sub(" =", line))
        ):
            self._section, self._has_rows = _Section(number, f"{caption} {size or line}"), False
        elif self._section.caption and line.strip():
            is_title = re.search("[a-z]{2}|^#", line) or not grid_line(number, line, _LARGEST)
            if not is_title or re.search(r"[\w.*-]{30}", line):
                self._has_rows = True
            elif self._has_rows and not means_solution(line):
                self._section = _Section()


def _is_remark(line: str, facts: dict[str, str]) -> bool:
    """In a comment, words that name no kind are about something else."""
    try:
        kind_in(facts)
    except FactoryError:
        return line.startswith(("#", "//", "%"))
    return False


def _read_sections(lines: NumberedLines, grid: Variant) -> Iterator[Board]:
    sections = itertools.groupby(lines, _Sections().of)
    return itertools.chain.from_iterable(_read_section(*it, grid) for it in sections)


def _read_section(section: _Section, lines: NumberedLines, grid: Variant) -> Iterator[Board]:
    if section.is_state:
        states = itertools.islice(read_lines(lines, shape_of(grid)), 1)
        return (Board(it.line, None, Aside({"state": it.cells})) for it in states)
    if not section.caption:
        return read_lines(lines, shape_of(grid))
    below = (numbered for numbered in lines if numbered[0] != section.start)
    try:
        kind = kind_in(facts_in(section.caption)[1])
    except FactoryError as fault:
        return iter([Board(section.start, None, fault) for _ in read_lines(below, shape_of(grid))])
    return (board.of_kind(kind) for board in read_lines(below, shape_of(kind.grid or grid)))


def _likeliest_grid(head: Sequence[tuple[int, str]]) -> Variant:
    """9x9, unless another size explains the lines better, and no third explains what it cannot."""

    def unsaid(grid: Variant) -> Iterator[Board]:
        return (it for it in _read_sections(head, grid) if it.kind == UNSAID and not it.is_aside)

    first = list(itertools.islice(unsaid(CLASSIC), _TRIED_BOARDS))
    whole = [board for board in first if board.cells]
    # Without its last symbol, a 9x9 could be an 8x8 with an empty row and column beside it.
    has_last = any(it.grid == CLASSIC and CLASSIC.symbols[-1] in str(it.cells) for it in whole)
    if has_last and 2 * sum(board.is_sound for board in whole) > len(whole):
        return CLASSIC
    if not first and any(board.cells for board in _read_sections(head, CLASSIC)):
        return CLASSIC
    readings = {grid: list(unsaid(grid)) for grid in sorted(set(GRIDS.values()))}
    worths = {grid: _worth(boards, grid) for grid, boards in readings.items()}
    if not any(worths.values()):  # a size whose fault can name a cell has at least found the grid
        near = (
            it
            for it in (CLASSIC, *readings)
            for board in readings[it]
            if isinstance(board.fault, StrangeCell)
        )
        return next(near, CLASSIC)
    best = max(worths, key=worths.__getitem__)
    faults = {board.line for board in readings.pop(best) if not board.cells}
    rivals = (board for boards in readings.values() for board in boards if board.line in faults)
    return CLASSIC if any(board.is_sound for board in rivals) else best


def _worth(boards: list[Board], grid: Variant) -> int:
    """Each clue counts: thrice in a sound board, twice if some clash, once if one is too large."""

    def weight(board: Board) -> int:
        cells = str(board.cells)
        if too_large := sum(cell not in BLANK + grid.symbols for cell in cells):
            return too_large == 1 or grid > CLASSIC
        return 3 if board.is_sound else 2 * (grid.symbols[-1] in cells)  # or else a smaller grid

    # Faults and unsound boards alone are what any wrong size gives.
    if not any(board.is_sound for board in boards) and not all(board.cells for board in boards):
        return 0
    return sum(
        weight(it) * len(str(it.cells).replace(BLANK, "")) for it in boards if it.grid == grid
    )

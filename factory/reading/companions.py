"""Boards that are no puzzles of their own, but belong to a neighbour."""

import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.variant import BLANK, CLASSIC
from factory.puzzle.written import GRIDS, SAMURAI
from factory.reading.board import Board, agree, attempt, with_entries
from factory.reading.chunks import Chunks
from factory.reading.faults import Aside, BadGrid
from factory.reading.fields import described, kind_in
from factory.reading.houses import is_region_map

_REMEMBERED = 10_000  # puzzles that may still wait for answers at the back
_OUTER = [corner for name, corner in SAMURAI.grids.items() if name != "centre"]
# Files list the four outer grids in reading order, with the centre anywhere among them.
_ORDERS = [[*_OUTER[:at], SAMURAI.grids["centre"], *_OUTER[at:]] for at in (2, 0, 4, 1, 3)]


def puzzles_among(boards: Iterable[Board]) -> Iterator[Board]:
    """What a whole file poses."""
    return joined(_without_solutions(boards))


def joined(boards: Iterable[Board]) -> Iterator[Board]:
    """For as long as each five grids overlap as a samurai's do, they are one."""
    source = Chunks(boards)
    while samurai := _samurai(five := source.take(len(SAMURAI.grids))):
        yield samurai
    yield from source.after(five)


def _samurai(grids: Sequence[Board]) -> Board | None:
    if [it.grid for it in grids if (it.cells or "").strip(BLANK)] != [CLASSIC] * len(SAMURAI.grids):
        return None
    for corners in _ORDERS:
        cells = {
            ((top + row, left + column), symbol)
            for grid, (top, left) in zip(grids, corners, strict=True)
            for (row, column), symbol in zip(CLASSIC.places, grid.cells or "", strict=True)
        }
        if len(cells) == SAMURAI.cells:
            first, whole = grids[0], "".join(symbol for _, symbol in sorted(cells))
            kind = first.kind._replace(
                variant=f"{first.kind.variant or CLASSIC.name}+{SAMURAI.name}"
            )
            return first._replace(
                cells=whole, kind=kind, entries=None, candidates=None, solution=None
            )
    return None


def _without_solutions(boards: Iterable[Board]) -> Iterator[Board]:
    """Drop each full grid that solves the puzzle before it, the one after, or the next in turn."""
    unanswered: deque[Board] = deque(maxlen=_REMEMBERED)
    latest = Board(0, None)
    held: Board | None = None  # a full grid, until we have seen what follows it
    for board in boards:
        cells, answered = board.cells, False
        if held:
            answered = board.is_open and _solves(held, board)
            yield from [held] * (not answered)
            held = None
        if cells is None or BLANK in cells:
            latest = board
            if cells and not answered:
                unanswered.append(board)
            yield board
        elif _solves(board, latest):
            if unanswered and unanswered[-1] is latest:
                unanswered.pop()
        elif unanswered and _solves(board, unanswered[0]):
            unanswered.popleft()
        else:
            held = board
    yield from filter(None, [held])


def _solves(full: Board, puzzle: Board) -> bool:
    """Whether a grid keeps a puzzle's clues. Too few agree by chance, unless it needs none."""
    cells = puzzle.cells or ""
    if len(full.cells or "") != len(cells) or not agree(full.cells, cells):
        return False
    has_enough = len(cells) - cells.count(BLANK) >= GRIDS[len(cells)].size - 1
    return has_enough or bool(puzzle.kind.variant or puzzle.kind.cages or puzzle.kind.constraints)


def with_asides(boards: Iterable[Board]) -> Iterator[Board]:
    """Give each aside in a text to its puzzle.

    If the text opens with an aside, each speaks for the puzzles up to the next. Otherwise each is
    about the puzzle before it.
    """
    held: list[Board] = []  # the last puzzle, and perhaps its solution
    said: list[Board] = []  # the asides after it
    leading: list[Board] = []
    try:
        for board in boards:
            cells = board.cells
            if cells and cells.count(cells[0]) ** 2 == len(cells) and _is_map(board):
                board = Board(board.line, None, Aside({"map": [*cells]}))
            if board.fault and board.is_aside:
                said.append(board)
                continue
            if held and isinstance(board.fault, BadGrid):
                held[0] = held[0]._replace(doubt=f"the grid at line {board.line} is not read")
            if said and (leading or not held):
                leading, said = said, []
            if cells and BLANK not in cells and len(held) == 1:
                held.append(board)
                continue
            yield from _told(held, said) if said else held
            held, said = _told([board], leading) if leading else [board], []
    except FactoryError:
        yield from _told(held, said)
        raise
    yield from _told(held, said) if held else (it for it in said if "map" in _fields([it]))


def _is_map(board: Board) -> bool:
    return bool(board.grid and not board.kind.regions and is_region_map(board.cells, board.grid))


def _fields(asides: Sequence[Board]) -> dict[str, Any]:
    """Those of several asides together, as when each cage has a line of its own."""
    fields: dict[str, Any] = {}
    said = (it.fault.fields.items() for it in asides if isinstance(it.fault, Aside))
    for name, value in itertools.chain.from_iterable(said):
        is_more = isinstance(value, str) and name in fields
        fields[name] = f"{fields[name]}; {value}" if is_more else value
    return fields


def _told(boards: list[Board], asides: Sequence[Board]) -> list[Board]:
    if not boards or not boards[0].cells:
        return boards
    fields, first = _fields(asides), boards[0]
    first = with_entries(first, fields.pop("state", None))
    return [attempt(first.line, lambda: described(first, fields, kind_in(fields))), *boards[1:]]

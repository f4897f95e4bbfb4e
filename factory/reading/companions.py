"""Boards that are no puzzles of their own, but belong to a neighbour."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.variant import BLANK, CLASSIC, Variant
from factory.puzzle.written import GRIDS, SEVERAL
from factory.reading.board import Board, agree, attempt, with_entries
from factory.reading.chunks import Chunks
from factory.reading.faults import Aside
from factory.reading.fields import described, kind_in
from factory.reading.rules import is_region_map

_REMEMBERED = 10_000  # puzzles that may still wait for answers at the back
_FEWEST_SHARED = 3  # clues, without which grids may overlap by chance


def puzzles_among(boards: Iterable[Board]) -> Iterator[Board]:
    """What a whole file poses."""
    return joined(_without_solutions(boards))


def joined(boards: Iterable[Board]) -> Iterator[Board]:
    """For as long as the next few grids overlap as a samurai's or the like do, they are one."""
    source, kinds = Chunks(boards), sorted(SEVERAL, key=lambda it: -len(it.grids))
    held = source.take(len(kinds[0].grids))
    while found := [(it, cells) for it in kinds if (cells := _overlaid(held, it))]:
        count, cells = len(found[0][0].grids), found[0][1]
        yield held[0]._replace(cells=cells, entries=None, candidates=None, solution="")
        held = held[count:] + source.take(count)
    yield from source.after(held)


def _overlaid(boards: Sequence[Board], whole: Variant) -> str:
    """The cells of a whole, if the first boards are its grids: in order, but for the middle one."""
    corners = list(whole.grids.values())
    grids = [it.cells for it in boards[: len(corners)] if len(it.cells) == CLASSIC.cells]
    middle = corners.pop(len(corners) // 2)
    for at in range(len(grids)) if len(grids) == len(whole.grids) else ():
        cells = {
            ((top + row, left + column), symbol)
            for grid, (top, left) in zip(grids, [*corners[:at], middle, *corners[at:]], strict=True)
            for (row, column), symbol in zip(CLASSIC.places, grid, strict=True)
        }
        shared = len("".join(grids).replace(BLANK, "")) - sum(it != BLANK for _, it in cells)
        if len(cells) == whole.cells and shared >= _FEWEST_SHARED:
            return "".join(symbol for _, symbol in sorted(cells))
    return ""


def _without_solutions(boards: Iterable[Board]) -> Iterator[Board]:
    """Drop each full grid that solves the puzzle before it, the one after, or the next in turn."""
    unanswered: deque[Board] = deque(maxlen=_REMEMBERED)
    latest, held = Board(0), None  # held is a full grid, until we have seen what follows it
    for board in boards:
        cells, is_answered = board.cells, held and board.is_open and _solves(held, board)
        if held and not is_answered:
            yield held
        held = None
        if BLANK in cells or not cells:
            if cells and not is_answered:
                unanswered.append(board)
            yield (latest := board)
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
    cells, kind = puzzle.cells, puzzle.kind
    if len(full.cells) != len(cells) or not agree(full.cells, cells):
        return False
    has_enough = len(cells) - cells.count(BLANK) >= GRIDS[len(cells)].size - 1
    return has_enough or bool(kind.variant or kind.cages or kind.constraints)


def with_asides(boards: Iterable[Board]) -> Iterator[Board]:
    """Give each aside in a text to its puzzle.

    If the text opens with an aside, each speaks for the puzzles up to the next. Otherwise each is
    about the puzzle before it, and the one after is in doubt.
    """
    held: list[Board] = []  # the last puzzle, and perhaps its solution
    said: dict[str, Any] = {}  # by the asides after it
    leading: dict[str, Any] = {}
    line = 0
    try:
        for board in boards:
            cells, fault = board.cells, board.fault
            if cells and cells.count(cells[0]) ** 2 == len(cells) and _is_map(board):
                fault = Aside({"map": [*cells]})
            if fault and isinstance(fault, Aside):
                for name, value in fault.fields.items():  # each cage may have a line of its own
                    is_more = isinstance(value, str) and name in said
                    said[name], line = f"{said[name]}; {value}" if is_more else value, board.line
                continue
            if fault and held and board.doubt:
                held[0] = held[0]._replace(doubt=board.doubt)
            if said and (leading or not held):
                leading, said = said, {}
            if cells and BLANK not in cells and len(held) == 1:
                held.append(board)
                continue
            yield from _told(held, said) if said else held
            if said and said.keys() != {"state"}:
                board = board._replace(doubt=f"line {line} may be about this puzzle")
            held, said = _told([board], leading) if leading else [board], {}
    except FactoryError:
        yield from _told(held, said)
        raise
    yield from _told(held, said) if held else [Board.bad(line, Aside(said))] * ("map" in said)


def _is_map(board: Board) -> bool:
    return bool(board.grid and not board.kind.regions and is_region_map(board.cells, board.grid))


def _told(boards: list[Board], said: dict[str, Any]) -> list[Board]:
    if not (boards and boards[0].cells and said):
        return boards
    first = with_entries(boards[0], said.get("state", ""))
    return [attempt(first.line, lambda: described(first, said, kind_in(said))), *boards[1:]]

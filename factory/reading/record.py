"""A record is one puzzle as it was found: where it stood, and what, if anything, is wrong."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from textwrap import shorten
from typing import Any, NamedTuple

from factory.errors import FactoryError
from factory.phrases.kinds import rules_text
from factory.puzzle.kind import UNSAID, Kind
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.stack import by_kind, to_texts
from factory.puzzle.variant import BLANK, CLASSIC
from factory.puzzle.written import symbols_of
from factory.reading.board import Board, Marks, agree
from factory.reading.chunks import Chunks
from factory.reading.clashes import find_clash, find_clashes
from factory.reading.faults import size_fault
from factory.reading.values.search import board_of

_CHECKED_AT_ONCE = 1024
_CLASSIC_MARKS = (BLANK + CLASSIC.symbols).encode()
_SOLUTIONS = ("no solution", "a solution other than its own", "several solutions")


class Record(NamedTuple):
    """With no `reason`, there is a `puzzle` and its clues do not clash."""

    source: str
    line: int
    puzzle: Puzzle | None
    reason: str | None
    entries: str | None = None
    candidates: Marks | None = None
    order: str | None = None  # its name, in a dataset or a table exported from one

    @classmethod
    def of(cls, position: Position, source: str = "", line: int = 1) -> "Record":
        puzzle, entries, candidates = position
        return cls(source, line, puzzle, find_clash(puzzle), entries, candidates)

    @property
    def position(self) -> Position | None:
        return Position(self.puzzle, self.entries, self.candidates) if self.puzzle else None

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.line}"


def parse_puzzle(value: Any, size: int | None = None, variant: str | None = None) -> Puzzle:
    """The one puzzle in any value. Its clues may clash."""
    return parse_position(value, size, variant).puzzle


def parse_position(value: Any, size: int | None = None, variant: str | None = None) -> Position:
    if isinstance(value, Puzzle | Position):
        return Position(value) if isinstance(value, Puzzle) else value
    is_plain = isinstance(value, str) and len(value) == CLASSIC.cells and not (size or variant)
    if is_plain and not value.strip(BLANK + CLASSIC.symbols):  # reading would outlast solving
        return Position(Puzzle(value, CLASSIC))
    asked = Kind.of(size, variant)
    (record,) = to_records("", [board_of(value, 1, asked.grid)], asked)
    if record.position is None:
        raise FactoryError(f"not a puzzle: {record.reason}")
    return record.position


def to_records(source: str, boards: Iterable[Board], asked: Kind = UNSAID) -> Iterator[Record]:
    """`asked` speaks for the boards that do not name their kind."""
    for chunk in Chunks(boards).each(_CHECKED_AT_ONCE):
        bare = _bare_classics(source, chunk) if asked == UNSAID else []
        records = bare or [_record(source, board, asked) for board in chunk]
        for at, clash in find_clashes([record.puzzle for record in records]):
            records[at] = records[at]._replace(reason=clash)
        is_sure = bare or not any(board.doubt or board.prose for board in chunk)
        for at, doubt in () if is_sure else _doubts(chunk, records):
            records[at] = records[at]._replace(puzzle=None, reason=doubt)
        yield from records


def _bare_classics(source: str, boards: Sequence[Board]) -> list[Record]:
    """A short cut past `_record`, if all the boards are 9x9 clues and nothing more."""
    lines, clues, *others = zip(*boards, strict=True)
    is_bare = all(it.count(own) == len(it) for it, own in zip(others, Board(0)[2:], strict=True))
    marks = "".join(clues).encode(errors="replace").translate(None, _CLASSIC_MARKS)
    if not is_bare or marks or set(map(len, clues)) != {CLASSIC.cells}:
        return []
    puzzles = map(Puzzle, clues, repeat(CLASSIC))
    fields = zip(repeat(source), lines, puzzles, *[repeat(None)] * 4)
    return list(map(tuple.__new__, repeat(Record), fields))  # which spares a call for each


def _record(source: str, board: Board, asked: Kind) -> Record:
    puzzle, fault = None, board.fault
    try:
        puzzle = _puzzle(board, asked) if board.cells else None
    except FactoryError as error:
        fault = error
    name = f"{source} [{board.part}]" if board.part else source
    reason = str(fault) if fault else None
    return Record(name, board.line, puzzle, reason, board.entries, board.candidates, board.order)


def _puzzle(board: Board, asked: Kind) -> Puzzle:
    cells, kind = board.cells, board.kind
    if asked != UNSAID:
        if kind == UNSAID and (it := asked.grid) and len(cells) not in (it.cells, it.side**2):
            raise FactoryError(size_fault(len(cells), it))
        kind = kind.over(asked._replace(size=None) if kind.grid else asked)
    if len(cells) > CLASSIC.cells and (grid := board._replace(kind=kind).grid) and grid.rules:
        kind = kind._replace(variant=f"{kind.variant or CLASSIC.name}+{grid.name}")
    variant, layout = kind.settled(len(cells))
    is_clean = len(cells) == variant.cells and not cells.strip(BLANK + variant.symbols)
    return Puzzle(cells if is_clean else symbols_of(cells, variant), variant, layout)


def _doubts(boards: Sequence[Board], records: Sequence[Record]) -> Iterator[tuple[int, str]]:
    """The places of the doubtful records for which the solver cannot vouch, each with the reason.

    The rules that were read must give exactly one solution, and it must be the record's own. One
    that the search leaves undecided goes on, to be reported as that.
    """
    doubted = []
    for at, (board, (_, _, puzzle, *_)) in enumerate(zip(boards, records, strict=True)):
        if puzzle and board.prose and board.prose != rules_text(puzzle.variant):
            text = shorten(board.prose, 200)
            doubted.append((at, puzzle, f"the text of its rules, {text!r}, is not read"))
        elif puzzle and board.doubt:
            doubted.append((at, puzzle, board.doubt))
    for places, stack in by_kind([puzzle for _, puzzle, _ in doubted]):
        from factory.engine.solving import solve_all  # which is slow to load

        solved = solve_all(stack)
        for place, count, first in zip(places, solved.counts, to_texts(solved.first), strict=True):
            at, _, doubt = doubted[place]
            if count in (0, 2) or (count == 1 and not agree(first, boards[at].solution)):
                yield at, f"{doubt}, and the rules that are known give {_SOLUTIONS[count]}"

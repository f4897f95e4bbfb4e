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
from factory.puzzle.written import GRIDS, symbols_of
from factory.reading.board import Board, Marks, agree
from factory.reading.chunks import Chunks
from factory.reading.clashes import find_clash, find_clashes
from factory.reading.faults import size_fault
from factory.reading.values.search import board_of

_CHECKED_AT_ONCE = 1024
_CLASSIC_MARKS = (BLANK + CLASSIC.symbols).encode()
_OUTCOMES = {  # by the number of solutions
    0: "give no solution",
    1: "give a solution other than its own",
    2: "give several solutions",
    -1: "leave it undecided",
}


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
        for at, doubt in () if bare else _doubts(chunk, records):
            records[at] = records[at]._replace(puzzle=None, reason=doubt)
        yield from records


def _bare_classics(source: str, boards: Sequence[Board]) -> list[Record]:
    """A short cut past `_record`, if all the boards are 9x9 clues and nothing more."""
    lines, clues, *others = zip(*boards, strict=True)
    defaults = zip(others, Board._field_defaults.values(), strict=True)
    if any(values.count(default) < len(boards) for values, default in defaults):
        return []
    marks = "".join(clues).encode(errors="replace")
    if set(map(len, clues)) != {CLASSIC.cells} or marks.translate(None, _CLASSIC_MARKS):
        return []
    puzzles = map(Puzzle, clues, repeat(CLASSIC))
    return list(map(Record, repeat(source), lines, puzzles, repeat(None)))


def _record(source: str, board: Board, asked: Kind) -> Record:
    puzzle, fault = None, board.fault
    try:
        puzzle = _puzzle(board.cells, board.kind, asked) if board.cells else None
    except FactoryError as error:
        fault = error
    name, reason = f"{source} [{board.part}]" if board.part else source, fault and str(fault)
    return Record(name, board.line, puzzle, reason, board.entries, board.candidates, board.order)


def _puzzle(cells: str, kind: Kind, asked: Kind) -> Puzzle:
    if asked != UNSAID:
        if kind == UNSAID and asked.grid and GRIDS[len(cells)].side != asked.grid.side:
            raise FactoryError(size_fault(len(cells), asked.grid))
        kind = kind.over(asked._replace(size=None) if kind.grid else asked)
    variant, layout = kind.settled(len(cells))
    is_clean = len(cells) == variant.cells and set(cells) <= {BLANK, *variant.symbols}
    return Puzzle(cells if is_clean else symbols_of(cells, variant), variant, layout)


def _doubts(boards: Sequence[Board], records: Sequence[Record]) -> Iterator[tuple[int, str]]:
    """The places of the doubtful records for which the solver cannot vouch, each with the reason.

    The rules that were read must give exactly one solution, and it must be the record's own.
    """
    doubted = [
        (at, record.puzzle, doubt)
        for at, (board, record) in enumerate(zip(boards, records, strict=True))
        if record.puzzle and (doubt := _doubt(board, record.puzzle))
    ]
    for places, stack in by_kind([puzzle for _, puzzle, _ in doubted]):
        from factory.engine.solving import solve_all  # which is slow to load

        solved = solve_all(stack)
        for place, count, first in zip(places, solved.counts, to_texts(solved.first), strict=True):
            at, _, doubt = doubted[place]
            if count != 1 or not agree(first, boards[at].solution):
                yield at, f"{doubt}, and the rules that are known {_OUTCOMES[max(count, -1)]}"


def _doubt(board: Board, puzzle: Puzzle) -> str | None:
    if board.prose and board.prose != rules_text(puzzle.variant):
        return f"the text of its rules, {shorten(board.prose, 200)!r}, is not read"
    return board.doubt

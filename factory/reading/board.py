"""What every reader hands back."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from factory.errors import FactoryError
from factory.puzzle.kind import UNSAID, Kind
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import BLANK, SYMBOLS, Variant
from factory.puzzle.written import BLANKS, GRIDS, as_text, is_missing, symbols_of
from factory.reading.clashes import find_clash
from factory.reading.faults import Aside, Unsupported, size_fault

Marks = tuple[frozenset[int], ...]

_DIGITS = {word: at for at, symbol in enumerate(SYMBOLS, 1) for word in (symbol, str(at))}


class Board(NamedTuple):
    """What stands at a line of a file: a character for each cell of a grid, or a fault, or both."""

    line: int
    cells: str | None
    fault: FactoryError | None = None
    kind: Kind = UNSAID
    entries: str | None = None
    candidates: Marks | None = None
    order: str | None = None
    part: str = ""  # the sheet, or the file in an archive
    doubt: str | None = None  # why it may have a rule that was not read
    prose: str | None = None  # its rules in words, which are a doubt unless they are our own
    solution: str | None = None  # its record's own, which the solver must find if there is doubt

    @classmethod
    def bad(cls, line: int, cause: str) -> "Board":
        return cls(line, None, FactoryError(cause))

    @property
    def grid(self) -> Variant | None:
        return GRIDS.get(len(self.cells or ""))

    @property
    def is_aside(self) -> bool:
        return isinstance(self.fault, Aside)

    @property
    def is_refused(self) -> bool:
        """Whether it is surely a puzzle, but one with a rule that cannot be read."""
        return isinstance(self.fault, Unsupported)

    @property
    def is_open(self) -> bool:
        """Whether it has cells to fill."""
        return BLANK in (self.cells or "")

    @property
    def is_sound(self) -> bool:
        """Whether it has clues, all of which fit its grid, and none of which clash."""
        clues = set(self.cells or "") - {BLANK}
        if not (clues and self.grid and clues <= set(self.grid.symbols)):
            return False
        return not find_clash(Puzzle(symbols_of(str(self.cells), self.grid), self.grid))

    def of_kind(self, kind: Kind) -> "Board":
        return self._replace(kind=self.kind.over(kind)) if kind != UNSAID else self


class Cell(NamedTuple):
    """A cell of a game in progress."""

    value: Any = None
    is_clue: bool = True
    marks: Iterable[int] = ()


def attempt(line: int, read: Callable[..., Board], *arguments: Any) -> Board:
    """The board that `read` gives. If it cannot, that is this line's fault and the file goes on."""
    try:
        return read(*arguments)._replace(line=line)
    except FactoryError as fault:
        return Board(line, None, fault.with_traceback(None))


def grid_with(count: int, expected: Variant | None = None) -> Variant:
    if expected and count in (expected.cells, expected.side**2):
        return expected
    if count not in GRIDS:
        raise FactoryError(size_fault(count, expected))
    return GRIDS[count]


def position(cells: Sequence[Cell], kind: Kind = UNSAID) -> Board:
    """Only the clues are the puzzle; the player's entries and marks are kept beside them."""
    grid = grid_with(len(cells), kind.grid)
    symbols = symbols_of([cell.value for cell in cells], grid)
    if len(cells) > grid.cells:
        cells = [cells[grid.side * row + column] for row, column in grid.places]
    pairs = list(zip(symbols, cells, strict=True))
    clues = "".join(symbol if cell.is_clue else BLANK for symbol, cell in pairs)
    marks = tuple(frozenset(cell.marks if symbol == BLANK else ()) for symbol, cell in pairs)
    for at, digits in enumerate(marks):
        if digits and max(digits) > grid.size:
            name = grid.cell_name(at)
            raise FactoryError(f"the pencil mark {max(digits)} at {name} is too large")
    return with_entries(Board(0, clues, None, kind, None, marks if any(marks) else None), symbols)


def with_entries(board: Board, state: str | None) -> Board:
    """With what a later state of the game has added to the clues."""
    if not board.cells or not state or len(state) != len(board.cells):
        return board
    pairs = zip(board.cells, state, strict=True)
    entries = "".join(symbol if clue == BLANK else BLANK for clue, symbol in pairs)
    return board._replace(entries=entries if entries.strip(BLANK) else None)


def agree(one: str | None, other: str | None) -> bool:
    """Whether no cell has different digits in two grids."""
    pairs = zip(one or "", other or "", strict=False)
    return all(mine == theirs or BLANK in (mine, theirs) for mine, theirs in pairs)


def digits_in(marks: Any) -> list[int]:
    """Pencil marks, from a list of them or from their symbols in a row."""
    items = marks if isinstance(marks, list | tuple) else as_text(marks) * (not is_missing(marks))
    words = (as_text(item).upper() for item in items)
    return [_DIGITS[word] for word in words if word in _DIGITS]


def is_blank(value: Any) -> bool:
    return is_missing(value) or as_text(value) in set(BLANKS)

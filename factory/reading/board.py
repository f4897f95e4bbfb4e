"""What every reader hands back."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from factory.errors import FactoryError
from factory.puzzle.kind import UNSAID, Kind
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import BLANK, CLASSIC, SYMBOLS, Variant
from factory.puzzle.written import BLANKS, as_text, grid_of, is_missing, symbols_of
from factory.reading.clashes import find_clash
from factory.reading.faults import size_fault

Marks = tuple[frozenset[int], ...]

_DIGITS = {word: at for at, symbol in enumerate(SYMBOLS, 1) for word in (symbol, str(at))}


class Board(NamedTuple):
    """What stands at a line of a file: a character for each cell of a grid, or a fault, or both."""

    line: int
    cells: str = ""
    fault: FactoryError | None = None
    kind: Kind = UNSAID
    entries: str | None = None
    candidates: Marks | None = None
    order: str | None = None
    part: str = ""  # the sheet, or the file in an archive
    doubt: str | None = None  # why it may have a rule that was not read
    prose: str | None = None  # its rules in words, which are a doubt unless they are our own
    solution: str = ""  # its record's own, which the solver must find if there is doubt

    @classmethod
    def bad(cls, line: int, cause: str | FactoryError) -> "Board":
        return cls(line, "", FactoryError(cause) if isinstance(cause, str) else cause)

    @classmethod
    def empty(cls, line: int, kind: Kind) -> "Board":
        """That of a record that gives only its cages or constraints."""
        return cls(line, BLANK * (kind.grid or CLASSIC).cells)

    @property
    def grid(self) -> Variant | None:
        return _grid(self.cells, None if self.kind is UNSAID else self.kind.grid)

    @property
    def is_open(self) -> bool:
        """Whether it has cells to fill."""
        return BLANK in self.cells

    @property
    def is_sound(self) -> bool:
        """Whether it has clues, all of which fit its grid, and none of which clash."""
        clues, grid = set(self.cells) - {BLANK}, self.grid
        if not (clues and grid and clues <= set(grid.symbols)):
            return False
        return not find_clash(Puzzle(symbols_of(self.cells, grid), grid))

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
        board = read(*arguments)
    except FactoryError as fault:
        return Board.bad(line, fault.with_traceback(None))
    return board if board.line == line else board._replace(line=line)


def _grid(cells: Sequence[Any], expected: Variant | None) -> Variant | None:
    fits = expected and len(cells) in (expected.cells, expected.side**2)
    return expected if fits else grid_of(cells)


def grid_with(cells: Sequence[Any], expected: Variant | None = None) -> Variant:
    if not (grid := _grid(cells, expected)):
        raise FactoryError(size_fault(len(cells), expected))
    return grid


def position(cells: Sequence[Cell], kind: Kind = UNSAID) -> Board:
    """Only the clues are the puzzle; the player's entries and marks are kept beside them."""
    values = [cell.value for cell in cells]
    symbols = symbols_of(values, grid := grid_with(values, kind.grid))
    if len(cells) > grid.cells:
        cells = [cells[grid.side * row + column] for row, column in grid.places]
    pairs = list(zip(symbols, cells, strict=True))
    clues = "".join(symbol if cell.is_clue else BLANK for symbol, cell in pairs)
    marks = tuple(frozenset(cell.marks if symbol == BLANK else ()) for symbol, cell in pairs)
    for at, mark in ((at, it) for at, own in enumerate(marks) for it in own if it > grid.size):
        raise FactoryError(f"the pencil mark {mark} at {grid.cell_name(at)} is too large")
    return with_entries(Board(0, clues, None, kind, None, marks if any(marks) else None), symbols)


def with_entries(board: Board, state: str) -> Board:
    """With what a later state of the game has added to the clues."""
    if len(state) != len(board.cells):
        return board
    pairs = zip(board.cells, state, strict=True)
    entries = "".join(symbol if clue == BLANK else BLANK for clue, symbol in pairs)
    return board._replace(entries=entries if entries.strip(BLANK) else None)


def agree(one: str, other: str | None) -> bool:
    """Whether no cell has different digits in two grids."""
    return all(pair[0] == pair[1] or BLANK in pair for pair in zip(one, other or "", strict=False))


def digits_in(marks: Any) -> list[int]:
    """Pencil marks, from a list of them or from their symbols in a row."""
    items = marks if isinstance(marks, list | tuple) else as_text(marks) * (not is_missing(marks))
    return [_DIGITS[word] for item in items if (word := as_text(item).upper()) in _DIGITS]


def is_blank(value: Any) -> bool:
    return is_missing(value) or as_text(value) in set(BLANKS)

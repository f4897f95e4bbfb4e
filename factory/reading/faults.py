"""What can be wrong with a record. A fault that other code must recognise has a type."""

from typing import Any

from factory.errors import FactoryError
from factory.puzzle.kind import count_fault, grid_name
from factory.puzzle.variant import CLASSIC, SIZES, Variant
from factory.puzzle.written import GRIDS, quoted
from factory.words import counted

ONLY_SOLUTION = "a solution, with no puzzle beside it"
ROUNDED = (
    "a number that a spreadsheet has rounded to 15 digits, so the puzzle is lost;"
    " go back to the original, and keep its column as text"
)


class BadGrid(FactoryError):
    """Rows that make no puzzle. They may be a map of the cages of the puzzle above them."""


class StrangeCell(BadGrid):
    """A grid of the right size, with a cell that is no digit and no blank."""


class LostLink(FactoryError):
    """A link that does not hold its puzzle, which is no loss if the puzzle stands beside it."""

    def __init__(self) -> None:
        super().__init__(
            "a link that does not hold its puzzle in a form that can be read;"
            " use the long link of SudokuPad or f-puzzles"
        )


class Unsupported(FactoryError):
    """A rule or a drawing that cannot be read."""


class Aside(FactoryError):
    """Lines that are no puzzle, but say of a neighbour what these fields of a record would."""

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__("a map of regions or cages, with no puzzle beside it")
        self.fields = fields


def lacking(rule: object) -> Unsupported:
    return Unsupported(f"the rule {quoted(rule)} is not supported")


def drawn(key: str) -> Unsupported:
    return Unsupported(f"the drawing {quoted(key)} may be a rule, and is not supported")


def size_fault(count: int, expected: Variant | None) -> str:
    """What to say of a board with `count` cells. With no size expected, one may be near."""
    expected = expected or next((it for n, it in GRIDS.items() if abs(n - count) < 3), CLASSIC)
    if GRIDS.get(count, expected) != expected:
        return f"{count} cells, as in {_other_grid(GRIDS[count], expected)}"
    return count_fault(count, expected)


def shape_fault(rows: int, columns: int, expected: Variant) -> str:
    """What to say of a board whose rows are of one length, but not the right one."""
    if rows != columns:
        return f"{counted(rows, 'row')} of {counted(columns, 'cell')}, which is not a square grid"
    if rows * rows in GRIDS:
        return _other_grid(GRIDS[rows * rows], expected)
    return f"a grid of {rows}x{rows}; the sizes are {', '.join(map(str, SIZES))}"


def _other_grid(grid: Variant, expected: Variant) -> str:
    flag = f"--variant {grid.name}" if grid.rules else f"--size {grid.size}"
    return (
        f"a grid of {grid_name(grid)}, where {grid_name(expected)} is expected;"
        f" give {flag}, or have each record name its size"
    )

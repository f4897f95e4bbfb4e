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


class BrokenFile(FactoryError):
    """A file that cannot be read past a line."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


class StrangeCell(FactoryError):
    """A grid of the right size, with a cell that is no digit and no blank."""


class LostLink(FactoryError):
    """A link that does not hold its puzzle, which is no loss if the puzzle stands beside it."""


class Unsupported(FactoryError):
    """A rule or a drawing that cannot be read."""


class Aside(FactoryError):
    """Lines that are no puzzle, but say of a neighbour what these fields of a record would."""

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__("a map of regions or cages, with no puzzle beside it")
        self.fields = fields


def lacking(rule: object) -> Unsupported:
    return Unsupported(f"the rule {quoted(rule)} is not supported")


def size_fault(count: int, expected: Variant | None) -> str:
    """What to say of a board with `count` cells. With no size expected, one may be near."""
    expected = expected or next((it for n, it in GRIDS.items() if abs(n - count) < 3), CLASSIC)
    if (grid := GRIDS.get(count, expected)) == expected:
        return count_fault(count, expected)
    flag = f"--variant {grid.name}" if grid.rules else f"--size {grid.size}"
    return (
        f"{count} cells, as in a grid of {grid_name(grid)}, where {grid_name(expected)} is"
        f" expected; give {flag}, or have each record name its size"
    )


def shape_fault(rows: int, columns: int, expected: Variant) -> str:
    """What to say of a board whose rows are of one length, but not the right one."""
    if rows != columns:
        return f"{counted(rows, 'row')} of {counted(columns, 'cell')}, which is not a square grid"
    unknown = f"a grid of {rows}x{rows}; the sizes are {', '.join(map(str, SIZES))}"
    return size_fault(rows * rows, expected) if rows * rows in GRIDS else unknown

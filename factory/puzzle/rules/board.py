"""The empty grid that constraints are drawn on."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

Cells = tuple[int, ...]
Place = tuple[int, int]  # a row and a column, from 0
Point = tuple[float, float]  # likewise, in cells from the grid's top left corner


class House(NamedTuple):
    """Cells that hold each digit once."""

    kind: str  # box, region, row, column, or a kind that a rule adds
    number: int  # from 1; a line has the number that is in its cells' names
    cells: Cells
    grid: str = ""  # which one, on a board of several
    shaded: bool = False

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}" + (f" of the {self.grid} grid" if self.grid else "")


class Board:
    """Cells and their houses. Get one from `Variant.board`."""

    def __init__(self, size: int, places: Sequence[Place], houses: Sequence[House]) -> None:
        self.size, self.places, self.houses = size, places, houses
        self.cell_at = {place: cell for cell, place in enumerate(places)}

    @cached_property
    def box_of(self) -> dict[int, int]:
        """For each cell, the number of its box or region."""
        boxes = (house for house in self.houses if house.kind in ("box", "region"))
        return {cell: box.number for box in boxes for cell in box.cells}

    @cached_property
    def peers(self) -> list[set[int]]:
        """For each cell, the others in its houses."""
        found: list[set[int]] = [set() for _ in self.places]
        for house in self.houses:
            for cell in house.cells:
                found[cell].update(house.cells)
        return [mates - {cell} for cell, mates in enumerate(found)]

    @cached_property
    def cell_named(self) -> dict[str, int]:
        return {self.name(cell): cell for cell in range(len(self.places))}

    def name(self, cell: int) -> str:
        row, column = self.places[cell]
        return f"r{row + 1}c{column + 1}"

    def step(self, start: int, end: int) -> Place:
        """The rows and the columns from one cell to another."""
        (top, left), (bottom, right) = self.places[start], self.places[end]
        return bottom - top, right - left

    def ray(self, start: int, step: Place) -> Cells:
        """The cells met by repeating a step, from this one to the edge."""
        (row, column), cells = self.places[start], []
        while (row, column) in self.cell_at:
            cells.append(self.cell_at[row, column])
            row, column = row + step[0], column + step[1]
        return tuple(cells)

    def pairs(self, steps: Sequence[Place]) -> list[Cells]:
        """Every two cells that are one of these steps apart."""
        return [
            (cell, self.cell_at[row + down, column + across])
            for cell, (row, column) in enumerate(self.places)
            for down, across in steps
            if (row + down, column + across) in self.cell_at
        ]

    def is_connected(self, cells: Sequence[int]) -> bool:
        """Whether the cells hang together by their edges."""
        reached, left = [self.places[cells[0]]], {self.places[cell] for cell in cells[1:]}
        for row, column in reached:
            near = left & {
                (row - 1, column),
                (row + 1, column),
                (row, column - 1),
                (row, column + 1),
            }
            reached += near
            left -= near
        return not left

    def centre(self, *cells: int) -> Point:
        """The middle of a cell, of the edge between two, or of the corner among four."""
        rows, columns = zip(*(self.places[cell] for cell in cells), strict=True)
        return sum(rows) / len(cells) + 0.5, sum(columns) / len(cells) + 0.5

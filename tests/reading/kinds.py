"""A puzzle and a solution of every size and rule. They do not clash, but need not be unique."""

import random

from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import SIZES, SYMBOLS, Variant
from factory.puzzle.written import SEVERAL

REGIONS = "1112132233243444"
CAGES = (
    "3=r1c1+r1c2 7=r1c3+r1c4 5=r2c1+r3c1 7=r2c2+r2c3+r2c4 8=r3c2+r3c3+r3c4 7=r4c1+r4c2 3=r4c3+r4c4"
)
JIGSAW = Puzzle("1..4........4...", regions=REGIONS)
KILLER = Puzzle(cages=CAGES)
DIAGONAL = Puzzle("12......4......2", variant="x")
WINDOKU = Puzzle("123456789" + "." * 72, variant="windoku")
SAMURAI = Variant.of(name="samurai")
GRIDS = [*map(Variant.of, SIZES), *SEVERAL]


def solution_of(grid, seed=0):
    height, width = grid.box_shape
    symbols = random.Random(seed).sample(grid.symbols, grid.size)
    return "".join(
        symbols[(row % height * width + row // height + column) % grid.size]
        for row, column in grid.places
    )


def puzzle_of(grid, seed=0):
    chance = random.Random(seed)
    cells = (cell if chance.random() < 0.55 else "." for cell in solution_of(grid, seed))
    return Puzzle("".join(cells), grid)


def rows_of(clues, grid, blank=".", gap=" ", symbols=SYMBOLS):
    written = dict(zip(SYMBOLS, symbols, strict=False)) | {".": blank}
    cells = dict(zip(grid.places, clues, strict=True))
    return [
        [written[cells[row, at]] if (row, at) in cells else gap for at in range(grid.side)]
        for row in range(grid.side)
    ]

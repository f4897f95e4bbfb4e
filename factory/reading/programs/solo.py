"""The game ids of Simon Tatham's Solo: `PARAMS:GIVENS[,REGIONS][,CAGES,SUMS]`."""

import re

from factory.errors import FactoryError
from factory.puzzle.kind import Kind, count_fault
from factory.puzzle.layout import Cage, groups
from factory.puzzle.variant import CLASSIC, Variant
from factory.reading.board import Board, Cell, position

GAME_ID = (
    r"(?<![\w.])(?P<shape>[2-6]x[2-6]|\d\d?(?:x1|(?=[xk]*j)))(?P<rules>[jxk]{0,3})(?:[amrd][a-z0-9]{0,6})?"
    r":(?P<parts>(?=[0-9_]*[a-wyz])(?=[a-z_,]*\d)[0-9a-z_]+(?:,[0-9a-z_]{4,}){0,3})(?![\w.])"
)
_RUNS = "_abcdefghijklmnopqrstuvwxyz"


def read_game_id(found: re.Match[str]) -> Board:
    height, width = map(int, f"{found['shape']}x1".split("x")[:2])
    grid, flags = Variant.of(height * width), found["rules"] + "j" * (width == 1)
    givens, *parts = found["parts"].split(",")
    if len(parts) < ("j" in flags) + 2 * ("k" in flags):
        raise FactoryError("a Solo game id that is cut short")
    cells, cages = list(map(Cell, _numbers(givens, grid))), []
    regions = _areas(parts.pop(0), grid) if "j" in flags else None
    if not regions and (height, width) != grid.box_shape:  # upright boxes, where ours lie flat
        regions = [row // height * grid.size + column // width for row, column in grid.places]
    if "k" in flags:
        sums, areas = _numbers(parts[1], grid), groups(_areas(parts[0], grid))
        cages = [Cage(area, sum(sums[cell] for cell in area)).text(grid) for area in areas]
    named = Kind(variant="x" if "x" in flags else CLASSIC.name)
    return position(cells, Kind.of(grid.size, None, regions, cages).over(named))


def _numbers(text: str, grid: Variant) -> list[int]:
    """A number is a cell, and a letter a run of blanks."""
    words = re.findall("[0-9]{1,3}|[a-z]", text)
    cells = [it for word in words for it in ([0] * _RUNS.find(word) or [int(word)])]
    if len(cells) != grid.cells:
        raise FactoryError(f"a Solo game id with {count_fault(len(cells), grid)}")
    return cells


def _areas(text: str, grid: Variant) -> list[int]:
    """A label for each cell, from the walls: first between columns, then between rows.

    A letter is a run of open edges and then a wall; `z` is as long as `y`, with no wall.
    """
    board, labels = grid.board(), list(range(grid.cells))
    edges = board.pairs([(0, 1)]) + sorted(board.pairs([(1, 0)]), key=lambda it: it[0] % grid.size)
    walls = "".join(" " * 25 if it == "z" else " " * _RUNS.find(it) + "|" for it in text)
    if len(walls) != len(edges) + 1:
        raise FactoryError("a Solo game id whose borders do not fit its grid")
    for one, other in (edge for edge, wall in zip(edges, walls, strict=False) if wall == " "):
        labels = [labels[one] if label == labels[other] else label for label in labels]
    return labels

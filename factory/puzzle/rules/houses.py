"""Rules that add houses, or give each puzzle its own."""

from collections.abc import Iterable, Iterator, Sequence

from factory.puzzle.rules.board import Cells, House
from factory.puzzle.rules.rule import Rule

BOX_HEIGHTS = {4: 2, 6: 2, 8: 2, 9: 3, 10: 2, 12: 3, 16: 4, 25: 5}  # by size


def _block(size: int, rows: Iterable[int], columns: Sequence[int]) -> Cells:
    return tuple(size * row + column for row in rows for column in columns)


def _diagonals(size: int) -> Iterator[House]:
    rising = tuple(size * row + size - 1 - row for row in range(size))
    yield House("diagonal", 1, rising, shaded=True)
    yield House("diagonal", 2, tuple(range(0, size * size, size + 1)), shaded=True)


def _windows(size: int) -> Iterator[House]:
    """The four windows, and the five houses that they imply.

    Three rows hold each digit three times, and two windows take two; so the rest is a house.
    """
    near, far, rest = (1, 2, 3), (5, 6, 7), (0, 4, 8)
    drawn = [(near, near), (near, far), (far, near), (far, far)]
    implied = [(rest, near), (rest, far), (near, rest), (far, rest), (rest, rest)]
    for kind, blocks in (("window", drawn), ("hidden window", implied)):
        for number, (rows, columns) in enumerate(blocks, 1):
            yield House(kind, number, _block(size, rows, columns), shaded=blocks is drawn)


def _groups(size: int) -> Iterator[House]:
    """For each place in a box, that cell of every box."""
    height, width = BOX_HEIGHTS[size], size // BOX_HEIGHTS[size]
    for place in range(size):
        rows, columns = range(place // width, size, height), range(place % width, size, width)
        yield House("group", place + 1, _block(size, rows, columns))


X = Rule(
    tuple(BOX_HEIGHTS),
    _diagonals,
    aliases=("diagonal", "diagonals"),
    switches=("diagonal+", "diagonal-"),
    ipuz="diagonalsudoku",
)
WINDOKU = Rule((9,), _windows, aliases=("hyper", "window", "windows"), ipuz="hypersudoku")
JIGSAW = Rule(
    (4, 6, 8, 9, 10, 12), needs="regions", aliases=("irregular", "squiggly"), ipuz="jigsawsudoku"
)
DISJOINT = Rule(
    houses=_groups,
    excludes=("jigsaw",),
    aliases=("disjoint-groups", "disjoint-sets", "offset"),
    switches=("disjointgroups",),
)

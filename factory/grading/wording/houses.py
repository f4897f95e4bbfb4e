"""The houses that a reader may not think of: why cells see each other, and why one is a house."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from factory.phrases.phrasebook import Phrase, say
from factory.puzzle.layout import Layout
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import House, Variant

_LINES = ("row", "column")
_OBVIOUS = ("box", "region", *_LINES)


def houses_of(puzzle: Puzzle) -> tuple[House, ...]:
    """What the grader's house numbers stand for: the puzzle's houses, and then its cages."""
    return _tables(puzzle.variant, puzzle.layout).houses


def shared(puzzle: Puzzle, cell: int, others: Iterable[int]) -> list[int]:
    """The houses and cages that a cell shares with any of some others, the plainest first."""
    around = _tables(puzzle.variant, puzzle.layout).around
    return sorted({house for other in others for house in around[cell] & around[other]})


def sees(puzzle: Puzzle, cell: int, other: int) -> bool:
    return other in peers(puzzle, cell)


def peers(puzzle: Puzzle, cell: int) -> frozenset[int]:
    """The cells that cannot hold the same digit as this one."""
    return _tables(puzzle.variant, puzzle.layout).peers[cell]


def houses_around(puzzle: Puzzle, cell: int) -> list[tuple[int, House]]:
    """Those of a cell that hold every digit, with their numbers."""
    houses, around, _ = _tables(puzzle.variant, puzzle.layout)
    return [(number, houses[number]) for number in around[cell] if houses[number].kind != "cage"]


class _Tables(NamedTuple):
    houses: tuple[House, ...]
    around: list[set[int]]  # [cell]: the numbers of its houses
    peers: list[frozenset[int]]  # [cell]


@lru_cache(maxsize=16)
def _tables(variant: Variant, layout: Layout) -> _Tables:
    cages = (House("cage", number, cage.cells) for number, cage in enumerate(layout.cages, 1))
    houses = (*variant.houses(layout.regions), *cages)
    around: list[set[int]] = [set() for _ in range(variant.cells)]
    for number, house in enumerate(houses):
        for cell in house.cells:
            around[cell].add(number)
    seen = [frozenset().union(*(houses[number].cells for number in own)) for own in around]
    return _Tables(houses, around, [cells - {cell} for cell, cells in enumerate(seen)])


def sightings(puzzle: Puzzle, cells: Sequence[int], others: Sequence[int]) -> list[Phrase]:
    """For cells that each see all the others, how they do where no box or line shows it."""
    if not puzzle.variant.rules:
        return []
    houses = houses_of(puzzle)
    through: dict[int, set[int]] = {}
    for cell, other in itertools.product(cells, others):
        house = shared(puzzle, cell, [other])[0]
        if houses[house].kind not in _OBVIOUS:
            through.setdefault(house, set()).update((cell, other))
    return [say("sighting", cells=sorted(seen), house=house) for house, seen in through.items()]


def hidden_windows(puzzle: Puzzle, numbers: Iterable[int]) -> Iterator[Phrase]:
    """For each of these houses that is drawn nowhere: where it lies, and why it is a house."""
    houses = houses_of(puzzle)
    for number in numbers:
        if houses[number].kind == "hidden window":
            rows, columns = (_crossing(houses, houses[number], kind) for kind in _LINES)
            yield say("hidden-window-place", house=number, row_lines=rows, column_lines=columns)
            for lines in rows, columns:
                if len(takers := _windows_within(houses[:number], lines)) == len(lines) - 1:
                    yield say("hidden-window-proof", lines=lines, houses=takers)
                    break


def _crossing(houses: Sequence[House], window: House, kind: str) -> list[int]:
    return [
        number
        for number, line in enumerate(houses)
        if line.kind == kind and not {*line.cells}.isdisjoint(window.cells)
    ]


def _windows_within(houses: Sequence[House], lines: list[int]) -> list[int]:
    cells = {cell for line in lines for cell in houses[line].cells}
    return [
        number
        for number, house in enumerate(houses)
        if house.kind.endswith("window") and cells.issuperset(house.cells)
    ]

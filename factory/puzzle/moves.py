"""The moves that keep a kind's rules, and so turn a puzzle into an equivalent one."""

from collections.abc import Iterator
from functools import cache
from random import Random

from factory.puzzle.layout import Cage, Layout
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import type_of
from factory.puzzle.rules.rule import Labels
from factory.puzzle.variant import Cells, Place, Variant

_STEPS_A_MOVE = 30  # enough to shuffle well


def disguise(puzzle: Puzzle, chance: Random) -> Puzzle:
    """A random equivalent: turned, with lines swapped and digits relabelled as its rules allow."""
    variant, choices = puzzle.variant, moves(puzzle.variant)
    image, layout = tuple(range(variant.cells)), puzzle.layout
    for _ in range(_STEPS_A_MOVE * len(choices) + chance.randrange(2)):
        move = chance.choice(choices)
        moved = moved_layout(layout, move)
        if all(
            map(variant.board().is_connected, (*moved.regions, *(c.cells for c in moved.cages)))
        ):
            image, layout = tuple(move[cell] for cell in image), moved
    clues = "".join(clue for _, clue in sorted(zip(image, puzzle.clues, strict=True)))
    symbols = labels = variant.symbols
    if variant.labels == Labels.FREE:
        labels = "".join(chance.sample(symbols, variant.size))
    elif variant.labels >= Labels.MIRRORED and chance.randrange(2):
        labels, layout = symbols[::-1], mirrored_layout(layout, variant.size)
    return Puzzle(clues.translate(str.maketrans(symbols, labels)), variant, layout)


@cache
def turns(variant: Variant) -> tuple[Cells, ...]:
    """For a modern kind, every move: those of the eight turns and reflections that keep it."""
    found = [tuple(range(variant.cells))]
    for known in found:
        found += {tuple(move[cell] for cell in known) for move in moves(variant)} - {*found}
    return tuple(sorted(found))


@cache
def moves(variant: Variant) -> tuple[Cells, ...]:
    """Where each of some simple moves takes each cell. They keep all houses but a jigsaw's regions.

    A move may still break a particular puzzle's regions or cages into pieces.
    """
    fixed = variant.houses()[variant.size * variant.has_regions :]
    houses = {(frozenset(house.cells), house.shaded) for house in fixed}
    found = []
    for places in _candidates(variant):
        move = tuple(variant.cell_at.get(place, -1) for place in places)
        if all((frozenset(move[c] for c in cells), shaded) in houses for cells, shaded in houses):
            found.append(move)
    return tuple(dict.fromkeys(found))


def _candidates(variant: Variant) -> Iterator[list[Place]]:
    """Reflections; then swaps of rows, of columns or of both, across the board or in one grid.

    A swap changes which cells touch, so the modern rules allow none.
    """
    places, last = variant.places, variant.side - 1
    yield [(column, row) for row, column in places]
    yield [(last - row, column) for row, column in places]
    yield [(row, last - column) for row, column in places]
    for swap in () if variant.is_modern else _swaps(variant):
        swapped = [(swap.get(row, row), swap.get(column, column)) for row, column in places]
        yield swapped
        for start, end in ((0, last), (0, last // 2), (last // 2, last)):
            within = range(start, end + 1)
            yield [(swap.get(r, r) if c in within else r, c) for r, c in places]
            yield [(r, swap.get(c, c) if r in within else c) for r, c in places]


def _swaps(variant: Variant) -> Iterator[dict[int, int]]:
    """Of two nearby runs of lines: alone, and with the mirror image that diagonals call for."""
    last = variant.side - 1
    for width in sorted({1, *variant.box_shape}):
        for gap in (width, 2 * width):
            for first in range(0, variant.side - gap - width + 1, width):
                swap = {line: line + gap for line in range(first, first + width)}
                swap |= {other: line for line, other in swap.items()}
                yield swap
                yield swap | {last - line: last - other for line, other in swap.items()}


def moved_layout(layout: Layout, move: Cells) -> Layout:
    def moved(cells: Cells) -> Cells:
        return tuple(move[cell] for cell in cells)

    return Layout(
        tuple(sorted(tuple(sorted(moved(region))) for region in layout.regions)),
        tuple(sorted(Cage(tuple(sorted(moved(cells))), total) for cells, total in layout.cages)),
        tuple(it._replace(cells=moved(it.cells)) for it in layout.constraints),
    )


def mirrored_layout(layout: Layout, size: int) -> Layout:
    """The layout that goes with turning each digit d into size + 1 - d."""
    return Layout(
        layout.regions,
        tuple(Cage(cells, (size + 1) * len(cells) - total) for cells, total in layout.cages),
        tuple(type_of(it.kind).mirrored(it, size) for it in layout.constraints),
    )

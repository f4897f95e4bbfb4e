"""The symmetries that a pattern of clues can have."""

from collections.abc import Callable
from functools import cache

from factory.puzzle.variant import BLANK, CLASSIC, Cells, Place, Variant

_Move = Callable[[int, int, int], Place]  # from a row, a column and the number of the last line

# The moves that generate each symmetry, from the poorest to the richest.
_MOVES: dict[str, tuple[_Move, ...]] = {
    "none": (),
    "antidiagonal": (lambda row, column, last: (last - column, last - row),),
    "diagonal": (lambda row, column, _: (column, row),),
    "flip": (lambda row, column, last: (last - row, column),),
    "mirror": (lambda row, column, last: (row, last - column),),
    "rotate180": (lambda row, column, last: (last - row, last - column),),
    "rotate90": (lambda row, column, last: (column, last - row),),
}
_MOVES["dihedral"] = _MOVES["rotate90"] + _MOVES["diagonal"]
POOREST_FIRST = tuple(_MOVES)
SYMMETRIES = (
    "none",
    "rotate180",
    "rotate90",
    "mirror",
    "flip",
    "diagonal",
    "antidiagonal",
    "dihedral",
)


@cache
def suits(symmetry: str, variant: Variant) -> bool:
    """Whether the board itself has a symmetry, as one of several grids may not."""
    last, places = variant.side - 1, set(variant.places)
    return all(move(*place, last) in places for move in _MOVES[symmetry] for place in places)


@cache
def images(symmetry: str, variant: Variant = CLASSIC) -> tuple[Cells, ...]:
    """For each move that generates a symmetry, where it takes each cell."""
    return tuple(
        tuple(variant.cell_at[move(*place, variant.side - 1)] for place in variant.places)
        for move in _MOVES[symmetry]
    )


@cache
def orbits(symmetry: str, variant: Variant = CLASSIC) -> tuple[Cells, ...]:
    """The orbits of a symmetry, in the order of their first cells."""
    found = set()
    for first in range(variant.cells):
        orbit = [first]
        for cell in orbit:
            orbit.extend({image[cell] for image in images(symmetry, variant)} - set(orbit))
        found.add(tuple(sorted(orbit)))
    return tuple(sorted(found))


@cache
def possible_clue_counts(symmetry: str, variant: Variant = CLASSIC) -> frozenset[int]:
    """The numbers of clues that a puzzle can have and whole orbits can add up to."""
    sums = {0}
    for orbit in orbits(symmetry, variant):
        sums |= {total + len(orbit) for total in sums}
    return frozenset(total for total in sums if variant.fewest_clues <= total < variant.cells)


def has_symmetry(clues: str, symmetry: str, variant: Variant = CLASSIC) -> bool:
    """Whether the pattern of clues is unchanged by the symmetry."""
    return suits(symmetry, variant) and all(
        len({clues[cell] == BLANK for cell in orbit}) == 1 for orbit in orbits(symmetry, variant)
    )


def richest_symmetry(clues: str, variant: Variant = CLASSIC) -> str:
    return next(name for name in reversed(_MOVES) if has_symmetry(clues, name, variant))

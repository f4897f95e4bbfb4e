"""What makes overlapping grids one puzzle rather than several: none can be solved by itself.

Two digits can be swapped around a *ring* of their cells without upsetting one grid's houses. Leave
such a ring blank and that grid has a second solution, whatever else is given. If the ring passes
through cells that the grid shares, another grid can still tell the two apart.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from factory.puzzle.stack import Digits
from factory.puzzle.symmetry import orbits
from factory.puzzle.variant import Cells, Variant


def loosen_grids(variant: Variant, grids: Digits, symmetry: str) -> None:
    """In each full grid, blank the orbits of every grid's smallest ring."""
    orbit_of = {cell: orbit for orbit in orbits(symmetry, variant) for cell in orbit}
    for grid in grids:
        digits = grid.tolist()
        for shared, houses in _grids(variant):
            ring = _smallest_ring(digits, shared, houses)
            grid[[mate for cell in ring for mate in orbit_of[cell]]] = 0


@cache
def _grids(variant: Variant) -> list[tuple[Cells, list[Cells]]]:
    """For each grid, the cells of its most shared box, and its houses."""
    lines, houses = range(variant.size), [house.cells for house in variant.houses()]
    grids = [
        {variant.cell_at[top + row, left + column] for row in lines for column in lines}
        for top, left in variant.grids.values()
    ]
    shares = {house: sum(cells.issuperset(house) for cells in grids) for house in houses}
    owned = [list(filter(cells.issuperset, houses)) for cells in grids]
    return [(max(own, key=shares.__getitem__), own) for own in owned]


def _smallest_ring(digits: Sequence[int], shared: Cells, houses: list[Cells]) -> set[int]:
    places = [{digits[cell]: cell for cell in house} for house in houses]
    places_around: dict[int, list[dict[int, int]]] = {}
    for house, where in zip(houses, places, strict=True):
        for cell in house:
            places_around.setdefault(cell, []).append(where)

    def ring_through(first: int, second: int) -> set[int]:
        ring, both = [first], digits[first] + digits[second]
        for cell in ring:
            ring += {where[both - digits[cell]] for where in places_around[cell]}.difference(ring)
        return set(ring)

    return min((ring_through(*pair) for pair in combinations(shared, 2)), key=len)

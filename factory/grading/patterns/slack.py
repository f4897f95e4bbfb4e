"""A quick test of where any subset or fish could be, so that the searches skip the rest.

The solution pairs the open cells of a house with its missing digits. Draw an arrow from each cell's
own digit to each of its candidates. A naked set is then a group of digits that no arrow leaves, a
hidden set one that no arrow enters, and what either removes is an arrow with no way back. A digit's
rows and columns pair up likewise, and there such a group is a fish.
"""

import numpy as np

from factory.compiled import lanes
from factory.compiled.bits import lowest
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import MOST_GRIDS, ROW, Geometry
from factory.grading.board.marks import Marks


class Scope(Record):
    """Where to look for subsets and fish."""

    count: int
    houses: Ints = array("houses")
    digits: Ints = array(MOST_GRIDS)  # [grid]
    # The graphs are worked on side by side, one to a vector lane: the houses, then the digits.
    heads: Ints = array(
        "houses", lanes.LANES, of=np.uint32
    )  # [block and tail, lane]: where it leads


@kernel
def look_everywhere(marks: Marks, scope: Scope) -> None:
    geo = geometry_of(marks)
    scope.count = geo.houses
    for house in range(geo.houses):
        scope.houses[house] = house
    for grid in range(geo.grids):
        scope.digits[grid] = geo.all_digits


@kernel
def find_slack(marks: Marks, scope: Scope) -> None:
    """Keep to the houses that may hold a fruitful subset, and the digits that may have a fish."""
    geo = geometry_of(marks)
    for house in range(geo.houses):
        for position in range(geo.size):
            cell = geo.cell_at[house, position]
            _draw(geo, scope, house, marks.solution[cell], marks.candidates[cell])
    scope.count = 0
    for grid in range(geo.grids):
        scope.digits[grid] = 0
        for line in range(geo.size):
            row = geo.first_line[grid, ROW] + line
            for column in range(geo.size):
                digit = marks.solution[geo.cell_at[row, column]]
                graph = geo.houses + grid * geo.size + digit
                _draw(geo, scope, graph, column, marks.places[row, digit])
    end = geo.houses + geo.grids * geo.size
    for first in range(0, end, lanes.LANES):
        graphs = _with_one_way_arrows(scope.heads, first // lanes.LANES * geo.size, geo.size)
        graphs &= (1 << min(lanes.LANES, end - first)) - 1
        while graphs:
            graph = first + lowest(graphs)
            graphs &= graphs - 1
            if graph < geo.houses:
                scope.houses[scope.count] = graph
                scope.count += 1
            else:
                grid, digit = divmod(graph - geo.houses, geo.size)
                scope.digits[grid] |= 1 << digit


@inline_kernel
def _draw(geo: Geometry, scope: Scope, graph: int, tail: int, heads: int) -> None:
    block = graph // lanes.LANES if geo.houses + geo.size > lanes.LANES else 0
    scope.heads[block * geo.size + tail, graph - block * lanes.LANES] = heads


@inline_kernel
def _with_one_way_arrows(heads: Ints, first: int, size: int) -> int:
    """The lanes of a block whose graphs have an arrow with no way back."""
    for via in range(size):  # Warshall's closure
        onward = lanes.load(heads, first + via)
        for tail in range(first, first + size):
            reached = lanes.load(heads, tail)
            lanes.store(heads, tail, reached | onward & _lanes_with(reached, via))
    one_way = lanes.load(heads, first) & 0
    for head in range(size):  # with a way back, an arrow's head reaches all that its tail does
        unreached = ~lanes.load(heads, first + head)
        for tail in range(first, first + size):
            reached = lanes.load(heads, tail)
            one_way |= reached & unreached & _lanes_with(reached, head)
    return lanes.occupied_lanes(one_way)


@inline_kernel
def _lanes_with(graphs: lanes.Board, bit: int) -> lanes.Board:
    """All ones in each lane that has this bit, and zero in the rest."""
    return (~graphs >> bit & 1) - 1

"""A puzzle's geometry as tables for kernels.

Houses are numbered as the scale scans them: boxes, columns, rows, then the extra ones. A killer's
cages follow, as houses in which no digit repeats but none need occur; and any two cells that a
modern rule keeps apart are such a cage. A cell's *ways* are its houses in the scale's other order:
box, row, column, extra, cage. A *position* is a cell's number within a house. Digits count from 0
here, and a set of digits or positions is a bit mask. Every table holds int64, so that each kernel
is compiled for one type only.
"""

from functools import cache
from typing import Any

import numpy as np

from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array, fields
from factory.grading.board.capacity import WORD, capacity_for
from factory.grading.board.indexing import use_unsigned_indexes
from factory.grading.board.rules import Rules
from factory.puzzle.stack import Digits
from factory.puzzle.variant import CLASSIC, Variant

use_unsigned_indexes()  # here, because every kernel of the grader imports this module

BOX, COLUMN, ROW, EXTRA, CAGE = range(5)  # the families of houses
_FAMILY_OF = {"box": BOX, "column": COLUMN, "row": ROW}

# The passes of locked candidates, each from one family into another. They come in four sections.
_PASSES = np.array(
    [
        *[(0, BOX, COLUMN), (0, BOX, ROW)],
        *[(1, COLUMN, BOX), (1, ROW, BOX)],
        *[(2, BOX, EXTRA)],
        *[
            (3, COLUMN, EXTRA),
            (3, ROW, EXTRA),
            (3, EXTRA, BOX),
            (3, EXTRA, COLUMN),
            (3, EXTRA, ROW),
        ],
    ]
)
MOST_GRIDS = 5
SOURCE, CROSSED, IN_SOURCE, IN_CROSSED = range(4)  # the columns of `crossings`


class Geometry(Record):
    is_classic: int
    size: int
    all_digits: int  # and all positions of a house
    cells: int
    grids: int
    houses: int  # without the cages
    cages: int
    first: Ints = array(CAGE + 1)  # [family]: its first house
    first_line: Ints = array(MOST_GRIDS, ROW + 1)  # [grid, family]: its first column, and row
    cell_at: Ints = array("houses", "size")  # [house, position]
    length: Ints = array("houses")
    total: Ints = array("houses")  # what a cage's digits add up to; for a pair, its owner
    # `survey` works out the rest.
    family: Ints = array("houses")
    house_words: int
    cell_words: int
    most_ways: int
    is_even: int  # whether every cell has the most
    ways: Ints = array("cells")
    houses_of: Ints = array("cells", "ways")
    bits_of: Ints = array("cells", "ways")  # its position in each, as a set
    peers_in: Ints = array("cells", "ways")  # the positions of its peers, less those met earlier
    house_set: Ints = array("cells", "house_words")
    peers: Ints = array("cells", "cell_words")
    crossings: Ints = array("crossings", 4)  # houses that share two cells or more, in the passes
    sections: Ints = array(5)  # where each section of the crossings starts
    rules: Records[Rules] = array("rules", of=Rules)


@cache
def scanning_order(variant: Variant) -> list[int]:
    """For each house as it is numbered here, its place among the variant's.

    Each grid's rows stand together, and so do its columns, even where grids have lines in common.
    """
    houses = variant.houses()
    families = [_FAMILY_OF.get(house.kind, EXTRA) for house in houses]
    are_shared = families.count(ROW) < variant.size * len(variant.grids)

    def turn(place: int) -> tuple[int, ...]:
        top, left = variant.places[houses[place].cells[0]]
        lines = {ROW: (left, top), COLUMN: (top, left)} if are_shared else {}
        return families[place], *lines.get(families[place], ())

    return sorted(range(len(houses)), key=turn)


@cache
def outline(variant: Variant) -> Records[Geometry]:
    """All that a kind settles: the fields that `survey` starts from."""
    geometries = Geometry.zeros(**capacity_for(variant))
    geometry: Any = fields(geometries).view(np.recarray)[0]
    houses = [variant.houses()[place] for place in scanning_order(variant)]
    families = [_FAMILY_OF.get(house.kind, EXTRA) for house in houses]
    geometry.size, geometry.all_digits = variant.size, (1 << variant.size) - 1
    geometry.cells, geometry.grids, geometry.houses = variant.cells, len(variant.grids), len(houses)
    geometry.is_classic = variant == CLASSIC
    geometry.first = np.searchsorted(families, range(CAGE + 1))
    starts = [(family, house.cells[0]) for family, house in zip(families, houses, strict=True)]
    for grid, corner in enumerate(variant.grids.values()):
        for family in (COLUMN, ROW):
            geometry.first_line[grid, family] = starts.index((family, variant.cell_at[corner]))
    geometry.cell_at[: len(houses), : variant.size] = [house.cells for house in houses]
    geometry.length[: len(houses)] = variant.size
    return geometries


@kernel
def lay_out(geo: Geometry, kind: Geometry, regions: Digits, cages: Digits, sums: Digits) -> None:
    """Make a geometry of zeros that of one puzzle, from its kind's outline and its layout."""
    geo.size, geo.all_digits, geo.cells = kind.size, kind.all_digits, kind.cells
    geo.grids, geo.houses = kind.grids, kind.houses
    for family in range(CAGE + 1):
        geo.first[family] = kind.first[family]
    for grid in range(geo.grids):
        for family in (COLUMN, ROW):
            geo.first_line[grid, family] = kind.first_line[grid, family]
    for house in range(geo.first[COLUMN] if len(regions) else 0, geo.houses):
        for position in range(geo.size):
            _enter(geo, house, kind.cell_at[house, position])
    for cell in range(len(regions)):
        _enter(geo, regions[cell], cell)
    for cell in range(len(cages)):
        _enter(geo, geo.houses + cages[cell], cell)
        geo.total[geo.houses + cages[cell]] = sums[cages[cell]]
        geo.cages = max(geo.cages, cages[cell] + 1)
    survey(geo)


@kernel
def add_pair(geo: Geometry, cell: int, other: int, owner: int) -> None:
    """Make peers of two cells of a surveyed geometry, as a cage, if there is room for one."""
    house = geo.houses + geo.cages
    if house < len(geo.length) and max(geo.ways[cell], geo.ways[other]) < geo.houses_of.shape[1]:
        geo.cages, geo.house_words, geo.is_even = geo.cages + 1, (house + 1) // WORD + 1, False
        geo.family[house], geo.total[house] = CAGE, owner
        _enter(geo, house, cell)
        _enter(geo, house, other)
        _join(geo, house)


@inline_kernel
def _enter(geo: Geometry, house: int, cell: int) -> None:
    geo.cell_at[house, geo.length[house]] = cell
    geo.length[house] += 1


@kernel
def survey(geo: Geometry) -> None:
    """Work out the tables that follow from the houses. For the classic, it runs as plain Python."""
    end = geo.houses + geo.cages
    geo.house_words, geo.cell_words = end // WORD + 1, geo.cells // WORD + 1
    for family in (BOX, ROW, COLUMN, EXTRA, CAGE):
        for house in range(geo.first[family], geo.first[family + 1] if family < CAGE else end):
            geo.family[house] = family
            _join(geo, house)
    geo.is_even = True
    for cell in range(geo.cells):
        geo.is_even &= geo.ways[cell] == geo.most_ways
    count = 0
    for turn in range(len(_PASSES)):
        section, sources, others = _PASSES[turn, 0], _PASSES[turn, 1], _PASSES[turn, 2]
        for source in range(geo.first[sources], geo.first[sources + 1]):
            for crossed in range(geo.first[others], geo.first[others + 1]):
                inside = positions_in(geo, source, crossed)
                if inside & (inside - 1):
                    geo.crossings[count, SOURCE], geo.crossings[count, CROSSED] = source, crossed
                    geo.crossings[count, IN_SOURCE] = inside
                    geo.crossings[count, IN_CROSSED] = positions_in(geo, crossed, source)
                    count += 1
        geo.sections[section + 1] = count


@kernel
def _join(geo: Geometry, house: int) -> None:
    """Make a house the next way of each of its cells."""
    for position in range(geo.length[house]):
        cell, peers = geo.cell_at[house, position], 0
        for other in range(geo.length[house]):
            peers |= (other != position and not sees(geo, cell, geo.cell_at[house, other])) << other
        way = geo.ways[cell]
        geo.houses_of[cell, way], geo.bits_of[cell, way] = house, 1 << position
        geo.peers_in[cell, way] = peers
        geo.ways[cell] += 1
        geo.most_ways = max(geo.most_ways, way + 1)
    for position in range(geo.length[house]):
        cell = geo.cell_at[house, position]
        geo.house_set[cell, house // WORD] |= 1 << house % WORD
        for other in range(geo.length[house]):
            peer = geo.cell_at[house, other]
            geo.peers[cell, peer >> 6] |= (peer != cell) << (peer & WORD - 1)


@inline_kernel
def positions_in(geo: Geometry, house: int, other: int) -> int:
    """The positions of a house that lie in another."""
    positions = 0
    for position in range(geo.length[house]):
        positions |= lies_in(geo, geo.cell_at[house, position], other) << position
    return positions


@inline_kernel
def ways_of(geo: Geometry, cell: int) -> int:
    return geo.most_ways if geo.is_even else geo.ways[cell]


@inline_kernel
def is_full(geo: Geometry, house: int) -> bool:
    """Whether every digit must occur in it: a house, and not a cage."""
    return (geo.cages == 0) | (house < geo.houses)


@inline_kernel
def length_of(geo: Geometry, house: int) -> int:
    return geo.length[house] if geo.cages else geo.size


@inline_kernel
def lies_in(geo: Geometry, cell: int, house: int) -> int:
    return geo.house_set[cell, house >> 6] >> (house & WORD - 1) & 1


@inline_kernel
def sees(geo: Geometry, cell: int, other: int) -> bool:
    """Whether two cells are peers."""
    return geo.peers[cell, other >> 6] >> (other & WORD - 1) & 1 != 0

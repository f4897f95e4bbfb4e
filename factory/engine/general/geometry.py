"""A kind's houses as tables, with room for the largest kind.

A *slot* is something that a solution must fill in exactly one way: a digit of a house, which needs
a place, or a cell, which needs a digit. Digits count from 0 here.

    slot    0 ............................................ cell_slots .......... slots
            digits of boxes | of rows, columns, the rest | cells
"""

from functools import cache

import numpy as np

from factory.compiled.jit import kernel
from factory.compiled.records import Ints, Record, Records, array, fields
from factory.puzzle.stack import Digits
from factory.puzzle.variant import SIZES, Variant

MOST_DIGITS = max(SIZES)
MOST_CELLS = MOST_DIGITS**2
MOST_HOUSES = 144  # a samurai with diagonals has 141
MOST_SLOTS = 4 * MOST_CELLS + 4 * MOST_DIGITS  # with a few extra houses
_MOST_HOUSES_A_CELL = 10  # the middle of a flower with diagonals has 9


class Geometry(Record):
    size: int
    cells: int
    houses: int
    box_slots: int  # the number of them
    cell_slots: int  # the first of them
    slots: int
    house_of: Ints = array(MOST_SLOTS, of=np.uint8)  # for the slot of a house's digit
    digit_of: Ints = array(MOST_SLOTS, of=np.uint8)
    cell_at: Ints = array(MOST_HOUSES, 32, of=np.uint16)  # [house, place]
    degree: Ints = array(MOST_CELLS, of=np.uint8)  # the number of houses that a cell is in
    houses_of: Ints = array(MOST_CELLS, _MOST_HOUSES_A_CELL, of=np.uint8)  # its box comes first
    first_slots: Ints = array(MOST_CELLS, _MOST_HOUSES_A_CELL, of=np.uint16)  # of those houses
    place_bits: Ints = array(MOST_CELLS, _MOST_HOUSES_A_CELL, of=np.uint32)  # in those houses
    overlap: Ints = array(MOST_HOUSES, MOST_HOUSES, of=np.uint32)  # [a, b]: a's places in b


@cache
def geometry_of(variant: Variant) -> Records[Geometry]:
    """To be copied, not changed. A jigsaw has boxes until `set_regions` is called."""
    geometries, size, houses = Geometry.zeros(), variant.size, variant.houses()
    geometry, slots = fields(geometries)[0], len(houses) * size
    geometry["size"], geometry["cells"], geometry["houses"] = size, variant.cells, len(houses)
    geometry["box_slots"] = size * sum(house.kind == "box" for house in houses)
    geometry["cell_slots"], geometry["slots"] = slots, slots + variant.cells
    geometry["house_of"][:slots], geometry["digit_of"][:slots] = np.divmod(range(slots), size)
    members, bits = np.array([house.cells for house in houses]), 1 << np.arange(size)
    geometry["cell_at"][: len(houses), :size] = members
    is_in = np.zeros((len(houses), variant.cells), np.uint8)
    for number, cells in enumerate(members):
        turns = cells, geometry["degree"][cells]
        geometry["houses_of"][turns], geometry["first_slots"][turns] = number, number * size
        geometry["place_bits"][turns] = bits
        geometry["degree"][cells] += 1
        is_in[number, cells] = 1
    geometry["overlap"][: len(houses), : len(houses)] = (is_in[:, members] @ bits).T
    np.fill_diagonal(geometry["overlap"], 0)
    return geometries


@kernel
def set_regions(geometry: Geometry, regions: Digits) -> None:
    """Make a jigsaw's regions the boxes, given each cell's."""
    for region in range(geometry.size):
        for house in range(geometry.houses):
            geometry.overlap[region, house] = geometry.overlap[house, region] = 0
        place = 0
        for cell in range(geometry.cells):
            if regions[cell] == region:
                _enrol(geometry, cell, region, place)
                place += 1


@kernel
def _enrol(geometry: Geometry, cell: int, region: int, place: int) -> None:
    geometry.cell_at[region, place] = cell
    geometry.houses_of[cell, 0], geometry.first_slots[cell, 0] = region, region * geometry.size
    geometry.place_bits[cell, 0] = 1 << place
    for turn in range(1, geometry.degree[cell]):
        house = geometry.houses_of[cell, turn]
        geometry.overlap[region, house] |= 1 << place
        geometry.overlap[house, region] |= geometry.place_bits[cell, turn]

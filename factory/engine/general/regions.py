"""Random regions for a jigsaw: start from the boxes, and let neighbours trade cells."""

import numpy as np

from factory.compiled.jit import kernel
from factory.compiled.records import Ints, Record, Records, array, fields
from factory.compiled.rng import Stream, below
from factory.engine.general.geometry import MOST_CELLS, MOST_DIGITS
from factory.puzzle.stack import Digits
from factory.puzzle.variant import Variant

_TRADES_A_CELL = 2  # by then the boxes no longer show


class Tiling(Record):
    size: int
    boxes: Ints = array(MOST_DIGITS, MOST_DIGITS, of=np.uint16)
    neighbours: Ints = array(MOST_CELLS, 4, of=np.uint16)  # at an edge, the cell itself
    members: Ints = array(MOST_DIGITS, MOST_DIGITS, of=np.uint16)  # of each region
    region_of: Ints = array(MOST_CELLS, of=np.uint8)
    reached: Ints = array(MOST_DIGITS + 1, of=np.uint16)  # scratch
    visits: Ints = array(MOST_CELLS)  # the number of the last flood to reach each cell
    floods: int


def new_tiling(variant: Variant) -> Records[Tiling]:
    tilings, size = Tiling.zeros(), variant.size
    if variant.has_regions:
        tiling = fields(tilings)[0]
        tiling["size"] = size
        tiling["boxes"][:size, :size] = [box.cells for box in variant.houses()[:size]]
        near = [[*variant.neighbours(cell), cell, cell][:4] for cell in range(variant.cells)]
        tiling["neighbours"][: variant.cells] = near
    return tilings


@kernel
def draw_regions(tiling: Tiling, stream: Stream, regions: Digits) -> None:
    """Write each cell's region. All are connected, and none is a rectangle or nearly a line."""
    for region in range(tiling.size):
        for place in range(tiling.size):
            tiling.members[region, place] = tiling.boxes[region, place]
            tiling.region_of[tiling.boxes[region, place]] = region
    trades = 0
    while trades < _TRADES_A_CELL * len(regions) or _has_rectangle(tiling) or _has_stripe(tiling):
        trades += _try_trade(tiling, stream)
    _number_by_first_cells(tiling, regions)


@kernel
def _try_trade(tiling: Tiling, stream: Stream) -> bool:
    """A cell joins a neighbouring region, which gives one back, unless either would break."""
    ours, our_place = below(stream, tiling.size), below(stream, tiling.size)
    given = tiling.members[ours, our_place]
    theirs = tiling.region_of[tiling.neighbours[given, below(stream, 4)]]
    if theirs == ours:
        return False
    their_place = below(stream, tiling.size)
    while not _touches(tiling, tiling.members[theirs, their_place], ours):
        their_place = below(stream, tiling.size)
    taken = tiling.members[theirs, their_place]
    tiling.region_of[given], tiling.region_of[taken] = theirs, ours
    if _is_whole(tiling, given) and _is_whole(tiling, taken):
        tiling.members[ours, our_place], tiling.members[theirs, their_place] = taken, given
        return True
    tiling.region_of[given], tiling.region_of[taken] = ours, theirs
    return False


@kernel
def _touches(tiling: Tiling, cell: int, region: int) -> bool:
    touches = False
    for side in range(4):
        touches |= tiling.region_of[tiling.neighbours[cell, side]] == region
    return touches


@kernel
def _is_whole(tiling: Tiling, start: int) -> bool:
    """Whether a flood from one cell reaches all of its region."""
    tiling.floods += 1
    tiling.reached[0], tiling.visits[start] = start, tiling.floods
    done, count = 0, 1
    while done < count:
        for side in range(4):
            cell = tiling.neighbours[tiling.reached[done], side]
            is_new = tiling.visits[cell] != tiling.floods
            tiling.reached[count], tiling.visits[cell] = cell, tiling.floods
            count += is_new & (tiling.region_of[cell] == tiling.region_of[start])
        done += 1
    return count == tiling.size


@kernel
def _has_rectangle(tiling: Tiling) -> bool:
    size = tiling.size
    for region in range(size):
        top, left, bottom, right = size, size, 0, 0
        for place in range(size):
            row, column = divmod(int(tiling.members[region, place]), size)
            top, bottom = min(top, row), max(bottom, row + 1)
            left, right = min(left, column), max(right, column + 1)
        if (bottom - top) * (right - left) == size:
            return True
    return False


@kernel
def _has_stripe(tiling: Tiling) -> bool:
    """Whether a region has all its cells but one in a line, which gives that one away.

    Up to 6x6 there are too few shapes to do without those.
    """
    size = tiling.size
    for region in range(size * (size > 6)):
        for first in range(2):  # one of any two cells is in that line
            row, column = divmod(int(tiling.members[region, first]), size)
            in_row = in_column = 0
            for at in range(size):
                in_row += tiling.region_of[row * size + at] == region
                in_column += tiling.region_of[at * size + column] == region
            if max(in_row, in_column) >= size - 1:
                return True
    return False


@kernel
def _number_by_first_cells(tiling: Tiling, regions: Digits) -> None:
    numbered = count = 0
    for cell in range(len(regions)):
        region = tiling.region_of[cell]
        if not numbered >> region & 1:
            for place in range(tiling.size):
                regions[tiling.members[region, place]] = count
            numbered |= 1 << region
            count += 1

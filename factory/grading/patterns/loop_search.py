"""The search for closed paths on which two digits could be swapped.

Such a path has exactly two cells, an odd and an even one, in every house or cage that it touches.
Its *floors* have only those two digits, and its *roofs* have extras.
The order of the search, and its habit of remembering the extras of abandoned branches, are the
scale's.
"""

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.capacity import WORD
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import COLUMN, sees, ways_of
from factory.grading.board.hint import NO_HOUSE
from factory.grading.board.marks import Marks
from factory.grading.patterns.wings import Sizes


class Walk(Record):
    sizes: Sizes
    usable: Ints = array("houses")  # the positions that a loop might pass through
    floored: Ints = array("house_words")  # the houses with a floor
    pair: int  # the loop's two digits
    # The depth-first search, with an entry for each cell of the path.
    length: int
    cells: Ints = array("cells")
    ways: Ints = array("cells")  # those with positions still untried
    untried: Ints = array("cells", "ways")
    extras: Ints = array("cells")  # those met so far, even on paths since abandoned
    roof_count: Ints = array("cells")
    first_roof: int
    houses: Ints = array(2, "house_words")  # those that hold an even cell of the path, and an odd


@kernel
def begin_loops(marks: Marks, walk: Walk, start: int) -> None:
    """Start the search from a cell with two candidates."""
    geo = geometry_of(marks)
    walk.pair, walk.length = marks.candidates[start], 0
    if _may_lie_on_loop(marks, walk, start):
        for word in range(geo.house_words):
            walk.houses[0, word] = walk.houses[1, word] = 0
        walk.extras[0] = walk.roof_count[0] = 0
        _step_to(marks, walk, start, NO_HOUSE)


@inline_kernel
def _with_both(marks: Marks, house: int, pair: int) -> int:
    return marks.places[house, lowest(pair)] & marks.places[house, lowest(pair & (pair - 1))]


@inline_kernel
def _may_lie_on_loop(marks: Marks, walk: Walk, start: int) -> bool:
    """Of the cells with the same two digits, drop those alone in a house, and see if it stays."""
    geo, usable = geometry_of(marks), walk.usable
    end, floors, is_alone, is_second = geo.houses + geo.cages, 0, False, False
    for way in range(ways_of(geo, start)):
        house = geo.houses_of[start, way]
        others = _with_both(marks, house, walk.pair) & ~geo.bits_of[start, way]
        is_alone |= others == 0
        is_pair = (popcount(others) == 1) & (others & walk.sizes.bivalue[house] != 0)
        is_second |= is_pair & (geo.cell_at[house, lowest(others or 1)] < start)
    if is_alone:
        return False
    for word in range(geo.house_words):
        walk.floored[word] = 0
    for house in range(end):
        usable[house] = _with_both(marks, house, walk.pair)
        here = popcount(usable[house] & walk.sizes.bivalue[house])
        walk.floored[house >> 6] |= (here != 0) << (house & WORD - 1)
        floors += here * (house < geo.first[COLUMN])
    # A loop with a lone floor has three roofs or more, and so one extra. Only such loops can be new
    # to the second of two floors that are alone in a house, since the first has found the rest.
    for house in range(end if floors == 1 or is_second else 0):
        usable[house] &= walk.sizes.small[house]
    while usable[geo.houses_of[start, 0]] & geo.bits_of[start, 0]:
        lonely = end
        for house in range(end):
            lonely = min(lonely, house if popcount(usable[house]) == 1 else end)
        if lonely == end:
            return True
        cell = geo.cell_at[lonely, lowest(usable[lonely])]
        for way in range(ways_of(geo, cell)):
            usable[geo.houses_of[cell, way]] &= ~geo.bits_of[cell, way]
    return False


@inline_kernel
def _step_to(marks: Marks, walk: Walk, cell: int, entered_by: int) -> None:
    """Extend the path. It may go on to the cells with both digits, in the cell's other houses."""
    geo, step = geometry_of(marks), walk.length
    unbalanced = ways = 0
    for word in range(geo.house_words):
        walk.houses[step & 1, word] |= geo.house_set[cell, word]
        unbalanced |= walk.houses[0, word] ^ walk.houses[1, word]
    is_mixed = popcount(walk.extras[step]) > 1  # then dead ends need not be tried for their extras
    for way in range(ways_of(geo, cell)):
        house = geo.houses_of[cell, way]
        onward = _with_both(marks, house, walk.pair) & ~geo.bits_of[cell, way]
        if is_mixed:
            has_both = walk.houses[~step & 1, house >> 6] >> (house & WORD - 1) & 1
            onward &= walk.usable[house] * ((has_both == 0) | (unbalanced == 0))
            onward &= walk.sizes.bivalue[house] if walk.roof_count[step] > 1 else onward
        walk.untried[step, way] = onward
        ways |= ((onward != 0) & (house != entered_by)) << way
    walk.cells[step], walk.ways[step] = cell, ways
    walk.length += 1


@kernel
def next_loop(marks: Marks, walk: Walk) -> bool:
    """Carry the search on until the path closes in a loop; False when it is exhausted."""
    geo = geometry_of(marks)
    while walk.length:
        last = walk.length - 1
        here, way = walk.cells[last], lowest(walk.ways[last])
        if walk.ways[last] == 0:
            for word in range(geo.house_words):
                walk.houses[last & 1, word] &= ~geo.house_set[here, word]
            walk.length = last
            continue
        house, position = geo.houses_of[here, way], lowest(walk.untried[last, way])
        walk.untried[last, way] ^= 1 << position
        walk.ways[last] ^= (walk.untried[last, way] == 0) << way
        cell = geo.cell_at[house, position]
        unbalanced = taken = 0
        for word in range(geo.house_words):
            unbalanced |= walk.houses[0, word] ^ walk.houses[1, word]
            taken |= walk.houses[walk.length & 1, word] & geo.house_set[cell, word]
        if cell == walk.cells[0] and walk.length >= 4 and not unbalanced:
            return True
        extras = marks.candidates[cell] & ~walk.pair
        walk.extras[last] |= extras
        fits = (extras == 0) | (walk.roof_count[last] < 2) | (popcount(walk.extras[last]) == 1)
        if not fits & (taken == 0) & walk.usable[house] >> position:
            continue
        if extras and walk.roof_count[last] == 0:
            walk.first_roof = cell
        is_last_roof = extras and walk.roof_count[last] == 1 and popcount(walk.extras[last]) > 1
        if not is_last_roof or _may_be_only_roofs(marks, walk, walk.first_roof, cell):
            walk.extras[walk.length] = walk.extras[last]
            walk.roof_count[walk.length] = walk.roof_count[last] + (extras != 0)
            _step_to(marks, walk, cell, house)
    return False


@inline_kernel
def _may_be_only_roofs(marks: Marks, walk: Walk, one: int, other: int) -> bool:
    """A house of just one needs a floor. And with several extras, only a shared house is of use."""
    geo, bare = geometry_of(marks), 0
    for word in range(geo.house_words):
        bare |= (geo.house_set[one, word] ^ geo.house_set[other, word]) & ~walk.floored[word]
    extras = (marks.candidates[one] | marks.candidates[other]) & ~walk.pair
    return (bare == 0) & ((popcount(extras) == 1) | sees(geo, one, other))

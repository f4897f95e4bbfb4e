"""XY-wing and XYZ-wing.

A *pivot* with the candidates x and y sees two *pincers*, one with x and z and one with y and z.
Whichever the pivot takes, one pincer is left with z, so a cell that sees both is not z. In an
XYZ-wing the pivot may be z itself, so the cell must see all three.
"""

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import ways_of
from factory.grading.board.hint import NO_HOUSE, Hint, conclude, remove_from_common_peers
from factory.grading.board.marks import Marks


class Sizes(Record):
    """Where the cells with few candidates are, which wings and loops both ask."""

    bivalue: Ints = array("houses")  # the positions with two candidates
    small: Ints = array("houses")  # and those with two or three


@kernel
def size_up(marks: Marks, sizes: Sizes) -> None:
    geo = geometry_of(marks)
    for house in range(geo.houses + geo.cages):
        once = twice = thrice = more = 0  # the positions met at least so often
        for digit in range(geo.size):
            places = marks.places[house, digit]
            more |= thrice & places
            thrice |= twice & places
            twice |= once & places
            once |= places
        sizes.bivalue[house], sizes.small[house] = twice & ~thrice, twice & ~more


@kernel
def find_wing(
    marks: Marks, hint: Hint, technique: int, size: int, sizes: Sizes, pincers: Ints
) -> None:
    """`size` is the pivot's number of candidates. The trace is the pincers, then the pivot."""
    for pivot in range(geometry_of(marks).cells):
        digits = marks.candidates[pivot]
        if popcount(digits) != size:
            continue
        count = _list_pincers(marks, sizes, pivot, pincers)
        for first in range(count):
            for second in range(first + 1, count):
                one, other = marks.candidates[pincers[first]], marks.candidates[pincers[second]]
                shared = one & other
                if popcount(shared) != 1 or (one ^ other) | shared * (size == 3) != digits:
                    continue
                hint.trace[0], hint.trace[1], hint.trace[2] = pincers[first], pincers[second], pivot
                hint.length = 3
                remove_from_common_peers(marks, hint, hint.trace, size, lowest(shared))
                if conclude(hint, technique, NO_HOUSE, 0, shared):
                    return


@inline_kernel
def _list_pincers(marks: Marks, sizes: Sizes, pivot: int, pincers: Ints) -> int:
    """The peers with two candidates, that have all but one of the pivot's."""
    geo, count = geometry_of(marks), 0
    for way in range(ways_of(geo, pivot)):
        house, digits = geo.houses_of[pivot, way], marks.candidates[pivot]
        lack_one = lack_two = 0
        while digits:
            lacking = ~marks.places[house, lowest(digits)]
            digits &= digits - 1
            lack_two |= lack_one & lacking
            lack_one |= lacking
        positions = sizes.bivalue[house] & geo.peers_in[pivot, way] & lack_one & ~lack_two
        while positions:
            pincers[count] = geo.cell_at[house, lowest(positions)]
            positions &= positions - 1
            count += 1
    return count

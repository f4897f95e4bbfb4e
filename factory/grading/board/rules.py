"""A puzzle's modern rules, in the pieces that a player reasons about.

condition  what is thought through in one step: the linked parts of a drawn constraint, a ban round
           one cell, or a sum that is left over from houses
tie        a pair part as one of its cells sees it: the digits that each of its own rules out of the
           other cell. Chains and nets take it as a weak link
"""

import numpy as np

from factory.compiled.jit import inline_kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.propagation.parts import MOST_CELLS, MOST_OWNERS, MOST_PARTS, Part, Parts
from factory.propagation.subsets import DIGITS

NO_CELL = -1
CELL_WORDS = 2  # of a set of cells
MOST_TIES = 16  # of one cell; any more make no links
MOST_SUMS = 63  # that leftovers are worked out from
MOST_LEFTOVERS = 256
MOST_CONDITIONS = MOST_OWNERS + 6 * MOST_CELLS + MOST_LEFTOVERS


class Condition(Record):
    owner: int  # as in a `Part`
    centre: int  # of a ban: the one cell whose candidates are read. Otherwise NO_CELL
    houses: int  # of a leftover: its area, as a set
    sums: int  # and the sums that were taken out of that
    is_pairs: int  # whether all its parts are pairs
    is_house: int  # whether its cells are one, and so hold every digit anyway
    first: int  # its parts are `Rules.listed[first:end]`
    end: int
    count: int
    cells: Ints = array(MOST_CELLS, of=np.int8)
    members: Ints = array(CELL_WORDS)  # the same, as a set


class Total(Record):
    """Cells that make a total, once some of them are subtracted."""

    owner: int
    total: int
    added: Ints = array(CELL_WORDS)
    subtracted: Ints = array(CELL_WORDS)


class Rules(Record):
    own: Parts
    count: int  # of the conditions; the leftovers of the position in hand come after them
    conditions: Records[Condition] = array(MOST_CONDITIONS, of=Condition)
    listed_count: int
    listed: Ints = array(2 * MOST_PARTS + MOST_LEFTOVERS, of=np.int16)
    sum_count: int
    sums: Records[Total] = array(MOST_SUMS, of=Total)
    peers: Ints = array(MOST_CELLS, CELL_WORDS)
    is_bound: Ints = array(MOST_CELLS, of=np.int8)  # whether any condition has the cell
    most_ties: int
    tie_counts: Ints = array(MOST_CELLS)
    tied: Ints = array(MOST_CELLS, MOST_TIES, of=np.int8)  # the other cell
    clashes: Ints = array(MOST_CELLS, MOST_TIES, DIGITS, of=np.int16)  # [cell, tie, its digit]


@inline_kernel
def cell_in(group: Condition | Part, position: int) -> int:
    return np.int64(group.cells[position])  # type: ignore[return-value]


@inline_kernel
def has(cells: Ints, cell: int) -> int:
    return cells[cell >> 6] >> (cell & 63) & 1


@inline_kernel
def include(cells: Ints, cell: int) -> None:
    cells[cell >> 6] |= 1 << (cell & 63)


@inline_kernel
def enrol(condition: Condition, cell: int) -> None:
    """Make a cell one of the condition's, unless it is already."""
    if not has(condition.members, cell):
        include(condition.members, cell)
        condition.cells[condition.count] = cell
        condition.count += 1

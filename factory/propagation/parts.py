"""A puzzle's parts as kernels hold them, with the cells that see each other.

Digits count from 0 here, and a set of digits or of a part's positions is a bit mask.
"""

from typing import NamedTuple

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.propagation.subsets import DIGITS
from factory.puzzle.constraints import MOST_CONSTRAINTS
from factory.puzzle.rules.parts import MOST_CELLS as MOST_POSITIONS

PAIR, SUM, GRAPH = range(3)
MOST_CELLS = DIGITS**2
MOST_PARTS = 2048
MOST_OWNERS = MOST_CONSTRAINTS + MOST_CELLS


class Part(Record):
    form: int
    owner: int  # its constraint's place in `Layout.drawn`; for a ban, -1 - its place in `bans`
    count: int  # of its cells
    added: int  # of a sum: the cells that come before the subtracted ones
    total: int
    graph: int  # of a graph: the address of its `Node`s
    nodes: int
    apart: int  # the positions that see all before them: in a graph, or in a sum's group
    cells: Ints = array(MOST_POSITIONS, of=np.int8)
    allowed: Ints = array(12, of=np.int16)  # of a pair. [first cell's digit]: the second's


class Tables(NamedTuple):
    """The parts of a stack of puzzles. A puzzle's constraints come first, in order, then bans."""

    parts: Records[Part]
    starts: Ints  # [puzzle]: its first part; one more marks the end


class Parts(Record):
    count: int
    parts: Records[Part] = array("parts", of=Part)
    is_off: Ints = array(MOST_OWNERS, of=np.int8)  # [owner]: whether `take_up` leaves it out
    sees: Ints = array(MOST_CELLS, MOST_CELLS, of=np.int8)  # whether two cells must differ


@kernel
def take_up(own: Parts, tables: Tables, index: int) -> None:
    """Copy one puzzle's parts. `sees` must hold what the houses say, and gains what pairs do."""
    own.count = 0
    for at in range(tables.starts[index], tables.starts[index + 1]):
        part = tables.parts[at]
        if part.owner >= 0 and own.is_off[part.owner]:
            continue
        own.parts[own.count] = part  # type: ignore[index]
        own.count += 1
        if part.form == PAIR:
            equal = 0
            for digit in range(DIGITS):
                equal |= part.allowed[digit] >> digit & 1
            if not equal:
                own.sees[part.cells[0], part.cells[1]] = own.sees[part.cells[1], part.cells[0]] = 1
    for at in range(own.count):
        if own.parts[at].form != PAIR:
            find_apart(own.parts[at], own.sees)


@kernel
def find_apart(part: Part, sees: Ints) -> None:
    """Note where digits cannot repeat. A sum's cells are sorted into groups that see each other."""
    part.apart = done = 0
    while part.form == SUM and done < part.count:
        end = part.added if done < part.added else part.count
        group, start = _largest_group(part, sees, done, end), done
        while group:
            position = lowest(group)
            part.cells[done], part.cells[position] = part.cells[position], part.cells[done]
            part.apart |= (done > start) << done
            group, done = group & (group - 1), done + 1
    for position in range(done, part.count):
        earlier = (1 << position) - 1
        part.apart |= (_seen(part, sees, position) & earlier == earlier) << position


@inline_kernel
def _largest_group(part: Part, sees: Ints, start: int, end: int) -> int:
    largest = 0
    for seed in range(start, end):
        group, joinable = 1 << seed, _seen(part, sees, seed) & (1 << end) - (1 << start)
        while joinable:
            group |= joinable & -joinable
            joinable &= _seen(part, sees, lowest(joinable))
        if popcount(largest) < popcount(group) <= DIGITS:
            largest = group
    return largest or 1 << start


@kernel
def _seen(part: Part, sees: Ints, position: int) -> int:
    seen = 0
    for other in range(part.count):
        seen |= int(sees[part.cells[position], part.cells[other]]) << other
    return seen

"""Follow 64 assumptions at once, to learn which of them are worth following one by one.

Each candidate has two masks, of the assumptions that turn it on and of those that turn it off.
A *group* is a cell's candidates, or a digit's places in a house: exactly one of them is true, so an
assumption that turns a whole group off is false. That is what Nishio finds. It is also a multiple
chain read backwards: each member of the group leads to the assumption's opposite.

The only assumptions tried are the false ones, of which each candidate has one.
"""

import numpy as np

from factory.compiled.bits import lowest
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.capacity import WORD
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import Geometry, ways_of
from factory.grading.board.marks import OFF, ON, Marks, cell_of, digit_of, statement
from factory.grading.chains.contest import UNLIMITED

CELL_WAY = 0  # a candidate's groups are its cell's, then one for each of the cell's ways


class Graph(Record):
    """The candidates, and the groups that join them."""

    # The candidates, numbered in scanning order.
    count: int
    number: Ints = array("statements", of=np.int16)  # [either statement about a candidate]
    truth: Ints = array("nodes")  # the true statement about it
    groups: Ints = array("nodes", "exits")
    size: Ints = array("groups")
    members: Ints = array("groups", "size")
    # The sweep.
    on: Ints = array("nodes")
    once: Ints = array("groups")  # the assumptions under which at least one member is counted
    twice: Ints = array("groups")
    emptied: Ints = array("groups")
    by_digit: Ints = array("size")
    bit: Ints = array("nodes")
    # What it finds.
    refuted: Ints = array("nodes")  # nonzero if its false statement is refuted
    cost: Ints = array("groups")  # the least complexity of a multiple chain from the group
    off: Ints = array("nodes", "nodes")  # [level]: after so many weak links, each of which adds one


@inline_kernel
def group_of(geo: Geometry, house: int, digit: int) -> int:
    """The cells' groups come first, and the cages' last."""
    return geo.cells + geo.size * house + digit


@inline_kernel
def groups_of(geo: Geometry, graph: Graph, number: int) -> int:
    """How many a candidate is in."""
    return 1 + ways_of(geo, cell_of(graph.truth[number]))


@inline_kernel
def full_groups(geo: Geometry) -> int:
    """A cage's group need not have a true member, so it makes only weak links."""
    return group_of(geo, geo.houses, 0)


@inline_kernel
def _all_groups(geo: Geometry) -> int:
    return group_of(geo, geo.houses + geo.cages, 0)


@inline_kernel
def slot_of(graph: Graph, claim: int) -> int:
    """The statements about the graph's candidates, numbered with no gaps."""
    return 2 * graph.number[claim] + (claim & ON)


@inline_kernel
def claim_in(graph: Graph, slot: int) -> int:
    return graph.truth[slot >> 1] & ~ON | slot & ON


@kernel
def build_graph(marks: Marks, graph: Graph) -> None:
    """Number the candidates and list their groups."""
    geo = geometry_of(marks)
    for group in range(_all_groups(geo)):
        graph.size[group] = 0
    number = 0
    for cell in range(geo.cells):
        digits = marks.candidates[cell]
        while digits:
            digit = lowest(digits)
            digits &= digits - 1
            off = statement(cell, digit, OFF)
            graph.number[off] = graph.number[off | ON] = number
            graph.truth[number] = off | (marks.solution[cell] == digit)
            graph.groups[number, CELL_WAY] = cell
            for way in range(ways_of(geo, cell)):
                graph.groups[number, 1 + way] = group_of(geo, geo.houses_of[cell, way], digit)
            for way in range(groups_of(geo, graph, number)):
                group = graph.groups[number, way]
                graph.members[group, graph.size[group]] = number
                graph.size[group] += 1
            number += 1
    graph.count = number


@kernel
def sweep_nishio(marks: Marks, graph: Graph) -> None:
    """Set `refuted`. Digits never meet without cell links, so they can all use the same bits."""
    geo, by_digit = geometry_of(marks), graph.by_digit
    first = most = 0
    while first <= most:
        for digit in range(geo.size):
            by_digit[digit] = 0
        for number in range(graph.count):
            turn = by_digit[digit_of(graph.truth[number])]
            by_digit[digit_of(graph.truth[number])] += 1
            most = max(most, turn)
            graph.bit[number] = (first <= turn < first + WORD) << (turn & WORD - 1)
            _assume(graph, number, graph.bit[number])
        level = 0
        while _advance(marks, graph, level, True):
            level += 1
        for digit in range(geo.size):
            by_digit[digit] = 0
            for house in range(geo.houses):
                by_digit[digit] |= graph.emptied[group_of(geo, house, digit)]
        for number in range(graph.count):
            if graph.bit[number]:
                graph.refuted[number] = graph.bit[number] & by_digit[digit_of(graph.truth[number])]
        first += WORD


@kernel
def sweep_multiple(marks: Marks, graph: Graph, everything: bool) -> int:
    """Set `cost` and `refuted`, at least for the cheapest chains, and return the least cost."""
    geo, least = geometry_of(marks), UNLIMITED
    for group in range(_all_groups(geo)):
        graph.cost[group] = UNLIMITED
    for number in range(graph.count):
        graph.refuted[number] = False
    for first in range(0, graph.count, WORD):
        for number in range(graph.count):
            _assume(graph, number, (first <= number < first + WORD) << (number & WORD - 1))
        level, growing = 0, True
        # A group of two would have given a forcing chain, so two more branches cost at least 4.
        while growing and (everything or 2 * level + 4 <= least):
            growing = _advance(marks, graph, level, False)
            for group in range(full_groups(geo)):
                if graph.emptied[group]:
                    least = min(least, _price(graph, group, first, level))
            level += 1
    return least


@kernel
def _price(graph: Graph, group: int, first: int, level: int) -> int:
    """Count the chains that this level completes. Returns the group's cost."""
    leader = graph.members[group, 0]
    if graph.size[graph.groups[leader, CELL_WAY]] < 3:
        return UNLIMITED  # the scale never starts from a cell with two candidates
    earlier = -1  # the assumptions that had emptied it already
    for member in range(graph.size[group]):
        earlier &= graph.off[max(level - 1, 0), graph.members[group, member]]
    fresh = graph.emptied[group] & ~earlier
    while fresh:
        bit = lowest(fresh)
        fresh ^= 1 << bit
        places = graph.truth[first + bit] & ON  # ending in a placement takes one more strong link
        cost = places * graph.size[group]
        for member in range(graph.size[group]):
            for lower in range(level):
                cost += 2 * (~graph.off[lower, graph.members[group, member]] >> bit & 1)
        graph.refuted[first + bit] = True
        graph.cost[group] = min(graph.cost[group], cost)
    return graph.cost[group]


@inline_kernel
def _assume(graph: Graph, number: int, bit: int) -> None:
    """Start the candidate with its false statement under this bit, and nothing else."""
    right = graph.truth[number] & ON
    graph.on[number], graph.off[0, number] = bit * (1 - right), bit * right


@kernel
def _advance(marks: Marks, graph: Graph, level: int, nishio: bool) -> bool:
    """Set `emptied` for this level, and work out the next. Says whether that adds anything.

    Nishio has no cell links, but its removals open new strong links.
    """
    geo = geometry_of(marks)
    _tally(geo, graph, graph.off[level], -1)
    for group in range(_all_groups(geo)):
        size = graph.size[group]
        graph.emptied[group] = ~graph.once[group] if size else 0
        is_strong = (group >= geo.cells if nishio else size == 2) & (group < full_groups(geo))
        graph.twice[group] |= 0 if is_strong else -1
    for number in range(graph.count):
        accompanied = -1
        for way in range(groups_of(geo, graph, number)):
            accompanied &= graph.twice[graph.groups[number, way]]
        graph.on[number] |= ~accompanied & ~graph.off[level, number]
    _tally(geo, graph, graph.on, 0)
    for cell in range(geo.cells if nishio else 0):
        graph.once[cell] = graph.twice[cell] = 0
    added = 0
    for number in range(graph.count):
        off = graph.off[level, number]
        for way in range(groups_of(geo, graph, number)):
            group = graph.groups[number, way]
            off |= graph.twice[group] | graph.once[group] & ~graph.on[number]  # a rival is on
        added |= off ^ graph.off[level, number]
        graph.off[level + 1, number] = off
    return added != 0


@inline_kernel
def _tally(geo: Geometry, graph: Graph, masks: Ints, flip: int) -> None:
    """Count each group's members that are in `masks`, or with `flip` at -1, that are not."""
    for group in range(_all_groups(geo)):
        graph.once[group] = graph.twice[group] = 0
    for number in range(graph.count):
        mask = masks[number] ^ flip
        for way in range(groups_of(geo, graph, number)):
            group = graph.groups[number, way]
            graph.twice[group] |= graph.once[group] & mask
            graph.once[group] |= mask

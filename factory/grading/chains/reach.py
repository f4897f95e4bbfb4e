"""Where every false statement leads, worked out for all of them at once.

A true statement leads only to true ones, so it is enough to follow the false ones, and each
candidate has exactly one: "on" for a wrong candidate, "off" for a right one. That is its *node*.
A wrong candidate turns off the right one of its cell and of each of its houses; a right candidate
that is off turns on its strong partners in the same. So each node has an exit for each, and
no step needs a branch. A wrong candidate has one more for each of its cell's ties.

The wrong candidates that a strong link can turn on are the *targets*. They are taken 64 at a time,
so that a set of them is one mask. Level k of the tables covers the paths with at most k weak links.
"""

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.capacity import WORD
from factory.grading.board.dispatch import (
    count_ties,
    geometry_of,
    most_ties,
    tied_cell,
    tied_rivals,
)
from factory.grading.board.geometry import is_full, ways_of
from factory.grading.board.marks import OFF, ON, Marks, cell_of, digit_of, statement

IN_HOUSES, IN_CELLS = 1, 2  # where a pass has strong links; only cell links change the digit
NOWHERE = 0  # nodes count from 1; this one leads nowhere
TURNED_ON, TURNED_OFF = range(2)


class Reach(Record):
    first_wrong: int
    end: int
    strong: int  # where the pass in hand has strong links
    claims: Ints = array("nodes")  # the right candidates first, then the wrong
    node_of: Ints = array("cells", "size")
    right_in: Ints = array("houses", "size")  # [house, digit]: the node of the right place
    links: Ints = array("nodes", "exits")  # where its exits lead in the mixed pass: ways, then cell
    exits: Ints = array("nodes", "exits")  # and in the pass in hand, with the ties last
    targets: Ints = array("nodes")
    target_count: int
    is_target: Ints = array("nodes")
    cell_targets: Ints = array("cells")
    house_targets: Ints = array("houses", "size")
    digit_targets: Ints = array("size")
    sets: Ints = array("levels", "nodes", 2)  # [level, node]: the targets turned on, and off


@kernel
def number_nodes(marks: Marks, reach: Reach) -> None:
    """Number the nodes, and find their links and the targets."""
    geo = geometry_of(marks)
    for cage in range(geo.houses, geo.houses + geo.cages):
        for digit in range(geo.size):
            reach.right_in[cage, digit] = NOWHERE
    node = 1
    for cell in range(geo.cells):
        if marks.candidates[cell]:
            digit = marks.solution[cell]
            reach.claims[node], reach.node_of[cell, digit] = statement(cell, digit, OFF), node
            for way in range(ways_of(geo, cell)):
                reach.right_in[geo.houses_of[cell, way], digit] = node
            node += 1
    reach.first_wrong = node
    for right in range(1, reach.first_wrong):
        cell = cell_of(reach.claims[right])
        digits = marks.candidates[cell] & ~(1 << marks.solution[cell])
        while digits:
            digit = lowest(digits)
            digits &= digits - 1
            reach.claims[node], reach.node_of[cell, digit] = statement(cell, digit, ON), node
            for way in range(geo.most_ways):
                house = geo.houses_of[cell, way]
                reach.links[node, way] = reach.right_in[house, digit] * (way < ways_of(geo, cell))
            reach.links[node, geo.most_ways] = right
            reach.is_target[node] = False
            node += 1
    reach.end = node
    for right in range(1, reach.first_wrong):
        _link_partners(marks, reach, right)
    count = 0
    for wrong in range(reach.first_wrong, reach.end):
        reach.targets[count] = wrong
        count += reach.is_target[wrong]
    reach.target_count = count


@inline_kernel
def _link_partners(marks: Marks, reach: Reach, right: int) -> None:
    geo = geometry_of(marks)
    cell, digit = cell_of(reach.claims[right]), digit_of(reach.claims[right])
    others = marks.candidates[cell] & ~(1 << digit)
    partner = reach.node_of[cell, lowest(others or 1)]
    reach.links[right, geo.most_ways] = partner * (popcount(others) == 1)
    for way in range(geo.most_ways):
        house = geo.houses_of[cell, way]
        others = marks.places[house, digit] & ~geo.bits_of[cell, way]
        is_strong = (way < ways_of(geo, cell)) & is_full(geo, house) & (popcount(others) == 1)
        partner = reach.node_of[geo.cell_at[house, lowest(others or 1)], digit]
        reach.links[right, way] = partner * is_strong
    for way in range(geo.most_ways + 1):
        reach.is_target[reach.links[right, way]] = True


@kernel
def choose_links(marks: Marks, reach: Reach, strong: int) -> None:
    """Open the exits of a pass that has strong links `IN_HOUSES`, `IN_CELLS` or both."""
    reach.strong, in_cell = strong, geometry_of(marks).most_ways
    for node in range(1, reach.end):
        in_houses = (node >= reach.first_wrong) | (strong & IN_HOUSES != 0)
        for way in range(in_cell):
            reach.exits[node, way] = reach.links[node, way] * in_houses
        reach.exits[node, in_cell] = reach.links[node, in_cell] * (strong & IN_CELLS != 0)
        for tie in range(most_ties(marks)):
            is_open = node >= reach.first_wrong and strong == IN_HOUSES | IN_CELLS
            reach.exits[node, in_cell + 1 + tie] = _across(marks, reach, node, tie) * is_open


@inline_kernel
def _across(marks: Marks, reach: Reach, node: int, tie: int) -> int:
    """The right candidate that a tie lets this one turn off, if there is one."""
    cell, digit = cell_of(reach.claims[node]), digit_of(reach.claims[node])
    other = tied_cell(marks, cell, tie)
    is_rival = tied_rivals(marks, cell, tie, digit) >> marks.solution[other] & 1
    return reach.node_of[other, marks.solution[other]] * is_rival


@kernel
def choose_targets(marks: Marks, reach: Reach, first: int) -> None:
    """Give bits to the next targets from `first`, and fill level 0 for the wrong candidates."""
    geo = geometry_of(marks)
    for digit in range(geo.size):
        reach.digit_targets[digit] = 0
    for house in range(geo.houses + geo.cages):
        for digit in range(geo.size):
            reach.house_targets[house, digit] = 0
    for cell in range(geo.cells):
        reach.cell_targets[cell] = 0
    for bit in range(min(WORD, reach.target_count - first)):
        claim = reach.claims[reach.targets[first + bit]]
        cell, digit = cell_of(claim), digit_of(claim)
        reach.cell_targets[cell] |= 1 << bit
        reach.digit_targets[digit] |= 1 << bit
        for way in range(ways_of(geo, cell)):
            reach.house_targets[geo.houses_of[cell, way], digit] |= 1 << bit
    for wrong in range(reach.first_wrong, reach.end):
        cell, digit = cell_of(reach.claims[wrong]), digit_of(reach.claims[wrong])
        rivals = reach.cell_targets[cell]
        itself = rivals & reach.digit_targets[digit]
        for way in range(ways_of(geo, cell)):
            rivals |= reach.house_targets[geo.houses_of[cell, way], digit]
        for tie in range(count_ties(marks, cell)):
            digits = tied_rivals(marks, cell, tie, digit)
            while digits:
                targets = reach.cell_targets[tied_cell(marks, cell, tie)]
                rivals |= targets & reach.digit_targets[lowest(digits)]
                digits &= digits - 1
        reach.sets[0, wrong, TURNED_ON], reach.sets[0, wrong, TURNED_OFF] = itself, rivals ^ itself


@inline_kernel
def _through_exits(marks: Marks, reach: Reach, level: int, node: int) -> tuple[int, int]:
    turned_on = turned_off = 0
    for way in range(geometry_of(marks).most_ways + 1 + most_ties(marks)):
        turned_on |= reach.sets[level, reach.exits[node, way], TURNED_ON]
        turned_off |= reach.sets[level, reach.exits[node, way], TURNED_OFF]
    return turned_on, turned_off


@kernel
def spread(marks: Marks, reach: Reach, level: int) -> tuple[bool, bool]:
    """Fill a level. Says whether it adds anything, and whether a node turns a target both ways."""
    added, clash = np.int64(level == 0), 0
    for wrong in range(reach.first_wrong, reach.end if level else 0):
        turned_on, turned_off = _through_exits(marks, reach, level - 1, wrong)
        was_on = reach.sets[level - 1, wrong, TURNED_ON]
        was_off = reach.sets[level - 1, wrong, TURNED_OFF]
        added |= turned_on & ~was_on | turned_off & ~was_off
        clash |= (turned_on | was_on) & (turned_off | was_off)
        reach.sets[level, wrong, TURNED_ON] = turned_on | was_on
        reach.sets[level, wrong, TURNED_OFF] = turned_off | was_off
    for right in range(1, reach.first_wrong):
        turned_on, turned_off = _through_exits(marks, reach, level, right)
        clash |= turned_on & turned_off
        reach.sets[level, right, TURNED_ON] = turned_on
        reach.sets[level, right, TURNED_OFF] = turned_off
    return added != 0, clash != 0


@kernel
def trace_path(
    reach: Reach, node: int, level: int, effect: int, target: int, path: Ints, start: int
) -> int:
    """Write a path of `level` weak links by which a node has that effect on a target's bit.

    Returns the index in `path` after its last statement.
    """
    while True:
        path[start] = reach.claims[node]
        start += 1
        level -= node >= reach.first_wrong
        if level < 0:
            return start
        way = 0
        while reach.sets[level, reach.exits[node, way], effect] & target == 0:
            way += 1
        node = reach.exits[node, way]

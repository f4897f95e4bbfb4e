"""Cycles: chains that lead from a candidate being on back to the same statement.

A cycle can be read in both directions, so either all its on statements hold, or all its off
candidates are on instead. A candidate that sees its own digit in both halves is off.

The scale counts only the cycles that its breadth-first search meets, so that search is made here
too. It is slow beside `reach`, which therefore first picks out the few starts worth trying.
"""

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import Geometry, is_full, sees, ways_of
from factory.grading.board.hint import NO_HOUSE, Hint, conclude, remove_from_cell
from factory.grading.board.marks import OFF, ON, Marks, cell_of, digit_of, statement
from factory.grading.chains.contest import Best, keep, longest_useful, would_win
from factory.grading.chains.reach import IN_CELLS, IN_HOUSES, NOWHERE, TURNED_ON, Reach


class Search(Record):
    starts: Ints = array("cells")  # the digits that may lie on a fruitful cycle
    # The tree, in the order of discovery. Its statements are given by their `reach` nodes.
    nodes: Ints = array("nodes")
    parent: Ints = array("nodes")
    depth: Ints = array("nodes")
    first_step: Ints = array("nodes")  # a cycle may not come home through it
    stamp: int  # numbers the searches, so that `reached` needs no clearing
    reached: Ints = array("nodes")
    following: Ints = array("rivals")
    cycle: Ints = array("nodes")
    doomed: Ints = array("cells")  # the digits that the cycle removes


@kernel
def mark_starts(marks: Marks, reach: Reach, search: Search, level: int, first: int) -> None:
    """Note the candidates that may lie on a fruitful cycle of at most `level + 1` weak links.

    Whatever a cycle removes sees a right and a wrong place of its digit, which lead to each other.
    """
    pivots = led_to = 0
    for right in range(1, reach.first_wrong):
        cell, digit = cell_of(reach.claims[right]), digit_of(reach.claims[right])
        partners = reach.sets[0, right, TURNED_ON]
        wrongs = reach.sets[level, right, TURNED_ON] & reach.digit_targets[digit]
        # Two places alone in a house have no third in sight: locked candidates have seen to that.
        wrongs &= ~partners & ~pivots
        while wrongs:
            bit = lowest(wrongs)
            wrongs ^= 1 << bit
            wrong = reach.targets[first + bit]
            spent = 0  # the weak links on the way there
            for lower in range(level):
                spent += ~reach.sets[lower, right, TURNED_ON] >> bit & 1
            way_back = reach.sets[level + 1 - spent, wrong, TURNED_ON]
            if partners & ~way_back == 0 and _have_witness(marks, cell, reach.claims[wrong]):
                pivots |= 1 << bit
                led_to |= reach.sets[level + 1, wrong, TURNED_ON]
    for node in range(1, reach.end if pivots else 0):
        on_cycle = reach.sets[level, node, TURNED_ON] & pivots != 0
        on_cycle &= reach.sets[0, node, TURNED_ON] & ~led_to == 0
        search.starts[cell_of(reach.claims[node])] |= on_cycle << digit_of(reach.claims[node])


@inline_kernel
def _have_witness(marks: Marks, cell: int, claim: int) -> bool:
    """Whether a third place of the statement's digit sees both its cell and the other."""
    other, digit = cell_of(claim), digit_of(claim)
    geo, found = geometry_of(marks), False
    for way in range(ways_of(geo, cell)):
        house = geo.houses_of[cell, way]
        places = marks.places[house, digit]
        while places:
            third = geo.cell_at[house, lowest(places)]
            places &= places - 1
            found |= (third != cell) & sees(geo, third, other)
    return found


@kernel
def try_cycles(
    marks: Marks, hint: Hint, reach: Reach, search: Search, best: Best, technique: int, turn: int
) -> None:
    """Search from each of the marked starts, and unmark it. `turn` is the pass's first."""
    for cell in range(geometry_of(marks).cells):
        while search.starts[cell]:
            digit = lowest(search.starts[cell])
            search.starts[cell] ^= 1 << digit
            source = reach.node_of[cell, digit]
            if source < reach.first_wrong or reach.is_target[source]:
                own_turn = turn + statement(cell, digit, OFF)
                _search(marks, hint, reach, search, best, technique, source, own_turn)


@kernel
def _search(
    marks: Marks,
    hint: Hint,
    reach: Reach,
    search: Search,
    best: Best,
    technique: int,
    source: int,
    turn: int,
) -> None:
    """Nodes at even depths are on and the rest off. All are as true or as false as the source."""
    longest = longest_useful(best, technique)
    search.stamp += 1
    search.nodes[0], search.depth[0], search.reached[source] = source, 0, search.stamp
    branch, size = 0, 1
    while branch < size and search.depth[branch] + 2 <= longest:
        depth = search.depth[branch]
        for index in range(_list_following(marks, reach, search, search.nodes[branch], depth)):
            node = search.following[index]
            if search.reached[node] != search.stamp:
                search.reached[node] = search.stamp
                search.nodes[size], search.parent[size] = node, branch
                search.depth[size] = depth + 1
                search.first_step[size] = search.first_step[branch] if depth else node
                size += 1
            elif (
                depth > 0
                and depth & 1 == 0
                and node != search.first_step[branch]
                and _are_partners(geometry_of(marks), reach, source, node)
                and would_win(best, technique, depth + 2, turn)
                and _use_cycle(marks, hint, reach, search, branch, node, technique)
            ):
                keep(hint, best, depth + 2, turn)
                return
        branch += 1


@inline_kernel
def _are_partners(geo: Geometry, reach: Reach, node: int, other: int) -> bool:
    """Whether a right and a wrong candidate have a strong link in this pass."""
    linked = False
    for way in range(geo.most_ways + 1):
        linked |= reach.exits[min(node, other), way] == max(node, other)
    return linked


@kernel
def _list_following(marks: Marks, reach: Reach, search: Search, node: int, depth: int) -> int:
    """List a node's consequences in the scale's order: in its cell, then in each of its ways."""
    geo, count = geometry_of(marks), 0
    is_on, is_right = depth & 1 == 0, node < reach.first_wrong
    cell, digit = cell_of(reach.claims[node]), digit_of(reach.claims[node])
    if not (is_on and is_right):
        # One exit at most each way; from a wrong candidate that is off, only along a strong link.
        other = search.following[count] = reach.exits[node, geo.most_ways]
        count += (other != NOWHERE) & (is_on | (popcount(marks.candidates[cell]) == 2))
        for way in range(ways_of(geo, cell)):
            house = geo.houses_of[cell, way]
            is_strong = is_full(geo, house) & (popcount(marks.places[house, digit]) == 2)
            other = search.following[count] = reach.exits[node, way]
            count += (other != NOWHERE) & (
                is_on | is_strong & (reach.strong & IN_HOUSES != 0) | is_right
            )
        return count
    rivals = marks.candidates[cell] & ~(1 << digit) if reach.strong & IN_CELLS else 0
    while rivals:
        other = search.following[count] = reach.node_of[cell, lowest(rivals)]
        rivals &= rivals - 1
        count += reach.is_target[other]
    for way in range(ways_of(geo, cell)):
        house = geo.houses_of[cell, way]
        rivals = marks.places[house, digit] & geo.peers_in[cell, way]
        while rivals:
            other = search.following[count] = reach.node_of[
                geo.cell_at[house, lowest(rivals)], digit
            ]
            rivals &= rivals - 1
            count += reach.is_target[other]
    return count


@kernel
def _use_cycle(
    marks: Marks, hint: Hint, reach: Reach, search: Search, branch: int, last: int, technique: int
) -> bool:
    """Conclude from the cycle along the tree to `branch`, and home through the node `last`."""
    length = search.depth[branch] + 2
    cycle = search.cycle
    cycle[length - 1] = reach.claims[last] & ~ON
    for index in range(length - 2, -1, -1):
        cycle[index] = reach.claims[search.nodes[branch]] & ~ON | (index & 1 == 0)
        branch = search.parent[branch]
    remove_seen_by_cycle(marks, hint, cycle, length, search.doomed)
    if not conclude(hint, technique, NO_HOUSE, 0, 0):
        return False
    for index in range(length):
        hint.trace[index] = cycle[index]
    return True


@kernel
def remove_seen_by_cycle(marks: Marks, hint: Hint, cycle: Ints, length: int, doomed: Ints) -> None:
    """`cycle` starts with an on statement. `doomed` is a zero for each cell, before and after."""
    geo, is_fruitful = geometry_of(marks), 0
    for index in range(0, length, 2):
        cell, digit = cell_of(cycle[index]), digit_of(cycle[index])
        for way in range(ways_of(geo, cell)):
            house = geo.houses_of[cell, way]
            places = marks.places[house, digit] & geo.peers_in[cell, way]
            while places:
                peer = geo.cell_at[house, lowest(places)]
                places &= places - 1
                doomed[peer] |= _sees_both(geo, cycle, length, peer, digit) << digit
                is_fruitful |= doomed[peer]
    for cell in range(geo.cells if is_fruitful else 0):
        remove_from_cell(marks, hint, cell, doomed[cell])
        doomed[cell] = 0


@inline_kernel
def _sees_both(geo: Geometry, cycle: Ints, length: int, cell: int, digit: int) -> bool:
    """Whether a cell outside the cycle sees the digit both on and off in it."""
    halves = 0
    for index in range(length):
        claim = cycle[index]
        if cell_of(claim) == cell:
            return False
        halves |= ((digit_of(claim) == digit) & sees(geo, cell_of(claim), cell)) << (claim & ON)
    return halves == 0b11

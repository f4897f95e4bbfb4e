"""Forcing nets: Nishio, multiple chains, and dynamic chains plain and with patterns.

Each follows assumptions (see `propagation`), and concludes in one of four ways:

double         A candidate is on or off, so what follows from both is true.
cell           A cell holds one of its candidates, so what follows from each is true.
region         A digit has one of its places in a house, so what follows from each is true.
contradiction  If an assumption makes some candidate both on and off, its opposite is true.

Nishio keeps to one digit and to contradictions. Multiple chains use only the board's own links,
and only cells and regions. A net's complexity is the sum over its branches.
"""

import numpy as np

from factory.compiled.bits import popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import Geometry
from factory.grading.board.hint import NO_HOUSE, Hint, assert_that, conclude
from factory.grading.board.marks import ON, Marks, cell_of
from factory.grading.chains.contest import UNLIMITED, length_bonus
from factory.grading.nets.propagation import (
    DYNAMIC,
    MULTIPLE,
    NISHIO,
    UNKNOWN,
    Trail,
    inner_complexity,
)
from factory.grading.nets.sweep import (
    CELL_WAY,
    Graph,
    build_graph,
    claim_in,
    full_groups,
    groups_of,
    slot_of,
    sweep_multiple,
    sweep_nishio,
)

DOUBLE, CELL, REGION, CONTRADICTION = range(4)  # the hint's form; on a tie the lower wins
NO_OFFER = 1 << 62
_TURN_BITS, _PLACE_BITS = 32, 14  # of a rank


class Forcing(Record):
    """A search for a forcing net: the assumptions, and what each was found to force."""

    is_blind: int  # whether the marks lie under an assumption, so that the solution is no guide
    count: int
    assumptions: Ints = array("slots")  # to be followed
    branches: Ints = array("size")  # the assumptions of the net in hand
    # The best net for each conclusion.
    turn: int
    rank: Ints = array("slots")  # its complexity, then its form, then when it was met
    origin: Ints = array("slots")  # its group, or for a double or a contradiction its assumption
    trail: Trail
    graph: Graph
    # What follows from each assumption. Unless blind, it leaves out false statements, since the one
    # true assumption of a net cannot lead to any.
    reached: Ints = array("slots")  # how many
    slots: Ints = array("slots", "nodes", of=np.int16)  # in the order of their discovery
    complexity: Ints = array("slots", "slots", of=np.int16)  # 0 if not reached


@kernel
def set_up(marks: Marks, forcing: Forcing) -> None:
    """Forget the last net, and number the candidates for the next."""
    for row in range(2 * forcing.graph.count):
        for index in range(forcing.reached[row]):
            forcing.complexity[row, forcing.slots[row, index]] = 0
        forcing.reached[row] = 0
    build_graph(marks, forcing.graph)
    forcing.count = forcing.turn = 0
    for slot in range(2 * forcing.graph.count):
        forcing.rank[slot] = NO_OFFER


@inline_kernel
def assume(forcing: Forcing, claim: int) -> None:
    forcing.assumptions[forcing.count] = claim
    forcing.count += 1


@kernel
def assume_all(marks: Marks, forcing: Forcing) -> None:
    """For a dynamic net. A true off leads to no contradiction, so it can serve only a double."""
    for number in range(forcing.graph.count):
        truth = forcing.graph.truth[number]
        rivals = popcount(marks.candidates[cell_of(truth)]) - 1
        if rivals:
            assume(forcing, truth | ON)
            if rivals > 1 or truth & ON or forcing.is_blind:
                assume(forcing, truth & ~ON)


@kernel
def assume_promising(marks: Marks, forcing: Forcing, hint: Hint, technique: int) -> None:
    """For Nishio and multiple chains, what a sweep picks out. That is all that gathering needs."""
    geo, graph, least = geometry_of(marks), forcing.graph, UNLIMITED
    if technique == NISHIO:
        sweep_nishio(marks, graph)
    else:
        least = sweep_multiple(marks, graph, hint.gathering != 0)
    for number in range(graph.count):
        truth = graph.truth[number]
        if graph.refuted[number] and hint.gathering:
            assert_that(hint, truth)
        elif graph.refuted[number] and technique == NISHIO:
            assume(forcing, truth ^ ON)
        elif least < UNLIMITED and not hint.gathering:
            is_branch = False
            for way in range(groups_of(geo, graph, number)):
                is_branch |= graph.cost[graph.groups[number, way]] == least
            if is_branch:
                assume(forcing, truth | ON)


@kernel
def note_trail(forcing: Forcing, technique: int) -> None:
    """Keep what follows from the trail's assumption, and offer its contradiction if it has one."""
    graph, trail = forcing.graph, forcing.trail
    assumption, count = trail.claims[1], 0
    row = slot_of(graph, assumption)
    for node in range(1, trail.size + (trail.clash == UNKNOWN)):  # a clashing node does not count
        slot = slot_of(graph, trail.claims[node])
        if forcing.is_blind or trail.claims[node] == graph.truth[slot >> 1]:
            forcing.slots[row, count] = slot
            forcing.complexity[row, slot] = trail.complexity[node] + inner_complexity(
                trail, node, node
            )
            count += 1
    forcing.reached[row] = count
    if trail.clash != UNKNOWN and technique != MULTIPLE:
        complexity = trail.complexity[trail.size] + trail.complexity[trail.clash]
        complexity += inner_complexity(trail, trail.size, trail.clash)
        forcing.turn += 1
        _offer(forcing, row ^ ON, complexity, CONTRADICTION, assumption, 0)


@kernel
def weigh_cases(marks: Marks, forcing: Forcing, technique: int) -> None:
    """Offer doubles, cells and regions, each from its first candidate."""
    geo, graph = geometry_of(marks), forcing.graph
    for number in range(graph.count if technique != NISHIO else 0):
        on = graph.truth[number] | ON
        size = popcount(marks.candidates[cell_of(on)])
        if size > 2 and technique >= DYNAMIC:
            _offer_shared(forcing, DOUBLE, on)
        for way in range(groups_of(geo, graph, number) if size > 2 or technique >= DYNAMIC else 0):
            group = graph.groups[number, way]
            if graph.members[group, 0] == number and group < full_groups(geo):
                _offer_shared(forcing, CELL if way == CELL_WAY else REGION, group)


@inline_kernel
def list_branches(forcing: Forcing, form: int, origin: int) -> int:
    """Put a net's assumptions in `forcing.branches`, and return how many they are."""
    if form in (DOUBLE, CONTRADICTION):
        forcing.branches[0], forcing.branches[1] = origin, origin ^ ON
        return 2 if form == DOUBLE else 1
    for branch in range(forcing.graph.size[origin]):
        forcing.branches[branch] = forcing.graph.truth[forcing.graph.members[origin, branch]] | ON
    return forcing.graph.size[origin]


@kernel
def _offer_shared(forcing: Forcing, form: int, origin: int) -> None:
    """Offer what all the branches lead to: on a tie, a placement before a removal."""
    branches = list_branches(forcing, form, origin)
    first = slot_of(forcing.graph, forcing.branches[0])
    forcing.turn += 1
    for index in range(forcing.reached[first]):
        slot, complexity = forcing.slots[first, index], 0
        for branch in range(branches):
            part = forcing.complexity[slot_of(forcing.graph, forcing.branches[branch]), slot]
            if not part:
                break
            complexity += part
        else:
            place = (~slot & ON) << _PLACE_BITS - 1 | index
            _offer(forcing, slot, complexity, form, origin, place)


@inline_kernel
def _offer(
    forcing: Forcing, slot: int, complexity: int, form: int, origin: int, place: int
) -> None:
    rank = (4 * complexity + form) << _TURN_BITS | forcing.turn << _PLACE_BITS | place
    if rank < forcing.rank[slot]:
        forcing.rank[slot], forcing.origin[slot] = rank, origin


@inline_kernel
def best_slot(ranks: Ints, count: int) -> int:
    """The place of the lowest rank, or -1 if nothing is on offer."""
    best = NO_OFFER
    for slot in range(count):
        best = min(best, ranks[slot])
    for slot in range(count if best < NO_OFFER else 0):
        if ranks[slot] == best:
            return slot
    return -1


@inline_kernel
def complexity_and_form(rank: int) -> tuple[int, int]:
    return rank >> _TURN_BITS + 2, rank >> _TURN_BITS & 3


@inline_kernel
def house_of(geo: Geometry, form: int, origin: int) -> int:
    return (origin - geo.cells) // geo.size if form == REGION else NO_HOUSE


@kernel
def conclude_net(marks: Marks, hint: Hint, forcing: Forcing, technique: int) -> None:
    """Take the best offer, whose trace is its assumptions; or when gathering, take all."""
    for slot in range(2 * forcing.graph.count if hint.gathering else 0):
        if forcing.rank[slot] < NO_OFFER:
            assert_that(hint, claim_in(forcing.graph, slot))
    slot = best_slot(forcing.rank, 2 * forcing.graph.count)
    if hint.gathering or slot < 0:
        conclude(hint, technique, NO_HOUSE, 0, 0)
        return
    complexity, hint.form = complexity_and_form(forcing.rank[slot])
    assert_that(hint, claim_in(forcing.graph, slot))
    conclude(hint, technique, house_of(geometry_of(marks), hint.form, forcing.origin[slot]), 0, 0)
    hint.rating += length_bonus(complexity)
    hint.length = list_branches(forcing, hint.form, forcing.origin[slot])
    for branch in range(hint.length):
        hint.trace[branch] = forcing.branches[branch]

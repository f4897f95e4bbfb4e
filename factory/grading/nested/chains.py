"""Forcing chains under an assumption, where `reach` cannot serve, since it needs a solution."""

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import is_full, ways_of
from factory.grading.board.hint import BASE_RATING, CODES, Hint
from factory.grading.board.marks import ON, Marks, cell_of, digit_of, statement
from factory.grading.chains.contest import length_bonus
from factory.grading.nested.closure import Closure, close, turns_off
from factory.grading.nested.proofs import (
    Proofs,
    begin_proof,
    end_proof,
    look_up,
    removes_more,
    write_link,
)
from factory.grading.nets.nets import NO_OFFER, best_slot
from factory.grading.nets.propagation import ASSUMED, IN_CELL
from factory.grading.nets.sweep import Graph, build_graph

X_CHAIN, FORCING_CHAIN = CODES["x-chain"], CODES["forcing-chain"]
_TURN_BITS = 16


class Chains(Record):
    # A breadth-first search.
    size: int
    stamp: int
    reached: Ints = array("statements")
    claims: Ints = array("slots")
    parent: Ints = array("slots")
    reason: Ints = array("slots")
    path: Ints = array("slots")
    # The chains found, each with its rank, its assumption and its technique.
    count: int
    rank: Ints = array("slots")
    source: Ints = array("slots")
    technique: Ints = array("slots")
    left: Ints = array("cells")  # the candidates that no better chain has removed
    doomed: Hint
    closure: Closure
    graph: Graph


@kernel
def find_inner_chains(marks: Marks, chains: Chains, proofs: Proofs) -> int:
    """The batch of the best chain for each removal, easiest first."""
    batch, is_new = look_up(marks, proofs, FORCING_CHAIN)
    if not is_new:
        return batch
    graph, closure = chains.graph, chains.closure
    build_graph(marks, graph)
    close(marks, graph, closure)
    chains.count = 0
    for number in range(graph.count):
        if turns_off(closure, number, number):
            _offer(marks, chains, graph.truth[number] | ON)
    for link in range(closure.link_count if chains.count else 0):
        number, partner = closure.links[link, 0], closure.links[link, 1]
        if closure.is_linked[number] and turns_off(closure, partner, partner):
            closure.is_linked[number] = False  # once is enough
            _offer(marks, chains, graph.truth[number] & ~ON)
    for cell in range(geometry_of(marks).cells):
        chains.left[cell] = marks.candidates[cell]
    for _ in range(chains.count):
        best = best_slot(chains.rank, chains.count)
        chains.rank[best] = NO_OFFER
        if removes_more(marks, chains.left, chains.doomed, chains.source[best] ^ ON):
            _write(marks, chains, proofs, batch, best)
    return batch


@kernel
def _offer(marks: Marks, chains: Chains, source: int) -> None:
    """Note the better of an assumption's X-chain and its mixed chain."""
    best, rating = NO_OFFER, np.inf
    for technique in (X_CHAIN, FORCING_CHAIN):
        length = _search(marks, chains, source, technique) if BASE_RATING[technique] < rating else 0
        if length:
            rating = BASE_RATING[technique] + length_bonus(length)
            order = (int(10 * rating + 0.5) << 1 | (technique != X_CHAIN)) << _TURN_BITS | length
            if order < best:
                best, chains.technique[chains.count] = order, technique
    if best < NO_OFFER:
        chains.rank[chains.count] = best << _TURN_BITS | source ^ ON
        chains.source[chains.count] = source
        chains.count += 1


@inline_kernel
def _write(marks: Marks, chains: Chains, proofs: Proofs, batch: int, offer: int) -> None:
    source, technique = chains.source[offer], chains.technique[offer]
    length = _search(marks, chains, source, technique)
    begin_proof(proofs, batch, technique, length, source ^ ON)
    for index in range(length - 1, -1, -1):
        node = chains.path[index]
        trigger = chains.claims[chains.parent[node]]
        write_link(proofs, chains.claims[node], trigger, chains.reason[node])
    end_proof(proofs, chains.left, chains.doomed)


@kernel
def _search(marks: Marks, chains: Chains, source: int, technique: int) -> int:
    """The length of the first chain to a statement's opposite, or 0. `path` has it backwards."""
    geo, goal = geometry_of(marks), source ^ ON
    chains.stamp += 1
    chains.size = node = 0
    _reach(chains, source, 0, ASSUMED)
    while node < chains.size and chains.reached[goal] != chains.stamp:
        cell, digit, on = (
            cell_of(chains.claims[node]),
            digit_of(chains.claims[node]),
            chains.claims[node] & ON,
        )
        others = marks.candidates[cell] & ~(1 << digit) if technique != X_CHAIN else 0
        others *= on | (popcount(others) == 1)
        while others:
            _try(chains, statement(cell, lowest(others), on ^ ON), node, IN_CELL, goal)
            others &= others - 1
        for way in range(ways_of(geo, cell)):
            house = geo.houses_of[cell, way]
            others = marks.places[house, digit] & ~geo.bits_of[cell, way]
            others *= on | (popcount(others) == 1) & is_full(geo, house)
            while others:
                other = geo.cell_at[house, lowest(others)]
                _try(chains, statement(other, digit, on ^ ON), node, house, goal)
                others &= others - 1
        node += 1
    if chains.reached[goal] != chains.stamp:
        return 0
    node, length = chains.size - 1, 1
    while chains.claims[node] != goal:
        node -= 1
    chains.path[0] = node
    while node:
        node = chains.path[length] = chains.parent[node]
        length += 1
    return length


@inline_kernel
def _try(chains: Chains, claim: int, parent: int, reason: int, goal: int) -> None:
    """A candidate with no strong link leads nowhere."""
    is_useful = chains.closure.strong[cell_of(claim)] >> digit_of(claim) & 1 | (claim == goal)
    if is_useful & (chains.reached[claim] != chains.stamp):
        _reach(chains, claim, parent, reason)


@inline_kernel
def _reach(chains: Chains, claim: int, parent: int, reason: int) -> None:
    node = chains.size
    chains.claims[node], chains.parent[node], chains.reason[node] = claim, parent, reason
    chains.reached[claim] = chains.stamp
    chains.size += 1

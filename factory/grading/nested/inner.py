"""Nets under an assumption: the same nets, but blind to the solution, and all of them at once."""

from factory.compiled.bits import lowest
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.capacity import WORD
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.hint import Hint
from factory.grading.board.marks import ON, Marks
from factory.grading.nested.chains import Chains, find_inner_chains
from factory.grading.nested.closure import close
from factory.grading.nested.proofs import (
    FORM,
    PATTERN_WORDS,
    REGION_HOUSE,
    Proofs,
    add_removals,
    begin_proof,
    end_proof,
    has_room,
    look_up,
    removes_more,
    write,
    write_link,
)
from factory.grading.nets.nets import (
    CONTRADICTION,
    NO_OFFER,
    Forcing,
    assume,
    assume_all,
    best_slot,
    complexity_and_form,
    house_of,
    list_branches,
    note_trail,
    set_up,
    weigh_cases,
)
from factory.grading.nets.propagation import (
    BY_PATTERN,
    MULTIPLE,
    NESTED,
    UNKNOWN,
    Trail,
    carry_on,
    propagate,
)
from factory.grading.nets.sweep import claim_in, full_groups


class Inner(Record):
    """The workspace for searches under an assumption."""

    left: Ints = array("cells")  # the candidates that no better net has removed
    is_branch: Ints = array("nodes")
    doomed: Hint
    chains: Chains
    forcing: Forcing
    proofs: Proofs


@kernel
def follow(marks: Marks, trail: Trail, inner: Inner, assumption: int, technique: int) -> None:
    propagate(marks, trail, assumption, technique)
    settle(marks, trail, inner, technique)


@kernel
def settle(marks: Marks, trail: Trail, inner: Inner, technique: int) -> None:
    """Carry a trail on, and if it is nested, through the forcing chains that its removals open."""
    while technique == NESTED and trail.clash == UNKNOWN:
        batch = find_inner_chains(trail.marks, inner.chains, inner.proofs)
        if not add_removals(marks, trail, inner.proofs, batch):
            return
        carry_on(marks, trail, technique)


@kernel
def find_inner_nets(marks: Marks, inner: Inner, technique: int) -> int:
    """The batch of the best net for each removal, easiest first."""
    batch, is_new = look_up(marks, inner.proofs, technique)
    if not is_new:
        return batch
    forcing = inner.forcing
    forcing.is_blind = True
    set_up(marks, forcing)
    if technique == MULTIPLE:
        _assume_fruitful(marks, inner)
    else:
        assume_all(marks, forcing)
    for turn in range(forcing.count):
        follow(marks, forcing.trail, inner, forcing.assumptions[turn], technique)
        note_trail(forcing, technique)
    if forcing.count:
        weigh_cases(marks, forcing, technique)
    for cell in range(geometry_of(marks).cells):
        inner.left[cell] = marks.candidates[cell]
    slot = best_slot(forcing.rank, 2 * forcing.graph.count)
    while slot >= 0 and has_room(inner.proofs):
        if removes_more(marks, inner.left, inner.doomed, claim_in(forcing.graph, slot)):
            _write(marks, inner, batch, technique, slot)
        forcing.rank[slot] = NO_OFFER
        slot = best_slot(forcing.rank, 2 * forcing.graph.count)
    return batch


@inline_kernel
def _assume_fruitful(marks: Marks, inner: Inner) -> None:
    """The members of each group that all turn some one candidate off."""
    graph, closure = inner.forcing.graph, inner.chains.closure
    close(marks, graph, closure)
    for number in range(graph.count):
        inner.is_branch[number] = False
    for group in range(full_groups(geometry_of(marks))):
        shared = 0
        for word in range(graph.count // WORD + 1 if graph.size[group] > 2 else 0):
            off = -1
            for member in range(graph.size[group]):
                off &= closure.off[word, graph.members[group, member]]
            shared |= off
        for member in range(graph.size[group] if shared else 0):
            inner.is_branch[graph.members[group, member]] = True
    for number in range(graph.count):
        if inner.is_branch[number]:
            assume(inner.forcing, graph.truth[number] | ON)


@kernel
def _write(marks: Marks, inner: Inner, batch: int, technique: int, slot: int) -> None:
    """Follow each branch again. Any chains on the way are found by now, so none is written."""
    forcing, trail, proofs = inner.forcing, inner.forcing.trail, inner.proofs
    complexity, form = complexity_and_form(forcing.rank[slot])
    conclusion = claim_in(forcing.graph, slot)
    begin_proof(proofs, batch, technique, complexity, conclusion)
    proofs.words[proofs.proof + FORM] = form
    proofs.words[proofs.proof + REGION_HOUSE] = house_of(
        geometry_of(marks), form, forcing.origin[slot]
    )
    for branch in range(list_branches(forcing, form, forcing.origin[slot])):
        follow(marks, trail, inner, forcing.branches[branch], technique)
        last = other = trail.node_of[conclusion]
        if form == CONTRADICTION:
            last, other = trail.size, trail.clash
        for word in range(trail.words):
            needed = trail.ancestry[last, word] | trail.ancestry[other, word]
            while needed:
                node = word * WORD + lowest(needed)
                needed &= needed - 1
                trigger = trail.claims[trail.trigger[node]]
                write_link(proofs, trail.claims[node], trigger, trail.reason[node])
                for part in range(PATTERN_WORDS * (trail.reason[node] <= BY_PATTERN)):
                    write(proofs, trail.patterns[node, part])
    end_proof(proofs, inner.left, inner.doomed)

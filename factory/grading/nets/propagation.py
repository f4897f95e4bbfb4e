"""Following one assumption as far as it goes: the engine of the forcing nets.

Statements wait in two queues, and one that turns a candidate on is always served first. Each keeps
the first derivation that reaches it, and everything halts at the first contradiction. These rules
are the scale's: another order would give other proofs, and so other ratings.

In a *dynamic* propagation a candidate is rubbed out when it is served as off, which opens strong
links that the board did not have. What follows then rests on all the removals that opened it.
"""

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.grading.board.capacity import WORD
from factory.grading.board.dispatch import (
    count_ties,
    geometry_of,
    killer_kernel,
    modern_kernel,
    rules_of,
    tied_cell,
    tied_rivals,
)
from factory.grading.board.geometry import COLUMN, is_full, ways_of
from factory.grading.board.hint import CODES, DIGITS, HOUSE, OTHER, POSITIONS, Hint, clear
from factory.grading.board.marks import (
    OFF,
    ON,
    Marks,
    cell_of,
    copy_candidates,
    count_candidates,
    digit_of,
    statement,
)
from factory.grading.board.rules import CELL_WORDS, NO_CELL, Condition, cell_in, include
from factory.grading.cages.rungs import CAGE_COMBINATION, CAGE_POINTING, narrow_changed
from factory.grading.cages.tally import CELL_BITS, Tally
from factory.grading.constraints import fitting
from factory.grading.constraints.fitting import Fitting
from factory.grading.constraints.leftovers import MANY, enter_leftovers
from factory.grading.patterns.fish import find_fish
from factory.grading.patterns.locked import CLAIMING, POINTING, find_locked
from factory.grading.patterns.slack import Scope, look_everywhere
from factory.grading.patterns.subsets import find_hidden_set, find_naked_set

NISHIO, MULTIPLE = CODES["nishio"], CODES["multiple-chain"]
DYNAMIC, DYNAMIC_PLUS = CODES["dynamic-chain"], CODES["dynamic-plus-chain"]
NESTED = CODES["nested-chain"]
HIDDEN_PAIR, NAKED_PAIR, X_WING = CODES["hidden-pair"], CODES["naked-pair"], CODES["x-wing"]
ARRANGEMENT, NEEDED_DIGIT = CODES["constraint-arrangement"], CODES["constraint-pointing"]

# A node's reason is the house of its link, or one of these. A pattern subtracts its code.
IN_CELL, BY_TIE, ASSUMED, BY_PATTERN = -1, -2, -3, -4
PROOF, WEIGHT = range(2)  # in place of a heavy node's pattern: its inner chain, and its complexity
UNKNOWN = 0  # nodes count from 1


class Trail(Record):
    size: int  # the number of the last node
    clash: int  # the node that the last one contradicts, or UNKNOWN
    words: int  # how many of each ancestry are in use
    is_nested: int  # whether any node is `heavy`
    heavy: Ints = array("node_words")  # the nodes that an inner chain gave
    queued: Ints = array(2)  # [OFF or ON]
    served: Ints = array(2)
    queues: Ints = array(2, "nodes")
    claims: Ints = array("nodes")
    trigger: Ints = array("nodes")  # the node that was being served
    reason: Ints = array("nodes")
    patterns: Ints = array("nodes", 4)  # as in a hint, for the nodes that patterns gave
    complexity: Ints = array("nodes")  # the size of its ancestry
    ancestry: Ints = array("nodes", "node_words")  # the nodes that it rests on, itself included
    node_of: Ints = array("statements", of=np.int16)
    marks: Marks  # with the removals so far
    scope: Scope
    hint: Hint
    tallies: Records[Tally] = array("tallies", of=Tally)
    fittings: Records[Fitting] = array("rules", of=Fitting)
    summed: int  # the offs before this one in their queue have been taken into the sums


@kernel
def propagate(marks: Marks, trail: Trail, assumption: int, technique: int) -> None:
    for node in range(1, trail.size + 1):
        trail.node_of[trail.claims[node]] = UNKNOWN
    trail.size = trail.queued[OFF] = trail.queued[ON] = trail.served[OFF] = trail.served[ON] = 0
    trail.clash, trail.summed = UNKNOWN, 0
    for word in range(trail.words * trail.is_nested):
        trail.heavy[word] = 0
    trail.is_nested = False
    trail.words = (count_candidates(marks) + 2) // WORD + 1
    copy_candidates(marks, trail.marks)  # an assumption fills no cell
    add_node(trail, assumption, UNKNOWN, ASSUMED)
    carry_on(marks, trail, technique)


@kernel
def carry_on(marks: Marks, trail: Trail, technique: int) -> None:
    """Serve the queues until they are empty, or there is a contradiction."""
    while trail.clash == UNKNOWN:
        if trail.served[ON] < trail.queued[ON]:
            _serve_on(trail, trail.queues[ON, trail.served[ON]], technique)
            trail.served[ON] += 1
        elif trail.served[OFF] < trail.queued[OFF]:
            _serve_off(marks, trail, trail.queues[OFF, trail.served[OFF]], technique)
            trail.served[OFF] += 1
        elif not _add_removals(marks, trail, technique):
            return


@inline_kernel
def _add_removals(marks: Marks, trail: Trail, technique: int) -> bool:
    """When the links run out, the sums or the conditions have their turn, and then the patterns."""
    size = trail.size
    if technique >= DYNAMIC:
        _add_sum_removals(trail.tallies, marks, trail, technique >= DYNAMIC_PLUS)
        _add_misfits(trail.fittings, marks, trail, technique >= DYNAMIC_PLUS)
    return trail.size > size or (technique >= DYNAMIC_PLUS and _add_pattern_removals(marks, trail))


@inline_kernel
def add_node(trail: Trail, claim: int, trigger: int, reason: int) -> bool:
    """Give a statement a node and queue it, unless it is known or the propagation has halted."""
    if trail.node_of[claim] | trail.clash:
        return False
    node = trail.size = trail.size + 1
    trail.claims[node], trail.trigger[node], trail.reason[node] = claim, trigger, reason
    trail.node_of[claim] = node
    trail.clash = trail.node_of[claim ^ ON]
    trail.complexity[node] = trail.complexity[trigger] + 1
    for word in range(trail.words):
        trail.ancestry[node, word] = trail.ancestry[trigger, word]
    trail.ancestry[node, node >> 6] |= 1 << (node & WORD - 1)
    trail.queues[claim & ON, trail.queued[claim & ON]] = node
    trail.queued[claim & ON] += 1
    return True


@kernel
def rest_on_removals(marks: Marks, trail: Trail, house: int, positions: int, digits: int) -> None:
    """Make the last node rest on the removal of these digits from these positions of a house."""
    node = trail.size
    while positions:
        cell = geometry_of(marks).cell_at[house, lowest(positions)]
        positions &= positions - 1
        removed = marks.candidates[cell] & ~trail.marks.candidates[cell] & digits
        while removed:
            parent = trail.node_of[statement(cell, lowest(removed), OFF)]
            removed &= removed - 1
            for word in range((parent >> 6) + 1):
                trail.ancestry[node, word] |= trail.ancestry[parent, word]
    complexity = 0
    for word in range((node >> 6) + 1):
        complexity += popcount(trail.ancestry[node, word])
    trail.complexity[node] = complexity


@inline_kernel
def inner_complexity(trail: Trail, node: int, other: int) -> int:
    """That of the inner chains that either node rests on. Each counts once."""
    complexity, last = 0, -1
    for word in range(trail.words * trail.is_nested):
        heavy = (trail.ancestry[node, word] | trail.ancestry[other, word]) & trail.heavy[word]
        while heavy:
            inner = word * WORD + lowest(heavy)
            heavy &= heavy - 1
            complexity += trail.patterns[inner, WEIGHT] * (trail.patterns[inner, PROOF] != last)
            last = trail.patterns[inner, PROOF]  # a chain's nodes stand together
    return complexity


@inline_kernel
def _serve_on(trail: Trail, node: int, technique: int) -> None:
    geo = geometry_of(trail.marks)
    cell, digit = cell_of(trail.claims[node]), digit_of(trail.claims[node])
    rivals = trail.marks.candidates[cell] & ~(1 << digit) if technique != NISHIO else 0
    while rivals:
        add_node(trail, statement(cell, lowest(rivals), OFF), node, IN_CELL)
        rivals &= rivals - 1
    for way in range(ways_of(geo, cell)):
        house = geo.houses_of[cell, way]
        rivals = trail.marks.places[house, digit] & geo.peers_in[cell, way]
        while rivals:
            add_node(trail, statement(geo.cell_at[house, lowest(rivals)], digit, OFF), node, house)
            rivals &= rivals - 1
    for tie in range(count_ties(trail.marks, cell) if technique != NISHIO else 0):
        other, rivals = (
            tied_cell(trail.marks, cell, tie),
            tied_rivals(trail.marks, cell, tie, digit),
        )
        while rivals:
            add_node(trail, statement(other, lowest(rivals), OFF), node, BY_TIE)
            rivals &= rivals - 1


@inline_kernel
def _serve_off(marks: Marks, trail: Trail, node: int, technique: int) -> None:
    geo = geometry_of(marks)
    cell, digit = cell_of(trail.claims[node]), digit_of(trail.claims[node])
    dynamic = technique != MULTIPLE
    others = trail.marks.candidates[cell] & ~(1 << digit)
    if technique != NISHIO and popcount(others) == 1:
        added = add_node(trail, statement(cell, lowest(others), ON), node, IN_CELL)
        if added and dynamic:
            house, position = geo.houses_of[cell, 0], geo.bits_of[cell, 0]
            rest_on_removals(marks, trail, house, position, geo.all_digits)
    if dynamic:
        trail.marks.candidates[cell] = others
    for way in range(ways_of(geo, cell)):
        house = geo.houses_of[cell, way]
        others = trail.marks.places[house, digit] & ~geo.bits_of[cell, way]
        if popcount(others) == 1 and is_full(geo, house):
            claim = statement(geo.cell_at[house, lowest(others)], digit, ON)
            if add_node(trail, claim, node, house) and dynamic:
                rest_on_removals(marks, trail, house, marks.places[house, digit], 1 << digit)
        if dynamic:
            trail.marks.places[house, digit] = others


@killer_kernel
def _add_sum_removals(tallies: Records[Tally], marks: Marks, trail: Trail, is_plus: bool) -> None:
    """Queue what a killer's sums make of the latest removals. It rests on all in a sum's cells."""
    geo, tally, hint = geometry_of(marks), tallies[0], trail.hint
    for word in range(CELL_WORDS):
        tally.changed[word] = 0
    for turn in range(trail.summed, trail.served[OFF]):
        cell = cell_of(trail.claims[trail.queues[OFF, turn]])
        tally.changed[cell >> 6] |= 1 << (cell & WORD - 1)
    trail.summed, hint.gathering = trail.served[OFF], True
    clear(hint)
    narrow_changed(tally, trail.marks, hint, is_plus)
    for effect in range(hint.count):
        claim, cells = hint.effects[effect], hint.patterns[effect, POSITIONS]
        if not add_node(trail, claim, UNKNOWN, BY_PATTERN - CAGE_POINTING):
            continue
        for part in range(4):
            trail.patterns[trail.size, part] = hint.patterns[effect, part]
        while cells:
            cell = (cells & (1 << CELL_BITS) - 1) - 1
            cells >>= CELL_BITS
            house, position = geo.houses_of[cell, 0], geo.bits_of[cell, 0]
            rest_on_removals(marks, trail, house, position, geo.all_digits)
            if cell == cell_of(claim) and not claim & ON:
                trail.reason[trail.size] = BY_PATTERN - CAGE_COMBINATION


@modern_kernel
def open_conditions(fittings: Records[Fitting], marks: Marks) -> None:
    """An assumption fills no cell, so the leftovers hold for as long as a net is sought."""
    fitting.open_fitting(fittings, marks)
    fitting.catch_up(fittings[0], marks)
    enter_leftovers(fittings[0], marks, MANY)


@modern_kernel
def _add_misfits(fittings: Records[Fitting], marks: Marks, trail: Trail, is_plus: bool) -> None:
    """Queue what the conditions make of the latest removals.

    Every dynamic net uses their arrangements. One with patterns also uses the leftovers, and the
    digits that a condition needs.
    """
    work, rules, hint, reduced = fittings[0], rules_of(marks), trail.hint, trail.marks
    work.changed[0] = work.changed[1] = 0
    for turn in range(trail.summed, trail.served[OFF]):
        include(work.changed, cell_of(trail.claims[trail.queues[OFF, turn]]))
    trail.summed, hint.gathering = trail.served[OFF], True
    for cell in range(geometry_of(marks).cells):
        if marks.candidates[cell]:
            work.board[cell] = reduced.candidates[cell]
    for index in range(rules.count + work.leftovers * is_plus):
        condition = rules.conditions[index]
        if trail.clash != UNKNOWN or not fitting.touches(condition, work.changed):
            continue
        clear(hint)
        fitting.read(work, condition, work.board)
        fitting.free_neighbours(work, condition, geometry_of(marks).all_digits)
        is_met = fitting.fit(work, rules, condition)
        if not is_met:
            fitting.empty_narrowest(work, reduced, condition)
        fitting.remove_unfit(work, reduced, hint, condition)
        fitting.conclude_condition(marks, hint, ARRANGEMENT, condition, fitting.ARRANGED)
        if is_plus and is_met and hint.count == 0:
            needed = fitting.needed_digits(work, reduced, condition)
            while needed:
                fitting.remove_seeing_all(reduced, hint, condition, lowest(needed))
                needed &= needed - 1
            fitting.conclude_condition(marks, hint, NEEDED_DIGIT, condition, fitting.NEEDED)
        if hint.count:
            _add_by_condition(marks, trail, condition, hint.technique)


@kernel
def _add_by_condition(marks: Marks, trail: Trail, condition: Condition, technique: int) -> None:
    """Queue the hint's effects."""
    hint = trail.hint
    for effect in range(hint.count):
        if not add_node(trail, hint.effects[effect], UNKNOWN, BY_PATTERN - technique):
            continue
        for part in range(4):
            trail.patterns[trail.size, part] = hint.patterns[effect, part]
        _rest_on_condition(marks, trail, condition)


@kernel
def _rest_on_condition(marks: Marks, trail: Trail, condition: Condition) -> None:
    """Make the last node rest on all the removals in the cells that were read."""
    geo = geometry_of(marks)
    for position in range(condition.count):
        cell = cell_in(condition, position)
        if condition.centre in (NO_CELL, cell):
            house, place = geo.houses_of[cell, 0], geo.bits_of[cell, 0]
            rest_on_removals(marks, trail, house, place, geo.all_digits)


@modern_kernel
def _rest_on_listed(fittings: Records[Fitting], marks: Marks, trail: Trail, first: int) -> None:
    """The same, for the condition whose parts start here."""
    rules = rules_of(marks)
    for index in range(rules.count):
        if rules.conditions[index].first == first:
            _rest_on_condition(marks, trail, rules.conditions[index])


@kernel
def _add_pattern_removals(marks: Marks, trail: Trail) -> bool:
    """Queue all that the first fruitful pattern removes from the reduced board."""
    geo, hint, scope = geometry_of(marks), trail.hint, trail.scope
    hint.gathering = True
    clear(hint)
    look_everywhere(marks, scope)
    for section in range(len(geo.sections) - 1):
        find_locked(trail.marks, hint, CLAIMING, section)
    if hint.count == 0:
        find_hidden_set(trail.marks, hint, HIDDEN_PAIR, 2, scope)
    if hint.count == 0:
        find_naked_set(trail.marks, hint, NAKED_PAIR, 2, scope)
    if hint.count == 0:
        find_fish(trail.marks, hint, X_WING, 2, scope)
    for effect in range(hint.count):
        first, technique = hint.patterns[effect, HOUSE], hint.technique
        if technique == CLAIMING and first < geo.first[COLUMN]:
            technique = POINTING
        if not add_node(trail, hint.effects[effect], UNKNOWN, BY_PATTERN - technique):
            continue
        for part in range(4):
            trail.patterns[trail.size, part] = hint.patterns[effect, part]
        rest_on_pattern(marks, trail, technique, hint.patterns[effect])
    return hint.count > 0


@kernel
def rest_on_pattern(marks: Marks, trail: Trail, technique: int, pattern: Ints) -> None:
    """A naked pair needs its cells rid of other digits; the rest, their digits of other cells."""
    positions, digits = pattern[POSITIONS], pattern[DIGITS]
    if technique == ARRANGEMENT:
        _rest_on_listed(trail.fittings, marks, trail, digits)
        return
    if technique == NAKED_PAIR:
        digits = ~digits
    else:
        positions = geometry_of(marks).all_digits & ~positions
    lines = pattern[OTHER] if technique == X_WING else 1
    while lines:
        rest_on_removals(marks, trail, pattern[HOUSE] + lowest(lines), positions, digits)
        lines &= lines - 1

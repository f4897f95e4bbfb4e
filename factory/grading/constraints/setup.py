"""Sort a puzzle's parts into peers, ties, conditions and sums."""

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import entry_kernel, inline_kernel, kernel
from factory.compiled.records import Records
from factory.grading.board.geometry import Geometry, add_pair, sees
from factory.grading.board.rules import (
    MOST_CONDITIONS,
    MOST_LEFTOVERS,
    MOST_SUMS,
    MOST_TIES,
    NO_CELL,
    Condition,
    Rules,
    cell_in,
    enrol,
    has,
    include,
)
from factory.propagation.parts import PAIR, SUM, Part, Tables, take_up


@entry_kernel
def add_rules(geometries: Records[Geometry], tables: Tables) -> None:
    """Complete geometries that have been laid out with their houses alone."""
    for index in range(len(geometries)):
        geo = geometries[index]
        rules = geo.rules[0]
        for cell in range(geo.cells):
            for other in range(geo.cells):
                rules.own.sees[cell, other] = sees(geo, cell, other)
        take_up(rules.own, tables, index)
        _sort_parts(geo, rules)
        for turn in range(rules.count):
            _see_if_house(geo, rules.conditions[turn])
        _enter_bans(rules)
        for cell in range(geo.cells):
            for other in range(geo.cells):
                rules.peers[cell, other >> 6] |= np.int64(rules.own.sees[cell, other]) << other % 64


@kernel
def _sort_parts(geo: Geometry, rules: Rules) -> None:
    """A pair that only keeps its digits apart makes peers, and is then done with."""
    own, kept = rules.own, 0
    for at in range(own.count):
        part = own.parts[at]
        if part.form == PAIR and not _enter_pair(geo, rules, part):
            continue
        if part.owner >= 0:
            _enter_part(rules, part, kept, NO_CELL)
            _enter_sum(geo, rules, part)
        own.parts[kept] = part  # type: ignore[index]
        kept += 1
    own.count = kept


@inline_kernel
def _enter_pair(geo: Geometry, rules: Rules, part: Part) -> bool:
    """Make its peers and its ties. Return whether it says more than that its digits differ."""
    first, second = cell_in(part, 0), cell_in(part, 1)
    are_peers, is_telling = np.int64(rules.own.sees[first, second]), False
    if are_peers and not sees(geo, first, second):
        add_pair(geo, first, second, part.owner)
    for digit in range(geo.size):
        part.allowed[digit] &= ~(are_peers << digit)
        is_telling |= part.allowed[digit] | sees(geo, first, second) << digit != geo.all_digits
    forth, back = rules.tie_counts[first], rules.tie_counts[second]
    if is_telling and max(forth, back) < MOST_TIES:
        rules.tied[first, forth], rules.tied[second, back] = second, first
        rules.tie_counts[first], rules.tie_counts[second] = forth + 1, back + 1
        rules.most_ties = max(rules.most_ties, max(forth, back) + 1)
        for digit in range(geo.size):
            others = geo.all_digits & ~part.allowed[digit] & ~(1 << digit)
            rules.clashes[first, forth, digit] = others
            while others:
                rules.clashes[second, back, lowest(others)] |= 1 << digit
                others &= others - 1
    return is_telling


@kernel
def _enter_part(rules: Rules, part: Part, at: int, centre: int) -> None:
    """Add the part at this place to the last condition, or start another with it."""
    last = rules.conditions[max(rules.count - 1, 0)]
    is_linked = 0
    for position in range(part.count):
        is_linked |= has(last.members, cell_in(part, position))
    if not is_linked or last.owner != part.owner or last.centre != centre:
        if rules.count == MOST_CONDITIONS - MOST_LEFTOVERS:
            return
        last = rules.conditions[rules.count]
        last.owner, last.centre, last.is_pairs = part.owner, centre, True
        last.first = rules.listed_count
        rules.count += 1
    rules.listed[rules.listed_count] = at
    last.end = rules.listed_count = rules.listed_count + 1
    last.is_pairs &= part.form == PAIR
    for position in range(part.count):
        enrol(last, cell_in(part, position))
        rules.is_bound[part.cells[position]] = True


@inline_kernel
def _see_if_house(geo: Geometry, condition: Condition) -> None:
    houses = (1 << geo.houses) - 1
    for position in range(condition.count):
        houses &= geo.house_set[cell_in(condition, position), 0]
    condition.is_house = (houses != 0) & (condition.count == geo.size)


@inline_kernel
def _enter_bans(rules: Rules) -> None:
    """Each ban's pairs stand together, and make a condition round each cell."""
    own, first = rules.own, 0
    for end in range(1, own.count + 1):
        if end < own.count and own.parts[end].owner == own.parts[first].owner:
            continue
        for cell in range(len(rules.peers) if own.parts[first].owner < 0 else 0):
            for at in range(first, end):
                if (own.parts[at].cells[0] == cell) | (own.parts[at].cells[1] == cell):
                    _enter_part(rules, own.parts[at], at, cell)
        first = end


@inline_kernel
def _enter_sum(geo: Geometry, rules: Rules, part: Part) -> None:
    """A pair counts as a sum if all that it allows make one total."""
    added, total = part.added, part.total
    if part.form == PAIR:
        totals = 0
        for digit in range(geo.size):
            totals |= (part.allowed[digit] & geo.all_digits) << digit + 2
        added, total = 2 * (popcount(totals) == 1), lowest(totals)
    if (part.form == SUM or added) and rules.sum_count < MOST_SUMS:
        entry = rules.sums[rules.sum_count]
        entry.owner, entry.total = part.owner, total
        rules.sum_count += 1
        for position in range(part.count):
            cells = entry.added if position < added else entry.subtracted
            include(cells, cell_in(part, position))

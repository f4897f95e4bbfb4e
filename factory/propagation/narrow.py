"""What one part rules out: each cell keeps the candidates that some arrangement of the part uses.

Sums and graphs go forward over their cells and back again. On the way they carry the family of
the sets of digits used so far, which keeps out repeats and shows the digits that must be there.
"""

import numpy as np

from factory.compiled.bits import lowest
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.propagation.graphs import MOST_NODES, node_at
from factory.propagation.parts import MOST_POSITIONS, PAIR, SUM, Part
from factory.propagation.subsets import (
    DIGITS,
    HOLDING,
    JUST_EMPTY,
    LACKING,
    MOST_TOTAL,
    NO_SETS,
    SIMPLE,
    TOTALLING,
    WORDS,
    Family,
    added,
    get,
    has_any,
    put,
    removed,
)

_WIDEST = 62  # a sum further than this above its least is not narrowed yet


class Narrowing(Record):
    """Fill `digits` with the candidates of a part's cells, call `narrow`, and read them back."""

    digits: Ints = array(MOST_POSITIONS)  # [position]
    # Digits that must occur among the positions from this one up to `group_end`.
    held: Ints = array(MOST_POSITIONS)
    # The rest is scratch. Rows of families count from 1.
    forward: Ints = array(MOST_NODES + 2, WORDS)
    backward: Ints = array(MOST_NODES + 2, WORDS)
    is_reached: Ints = array(MOST_NODES, of=np.int8)
    kept: Ints = array(MOST_POSITIONS)
    starts: Ints = array(MOST_POSITIONS + 1)  # [group of a sum]: its first position
    least: Ints = array(MOST_POSITIONS)  # the least that it adds, which may be negative
    spread: Ints = array(MOST_POSITIONS)  # the set of what it can add beyond that
    before: Ints = array(MOST_POSITIONS + 1)  # likewise, for all the groups before it


@kernel
def narrow(part: Part, work: Narrowing) -> bool:
    """Return False if no arrangement of the candidates meets the part."""
    for position in range(part.count):
        work.held[position] = work.kept[position] = 0
    if part.form == PAIR:
        _narrow_pair(part, work)
    elif part.form == SUM:
        _narrow_sum(part, work)
    else:
        _narrow_graph(part, work)
    for position in range(part.count):
        work.digits[position] = work.kept[position]
    return work.kept[0] != 0


@inline_kernel
def group_end(part: Part, start: int) -> int:
    """Where the positions end that `held[start]` speaks of."""
    return start + 1 + lowest(~part.apart >> start + 1) if part.form == SUM else part.count


@inline_kernel
def _narrow_pair(part: Part, work: Narrowing) -> None:
    held = -1  # a digit of the first cell brings itself, and its partner if it has just one
    for digit in range(DIGITS):
        partners = part.allowed[digit] & work.digits[1] & -(work.digits[0] >> digit & 1)
        work.kept[0] |= (partners != 0) << digit
        work.kept[1] |= partners
        if partners:
            held &= 1 << digit | partners * (partners & (partners - 1) == 0)
    work.held[0] = held


@kernel
def _narrow_graph(part: Part, work: Narrowing) -> None:
    forward, backward = work.forward, work.backward
    last, nothing = part.nodes - 1, get(SIMPLE, NO_SETS)
    for node in range(part.nodes):
        put(forward, node + 1, nothing)
    put(forward, 1, get(SIMPLE, JUST_EMPTY))
    for node in range(last):
        edges = node_at(part.graph, node)
        position, used = edges.position, get(forward, node + 1)
        work.is_reached[node] = has_any(used)
        digits = work.digits[position] & edges.digits * work.is_reached[node]
        while digits:
            digit, digits = lowest(digits), digits & (digits - 1)
            family, row = added(forward, node + 1, digit), edges.next[digit] + 1
            if not part.apart >> position & 1:
                family = family | used & get(HOLDING, digit)
            put(forward, row, get(forward, row) | family)
    if not has_any(get(forward, last + 1)):
        return
    work.held[0] = _in_all(get(forward, last + 1))
    put(backward, last + 1, get(forward, last + 1))
    for node in range(last - 1, -1, -1):
        edges = node_at(part.graph, node)
        position, used, useful = edges.position, get(forward, node + 1), nothing
        digits, kept = work.digits[position] & edges.digits * work.is_reached[node], 0
        while digits:
            digit, digits = lowest(digits), digits & (digits - 1)
            family = removed(backward, edges.next[digit] + 1, digit)
            if not part.apart >> position & 1:
                family = family | get(backward, edges.next[digit] + 1) & get(HOLDING, digit)
            useful, kept = useful | family & used, kept | has_any(family & used) << digit
        put(backward, node + 1, useful)
        work.kept[position] |= kept


@inline_kernel
def _in_all(family: Family) -> int:
    digits = 0
    for digit in range(DIGITS):
        digits |= (not has_any(family & get(LACKING, digit))) << digit
    return digits


@kernel
def _narrow_sum(part: Part, work: Narrowing) -> None:
    """Find the totals that each group can make, and keep those that the others can make up."""
    groups, start, owed = 0, 0, part.total
    while start < part.count:
        end = group_end(part, start)
        totals = _totals(work, start, end, groups + 1)
        if not totals:
            return
        if start >= part.added:  # to subtract t, add _WIDEST - t and owe _WIDEST more
            totals = _reversed(totals)
        least = lowest(totals)
        work.starts[groups], work.least[groups], work.spread[groups] = start, least, totals >> least
        owed -= least - _WIDEST * (start >= part.added)
        groups, start = groups + 1, end
    work.starts[groups], work.before[0] = start, 1
    if owed < 0:
        return
    if owed > _WIDEST:
        reach = 0
        for group in range(groups):
            reach += _WIDEST - lowest(_reversed(work.spread[group]))
        for position in range(part.count if reach >= owed else 0):
            work.kept[position] = work.digits[position]
        return
    for group in range(groups):
        amounts, reached = work.spread[group], 0
        while amounts:
            reached |= work.before[group] << lowest(amounts)
            amounts &= amounts - 1
        work.before[group + 1] = reached
    wanted = work.before[groups] & 1 << owed
    for group in range(groups - 1 if wanted else -1, -1, -1):
        amounts, useful, earlier = work.spread[group], 0, 0
        while amounts:
            fitting = wanted >> lowest(amounts) & work.before[group]
            useful, earlier = useful | (fitting != 0) << lowest(amounts), earlier | fitting
            amounts &= amounts - 1
        start, totals, wanted = work.starts[group], useful << work.least[group], earlier
        totals = _reversed(totals) if start >= part.added else totals
        _keep_totals(work, start, work.starts[group + 1], group + 1, totals)


@inline_kernel
def _reversed(totals: int) -> int:
    """Each t becomes `_WIDEST` - t."""
    turned = 0
    while totals:
        turned, totals = turned | 1 << _WIDEST - lowest(totals), totals & (totals - 1)
    return turned


@inline_kernel
def _totals(work: Narrowing, start: int, end: int, offset: int) -> int:
    """The set of totals that a group can make. Each position's family is `offset` rows on."""
    if end - start == 1:
        return work.digits[start] << 1
    family, least, most = get(SIMPLE, JUST_EMPTY), 0, 0
    for position in range(start, end):
        put(work.forward, position + offset, family)
        digits, family, digit = work.digits[position], get(SIMPLE, NO_SETS), 0
        least += lowest(digits) + 1
        while digits:
            digit, digits = lowest(digits), digits & (digits - 1)
            family = family | added(work.forward, position + offset, digit)
        most += digit + 1
    put(work.forward, end + offset, family)
    totals = 0
    for total in range(least, min(most, MOST_TOTAL) + 1):
        totals |= has_any(family & get(TOTALLING, total)) << total
    return totals


@inline_kernel
def _keep_totals(work: Narrowing, start: int, end: int, offset: int, totals: int) -> None:
    if end - start == 1:
        work.kept[start] = totals >> 1
        return
    useful = get(SIMPLE, NO_SETS)
    while totals:
        useful, totals = useful | get(TOTALLING, lowest(totals)), totals & (totals - 1)
    useful = useful & get(work.forward, end + offset)
    work.held[start] = _in_all(useful)
    for position in range(end - 1, start - 1, -1):
        put(work.backward, 1, useful)
        digits, used = work.digits[position], get(work.forward, position + offset)
        useful, kept = get(SIMPLE, NO_SETS), 0
        while digits:
            digit, digits = lowest(digits), digits & (digits - 1)
            family = removed(work.backward, 1, digit) & used
            useful, kept = useful | family, kept | has_any(family) << digit
        work.kept[position] = kept

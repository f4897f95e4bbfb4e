"""Forcing chains: if a statement leads to its own opposite, the opposite is true.

A chain takes two kinds of link in turn.

weak    If a candidate is on, its rivals are off: the cell's other digits, and the digit's other
        places in the cell's houses and cage, and what a pair of a modern rule forbids beside it.
strong  If one of a cell's only two candidates, or of a digit's only two places in a house, is off,
        the other is on.

Three passes compete for the easiest chain or cycle: X keeps to one digit, Y has its strong links
only in cells, and the mixed pass has them anywhere.

Only a false statement can lead to its opposite. Such a chain runs through false statements, turns
true across one weak link, and goes on through true ones. Read backwards and negated, that second
half is also a path of false statements from the start. So a chain is two such paths, of which one
turns a candidate on and the other turns it off, and `reach` has all of those.
"""

import numpy as np

from factory.compiled.bits import lowest
from factory.compiled.jit import kernel
from factory.grading.board.capacity import STATEMENTS_A_CELL, WORD
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.hint import CODES, NO_HOUSE, Hint, assert_that, conclude
from factory.grading.board.marks import ON, Marks
from factory.grading.chains.contest import SHORTEST, Best, keep, longest_useful, would_win
from factory.grading.chains.cycles import Search, mark_starts, try_cycles
from factory.grading.chains.reach import (
    IN_CELLS,
    IN_HOUSES,
    TURNED_OFF,
    TURNED_ON,
    Reach,
    choose_links,
    choose_targets,
    number_nodes,
    spread,
    trace_path,
)

NO_CHAINS = -1
PASSES = (  # strong links, the technique of a forcing chain, the technique of a cycle
    (IN_HOUSES, CODES["x-chain"], CODES["x-cycle"]),
    (IN_CELLS, NO_CHAINS, CODES["y-cycle"]),
    (IN_HOUSES | IN_CELLS, CODES["forcing-chain"], CODES["mixed-cycle"]),
)


@kernel
def find_chain(marks: Marks, hint: Hint, reach: Reach, search: Search, best: Best) -> None:
    """The trace is the chain's statements. Gathering takes X-chains, or failing them all chains."""
    best.rating = np.inf
    number_nodes(marks, reach)
    chosen = -1
    for number in range(3):
        strong, chain, cycle = PASSES[number]
        if hint.gathering and (hint.count or chain == NO_CHAINS):
            continue
        if longest_useful(best, cycle) < SHORTEST:
            continue
        choose_links(marks, reach, strong)
        turn = number * geometry_of(marks).cells * STATEMENTS_A_CELL
        for first in range(0, reach.target_count, WORD):
            if first != chosen:
                choose_targets(marks, reach, first)
                chosen = first
            level = _try_chains(marks, hint, reach, best, chain, cycle, turn)
            if not hint.gathering:
                mark_starts(marks, reach, search, level - 1, first)
        try_cycles(marks, hint, reach, search, best, cycle, turn)


@kernel
def _try_chains(
    marks: Marks, hint: Hint, reach: Reach, best: Best, chain: int, cycle: int, turn: int
) -> int:
    """Spread as far as a chain or a cycle of the pass could still win; return the last level."""
    level = 0
    while True:
        grew, clash = spread(marks, reach, level)
        clash &= chain != NO_CHAINS
        if hint.gathering and not grew:
            for node in range(1, reach.end):
                if reach.sets[level, node, TURNED_ON] & reach.sets[level, node, TURNED_OFF]:
                    assert_that(hint, reach.claims[node] ^ ON)
            conclude(hint, chain, NO_HOUSE, 0, 0)
            return level
        if clash and level and not hint.gathering and would_win(best, chain, 2 * level + 2, -1):
            _try_length(hint, reach, best, chain, level, turn)
        if not (grew or clash) or not would_win(best, cycle, 2 * level + 2, -1):
            return level
        level += 1


@kernel
def _try_length(hint: Hint, reach: Reach, best: Best, chain: int, level: int, turn: int) -> None:
    """Offer the chains of `level + 1` weak links from a wrong candidate, or `level` from a right.

    Both have the same complexity, since a right candidate's chain has a strong link at each end.
    """
    complexity = 2 * level + 2
    for node in range(1, reach.end):
        if reach.sets[level, node, TURNED_ON] & reach.sets[level, node, TURNED_OFF] == 0:
            continue
        links = level - (node < reach.first_wrong)
        own_turn = turn + (reach.claims[node] | ON)  # just after the same candidate's cycles
        for part in range(links + 1):
            both = reach.sets[part, node, TURNED_ON] & reach.sets[links - part, node, TURNED_OFF]
            if both and would_win(best, chain, complexity, own_turn):
                assert_that(hint, reach.claims[node] ^ ON)
                conclude(hint, chain, NO_HOUSE, 0, 0)
                keep(hint, best, complexity, own_turn)
                _trace(hint, reach, node, 1 << lowest(both), part, links - part)


@kernel
def _trace(hint: Hint, reach: Reach, node: int, target: int, on_level: int, off_level: int) -> None:
    """Join the path that turns the target off to the reverse of the one that turns it on."""
    trace = hint.trace
    front = trace_path(reach, node, off_level, TURNED_OFF, target, trace, 0)
    back = trace_path(reach, node, on_level, TURNED_ON, target, trace, front) - 1
    while front <= back:
        trace[front], trace[back] = trace[back] ^ ON, trace[front] ^ ON
        front, back = front + 1, back - 1

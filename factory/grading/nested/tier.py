"""Nested chains: dynamic nets that, when their patterns run out, search the reduced marks afresh.

Whatever is proved there is true under the assumption, so its removals join the trail. The scale's
levels 2 to 5 allow ever stronger searches: forcing chains; those and multiple chains; dynamic
chains; and those and level 2. An inner proof adds its complexity to what rests on it.

A modern board is far more open, and there is no other rater to agree with. So it has only the
level of inner dynamic chains, which use its rules, and takes the first contradiction that it meets.
"""

import numpy as np

from factory.compiled.jit import entry_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.grading.board.dispatch import is_modern, modern_kernel
from factory.grading.board.hint import BASE_RATING, CODES, Hint, clear
from factory.grading.board.marks import Marks
from factory.grading.board.solve import NESTS, STUCK, Solve, take
from factory.grading.cages.tally import open_for_nets
from factory.grading.constraints.fitting import Fitting
from factory.grading.nested.inner import Inner, find_inner_nets, follow, settle
from factory.grading.nested.proofs import add_removals, forget, is_crowded
from factory.grading.nets.nets import (
    Forcing,
    assume_all,
    conclude_net,
    note_trail,
    set_up,
    weigh_cases,
)
from factory.grading.nets.propagation import (
    DYNAMIC,
    DYNAMIC_PLUS,
    MULTIPLE,
    NESTED,
    UNKNOWN,
    carry_on,
    open_conditions,
    propagate,
)
from factory.grading.nets.tier import NO_ASSUMPTION
from factory.puzzle.scale import TECHNIQUES

NO_NET = -1
LEVELS = np.array(  # how an assumption is followed, and the inner nets that are tried at a halt
    [
        (NESTED, NO_NET, NO_NET),
        (NESTED, MULTIPLE, NO_NET),
        (DYNAMIC_PLUS, DYNAMIC, NO_NET),
        (DYNAMIC_PLUS, DYNAMIC, NESTED),
    ]
)
RATING_A_LEVEL = 0.5
_MODERN_LEVEL = 2
_HIGHEST = TECHNIQUES["nested-chain"].highest
_WORK = np.zeros(len(CODES), np.int64)  # of an inner search, roughly in tenths of a millisecond
_WORK[[MULTIPLE, DYNAMIC, NESTED]] = 1, 10, 500
_WORK_A_CALL = 1000


class Nest(Record):
    is_begun: int  # false for a new solve, whose geometry may differ from the last one's
    level: int
    turn: int  # the next assumption of that level
    found_at: int  # the level of the last hint
    spent: Ints = array("statements")  # how often each has been followed
    promise: Ints = array("slots")  # of each assumption that is to be followed
    forcing: Forcing
    inner: Inner


@entry_kernel
def climb_nests(
    solves: Records[Solve], hints: Records[Hint], nests: Records[Nest], assumption: int
) -> None:
    """Work for a moment toward the first solve's next step. Call again while it still waits.

    Given an assumption, it only retraces that branch of the last hint and leaves it in the trail.
    """
    solve, hint, nest = solves[0], hints[0], nests[0]
    marks, forcing, proofs = solve.marks, nest.forcing, nest.inner.proofs
    open_for_nets(forcing.trail.tallies, marks)
    open_conditions(forcing.trail.fittings, marks)
    open_conditions(nest.inner.forcing.trail.fittings, marks)
    first_level = _MODERN_LEVEL * is_modern(marks)
    if not nest.is_begun:
        nest.is_begun, nest.level, nest.turn = True, first_level, 0
        forget(proofs)
        for claim in range(len(nest.spent)):
            nest.spent[claim] = 0
    proofs.is_wordy = assumption != NO_ASSUMPTION
    if proofs.is_wordy:
        _follow_at(marks, nest, assumption, nest.found_at)
        return
    if nest.turn == 0:
        set_up(marks, forcing)
        assume_all(marks, forcing)
        _sort_by_promise(forcing.trail.fittings, marks, nest)
    pause = max(solve.work - _WORK_A_CALL, 0)
    while nest.turn < forcing.count and solve.work > pause:
        assumption = forcing.assumptions[nest.turn]
        solve.work -= _follow_at(marks, nest, assumption, nest.level)
        note_trail(forcing, NESTED)
        nest.spent[assumption] += 1
        nest.turn = forcing.count if is_modern(marks) and forcing.trail.clash else nest.turn + 1
    if nest.turn < forcing.count:
        solve.status = NESTS if solve.work > 0 else STUCK
        return
    clear(hint)
    if not is_modern(marks):
        weigh_cases(marks, forcing, NESTED)
    conclude_net(marks, hint, forcing, NESTED)
    hint.rating = min(hint.rating + RATING_A_LEVEL * nest.level, _HIGHEST)
    nest.found_at, nest.turn = nest.level, 0
    nest.level = first_level if hint.count else nest.level + 1
    floor = BASE_RATING[NESTED] + RATING_A_LEVEL * nest.level
    levels = _MODERN_LEVEL + 1 if is_modern(marks) else len(LEVELS)
    take(solve, hint, NESTS if nest.level < levels and floor <= solve.ceiling else STUCK)


@modern_kernel
def _sort_by_promise(fittings: Records[Fitting], marks: Marks, nest: Nest) -> None:
    """Keep the false assumptions. First come those that lead furthest and have failed least."""
    forcing, count = nest.forcing, 0
    for turn in range(forcing.count):
        claim, at = forcing.assumptions[turn], count
        if claim == forcing.graph.truth[forcing.graph.number[claim]]:
            continue
        propagate(marks, forcing.trail, claim, DYNAMIC)
        promise = (forcing.trail.size << 8) // (1 + nest.spent[claim])
        while at and nest.promise[at - 1] < promise:
            forcing.assumptions[at], nest.promise[at] = (
                forcing.assumptions[at - 1],
                nest.promise[at - 1],
            )
            at -= 1
        forcing.assumptions[at], nest.promise[at], count = claim, promise, count + 1
    forcing.count = count


@kernel
def _follow_at(marks: Marks, nest: Nest, assumption: int, level: int) -> int:
    """Leave an assumption's consequences in the trail, and return a measure of the work."""
    trail, inner, technique = nest.forcing.trail, nest.inner, LEVELS[level, 0]
    if is_crowded(inner.proofs):
        forget(inner.proofs)
    follow(marks, trail, inner, assumption, technique)
    work, choice = 1, 1
    while trail.clash == UNKNOWN and choice < LEVELS.shape[1] and LEVELS[level, choice] != NO_NET:
        work += _WORK[LEVELS[level, choice]]
        batch = find_inner_nets(trail.marks, inner, LEVELS[level, choice])
        choice += 1
        if add_removals(marks, trail, inner.proofs, batch):
            carry_on(marks, trail, technique)
            settle(marks, trail, inner, technique)
            choice = 1
    return work

"""The third tier's order of trial, and its entry kernel."""

from factory.compiled.jit import entry_kernel, kernel
from factory.compiled.records import Records
from factory.grading.board.dispatch import modern_kernel
from factory.grading.board.hint import Hint, clear
from factory.grading.board.marks import ON, Marks
from factory.grading.board.solve import NESTS, STUCK, Solve, may_use, take
from factory.grading.cages.tally import open_for_nets
from factory.grading.constraints.fitting import Fitting
from factory.grading.constraints.ties import is_modern, most_ties
from factory.grading.nets.nets import (
    Loom,
    assume_all,
    assume_promising,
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
    NISHIO,
    open_conditions,
    propagate,
)

NO_ASSUMPTION = -1


@entry_kernel
def climb_nets(
    solves: Records[Solve], hints: Records[Hint], looms: Records[Loom], assumption: int
) -> None:
    """Take one step by a forcing net in the first solve; a step may take many milliseconds.

    Given an assumption, it only retraces that branch of the last hint and leaves it in the trail.
    A kernel of its own for that would have to compile the propagation again.
    """
    if len(solves) == 0:  # as when it is only to be compiled
        return
    solve, hint, loom = solves[0], hints[0], looms[0]
    open_for_nets(loom.trail.tallies, solve.marks)
    open_conditions(loom.trail.fittings, solve.marks)
    if assumption != NO_ASSUMPTION:
        propagate(solve.marks, loom.trail, assumption, hint.technique)
        return
    clear(hint)
    _hurry(loom.trail.fittings, solve, hint, loom)
    is_outrun = is_modern(solve.marks) & solve.techniques >> NESTED  # no other net can matter now
    for technique in (NISHIO, MULTIPLE, DYNAMIC, DYNAMIC_PLUS):
        if hint.count == 0 and may_use(solve, technique) and not is_outrun:
            _find_net(solve.marks, hint, loom, technique)
    take(solve, hint, NESTS if may_use(solve, NESTED) else STUCK)


@modern_kernel
def _hurry(fittings: Records[Fitting], solve: Solve, hint: Hint, loom: Loom) -> None:
    """Once a solve has needed patterns in a net, take the first such net that is no harder.

    On a modern board there are hundreds to come, and finding the shortest each time takes seconds.
    """
    if hint.gathering or not solve.techniques & (1 << DYNAMIC_PLUS | 1 << NESTED):
        return
    marks, web = solve.marks, loom.web
    set_up(marks, loom)
    for _ in range(web.count):
        solve.resume = (solve.resume + 1) % web.count
        propagate(marks, loom.trail, web.truth[solve.resume] ^ ON, DYNAMIC_PLUS)
        if loom.trail.clash:
            note_trail(loom, DYNAMIC_PLUS)
            conclude_net(marks, hint, loom, DYNAMIC_PLUS)
            if hint.rating < solve.rating + 0.05:
                return
            clear(hint)


@kernel
def _find_net(marks: Marks, hint: Hint, loom: Loom, technique: int) -> None:
    set_up(marks, loom)
    if technique == NISHIO or (technique == MULTIPLE and not most_ties(marks)):  # a sweep has none
        assume_promising(marks, loom, hint, technique)
    else:
        assume_all(marks, loom)
    for turn in range(loom.count):
        propagate(marks, loom.trail, loom.assumptions[turn], technique)
        note_trail(loom, technique)
    if loom.count:
        weigh_cases(marks, loom, technique)
    conclude_net(marks, hint, loom, technique)

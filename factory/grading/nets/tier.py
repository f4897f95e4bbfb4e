"""The third tier's order of trial, and its entry kernel."""

from factory.compiled.jit import entry_kernel, kernel
from factory.compiled.records import Records
from factory.grading.board.dispatch import is_modern, modern_kernel, most_ties
from factory.grading.board.hint import Hint, clear
from factory.grading.board.marks import ON, Marks
from factory.grading.board.solve import NESTS, STUCK, Solve, may_use, take
from factory.grading.cages.tally import open_for_nets
from factory.grading.constraints.fitting import Fitting
from factory.grading.nets.nets import (
    Forcing,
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
    solves: Records[Solve], hints: Records[Hint], forcings: Records[Forcing], assumption: int
) -> None:
    """Take one step by a forcing net in the first solve; a step may take many milliseconds.

    Given an assumption, it only retraces that branch of the last hint and leaves it in the trail.
    A kernel of its own for that would have to compile the propagation again.
    """
    if len(solves) == 0:  # as when it is only to be compiled
        return
    solve, hint, forcing = solves[0], hints[0], forcings[0]
    open_for_nets(forcing.trail.tallies, solve.marks)
    open_conditions(forcing.trail.fittings, solve.marks)
    if assumption != NO_ASSUMPTION:
        propagate(solve.marks, forcing.trail, assumption, hint.technique)
        return
    clear(hint)
    _hurry(forcing.trail.fittings, solve, hint, forcing)
    is_outrun = is_modern(solve.marks) & solve.techniques >> NESTED  # no other net can matter now
    for technique in (NISHIO, MULTIPLE, DYNAMIC, DYNAMIC_PLUS):
        if hint.count == 0 and may_use(solve, technique) and not is_outrun:
            _find_net(solve.marks, hint, forcing, technique)
    take(solve, hint, NESTS if may_use(solve, NESTED) else STUCK)


@modern_kernel
def _hurry(fittings: Records[Fitting], solve: Solve, hint: Hint, forcing: Forcing) -> None:
    """Once a solve has needed patterns in a net, take the first such net that is no harder.

    On a modern board there are hundreds to come, and finding the shortest each time takes seconds.
    """
    if hint.gathering or not solve.techniques & (1 << DYNAMIC_PLUS | 1 << NESTED):
        return
    marks, graph = solve.marks, forcing.graph
    set_up(marks, forcing)
    for _ in range(graph.count):
        solve.resume = (solve.resume + 1) % graph.count
        propagate(marks, forcing.trail, graph.truth[solve.resume] ^ ON, DYNAMIC_PLUS)
        if forcing.trail.clash:
            note_trail(forcing, DYNAMIC_PLUS)
            conclude_net(marks, hint, forcing, DYNAMIC_PLUS)
            if hint.rating < solve.rating + 0.05:
                return
            clear(hint)


@kernel
def _find_net(marks: Marks, hint: Hint, forcing: Forcing, technique: int) -> None:
    set_up(marks, forcing)
    if technique == NISHIO or (technique == MULTIPLE and not most_ties(marks)):  # a sweep has none
        assume_promising(marks, forcing, hint, technique)
    else:
        assume_all(marks, forcing)
    for turn in range(forcing.count):
        propagate(marks, forcing.trail, forcing.assumptions[turn], technique)
        note_trail(forcing, technique)
    if forcing.count:
        weigh_cases(marks, forcing, technique)
    conclude_net(marks, hint, forcing, technique)

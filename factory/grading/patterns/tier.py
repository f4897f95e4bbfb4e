"""The first tier's order of trial, and its entry kernels."""

from functools import cache

import numpy as np

from factory.compiled.bits import lowest
from factory.compiled.jit import entry_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.grading.board.geometry import Geometry, lay_out
from factory.grading.board.hint import BASE_RATING, CODES, Hint, clear
from factory.grading.board.marks import load
from factory.grading.board.solve import CHAINS, PATTERNS, SOLVED, STUCK, Solve, may_use, take
from factory.grading.cages import rungs as cages
from factory.grading.cages.tally import Tally, open_tally
from factory.grading.constraints import rungs as constraints
from factory.grading.constraints.fitting import Fitting, open_fitting
from factory.grading.patterns.fish import find_fish
from factory.grading.patterns.grave import find_grave
from factory.grading.patterns.locked import find_intersection, find_locked
from factory.grading.patterns.loops import Loops, find_loop
from factory.grading.patterns.singles import find_hidden_single, find_naked_single
from factory.grading.patterns.slack import Scope, find_slack
from factory.grading.patterns.subsets import find_hidden_set, find_naked_set
from factory.grading.patterns.wings import find_wing, size_up
from factory.puzzle.stack import Digits

LOCKED, NAKED_SINGLE, INTERSECTION, NAKED, HIDDEN, FISH, WING, LOOP, GRAVE, SUMS, RULES = range(11)

_CLASSIC = [  # all that follow hidden singles: technique, family, and size or section
    ("direct-pointing", LOCKED, 0),
    ("direct-claiming", LOCKED, 1),
    ("direct-pointing", LOCKED, 2),
    ("direct-claiming", LOCKED, 3),
    ("direct-hidden-pair", HIDDEN, 2),
    ("naked-single", NAKED_SINGLE, 0),
    ("direct-hidden-triple", HIDDEN, 3),
    ("pointing", LOCKED, 0),
    ("claiming", LOCKED, 1),
    ("pointing", LOCKED, 2),
    ("claiming", LOCKED, 3),
    ("generalized-intersection", INTERSECTION, 0),
    ("naked-pair", NAKED, 2),
    ("x-wing", FISH, 2),
    ("hidden-pair", HIDDEN, 2),
    ("naked-triple", NAKED, 3),
    ("swordfish", FISH, 3),
    ("hidden-triple", HIDDEN, 3),
    ("xy-wing", WING, 2),
    ("xyz-wing", WING, 3),
    ("unique-rectangle", LOOP, 0),
    ("naked-quad", NAKED, 4),
    ("jellyfish", FISH, 4),
    ("hidden-quad", HIDDEN, 4),
    ("bug", GRAVE, 0),
]


def _merged() -> list[tuple[int, int, int, float]]:
    """Our own rungs come before the first harder classic one, or else before unique rectangles."""
    rungs = [(CODES[name], *how, BASE_RATING[CODES[name]]) for name, *how in _CLASSIC]
    for family, module in ((SUMS, cages), (RULES, constraints)):
        for rung, (name, rating, _) in list(enumerate(module.RUNGS))[module.BEFORE_SINGLES :]:
            place = next(at for at, it in enumerate(rungs) if it[3] > rating or it[1] == LOOP)
            rungs.insert(place, (CODES[name], family, rung, rating))
    return rungs  # type: ignore[return-value]


RUNGS = np.array([rung[:3] for rung in _merged()], np.int64)
_FLOORS = np.minimum.accumulate([rung[3] for rung in _merged()[::-1]])[
    ::-1
].copy()  # the least left
_IN_SECTION = np.array(  # [section]: the set of its rungs of locked candidates
    [
        sum((f == LOCKED and s == at) << n for n, (_, f, s) in enumerate(RUNGS.tolist()))
        for at in range(4)
    ]
)
_ALIGNED_PAIR = CODES["aligned-pair-exclusion"]


@cache
def rungs_for(allowed: int, is_modern: bool) -> int:
    """The set of the rungs that a set of techniques opens."""
    absent, rungs = SUMS if is_modern else RULES, enumerate(RUNGS.tolist())
    return sum((allowed >> code & (family != absent)) << at for at, (code, family, _) in rungs)


class Workspace(Record):
    """What these techniques keep while they search."""

    scope: Scope
    pincers: Ints = array("rivals")
    loops: Loops
    tallies: Records[Tally] = array("tallies", of=Tally)
    fittings: Records[Fitting] = array("rules", of=Fitting)


@entry_kernel
def lay_out_all(
    geometries: Records[Geometry],
    outlines: Records[Geometry],
    regions: Digits,
    cages: Digits,
    sums: Digits,
) -> None:
    for index in range(len(geometries)):
        lay_out(geometries[index], outlines[0], regions[index], cages[index], sums[index])


@entry_kernel
def load_all(solves: Records[Solve], filled: Digits, solutions: Digits, rubbed_out: Ints) -> None:
    for index in range(len(solves)):
        load(solves[index].marks, filled[index], solutions[index], rubbed_out)
        solves[index].status = PATTERNS if solves[index].marks.blanks else SOLVED


@entry_kernel
def climb_patterns(
    solves: Records[Solve], hints: Records[Hint], workspaces: Records[Workspace], one_step: bool
) -> None:
    """Take each solve as far as these techniques go, or like the other tiers one step only."""
    hint, workspace = hints[0], workspaces[0]
    for index in range(len(solves)):
        solve = solves[index]
        if solve.status == PATTERNS:
            open_tally(workspace.tallies, solve.marks)
            open_fitting(workspace.fittings, solve.marks)
        while solve.status == PATTERNS:
            clear(hint)
            find_hidden_single(solve.marks, hint)
            cages.find_before_single(workspace.tallies, solve, hint)
            constraints.find_before_single(workspace.fittings, solve, hint)
            if hint.count == 0:
                _find_pattern(solve, hint, workspace)
            take(solve, hint, CHAINS if may_use(solve, _ALIGNED_PAIR) else STUCK)
            if one_step:
                break


@kernel
def _find_pattern(solve: Solve, hint: Hint, workspace: Workspace) -> None:
    marks, rungs, has_scope, has_sizes = solve.marks, solve.rungs, False, False
    while rungs:
        rung, rungs = lowest(rungs), rungs & (rungs - 1)
        technique, family, size = RUNGS[rung, 0], RUNGS[rung, 1], RUNGS[rung, 2]
        if hint.count or _FLOORS[rung] > solve.ceiling:
            return
        if NAKED <= family <= FISH and not has_scope:
            find_slack(marks, workspace.scope)
            has_scope = True
        if WING <= family <= LOOP and not has_sizes:
            size_up(marks, workspace.loops.walk.sizes)
            has_sizes = True
        if family == LOCKED:
            if not find_locked(marks, hint, technique, size):
                rungs &= ~_IN_SECTION[size]
        elif family == NAKED_SINGLE:
            find_naked_single(marks, hint)
        elif family == INTERSECTION:
            find_intersection(marks, hint)
        elif family == NAKED:
            find_naked_set(marks, hint, technique, size, workspace.scope)
        elif family == HIDDEN:
            find_hidden_set(marks, hint, technique, size, workspace.scope)
        elif family == FISH:
            find_fish(marks, hint, technique, size, workspace.scope)
        elif family == WING:
            find_wing(marks, hint, technique, size, workspace.loops.walk.sizes, workspace.pincers)
        elif family == LOOP:
            find_loop(solve, hint, workspace.loops)
        elif family == GRAVE:
            find_grave(marks, hint)
        elif family == SUMS:
            cages.find_by_sums(workspace.tallies, marks, hint, size)
        else:
            constraints.find_by_conditions(workspace.fittings, marks, hint, size)

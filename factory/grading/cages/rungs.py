"""The ladder's rungs for killers, and the part that sums play in nets."""

import numpy as np

from factory.compiled.bits import popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Records
from factory.grading.board.dispatch import geometry_of, killer_kernel
from factory.grading.board.hint import CODES, Hint
from factory.grading.board.marks import Marks
from factory.grading.board.solve import Solve
from factory.grading.cages.combinations import CELL_WORDS, meeting
from factory.grading.cages.conflicts import find_conflict
from factory.grading.cages.narrowing import (
    COMBINATIONS,
    ONLY_COMBINATION,
    choice_of,
    fill_last_cell,
    keep_arrangements,
    keep_digits,
    point,
)
from factory.grading.cages.tally import (
    ALL_LEFTOVERS,
    LONE_BY_AREA,
    LONE_BY_HOUSE,
    NO_LEFTOVERS,
    Tally,
    conclude_sum,
    update,
)

CAGE_COMBINATION, CAGE_POINTING = CODES["cage-combination"], CODES["cage-pointing"]

(
    REMAINDER,
    ONLY_SET,
    LONE_INNIE,
    POSSIBLE_SETS,
    FAR_INNIE,
    POINTING_CAGE,
    ARRANGED_CAGE,
    TWO_INNIES,
    THREE_INNIES,
    CONFLICT,
    MORE_INNIES,
) = range(11)
RUNGS = [  # technique, rating, and the leftovers that it needs
    ("cage-remainder", 1.0, NO_LEFTOVERS),
    ("cage-combination", 1.2, NO_LEFTOVERS),
    ("innie-outie", 1.5, LONE_BY_HOUSE),
    ("cage-combination", 2.0, NO_LEFTOVERS),
    ("innie-outie", 2.2, LONE_BY_AREA),
    ("cage-pointing", 2.7, NO_LEFTOVERS),
    ("cage-combination", 3.1, NO_LEFTOVERS),
    ("innie-outie", 3.5, ALL_LEFTOVERS),
    ("innie-outie", 4.0, ALL_LEFTOVERS),
    ("cage-conflict", 4.3, ALL_LEFTOVERS),
    ("innie-outie", 4.5, ALL_LEFTOVERS),
]
BEFORE_SINGLES = LONE_INNIE  # the rungs that may be easier than a hidden single
TECHNIQUE_OF = np.array([CODES[name] for name, _, _ in RUNGS])
RATING_OF = np.array([rating for _, rating, _ in RUNGS])
_LEFTOVERS_FOR = np.array([leftovers for _, _, leftovers in RUNGS])


@killer_kernel
def find_before_single(tallies: Records[Tally], solve: Solve, hint: Hint) -> None:
    """Try the rungs that are easier than the hidden single in the hint, if it holds one."""
    for rung in range(BEFORE_SINGLES):
        is_easier = hint.count == 0 or RATING_OF[rung] < hint.rating
        if is_easier and solve.allowed >> TECHNIQUE_OF[rung] & 1:
            find_by_sums(tallies, solve.marks, hint, rung)


@killer_kernel
def find_by_sums(tallies: Records[Tally], marks: Marks, hint: Hint, rung: int) -> None:
    """If the rung finds a step, it replaces the one that the hint holds."""
    tally, technique = tallies[0], TECHNIQUE_OF[rung]
    update(tally, marks, _LEFTOVERS_FOR[rung])
    ledger, held = tally.ledger, hint.count
    first, end = 0, ledger.cages
    if _LEFTOVERS_FOR[rung] != NO_LEFTOVERS:
        first, end = 0 if rung == CONFLICT else ledger.cages, ledger.count
    for index in range(first, end):
        if ledger.sums[index].count and _try_sum(tally, marks, hint, rung, technique, index):
            hint.rating = RATING_OF[rung]
            return
    if hint.count > held:
        hint.rating = RATING_OF[rung]


@inline_kernel
def _try_sum(tally: Tally, marks: Marks, hint: Hint, rung: int, technique: int, index: int) -> bool:
    group = tally.ledger.sums[index]
    if rung in (REMAINDER, LONE_INNIE, FAR_INNIE):
        is_near = rung != LONE_INNIE or popcount(group.houses) == 1
        return group.count == 1 and is_near and fill_last_cell(hint, technique, group)
    if rung == ONLY_SET:
        digits = geometry_of(marks).all_digits & ~tally.used[index]
        choice = meeting(group, digits) & ~meeting(group, ~digits)
        if popcount(choice) == 1:
            keep_digits(marks, hint, group, choice)
        return conclude_sum(hint, technique, group, ONLY_COMBINATION)
    if rung == CONFLICT:
        return find_conflict(tally, marks, hint, group)
    if rung >= TWO_INNIES and rung != _rung_for(group.count, group.added):
        return False
    choice = choice_of(marks, group)
    if rung == POSSIBLE_SETS:
        keep_digits(marks, hint, group, choice)
        return conclude_sum(hint, technique, group, COMBINATIONS)
    if rung != POINTING_CAGE and keep_arrangements(tally, marks, hint, technique, group, choice):
        return True
    return rung != ARRANGED_CAGE and point(tally, marks, hint, technique, group, choice)


@inline_kernel
def _rung_for(count: int, added: int) -> int:
    """Setting innies against outies is as hard as having a cell more."""
    cells = count + (added < count)
    return TWO_INNIES if cells <= 2 else THREE_INNIES if cells == 3 else MORE_INNIES


@kernel
def narrow_changed(tally: Tally, marks: Marks, hint: Hint, with_patterns: bool) -> None:
    """Under an assumption, gather what follows for the sums that have a cell in `tally.changed`.

    Every dynamic net uses the cages' arrangements. One with patterns also uses the leftovers, and
    the digits that a sum needs.
    """
    ledger = tally.ledger
    for index in range(ledger.count if with_patterns else ledger.cages):
        group, changed = ledger.sums[index], 0
        for word in range(CELL_WORDS):
            changed |= group.members[word] & tally.changed[word]
        if changed:
            choice = choice_of(marks, group)
            keep_arrangements(tally, marks, hint, CAGE_COMBINATION, group, choice)
            if with_patterns:
                point(tally, marks, hint, CAGE_POINTING, group, choice)

"""The ladder's rungs for modern rules. Each asks one question of every condition in turn.

LAST_CELL  Does just one digit fit its last open cell?
LIMITED    Do its shape, its number and the digits placed in it rule out a candidate?
ARRANGED   Is a candidate in no arrangement of the others?
NEEDED     Must it hold a digit? That goes from the cells that see all its places.
REFUTED    Does a candidate fail once its peers in the condition lose that digit?
CORNERED   Would a candidate outside take a digit from all the places that could do?

How hard the answer is depends on how much there is to try. A rung takes only answers that are no
harder than itself, and the rating of one that must wait is kept until its cells change.
"""

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Records
from factory.grading.board.dispatch import geometry_of, modern_kernel, rules_of
from factory.grading.board.hint import CODES, Hint, assert_that
from factory.grading.board.marks import ON, Marks, statement
from factory.grading.board.rules import CELL_WORDS, NO_CELL, Condition, cell_in
from factory.grading.board.solve import Solve
from factory.grading.constraints.conflicts import find_conflict, remove_refuted
from factory.grading.constraints.fitting import (
    ARRANGED,
    CORNERED,
    INNIE_OUTIE,
    LAST_CELL,
    LIMITED,
    NEEDED,
    NEVER,
    QUESTIONS,
    REFUTED,
    Fitting,
    catch_up,
    conclude_condition,
    fit,
    free_neighbours,
    needed_digits,
    remove_seeing_all,
    remove_unfit,
)
from factory.grading.constraints.leftovers import LONE_BY_HOUSE, enter_leftovers

_CONFLICT = QUESTIONS  # no answer is kept, since it depends on the whole board

RUNGS = [
    ("constraint-remainder", 1.0, LAST_CELL),
    ("constraint-remainder", 1.2, LAST_CELL),
    ("constraint-limits", 1.2, LIMITED),
    ("innie-outie", 1.5, ARRANGED),
    ("constraint-limits", 1.7, LIMITED),
    ("constraint-limits", 2.0, LIMITED),
    ("innie-outie", 2.2, ARRANGED),
    ("constraint-arrangement", 2.3, ARRANGED),
    ("constraint-arrangement", 2.5, ARRANGED),
    ("constraint-pointing", 2.7, NEEDED),
    ("constraint-arrangement", 3.1, ARRANGED),
    ("constraint-arrangement", 3.4, ARRANGED),
    ("constraint-arrangement", 3.4, REFUTED),
    ("constraint-pointing", 3.4, CORNERED),
    ("innie-outie", 3.5, ARRANGED),
    ("innie-outie", 3.5, NEEDED),
    ("innie-outie", 4.0, ARRANGED),
    ("innie-outie", 4.0, NEEDED),
    ("constraint-conflict", 4.3, _CONFLICT),
    ("innie-outie", 4.5, ARRANGED),
    ("innie-outie", 4.5, NEEDED),
]
BEFORE_SINGLES = 3  # the rungs that may be easier than a hidden single
_TECHNIQUES = np.array([CODES[name] for name, _, _ in RUNGS])
_RATINGS = np.array([rating for _, rating, _ in RUNGS])
_QUESTIONS = np.array([question for _, _, question in RUNGS])
# [rung]: the kind of leftover that it needs, by the highest rating of each kind
_LEFTOVERS = LONE_BY_HOUSE + np.searchsorted([1.5, 2.2, 4.0, 4.5], _RATINGS)
_FEW_TRIES, _MANY_TRIES = 12, 500
SUM_WORDS = 2 + 2 * CELL_WORDS  # in a leftover's trace: an owner, a total, and two sets of cells


@modern_kernel
def find_before_single(fittings: Records[Fitting], solve: Solve, hint: Hint) -> None:
    """Try the rungs that are easier than the hidden single in the hint, if it holds one."""
    for rung in range(BEFORE_SINGLES):
        is_easier = hint.count == 0 or _RATINGS[rung] < hint.rating
        if is_easier and solve.allowed >> _TECHNIQUES[rung] & 1:
            find_by_conditions(fittings, solve.marks, hint, rung)


@modern_kernel
def find_by_conditions(fittings: Records[Fitting], marks: Marks, hint: Hint, rung: int) -> None:
    """If the rung finds a step, it replaces the one that the hint holds."""
    work, rules, held = fittings[0], rules_of(marks), hint.count
    technique, rating, question = _TECHNIQUES[rung], _RATINGS[rung], _QUESTIONS[rung]
    catch_up(work, marks)
    first, end = 0, rules.count
    if technique == INNIE_OUTIE:
        enter_leftovers(work, marks, _LEFTOVERS[rung])
        first, end = end, end + work.leftovers
    for index in range(first, end):
        if question == _CONFLICT:
            is_found = find_conflict(work, marks, hint, index)
        else:
            is_found = work.ratings[question, index] <= rating and _ask(
                work, marks, hint, rung, index
            )
        if is_found:
            hint.rating = rating
            return
    if hint.count > held:
        hint.rating = rating


@kernel
def _ask(work: Fitting, marks: Marks, hint: Hint, rung: int, index: int) -> bool:
    """Return whether the search may stop. The hint's extras are the digits that fit."""
    condition, question = rules_of(marks).conditions[index], _QUESTIONS[rung]
    rating = _RATINGS[rung]
    if condition.houses:
        rating = _leftover_rating(marks, condition)
    if rating <= _RATINGS[rung] and question <= ARRANGED:
        own = _fit_and_rate(work, marks, condition, question)
        rating = rating if condition.houses and own != NEVER else own
    work.ratings[question, index] = rating
    if rating > _RATINGS[rung]:
        return False
    count = hint.count
    if question == NEEDED:
        if _point(work, marks, hint, _TECHNIQUES[rung], condition):
            return True
    elif question > NEEDED:
        remove_refuted(work, marks, hint, condition, question == REFUTED)
    elif not _place_settled(work, marks, hint, condition, question):
        remove_unfit(work, marks, hint, condition)
    if hint.count == count and not hint.gathering:
        work.ratings[question, index] = NEVER
    if hint.count > hint.concluded and not hint.gathering:
        _describe(work, marks, hint, condition)
    return conclude_condition(marks, hint, _TECHNIQUES[rung], condition, question)


@inline_kernel
def _leftover_rating(marks: Marks, condition: Condition) -> float:
    """As in a killer. Setting innies against outies is as hard as having a cell more."""
    rules = rules_of(marks)
    cells = condition.count + (
        rules.own.parts[rules.listed[condition.first]].added < condition.count
    )
    if cells == 1:
        return 1.5 if popcount(condition.houses) == 1 else 2.2
    return min(2.5 + cells / 2, 4.5)


@kernel
def _fit_and_rate(work: Fitting, marks: Marks, condition: Condition, question: int) -> float:
    """Fit the condition as the question has it, and say how hard it is to see what that shows."""
    all_digits, opened = geometry_of(marks).all_digits, 0
    for position in range(condition.count):
        cell = cell_in(condition, position)
        is_open = marks.candidates[cell] != 0
        work.digits[cell] = work.board[cell] | all_digits * is_open * (question < ARRANGED)
        opened += is_open
    is_ban = condition.centre != NO_CELL
    if opened == 0 or (question == LAST_CELL and (opened > 1 or is_ban)):
        return NEVER
    free_neighbours(work, condition, all_digits)
    fit(work, rules_of(marks), condition)
    lost, offered, tries, widest = 0, 0, 1, 1
    for position in range(condition.count):
        cell = cell_in(condition, position)
        digits, fitting = marks.candidates[cell], work.digits[cell]
        if digits:
            lost |= digits & ~fitting
            offered |= fitting
            tries = min(tries * popcount(digits & fitting), 1 << 30)
            widest = max(widest, popcount(digits & fitting))
    if question == LAST_CELL:  # of two digits that fit, the cell may see one
        return (NEVER, 1.0, 1.2, NEVER)[min(popcount(offered), 3) * (tries == 1)]
    if not lost:
        return NEVER
    if question == LIMITED:
        is_one_set = popcount(offered) <= opened and not condition.is_house
        if condition.is_pairs or opened <= 3 or is_one_set:
            return 1.2
        return 1.7 if opened <= 5 else 2.0
    if is_ban or condition.is_pairs or opened <= 2:
        return 2.5 if is_ban else 2.3
    tries //= widest  # the last cell follows from the others
    return 2.5 if tries <= _FEW_TRIES else 3.1 if tries <= _MANY_TRIES else 3.4


@inline_kernel
def _place_settled(
    work: Fitting, marks: Marks, hint: Hint, condition: Condition, question: int
) -> bool:
    """Fill the cells that need no pencil marks, and return whether there are any."""
    is_lone, is_placed = question == LAST_CELL or (condition.houses and condition.count == 1), False
    for position in range(condition.count if is_lone or question == LIMITED else 0):
        cell = cell_in(condition, position)
        digits = work.digits[cell] & marks.candidates[cell]
        if digits and (is_lone or popcount(work.digits[cell]) == 1):
            assert_that(hint, statement(cell, lowest(digits), ON))
            is_placed = True
    return is_placed


@inline_kernel
def _point(work: Fitting, marks: Marks, hint: Hint, technique: int, condition: Condition) -> bool:
    """Use a digit that the condition needs: place it, or remove it from what sees its places."""
    needed = needed_digits(work, marks, condition)
    while needed:
        digit, needed, places, place = lowest(needed), needed & (needed - 1), 0, 0
        for position in range(condition.count):
            if marks.candidates[cell_in(condition, position)] >> digit & 1:
                places, place = places + 1, cell_in(condition, position)
        if places == 1:
            assert_that(hint, statement(place, digit, ON))
        else:
            remove_seeing_all(marks, hint, condition, digit)
        if hint.count > hint.concluded and not hint.gathering:
            _describe(work, marks, hint, condition)
        if conclude_condition(marks, hint, technique, condition, NEEDED):
            return True
    return False


@kernel
def _describe(work: Fitting, marks: Marks, hint: Hint, condition: Condition) -> None:
    """Leave in the hint what words need: the digits that fit, and each sum that was taken out."""
    for position in range(condition.count):
        hint.extras[cell_in(condition, position)] = work.digits[cell_in(condition, position)]
    sums, hint.length = condition.sums, 0
    while sums:
        taken, at = work.open_sums[lowest(sums)], hint.length
        hint.trace[at], hint.trace[at + 1] = rules_of(marks).sums[lowest(sums)].owner, taken.total
        for word in range(CELL_WORDS):
            hint.trace[at + 2 + word] = taken.added[word]
            hint.trace[at + 2 + CELL_WORDS + word] = taken.subtracted[word]
        sums, hint.length = sums & (sums - 1), at + SUM_WORDS

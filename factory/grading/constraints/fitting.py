"""Which digits fit the cells of one condition, and which of them it must hold."""

import numpy as np

from factory.compiled.bits import lowest, popcount
from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, Records, array
from factory.grading.board.dispatch import geometry_of, modern_kernel, rules_of
from factory.grading.board.hint import CODES, Hint, conclude, remove_from_cell
from factory.grading.board.marks import Marks
from factory.grading.board.rules import (
    CELL_WORDS,
    MOST_CONDITIONS,
    MOST_SUMS,
    NO_CELL,
    Condition,
    Rules,
    Total,
    cell_in,
)
from factory.grading.cages.ledger import Ledger
from factory.grading.cages.tally import CELL_BITS
from factory.propagation.narrow import Narrowing, narrow
from factory.propagation.parts import MOST_CELLS

INNIE_OUTIE = CODES["innie-outie"]

# What a step asks of a condition. Those before ARRANGED read no candidates but the last cell's.
LAST_CELL, LIMITED, ARRANGED, NEEDED, REFUTED, CORNERED, QUESTIONS = range(7)
UNASKED, NEVER = 0.0, np.inf


class Fitting(Record):
    """The working space for conditions, and what is known of them in the solve in hand."""

    digits: Ints = array(MOST_CELLS)  # [cell]: what `fit` narrows
    board: Ints = array(MOST_CELLS)  # [cell]: its candidates, or its digit once it is filled
    noted: Ints = array(MOST_CELLS)  # the candidates when `board` was last brought up to date
    trial: Ints = array(MOST_CELLS)  # the board under a supposition
    changed: Ints = array(CELL_WORDS)
    filled: Ints = array(CELL_WORDS)
    fresh: Ints = array(CELL_WORDS)  # those filled since then
    ratings: Ints = array(QUESTIONS, MOST_CONDITIONS, of=np.float64)  # of the step that each offers
    narrowing: Narrowing
    # For the leftovers.
    is_surveyed: int
    sought: int  # the last kind of leftover that has been entered
    leftovers: int
    ledger: Ledger
    open_sums: Records[Total] = array(MOST_SUMS, of=Total)
    rest: Total


@modern_kernel
def open_fitting(fittings: Records[Fitting], marks: Marks) -> None:
    """Take up another solve."""
    work = fittings[0]
    for cell in range(geometry_of(marks).cells):
        work.noted[cell] = -1
    work.is_surveyed, work.leftovers = False, 0
    work.filled[0] = work.filled[1] = 0


@kernel
def catch_up(work: Fitting, marks: Marks) -> None:
    """Bring the board up to date, and forget what was known of the conditions that have changed."""
    rules = rules_of(marks)
    work.changed[0] = work.changed[1] = work.fresh[0] = work.fresh[1] = 0
    for cell in range(geometry_of(marks).cells):
        digits = marks.candidates[cell]
        if digits != work.noted[cell]:
            work.changed[cell >> 6] |= 1 << (cell & 63)
            work.filled[cell >> 6] |= (digits == 0) << (cell & 63)
            work.fresh[cell >> 6] |= ((digits == 0) | (work.noted[cell] < 0)) << (cell & 63)
            work.noted[cell], work.board[cell] = digits, digits or 1 << marks.solution[cell]
    if work.fresh[0] | work.fresh[1]:
        work.sought = work.leftovers = 0
    for index in range(rules.count + work.leftovers if work.changed[0] | work.changed[1] else 0):
        condition = rules.conditions[index]
        if touches(condition, work.changed):
            limits = work.ratings[LIMITED, index]
            for question in range(QUESTIONS):
                work.ratings[question, index] = UNASKED
            if limits == NEVER and not touches(condition, work.fresh):
                work.ratings[LIMITED, index] = NEVER


@inline_kernel
def touches(condition: Condition, cells: Ints) -> bool:
    return condition.members[0] & cells[0] | condition.members[1] & cells[1] != 0


@inline_kernel
def read(work: Fitting, condition: Condition, board: Ints) -> None:
    """Start the condition's cells with what a board has there."""
    for position in range(condition.count):
        work.digits[cell_in(condition, position)] = board[cell_in(condition, position)]


@inline_kernel
def free_neighbours(work: Fitting, condition: Condition, all_digits: int) -> None:
    """A ban speaks from its centre outward, whatever the other cells have."""
    for position in range(condition.count if condition.centre != NO_CELL else 0):
        if cell_in(condition, position) != condition.centre:
            work.digits[cell_in(condition, position)] = all_digits


@kernel
def fit(work: Fitting, rules: Rules, condition: Condition) -> bool:
    """Narrow `digits` by the condition's parts until none has more to say. False if one fails."""
    digits, narrowing = work.digits, work.narrowing
    while True:
        lost = 0
        for at in range(condition.first, condition.end):
            part = rules.own.parts[rules.listed[at]]
            for position in range(part.count):
                narrowing.digits[position] = digits[part.cells[position]]
            if not narrow(part, narrowing):
                return False
            for position in range(part.count):
                lost |= digits[part.cells[position]] ^ narrowing.digits[position]
                digits[part.cells[position]] = narrowing.digits[position]
        if condition.centre != NO_CELL:
            return True
        if not (
            _keep_apart(work, rules, condition) or (lost and condition.end > condition.first + 1)
        ):
            return True


@inline_kernel
def _keep_apart(work: Fitting, rules: Rules, condition: Condition) -> bool:
    """A cell with one digit left denies it to its peers, which no one part may know of."""
    lost = 0
    for position in range(condition.count):
        cell = cell_in(condition, position)
        for word in range(CELL_WORDS if popcount(work.digits[cell]) == 1 else 0):
            peers = rules.peers[cell, word] & condition.members[word]
            while peers:
                peer, peers = 64 * word + lowest(peers), peers & (peers - 1)
                lost |= work.digits[peer] & work.digits[cell]
                work.digits[peer] &= ~work.digits[cell]
    return lost != 0


@inline_kernel
def remove_unfit(work: Fitting, marks: Marks, hint: Hint, condition: Condition) -> None:
    """Remove the candidates that the last fit left out."""
    for position in range(condition.count):
        cell = cell_in(condition, position)
        remove_from_cell(marks, hint, cell, ~work.digits[cell])


@kernel
def empty_narrowest(work: Fitting, marks: Marks, condition: Condition) -> None:
    """After a fit that failed, say so in the fewest removals: all those of one open cell."""
    narrowest, fewest = 0, MOST_CELLS
    for position in range(condition.count):
        cell = cell_in(condition, position)
        work.digits[cell] = marks.candidates[cell]
        if 0 < popcount(marks.candidates[cell]) < fewest and condition.centre in (NO_CELL, cell):
            narrowest, fewest = cell, popcount(marks.candidates[cell])
    work.digits[narrowest] = 0


@kernel
def needed_digits(work: Fitting, marks: Marks, condition: Condition) -> int:
    """The digits that the condition's open cells cannot do without."""
    rules, needed, offered = rules_of(marks), 0, 0
    if condition.centre != NO_CELL or condition.is_house:
        return 0
    for position in range(condition.count):
        offered |= marks.candidates[cell_in(condition, position)]
    if not condition.is_pairs and condition.end == condition.first + 1:
        read(work, condition, work.board)
        for position in range(condition.count * fit(work, rules, condition)):
            needed |= work.narrowing.held[position]
        offered &= needed
    needed = 0
    while offered:
        digit, offered = offered & -offered, offered & (offered - 1)
        for position in range(condition.count):
            cell = cell_in(condition, position)
            work.digits[cell] = work.board[cell] & ~(marks.candidates[cell] & digit)
        needed |= digit * (not fit(work, rules, condition))
    return needed


@kernel
def remove_seeing_all(marks: Marks, hint: Hint, condition: Condition, digit: int) -> None:
    """Remove a needed digit from the cells that see all its places in the condition."""
    rules = rules_of(marks)
    for word in range(CELL_WORDS):
        cells = -1
        for position in range(condition.count):
            cell = cell_in(condition, position)
            cells &= rules.peers[cell, word] | (marks.candidates[cell] >> digit & 1) - 1
        while cells:
            remove_from_cell(marks, hint, 64 * word + lowest(cells), 1 << digit)
            cells &= cells - 1


@inline_kernel
def key_cell(condition: Condition) -> int:
    """One that tells it from its owner's other conditions."""
    return cell_in(condition, 0) if condition.centre == NO_CELL else condition.centre


@kernel
def conclude_condition(
    marks: Marks, hint: Hint, technique: int, condition: Condition, question: int
) -> bool:
    """Like `conclude`. The pattern is the owner and a cell, or a leftover's as in a killer."""
    if hint.count == hint.concluded:
        return False
    hint.form = question
    if not condition.houses:
        return conclude(hint, technique, condition.owner, key_cell(condition), condition.first)
    rules, cells = rules_of(marks), 0
    part = rules.own.parts[rules.listed[condition.first]]
    for position in range(part.count):
        cells |= cell_in(part, position) + 1 << CELL_BITS * position
    hint.other = part.added
    return conclude(hint, INNIE_OUTIE, condition.houses, cells, part.total)

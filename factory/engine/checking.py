"""A setter's check: what a puzzle can spare, what would mend it, or what in it clashes.

Every answer comes from solving the puzzle again with some of its *items*, the givens and the
constraints, left out or added. So it holds for any kind that the solver knows.
"""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from factory.engine.classic.solver import Solved
from factory.engine.solving import solve_all
from factory.puzzle.layout import Layout
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES, rule_for
from factory.puzzle.rules.rule import Constraint
from factory.puzzle.stack import Digits, Puzzles, to_digits, to_texts
from factory.puzzle.variant import BLANK, SYMBOLS, Variant

Item = int | Constraint  # a given goes by its cell
Placement = tuple[int, int]  # a cell, and a digit from 1

_FIELDS = {
    "unique": ("solution", "spare"),
    "multiple": ("candidates", "add"),
    "unsolvable": ("conflict",),
}
_TRIED_AT_ONCE = 8  # candidates; the solutions of some spare the search for many others
_MENDINGS_TRIED = 6
_SHUFFLES = 2  # further orders in which to leave items out of a clash
_SUBSETS_TRIED = 5_000_000  # for the very smallest clash, over the square of the cells: 762 at 9x9


@dataclass(frozen=True)
class Check:
    """What `check` finds. A given is named like `r4c2`, and a constraint by its text."""

    status: str  # unique, multiple or unsolvable
    solution: str | None = None
    spare: list[str] = field(default_factory=list)  # each could go by itself
    candidates: dict[str, list[int]] = field(default_factory=dict)  # over all the solutions
    add: list[str] = field(default_factory=list)  # givens, like `r4c2=7`, that leave one solution
    conflict: list[str] = field(default_factory=list)  # items that cannot all hold

    def as_json(self) -> dict[str, Any]:
        """The status, and the fields that go with it."""
        return {key: getattr(self, key) for key in ("status", *_FIELDS[self.status])}


def check_puzzle(puzzle: Puzzle) -> Check:
    """Solve a puzzle, and answer the questions that its number of solutions raises."""
    solved = solve_all(Puzzles.of([puzzle]))
    if solved.counts[0] == 0:
        return Check("unsolvable", conflict=_conflict(puzzle))
    if solved.counts[0] == 1:
        spare = _names(puzzle, _spare(puzzle, solved.first[0]))
        return Check("unique", to_texts(solved.first)[0], spare)
    name, solutions = puzzle.variant.cell_name, _witnesses(puzzle, _solutions_in(solved))
    candidates = {name(cell): sorted({*digits}) for cell, digits in enumerate(solutions.T.tolist())}
    add = [f"{name(cell)}={SYMBOLS[digit - 1]}" for cell, digit in _mending(puzzle, solutions)]
    return Check("multiple", candidates=candidates, add=add)


def _spare(puzzle: Puzzle, solution: Digits) -> list[Item]:
    """Where all marks are given, a puzzle without one has other solutions, if any."""
    items = _items(puzzle)
    solved = _solve_with(puzzle, _each_left_out(items))
    is_spare = (solved.counts == 1) & (solved.first == solution).all(axis=1)
    return [items[at] for at in np.flatnonzero(is_spare)]


def _witnesses(puzzle: Puzzle, known: Digits) -> Digits:
    """Solutions that between them have every digit that any solution has in each cell."""
    cells, peers = np.arange(puzzle.variant.cells), puzzle.board.peers
    is_open = np.ones((len(cells), puzzle.size + 1), bool)
    is_open[:, 0] = False
    for cell, digit in enumerate(_clues(puzzle)):
        if digit:
            is_open[cell] = is_open[[*peers[cell]], digit] = False
    found = [known]
    while True:
        is_open[cells, found[-1]] = False
        trials = np.argwhere(is_open)
        if not len(trials):
            return np.unique(np.concatenate(found), axis=0)
        trials = trials[:: math.ceil(len(trials) / _TRIED_AT_ONCE)]
        is_open[*trials.T] = False
        found.append(_solutions_in(_solve_adding(puzzle, [[it] for it in trials.tolist()])))


def _mending(puzzle: Puzzle, solutions: Digits) -> list[Placement]:
    """One given that leaves one solution, if there is such a given, or else a few."""
    tallies = (solutions[..., np.newaxis] == np.arange(puzzle.size + 1)).sum(axis=0)
    lone = [[(cell, digit)] for cell, digit in np.argwhere(tallies == 1).tolist()]
    for givens, count in zip(lone, _solve_adding(puzzle, lone).counts, strict=True):
        if count == 1:
            return givens
    targets = solutions[:: math.ceil(len(solutions) / _MENDINGS_TRIED)]
    return min((_singling_out(puzzle, target, solutions) for target in targets), key=len)


def _singling_out(puzzle: Puzzle, target: Digits, known: Digits) -> list[Placement]:
    """Give the cell in which most rivals differ until none is left, then drop what is spare."""
    givens: list[Placement] = []
    rivals = known[(known != target).any(axis=1)]
    while len(rivals):
        cell = int((rivals != target).sum(axis=0).argmax())
        givens.append((cell, int(target[cell])))
        rivals = rivals[rivals[:, cell] == target[cell]]
        if not len(rivals):
            rivals = _solutions_in(_solve_adding(puzzle, [givens]))
            rivals = rivals[(rivals != target).any(axis=1)]
    for given in givens[:-1]:
        rest = [other for other in givens if other != given]
        givens = rest if _solve_adding(puzzle, [rest]).counts[0] == 1 else givens
    return sorted(givens)


def _conflict(puzzle: Puzzle) -> list[str]:
    """Cages count as constraints here, since a board may then have only some.

    Where all marks are given, leaving one out would say something new of its edge. So if the bare
    edges take part in the clash, the marks stay as they are, and come under their rule's name.
    """
    variant, layout = puzzle.variant, Layout(puzzle.layout.regions, (), puzzle.layout.drawn)
    total = {rule: ban.unless for rule, ban in variant.bans.items() if ban.unless}
    rules = [rule for rule in variant.rules if RULES[rule].needs != "cages"]
    rules += [rule_for(cage.constraint.kind) for cage in puzzle.layout.cages[:1]]
    for rule, words in [*total.items()]:
        lenient = [*(other for other in rules if other != rule), *map(rule_for, words)]
        if _clashes(Puzzle(puzzle.clues, _with_rules(variant, lenient), layout)):
            rules = lenient
            del total[rule]
    loose = Puzzle(puzzle.clues, _with_rules(variant, rules), layout)
    fixed = [it for it in layout.constraints if any(it.kind in words for words in total.values())]
    items = [item for item in _items(loose) if item not in fixed]
    return [*_names(puzzle, _smallest_clash(loose, items, fixed)), *total]


def _smallest_clash(puzzle: Puzzle, items: list[Item], fixed: Sequence[Item]) -> list[Item]:
    """Items that clash and of which none can be left out.

    They are the fewest, if there are few enough subsets to try them all. Otherwise items are left
    out one by one, in a few orders. The first starts far from what is in every clash.
    """

    def clashing(trials: Iterable[Sequence[Item]]) -> list[bool]:
        counts = _solve_with(puzzle, ([*fixed, *trial] for trial in trials), limit=1).counts
        return list(counts == 0)

    is_optional = dict(zip(items, clashing(_each_left_out(items)), strict=True))
    core = [item for item in items if not is_optional[item]]  # these are in every clash
    others = [item for item in items if is_optional[item]]
    room = _SUBSETS_TRIED // puzzle.variant.cells**2
    for count in range(len(others) + 1):
        if (room := room - math.comb(len(others), count)) < 0:
            break
        trials = [[*core, *subset] for subset in combinations(others, count)]
        if any(verdicts := clashing(trials)):
            return sorted(trials[verdicts.index(True)], key=items.index)
    near = [{cell, *puzzle.board.peers[cell]} for cell in _cells_of(core)]
    far_first = sorted(others, key=lambda it: sum(len(seen & _cells_of([it])) for seen in near))
    best, chance = items, random.Random(0)
    for order in [far_first, *(chance.sample(others, len(others)) for _ in range(_SHUFFLES))]:
        kept, needed = items, len(core)
        for item in order:
            if clashing([rest := [other for other in kept if other != item]])[0]:
                kept = rest
            elif (needed := needed + 1) >= len(best):
                break
        best = min(best, kept, key=len)
    return best


def _cells_of(items: Iterable[Item]) -> set[int]:
    return {cell for item in items for cell in ([item] if isinstance(item, int) else item.cells)}


def _clashes(puzzle: Puzzle) -> bool:
    return bool(solve_all(Puzzles.of([puzzle]), 1).counts[0] == 0)


def _with_rules(variant: Variant, rules: Iterable[str]) -> Variant:
    return Variant.of(variant.size, "+".join(rules) or "classic")


def _items(puzzle: Puzzle) -> list[Item]:
    givens = (cell for cell, clue in enumerate(puzzle.clues) if clue != BLANK)
    return [*givens, *puzzle.layout.constraints]


def _names(puzzle: Puzzle, items: Iterable[Item]) -> list[str]:
    board = puzzle.board
    return [board.name(item) if isinstance(item, int) else item.text(board) for item in items]


def _each_left_out(items: list[Item]) -> list[list[Item]]:
    return [items[:at] + items[at + 1 :] for at in range(len(items))]


def _clues(puzzle: Puzzle) -> Digits:
    return to_digits([puzzle.clues], puzzle.variant)[0]


def _solve_with(puzzle: Puzzle, trials: Iterable[Sequence[Item]], limit: int = 2) -> Solved:
    """Solve it once for each trial, with just those items."""
    trials, clues = list(trials), _clues(puzzle)
    stack = Puzzles.of([puzzle])[[0] * len(trials)]
    stack.clues.fill(0)
    for row, items in enumerate(trials):
        cells = [item for item in items if isinstance(item, int)]
        stack.clues[row, cells] = clues[cells]
        stack.constraints[row] = tuple(item for item in items if isinstance(item, Constraint))
    return solve_all(stack, limit)


def _solve_adding(puzzle: Puzzle, trials: Sequence[Sequence[Placement]]) -> Solved:
    """Solve it once for each trial, with those further givens."""
    stack = Puzzles.of([puzzle])[[0] * len(trials)]
    for row, givens in enumerate(trials):
        for cell, digit in givens:
            stack.clues[row, cell] = digit
    return solve_all(stack)


def _solutions_in(solved: Solved) -> Digits:
    return np.concatenate([solved.first[solved.counts > 0], solved.second[solved.counts > 1]])

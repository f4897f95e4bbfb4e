"""A setter's check: what a puzzle can spare, what would mend it, or what in it clashes.

Every answer comes from solving the puzzle again with some of its *items*, the givens and the
constraints, left out or added. So it holds for any kind that the solver knows.
"""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from factory.engine.classic.solver import Solved
from factory.engine.general.search import WORK_A_CALL
from factory.engine.general.solver import UNDECIDED, count_solutions
from factory.engine.solving import UNDECIDED_REASON, solve_all
from factory.errors import FactoryError
from factory.puzzle.layout import Layout
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES, rule_for
from factory.puzzle.rules.rule import Constraint
from factory.puzzle.stack import Digits, Puzzles, to_texts
from factory.puzzle.variant import BLANK, SYMBOLS, Variant

Item = int | Constraint  # a given goes by its cell
Placement = tuple[int, int]  # a cell, and a digit from 1

_FIELDS = {
    "unique": ("solution", "spare"),
    "multiple": ("candidates", "add"),
    "unsolvable": ("conflict",),
}
_TRIED_AT_ONCE = 8  # versions; one that is undecided ends the check, and so spares the rest
_GLANCE = WORK_A_CALL // 100  # about a millisecond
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


class Undecided(FactoryError):
    """One of the check's searches ran out of work."""


class _Trials(NamedTuple):
    """Solves versions of one puzzle."""

    puzzle: Puzzle
    effort: str
    is_hasty: bool = False  # a search gets only a glance, and may be left undecided

    def keeping(self, versions: Sequence[Sequence[Item]], limit: int = 2) -> Solved:
        """Each version has just those items."""
        stack = self._copies(len(versions))
        for row, items in enumerate(versions):
            is_kept = np.zeros(self.puzzle.variant.cells, bool)
            is_kept[[item for item in items if isinstance(item, int)]] = True
            stack.clues[row] *= is_kept
            stack.constraints[row] = tuple(item for item in items if isinstance(item, Constraint))
        return self._solve(stack, limit)

    def adding(self, versions: Sequence[Sequence[Placement]], limit: int = 2) -> Solved:
        """Each version has those further givens."""
        stack = self._copies(len(versions))
        for row, givens in enumerate(versions):
            for cell, digit in givens:
                stack.clues[row, cell] = digit
        return self._solve(stack, limit)

    def with_clues(self, clues: Digits) -> "_Trials":
        (text,) = to_texts(clues)
        return self._replace(puzzle=Puzzle(text, self.puzzle.variant, self.puzzle.layout))

    def _copies(self, count: int) -> Puzzles:
        return Puzzles.of([self.puzzle])[[0] * count]

    def _solve(self, stack: Puzzles, limit: int) -> Solved:
        if self.is_hasty:
            return Solved(*count_solutions(stack, limit, _GLANCE))
        parts = []
        for start in range(0, len(stack) or 1, _TRIED_AT_ONCE):
            parts.append(solve_all(stack[start : start + _TRIED_AT_ONCE], limit, self.effort))
            if UNDECIDED in parts[-1].counts:
                raise Undecided(f"a search of the check is {UNDECIDED_REASON}")
        return Solved(*map(np.concatenate, zip(*parts, strict=True)))


def check_puzzle(puzzle: Puzzle, effort: str = "normal") -> Check:
    """Solve a puzzle, and answer the questions that its number of solutions raises."""
    trials = _Trials(puzzle, effort)
    solved = trials.adding([[]])
    if solved.counts[0] == 0:
        return Check("unsolvable", conflict=_conflict(trials))
    if solved.counts[0] == 1:
        spare = _names(puzzle, _spare(trials, solved.first[0]))
        return Check("unique", to_texts(solved.first)[0], spare)
    solutions, trials = _witnesses(trials, _solutions_in(solved))
    name = puzzle.variant.cell_name
    candidates = {name(cell): sorted({*digits}) for cell, digits in enumerate(solutions.T.tolist())}
    add = [f"{name(cell)}={SYMBOLS[digit - 1]}" for cell, digit in _mending(trials, solutions)]
    return Check("multiple", candidates=candidates, add=add)


def _spare(trials: _Trials, solution: Digits) -> list[Item]:
    """The items without any one of which the solution is still the only one.

    Where all marks are given, a puzzle without one of them has other solutions, if it has any.
    """
    items = _items(trials.puzzle)
    solved = trials.keeping(_each_left_out(items))
    is_spare = (solved.counts == 1) & (solved.first == solution).all(axis=1)
    return [items[at] for at in np.flatnonzero(is_spare)]


def _witnesses(trials: _Trials, known: Digits) -> tuple[Digits, _Trials]:
    """Solutions that between them have every digit that any solution has in each cell.

    With them comes the puzzle with its settled cells filled in, which has the same solutions.
    """
    puzzle = trials.puzzle
    cells, peers = np.arange(puzzle.variant.cells), puzzle.board.peers
    is_open = np.ones((len(cells), puzzle.size + 1), bool)
    is_open[:, 0] = False
    for cell, clue in enumerate(puzzle.clues):
        if clue != BLANK:
            is_open[cell] = is_open[[*peers[cell]], SYMBOLS.index(clue) + 1] = False
    while True:
        is_open[cells, known] = False
        untried, is_agreed = is_open.sum(axis=1), (known == known[0]).all(axis=0)
        settled = trials.with_clues(known[0] * (is_agreed & (untried == 0)))
        if not untried.any():
            return np.unique(known, axis=0), settled
        # First the cells that are nearest to being settled, which shortens all later searches.
        cell = min(
            np.flatnonzero(untried).tolist(), key=lambda it: (not is_agreed[it], untried[it])
        )
        digits = np.flatnonzero(is_open[cell]).tolist()
        is_open[cell] = False
        solved = settled.adding([[(cell, digit)] for digit in digits], limit=1)
        known = np.concatenate([known, solved.first[solved.counts > 0]])


def _mending(trials: _Trials, solutions: Digits) -> list[Placement]:
    """One given that leaves one solution, if there is such a given, or else a few."""
    tallies = (solutions[..., np.newaxis] == np.arange(trials.puzzle.size + 1)).sum(axis=0)
    for cell, digit in np.argwhere(tallies == 1).tolist():
        if trials.adding([[(cell, digit)]]).counts[0] == 1:
            return [(cell, digit)]
    targets = solutions[:: math.ceil(len(solutions) / _MENDINGS_TRIED)]
    return min((_singling_out(trials, target, solutions) for target in targets), key=len)


def _singling_out(trials: _Trials, target: Digits, known: Digits) -> list[Placement]:
    """Give the cell in which most rivals differ until none is left, then drop what is spare."""
    givens: list[Placement] = []
    rivals = known[(known != target).any(axis=1)]
    while len(rivals):
        cell = int((rivals != target).sum(axis=0).argmax())
        givens.append((cell, int(target[cell])))
        rivals = rivals[rivals[:, cell] == target[cell]]
        if not len(rivals):
            rivals = _solutions_in(trials.adding([givens]))
            rivals = rivals[(rivals != target).any(axis=1)]
    for given in givens[:-1]:
        rest = [other for other in givens if other != given]
        givens = rest if trials.adding([rest]).counts[0] == 1 else givens
    return sorted(givens)


def _conflict(trials: _Trials) -> list[str]:
    """The names of some items that clash. A cage is an item here, as if a board could lack one.

    Where all marks are given, leaving one out would say something new of its edge. So if the bare
    edges take part in the clash, the marks stay as they are, and come under their rule's name.
    """
    puzzle = trials.puzzle
    variant, layout = puzzle.variant, Layout(puzzle.layout.regions, (), puzzle.layout.drawn)

    def under(rules: list[str]) -> _Trials:
        kind = Variant.of(variant.size, "+".join(rules) or "classic")
        return trials._replace(puzzle=Puzzle(puzzle.clues, kind, layout))

    total = {rule: ban.unless for rule, ban in variant.bans.items() if ban.unless}
    rules = [rule for rule in variant.rules if RULES[rule].needs != "cages"]
    rules += [rule_for(cage.constraint.kind) for cage in puzzle.layout.cages[:1]]
    for rule, words in [*total.items()]:
        lenient = [*(other for other in rules if other != rule), *map(rule_for, words)]
        if under(lenient).adding([[]], limit=1).counts[0] == 0:
            rules = lenient
            del total[rule]
    fixed = [it for it in layout.constraints if any(it.kind in words for words in total.values())]
    return [*_names(puzzle, _smallest_clash(under(rules), fixed)), *total]


def _smallest_clash(trials: _Trials, fixed: Sequence[Item]) -> list[Item]:
    """Items that clash beside the fixed ones, and of which none can be left out.

    They are the fewest, if there are few enough subsets to try them all. Otherwise items are left
    out one by one, in a few orders. The first starts far from what is in every clash. Those many
    versions get only a glance, since a few constraints on a bare board can take long to meet. The
    best is then pared in earnest, constraints first.
    """

    def counts(versions: Iterable[Sequence[Item]], by: _Trials) -> list[int]:
        return list(by.keeping([[*fixed, *it] for it in versions], limit=1).counts)

    def pared(kept: list[Item], order: Iterable[Item], by: _Trials) -> list[Item]:
        for item in order:
            if counts([rest := [other for other in kept if other != item]], by) == [0]:
                kept = rest
        return kept

    def in_earnest(kept: list[Item]) -> list[Item]:
        return pared(kept, reversed(kept), trials)

    glance = trials._replace(is_hasty=trials.puzzle.variant.is_modern)
    items = [item for item in _items(trials.puzzle) if item not in fixed]
    without = dict(zip(items, counts(_each_left_out(items), glance), strict=True))
    core = [item for item in items if without[item] > 0]  # these are in every clash
    others = [item for item in items if item not in core]
    room = _SUBSETS_TRIED // trials.puzzle.variant.cells**2
    for count in range(len(others) + 1):
        if (room := room - math.comb(len(others), count)) < 0:
            break
        subsets = [[*core, *subset] for subset in combinations(others, count)]
        if 0 in (verdicts := counts(subsets, glance)):
            return in_earnest(sorted(subsets[verdicts.index(0)], key=items.index))
    near = [{cell, *trials.puzzle.board.peers[cell]} for cell in _cells_of(core)]
    far_first = sorted(others, key=lambda it: sum(len(seen & _cells_of([it])) for seen in near))
    chance = random.Random(0)
    orders = [
        far_first,
        others[::-1],
        *(chance.sample(others, len(others)) for _ in range(_SHUFFLES)),
    ]
    return in_earnest(min((pared(items, order, glance) for order in orders), key=len))


def _items(puzzle: Puzzle) -> list[Item]:
    givens = (cell for cell, clue in enumerate(puzzle.clues) if clue != BLANK)
    return [*givens, *puzzle.layout.constraints]


def _cells_of(items: Iterable[Item]) -> set[int]:
    return {cell for item in items for cell in ([item] if isinstance(item, int) else item.cells)}


def _names(puzzle: Puzzle, items: Iterable[Item]) -> list[str]:
    board = puzzle.board
    return [board.name(item) if isinstance(item, int) else item.text(board) for item in items]


def _each_left_out(items: list[Item]) -> list[list[Item]]:
    return [items[:at] + items[at + 1 :] for at in range(len(items))]


def _solutions_in(solved: Solved) -> Digits:
    return np.concatenate([solved.first[solved.counts > 0], solved.second[solved.counts > 1]])

"""The changes that a setter makes to a draft: give a clue, take one back, or redraw."""

import math
from functools import cache
from random import Random

import numpy as np

from factory.compiled.records import Ints
from factory.compiled.rng import Stream
from factory.engine.general import thin
from factory.engine.general.fill import random_grids, undrawn
from factory.engine.general.rivals import find_rivals
from factory.engine.killer.cutting import EVERYWHERE, recut
from factory.engine.setting.proposals import Proposer
from factory.engine.setting.wishes import clue_range, is_sparse, spare_clues
from factory.puzzle.layout import groups
from factory.puzzle.moves import turns
from factory.puzzle.rules.board import Board
from factory.puzzle.rules.canvas import Canvas
from factory.puzzle.rules.rule import Labels
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.symmetry import orbits, possible_clue_counts
from factory.puzzle.variant import Variant
from factory.puzzle.wish import Wish

# A clue is taken to make a draft harder, shed if there are too many, or shifted to another cell.
GIVE, TAKE, SHED, SHIFT, REDRAW, NO_MOVE = range(6)

_SHIFTS = 0.3  # the odds of moving a clue, where redrawing would do too
_WORK_A_GRID = 150_000  # some fifty guesses


class Setter:
    """Makes drafts for a wish, and changes them in place. Clues keep its symmetry and its range."""

    def __init__(self, stream: Stream, wish: Wish) -> None:
        self._stream, self._wish = stream, wish
        self.chance = Random(stream.tobytes())
        self.proposer = Proposer(wish.variant, self.chance)
        self._fewest, self._most = clue_range(wish)
        self._symmetry = wish.symmetry if self._most else "none"  # of clues that will all go
        self._orbit_of = _orbit_table(self._symmetry, wish.variant)
        self._orbit_sizes = self._orbit_of.sum(axis=1)
        # Cages and required marks describe the whole grid, so under them it cannot change.
        is_described = wish.variant.has_cages or self.proposer.required
        is_fixed = wish.variant.types and not self.proposer.optional
        self._refills = (is_sparse(wish) or is_fixed) and not is_described
        self._can_draw = wish.variant.has_cages or self.proposer.optional or self._refills

    def drafts(self, count: int) -> tuple[Puzzles, Digits]:
        """Random grids with their cages and constraints, and about as few clues as will do."""
        puzzles = self._grids(count)
        if puzzles.variant.has_cages:
            everywhere = np.full(len(puzzles), EVERYWHERE)
            recut(self._stream, puzzles, puzzles.clues, self._wish.symmetry, everywhere)
        if puzzles.variant.types:
            for row, digits in enumerate(puzzles.clues.tolist()):
                canvas = Canvas(_board(puzzles, row), digits, self.chance)
                puzzles.constraints[row] = self.proposer.draw(canvas)
        solutions = puzzles.clues.copy()
        self._choose_clues(puzzles, solutions)
        return puzzles, solutions

    def _grids(self, count: int) -> Puzzles:
        """Where a ban on the digits' values makes grids slow to find, each serves in four turns."""
        variant, kind = self._wish.variant, undrawn(self._wish.variant)
        if kind.labels == Labels.FREE or kind.has_regions:
            return random_grids(self._stream, count, variant)
        grids = random_grids(self._stream, math.ceil(count / 4), variant).clues
        turned = [grid[[*turn]] for grid in grids for turn in self.chance.sample(turns(kind), 4)]
        return Puzzles.with_clues(
            np.array(turned[:count], np.uint8).reshape(-1, kind.cells), variant
        )

    def _choose_clues(self, puzzles: Puzzles, solutions: Digits) -> None:
        wish = self._wish
        if wish.pattern:
            puzzles.clues[:, np.setdiff1d(range(wish.variant.cells), wish.pattern)] = 0
            return
        if is_sparse(wish) or (self._most and (wish.variant.is_modern or wish.minimal)):
            drawn_on = self._drawn_on(puzzles)
            thinner = thin.Thinner(self._stream, puzzles, solutions, self._symmetry, self._fewest)
            thinner.start_with(drawn_on)
            thinner.thin(thin.PROPAGATION, np.zeros(len(puzzles), np.int64))
            if wish.minimal:
                thinner.drop_all()
        else:
            puzzles.clues[:] = 0
        aims = np.array([self._aim(count) for count in count_clues(puzzles).tolist()], np.int64)
        while (gifts := self._gifts(puzzles, np.minimum(aims, self._most))).any():
            self._give(puzzles, solutions, gifts)

    def _aim(self, needed: int) -> int:
        """The number of clues to start from. A range that was asked for is used evenly."""
        wish = self._wish
        if not wish.clues or wish.minimal:
            return needed + self.chance.choice(spare_clues(wish))
        counts = sorted(possible_clue_counts(wish.symmetry, wish.variant))
        return self.chance.choice([it for it in counts if self._fewest <= it <= self._most])

    def change(self, puzzles: Puzzles, solutions: Digits, doubts: Ints) -> Ints:
        """Help each puzzle at one of its doubtful cells, or make it harder if it has none.

        Return the moves. Each that is open to a puzzle overrides those that are listed before it.
        """
        counts, are_solved = count_clues(puzzles), ~doubts.any(axis=1, keepdims=True)
        is_free = not (self._wish.pattern or self._wish.minimal)
        is_short, given = counts < self._fewest, (puzzles.clues != 0) & is_free
        gifts = self._gifts(puzzles, self._most) & (doubts | is_short[:, None]) & is_free
        spares = given & (counts[:, None] - self._orbit_sizes >= self._fewest) & are_solved
        moves = np.full(len(puzzles), REDRAW if self._can_draw else NO_MOVE)
        moves[given.any(axis=1) & self._odds(len(counts), _SHIFTS if self._can_draw else 1)] = SHIFT
        loses = spares.any(axis=1) & self._odds(len(counts), 0.5)
        moves[loses] = np.where(counts > self._most, SHED, TAKE)[loses]
        moves[gifts.any(axis=1)] = GIVE
        shifts = (moves == SHIFT)[:, None]
        self._take(puzzles, spares & ((moves == TAKE) | (moves == SHED))[:, None] | given & shifts)
        gifts |= self._gifts(puzzles, counts) & shifts & (doubts | are_solved) & ~given
        self._give(puzzles, solutions, gifts)
        if len(rows := np.flatnonzero(moves == REDRAW)):
            part, grids = puzzles[rows], solutions[rows]
            self._redraw(part, grids, doubts[rows])
            puzzles[rows], solutions[rows] = part, grids
        return moves

    def _redraw(self, puzzles: Puzzles, solutions: Digits, doubts: Ints) -> None:
        """Draw afresh round a doubtful cell. What is kept may then be given another solution."""
        cells = self._pick(doubts)
        if puzzles.variant.has_cages:
            recut(self._stream, puzzles, solutions, self._wish.symmetry, cells)
        if not puzzles.variant.is_modern:
            return
        counts = [len(constraints) for constraints in puzzles.constraints]
        for row, cell in enumerate(cells.tolist()):
            puzzles.constraints[row] = self.proposer.rub_out(puzzles.constraints[row], cell)
        if self._refills and (not self.proposer.optional or self.chance.random() < 0.5):
            given = puzzles.clues != 0
            puzzles.clues[:] *= ~self._orbit_of[cells]
            solutions[:] = find_rivals(puzzles, solutions, 1, _WORK_A_GRID, self._stream)[1]
            puzzles.clues[:] = solutions * given
        for row, (cell, kept) in enumerate(zip(cells.tolist(), puzzles.constraints, strict=True)):
            more = max(1, counts[row] - len(kept) + self.chance.choice((-1, 0, 0, 1)))
            canvas = Canvas(_board(puzzles, row), solutions[row].tolist(), self.chance)
            wanted = np.flatnonzero(doubts[row]).tolist()
            puzzles.constraints[row] = self.proposer.redraw(canvas, kept, cell, more, wanted)

    def _gifts(self, puzzles: Puzzles, most: int | Ints) -> Ints:
        """[puzzle, cell]: whether its orbit could be given, with no more than so many clues."""
        return (puzzles.clues == 0) & (self._orbit_sizes <= (most - count_clues(puzzles))[:, None])

    def _give(self, puzzles: Puzzles, solutions: Digits, choices: Ints) -> None:
        """An orbit that nothing is drawn on comes first, if there are clues to spare."""
        if self.proposer.optional and not is_sparse(self._wish):
            bare = choices & ~(self._drawn_on(puzzles) @ self._orbit_of)
            choices = np.where(bare.any(axis=1, keepdims=True), bare, choices)
        puzzles.clues[:] |= solutions * self._orbit_among(choices)

    def _drawn_on(self, puzzles: Puzzles) -> Ints:
        """[puzzle, cell]: whether a constraint goes through it."""
        found = np.zeros(puzzles.clues.shape, np.bool_)
        for row, constraints in enumerate(puzzles.constraints):
            found[row, self.proposer.cells_under(constraints)] = True
        return found

    def _take(self, puzzles: Puzzles, choices: Ints) -> None:
        puzzles.clues[:] *= ~self._orbit_among(choices)

    def _orbit_among(self, choices: Ints) -> Ints:
        """For each row, the orbit of one of its choices, if it has any."""
        if not choices.any():
            return choices
        return self._orbit_of[self._pick(choices)] & choices.any(axis=1, keepdims=True)

    def _pick(self, choices: Ints) -> Ints:
        """For each row a random cell: one of its choices, if it has any."""
        ranks = np.tile(np.arange(choices.shape[1]), (len(choices), 1))
        thin.shuffle_rows(self._stream, ranks)
        return np.argmax(choices * choices.shape[1] + ranks, axis=1)

    def _odds(self, count: int, share: float) -> Ints:
        return np.array([self.chance.random() < share for _ in range(count)], np.bool_)


def count_clues(puzzles: Puzzles) -> Ints:
    return np.count_nonzero(puzzles.clues, axis=1)


def _board(puzzles: Puzzles, row: int) -> Board:
    return puzzles.variant.board(groups(puzzles.regions[row].tolist()))


@cache
def _orbit_table(symmetry: str, variant: Variant) -> Ints:
    """[cell, other]: whether the two are in one orbit."""
    table = np.zeros((variant.cells, variant.cells), np.bool_)
    for orbit in orbits(symmetry, variant):
        table[np.ix_(orbit, orbit)] = True
    return table

"""The changes that a setter makes to a draft: give a clue, take one back, or redraw."""

from functools import cache
from random import Random

import numpy as np

from factory.compiled.records import Ints
from factory.compiled.rng import Stream
from factory.engine.general import thin
from factory.engine.general.fill import random_grids
from factory.engine.general.rivals import find_rivals
from factory.engine.killer.cutting import EVERYWHERE, recut
from factory.engine.setting.proposals import Proposer
from factory.engine.setting.wishes import clue_range, is_sparse, spare_clues
from factory.puzzle.layout import groups
from factory.puzzle.rules.board import Board
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.symmetry import orbits, possible_clue_counts
from factory.puzzle.variant import Variant
from factory.puzzle.wish import Wish

GIVE, TAKE, REDRAW, NO_MOVE = range(4)

_WORK_A_GRID = 150_000  # some fifty guesses


class Setter:
    """Makes drafts for a wish, and changes them in place. Clues keep its symmetry and its range."""

    def __init__(self, stream: Stream, wish: Wish) -> None:
        self._stream, self._wish = stream, wish
        self.chance = Random(stream.tobytes())
        self.proposer = Proposer(wish.variant, self.chance)
        self._fewest, self._most = clue_range(wish)
        self._orbit_of = _orbit_table(wish.symmetry, wish.variant)
        self._orbit_sizes = self._orbit_of.sum(axis=1)
        # Cages and required marks describe the whole grid, so under them it cannot change.
        is_described = wish.variant.has_cages or self.proposer.required
        self._refills = is_sparse(wish) and not is_described
        self._can_draw = wish.variant.has_cages or self.proposer.optional or self._refills

    def drafts(self, count: int) -> tuple[Puzzles, Digits]:
        """Random grids with their cages and constraints, and about as few clues as will do."""
        puzzles = random_grids(self._stream, count, self._wish.variant)
        if puzzles.variant.has_cages:
            everywhere = np.full(len(puzzles), EVERYWHERE)
            recut(self._stream, puzzles, puzzles.clues, self._wish.symmetry, everywhere)
        if puzzles.variant.types:
            for row, digits in enumerate(puzzles.clues.tolist()):
                puzzles.constraints[row] = self.proposer.draw(_board(puzzles, row), digits)
            puzzles = puzzles[np.flatnonzero([it is not None for it in puzzles.constraints])]
        solutions = puzzles.clues.copy()
        self._choose_clues(puzzles, solutions)
        return puzzles, solutions

    def _choose_clues(self, puzzles: Puzzles, solutions: Digits) -> None:
        wish = self._wish
        if wish.pattern:
            puzzles.clues[:, np.setdiff1d(range(wish.variant.cells), wish.pattern)] = 0
            return
        if self._most and (wish.variant.is_modern or wish.minimal):
            thinner = thin.Thinner(self._stream, puzzles, solutions, wish.symmetry, self._fewest)
            thinner.thin(thin.PROPAGATION, np.zeros(len(puzzles), np.int64))
            if wish.minimal:
                thinner.drop_all()
        else:
            puzzles.clues[:] = 0
        while (are_over := count_clues(puzzles) > self._most).any():
            self._take(puzzles, (puzzles.clues != 0) & are_over[:, None])
        aims = np.array([self._aim(count) for count in count_clues(puzzles).tolist()], np.int64)
        while (gifts := self._gifts(puzzles) & (count_clues(puzzles) < aims)[:, None]).any():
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

        Return the moves.
        """
        counts, is_stuck = count_clues(puzzles)[:, None], doubts.any(axis=1)
        is_free = not (self._wish.pattern or self._wish.minimal)
        gifts = self._gifts(puzzles) & (doubts | (counts < self._fewest)) & is_free
        spares = (puzzles.clues != 0) & is_free
        losses = spares & (counts - self._orbit_sizes >= self._fewest) & ~is_stuck[:, None]
        moves = np.where(spares.any(axis=1) | bool(self._can_draw), REDRAW, NO_MOVE)
        moves[losses.any(axis=1) & (self._odds(len(moves), 2 / 3) | (not self._can_draw))] = TAKE
        moves[gifts.any(axis=1)] = GIVE
        shifts = (moves == REDRAW) & spares.any(axis=1)  # a clue moves, and nothing is drawn
        shifts &= self._odds(len(moves), 0.15 if self._can_draw else 1)
        self._take(puzzles, losses & (moves == TAKE)[:, None] | spares & shifts[:, None])
        gifts |= self._gifts(puzzles) & (doubts | ~is_stuck[:, None]) & shifts[:, None]
        self._give(puzzles, solutions, gifts)
        if len(rows := np.flatnonzero((moves == REDRAW) & ~shifts)):
            part, grids = puzzles[rows], solutions[rows]
            self._redraw(part, grids, self._pick(doubts[rows]))
            puzzles[rows], solutions[rows] = part, grids
        return moves

    def _redraw(self, puzzles: Puzzles, solutions: Digits, cells: Ints) -> None:
        """Draw afresh round these cells. What is kept may then be given another solution."""
        if puzzles.variant.has_cages:
            recut(self._stream, puzzles, solutions, self._wish.symmetry, cells)
        if not puzzles.variant.is_modern:
            return
        counts = [len(constraints) for constraints in puzzles.constraints]
        for row, cell in enumerate(cells.tolist()):
            puzzles.constraints[row] = self.proposer.rub_out(puzzles.constraints[row], cell)
        if self._refills:
            given = puzzles.clues != 0
            puzzles.clues[:] *= ~self._orbit_of[cells]
            solutions[:] = find_rivals(puzzles, solutions, 1, _WORK_A_GRID, self._stream)[1]
            puzzles.clues[:] = solutions * given
        for row, (cell, kept) in enumerate(zip(cells.tolist(), puzzles.constraints, strict=True)):
            more = max(1, counts[row] - len(kept) + self.chance.choice((-1, 0, 0, 0)))
            draft = _board(puzzles, row), solutions[row].tolist(), kept
            puzzles.constraints[row] = self.proposer.redraw(*draft, cell, more)

    def _gifts(self, puzzles: Puzzles) -> Ints:
        """[puzzle, cell]: whether there is room for its orbit among the clues."""
        room = self._most - count_clues(puzzles)[:, None]
        return (puzzles.clues == 0) & (self._orbit_sizes <= room)

    def _give(self, puzzles: Puzzles, solutions: Digits, choices: Ints) -> None:
        puzzles.clues[:] |= solutions * self._orbit_among(choices)

    def _take(self, puzzles: Puzzles, choices: Ints) -> None:
        puzzles.clues[:] *= ~self._orbit_among(choices)

    def _orbit_among(self, choices: Ints) -> Ints:
        """For each row, the orbit of one of its choices, if it has any."""
        if not choices.any():
            return choices
        return self._orbit_of[self._pick(choices)] & choices.any(axis=1)[:, None]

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

"""Make puzzles: a fresh grid for each attempt, brought into a range of clue counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factory.compiled.jit import entry_kernel
from factory.compiled.records import Records
from factory.compiled.rng import Stream, below, shuffle
from factory.engine.classic.fill import random_grid
from factory.engine.classic.moves import Moves
from factory.engine.classic.rivals import Draft, start_draft, write_draft
from factory.engine.classic.thin import Orbits, orbit_table, thin_grid
from factory.engine.walk import walk
from factory.puzzle.stack import Digits
from factory.puzzle.symmetry import orbits, possible_clue_counts
from factory.puzzle.wish import distance_to_walk

_PASSES_A_BATCH = 2000
_SHORTEST_WALKS_A_BATCH = 16
_SEARCHES_A_WALK = 3_000_000  # some seconds; a walk that needs more is better begun afresh


class Made(NamedTuple):
    puzzles: Digits
    solutions: Digits


def attempts_per_batch(symmetry: str, clues: tuple[int, int] | None) -> int:
    """A number of attempts that takes the engine about a tenth of a second, or at least one."""
    distance = distance_to_walk(symmetry, clues)
    if not distance:
        return _PASSES_A_BATCH
    # A rough fit: walks lengthen with the distance, and with the fillings that an orbit can have.
    largest_orbit = max(map(len, orbits(symmetry)))
    return max(1, _SHORTEST_WALKS_A_BATCH // (distance * largest_orbit) ** 2)


def make_puzzles(
    stream: Stream, attempts: int, symmetry: str, clues: tuple[int, int] | None
) -> Made:
    """The puzzles, at most one an attempt, that came out with a number of clues in the range."""
    lowest, highest = clues or (0, 81)
    counts = [count for count in sorted(possible_clue_counts(symmetry)) if count >= lowest]
    aims = np.array([count for count in counts if count <= highest] if clues else [0], np.int64)
    if not len(aims):
        raise ValueError(f"symmetry {symmetry} cannot have {lowest} to {highest} clues")
    table = orbit_table(symmetry)
    turns = np.arange(len(table), dtype=np.int64)
    puzzles, solutions = np.zeros((2, attempts, 81), np.uint8)
    _fill_and_thin(Draft.zeros(), stream, table, turns, aims, puzzles, solutions)
    if distance_to_walk(symmetry, clues):
        _descend(Moves(stream, table, aims[0], greedy=True), highest, puzzles, solutions)
    kept = np.count_nonzero(puzzles, axis=1) <= highest
    return Made(puzzles[kept], solutions[kept])


def _descend(moves: Moves, highest: int, puzzles: Digits, solutions: Digits) -> None:
    """Walk on from each puzzle, and overwrite it if the walk gets down to so many clues."""
    for row, start in enumerate(zip(puzzles, solutions, strict=True)):
        moves.begin_walk()
        end = walk(
            start,
            moves,
            lambda clues, _: np.count_nonzero(clues, axis=1) - float(highest),
            lambda _: moves.searches > _SEARCHES_A_WALK,
        )
        if end:
            puzzles[row], solutions[row] = end


@entry_kernel
def _fill_and_thin(
    drafts: Records[Draft],
    stream: Stream,
    table: Orbits,
    turns: NDArray[np.int64],
    aims: NDArray[np.int64],
    puzzles: Digits,
    solutions: Digits,
) -> None:
    """Thin each grid toward one of `aims`, chosen at random, so that a range is evenly used."""
    draft = drafts[0]
    for index in range(len(puzzles)):
        start_draft(draft, random_grid(stream))
        shuffle(stream, turns, len(turns))
        thin_grid(draft, table, turns, aims[below(stream, len(aims))], aims[0])
        write_draft(draft, puzzles[index], solutions[index])

"""The maker of classic 9x9 puzzles: one pass over a fresh grid, then perhaps a short way on.

An order that is not steered gets the fair passes that meet it. A steered one may descend from each
to few clues, or exchange a few clues to make it `hard`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factory.compiled.jit import entry_kernel
from factory.compiled.records import Records
from factory.compiled.rng import Stream, below, new_stream, shuffle
from factory.engine.classic.fill import random_grid
from factory.engine.classic.moves import Moves
from factory.engine.classic.rivals import Draft, start_draft, write_draft
from factory.engine.classic.stalling import are_stalled, stall
from factory.engine.classic.thin import Orbits, are_minimal, orbit_table, thin_grid
from factory.engine.made import Made
from factory.engine.walk import walk
from factory.grading.grader import Grade, grade_all
from factory.puzzle.scale import LEVELS
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.symmetry import orbits, possible_clue_counts
from factory.puzzle.variant import CLASSIC
from factory.puzzle.wish import Wish, distance_to_walk

_PASSES_A_BATCH = 2000
_SHORTEST_WALKS_A_BATCH = 16
_SEARCHES_A_WALK = 3_000_000  # some seconds; a walk that needs more is better begun afresh
_MOST_DESCENTS = 16  # in place of a lone one, while their grades are wrong
_EXCHANGES_A_GRID = 2


class Thinned(NamedTuple):
    puzzles: Digits
    solutions: Digits


def takes(wish: Wish) -> bool:
    """Whether this maker can meet the wish, with no general walk."""
    is_near = not wish.is_rare and (wish.descends or wish.is_aimed)
    return wish.variant == CLASSIC and not wish.pattern and (is_near or not wish.steered)


def make(stream: Stream, attempts: int, wish: Wish) -> Made:
    """At most one puzzle for each attempt, and none that shares its grid with another.

    A lone descent can arrive in milliseconds, so if the grade is wrong it is repeated: a batch
    that comes back empty should stand for a fair amount of work.
    """
    for _ in range(_MOST_DESCENTS if attempts == 1 and wish.steered and wish.descends else 1):
        clues, solutions = make_puzzles(stream, attempts, wish.symmetry, _clue_range(wish))
        hopeful = are_minimal(clues, solutions) if wish.minimal else np.ones(len(clues), bool)
        if wish.ratings[0] > LEVELS["medium"].highest:
            hopeful &= are_stalled(clues, solutions)
        grades: list[Grade | None] = [None] * len(clues)
        _grade_into(grades, np.flatnonzero(hopeful), clues[hopeful], solutions, wish)
        if wish.steered and wish.is_aimed:
            _aim(stream, grades, np.flatnonzero(~hopeful), clues, solutions, wish)
        if any(grades) or not grades:
            break
    return Made(Puzzles.with_clues(clues), solutions, grades)


def warm_up(wish: Wish) -> tuple[Puzzles, Digits]:
    """Compile or load the kernels that `make` always needs, and return a puzzle."""
    stream = new_stream("warm-up")
    clues, solutions = make_puzzles(stream, 1, "none", None)
    if wish.ratings[0] > LEVELS["medium"].highest:
        are_stalled(clues, solutions)
    if wish.steered and wish.is_aimed:
        stall(stream, clues, solutions, "none")
    return Puzzles.with_clues(clues), solutions


def _clue_range(wish: Wish) -> tuple[int, int] | None:
    """The clues to thin toward, or None to go as far as one pass does.

    Then the range is left to the order's filter: for a descent that may not be taken, and for a
    minimal puzzle that needs none.
    """
    return wish.clues if (wish.steered if wish.descends else not wish.minimal) else None


def _grade_into(
    grades: list[Grade | None], rows: NDArray[np.intp], clues: Digits, solutions: Digits, wish: Wish
) -> NDArray[np.bool_]:
    """Grade `clues`, which stand for these rows, and say which meet the wish."""
    stack, (lowest, highest) = Puzzles.with_clues(clues), wish.ratings
    found = grade_all(
        stack, solutions[rows], lowest=lowest, highest=highest, techniques=wish.techniques
    )
    for row, grade in zip(rows.tolist(), found, strict=True):
        grades[row] = grade
    return np.array([grade is not None for grade in found], bool)


def _aim(
    stream: Stream,
    grades: list[Grade | None],
    rows: NDArray[np.intp],
    clues: Digits,
    solutions: Digits,
    wish: Wish,
) -> None:
    """Replace the puzzles of these rows, which singles solve, by neighbours that meet the wish."""
    for _ in range(_EXCHANGES_A_GRID):
        neighbours = clues[rows]
        stalled = stall(stream, neighbours, solutions[rows], wish.symmetry)
        rows, neighbours = rows[stalled], neighbours[stalled]
        met = _grade_into(grades, rows, neighbours, solutions, wish)
        clues[rows[met]] = neighbours[met]
        rows = rows[~met]


def attempts_per_batch(wish: Wish) -> int:
    """A number of attempts that takes the engine about a tenth of a second, or at least one."""
    distance = distance_to_walk(wish.symmetry, _clue_range(wish))
    if not distance:
        return _PASSES_A_BATCH
    # A rough fit: walks lengthen with the distance, and with the fillings that an orbit can have.
    largest_orbit = max(map(len, orbits(wish.symmetry)))
    return max(1, _SHORTEST_WALKS_A_BATCH // (distance * largest_orbit) ** 2)


def make_puzzles(
    stream: Stream, attempts: int, symmetry: str, clues: tuple[int, int] | None
) -> Thinned:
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
    return Thinned(puzzles[kept], solutions[kept])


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

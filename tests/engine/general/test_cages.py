import random

import numpy as np
import pytest

from factory.compiled.records import fields
from factory.compiled.rng import new_stream
from factory.engine.general import solver
from factory.engine.general.fill import random_grids
from factory.engine.general.search import WORK_A_CALL, layouts_of, new_search
from factory.engine.killer.cutting import EVERYWHERE, recut
from factory.engine.solving import are_minimal, solve_all
from factory.puzzle.layout import Layout
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.stack import Puzzles, to_texts
from factory.puzzle.variant import Variant
from tests import oracle

NINE = Variant.of(9, "killer")


def random_cuts(variant, count):
    """Killers without givens, and a solution of each."""
    stream = new_stream("cuts", str(variant))
    puzzles = random_grids(stream, count, variant)
    grids = puzzles.clues.copy()
    puzzles.clues[:] = 0
    recut(stream, puzzles, grids, "none", np.full(count, EVERYWHERE))
    return puzzles, grids


def first_call(puzzles):
    """Whether one call of the kernel finishes the count; the count so far; and the work done."""
    searches, counts = new_search(puzzles.variant), np.full(1, solver._NOT_BEGUN)
    solutions = np.zeros((2, *puzzles.clues.shape), np.uint8)
    given = searches, puzzles.clues, layouts_of(puzzles)
    done = solver._count(0, *given, 10**9, 10**15, counts, solutions)
    return bool(done), counts[0], fields(searches)["work"][0]


def caged(groups, totals):
    layout = Layout.of(NINE, None, list(zip(groups, totals, strict=True)))
    return Puzzles.of([Puzzle("." * 81, NINE, layout)])


@pytest.mark.parametrize(
    ("size", "name", "count"),
    [(4, "killer", 60), (4, "x+killer", 20), (6, "killer", 25), (6, "x+jigsaw+killer", 8)],
)
def test_counts_equal_the_oracles_with_true_and_false_sums_and_givens(size, name, count):
    puzzles, grids = random_cuts(Variant.of(size, name), count)
    chance = random.Random(size)
    for row in range(count):
        if row % 3 == 1:  # the grand total stays right
            puzzles.sums[row, 0] += 1
            puzzles.sums[row, 2] -= 1
        if row % 4 == 2:
            cell = chance.randrange(size * size)
            puzzles.clues[row, cell] = chance.choice([grids[row, cell], chance.randint(1, size)])
    counts, firsts, _ = solve_all(puzzles, 20)
    expected = [oracle.solutions_of(puzzle, 20) for puzzle in puzzles]
    assert counts.tolist() == list(map(len, expected))
    assert {0, 1} <= {*counts.tolist()}
    for first, solutions in zip(to_texts(firsts), expected, strict=True):
        assert first in solutions or len(solutions) in (0, 20)


def test_a_cut_of_a_full_size_grid_has_that_grid_among_its_solutions():
    puzzles, grids = random_cuts(NINE, 200)
    counts, firsts, seconds = solve_all(puzzles, 3)
    few = counts < 3
    assert counts.min() == 1 and few.sum() > 20
    assert ((firsts == grids).all(axis=1) | (seconds == grids).all(axis=1))[few].all()


def test_cages_of_one_cell_are_as_good_as_givens():
    grid = random_cuts(NINE, 1)[1]
    counts, firsts, _ = solve_all(caged([[cell] for cell in range(81)], grid[0].tolist()))
    assert counts[0] == 1 and (firsts == grid).all()


def test_a_given_is_spare_exactly_when_the_oracle_finds_no_rival_without_it():
    puzzles, grids = random_cuts(Variant.of(4, "killer"), 60)
    puzzles.clues[:, 5] = grids[:, 5]
    unique = solve_all(puzzles)[0] == 1
    puzzles, grids = puzzles[unique], grids[unique]
    bare = [Puzzle("." * 16, puzzle.variant, puzzle.layout) for puzzle in puzzles]
    needed = [len(oracle.solutions_of(puzzle)) == 2 for puzzle in bare]
    assert are_minimal(puzzles, grids).tolist() == needed
    assert {*needed} == {True, False}


ROWS = [list(range(start, start + 9)) for start in range(0, 81, 9)]


@pytest.mark.parametrize(
    ("groups", "totals"),
    [
        ([*ROWS[:8], ROWS[8][:4], ROWS[8][4:]], [45] * 8 + [20, 26]),  # 406 in all
        ([*ROWS[:8], ROWS[8][:2], ROWS[8][2:4], ROWS[8][4:]], [45] * 8 + [3, 4, 35]),
        (  # four pairs that make 10 leave 5 for the last cell, and so do four that make 9 and 11
            [*ROWS[:7], *(row[at : at + 2] for row in ROWS[7:] for at in range(0, 9, 2))],
            [45] * 7 + [10, 10, 10, 10, 5] + [9, 11, 9, 11, 5],
        ),
        (  # the last box would need the 1 twice
            [*ROWS[:7], ROWS[7][:7], ROWS[7][7:], ROWS[8][:6], ROWS[8][6:]],
            [45] * 7 + [41, 4, 37, 8],
        ),
    ],
)
def test_loose_cages_with_no_solution_are_refuted_at_once(groups, totals):
    is_done, count, work = first_call(caged(groups, totals))
    assert (is_done, count) == (True, 0) and work < WORK_A_CALL / 100


def test_a_long_count_returns_to_python_between_calls():
    is_done, count, work = first_call(caged(ROWS, [45] * 9))
    assert not is_done and count > 0 and work < 1.01 * WORK_A_CALL

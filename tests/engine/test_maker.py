import numpy as np
import pytest

from factory.compiled.rng import new_stream
from factory.engine.classic.canonical import puzzle_ids
from factory.engine.classic.maker import attempts_per_batch, make_puzzles
from factory.engine.classic.solver import solve_all
from factory.engine.classic.thin import are_minimal
from factory.puzzle.stack import to_digits, to_texts
from factory.puzzle.symmetry import SYMMETRIES, has_symmetry, orbits
from factory.puzzle.wish import Wish
from tests import oracle


def make(count, symmetry="none", clues=None):
    return make_puzzles(new_stream("maker"), count, symmetry, clues)


def clue_counts(made):
    return np.count_nonzero(made.puzzles, axis=1)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_pass_leaves_a_unique_symmetric_puzzle_with_no_spare_orbit(symmetry):
    made = make(2, symmetry)
    for puzzle, solution in zip(to_texts(made.puzzles), to_texts(made.solutions), strict=True):
        assert oracle.solutions(puzzle) == [solution]
        assert has_symmetry(puzzle, symmetry)
        thinner = {oracle.without(puzzle, orbit) for orbit in orbits(symmetry)} - {puzzle}
        assert set(solve_all(to_digits(list(thinner))).counts) == {2}


def test_a_plain_pass_has_the_published_mean_and_is_minimal():
    made = make(20_000)
    assert clue_counts(made).mean() == pytest.approx(24.38, abs=0.05)
    assert are_minimal(made.puzzles[:2000], made.solutions[:2000]).all()


def test_every_puzzle_has_a_grid_of_its_own():
    grids = make(500).solutions
    assert len(set(puzzle_ids(grids, grids))) == 500


def test_minimal_means_that_no_single_clue_can_go():
    made = make(200, "none", (23, 26))
    expected = []
    for puzzle in to_texts(made.puzzles):
        thinner = {oracle.without(puzzle, [cell]) for cell in range(81)} - {puzzle}
        expected.append(1 not in solve_all(to_digits(list(thinner))).counts)
    assert set(expected) == {True, False}
    assert are_minimal(*made).tolist() == expected


@pytest.mark.parametrize(
    ("symmetry", "clues", "expected"),
    [
        ("none", (32, 36), {32, 33, 34, 35, 36}),
        ("rotate180", (33, 33), {33}),
        ("rotate90", (34, 39), {36, 37}),
        ("dihedral", (78, 80), {80}),
        ("none", (79, 99), {79, 80}),
    ],
)
def test_thinning_stops_all_over_the_range_and_nowhere_else(symmetry, clues, expected):
    assert set(clue_counts(make(300, symmetry, clues))) == expected


@pytest.mark.parametrize(
    ("symmetry", "clues"),
    [("none", (17, 19)), ("none", (21, 21)), ("rotate180", (21, 21)), ("mirror", (17, 22))],
)
def test_the_walk_reaches_few_clues(symmetry, clues):
    made = make(3, symmetry, clues)
    assert len(set(puzzle_ids(*made))) == 3
    assert all(clues[0] <= count <= clues[1] for count in clue_counts(made))
    assert all(has_symmetry(puzzle, symmetry) for puzzle in to_texts(made.puzzles))
    solved = solve_all(made.puzzles)
    assert set(solved.counts) == {1}
    assert (solved.first == made.solutions).all()


def test_a_walk_that_cannot_arrive_gives_nothing():
    assert len(make(1, "rotate90", (17, 17)).puzzles) == 0


def test_walks_come_in_smaller_batches_the_deeper_they_go():
    wishes = [Wish(clues=(17, highest), steered=True) for highest in (24, 21, 20, 17)]
    sizes = list(map(attempts_per_batch, wishes))
    assert sizes == sorted(set(sizes), reverse=True)
    assert sizes[-1] == 1

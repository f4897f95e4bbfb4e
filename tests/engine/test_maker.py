from collections import Counter

import numpy as np
import pytest

from factory.compiled.rng import new_stream
from factory.engine.classic import maker
from factory.engine.classic.canonical import puzzle_ids
from factory.engine.classic.maker import attempts_per_batch, make_puzzles
from factory.engine.classic.solver import solve_all
from factory.engine.classic.stalling import are_stalled
from factory.engine.classic.thin import are_minimal
from factory.grading.grader import grade_all
from factory.puzzle.scale import LEVELS
from factory.puzzle.stack import Puzzles, to_digits, to_texts
from factory.puzzle.symmetry import SYMMETRIES, has_symmetry, orbits
from factory.puzzle.wish import Wish
from tests import oracle
from tests.pipeline.running import finish, python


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


def test_a_processor_with_narrow_registers_makes_the_same_puzzles():
    program = """
from tests.engine.test_maker import make, to_texts
print(*to_texts(make(200, "rotate180").puzzles))
"""
    with python(program, env={"NUMBA_CPU_NAME": "generic"}) as process:
        assert finish(process)[1].split() == to_texts(make(200, "rotate180").puzzles)


@pytest.mark.parametrize("symmetry", ["rotate180", "mirror"])
def test_singles_stall_where_the_grader_needs_more_and_not_where_it_does_not(symmetry):
    clues, solutions = make(300, symmetry)
    grades = grade_all(Puzzles.with_clues(clues), solutions)
    stalled = are_stalled(clues, solutions)
    assert set(stalled[[grade.rating > 2.3 for grade in grades]]) == {True}
    singles = {"hidden-single", "naked-single"}
    assert set(stalled[[set(grade.techniques) <= singles for grade in grades]]) == {False}


def test_aimed_puzzles_are_sound_and_as_varied_as_sampled_ones():
    def hard(attempts, steered):
        wish = Wish(symmetry="rotate180", ratings=LEVELS["hard"][1:3], steered=steered)
        made = maker.make(new_stream("aim"), attempts, wish)
        kept = [grade is not None for grade in made.grades]
        hardest = Counter(grade.hardest for grade in made.grades if grade)
        return made.puzzles.clues[kept], made.solutions[kept], hardest

    (fair, _, fair_hardest), (aimed, grids, hardest) = hard(16_000, False), hard(4000, True)
    assert len(aimed) > 800
    solved = solve_all(aimed)
    assert set(solved.counts) == {1}
    assert (solved.first == grids).all()
    assert len(set(puzzle_ids(grids, grids))) == len(grids)
    assert all(has_symmetry(puzzle, "rotate180") for puzzle in to_texts(aimed))
    counts, fair_counts = np.count_nonzero(aimed, axis=1), np.count_nonzero(fair, axis=1)
    assert counts.mean() == pytest.approx(fair_counts.mean(), abs=0.6)
    assert counts.std() == pytest.approx(fair_counts.std(), abs=0.2)
    for name, count in fair_hardest.items():
        assert hardest[name] / len(aimed) == pytest.approx(count / len(fair), abs=0.06)

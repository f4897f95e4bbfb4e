import math

import numpy as np
import pytest

from factory.compiled.rng import new_stream
from factory.engine import making
from factory.engine.solving import are_minimal, solve_all
from factory.grading.grader import grade_all
from factory.puzzle.scale import LEVELS
from factory.puzzle.stack import Puzzles, to_texts
from factory.puzzle.symmetry import SYMMETRIES, has_symmetry
from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.wish import Wish
from tests import oracle
from tests.engine.kinds import GENERAL_KINDS

X, SAMURAI = Variant.of(9, "x"), Variant.of(9, "samurai")


def wanted(attempts, wish):
    """The first batch's worth. Each has one solution, and the grade that it would get afresh."""
    stream = new_stream("making")
    for _ in range(100):
        puzzles, solutions, grades = making.make(stream, attempts, wish)
        if kept := [index for index, grade in enumerate(grades) if grade]:
            break
    made = making.Made(puzzles[kept], solutions[kept], [grades[index] for index in kept])
    assert kept
    assert set(solve_all(made.puzzles).counts) == {1}
    assert grade_all(made.puzzles, made.solutions) == made.grades
    return made


def at_level(variant, level, symmetry="rotate180", **others):
    return Wish(variant, symmetry, ratings=(LEVELS[level].lowest, LEVELS[level].highest), **others)


def clue_counts(made):
    return np.count_nonzero(made.puzzles.clues, axis=1)


@pytest.mark.parametrize("kind", GENERAL_KINDS, ids=str)
def test_an_independent_solver_finds_the_one_solution(kind):
    # The oracle knows no hidden windows or locked candidates, so it gets what singles solve.
    made = wanted(2 if kind.cells < 200 else 1, Wish(kind, "rotate180", ratings=(0.0, 1.5)))
    for puzzle, solution in zip(made.puzzles, to_texts(made.solutions), strict=True):
        assert oracle.solutions_of(puzzle) == [solution]


@pytest.mark.parametrize("kind", [k for k in GENERAL_KINDS if 64 <= k.cells <= 144], ids=str)
def test_it_does_so_too_where_a_search_proved_the_last_clues_spare(kind):
    made = wanted(3, at_level(kind, "master"))
    for puzzle, solution in zip(made.puzzles, to_texts(made.solutions), strict=True):
        assert oracle.solutions_of(puzzle) == [solution]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", [Variant.of(6, "jigsaw"), X, Variant.of(12), SAMURAI], ids=str)
def test_every_level_can_be_ordered(kind, level):
    made = wanted(400 // kind.cells, at_level(kind, level))
    assert {grade.level for grade in made.grades} == {level}
    if kind.size == 6 or kind == X:
        assert oracle.solutions_of(next(iter(made.puzzles))) == to_texts(made.solutions[:1])


@pytest.mark.parametrize("kind", [Variant.of(6), X, Variant.of(16), SAMURAI], ids=str)
def test_an_easy_puzzle_keeps_40_to_50_percent_of_its_cells(kind):
    shares = clue_counts(wanted(10, at_level(kind, "easy"))) / kind.cells
    assert 0.38 < shares.min() < shares.max() <= 0.5


def test_hard_puzzles_span_their_level():
    ratings = {grade.rating for grade in wanted(200, at_level(X, "hard")).grades}
    assert {2.6, 2.8, 2.9, 3.0, 3.4} <= ratings


def test_an_unfiltered_order_is_a_mix_from_easy_to_hard():
    assert {grade.level for grade in wanted(60, Wish(X)).grades} == {"easy", "medium", "hard"}


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("kind", [Variant.of(6, "jigsaw"), Variant.of(10, "x"), SAMURAI], ids=str)
def test_clues_have_the_symmetry(kind, symmetry):
    for clues in to_texts(wanted(4, Wish(kind, symmetry)).puzzles.clues):
        assert has_symmetry(clues, symmetry, kind)


@pytest.mark.parametrize(
    ("symmetry", "clues", "expected"),
    [
        ("none", (30, 33), {30, 31, 32, 33}),
        ("rotate90", (34, 39), {36, 37}),
        ("none", (79, 99), {79, 80}),
    ],
)
def test_thinning_stops_all_over_the_range_and_nowhere_else(symmetry, clues, expected):
    assert set(clue_counts(wanted(60, Wish(X, symmetry, clues)))) == expected


@pytest.mark.parametrize("ceiling", [7.4, math.inf])
def test_searching_reaches_fewer_clues_than_logic(ceiling):
    made = wanted(4, Wish(X, clues=(0, 18), ratings=(0.0, ceiling)))
    assert clue_counts(made).max() <= 18


def test_a_rating_of_one_is_thinned_by_the_grader_alone():
    made = wanted(3, Wish(X, ratings=(1.0, 1.0)))
    assert {grade.rating for grade in made.grades} == {1.0}
    assert clue_counts(made).max() <= 63


def test_techniques_are_aimed_at():
    wing = Wish(X, ratings=(4.2, math.inf), techniques=("xy-wing",))
    assert all("xy-wing" in grade.techniques for grade in wanted(60, wing).grades)
    alone = Wish(X, ratings=(2.8, 2.8), only=("claiming",))
    for grade in wanted(60, alone).grades:
        assert "claiming" in grade.techniques and "pointing" not in grade.techniques
    pair = Wish(X, ratings=(3.0, 3.0), hardest=("naked-pair",))
    assert {grade.hardest for grade in wanted(60, pair).grades} == {"naked-pair"}


@pytest.mark.parametrize(
    "wish",
    [
        Wish(Variant.of(6, "jigsaw"), minimal=True),
        Wish(Variant.of(8), "rotate180", minimal=True),
        Wish(CLASSIC, clues=(25, 30), minimal=True),
    ],
    ids=lambda wish: str(wish.variant),
)
def test_minimal_puzzles(wish):
    made = wanted(100, wish)
    assert are_minimal(made.puzzles, made.solutions).all()


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("samurai", "easy"),
        ("samurai", "hard"),
        ("x+samurai", "medium"),
        ("twin", "easy"),
        ("x+butterfly", "medium"),
        ("flower", "hard"),
    ],
)
def test_none_of_several_grids_can_be_solved_by_itself(name, level):
    kind = Variant.of(9, name)
    alone, clues = (
        Variant.of(9, "+".join(kind.rules[:-1])),
        wanted(8, at_level(kind, level))[0].clues,
    )
    board = np.zeros((len(clues), kind.side, kind.side), np.uint8)
    board[:, *zip(*kind.places, strict=True)] = clues
    for top, left in kind.grids.values():
        grids = board[:, top : top + 9, left : left + 9].reshape(-1, 81)
        assert set(solve_all(Puzzles.with_clues(grids, alone)).counts) == {2}


def test_no_region_has_all_its_cells_but_one_in_a_line():
    for puzzle in wanted(100, at_level(Variant.of(9, "jigsaw"), "easy")).puzzles:
        for region in puzzle.layout.regions:
            assert max(np.bincount(lines).max() for lines in np.divmod(region, 9)) < 8


def test_a_batch_depends_on_its_arguments_alone():
    wish = at_level(Variant.of(9, "jigsaw"), "master")
    first, second = (list(wanted(10, wish).puzzles) for _ in range(2))
    assert first == second

import math
import random
import statistics
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from factory import explain
from factory.engine.classic.solver import solve_all
from factory.grading import grader
from factory.grading.board.solve import SOLVED
from factory.grading.grader import warm_up
from factory.grading.ladder import Climb
from factory.puzzle.scale import BEYOND_LADDER, LEVELS, TECHNIQUES, level_of
from factory.puzzle.stack import Puzzles, to_digits, to_texts
from tests.grading import plain
from tests.grading.examples import NESTED
from tests.oracle import disguise


def grade_all(clues, solutions, **bounds):
    return grader.grade_all(Puzzles.with_clues(clues), solutions, **bounds)


def grade_texts(puzzles, **bounds):
    digits = to_digits(puzzles)
    return grade_all(digits, solve_all(digits).first, **bounds)


@pytest.fixture(scope="module")
def grades(made):
    return grade_all(*made)


def test_a_grade_sums_up_the_explained_path(varied):
    for puzzle, grade in zip(varied, grade_texts(varied), strict=True):
        path = explain(puzzle, every_step=True)
        used = {step.technique for step in path}
        assert grade.steps == len(path)
        assert grade.techniques == tuple(name for name in TECHNIQUES if name in used)
        assert grade.level == level_of(grade.rating)
        hardest = max(path, key=lambda step: step.rating)
        assert (grade.rating, grade.hardest) == (hardest.rating, hardest.technique)
        placing = next(number for number, step in enumerate(path, 1) if step.placements)
        assert grade.pearl == max(step.rating for step in path[:placing])
        assert grade.diamond == path[0].rating


def test_a_puzzle_beyond_the_budget_gets_no_number_but_with_full_effort(little_effort):
    (grade,) = grade_texts([NESTED], lowest=20)
    assert (grade.level, grade.hardest) == ("extreme", BEYOND_LADDER)
    assert grade.rating is grade.depth is grade.minutes is None
    assert grade.steps == len(explain(NESTED, every_step=True))
    assert grade_texts([NESTED], highest=99) == [None]
    assert grade_texts([NESTED], effort="full")[0].rating == 10.7


def test_nested_solves_in_one_stack_do_not_disturb_each_other():
    puzzles = [NESTED, *disguise([NESTED], random.Random(2))]
    assert grade_texts(puzzles) == [grade for one in puzzles for grade in grade_texts([one])]


def test_a_puzzle_that_the_ladder_solves_without_uniqueness_has_one_solution(made):
    def are_solved(clues):
        barred = ("unique-rectangle", "unique-loop", "bug")
        climb = Climb(Puzzles.with_clues(clues), made.solutions, 6.2, barred=barred)
        return climb.by_steps()["status"] == SOLVED

    fewer = made.puzzles.copy()  # they were minimal
    fewer[np.arange(len(fewer)), (fewer != 0).argmax(axis=1)] = 0
    assert not are_solved(fewer).any()
    assert are_solved(made.puzzles).any()


@pytest.mark.parametrize(
    ("lowest", "highest"),
    [
        *((level.lowest, level.highest) for level in LEVELS.values()),
        (4.5, 4.5),
        (6.6, 7.1),
        (0, 8.3),
    ],
)
def test_bounds_only_filter(made, grades, lowest, highest):
    expected = [grade if lowest <= grade.rating <= highest else None for grade in grades]
    assert any(expected)
    assert grade_all(*made, lowest=lowest, highest=highest) == expected


@pytest.mark.parametrize("technique", ["x-wing", "unique-rectangle", "nishio"])
def test_a_technique_may_lie_anywhere_on_the_path(made, grades, technique):
    expected = [grade if technique in grade.techniques else None for grade in grades]
    assert any(grade and grade.hardest != technique for grade in expected)
    assert grade_all(*made, techniques=(technique,)) == expected


def test_a_grade_depends_on_no_other_puzzle_or_thread(made, grades):
    def alone(index):
        return grade_all(made.puzzles[index : index + 1], made.solutions[index : index + 1])[0]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(alone, reversed(range(len(grades))))) == grades[::-1]


def test_depth_counts_rounds_of_all_the_hidden_singles(made, grades):
    pairs = zip(to_texts(made.puzzles), grades, strict=True)
    singles_only = [(puzzle, grade) for puzzle, grade in pairs if grade.rating <= 1.5]
    assert len(singles_only) > 100
    for puzzle, grade in singles_only[:100]:
        board, rounds = plain.Board(puzzle), 0
        while board:
            rounds += 1
            for cell, digit in plain.hidden_singles(board):
                board.apply(cell, digit, placed=True)
        assert grade.depth == rounds


def test_minutes_rise_with_the_level(grades):
    means = [
        statistics.mean(grade.minutes for grade in grades if grade.level == level)
        for level in LEVELS
    ]
    assert means == sorted(means)
    assert means[0] > 3
    assert 2 * means[0] < means[-1] < 60


def test_nested_chains_take_longer_than_any_ordinary_puzzle(grades):
    (grade,) = grade_texts([NESTED])
    assert grade.depth == grade.steps
    assert grade.minutes > max(other.minutes for other in grades)


def test_no_puzzles_and_a_finished_grid(made):
    warm_up(math.inf)
    assert grade_all(made.puzzles[:0], made.solutions[:0]) == []
    (grade,) = grade_all(made.solutions[:1], made.solutions[:1])
    assert (grade.rating, grade.level, grade.steps, grade.depth) == (1.0, "easy", 0, 0)


def test_other_code_keeps_its_negative_indexes():
    assert numba.njit(lambda items, index: items[index])(np.arange(5), -1) == 4

import dataclasses
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import factory
from tests import oracle
from tests.grading.kinds import puzzles_of

PUZZLE = "..95....1.8.....2...349.56...2.7......8...1......4.3...34.652...1.....7.5....26.."
(SOLUTION,) = oracle.solutions(PUZZLE)


def rows(board, cell):
    return [[cell(digit) for digit in board[start : start + 9]] for start in range(0, 81, 9)]


def number(digit):
    return 0 if digit == "." else int(digit)


@pytest.mark.parametrize(
    "shape",
    [
        str,
        lambda board: rows(board, str),
        lambda board: rows(board, number),
        lambda board: rows(board, lambda digit: number(digit) or None),
        lambda board: ["".join(row) for row in rows(board, str)],
    ],
)
def test_solve_answers_in_the_shape_that_it_was_given(shape):
    puzzle = shape(PUZZLE)
    assert factory.solve(puzzle) == shape(SOLUTION)
    assert puzzle == shape(PUZZLE)


@pytest.mark.parametrize("table", [np.array, pd.DataFrame])
def test_solve_takes_an_array(table):
    solved = factory.solve(table(rows(PUZZLE, number), dtype=np.int8))
    assert (solved.dtype, solved.tolist()) == (np.int8, rows(SOLUTION, number))


@pytest.mark.parametrize("function", ["solve", "grade", "explain"])
@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        ("." * 81, "several solutions"),
        ("2" + PUZZLE[1:], "no solution"),
        ("5...5" + "." * 76, "r1c1 and r1c5"),
        (PUZZLE[:80], "80 cells"),
    ],
)
def test_a_puzzle_without_one_solution_is_refused_with_the_cause(function, puzzle, cause):
    with pytest.raises(factory.FactoryError, match=cause):
        getattr(factory, function)(puzzle)


def test_count_solutions_stops_at_its_limit():
    thinner = oracle.without(PUZZLE, [2, 3])
    assert factory.count_solutions(thinner, 10_000) == len(oracle.solutions(thinner, 10_000))
    assert factory.count_solutions("." * 81) == 2
    assert factory.count_solutions("55" + "." * 79) == 0
    with pytest.raises(factory.FactoryError, match="limit"):
        factory.count_solutions(PUZZLE, 0)


def test_the_grade_is_that_of_the_explained_path():
    grade, path = factory.grade(PUZZLE), factory.explain(PUZZLE, every_step=True)
    assert (grade.rating, grade.steps) == (max(step.rating for step in path), len(path))


def test_every_public_name_resolves_and_no_other():
    assert all(callable(getattr(factory, name)) for name in factory.__all__)
    assert not hasattr(factory, "parse_puzzle")


def test_importing_the_package_and_its_commands_loads_nothing_heavy():
    heavy = "{'numpy', 'numba', 'pandas', 'pyarrow', 'pydantic', 'matplotlib'}"
    program = f"import sys, factory.cli.app; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@pytest.mark.parametrize("kind", ["6 x", "9 jigsaw", "12 classic", "9 samurai", "9 killer"])
def test_a_puzzle_of_any_kind_is_taken_as_a_puzzle_a_string_or_a_row(kind):
    puzzle = puzzles_of(kind)[0]
    (row,) = (row for _, row in factory.grade_all([puzzle]).iterrows())
    for form in puzzle, str(puzzle), row:
        assert (factory.solve(form), factory.count_solutions(form)) == (row.solution, 1)
        assert (factory.grade(form).rating, factory.puzzle_id(form)) == (row.rating, row.id)
    assert "<svg" in puzzle._repr_svg_()


@pytest.mark.parametrize("kind", ["12 classic", "9 samurai"])
def test_large_grids_are_solved_in_their_own_shape(kind):
    def square(puzzle, board):
        grid = np.zeros((puzzle.variant.side,) * 2, int)
        for place, symbol in zip(puzzle.variant.places, board, strict=True):
            grid[place] = puzzle.variant.symbols.find(symbol) + 1
        return grid.tolist()

    puzzle = puzzles_of(kind)[0]
    assert factory.solve(square(puzzle, puzzle.clues)) == square(puzzle, factory.solve(puzzle))


def test_grade_all_has_a_row_for_each_puzzle_and_keeps_the_index():
    puzzles = pd.Series([PUZZLE, "." * 81, "junk", None, "2" + PUZZLE[1:]], index=[*"edcba"])
    frame = factory.grade_all(puzzles)
    assert [*frame.status] == ["unique", "multiple", "invalid", "invalid", "unsolvable"]
    assert [*frame.index] == [*"edcba"] and [*frame.reason.isna()] == [True] + [False] * 4
    for name, value in dataclasses.asdict(factory.grade(PUZZLE)).items():
        assert np.array_equal(frame.loc["e", name], value)
    assert (frame.level < "hard").sum() == 1
    assert [*factory.grade_all([])] == [*frame]


@pytest.mark.parametrize("form", [str, factory.Puzzle, lambda board: rows(board, number)])
def test_a_disguise_is_an_equivalent_in_the_form_given(form):
    puzzle = form(PUZZLE)
    twin = factory.disguise(puzzle, seed=1)
    assert type(twin) is type(puzzle) and twin == factory.disguise(puzzle, seed=1)
    assert puzzle != twin != factory.disguise(puzzle)
    assert factory.puzzle_id(twin) == factory.puzzle_id(puzzle)
    assert factory.minlex(twin) == factory.minlex(puzzle) < PUZZLE


def test_a_board_that_lacks_some_symmetries_is_graded_and_refuses_them():
    made = factory.make(1, variant="twin", level="easy", seed=1)
    assert list(factory.grade_all(made, workers=1).symmetry) == ["rotate180"]
    with pytest.raises(factory.FactoryError, match="has no mirror symmetry"):
        factory.make(1, variant="twin", symmetry="mirror")


def test_a_disguised_string_still_carries_its_kind():
    jigsaw = str(puzzles_of("9 jigsaw")[0])
    assert factory.puzzle_id(factory.disguise(jigsaw, seed=1)) == factory.puzzle_id(jigsaw)


def test_minimise_leaves_only_clues_that_are_needed():
    thinned = factory.minimise(SOLUTION, seed=1)
    assert thinned == factory.minimise(SOLUTION, seed=1) != factory.minimise(SOLUTION, seed=2)
    assert oracle.solutions(thinned) == [SOLUTION]
    clues = [cell for cell, clue in enumerate(thinned) if clue != "."]
    assert all(factory.count_solutions(oracle.without(thinned, [cell])) == 2 for cell in clues)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: factory.minlex("55" + "." * 79), "twice"),
        (lambda: factory.minlex(factory.Puzzle("." * 16)), "4x4"),
        (lambda: factory.disguise(PUZZLE, seed="x"), "seed"),
        (lambda: factory.puzzle_id("." * 81), "several"),
        (lambda: factory.grade(PUZZLE, effort="most"), "effort"),
        (lambda: factory.explain(PUZZLE, effort="most"), "effort"),
        (lambda: factory.grade_all([PUZZLE], workers=0), "workers"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(call, cause):
    with pytest.raises(factory.FactoryError, match=cause):
        call()


def test_the_manual_gives_an_example_of_every_public_name():
    manual = (Path(__file__).parents[1] / "docs/python.md").read_text("utf-8")
    assert {*re.findall(r"factory\.(\w+)\(", manual), "FactoryError"} == {*factory.__all__}


@pytest.mark.parametrize("variant", ["x", "jigsaw+thermo"])
def test_a_row_of_a_dataframe_brings_its_kind(variant):
    made = factory.make(2, size=6, variant=variant, seed=1)
    row = next(made.itertuples())
    puzzle = factory.Puzzle(row)
    assert puzzle == factory.Puzzle(made.iloc[0])
    assert (puzzle.variant.name, factory.puzzle_id(puzzle)) == (variant, row.id)
    assert factory.solve(row) == row.solution
    assert factory.puzzle_id(factory.disguise(row, seed=1)) == row.id
    assert list(factory.grade_all(made.itertuples(), workers=1).id) == list(made.id)


@pytest.mark.parametrize(
    ("key", "call"),
    [
        ("folder", factory.load),
        ("out", lambda frame: factory.export_puzzles("data", frame)),
        ("folder", factory.verify),
        ("html", lambda frame: factory.summarise("data", html=frame)),
    ],
)
def test_a_frame_in_place_of_a_path_is_refused_by_name(key, call):
    with pytest.raises(factory.FactoryError, match=f"{key}: give a path, not DataFrame"):
        call(pd.DataFrame({"puzzle": [PUZZLE]}))

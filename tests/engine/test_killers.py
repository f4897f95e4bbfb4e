from collections import Counter
from functools import cache

import numpy as np
import pytest

from factory.compiled.rng import new_stream
from factory.engine.making import make, why_impossible
from factory.grading.grader import grade_all
from factory.puzzle.layout import Layout
from factory.puzzle.scale import LEVELS
from factory.puzzle.stack import Puzzles, to_digits, to_texts
from factory.puzzle.symmetry import SYMMETRIES, has_symmetry, images
from factory.puzzle.variant import Variant
from factory.puzzle.wish import Wish
from tests import oracle

NINE = Variant.of(9, "killer")


def wish_for(level, variant=NINE, symmetry="rotate180", **more):
    return Wish(variant, symmetry, ratings=LEVELS[level][1:3], **more)


@cache
def made(wish, attempts=12):
    """Each puzzle that is as wished, with its solution and its grade."""
    puzzles, solutions, grades = make(new_stream("killer"), attempts, wish)
    found = [row for row in zip(puzzles, to_texts(solutions), grades, strict=True) if row[2]]
    assert found
    return found


def givens(puzzle):
    return len(puzzle.clues) - puzzle.clues.count(".")


@pytest.mark.parametrize(
    ("size", "name", "level"),
    [
        (4, "killer", "easy"),
        (4, "killer", "medium"),
        (6, "killer", "hard"),
        (6, "jigsaw+killer", "medium"),
        (8, "killer", "medium"),
        (9, "killer", "easy"),
        (9, "killer", "medium"),
        (8, "x+killer", "hard"),
        (9, "x+killer", "medium"),
        (9, "windoku+killer", "medium"),
        (9, "jigsaw+killer", "easy"),
    ],
)
def test_the_oracle_finds_the_one_solution(size, name, level):
    for puzzle, solution, _ in made(wish_for(level, Variant.of(size, name)))[
        : 4 if size < 8 else 1
    ]:
        assert oracle.solutions_of(puzzle) == [solution]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_is_made_and_givens_run_out_at_hard(level):
    for puzzle, solution, grade in made(wish_for(level), 4):
        assert grade.level == level
        assert grade_all(Puzzles.of([puzzle]), to_digits([solution], NINE)) == [grade]
        fewest, most = {"easy": (10, 40), "medium": (4, 10)}.get(level, (0, 0))
        assert fewest <= givens(puzzle) <= most


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("size", [6, 9])
def test_cages_are_well_formed_and_keep_the_symmetry_with_the_givens(size, symmetry):
    variant = Variant.of(size, "killer")
    for puzzle, _, _ in made(wish_for("easy", variant, symmetry), 4):
        assert Layout.of(variant, None, puzzle.layout.cages) == puzzle.layout
        assert has_symmetry(puzzle.clues, symmetry, variant)
        shapes = {frozenset(cage.cells) for cage in puzzle.layout.cages}
        for image in images(symmetry, variant):
            assert {frozenset(image[cell] for cell in shape) for shape in shapes} == shapes


def test_cages_have_the_sizes_of_published_ones():
    layouts = [puzzle.layout for puzzle, _, _ in made(wish_for("hard"), 100)]
    assert all(23 <= len(layout.cages) <= 41 for layout in layouts)
    sizes = Counter(min(len(cage.cells), 5) for layout in layouts for cage in layout.cages)
    shares = [sizes[size] / sizes.total() for size in range(1, 6)]
    assert shares == pytest.approx([0, 0.60, 0.23, 0.10, 0.07], abs=0.04)


@pytest.mark.parametrize(
    ("level", "clues"), [("easy", (30, 31)), ("medium", (0, 0)), ("hard", (5, 10))]
)
def test_any_level_may_have_givens_or_none(level, clues):
    for puzzle, _, grade in made(wish_for(level, clues=clues)):
        assert clues[0] <= givens(puzzle) <= clues[1] and grade.level == level


def test_a_wished_technique_is_on_the_path():
    for _, _, grade in made(Wish(NINE, "rotate180", techniques=("cage-conflict",)), 8):
        assert "cage-conflict" in grade.techniques


def test_givens_are_refused_in_numbers_that_the_symmetry_lacks():
    assert "rotate90" in why_impossible(wish_for("easy", symmetry="rotate90", clues=(22, 23)))
    assert why_impossible(wish_for("hard", clues=(0, 20))) is None


def test_a_batch_depends_on_its_stream_alone():
    one, other = (make(new_stream("twice"), 6, wish_for("medium")) for _ in range(2))
    assert list(one.puzzles) == list(other.puzzles) and one.grades == other.grades
    assert np.array_equal(one.solutions, other.solutions)

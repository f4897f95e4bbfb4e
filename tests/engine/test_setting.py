from collections import Counter
from functools import cache
from itertools import pairwise
from statistics import median

import pytest

import factory
from factory.compiled.rng import new_stream
from factory.engine.making import make, why_impossible
from factory.engine.solving import are_minimal, solve_all
from factory.grading.grader import grade_all
from factory.puzzle.constraints import breaches
from factory.puzzle.layout import Layout
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES
from factory.puzzle.rules.shapes import Line
from factory.puzzle.scale import CONSTRAINT_TECHNIQUES, LEVELS
from factory.puzzle.stack import Puzzles, to_digits
from factory.puzzle.symmetry import SYMMETRIES, has_symmetry
from factory.puzzle.variant import Variant
from factory.puzzle.wish import Wish

MODERN = [name for name in RULES if Variant.of(9, name).is_modern]
LINES = [name for name in MODERN if any(isinstance(it, Line) for it in RULES[name].types)]
MIXES = [
    "kropki-pairs+xv",
    "x+thermo",
    "jigsaw+region-sum",
    "arrow+cages",
    "anti-king+whisper+renban",
]


def wish_for(name, level=None, size=9, symmetry="rotate180", **more):
    ratings = {"ratings": LEVELS[level][1:3]} if level else {}
    return Wish(Variant.of(size, name), symmetry, **ratings, **more)


@cache
def made(wish, attempts=6):
    """The first batch that has any puzzles as wished: those, their solutions and their grades."""
    stream = new_stream("setting")
    for _ in range(100):
        puzzles, solutions, grades = make(stream, attempts, wish)
        if kept := [row for row, grade in enumerate(grades) if grade]:
            return puzzles[kept], solutions[kept], [grades[row] for row in kept]
    raise AssertionError(f"nothing for {wish}")


def givens(puzzle):
    return len(puzzle.clues) - puzzle.clues.count(".")


def assert_sound(puzzles, solutions, grades):
    solved = solve_all(puzzles)
    assert set(solved.counts) == {1} and (solved.first == solutions).all()
    assert grade_all(puzzles, solutions) == grades
    for puzzle, solution in zip(puzzles, solutions.tolist(), strict=True):
        variant, layout = puzzle.variant, puzzle.layout
        assert not list(breaches(variant, layout.regions, layout.drawn, solution))
        texts = layout.regions_text(), layout.cages_text(variant), layout.constraints_text(variant)
        assert Layout.of(variant, *texts) == layout


def without(puzzle, rule):
    variant = Variant.of(puzzle.size, "+".join({*puzzle.variant.rules} - {rule}))
    kept = tuple(it for it in puzzle.layout.constraints if it.kind in variant.types)
    return Puzzles.of([Puzzle(puzzle.clues, variant, puzzle.layout._replace(constraints=kept))])


@pytest.mark.parametrize("name", MODERN)
def test_each_rule_is_made_at_each_of_its_sizes(name):
    for size in RULES[name].sizes:
        assert_sound(*made(wish_for(name, "easy", size), 2))


@pytest.mark.parametrize("name", MODERN)
def test_from_medium_up_a_rule_is_no_decoration(name):
    for level in ("medium", "hard"):
        puzzles, solutions, grades = made(wish_for(name, level))
        assert_sound(puzzles, solutions, grades)
        assert {grade.level for grade in grades} == {level}
        for puzzle, grade in zip(puzzles, grades, strict=True):
            assert solve_all(without(puzzle, name), 20).counts[0] == 20
            if RULES[name].types and name != "palindrome":
                assert {*grade.techniques} & {*CONSTRAINT_TECHNIQUES, "innie-outie"}


@pytest.mark.parametrize("name", MIXES)
def test_every_rule_of_a_combination_is_needed(name):
    puzzles, solutions, grades = made(wish_for(name, "medium"))
    assert_sound(puzzles, solutions, grades)
    for puzzle in puzzles:
        for rule in {*puzzle.variant.rules} - {"jigsaw"}:
            assert solve_all(without(puzzle, rule)).counts[0] == 2


def test_no_edge_has_two_marks():
    for puzzle in made(wish_for("kropki-pairs+xv", "medium"))[0]:
        assert set(Counter(it.cells for it in puzzle.layout.constraints).values()) == {1}


@pytest.mark.parametrize("name", LINES)
def test_lines_are_spread_out_and_meet_only_at_their_ends(name):
    puzzles = list(made(wish_for(name, "medium"))[0])
    for puzzle in puzzles:
        lines, board = [it.cells for it in puzzle.layout.constraints], puzzle.board
        middles = [board.centre(*step) for line in lines for step in pairwise(line)]
        assert len(set(middles)) == len(middles) and min(map(len, lines)) >= 3
        uses = Counter(cell for line in lines for cell in line)
        assert {uses[cell] for line in lines for cell in line[1:-1]} == {1}
        assert len({board.box_of[cell] for cell in uses}) >= 7
    covered = median(len({c for it in p.layout.constraints for c in it.cells}) for p in puzzles)
    assert 28 <= covered <= 52


@pytest.mark.parametrize("name", ["thermo", "kropki-pairs", "sandwich"])
def test_each_level_has_fewer_givens_and_more_steps_than_the_last(name):
    batches = [made(wish_for(name, level), 16) for level in ("easy", "medium", "hard")]
    for easier, harder in pairwise(batches):
        assert median(map(givens, easier[0])) >= median(map(givens, harder[0])) + 3
        assert median(it.steps for it in easier[2]) < median(it.steps for it in harder[2])


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_givens_keep_the_symmetry_and_the_range(symmetry):
    for puzzle in made(wish_for("arrow", symmetry=symmetry, clues=(16, 21)), 3)[0]:
        assert has_symmetry(puzzle.clues, symmetry) and 16 <= givens(puzzle) <= 21


@pytest.mark.parametrize(
    ("name", "size"), [("thermo", 9), ("kropki", 9), ("arrow", 6), ("greater-than", 6)]
)
def test_the_modern_look_has_no_givens(name, size):
    puzzles, solutions, grades = made(wish_for(name, size=size, clues=(0, 0)), 1)
    assert_sound(puzzles, solutions, grades)
    assert not puzzles.clues.any()


def test_minimal_puzzles_and_patterns():
    assert are_minimal(*made(wish_for("renban", "hard", 6, "none", minimal=True))[:2]).all()
    rim = (0, 2, 3, 5, 30, 32, 33, 35)
    for clues in made(wish_for("thermo", size=6, pattern=rim))[0].clues:
        assert tuple(clues.nonzero()[0]) == rim


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"variant": "whisper", "clues": 0}, "10 - d"),
        ({"variant": "anti-knight+consecutive", "clues": 0}, "10 - d"),
        ({"variant": "sandwich", "clues": 0}, "change places"),
        ({"variant": "xv", "clues": 0}, "change places"),
        ({"variant": "even-odd", "clues": 6}, "fewer than 7 givens"),
        ({"variant": "kropki+xv"}, "told apart"),
        ({"variant": "sandwich+x-sum"}, "told apart"),
        ({"variant": "kropki-pairs+consecutive"}, "told apart"),
        ({"variant": "x+anti-knight+thermo", "size": 6}, "no full grid"),
        ({"variant": "x+disjoint", "size": 6}, "no full grid"),
    ],
)
def test_what_cannot_be_is_refused(order, reason):
    with pytest.raises(factory.FactoryError, match=reason):
        factory.make(1, **order)


@pytest.mark.parametrize(
    ("name", "swaps"), [("sandwich", "19 91"), ("xv", "2378 3287"), ("even-odd", "24 42")]
)
def test_the_rules_that_need_givens_are_blind_to_a_swap(name, swaps):
    puzzles, solutions, _ = made(wish_for(name, "medium"))
    puzzle, grid = next(iter(puzzles)), "".join(map(str, solutions[0]))
    swapped = to_digits([grid.translate(str.maketrans(*swaps.split()))])[0].tolist()
    assert not list(breaches(puzzle.variant, (), puzzle.layout.drawn, swapped))


def test_another_rule_lifts_the_need_for_givens():
    assert why_impossible(wish_for("sandwich+thermo", clues=(0, 0))) is None


def test_a_batch_depends_on_its_stream_alone():
    wish = wish_for("thermo+kropki-pairs", size=6, clues=(0, 0))
    first = make(new_stream("twice"), 3, wish)
    make(new_stream("between"), 2, wish_for("arrow", "hard", 6))
    second = make(new_stream("twice"), 3, wish)
    assert list(first.puzzles) == list(second.puzzles) and first.grades == second.grades

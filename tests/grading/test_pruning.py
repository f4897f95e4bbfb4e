"""A path keeps the steps that later ones need, and each holds where it stands."""

import re
from pathlib import Path

import pandas as pd
import pytest

import factory
from factory import Puzzle
from tests.grading import plain
from tests.grading.examples import EXAMPLES, NESTED
from tests.grading.kinds import KINDS, puzzles_of
from tests.grading.replaying import first_unsound, ways_to_fill
from tests.grading.test_modern import KINDS as MODERN_KINDS
from tests.grading.test_modern import made

MOSTLY_IDLE = ".3..74..6.849....2.....3...45....9.....1.6.....9....17...3.....1....547.6..71..5."


def removals(path):
    return [step for step in path if not step.placements]


@pytest.fixture(scope="module")
def hard():
    return [Puzzle(clues) for clues in factory.make(200, level="hard", seed=1, workers=1).puzzle]


def test_seven_of_eight_removals_go():
    assert len(removals(factory.explain(MOSTLY_IDLE, every_step=True))) == 8
    assert [step.technique for step in removals(factory.explain(MOSTLY_IDLE))] == ["xyz-wing"]


def test_hard_paths_lose_a_third_of_their_removals_and_keep_their_rating(hard):
    before = after = 0
    for puzzle in hard:
        whole, path = factory.explain(puzzle, every_step=True), factory.explain(puzzle)
        assert max(step.rating for step in path) == factory.grade(puzzle).rating
        assert len(path) - len(removals(path)) == puzzle.clues.count(".")
        assert first_unsound(puzzle, path) is None
        before, after = before + len(removals(whole)), after + len(removals(path))
    assert after <= before * 2 / 3


def test_no_removal_that_is_left_can_go():
    """On stored puzzles, as the replay may now and then see more in some cells than a step does."""
    tried, stored = 0, pd.read_csv(Path(__file__).parents[1] / "pinned/puzzles.csv")
    for puzzle in map(Puzzle, stored.query("level == 'hard' and variant == 'classic'").puzzle):
        path = factory.explain(puzzle)
        for step in removals(path):
            assert first_unsound(puzzle, [other for other in path if other is not step]), step
            tried += 1
    assert tried > 40


@pytest.mark.parametrize("kind", [*KINDS, "examples"])
def test_each_step_holds_on_the_board_that_it_shows_which_is_that_of_a_plain_replay(kind):
    examples = [Puzzle(clues) for clues, rating in EXAMPLES.values() if rating < 9.5]
    for puzzle in examples if kind == "examples" else puzzles_of(kind):
        for step, board in plain.replay(puzzle):
            shown = step.facts.before.candidates
            assert {cell: marks for cell, marks in enumerate(shown) if marks} == board
        assert not board
        path = factory.explain(puzzle)
        assert first_unsound(puzzle, path) is None
        assert max(step.rating for step in path) == factory.grade(puzzle).rating


def test_a_pattern_also_takes_the_candidates_that_an_idle_step_would_have(hard):
    widened = 0
    for puzzle in hard:
        theirs = {step.effect for step in factory.explain(puzzle, every_step=True)}
        widened += sum(step.effect not in theirs for step in factory.explain(puzzle))
    assert widened


def test_a_path_beyond_the_ladder_still_ends_where_the_ladder_does(little_effort):
    paths = factory.explain(NESTED), factory.explain(NESTED, every_step=True)
    ends = [plain.Board(NESTED), plain.Board(NESTED)]
    for board, path in zip(ends, paths, strict=True):
        for effect in (effect for step in path for effect in step.facts.effects):
            board.apply(*effect)
    assert ends[0] == ends[1] != {}


def test_the_readmes_step_is_one_that_its_puzzle_needs():
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    path = factory.explain(re.search(r"sudoku-factory explain (\S{81})", readme)[1])
    number, effect, text = re.search(r"(?s)\n(\d+)\. \S+ \S+: ([^\n]*)\n(.*?)```", readme).groups()
    step = path[int(number) - 1]
    assert (step.effect, step.text) == (effect, " ".join(text.split()))
    assert first_unsound(step.facts.before.puzzle, [it for it in path if it is not step])


def modern_paths():
    for puzzle, _, _ in (row for kind in MODERN_KINDS if kind[0] == 6 for row in made(*kind)):
        yield puzzle, factory.explain(puzzle), factory.explain(puzzle, every_step=True)


def test_under_modern_rules_the_steps_that_stay_hold_where_they_stand():
    before = after = 0
    for puzzle, path, whole in modern_paths():
        assert first_unsound(puzzle, path) is None
        before, after = before + len(removals(whole)), after + len(removals(path))
    assert after < 0.8 * before


def test_a_list_of_ways_leaves_out_none_that_an_idle_step_would_have():
    listed = 0
    for puzzle, path, _ in modern_paths():
        for step in (step for step in path if step.technique == "constraint-arrangement"):
            if match := re.search(
                r"In that order, (\w+) and (\w+) can only be (.*?)\. ", step.text
            ):
                ways = {(int(a), int(b)) for a, b in re.findall(r"\((\d), (\d)\)", match[3])}
                cells = [puzzle.board.cell_named[name] for name in match.groups()[:2]]
                assert ways == ways_to_fill(step, cells)
                listed += 1
    assert listed > 10

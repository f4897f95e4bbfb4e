"""The steps are sound, and the fast searches miss nothing that plain ones find."""

import random
from collections import Counter

import pytest

from factory import explain, solve
from factory.grading.board.solve import SOLVED
from factory.grading.chains.contest import length_bonus
from factory.grading.ladder import Climb
from factory.puzzle.scale import CAGE_TECHNIQUES, TECHNIQUES, techniques_for
from factory.puzzle.stack import Puzzles
from factory.puzzle.variant import CLASSIC
from tests.grading import plain, plain_chains
from tests.grading.examples import EXAMPLES, NESTED
from tests.grading.kinds import KINDS, puzzles_of
from tests.oracle import disguise

ORDER = list(TECHNIQUES)
CYCLES = {  # the links of each pass
    "x-cycle": {"in_cell": False},
    "y-cycle": {"strong_in_houses": False},
    "mixed-cycle": {},
}


def comes_after(step, technique):
    return ORDER.index(step.technique) > ORDER.index(technique)


def rated(technique, complexity):
    return round(TECHNIQUES[technique].lowest + length_bonus(complexity), 1)


@pytest.fixture(scope="module")
def of_all_kinds(varied):
    """The nested example is left out, since the plain searches would take a minute over it."""
    classic = [puzzle for puzzle in varied[::2] if puzzle.count(".") != NESTED.count(".")]
    others = [puzzle for kind in KINDS for puzzle in puzzles_of(kind)[:2]]
    return classic + others + puzzles_of("9 x", 1, ("generalized-intersection",))


@pytest.mark.parametrize("technique", techniques_for(CLASSIC))
def test_each_technique_is_the_hardest_step_of_its_example(technique):
    puzzle, rating = EXAMPLES[technique]
    hardest = max(explain(puzzle), key=lambda step: step.rating)
    assert (hardest.technique, hardest.rating) == (technique, rating)


def test_no_step_removes_a_solution_digit_or_places_a_wrong_one(varied, of_all_kinds):
    for puzzle in of_all_kinds + [p for n in range(3) for p in disguise(varied, random.Random(n))]:
        solution = solve(puzzle)
        digits = [int(symbol, 36) for symbol in getattr(solution, "clues", solution)]
        for step, _ in plain.replay(puzzle, every_step=True):
            scale = TECHNIQUES[step.technique]
            assert scale.lowest <= step.rating <= scale.highest
            assert step.facts.effects
            for cell, digit, placed in step.facts.effects:
                assert (digits[cell] == digit) == placed, (puzzle, step)


def test_rounds_solve_whatever_steps_do(made):
    puzzles = Puzzles.with_clues(made.puzzles)
    for way in (Climb.by_steps, Climb.by_rounds):
        solves = way(Climb(puzzles, made.solutions))
        assert (solves["status"] == SOLVED).all()
        assert not solves["marks"]["candidates"].any()


def test_no_easier_pattern_is_passed_over(of_all_kinds):
    met = Counter()
    for puzzle in of_all_kinds:
        for step, board in plain.replay(puzzle, every_step=True):
            met[step.technique] += 1
            if step.technique in CAGE_TECHNIQUES:  # each has several places: see test_cages.py
                continue
            if step.technique != "hidden-single":
                assert not plain.hidden_singles(board)
            if comes_after(step, "generalized-intersection"):
                assert not plain.has_intersection(board), (puzzle, step)
            for size, last in (2, "hidden-pair"), (3, "hidden-triple"), (4, "hidden-quad"):
                if comes_after(step, last):
                    assert not plain.has_subset_or_fish(board, size), (puzzle, step)
            if comes_after(step, "hidden-triple"):
                assert plain.has_wing(board, 2) == (step.technique == "xy-wing"), (puzzle, step)
            if comes_after(step, "xy-wing"):
                assert plain.has_wing(board, 3) == (step.technique == "xyz-wing"), (puzzle, step)
            if comes_after(step, "xyz-wing") and plain.has_loop(board):
                met["plain loop"] += 1
                assert step.technique.startswith("unique"), (puzzle, step)
            if comes_after(step, "hidden-quad") and plain.has_grave(board):
                met["plain grave"] += 1
                assert (step.technique, step.rating) == ("bug", 5.6)
            if comes_after(step, "bug"):
                assert plain.has_aligned_pair(board) == (step.technique == "aligned-pair-exclusion")
    assert met.keys() >= {"xy-wing", "xyz-wing", "plain loop", "plain grave", "forcing-chain"}
    assert met.keys() >= {"generalized-intersection", "aligned-pair-exclusion"}


def test_the_easiest_chain_or_cycle_is_taken_and_nets_come_only_without_one(of_all_kinds):
    met = set()
    for puzzle in of_all_kinds:
        for step, board in plain.replay(puzzle, every_step=True):
            if not comes_after(step, "aligned-pair-exclusion") or len(board) > 100:
                continue
            lengths = {name: plain_chains.shortest_cycle(board, **CYCLES[name]) for name in CYCLES}
            lengths["x-chain"] = plain_chains.shortest_chain(board, one_digit=True)
            lengths["forcing-chain"] = plain_chains.shortest_chain(board, one_digit=False)
            ratings = {name: rated(name, length) for name, length in lengths.items() if length}
            if comes_after(step, "forcing-chain"):
                assert not ratings, (puzzle, step)
            else:
                assert step.rating == ratings[step.technique] == min(ratings.values()), puzzle
            met.add(step.technique)
    assert {*CYCLES, "x-chain", "forcing-chain", "multiple-chain"} <= met


def test_no_easier_net_is_passed_over(of_all_kinds):
    examples = [EXAMPLES[name][0] for name in ("nishio", "dynamic-chain", "dynamic-plus-chain")]
    met = set()
    for puzzle in examples + [puzzle for puzzle in of_all_kinds if not isinstance(puzzle, str)]:
        for step, board in plain.replay(puzzle, every_step=True):
            if not comes_after(step, "aligned-triplet-exclusion") or len(board) > 100:
                continue
            met.add(step.technique)
            assert plain_chains.has_nishio(board) == (step.technique == "nishio")
            for name, cheapest in (
                ("multiple-chain", plain_chains.cheapest_multiple_chain),
                ("dynamic-chain", plain_chains.cheapest_dynamic_chain),
            ):
                if step.technique == name:
                    assert step.rating == rated(name, cheapest(board)), (puzzle, step)
                elif comes_after(step, name):
                    assert cheapest(board) is None, (puzzle, step)
    assert met == {"nishio", "multiple-chain", "dynamic-chain", "dynamic-plus-chain"}


@pytest.mark.parametrize(
    ("complexity", "tenths"),
    [(4, 0), (6, 0), (7, 1), (10, 2), (11, 3), (26, 5), (27, 6), (131, 11)],
)
def test_length_bonus(complexity, tenths):
    assert length_bonus(complexity) == pytest.approx(tenths / 10)


def test_an_x_chain_is_a_hair_easier_than_a_cycle_of_the_same_printed_rating():
    assert 6.6 + length_bonus(8) < 6.5 + length_bonus(10)

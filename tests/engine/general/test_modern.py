"""The solver under the modern rules, against their plain meanings."""

import random
from functools import cache

import numpy as np
import pytest

import factory
from factory import Puzzle
from factory.engine.general.solver import UNDECIDED, count_solutions
from factory.engine.solving import solve_all
from factory.puzzle.rules import RULES
from factory.puzzle.stack import Puzzles, to_texts
from tests import oracle
from tests.engine.modern import MODERN, random_puzzle

REGIONS = "1112122233343444"
GRID = "483726159726159483159483726837261594261594837594837261372615948615948372948372615"


@cache
def all_grids(variant, regions):
    return oracle.solutions_within(oracle.houses(4, variant, regions), "." * 16, 1000)


def with_clues(puzzle, grid, cells):
    clues = "".join(digit if cell in cells else "." for cell, digit in enumerate(grid))
    return Puzzle(clues, puzzle.variant, puzzle.layout)


def test_the_miracle_has_one_solution():
    clues = "." * 38 + "1" + "." * 12 + "2" + "." * 29
    assert factory.solve(Puzzle(clues, "anti-knight+anti-king+non-consecutive")) == GRID


@pytest.mark.parametrize("rule", [rule for rule in MODERN if 4 in RULES[rule].sizes])
def test_counts_equal_brute_force_on_random_mixes(rule):
    chance, counts = random.Random(rule), []
    for _ in range(40):
        houses, regions = chance.choice(
            [("classic", None)] * 2 + [("x", None), ("jigsaw", REGIONS)]
        )
        grids, others = all_grids(houses, regions), chance.sample(MODERN, chance.randrange(3))
        grid = chance.choice(grids)
        puzzle = random_puzzle(4, [houses, rule, *others], list(map(int, grid)), chance, 1, regions)
        if puzzle:
            expected = [it for it in grids if not puzzle.breaches(it)]
            (count,), *found = solve_all(Puzzles.of([puzzle]), 1000)
            assert count == len(expected), puzzle
            assert {to_texts(it)[0] for it in found[:count]} <= set(expected)
            counts.append(count)
    assert len(counts) > 10 and len(set(counts)) > 1


@pytest.mark.parametrize("rule", [rule for rule in MODERN if RULES[rule].types])
def test_counts_at_9x9_equal_those_of_the_classic_solutions_that_hold(rule):
    """The blanks are those of three digits, so that the classic solutions are some dozens."""
    chance, counts = random.Random(rule), set()
    for _ in range(4):
        puzzle = random_puzzle(9, [rule], list(map(int, GRID)), chance, 2)
        blank = chance.sample("123456789", 3)
        puzzle = with_clues(puzzle, GRID, {at for at, it in enumerate(GRID) if it not in blank})
        grids = oracle.solutions(puzzle.clues, 10_000)
        expected = sum(not puzzle.breaches(grid) for grid in grids)
        assert solve_all(Puzzles.of([puzzle]), 10_000).counts[0] == expected, puzzle
        counts.add(len(grids) - expected)
    assert counts != {0}


def test_a_long_search_under_sums_finds_only_grids_that_hold():
    """With no givens there are restarts, which bring in the sums that houses imply."""
    chance, digits = random.Random(5), list(map(int, GRID))
    rules = ["arrow", "cages", "little-killer", "region-sum", "kropki-pairs"]
    puzzles = [random_puzzle(9, rules, digits, chance, 3) for _ in range(30)]
    puzzles = [it for it in puzzles if not it.breaches(GRID)]
    counts, first, _ = solve_all(Puzzles.of(puzzles))
    assert len(puzzles) > 15 and counts.min() >= 1
    assert not any(map(Puzzle.breaches, puzzles, to_texts(first)))


def test_a_count_past_its_budget_is_undecided_and_the_next_goes_on():
    diagonals = [[f"r{row}c{row + gap}" for row in range(1, 10 - gap)] for gap in range(3)]
    diagonals += [[f"r{row + gap}c{10 - row}" for row in range(1, 10 - gap)] for gap in range(3)]
    text = "; ".join(f"little-killer {len(it) * 6} {' '.join(it)}" for it in diagonals)
    easy = Puzzle(GRID, constraints="little-killer 4 r1c1")
    stack = Puzzles.of([easy, Puzzle("." * 81, constraints=text), easy])
    assert count_solutions(stack, 2, 2000)[0].tolist() == [1, UNDECIDED, 1]
    assert count_solutions(stack, 2)[0][1] != UNDECIDED


def test_one_search_serves_kinds_in_turn():
    """Searches are reused, so nothing of one puzzle's rules may outlive it."""
    kinds = ("anti-knight", "classic", "kropki", "anti-knight")
    counts = [factory.count_solutions(Puzzle("." * 16, kind), 1000) for kind in kinds]
    assert np.array_equal(counts, [24, 288, 0, 24])

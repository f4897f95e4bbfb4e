"""Ids and disguises assume only what a rule allows."""

import random

import pytest

import factory
from factory import Puzzle
from factory.engine.solving import solve_all
from factory.puzzle.rules import RULES
from factory.puzzle.stack import Puzzles, to_texts
from tests.engine.general.test_modern import GRID, with_clues
from tests.engine.modern import MODERN, random_puzzle


def sound_puzzle(rules, chance):
    """One with a single solution, and a quarter of its cells given or a few more."""
    count = 0
    while not count:
        puzzle = random_puzzle(9, rules, list(map(int, GRID)), chance, 3)
        (count,), first, _ = solve_all(Puzzles.of([puzzle]))
        count *= bool(puzzle.layout.constraints) == bool(puzzle.variant.types)
    (grid,) = to_texts(first)
    given = set(range(len(grid)))
    for cell in chance.sample(sorted(given), len(grid) * 3 // 4):
        if factory.count_solutions(with_clues(puzzle, grid, given - {cell})) == 1:
            given.remove(cell)
    return with_clues(puzzle, grid, given)


@pytest.mark.parametrize("rule", [*MODERN, "x+thermo+whisper", "disjoint+anti-king"])
def test_a_disguise_is_sound_and_keeps_the_id(rule):
    puzzle = sound_puzzle([rule], random.Random(rule))
    disguises = {factory.disguise(puzzle, seed=seed) for seed in range(12)}
    assert len(disguises) > 4
    assert set(map(factory.puzzle_id, disguises)) == {factory.puzzle_id(puzzle)}


def test_constraints_count_towards_the_id_but_not_their_spelling():
    def named(constraints):
        return factory.puzzle_id(Puzzle(GRID, "thermo+renban", constraints=constraints))

    name = named("thermo r1c1 r1c2; renban r1c1 r2c2 r1c3")
    assert name == named("renban r1c3 r2c2 r1c1; thermo r1c1 r1c2; thermo r1c1 r1c2")
    assert name != named("thermo r1c3 r1c4; renban r1c1 r2c2 r1c3")


@pytest.mark.parametrize(
    "rule", [rule for rule in MODERN if RULES[rule].types and RULES[rule].labels]
)
def test_a_mirrored_constraint_holds_for_the_mirrored_digits(rule):
    chance, board = random.Random(rule), Puzzle(GRID).board
    puzzle = sound_puzzle([rule], chance)
    grid = [10 - int(digit) for digit in factory.solve(puzzle)]
    kinds = puzzle.variant.types
    mirrored = [kinds[it.kind].mirrored(it, 9) for it in puzzle.layout.constraints]
    holding = [kinds[it.kind].holds([grid[at] for at in it.cells], it, board) for it in mirrored]
    assert holding and all(holding)


def test_ids_never_change():
    """They are stored in datasets and in books' lists."""
    miracle = Puzzle(
        "." * 38 + "1" + "." * 12 + "2" + "." * 29, "antiknight+antiking+nonconsecutive"
    )
    drawn = [
        "thermo r1c1 r1c2; greater r1c2 r1c3; even r1c1; quadruple 48 r1c1 r1c2 r2c1 r2c2",
        "cage 12 r1c2 r1c1; little-killer 15 r2c1 r1c2; between r2c2 r1c1 r1c2",
        "black r1c2 r1c1; x r1c3 r1c4; sandwich 5 r1c9 r1c8 r1c7 r1c6 r1c5 r1c4 r1c3 r1c2 r1c1",
    ]
    ids = [factory.puzzle_id(it) for it in (miracle, *(Puzzle(GRID, constraints=c) for c in drawn))]
    assert ids == [
        "s1558c7dec9dc644c15f003fb",
        "s521c2f4dbd93522d22bcee4b",
        "s8fbe25777484eda96807277a",
        "s919b435e808e88bb42589e94",
    ]

from dataclasses import replace

import numpy as np
import pytest

from factory.compiled.records import fields
from factory.compiled.rng import new_stream
from factory.engine.classic.maker import make_puzzles
from factory.engine.general import solver
from factory.engine.general.search import WORK_A_CALL
from factory.engine.general.solver import count_solutions
from factory.engine.solving import solve_all
from factory.puzzle.stack import Puzzles, to_texts
from factory.puzzle.variant import Variant
from tests import oracle
from tests.engine.kinds import GENERAL_KINDS, thinned


def empty(size, name="classic"):
    variant = Variant.of(size, name)
    return Puzzles.with_clues(np.zeros((1, variant.cells), np.uint8), variant)


def damaged(puzzles):
    """With a few clues removed, and in every other puzzle one cell overwritten."""
    chance, clues = np.random.default_rng(1), puzzles.clues.copy()
    for index, row in enumerate(clues):
        row[chance.choice(np.flatnonzero(row), index % 3)] = 0
        if index % 2:
            row[chance.integers(len(row))] = chance.integers(puzzles.variant.size) + 1
    return replace(puzzles, clues=clues)


@pytest.mark.parametrize(("size", "name", "grids"), [(4, "", 288), (4, "x", 48), (6, "x", 8640)])
def test_the_known_numbers_of_grids(size, name, grids):
    assert solve_all(empty(size, name or "classic"), 10**30).counts.tolist() == [grids]


def test_a_long_count_goes_on_across_pauses():
    """Of the 28,200,960 grids, one in 720 has a given first row, and a third of those r2c1."""
    puzzles = empty(6)
    puzzles.clues[0, :7] = [1, 2, 3, 4, 5, 6, 4]
    assert set(solve_all(puzzles[[0] * 12], 10**30).counts) == {28_200_960 // 720 // 3}


@pytest.mark.parametrize("kind", ["4 x+jigsaw", "6 classic", "6 jigsaw", "8 x", "9 windoku"])
def test_counts_and_solutions_equal_the_oracles(kind):
    size, name = kind.split()
    puzzles = damaged(thinned(Variant.of(int(size), name), 18, 0.3)[0])
    counts, *found = solve_all(puzzles, 20)
    assert {0, 1} < set(counts)
    for puzzle, count, *two in zip(puzzles, counts, *map(to_texts, found), strict=True):
        expected = oracle.solutions_of(puzzle, 20)
        assert count == len(expected)
        if count < 20:
            assert len(set(two[:count]) & set(expected)) == min(count, 2)


def test_the_two_engines_agree():
    puzzles = damaged(Puzzles.with_clues(make_puzzles(new_stream(1), 600, "none", None).puzzles))
    counts, first, _ = count_solutions(puzzles, 300)
    classic = solve_all(puzzles, 300)
    assert {0, 1, 2, 300} < set(counts)
    assert (counts == classic.counts).all()
    assert (first == classic.first)[counts < 2].all()


@pytest.mark.parametrize("kind", [k for k in GENERAL_KINDS if "jigsaw" not in k.rules], ids=str)
def test_an_empty_board_has_two_solutions(kind):
    counts, first, second = solve_all(empty(kind.size, kind.name))
    assert counts.tolist() == [2]
    assert (first != second).any()
    for house in oracle.houses(kind.size, kind.name):
        assert sorted(second[0, list(house)]) == list(range(1, kind.size + 1))


def crowded_box(size, crowd):
    """So many digits are kept out of all but one fewer cells of the last box; nothing else is."""
    puzzles, side = empty(size), int(size**0.5)
    grid = puzzles.clues.reshape(size, size)
    for line in range(side - 1):
        grid[size - side + line, line * side :][:crowd] = range(1, crowd + 1)
    for line in range(side - crowd + 1):
        grid[line * side :, size - side + line][:crowd] = range(1, crowd + 1)
    return puzzles


@pytest.mark.parametrize(("size", "crowd"), [(16, 3), (16, 4), (25, 3), (25, 5)])
def test_a_fault_in_one_corner_of_a_sparse_board_is_found(size, crowd):
    puzzles = crowded_box(size, crowd)
    for house in oracle.houses(size):
        assert np.bincount(puzzles.clues[0, list(house)], minlength=2)[1:].max() <= 1
    assert solve_all(puzzles).counts.tolist() == [0]


def test_an_endless_count_keeps_coming_back_to_python(monkeypatch):
    works, count = [0], solver._count

    def count_and_interrupt(done, searches, *others):
        done = count(done, searches, *others)
        works.append(int(fields(searches)["work"][0]))
        if len(works) > 3:
            raise KeyboardInterrupt
        return done

    monkeypatch.setattr(solver, "_count", count_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        solve_all(empty(25), 10**30)
    assert np.diff(works[1:]).max() < 1.1 * WORK_A_CALL

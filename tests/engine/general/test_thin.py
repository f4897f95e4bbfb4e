from random import Random

import numpy as np
import pytest

from factory.compiled.rng import new_stream
from factory.engine.classic.maker import make_puzzles
from factory.engine.general import rivals
from factory.engine.solving import are_minimal, minimise, solve_all
from factory.errors import FactoryError
from factory.puzzle.stack import Puzzles
from factory.puzzle.variant import CLASSIC, Variant
from tests.engine.kinds import thinned


def has_spare_clue(puzzles, index):
    cells = np.flatnonzero(puzzles.clues[index])
    thinner = puzzles[[index] * len(cells)]
    thinner.clues[np.arange(len(cells)), cells] = 0
    return 1 in solve_all(thinner).counts


@pytest.mark.parametrize("kind", [Variant.of(8, "x"), Variant.of(9, "jigsaw")], ids=str)
def test_minimal_means_that_no_single_clue_can_go(kind):
    puzzles, solutions = thinned(kind, 60)
    expected = [not has_spare_clue(puzzles, index) for index in range(len(puzzles))]
    assert set(expected) == {True, False}
    assert are_minimal(puzzles, solutions).tolist() == expected


def test_the_two_engines_agree_on_what_is_minimal():
    clues, solutions = make_puzzles(new_stream("minimal"), 300, "none", (23, 26))
    expected = are_minimal(Puzzles.with_clues(clues), solutions)
    assert set(expected) == {True, False}
    assert (rivals.are_minimal(Puzzles.with_clues(clues), solutions) == expected).all()


@pytest.mark.parametrize("kind", [CLASSIC, Variant.of(6, "jigsaw"), Variant.of(12)], ids=str)
def test_minimise_leaves_a_minimal_puzzle_inside(kind):
    puzzles, _ = thinned(kind, 3, 0.6)
    before = puzzles.clues.copy()
    least, again, other = (minimise(puzzles, Random(seed), "none") for seed in (1, 1, 2))
    assert (puzzles.clues == before).all()
    assert ((least.clues == 0) | (least.clues == before)).all()
    assert set(solve_all(least).counts) == {1}
    assert not any(has_spare_clue(least, index) for index in range(3))
    assert (least.clues == again.clues).all() and (least.clues != other.clues).any()


def test_a_25x25_that_cannot_be_proved_minimal_is_refused():
    puzzles, _ = thinned(Variant.of(25), 1)
    with pytest.raises(FactoryError, match="too long a search"):
        minimise(puzzles, Random(1), "none")

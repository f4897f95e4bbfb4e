"""A `Puzzle` as a user makes one."""

import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest

from factory import FactoryError, Puzzle
from tests.reading.kinds import CAGES, DIAGONAL, JIGSAW, KILLER, REGIONS
from tests.reading.written import P, grid, numbers, zeros


@pytest.mark.parametrize(
    "clues", [P, zeros(P), "\n".join(grid(P)), grid(P), numbers(P, None), np.array(numbers(P))]
)
def test_clues_in_any_plain_shape(clues):
    puzzle = Puzzle(clues)
    assert (puzzle.clues, puzzle.size, puzzle.variant.name, str(puzzle)) == (P, 9, "classic", P)


def test_the_kind_follows_from_what_is_given():
    assert JIGSAW.kind_columns() == {
        "size": 4,
        "variant": "jigsaw",
        "regions": REGIONS,
        "cages": None,
        "constraints": None,
    }
    assert (KILLER.clues, KILLER.variant.name, KILLER.cages) == ("." * 16, "killer", CAGES)
    assert Puzzle("." * 441).variant.name == "samurai"
    assert Puzzle(JIGSAW.clues, regions=JIGSAW.layout.regions) == JIGSAW
    assert str(DIAGONAL) == "12......4......2 size=4 variant=x"


@pytest.mark.parametrize("puzzle", [Puzzle(P), DIAGONAL, JIGSAW, KILLER])
def test_copies_are_equal(puzzle):
    copies = {eval(repr(puzzle)), pickle.loads(pickle.dumps(puzzle)), dataclasses.replace(puzzle)}
    assert copies == {puzzle, Puzzle.of(puzzle.clues, **puzzle.kind_columns())} == {puzzle}


@pytest.mark.parametrize(
    ("clues", "kind", "cause"),
    [
        (P[1:], {}, "80 cells, where a puzzle has 81"),
        (P, {"size": 6}, "81 cells, where a puzzle of 6x6 has 36"),
        (P, {"size": 7}, "size: '7' is not one of"),
        (P, {"variant": "killer"}, "needs its cages"),
        ("5" + "." * 15, {}, "'5' at r1c1 is too large for 4x4"),
        (7, {}, "in place of a grid"),
        (None, {"cages": [7]}, "not a sum with a list of cells"),
    ],
)
def test_bad_arguments_are_refused(clues, kind, cause):
    with pytest.raises(FactoryError, match=cause):
        Puzzle(clues, **kind)


@pytest.mark.parametrize("puzzle", [DIAGONAL, JIGSAW, KILLER], ids=repr)
def test_a_puzzle_comes_back_from_its_line_and_from_its_row(puzzle):
    row = {"puzzle": puzzle.clues, **puzzle.kind_columns()}
    assert Puzzle(str(puzzle)) == Puzzle(row) == Puzzle(pd.Series(row)) == puzzle

"""Layouts of regions that no grid can fill."""

import random
from functools import cache

import pytest

import factory
from factory import FactoryError, Puzzle
from factory.engine import solving
from factory.engine.general.placements import is_unfillable
from factory.puzzle.stack import Puzzles
from factory.puzzle.variant import Variant
from tests import oracle

UNFILLABLE = "111233333111222223114225253144555553444666553477776666478999966478899999777888888"


@cache
def random_layouts(size, count):
    """Rows, whose cells are traded between regions for as long as those hang together."""
    chance, variant = random.Random(size), Variant.of(size)
    regions, found = [cell // size + 1 for cell in range(size**2)], []
    while len(found) < count:
        first, second = chance.sample(range(size**2), 2)
        traded = regions.copy()
        traded[first], traded[second] = regions[second], regions[first]
        pieces = [[at for at, it in enumerate(traded) if it == regions[c]] for c in (first, second)]
        if traded != regions and all(map(variant.board().is_connected, pieces)):
            regions = traded
            found.append("".join(map(str, regions)))
    return found


def test_a_layout_with_no_grid_is_refuted_within_a_small_budget(monkeypatch):
    monkeypatch.setitem(solving._BUDGETS, "normal", 10_000)
    for clues in ("." * 81, "1" + "." * 79 + "2"):
        with pytest.raises(FactoryError, match="no solution"):
            factory.solve(Puzzle(clues, regions=UNFILLABLE))


@pytest.mark.parametrize(("size", "variant"), [(4, "jigsaw"), (4, "x+jigsaw"), (6, "jigsaw")])
def test_only_layouts_with_no_grid_are_refuted(size, variant):
    refuted = 0
    for regions in random_layouts(size, 400)[::4]:
        if is_unfillable(Puzzle("." * size**2, variant, regions=regions).board):
            clues = "123456"[:size].ljust(size**2, ".")
            assert not oracle.solutions_within(oracle.houses(size, variant, regions), clues, 1)
            refuted += 1
    assert refuted


def test_a_suspected_layout_that_has_grids_is_counted_as_ever(monkeypatch):
    layouts = random_layouts(6, 400)[::8]
    stack = Puzzles.of([Puzzle("1".ljust(36, "."), regions=regions) for regions in layouts])
    expected = solving.solve_all(stack)
    monkeypatch.setattr(solving, "_FIRST_TRY", 1)
    assert all(map(lambda a, b: (a == b).all(), solving.solve_all(stack), expected))
    assert 2 in expected.counts

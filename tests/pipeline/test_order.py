"""What an order asks of the engine, and by which method."""

import pytest

from factory.errors import FactoryError
from factory.pipeline.recipe import make_recipe
from factory.puzzle.pattern import PATTERNS
from factory.puzzle.variant import CLASSIC

DRAWN = "\n".join(["#.#.", "....", ".#.#", "#..#"])


def order_of(**flags):
    return make_recipe(None, flags, timed=False).orders[0]


@pytest.mark.parametrize(
    ("flags", "name", "method"),
    [
        ({"level": "extreme", "size": 9, "variant": "classic"}, "extreme", "sample"),
        ({"level": "hard"}, "hard", "steer"),
        ({"level": "hard", "symmetry": "none"}, "hard symmetry none", "sample"),
        ({"level": "hard", "method": "sample"}, "hard", "sample"),
        ({"level": "hard", "method": "Steer"}, "hard method steer", "steer"),
        ({"clues": "-22"}, "clues -22", "steer"),
        ({"clues": "-22", "method": "steer"}, "clues -22", "steer"),
        ({"clues": "-22", "method": "sample"}, "clues -22 method sample", "sample"),
        ({"size": 6, "variant": "x", "clues": 10}, "6x6 x clues 10", "sample"),
        ({"rating": "9.5+"}, "rating 9.5+", "steer"),
        ({"hardest": "hidden-quad"}, "hardest hidden-quad", "steer"),
        ({"only": "swordfish"}, "only swordfish", "steer"),
        ({"diamond": "6+"}, "diamond 6+", "steer"),
        ({"minimal": True}, "minimal", "sample"),
        ({"minimal": True, "clues": "32+"}, "minimal clues 32+", "steer"),
        ({"pattern": "Heart", "level": "easy"}, "easy pattern heart", "steer"),
    ],
)
def test_the_name_and_the_method_follow_from_the_order(flags, name, method):
    order = order_of(**flags)
    (wish,) = order.wishes()
    assert (order.name, order.stored().method) == (name, method)
    assert wish.steered == (method == "steer")


def test_only_the_wishes_that_gain_by_it_are_steered():
    assert [wish.steered for wish in order_of(level="easy,hard").wishes()] == [False, True]


def test_the_smallest_grid_has_no_symmetry_unless_it_was_asked_for_or_begun_with():
    unsaid, turned = order_of(size=4), order_of(size=4, symmetry="rotate180").stored()
    assert unsaid.stored().filters.symmetry == ("none",)
    assert turned.filters.symmetry == ("rotate180",)
    assert unsaid.stored(held=turned) == turned
    assert order_of(size=4, symmetry="none").stored(held=turned).filters.symmetry == ("none",)


def test_only_an_easy_classic_gets_a_range_of_clues():
    wishes = order_of(size=[6, 9], level=["easy", "hard"]).wishes()
    assert [wish.clues for wish in wishes] == [None, (32, 40), None, None]


@pytest.mark.parametrize("name", PATTERNS)
def test_a_named_pattern_reaches_the_wish_with_its_own_symmetry(name):
    (wish,) = order_of(pattern=name).wishes()
    assert (wish.variant, wish.pattern) == (CLASSIC, PATTERNS[name].cells)
    assert wish.symmetry in ("mirror", "dihedral")


def test_a_recipe_finds_a_pattern_beside_it_which_brings_its_size(tmp_path):
    (tmp_path / "kite.txt").write_text(DRAWN, encoding="utf-8")
    (tmp_path / "r.toml").write_text('[[order]]\npattern = "kite.txt"', encoding="utf-8")
    (order,) = make_recipe(tmp_path / "r.toml", {}, timed=False).orders
    (wish,) = order.wishes()
    assert (order.name, wish.variant.size, wish.symmetry) == ("pattern kite", 4, "none")
    assert wish.pattern == (0, 2, 9, 11, 12, 15)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"clues": "10-16"}, "no 9x9 classic puzzle with one solution has fewer than 17"),
        ({"clues": 0, "variant": "non-consecutive"}, "cannot tell a digit d from 10 - d"),
        ({"clues": 7, "size": 6}, "fewer than 8"),
        ({"clues": 36, "size": 6}, "at most 35"),
        ({"clues": "22-23", "symmetry": "rotate90"}, "symmetry rotate90 .* 21 and 24"),
        ({"size": 6, "variant": "windoku"}, "windoku has no size 6"),
        ({"size": [6, 9], "variant": "windoku"}, "windoku has no size 6"),
        ({"level": ["easy", "hard"], "technique": "x-wing"}, "level easy .* exclude each other"),
        ({"hardest": "innie-outie"}, "a 9x9 classic puzzle never calls for innie-outie"),
        ({"method": "stear"}, "did you mean 'steer'"),
        ({"pattern": "haert"}, "did you mean 'heart'"),
        ({"pattern": "heart", "symmetry": "flip"}, "heart does not have the symmetry flip"),
        ({"pattern": "heart", "size": 6}, "heart has 81 cells, and a 6x6 classic puzzle has 36"),
        ({"pattern": "heart", "clues": 30}, "heart has 36 clues, not 30"),
        ({"pattern": "." * 18 + "x." * 31 + "x"}, "leaves rows 1 and 2 empty"),
        ({"pattern": "x.xxxx..x" * 9}, "leaves columns 7 and 8 empty"),
    ],
)
def test_what_is_proven_impossible_is_refused(flags, message):
    with pytest.raises(FactoryError, match=message):
        order_of(**flags)


def test_a_variant_may_have_fewer_clues_than_a_classic():
    assert order_of(variant="x", clues=14).wishes()[0].clues == (14, 14)

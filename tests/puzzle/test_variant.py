import pytest

from factory.errors import FactoryError
from factory.puzzle.variant import RULES, SIZES, Variant
from tests import oracle

KINDS = [(size, "classic") for size in SIZES]
KINDS += [(size, name) for name in ("x", "windoku", "samurai") for size in RULES[name].sizes]


@pytest.mark.parametrize(("size", "name"), KINDS)
def test_the_houses_are_those_of_the_rules(size, name):
    houses = [house for house in Variant.of(size, name).houses() if house.kind != "hidden window"]
    assert {frozenset(house.cells) for house in houses} == oracle.houses(size, name)


def test_a_hidden_window_holds_every_digit_once():
    (grid,) = oracle.solutions_within(oracle.houses(9, "windoku"), "." * 81, limit=1)
    houses = Variant.of(9, "windoku").houses()
    assert [len({grid[cell] for cell in house.cells}) for house in houses] == [9] * 36


def test_rules_are_named_in_one_order():
    assert Variant.of(9, " Killer + X").name == "x+killer"


@pytest.mark.parametrize(
    ("size", "name", "cause"),
    [
        (6, "windoku", "windoku has no size 6"),
        (7, "classic", "size: 7 is not one of"),
        (9, "samurai+killer", "does not combine"),
        (9, "jigsw", "did you mean 'jigsaw'"),
    ],
)
def test_what_is_no_kind_is_refused(size, name, cause):
    with pytest.raises(FactoryError, match=cause):
        Variant.of(size, name)

"""What each rule means, from cases worked by reading its definition, and what is refused."""

import pytest

from factory import FactoryError, Puzzle
from factory.puzzle.variant import Variant

ROW = " ".join(f"r1c{column}" for column in range(1, 10))


def is_met(constraints, digits, size=9, variant=None):
    """Whether these digits, in the cells as the first constraint names them, break nothing."""
    puzzle = Puzzle("." * size**2, variant, constraints=constraints)
    grid = dict(zip(puzzle.layout.constraints[0].cells, digits, strict=True))
    return not puzzle.breaches("".join(grid.get(cell, ".") for cell in range(size**2)))


@pytest.mark.parametrize(
    ("constraint", "good", "bad"),
    [
        ("thermo r1c1 r2c2 r3c3", "149", "194"),
        ("thermo r3c3 r4c4", "12", "22"),
        ("arrow r2c3 r3c3 r4c4", "422", "423"),
        ("arrow r3c3 r4c4", "55", "54"),
        ("white r1c1 r1c2", "21", "19"),
        ("black r1c1 r2c1", "12", "39"),
        ("x r1c1 r1c2", "37", "36"),
        ("v r1c1 r1c2", "41", "42"),
        ("greater r1c2 r1c1", "93", "39"),
        ("even r1c1", "8", "9"),
        ("odd r1c1", "9", "8"),
        ("whisper r3c3 r4c4 r5c5", "161", "162"),
        ("renban r3c3 r4c4 r4c5", "534", "343"),
        ("palindrome r3c2 r3c3 r4c4", "757", "758"),
        ("between r1c1 r2c2 r3c3 r4c4", "8672", "8678"),
        ("region-sum r1c2 r1c3 r1c4 r2c3", "2355", "2358"),
        ("cage 12 r3c3 r3c4 r4c4", "156", "525"),
        ("cage r3c3 r3c4 r4c4", "159", "525"),
        ("quadruple 122 r3c3 r3c4 r4c3 r4c4", "2192", "2193"),
        (f"sandwich 0 {ROW}", "234915678", "293145678"),
        (f"sandwich 35 {ROW}", "923456781", "293456781"),
        (f"skyscraper 3 {ROW}", "217654398", "123456789"),
        (f"x-sum 12 {ROW}", "345126789", "435126789"),
        ("little-killer 8 r4c1 r3c2 r2c3 r1c4", "2132", "2133"),
    ],
)
def test_a_constraint_means_what_its_rule_says(constraint, good, bad):
    assert is_met(constraint, good) and not is_met(constraint, bad)


def test_a_whispers_gap_follows_the_size():
    assert is_met("whisper r1c1 r1c2", "14", 6) and not is_met("whisper r1c1 r1c2", "13", 6)


@pytest.mark.parametrize(
    ("variant", "second", "digits", "is_sound"),
    [
        ("kropki", 1, "24", False),
        ("kropki", 1, "25", True),
        ("consecutive", 1, "24", True),
        ("xv", 9, "23", False),
        ("non-consecutive", 1, "19", True),
        ("non-consecutive", 10, "12", True),
        ("non-consecutive", 9, "12", False),
        ("anti-knight", 11, "55", False),
        ("anti-knight", 17, "55", True),
        ("anti-king", 10, "55", False),
    ],
)
def test_a_ban_applies_to_bare_pairs(variant, second, digits, is_sound):
    grid = (digits[0] + "." * (second - 1) + digits[1]).ljust(81, ".")
    assert (not Puzzle("." * 81, variant).breaches(grid)) == is_sound


@pytest.mark.parametrize(
    ("constraints", "cause"),
    [
        ("thermo r1c1 r1c3", "do not touch: r1c1 and r1c3"),
        (f"thermo {ROW} r2c9", "has 10 cells"),
        ("thermo r1c1 r1c2 r1c1", "a cell twice"),
        ("thermo r9c9 r10c9", "'r10c9', which is outside the grid"),
        ("thermo 3 r1c1 r1c2", "takes no number"),
        ("white r1c1 r2c2", "share an edge"),
        ("palindrome r1c1 r1c2 r1c3", "mirrors r1c1 onto r1c3"),
        ("region-sum r1c1 r1c2", "stays in one box"),
        ("cage 2 r1c1 r1c2", "can make 3 to 17"),
        ("cage 9 r1c1 r1c3", "in pieces"),
        ("quadruple 111 r1c1 r1c2 r2c1 r2c2", "more than twice"),
        (f"sandwich 34 {ROW}", "impossible number"),
        (f"sandwich {ROW}", "needs a number"),
        ("little-killer 9 r1c1 r2c2", "not a whole diagonal"),
        ("zipper r1c1 r1c2", "zipper"),
    ],
)
def test_a_constraint_that_cannot_be_is_refused_with_its_place(constraints, cause):
    with pytest.raises(FactoryError, match=cause):
        Puzzle("." * 81, constraints=constraints)


def test_constraints_imply_their_rules_but_no_ban():
    puzzle = Puzzle("." * 81, constraints="v r1c1 r1c2; WHITE R2C1, R2C2\nthermo r3c1 r3c2")
    assert puzzle.variant.name == "thermo+kropki-pairs+xv-pairs"
    assert Puzzle(str(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Anti Knight", "anti-knight"),
        ("thermometer+antiknight", "anti-knight+thermo"),
        ("inequality", "greater-than"),
        ("odd-even", "even-odd"),
        ("x sum + x", "x+x-sum"),
    ],
)
def test_a_variant_is_named_as_people_type_it(typed, name):
    assert Variant.of(9, typed).name == name

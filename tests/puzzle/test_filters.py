import math

import pytest

from factory.errors import FactoryError
from factory.puzzle.filters import Filters


@pytest.mark.parametrize("value", ["24-28", "24 - 28", "24..28", [24, 28], (24.0, "28"), ["24-28"]])
def test_a_range_may_be_written_in_several_ways(value):
    assert Filters.parse({"clues": value}).clues == ((24, 28),)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("9+", "9+"),
        ((9, None), "9+"),
        ("9-", "9+"),
        ("-24", "-24"),
        ([None, 24], "-24"),
        ("28, 24", "24, 28"),
        ([24, 26, 28], "24, 26, 28"),
        (["30+", "24"], "24, 30+"),
        ([[20, 22], [30, 32]], "20-22, 30-32"),
    ],
)
def test_a_range_may_be_open_and_there_may_be_several(value, words):
    assert Filters.parse({"clues": value}).words() == {"clues": words}


def test_filters_read_back_from_their_table_their_words_and_json():
    filters = Filters.parse(
        {"level": ["Expert", "hard"], "rating": "3, 5+", "size": ["6x6", 9], "variant": "Jigsaw+X"}
    )
    assert filters.flags()[:6] == ["--level", "hard", "--level", "expert", "--rating", "3"]
    assert (filters.size, filters.variant) == ((6, 9), ("x+jigsaw",))
    assert Filters.parse(filters.given()) == Filters.parse(filters.words()) == filters
    assert Filters.model_validate_json(filters.model_dump_json()) == filters


def test_a_single_value_is_a_range_of_one_and_names_ignore_case():
    filters = Filters.parse({"rating": 3.2, "technique": "X Wing", "level": "Hard"})
    assert filters.words() == {"level": "hard", "rating": "3.2", "technique": "x-wing"}


@pytest.mark.parametrize(
    ("table", "bounds"),
    [
        ({}, (0, math.inf)),
        ({"level": "hard", "rating": "3-9"}, (3, 4)),
        ({"technique": "x-wing"}, (3.2, math.inf)),
        ({"level": "easy,hard"}, (1, 4)),
        ({"hardest": ["x-wing", "bug"]}, (3.2, 6.2)),
        ({"only": ["x-wing", "swordfish"]}, (3.8, 3.8)),
        ({"pearl": "6+"}, (6, math.inf)),
    ],
)
def test_level_rating_and_technique_narrow_each_other(table, bounds):
    assert Filters.parse(table).rating_bounds() == bounds


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"levl": "easy"}, "unknown key 'levl'; did you mean 'level'"),
        ({"technique": "xwing"}, "technique: unknown technique 'xwing'; did you mean 'x-wing'"),
        ({"level": ["easy", "hrad"]}, "level: unknown level 'hrad'"),
        ({"rating": "3,5"}, "rating: 3,5 could be one number or two; write 3.5 or"),
        ({"size": 7}, "size: '7' is not one of 4, 6"),
        ({"variant": "fortress"}, "variant: unknown variant 'fortress'"),
        ({"variant": "killer+samurai"}, "variant: samurai does not combine"),
        ({"hardest": "beyond-ladder", "level": "hard"}, "hardest: .* is extreme, with no rating"),
        ({"hardest": "beyond-ladder", "rating": "9+"}, "hardest: .* is extreme, with no rating"),
        ({"clues": "-"}, "clues: '-' is neither"),
        ({"clues": "28-24"}, "clues: the range 28-24 runs backwards"),
        ({"clues": "many"}, "clues: 'many' is neither a number nor a range"),
        ({"clues": 24.5}, "clues: 24.5 is not a whole number"),
        ({"rating": "nan"}, "rating: 'nan' is neither"),
        ({"only": "swordfish", "technique": "x-wing"}, "technique x-wing and only swordfish"),
        ({"hardest": "x-wing", "diamond": "6+"}, "hardest x-wing .* and diamond 6\\+ exclude"),
        ({"technique": "bug", "without": "uniqueness"}, "technique bug and without uniqueness"),
        ({"hardest": "nishio", "without": "chains"}, "hardest nishio and without chains exclude"),
        ({"rating": "9+", "without": "chains"}, "rating 9\\+ and without chains .*at most 7.5"),
        ({"without": "chain"}, "without: .*did you mean 'chains'"),
        ({"depth": 2.5}, "depth: 2.5 is not a whole number"),
        ({"level": "easy", "rating": 3}, "level easy .* and rating 3 exclude each other"),
        ({"level": "easy", "technique": "x-wing"}, "level easy .* and technique x-wing"),
    ],
)
def test_a_bad_filter_is_refused_with_its_place_and_cause(table, message):
    with pytest.raises(FactoryError, match=f"^night.toml: {message}"):
        Filters.parse(table, "night.toml")

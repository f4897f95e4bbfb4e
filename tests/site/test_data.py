"""What Python works out for the script: the tables of clashes, and its words."""

import random

import pytest

from factory.phrases.phrasebook import LANGUAGES, shipped_phrases, slots_of
from factory.site.clashes import clash_tables
from factory.site.pages import PHRASES
from tests.drawing.samples import MODERN, modern


def allows(data, digits, size):
    """Whether a full grid follows a path through every graph, and repeats in no group."""
    for cells, graph in data["tables"]:
        state = 0
        for cell, layer in zip(cells, data["graphs"][graph], strict=True):
            if (state := ord(layer[size * state + digits[cell] - 1]) - ord("(")) < 0:
                return False
    return all(len({digits[cell] for cell in group}) == len(group) for group in data["groups"])


@pytest.mark.parametrize("rule", MODERN)
def test_the_tables_allow_just_the_grids_that_the_rule_does(rule):
    """Relabelled grids have sound houses, and some of them still meet the constraints."""
    puzzle, solution = modern(rule)
    chance, verdicts = random.Random(1), set()
    data = clash_tables(puzzle)
    for turn in range(300):
        swapped = chance.sample("123456789", turn and chance.choice((2, 2, 3, 9)))
        grid = solution.translate(dict(zip(map(ord, swapped), sorted(swapped), strict=True)))
        verdict = allows(data, list(map(int, grid)), puzzle.size)
        assert verdict == (not puzzle.breaches(grid))
        verdicts.add(verdict)
    assert verdicts == {True, False} or rule == "palindrome"  # which any relabelling keeps


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_phrase(language):
    english, own = (
        {key: slots_of(phrase) for key, phrase in shipped_phrases(one, PHRASES).items()}
        for one in ("en", language)
    )
    assert own == english

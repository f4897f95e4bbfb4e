"""The names and the rules of kinds, in every language."""

import pytest

from factory.phrases.kinds import each_of, kind_name, kind_title, rule_line, rules_text
from factory.phrases.phrasebook import LANGUAGES, Phrasebook
from factory.puzzle.variant import CLASSIC, RULES, Variant


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_has_a_name_and_a_line_of_its_own(language):
    say = Phrasebook(language)
    names = {say(f"kind-{rule}") for rule in RULES}
    lines = {rule_line(rule, CLASSIC, say) for rule in RULES}
    assert len(names) == len(lines) == len(RULES) and not say.missing


def test_names_and_titles():
    assert kind_name(CLASSIC) == "Classic" and kind_name(CLASSIC, sized=True) == "9\u00d79"
    assert kind_name(Variant.of(6, "jigsaw+x")) == "Diagonal Jigsaw 6\u00d76"
    assert kind_title(Variant.of(6, "killer")) == "6\u00d76 Killer Sudoku"
    assert kind_title(Variant.of(9, "windoku")) == "Windoku" and kind_title(CLASSIC) == "Sudoku"
    assert kind_title(Variant.of(9, "jigsaw"), Phrasebook("fr")) == "Sudoku Irrégulier"


@pytest.mark.parametrize(("size", "gap"), [(4, 2), (6, 3), (8, 4), (9, 5)])
def test_a_line_has_the_numbers_of_its_size(size, gap):
    assert rule_line("whisper", Variant.of(size)).endswith(f"at least {gap}.")
    assert f"the 1 and the {size} " in rule_line("sandwich", Variant.of(size))


def test_a_rule_that_replaces_the_boxes_replaces_their_sentence():
    assert rules_text(Variant.of(6, "x+jigsaw")) == (
        "Fill the grid so that every row, every column and every region with a heavy outline holds"
        " each digit from 1 to 6 exactly once. No shaded diagonal has any repeats."
    )
    assert rules_text(Variant.of(9, "x"), brief=True) == "No shaded diagonal has any repeats."
    assert "2\u00d73 box" in rules_text(Variant.of(6), brief=True)


def test_symbols_are_a_range_only_where_they_run():
    assert each_of("ABCD") == "each letter from A to D"
    assert each_of([str(number) for number in range(1, 13)]) == "each number from 1 to 12"
    assert each_of("123456789A") == "each of the symbols 1 2 3 4 5 6 7 8 9 A"


def test_a_users_phrase_keeps_braces_that_are_no_slot():
    say = Phrasebook("it", replacements={"kind-level": "{ {kind} } {level}"})
    assert say("kind-level", kind="{level}", level="") == "{ {level} }"
    assert say("easy") == "Easy" and say.missing == {"easy"}

"""Every language, kind and set of symbols, and the facts that go with the words."""

import dataclasses
import pickle
import re

import pandas as pd
import pytest

import factory
from factory import FactoryError, Puzzle
from factory.grading.explain import explain_path
from factory.grading.wording.houses import hidden_windows, houses_of, sightings
from factory.grading.wording.steps import REASONS
from factory.grading.wording.voice import REASON_PHRASES, Style, voice_for
from factory.phrases.phrasebook import LANGUAGES, say, shipped_phrases, slots_of
from factory.puzzle.scale import TECHNIQUES
from factory.puzzle.variant import RULES, Variant
from tests.grading.examples import EXAMPLES
from tests.grading.kinds import KINDS, puzzles_of

EASY = Puzzle(EXAMPLES["hidden-single"][0])
WINDOKU = Puzzle("." * 81, "windoku")
CELL = re.compile(r"r\d+c\d+")


def slots(language):
    return {key: slots_of(one) for key, one in shipped_phrases(language, REASON_PHRASES).items()}


def said(puzzle, phrases, language="en"):
    return voice_for(puzzle, Style(language)).text(phrases)


def first(technique):
    path = factory.explain(EXAMPLES[technique][0])
    return next(step for step in path if step.technique == technique)


@pytest.fixture(scope="module")
def puzzles():
    classic = [Puzzle(puzzle) for puzzle, rating in EXAMPLES.values() if rating < 9.5]
    return classic + [puzzle for kind in KINDS for puzzle in puzzles_of(kind)]


def test_every_technique_and_every_kind_of_house_has_words():
    assert REASONS.keys() == TECHNIQUES.keys()
    kinds = {house.kind for rule in RULES for house in Variant.of(name=rule).houses()}
    assert kinds <= slots("en").keys()


@pytest.mark.parametrize("language", ["de", "es", "fr", "ja"])
def test_a_language_has_every_phrase_and_names_the_same_cells(language, puzzles):
    assert language in LANGUAGES
    assert slots(language) == slots("en")
    for puzzle in puzzles[::2]:
        paths = factory.explain(puzzle), factory.explain(puzzle, language=language)
        for english, step in zip(*paths, strict=True):
            assert dataclasses.replace(step, text=english.text) == english != step
            assert {*CELL.findall(step.text)} == {*CELL.findall(english.text)}


def test_words_merge_where_the_language_has_them_do():
    choice = [say("any-place", house=3, digit=5, cells=[27, 28])]
    assert said(EASY, choice, "fr") == "Le 5 du bloc 4 est en r4c1 ou r4c2."
    assert said(EASY, [say("any-candidate", cell=0, digits=[7, 8])], "es") == "r1c1 es 7 u 8."


def test_an_unknown_language_is_refused():
    with pytest.raises(FactoryError, match="unknown language 'xx'"):
        factory.explain(EASY, language="xx")


def test_a_books_symbols_and_cell_names_change_the_text_alone():
    puzzle = Puzzle(EXAMPLES["naked-single"][0])
    path = explain_path(puzzle, factory.solve(puzzle), symbols="abcdefghi", cell="z{row}s{column}")
    step = next(step for step in path if step.technique == "naked-single")
    assert dataclasses.replace(first("naked-single"), text=step.text) == step
    cell, letter = f"z{step.effect[1]}s{step.effect[3]}", " abcdefghi"[int(step.effect[5])]
    assert step.text == f"Every symbol but {letter} is ruled out of {cell}. So {cell} is {letter}."


def test_digits_above_nine_are_letters_in_words_and_numbers_in_data():
    step = next(
        it for it in factory.explain(puzzles_of("12 classic")[0]) if it.text.endswith(" is C.")
    )
    assert step.effect.endswith("=C") and step.placements[0]["digit"] == 12


def test_a_samurais_house_names_its_grid():
    samurai = Puzzle("." * 369)
    house = [it.name for it in samurai.houses].index("row 7 of the centre grid")
    text = said(samurai, [say("hidden-single", house=house, digit=4)])
    assert text == "Row 7 of the centre grid has only one place left for 4."


def test_a_hidden_window_comes_with_the_reason_that_it_is_a_house():
    assert said(WINDOKU, hidden_windows(WINDOKU, [0, 27, 31])) == (
        "Hidden window 1 is where rows 1, 5 and 9 cross columns 2, 3 and 4. Columns 2, 3 and 4"
        " hold each digit three times, and window 1 and window 3 take two of the three, so these"
        " cells hold each digit once."
    )
    assert len(list(hidden_windows(WINDOKU, range(31, 36)))) == 10
    steps = [step for puzzle in puzzles_of("9 windoku") for step in factory.explain(puzzle)]
    named = [step for step in steps if any(house.startswith("hidden") for house in step.houses)]
    assert named and all("three times" in step.text for step in named)


def test_cells_that_see_each_other_only_in_a_cage_or_an_extra_house_are_told_so():
    assert said(WINDOKU, sightings(WINDOKU, [10], [11, 30])) == (
        "(r2c2 and r4c4 see each other in window 1.)"
    )
    cages = "6=r1c2+r1c3+r2c3 4=r1c1 4=r1c4+r2c4 10=r2c1+r2c2+r3c1+r3c2 10=r3c3+r3c4+r4c3+r4c4"
    killer = Puzzle("." * 16, cages=f"{cages} 6=r4c1+r4c2")
    assert said(killer, sightings(killer, [1], [2, 6])) == (
        "(r1c2 and r2c3 see each other in the 6 cage at r1c2.)"
    )


def test_the_facts_are_those_of_the_words_and_of_the_position(puzzles):
    for puzzle in puzzles:
        name, entered = puzzle.variant.cell_name, 0
        for step in factory.explain(puzzle):
            facts, (_, entries, candidates) = step.facts, step.facts.before
            assert len(entries.replace(".", "")) == entered
            entered += len(step.placements)
            claims = [*facts.effects, *(claim for link in facts.links for claim in link)]
            assert all(digit in candidates[cell] for cell, digit, _ in claims)
            assert CELL.findall(step.effect) == [name(claim.cell) for claim in facts.effects]
            assert {name(claim.cell) for claim in claims} <= {*CELL.findall(step.text)}
            assert step.cells and {*facts.houses} <= {*houses_of(puzzle)}
            assert bool(step.links) == ("Suppose" in step.text)


def test_a_patterns_cells_are_its_digits_places_in_its_houses():
    for technique, bases in ("pointing", 1), ("hidden-pair", 1), ("x-wing", 2), ("swordfish", 3):
        facts = first(technique).facts
        base = {cell for house in facts.houses[:bases] for cell in house.cells}
        places = {cell for cell in base if facts.before.candidates[cell] & {*facts.digits}}
        assert {*facts.cells} == places


def test_a_chains_links_run_end_to_end_and_are_strong_by_turns():
    links = first("x-chain").links
    assert [link["from"] for link in links[1:]] == [link["to"] for link in links[:-1]]
    assert links[-1]["to"] == links[0]["from"] | {"on": not links[0]["from"]["on"]}
    assert all(link["strong"] != link["from"]["on"] for link in links)


def test_a_step_is_a_record_of_all_its_keys_and_pickles_with_its_facts():
    for step in factory.explain(EASY)[5], first("x-chain"):
        copy = pickle.loads(pickle.dumps(step))
        assert pd.DataFrame([step]).to_dict("records") == [step.as_json()]
        assert step != dataclasses.replace(step, cells=[]) and len({step, copy}) == 1
        assert dataclasses.replace(step, text="").facts == step.facts
        assert (copy, copy.facts, copy.as_json()) == (step, step.facts, step.as_json())

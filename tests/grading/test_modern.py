"""Modern rules on the ladder: every step is true, follows from its rule, and has words."""

import itertools
import re
from functools import cache

import pytest

from factory import Puzzle
from factory.compiled.rng import new_stream
from factory.engine.making import make
from factory.engine.solving import solve_all
from factory.grading.explain import explain_path
from factory.grading.finding import findings
from factory.grading.wording.houses import houses_of, peers
from factory.grading.wording.steps import steps_of
from factory.grading.wording.voice import Style, voice_for
from factory.phrases.phrasebook import LANGUAGES, SHARED, shipped_phrases
from factory.puzzle.puzzle import Position
from factory.puzzle.rules import RULES, type_of
from factory.puzzle.scale import CONSTRAINT_TECHNIQUES, techniques_for
from factory.puzzle.stack import Puzzles, to_texts
from factory.puzzle.variant import Variant
from factory.puzzle.wish import Wish

MODERN = [name for name, rule in RULES.items() if rule.types or rule.ban]
KINDS = [(6, name) for name in MODERN] + [(9, "arrow+cages"), (9, "anti-knight+thermo")]
CELL = re.compile(r"r\d+c\d+")


@cache
def made(size, name, count=2, lowest=0.0, techniques=()):
    """Puzzles of any difficulty short of nested chains, with their solutions and grades."""
    stream, found = new_stream("modern grades", size, name), []
    wish = Wish(Variant.of(size, name), ratings=(lowest, 9.4), techniques=techniques)
    while len(found) < count:
        batch = make(stream, count, wish)
        rows = zip(batch.puzzles, to_texts(batch.solutions), batch.grades, strict=True)
        found += [row for row in rows if row[2]]
    return found[:count]


def every_step(kinds):
    for puzzle, solution, _ in (row for kind in kinds for row in made(*kind)):
        for step in explain_path(puzzle, solution, every_step=True):
            yield puzzle, step


def first_step(constraints, technique, clues="." * 81):
    """On a board with many solutions, which the rungs below the uniqueness patterns allow."""
    puzzle = Puzzle(clues, constraints=constraints)
    (solution,) = to_texts(solve_all(Puzzles.of([puzzle])).first)
    found = next(it for it in findings(Position(puzzle), solution) if it.technique == technique)
    return next(steps_of([found], voice_for(puzzle, Style())))


@pytest.mark.parametrize(("size", "name"), [*KINDS, (9, "twin"), (9, "butterfly"), (9, "flower+x")])
def test_a_path_is_true_and_whole_and_has_the_grades_rating(size, name):
    for puzzle, solution, grade in made(size, name):
        for every in (True, False):
            path = explain_path(puzzle, solution, every_step=every)
            claims = [claim for step in path for claim in step.facts.effects]
            assert all((solution[cell] == str(digit)) == on for cell, digit, on in claims)
            assert sum(claim.on for claim in claims) == puzzle.clues.count(".")
            assert max(step.rating for step in path) == grade.rating
            assert {step.technique for step in path} <= techniques_for(puzzle.variant).keys()


def test_a_step_on_one_constraint_follows_from_its_plain_meaning():
    """No way to fill its cells from the candidates goes against what the step concludes."""
    checked = set()
    for puzzle, step in every_step(kind for kind in KINDS if kind[0] == 6):
        drawn = [it for it in step.facts.houses if it not in puzzle.houses]
        if step.technique not in CONSTRAINT_TECHNIQUES[:4] or not drawn:
            continue
        constraint = puzzle.layout.drawn[drawn[0].number - 1]
        _, entries, candidates = step.facts.before
        cells = list(dict.fromkeys(constraint.cells))
        choices = [candidates[c] or [int(max(puzzle.clues[c], entries[c]))] for c in cells]
        for way in itertools.product(*choices):
            digit_in = dict(zip(cells, way, strict=True))
            if any(digit_in.get(p) == digit_in[c] for c in cells for p in peers(puzzle, c)):
                continue
            digits = [digit_in[cell] for cell in constraint.cells]
            if type_of(constraint.kind).holds(digits, constraint, puzzle.variant.board()):
                for cell, digit, on in step.facts.effects:
                    seen = {digit_in.get(peer) for peer in peers(puzzle, cell)}
                    assert (digit_in[cell] == digit) == on if cell in cells else digit in seen
        checked.add(step.technique)
    assert checked == {*CONSTRAINT_TECHNIQUES[:4]}


@pytest.mark.parametrize("language", [it for it in LANGUAGES if it != "en"])
def test_each_language_words_each_rule_with_the_same_cells(language):
    for puzzle, solution, _ in (made(*kind)[0] for kind in KINDS):
        paths = explain_path(puzzle, solution), explain_path(puzzle, solution, language)
        for english, step in zip(*paths, strict=True):
            assert step.text != english.text
            assert {*CELL.findall(step.text)} == {*CELL.findall(english.text)}


def test_each_constraint_and_ban_has_its_law():
    words = {it.word for rule in RULES.values() for it in rule.types}
    words |= {name for name, rule in RULES.items() if rule.ban}
    keys = (key for key in shipped_phrases("en", SHARED) if key.startswith("law-"))
    assert {key.removeprefix("law-").removesuffix("-n") for key in keys} == words


@pytest.mark.parametrize(
    ("constraints", "technique", "rating", "text"),
    [
        (
            "thermo r1c1 r1c2 r1c3",
            "constraint-limits",
            1.2,
            "The thermometer requires r1c1 < r1c2 < r1c3. That allows only 1 to 7 in r1c1; 2 to 8"
            " in r1c2; 3 to 9 in r1c3. So r1c1 is not 8 or 9, r1c2 is not 1 or 9, and r1c3 is not"
            " 1 or 2.",
        ),
        (
            "arrow r1c1 r1c2 r1c3 r1c4",
            "constraint-limits",
            1.7,
            "The arrow requires r1c2 + r1c3 + r1c4 = r1c1. r1c2 + r1c3 + r1c4 is at least 6, and"
            " r1c1 is at most 9. That allows only 6 to 9 in r1c1; 1 to 6 in r1c2, r1c3 and r1c4. So"
            " r1c1 is not 1, 2, 3, 4 or 5, and r1c2, r1c3 and r1c4 are not 7, 8 or 9.",
        ),
        (
            "cage 20 r1c1 r1c2 r1c3 r1c4; cage 18 r1c5 r1c6 r1c7 r1c8",
            "innie-outie",
            1.5,
            "By the rule of 45, the digits of row 1 add up to 45. The cage requires r1c1 + r1c2 +"
            " r1c3 + r1c4 = 20, with no repeats. The cage requires r1c5 + r1c6 + r1c7 + r1c8 = 18,"
            " with no repeats. Taken together, these give r1c9 = 7. So r1c9 is 7.",
        ),
    ],
)
def test_a_reason_is_in_its_rules_own_terms(constraints, technique, rating, text):
    step = first_step(constraints, technique)
    assert (step.rating, step.text) == (rating, text)
    puzzle = step.facts.before.puzzle
    assert houses_of(puzzle)[len(puzzle.houses)] in step.facts.houses  # which the diagram lights


def test_a_mirrored_pair_is_a_constraint_of_its_own():
    step = first_step(
        "palindrome r1c3 r2c3 r3c3 r4c4 r5c5", "constraint-remainder", "..7" + "." * 78
    )
    assert step.effect == "r5c5=7" and step.cells == ["r1c3", "r5c5"]


def test_a_chain_names_the_rule_of_each_link_between_different_digits():
    crossing = [
        step
        for _, step in every_step([(9, "kropki-pairs", 4, 7.0)])
        if any(a.cell != b.cell and a.digit != b.digit for a, b in step.facts.links)
    ]
    assert crossing and all(re.search(r"\. \(.*\.\)", step.text) for step in crossing)


def test_uniqueness_patterns_keep_off_what_a_rule_binds():
    assert "unique-rectangle" not in techniques_for(Variant.of(9, "non-consecutive"))
    path = every_step([(9, "even-odd", 2, 4.5, ("unique-rectangle",))])
    steps = [step for _, step in path if step.technique == "unique-rectangle"]
    assert steps
    for step in steps:
        bound = {it.cells[0] for it in step.facts.before.puzzle.layout.constraints}
        assert bound.isdisjoint(step.facts.cells[:4])

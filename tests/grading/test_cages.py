"""The killer's steps against the solution, and against plain searches that do not know it."""

import re
from itertools import combinations, product

import pytest

from factory.compiled.rng import new_stream
from factory.engine.making import make
from factory.grading.cages import narrowing
from factory.grading.explain import explain_path
from factory.grading.finding import findings
from factory.grading.wording.houses import sees
from factory.grading.wording.voice import LANGUAGES
from factory.puzzle.puzzle import Position
from factory.puzzle.scale import CAGE_TECHNIQUES
from factory.puzzle.stack import to_texts
from factory.puzzle.variant import Variant
from factory.puzzle.wish import Wish
from tests.grading.replaying import EQUATION

ORDERS = [  # size, rules, ratings, count
    (9, "killer", (4.1, 4.4), 3),
    (9, "killer", (4.5, 4.5), 2),
    (9, "killer", (8.6, 10.0), 2),
    (9, "x+killer", (3.5, 6.1), 2),
    (9, "windoku+killer", (3.5, 6.1), 1),
    (8, "jigsaw+killer", (3.5, 6.1), 2),
    (6, "killer", (2.4, 6.1), 4),
    (4, "killer", (0.0, 6.1), 4),
]

RULE_OF_45 = re.compile(
    r"rule of (\d+), .*? add up to (\d+)\. Add up (.*?): (\d+)\. .*? = (\d+) - (\d+) = (\d+)"
)


@pytest.fixture(scope="module")
def solved():
    pairs = []
    for size, name, ratings, count in ORDERS:
        wish, stream = Wish(Variant.of(size, name), ratings=ratings), new_stream("cages")
        end = len(pairs) + count
        while len(pairs) < end:
            puzzles, solutions, grades = make(stream, 1, wish)
            rows = zip(puzzles, to_texts(solutions), grades, strict=True)
            pairs += [(puzzle, solution) for puzzle, solution, grade in rows if grade]
    return pairs


@pytest.fixture(scope="module")
def steps(solved):
    return [
        (found, list(map(int, solution)))
        for puzzle, solution in solved
        for found in findings(Position(puzzle), solution)
    ]


def value_of(group, digits):
    return sum(-digits[cell] if cell in group.against else digits[cell] for cell in group.cells)


def arrangements(found, cells, total, against=()):
    puzzle = found.position.puzzle
    peers = [pair for pair in combinations(cells, 2) if sees(puzzle, *pair)]
    for digits in product(*(found.candidates[cell] for cell in cells)):
        if sum(digits) - 2 * sum(digits[cells.index(cell)] for cell in against) == total:
            held = dict(zip(cells, digits, strict=True))
            if all(held[one] != held[other] for one, other in peers):
                yield held


def unused(found, cells, total, against=()):
    used = {pair for held in arrangements(found, cells, total, against) for pair in held.items()}
    return {(cell, digit) for cell in cells for digit in found.candidates[cell]} - used


def open_cages(found):
    cages = (
        {*filter(found.candidates.__getitem__, cage.cells)}
        for cage in found.position.puzzle.layout.cages
    )
    return [cells for cells in cages if cells]


def areas(puzzle):
    """Single houses, runs of lines, and pairs of boxes that touch."""
    variant, houses = puzzle.variant, [{*house.cells} for house in puzzle.houses]
    yield from houses
    size = variant.size
    for lines in houses[size : 2 * size], houses[2 * size : 3 * size]:
        yield from (set().union(*lines[a:b]) for a, b in combinations(range(size + 1), 2))
    for one, other in combinations(houses[:size], 2):
        if any(other.intersection(variant.neighbours(cell)) for cell in one):
            yield one | other


def leftovers(found):
    cages = open_cages(found)
    for area in areas(found.position.puzzle):
        crossing = set().union(*(cage for cage in cages if cage & area and cage - area))
        yield from (sorted(cells) for cells in (crossing & area, crossing - area) if cells)


def test_every_step_agrees_with_the_solution_and_removes_only_what_is_there(steps):
    for found, digits in steps:
        for cell, digit, on in found.effects:
            assert (digits[cell] == digit) == on and digit in found.candidates[cell]


def test_every_rung_is_met(steps):
    met = {(found.technique, found.rating) for found, _ in steps}
    assert {pair for pair in met if pair[0] in CAGE_TECHNIQUES} == {
        ("cage-remainder", 1.0),
        *(("cage-combination", rating) for rating in (1.2, 2.0, 3.1)),
        *(("innie-outie", rating) for rating in (1.5, 2.2, 3.5, 4.0, 4.5)),
        ("cage-pointing", 2.7),
        ("cage-conflict", 4.3),
    }


def test_every_sum_that_a_step_or_a_net_uses_holds_in_the_solution(steps):
    in_nets = 0
    for found, digits in steps:
        inner = [one for branch in found.branches for one in branch]
        sums = [one.pattern for one in (found, *inner) if one.technique in CAGE_TECHNIQUES]
        assert all(value_of(group, digits) == group.total for group in sums)
        in_nets += len(sums) * bool(inner)
    assert in_nets


def test_a_step_by_arrangements_removes_exactly_what_none_has(steps):
    checked = 0
    for found, _ in steps:
        group = found.pattern
        is_plain = found.technique in ("cage-combination", "innie-outie")
        if is_plain and found.form == narrowing.ARRANGEMENTS and len(group.cells) <= 5:
            removed = {(cell, digit) for cell, digit, _ in found.effects}
            assert removed == unused(found, group.cells, group.total, group.against)
            checked += 1
    assert checked > 100


def test_no_easier_step_by_sums_was_passed_over(steps):
    """The cells of a sum that is rated lower must have nothing to lose."""
    checked = 0
    for found, digits in [step for step in steps if step[0].rating > 2.2][::5]:
        rated = [(3.1, sorted(cells)) for cells in open_cages(found)]
        rated += [
            ({1: 2.2, 2: 3.5, 3: 4.0}.get(len(cells), 4.5), cells) for cells in leftovers(found)
        ]
        for rating, cells in rated:
            if rating < found.rating and len(cells) <= 4:
                assert len(cells) > 1
                assert not unused(found, cells, sum(digits[cell] for cell in cells))
                checked += 1
    assert checked > 20


def test_the_arithmetic_in_the_words_is_true(solved):
    checked = 0
    for puzzle, solution in solved:
        size = puzzle.variant.size
        for step in explain_path(puzzle, solution):
            for left, right in EQUATION.findall(step.text):
                terms = re.findall(r"([+-]) r(\d)c(\d)", f"+ {left}")
                values = (sign + solution[(int(r) - 1) * size + int(c) - 1] for sign, r, c in terms)
                assert sum(map(int, values)) == int(right)
            for each, whole, parts, known, more, less, rest in RULE_OF_45.findall(step.text):
                assert int(each) == size * (size + 1) // 2 and {more, less} == {whole, known}
                terms = re.findall(r"(less )?\b(\d+) (?:cage|in)", parts)
                assert sum(-int(term) if off else int(term) for off, term in terms) == int(known)
                assert int(more) - int(less) == int(rest)
                checked += 1
    assert checked > 50


@pytest.mark.parametrize("language", sorted({*LANGUAGES} - {"en"}))
def test_each_language_names_the_cells_and_numbers_of_the_english(solved, language):
    def named(step):
        return {*re.findall(r"r\dc\d|\d+(?:\+\d)+", step.text)}

    for puzzle, solution in solved[:1]:
        paths = (explain_path(puzzle, solution, each) for each in ("en", language))
        for english, other in zip(*paths, strict=True):
            assert named(english) == named(other) and english.text != other.text

"""Hints, for positions as players really keep them."""

import random

import pytest

import factory
from factory import Puzzle
from tests.grading.examples import EXAMPLES, NESTED
from tests.grading.kinds import KINDS, puzzles_of
from tests.grading.replaying import first_unsound

POINTING = Puzzle(EXAMPLES["pointing"][0])
NEARLY_THERE = "61..38......19..74..2......37......6..1...7..8......21......8..16..57......84..97"


class Player:
    """Has pencilled in all that the clues allow, and rubs out only what a hint removes."""

    def __init__(self, puzzle):
        self.puzzle, variant = puzzle, puzzle.variant
        self.names = [variant.cell_name(cell) for cell in range(variant.cells)]
        self.digits = dict(zip(self.names, self.numbers(factory.solve(puzzle)), strict=True))
        clues = self.numbers(puzzle.clues)
        self.entries = {}
        self.marks = {
            name: set(range(1, puzzle.size + 1))
            for name, clue in zip(self.names, clues, strict=True)
            if not clue
        }
        for house in (*puzzle.houses, *puzzle.layout.cages):
            for cell in house.cells:
                seen = {clues[other] for other in house.cells}
                self.marks.get(self.names[cell], set()).difference_update(seen)

    def numbers(self, board):
        return [self.puzzle.variant.symbols.find(symbol) + 1 for symbol in board]

    def ask(self):
        return factory.hint(self.puzzle, self.entries, self.marks)

    def take(self, step):
        self.entries |= {one["cell"]: one["digit"] for one in step.placements}
        for one in step.removals:
            self.marks[one["cell"]].remove(one["digit"])

    def follow(self):
        while step := self.ask().step:
            yield step
            self.take(step)


@pytest.mark.parametrize(
    "kind",
    [
        *KINDS,
        "6 thermo",
        "6 kropki",
        "6 anti-king",
        "unique-rectangle",
        "bug",
        "x-cycle",
        "dynamic-chain",
    ],
)
def test_each_hint_has_sound_steps_of_which_the_last_places_a_digit(kind):
    player = Player(Puzzle(EXAMPLES[kind][0]) if kind in EXAMPLES else puzzles_of(kind)[0])
    path = []
    while steps := (advice := player.ask()).steps:
        assert advice.step == steps[0]
        assert [bool(step.placements) for step in steps] == [False] * (len(steps) - 1) + [True]
        for step in steps:
            player.take(step)
        path += steps
    assert advice == (None, [], True, None)
    assert first_unsound(player.puzzle, path) is None
    assert max(step.rating for step in path) >= factory.grade(player.puzzle).rating


def test_a_cell_that_the_marks_leave_one_digit_comes_first():
    player = Player(Puzzle(NEARLY_THERE))
    player.entries = {"r2c2": 8, "r6c3": 6, "r8c3": 8, "r8c4": 9}
    assert factory.hint(player.puzzle, player.entries).step.technique == "direct-hidden-pair"
    (step,) = player.ask().steps
    assert step.technique == "naked-single"
    assert step.placements[0]["digit"] == player.digits[step.cells[0]]


@pytest.mark.parametrize("kind", ["9 classic", "9 windoku", "9 jigsaw", "9 killer"])
def test_every_hint_is_true_and_new_wherever_the_player_has_wandered(kind):
    chance = random.Random(1)
    for puzzle in puzzles_of(kind):
        player = Player(puzzle)
        for name in chance.sample(sorted(player.marks), 25):
            player.marks[name] -= {chance.randint(1, 9)} - {player.digits[name]}
        player.entries = {name: player.digits[name] for name in chance.sample([*player.marks], 2)}
        for step in player.follow():
            assert all(player.digits[it["cell"]] == it["digit"] for it in step.placements)
            assert all(player.digits[it["cell"]] != it["digit"] for it in step.removals)
        assert player.ask().solved


def test_a_removal_comes_again_only_until_the_marks_show_it():
    player = Player(POINTING)
    step = next(step for step in player.follow() if step.removals)
    assert factory.hint(POINTING, player.entries).step == step
    player.take(step)
    few_marks = {one["cell"]: player.marks[one["cell"]] for one in step.removals}
    assert factory.hint(POINTING, player.entries, few_marks).step == player.ask().step != step


def test_wrong_entries_and_lost_candidates_are_the_mistakes():
    player = Player(POINTING)
    entered, rubbed = [name for name, marks in player.marks.items() if len(marks) > 1][:2]
    player.entries[entered] = min(player.marks[entered] - {player.digits[entered]})
    assert player.ask() == (None, [entered], False, None)
    player.marks[rubbed].remove(player.digits[rubbed])
    assert player.ask().mistakes == [entered, rubbed]
    assert factory.hint(POINTING, candidates={rubbed: player.marks[rubbed]}).mistakes == [rubbed]


def test_an_entry_that_clashes_or_covers_a_clue_is_a_mistake_and_no_error():
    assert POINTING.clues.startswith(".32")
    assert factory.hint(POINTING, {"r1c1": 3, "r1c2": 3, "r1c3": 9}).mistakes == ["r1c1", "r1c3"]


def test_marks_that_show_a_digits_places_in_a_box_are_no_mistakes():
    player, notes = Player(POINTING), {}
    for box in POINTING.houses[:9]:
        for digit in range(1, 10):
            names = (player.names[cell] for cell in box.cells)
            places = [name for name in names if digit in player.marks.get(name, ())]
            for name in places if len(places) == 2 else ():
                notes.setdefault(name, set()).add(digit)
    assert any(player.digits[name] not in digits for name, digits in notes.items())
    assert factory.hint(POINTING, candidates=notes).step == factory.explain(POINTING)[0]
    home = next(name for name, digits in notes.items() if player.digits[name] in digits)
    notes[home].remove(player.digits[home])
    (misplaced,) = factory.hint(POINTING, candidates=notes).mistakes
    assert player.digits[home] in notes[misplaced]


def test_the_clues_alone_must_have_one_solution():
    with pytest.raises(factory.FactoryError, match="several solutions"):
        factory.hint("." * 81, entries=POINTING.clues)


def test_where_no_technique_applies_a_cell_is_revealed(little_effort):
    player = Player(Puzzle(NESTED))
    list(player.follow())
    step, mistakes, solved, reveal = player.ask()
    assert (step, mistakes, solved) == (None, [], False)
    assert reveal["digit"] == player.digits[reveal["cell"]]
    assert reveal["cell"] not in player.entries

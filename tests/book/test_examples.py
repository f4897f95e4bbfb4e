"""The worked example of each rule."""

import pytest

from factory.book.chapter import COLUMNS, Entry
from factory.book.examples import disguised, example_like, moves_of, worked_move
from factory.dataset.reader import Dataset
from tests.book.rules import check_solved
from tests.drawing.samples import MODERN, modern


def is_sound(puzzle, grid):
    """Whether the filled cells keep every rule."""
    houses = ([grid[cell] for cell in house.cells if grid[cell] != "."] for house in puzzle.houses)
    return all(len({*digits}) == len(digits) for digits in houses) and not puzzle.breaches(grid)


def check_moves(puzzle, solution):
    moves = list(moves_of(puzzle, solution))
    assert worked_move(puzzle, solution) in moves
    for move in moves:
        check_move(puzzle, solution, move)


def check_move(puzzle, solution, move):
    """What the page says is true: the lines leave two digits, and only the rule refuses one."""
    assert all(clue in (".", digit) for clue, digit in zip(move.clues, solution, strict=True))
    left = {*puzzle.variant.symbols} - {move.clues[cell] for cell in move.lines}
    assert move.clues[move.cell] == "." and left == {move.wrong, solution[move.cell]}
    boxes = [house for house in puzzle.houses if house.kind == "box" and move.cell in house.cells]
    assert move.wrong not in {move.clues[cell] for box in boxes for cell in box.cells}
    grid = list(move.clues)
    grid[move.cell] = move.wrong
    gaps = [cell for cell in move.reason if grid[cell] == "."]
    for cell in gaps:  # a line's last cell, which has no choice
        assert len(gaps) == 1 and len(move.reason) == puzzle.size
        grid[cell] = solution[move.cell]
    assert is_sound(puzzle, move.clues) and not is_sound(puzzle, "".join(grid))


@pytest.mark.parametrize("rule", MODERN)
def test_each_constraint_has_a_move_that_needs_it(rule):
    puzzle, solution = disguised(*modern(rule))
    assert is_sound(puzzle, solution)
    check_moves(puzzle, solution)


def test_an_example_is_no_answer_of_the_book_and_has_a_move_unless_it_is_plain(mixed):
    for entry in map(Entry.of, Dataset(mixed).table(COLUMNS).to_pylist()[::3]):
        puzzle, solution = disguised(entry.puzzle, entry.solution)
        check_solved(puzzle, solution)
        assert solution != entry.solution or puzzle.size == 4  # which has so few grids
        if puzzle.variant.rules:
            check_moves(puzzle, solution)
        else:
            assert worked_move(puzzle, solution) is None


@pytest.mark.parametrize("rule", ["arrow", "kropki-pairs"])
def test_an_example_whose_digits_cannot_change_is_a_new_puzzle(rule):
    printed, answer = modern(rule)
    puzzle, solution = example_like(printed, answer)
    assert puzzle.variant == printed.variant and solution not in (answer, answer[::-1])
    assert is_sound(puzzle, solution)
    check_moves(puzzle, solution)

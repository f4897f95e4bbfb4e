"""What to tell a player who is part of the way through a puzzle.

Entries are never taken for clues, so the puzzle keeps its one solution whatever has been entered,
and the techniques that rest on that stay sound: the cells that they would swap are all open.

Players keep pencil marks in two ways, and neither need be complete or up to date. Marks *by cell*
list all that a cell may hold. Marks *by box* show all of a digit's places in a box. In both, what
has no marks is open to everything, and a mark that a clue or an entry rules out is passed over.
"""

from collections.abc import Sequence
from typing import NamedTuple

from factory.grading.finding import Singles, findings
from factory.grading.pruning import Found, is_placement, pruned
from factory.grading.singles import Board
from factory.grading.wording.houses import peers
from factory.grading.wording.steps import steps_of
from factory.grading.wording.voice import Style, voice_for
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.step import Json, Step
from factory.puzzle.variant import BLANK, SYMBOLS

Marks = list[set[int]]  # [cell]


class _Answer(NamedTuple):
    step: Step | None
    mistakes: list[str]  # the cells whose entry, or whose lost candidate, contradicts the solution
    solved: bool = False
    reveal: Json | None = None  # a cell and its digit, where no technique leads to one


class Advice(_Answer):
    """At most one of `step`, `mistakes` and `reveal` is set, and none if the grid is `solved`.

    `steps` is no field, because the documented tuple unpacks into four.
    """

    steps: Sequence[Step] = ()  # from `step` on, those that lead to the next digit


class _Reading(NamedTuple):
    """The candidates that the marks leave, if they are kept in one way, and where that is wrong."""

    candidates: Marks
    mistakes: set[int]


def advise(position: Position, solution: str, language: str, effort: str) -> Advice:
    """Find the player's mistakes, or else the steps to their next digit."""
    puzzle, name = position.puzzle, position.puzzle.variant.cell_name
    voice = voice_for(puzzle, Style(language))
    entered = position.entries or puzzle.clues
    wrong = {cell for cell, entry in enumerate(entered) if entry not in (BLANK, solution[cell])}
    filled = "".join(
        clue if entry == BLANK else digit
        for clue, entry, digit in zip(puzzle.clues, entered, solution, strict=True)
    )
    digits = [SYMBOLS.index(symbol) + 1 for symbol in solution]
    candidates, mistakes = _read_marks(position, _allowed(puzzle, filled), digits)
    if wrong or mistakes:
        return Advice(None, [name(cell) for cell in sorted(wrong | mistakes)])
    if BLANK not in filled:
        return Advice(None, [], solved=True)
    pairs = zip(puzzle.clues, filled, strict=True)
    entries = "".join(digit if clue == BLANK else BLANK for clue, digit in pairs)
    start = Position(puzzle, entries, tuple(map(frozenset, candidates)))
    if route := _to_next_digit(start, solution, effort, position.candidates or ()):
        steps = list(steps_of(route, voice))
        advice = Advice(steps[0], [])
        advice.steps = steps
        return advice
    _, cell = min((len(marks), cell) for cell, marks in enumerate(candidates) if marks)
    return Advice(None, [], reveal={"cell": name(cell), "digit": digits[cell]})


def _to_next_digit(
    start: Position, solution: str, effort: str, own_marks: Sequence[frozenset[int]]
) -> Sequence[Found]:
    """The steps that the next digit needs. A cell that the player has marked down to one is it."""
    board = Board(start)
    lone = (cell for cell, own in enumerate(own_marks) if own and len(board.marks[cell]) == 1)
    if singles := [it for cell in lone if (it := board.single(cell, *board.marks[cell]))]:
        return [board.finding(min(singles))]
    route: list[Found] = []
    for found in findings(start, solution, effort):
        route.append(found.unpack(0) if isinstance(found, Singles) else found)
        if is_placement(found):
            return pruned(route, is_whole=False)
    return []


def _allowed(puzzle: Puzzle, filled: str) -> Marks:
    """For each open cell, the digits that it does not see."""
    every, digits = {*range(1, puzzle.size + 1)}, [SYMBOLS.find(symbol) + 1 for symbol in filled]
    return [
        set() if digit else every - {digits[peer] for peer in peers(puzzle, cell)}
        for cell, digit in enumerate(digits)
    ]


def _read_marks(position: Position, allowed: Marks, digits: list[int]) -> _Reading:
    """By cell, unless some cells have no marks and by box they make fewer mistakes."""
    if not position.candidates:
        return _Reading(allowed, set())
    marks = [
        set(own if left else ()) for own, left in zip(position.candidates, allowed, strict=True)
    ]
    readings = [_by_cell(marks, allowed, digits)]
    if any(left and not own for own, left in zip(marks, allowed, strict=True)):
        readings.append(_by_box(position.puzzle, marks, allowed, digits))
    return min(readings, key=lambda reading: len(reading.mistakes))


def _by_cell(marks: Marks, allowed: Marks, digits: list[int]) -> _Reading:
    candidates = [left & own if own else left for own, left in zip(marks, allowed, strict=True)]
    lost = {cell for cell, own in enumerate(marks) if own and digits[cell] not in own}
    return _Reading(candidates, lost)


def _by_box(puzzle: Puzzle, marks: Marks, allowed: Marks, digits: list[int]) -> _Reading:
    """A mistake is shown at the misplaced marks, so as not to give the digit's place away."""
    candidates, mistakes = [set(left) for left in allowed], set()
    for box in (house.cells for house in puzzle.houses if house.kind in ("box", "region")):
        for home in box:
            digit = digits[home]
            places = {cell for cell in box if digit in marks[cell]}
            is_entered = not allowed[home] and puzzle.clues[home] == BLANK
            if home in places:
                for cell in {*box} - places:
                    candidates[cell].discard(digit)
            elif not is_entered:
                mistakes |= places
    return _Reading(candidates, mistakes)

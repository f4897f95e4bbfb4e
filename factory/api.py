"""The public functions that answer for given puzzles. Each imports only what it needs.

A puzzle is a `Puzzle`, a string in any notation, a list of cells or of rows, or a dataset's row.
"""

import numbers
import os
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from factory.engine import solving
from factory.engine.general.solver import UNDECIDED
from factory.errors import FactoryError
from factory.pipeline.answers import grade_records, solve_records
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.stack import Digits, Puzzles, to_digits, to_texts
from factory.puzzle.symmetry import has_symmetry
from factory.puzzle.variant import CLASSIC
from factory.reading.play import with_play
from factory.reading.record import Record, parse_position, parse_puzzle
from factory.reading.shapes import is_row, shaped_like

if TYPE_CHECKING:
    import pandas as pd

    from factory.engine.checking import Check
    from factory.grading.advice import Advice
    from factory.grading.grader import Grade
    from factory.puzzle.step import Step

Rows = Sequence[Any]
Given = str | Puzzle | Rows | Mapping[str, Any]
Effort = Literal["normal", "full"]


@overload
def solve(puzzle: str | Puzzle | Mapping[str, Any], *, effort: Effort = "normal") -> str: ...
@overload
def solve(puzzle: Rows, *, effort: Effort = "normal") -> Any: ...
def solve(puzzle: Given, *, effort: Effort = "normal") -> Any:
    """The one solution: a string, or for a list or an array the same shape.

    With none or several, raises FactoryError.
    """
    parsed = parse_puzzle(puzzle)
    return shaped_like(puzzle, _solution(parsed, effort), parsed.variant)


def count_solutions(puzzle: Given, limit: int = 2, *, effort: Effort = "normal") -> int:
    """The number of solutions, counting no further than `limit`."""
    if not isinstance(limit, numbers.Integral) or limit < 1:
        raise FactoryError(f"limit: {limit!r} is not a whole number from 1 up")
    (count,) = solving.solve_all(Puzzles.of([parse_puzzle(puzzle)]), int(limit), effort).counts
    if count == UNDECIDED:
        raise FactoryError(solving.UNDECIDED_REASON)
    return int(count)


def grade(puzzle: Given, *, effort: Effort = "normal") -> "Grade":
    """The rating, level, techniques and time of a puzzle that has exactly one solution."""
    from factory.grading import grader

    (result,) = grader.grade_all(*_solved(parse_puzzle(puzzle), effort), effort=effort)
    assert result is not None  # only a filter refuses a puzzle
    return result


def grade_all(
    puzzles: "Iterable[Given] | pd.DataFrame | str | os.PathLike[str]",
    *,
    size: int | None = None,
    variant: str | None = None,
    effort: Effort = "normal",
    workers: int | None = None,
) -> "pd.DataFrame":
    """A row for each puzzle of a list, a table or a file, with `status` and the dataset's columns.

    A puzzle without exactly one solution has a `reason` in place of a grade. The rows keep the
    index of a Series or a DataFrame.
    """
    import pandas as pd
    import pyarrow as pa

    from factory.dataset.columns import PUZZLE_COLUMNS
    from factory.dataset.reader import to_frame
    from factory.dataset.schema import SCHEMA
    from factory.reading.reader import read_records

    answers = list(grade_records(read_records(puzzles, size, variant), workers, effort))
    columns = [("status", pa.string()), *map(SCHEMA.field, PUZZLE_COLUMNS), ("reason", pa.string())]
    frame = to_frame(pa.Table.from_pylist(answers, pa.schema(columns)))
    if isinstance(puzzles, pd.Series | pd.DataFrame) and len(puzzles) == len(frame):
        frame.index = puzzles.index
    return frame


def explain(
    puzzle: Given, *, language: str = "en", effort: Effort = "normal", every_step: bool = False
) -> "list[Step]":
    """The steps that solve a puzzle: those of the grader's that later ones need, or every step."""
    from factory.grading.explain import explain_path

    parsed = parse_puzzle(puzzle)
    return explain_path(parsed, _solution(parsed, effort), language, effort, every_step=every_step)


def hint(
    puzzle: Given,
    entries: Any = None,
    candidates: Any = None,
    *,
    language: str = "en",
    effort: Effort = "normal",
) -> "Advice":
    """The `steps` to a player's next digit, of which `step` is the first, or else the `mistakes`.

    `entries` is a grid of the player's digits, with or without the clues, and `candidates` has
    the pencil marks of each cell. Either may be a dict, such as `{"r4c2": [3, 7]}`.
    """
    from factory.grading.advice import advise

    position = with_play(parse_position(puzzle), entries, candidates)
    return advise(position, _solution(position.puzzle, effort), language, effort)


def check(puzzle: Given, *, effort: Effort = "normal") -> "Check":
    """A setter's check of a puzzle with any number of solutions, which `status` tells.

    With one there is `spare`, with several `candidates` and `add`, and with none `conflict`.
    """
    from factory.engine.checking import check_puzzle

    return check_puzzle(parse_puzzle(puzzle), effort)


def puzzle_id(puzzle: Given) -> str:
    """The `id` that a dataset gives a puzzle with one solution, and all its equivalents."""
    return solving.puzzle_ids(*_solved(parse_puzzle(puzzle)))[0]


def minlex(puzzle: Given) -> str:
    """The least string among a classic 9x9 puzzle's equivalents, with `.` lowest."""
    from factory.engine.classic.minlex import minlex_forms

    position = parse_position(puzzle)
    if (kind := position.puzzle.variant) != CLASSIC:
        raise FactoryError(f"minlex is for {CLASSIC} puzzles; puzzle_id can name a {kind} one")
    if clash := Record.of(position).reason:
        raise FactoryError(clash)
    return to_texts(minlex_forms(to_digits([position.puzzle.clues])))[0]


@overload
def minimise(puzzle: str, seed: int | None = None, *, symmetry: str = "none") -> str: ...
@overload
def minimise(puzzle: Puzzle, seed: int | None = None, *, symmetry: str = "none") -> Puzzle: ...
@overload
def minimise(puzzle: Given, seed: int | None = None, *, symmetry: str = "none") -> Any: ...
def minimise(puzzle: Given, seed: int | None = None, *, symmetry: str = "none") -> Any:
    """A minimal puzzle that has some of this one's clues, chosen at random.

    With a `symmetry`, which the clues must have, they go an orbit at a time and so keep it.
    """
    from factory.puzzle.filters import Filters

    parsed = parse_puzzle(puzzle)
    symmetry, *more = Filters.parse({"symmetry": symmetry or "none"}).symmetry
    if more:
        raise FactoryError("symmetry: give only one")
    if not has_symmetry(parsed.clues, symmetry, parsed.variant):
        raise FactoryError(f"symmetry: the clues do not have the symmetry {symmetry}")
    (thinned,) = solving.minimise(_solved(parsed)[0], _chance(seed), symmetry)
    return _in_the_form_of(puzzle, thinned)


@overload
def disguise(puzzle: str, seed: int | None = None) -> str: ...
@overload
def disguise(puzzle: Puzzle, seed: int | None = None) -> Puzzle: ...
@overload
def disguise(puzzle: Given, seed: int | None = None) -> Any: ...
def disguise(puzzle: Given, seed: int | None = None) -> Any:
    """A random equivalent: relabelled, turned and shuffled in the ways that its rules allow."""
    from factory.puzzle import moves

    return _in_the_form_of(puzzle, moves.disguise(parse_puzzle(puzzle), _chance(seed)))


def _solved(puzzle: Puzzle, effort: str = "normal") -> tuple[Puzzles, Digits]:
    """A stack of the one puzzle, and of its one solution."""
    stack = Puzzles.of([puzzle])
    solved = solving.solve_all(stack, effort=effort)
    if solved.counts[0] == UNDECIDED:
        raise FactoryError(solving.UNDECIDED_REASON)
    if solved.counts[0] != 1:
        (answer,) = solve_records([Record.of(Position(puzzle))], effort)
        raise FactoryError(answer["reason"])
    return stack, solved.first


def _solution(puzzle: Puzzle, effort: str) -> str:
    return to_texts(_solved(puzzle, effort)[1])[0]


def _chance(seed: int | None) -> random.Random:
    if seed is not None and not isinstance(seed, numbers.Integral):
        raise FactoryError(f"seed: {seed!r} is not a whole number")
    return random.Random(None if seed is None else int(seed))


def _in_the_form_of(given: Given, puzzle: Puzzle) -> Any:
    """A string gets a string, with the kind if there are rules; a row of a table gets a Puzzle."""
    if isinstance(given, str):
        return str(puzzle) if puzzle.variant.rules else puzzle.clues
    if isinstance(given, Puzzle) or is_row(given):
        return puzzle
    return shaped_like(given, puzzle.clues, puzzle.variant)

"""Checking stored rows afresh. Workers run this, so it takes plain lists."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np

from factory.dataset.columns import KIND_COLUMNS, Columns
from factory.engine.made import Made
from factory.engine.solving import solve_all
from factory.errors import FactoryError
from factory.grading.grader import Grade, grade_all
from factory.pipeline.inspection import Sample
from factory.pipeline.rows import describe_graded, symmetries_held
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.scale import BEYOND_LADDER
from factory.puzzle.stack import Digits, Puzzles, by_kind, to_texts

Row = dict[str, Any]

_NESTED = "nested-chain"
_OPENING = ("pearl", "diamond")
_GRADE = tuple(field.name for field in fields(Grade))


class Findings(NamedTuple):
    faults: list[tuple[int, str]]  # a row's place, and what is wrong with it
    ids: dict[int, str]  # the true id of each row that has one solution


def check_rows(sample: Sample) -> Findings:
    """Work out every column again from the puzzle."""
    found, stored = Findings([], {}), _rows(sample.columns)
    puzzles = {}
    for place, row in enumerate(stored):
        try:
            puzzles[place] = Puzzle.of(row["puzzle"] or "", *(row[name] for name in KIND_COLUMNS))
        except FactoryError as error:
            found.faults.append((place, f"the puzzle is malformed: {error}"))
    for members, stack in by_kind(list(puzzles.values())):
        _check_stack(stack, np.array(list(puzzles))[members], stored, sample, found)
    return Findings(sorted(found.faults), dict(sorted(found.ids.items())))


def _rows(columns: Columns) -> list[Row]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _check_stack(
    stack: Puzzles, places: np.ndarray, stored: list[Row], sample: Sample, found: Findings
) -> None:
    solved = solve_all(stack, effort="full")  # each was decided once
    for place, count in zip(places.tolist(), solved.counts, strict=True):
        if count != 1:
            cause = "several solutions" if count else "no solution"
            found.faults.append((place, f"the puzzle has {cause}"))
    unique = solved.counts == 1
    stack, solutions, kept = stack[unique], solved.first[unique], places[unique].tolist()
    grades = _regrade(stack, solutions, [stored[place] for place in kept])
    held = symmetries_held(stack)
    found.faults.extend((kept[index], fault) for index, fault in _breaches(stack, solutions))
    for index, truth in enumerate(_rows(describe_graded(Made(stack, solutions, grades)))):
        place = kept[index]
        row = stored[place]
        found.ids[place] = truth["id"]
        # A row that was made to order names the symmetry that was asked for, not its richest.
        if sample.made_to_order and row["symmetry"] in held:
            truth["symmetry"] = row["symmetry"]
            if not held[row["symmetry"]][index]:
                found.faults.append(
                    (place, f"the clues do not have the symmetry {row['symmetry']}")
                )
        if place < sample.old_rows:
            truth |= {name: None for name in _OPENING if row[name] is None}
        if not sample.regrade or _stopped_short(row, truth):
            truth |= {name: row[name] for name in _GRADE}
        found.faults.extend((place, fault) for fault in _row_faults(row, truth, sample.orders))


def _breaches(stack: Puzzles, solutions: Digits) -> Iterator[tuple[int, str]]:
    """Hold the solver's solutions against each rule's plain `holds`, which it does not use."""
    for index, puzzle in enumerate(stack if stack.variant.is_modern else ()):
        for broken in puzzle.breaches(to_texts(solutions[index])[0]):
            yield index, f"the solution breaks {broken.text(puzzle.board)}"


def _regrade(stack: Puzzles, solutions: Digits, rows: list[Row]) -> list[Grade | None]:
    """Grade again, with full effort where a row claims a rating past the usual budget."""
    grades = grade_all(stack, solutions)
    for index, (grade, row) in enumerate(zip(grades, rows, strict=True)):
        if grade and grade.rating is None and row["rating"] is not None:
            (grades[index],) = grade_all(stack[[index]], solutions[[index]], effort="full")
    return grades


def _stopped_short(row: Row, truth: Row) -> bool:
    """Whether the row is right for a ladder that ends below nested chains, as it once did."""
    unrated = (row["hardest"], row["level"], row["rating"], row["depth"], row["minutes"])
    return (
        unrated == (BEYOND_LADDER, truth["level"], None, None, None)
        and _NESTED in truth["techniques"]
        and set(row["techniques"] or ()) <= set(truth["techniques"])
        and row["steps"] in range(truth["steps"] + 1)
        and all(row[name] in (None, truth[name]) for name in _OPENING)
    )


def _row_faults(row: Row, truth: Row, orders: frozenset[str]) -> Iterator[str]:
    if row["order"] not in orders:
        yield f"order is {row['order']!r}, which the file's footer does not name"
    if row["batch"] is None or row["batch"] < 0:
        yield f"batch is {row['batch']}"
    for name, value in truth.items():
        if row[name] != value:
            yield f"{name} is {row[name]!r}, but should be {value!r}"

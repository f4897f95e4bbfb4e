"""What one constraint, or one ban, demands of its cells, in its rule's own words.

The phrase stands with the rule's others in `factory.phrases`. Its key is `law-WORD`, or
`law-WORD-n` if the constraint bears a number. It may use these slots, and the type's `figures`:

cells, first_cell, last_cell  as the constraint lists them. A ban's first is its centre
other_cells, inner_cells      all but the first; and all but the two ends
number, size                  the constraint's number, and the highest digit
houses                        the house, if the cells are one
sides                         if it is made of sums, those that it equates, such as `r1c2 + r1c3`
"""

from collections.abc import Collection
from typing import Any

from factory.phrases.phrasebook import Phrase, say
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import type_of
from factory.puzzle.rules.board import Cells
from factory.puzzle.rules.parts import Pair, Part, Sum
from factory.puzzle.rules.rule import Constraint


def law(puzzle: Puzzle, constraint: Constraint) -> Phrase:
    """A clause such as `the arrow requires r1c2 + r1c3 = r1c1`. A ban has its rule's name."""
    kind, number, cells = constraint
    slots: dict[str, Any] = {
        "cells": cells,
        "first_cell": cells[0],
        "last_cell": cells[-1],
        "other_cells": cells[1:],
        "inner_cells": cells[1:-1],
        "number": number,
        "size": puzzle.size,
    }
    if not is_ban(puzzle, constraint):
        slots |= type_of(kind).figures(constraint, puzzle.variant.board(puzzle.layout.regions))
        slots["sides"] = [say("side", cells=side) for side in sides_of(puzzle, constraint)]
        slots["houses"] = [at for at, it in enumerate(puzzle.houses) if {*it.cells} == {*cells}]
    return Phrase(f"law-{kind}" if number is None else f"law-{kind}-n", slots)


def is_ban(puzzle: Puzzle, constraint: Constraint) -> bool:
    return constraint.kind in puzzle.variant.bans


def parts_of(puzzle: Puzzle, constraint: Constraint) -> list[Part]:
    board = puzzle.variant.board(puzzle.layout.regions)
    return list(type_of(constraint.kind).lower(constraint, board))


def cut(puzzle: Puzzle, constraint: Constraint, cells: Collection[int]) -> Constraint:
    """Of a ban or a chain of pairs, just these cells. Anything else stays whole."""
    if is_ban(puzzle, constraint):
        centre, *near = constraint.cells
        return constraint._replace(cells=(centre, *(cell for cell in near if cell in cells)))
    parts = parts_of(puzzle, constraint)
    if not all(isinstance(part, Pair) for part in parts):
        return constraint
    kept = (cell for part in parts if {*part.cells} <= {*cells} for cell in part.cells)
    return constraint._replace(cells=tuple(dict.fromkeys(kept)))


def sides_of(puzzle: Puzzle, constraint: Constraint) -> list[Cells]:
    """The groups of cells whose totals a constraint's sums speak of."""
    sums = (part for part in parts_of(puzzle, constraint) if isinstance(part, Sum))
    cuts = ((part.cells, len(part.cells) - part.subtracted) for part in sums)
    sides = {side: None for cells, at in cuts for side in (cells[:at], cells[at:]) if side}
    return sorted(sides, key=lambda side: constraint.cells.index(side[-1]) or len(constraint.cells))

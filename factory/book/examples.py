"""The example that teaches a kind: a puzzle in disguise, and one move that needs its rule.

No rule is known here by name. A move is found by putting a wrong digit into the finished grid, and
asking the puzzle what that breaks.
"""

from collections.abc import Iterator
from typing import NamedTuple

from factory.puzzle.moves import mirrored_layout, moved_layout
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import type_of
from factory.puzzle.rules.rule import Labels
from factory.puzzle.variant import BLANK, Cells, House

_CLEAREST = 4  # cells in a constraint: enough to show its rule, and few enough to check at a glance


class Move(NamedTuple):
    """A cell's row and column leave it two symbols, and the kind's rule refuses one of them."""

    clues: str  # the puzzle's, with those others that the move needs
    cell: int
    wrong: str
    lines: Cells  # the row and the column
    reason: Cells  # the cells of a constraint, or else the one cell that refuses it
    is_drawn: bool  # whether the reason is a constraint


def disguised(puzzle: Puzzle, solution: str) -> tuple[Puzzle, str]:
    """Upside down, which keeps every rule, and with its digits reversed if its rules allow."""
    kind, clues, solution = puzzle.variant, puzzle.clues[::-1], solution[::-1]
    layout = moved_layout(puzzle.layout, tuple(reversed(range(kind.cells))))
    if kind.labels >= Labels.MIRRORED:
        reverse = str.maketrans(kind.symbols, kind.symbols[::-1])
        clues, solution = clues.translate(reverse), solution.translate(reverse)
        layout = mirrored_layout(layout, kind.size)
    usual = tuple(type_of(one.kind).normal(one) for one in layout.constraints)
    return Puzzle(clues, kind, layout._replace(constraints=usual)), solution


def worked_move(puzzle: Puzzle, solution: str) -> Move | None:
    """The clearest one, with the fewest clues added. Plain Sudoku has none."""

    def obscurity(move: Move) -> tuple[bool, int, int]:
        return not move.is_drawn, abs(len(move.reason) - _CLEAREST), -move.clues.count(BLANK)

    blanks = [cell for cell, clue in enumerate(puzzle.clues) if clue == BLANK]
    moves = (move for cell in blanks for move in _moves_at(puzzle, solution, cell))
    return min(moves, key=obscurity, default=None) if puzzle.variant.rules else None


def _moves_at(puzzle: Puzzle, solution: str, cell: int) -> Iterator[Move]:
    houses = [house for house in puzzle.houses if cell in house.cells]
    lines = [next(house for house in houses if house.kind == kind) for kind in ("row", "column")]
    plain = [*lines, *(house for house in houses if house.kind == "box")]
    # Houses that a rule only implies, such as those between shaded windows, would teach nothing.
    is_shaded = any(house.shaded for house in puzzle.houses)
    added = [house for house in houses if house not in plain and house.shaded == is_shaded]
    in_lines = (*lines[0].cells, *lines[1].cells)
    givens = {at for at, clue in enumerate(puzzle.clues) if clue != BLANK}
    for wrong in puzzle.variant.symbols.replace(solution[cell], ""):
        empty = {cell, *(_place_of(wrong, house, solution) for house in plain)}
        if empty & givens:
            continue
        for reason, is_drawn in _refusals(puzzle, solution, cell, wrong, lines, added):
            shown = givens | {*reason} - empty
            seen = {solution[cell], wrong, *(solution[at] for at in in_lines if at in shown)}
            shown |= {*{solution[at]: at for at in in_lines if solution[at] not in seen}.values()}
            gaps = 2 if any({*reason} == {*line.cells} for line in lines) else is_drawn
            if len(empty.intersection(reason)) == gaps:
                clues = "".join(one if at in shown else BLANK for at, one in enumerate(solution))
                yield Move(clues, cell, wrong, in_lines, reason, is_drawn)


def _refusals(
    puzzle: Puzzle, solution: str, cell: int, wrong: str, lines: list[House], added: list[House]
) -> Iterator[tuple[Cells, bool]]:
    """The reasons why a cell cannot hold a symbol, and whether each is a drawn constraint."""
    yield from (((_place_of(wrong, house, solution),), False) for house in added)
    drawn = puzzle.layout.drawn
    for line in lines if drawn or puzzle.variant.bans else ():
        # A number outside needs its whole line sound, so the two symbols change places.
        grid, other = list(solution), _place_of(wrong, line, solution)
        grid[cell], grid[other] = wrong, solution[cell]
        for breach in puzzle.breaches("".join(grid)):
            if cell in breach.cells and (
                other not in breach.cells or {*breach.cells} == {*line.cells}
            ):
                is_drawn = breach in drawn
                yield tuple(at for at in breach.cells if is_drawn or at != cell), is_drawn


def _place_of(symbol: str, house: House, solution: str) -> int:
    return next(cell for cell in house.cells if solution[cell] == symbol)

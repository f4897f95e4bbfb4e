"""The example that teaches a kind: a puzzle that spoils none, and one move that needs its rule.

No rule is known here by name. A move is found by putting a wrong digit into the finished grid, and
asking the puzzle what that breaks.
"""

from collections.abc import Iterator
from typing import NamedTuple

from factory.compiled.rng import new_stream
from factory.engine import making
from factory.puzzle.moves import mirrored_layout, moved_layout
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import type_of
from factory.puzzle.rules.rule import Labels
from factory.puzzle.scale import LEVELS
from factory.puzzle.stack import to_texts
from factory.puzzle.variant import BLANK, Cells, House
from factory.puzzle.wish import Wish

_TRIES = 10
_CLEAREST = 4  # cells in a constraint: enough to show its rule, and few enough to check at a glance


class Move(NamedTuple):
    """A cell's row and column leave it two symbols, and the kind's rule refuses one of them."""

    clues: str  # the puzzle's, with those others that the move needs
    cell: int
    wrong: str
    lines: Cells  # the row and the column
    reason: Cells  # the cells of a constraint, or else the one cell that refuses it
    is_drawn: bool  # whether the reason is a constraint


def example_like(puzzle: Puzzle, solution: str) -> tuple[Puzzle, str]:
    """This one in disguise or, since a turn alone would give its answer away, a new one."""
    wish = Wish(puzzle.variant, ratings=(0, LEVELS["easy"].highest))
    if puzzle.variant.labels == Labels.FIXED and not making.why_impossible(wish):
        for turn in range(_TRIES):
            made = making.make(new_stream("example", turn), 2, wish)
            for example in zip(made.puzzles, to_texts(made.solutions), strict=True):
                return example
    return disguised(puzzle, solution)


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

    return min(moves_of(puzzle, solution), key=obscurity, default=None)


def moves_of(puzzle: Puzzle, solution: str) -> Iterator[Move]:
    for cell, clue in enumerate(puzzle.clues):
        if clue == BLANK and puzzle.variant.rules:
            yield from _moves_at(puzzle, solution, cell)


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
        hidden = {_place_of(wrong, house, solution) for house in plain}  # or they would refuse it
        if hidden & givens:
            continue
        reasons = [((_place_of(wrong, house, solution),), False) for house in added]
        for reason, is_drawn in (*reasons, *_breaches(puzzle, solution, cell, wrong, lines)):
            if hidden.intersection(reason) and not _is_one_of(reason, lines):
                continue
            shown = (givens | {*reason}) - hidden - {cell}
            seen = {solution[cell], wrong, *(solution[at] for at in in_lines if at in shown)}
            shown |= {*{solution[at]: at for at in in_lines if solution[at] not in seen}.values()}
            clues = "".join(one if at in shown else BLANK for at, one in enumerate(solution))
            yield Move(clues, cell, wrong, in_lines, reason, is_drawn)


def _breaches(
    puzzle: Puzzle, solution: str, cell: int, wrong: str, lines: list[House]
) -> Iterator[tuple[Cells, bool]]:
    """The constraints that a wrong symbol would break, and the neighbours that would refuse it.

    A number outside reads a whole line, so there the wrong symbol and the right one change places.
    """
    drawn = puzzle.layout.drawn
    for line in lines if drawn or puzzle.variant.bans else ():
        grid, other = list(solution), _place_of(wrong, line, solution)
        grid[cell], grid[other] = wrong, solution[cell]
        for breach in puzzle.breaches("".join(grid)):
            cells, is_drawn = breach.cells, breach in drawn
            if cell in cells and (other in cells) == _is_one_of(cells, lines):
                yield tuple(at for at in cells if is_drawn or at != cell), is_drawn


def _is_one_of(cells: Cells, lines: list[House]) -> bool:
    return any({*cells} == {*line.cells} for line in lines)


def _place_of(symbol: str, house: House, solution: str) -> int:
    return next(cell for cell in house.cells if solution[cell] == symbol)

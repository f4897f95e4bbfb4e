"""What a rule gives: houses, grids, a ban on neighbours, or types of constraint."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from factory.puzzle.rules.board import Board, Cells, House, Place, Point
from factory.puzzle.rules.canvas import Canvas
from factory.puzzle.rules.glyphs import Glyph
from factory.puzzle.rules.parts import Part, Test

SMALL_SIZES = (4, 6, 8, 9)  # those whose digits fit the tables
ALL = 999  # as a usual number of constraints: one at each site


class Constraint(NamedTuple):
    """One thing drawn on a puzzle, such as a thermometer or a dot."""

    kind: str  # the word of its `ConstraintType`
    number: int | None
    cells: Cells

    def text(self, board: Board) -> str:
        """Such as `cage 15 r1c1 r1c2`."""
        number = [] if self.number is None else [str(self.number)]
        return " ".join([self.kind, *number, *map(board.name, self.cells)])


class FPuzzles(NamedTuple):
    """How f-puzzles and SudokuPad write a type of constraint. `exchange.py` does the rest."""

    key: str = ""  # by default its word, without hyphens
    fields: tuple[str, ...] = ("lines",)  # of each entry
    value: Callable[[int], object] = lambda size: ""  # if all of one size have the same
    is_add_on: bool = False  # a player may not know it, so a drawn copy goes with it
    also: tuple[str, ...] = ()  # other keys that it is read under


class ConstraintType:
    """What the constraints of one kind mean, and how they look. `shapes.py` has the usual bases."""

    word: str
    usual = (10, 5)  # how many a maker draws at 9x9: with no other rule, and with others
    fpuzzles = FPuzzles(fields=("cells", "value"), is_add_on=True)

    def holds(self, digits: Sequence[int], constraint: Constraint, board: Board) -> bool:
        """Whether the digits of its cells, in order, meet it. This is the truth that tests use."""
        return self.number_for(digits) == constraint.number

    def lower(self, constraint: Constraint, board: Board) -> Iterable[Part]:
        """Parts that together say just what `holds` does, of any grid whose houses are sound."""
        raise NotImplementedError

    def glyphs(self, constraint: Constraint, board: Board) -> Iterable[Glyph]:
        """Its picture, bottom layer first."""
        raise NotImplementedError

    def number_for(self, digits: Sequence[int]) -> int | None:
        """The number that a constraint over these digits would bear, if it bears one."""
        return None

    def figures(self, constraint: Constraint, board: Board) -> Mapping[str, object]:
        """Any further numbers that its `law-` phrase names, in the reasons for steps."""
        return {}

    def fault(self, constraint: Constraint, board: Board) -> str | None:
        """Why there can be no such constraint, in words that follow its text."""
        return None if constraint.number is None else "takes no number"

    def normal(self, constraint: Constraint) -> Constraint:
        """The one spelling of all those that mean the same."""
        return constraint._replace(cells=tuple(sorted(constraint.cells)))

    def mirrored(self, constraint: Constraint, size: int) -> Constraint:
        """What it becomes when each digit d turns into size + 1 - d, if its rule allows that."""
        return constraint

    def propose(self, canvas: Canvas, cell: int) -> Constraint | None:
        """One at or near this cell, which the canvas's digits meet and which it has room for."""
        for cells in canvas.shuffled(_sites_by_cell(self, canvas.board)[cell]):
            found = self.fitted(canvas, cells)
            if found and canvas.taken.isdisjoint(self.spots(cells, canvas.board)):
                return found
        return None

    def fitted(self, canvas: Canvas, cells: Cells) -> Constraint | None:
        """The one on these cells that the canvas's digits meet, if there is one."""
        if canvas.wanted and canvas.wanted.isdisjoint(cells):
            return None
        digits = canvas.digits_of(cells)
        found = Constraint(self.word, self.number_for(digits), cells)
        return found if self.holds(digits, found, canvas.board) else None

    def sites(self, board: Board) -> Iterable[Cells]:
        """The cells of each one that `propose` may choose."""
        raise NotImplementedError

    def spots(self, cells: Cells, board: Board) -> Iterable[Point]:
        """What one takes up on a `Canvas`."""
        return [board.centre(*cells)]

    def hubs(self, cells: Cells) -> Cells:
        """Those of its cells where another of its kind may start."""
        return ()


@lru_cache(maxsize=64)
def sites_of(kind: ConstraintType, board: Board) -> list[Cells]:
    return list(kind.sites(board))


@lru_cache(maxsize=64)
def _sites_by_cell(kind: ConstraintType, board: Board) -> list[list[Cells]]:
    found: list[list[Cells]] = [[] for _ in board.places]
    for site in sites_of(kind, board):
        for cell in site:
            found[cell].append(site)
    return found


class Ban(NamedTuple):
    """Any two cells that are one of these steps apart pass a test, unless they are marked."""

    steps: tuple[Place, ...]
    test: Test
    unless: tuple[str, ...] = ()  # the words of the constraints that exempt a pair


class Labels(IntEnum):
    """Which changes of its digits turn a puzzle into an equivalent one."""

    FIXED = 0  # none
    MIRRORED = 1  # d to size + 1 - d, with each constraint `mirrored`
    BLIND = 2  # the same, with no other change: so the rule alone never settles a grid
    FREE = 3  # any, since digits are only ever compared for equality


class Rule(NamedTuple):
    """One word of a variant's name."""

    sizes: tuple[int, ...] = SMALL_SIZES
    houses: Callable[[int], Iterable[House]] = lambda size: ()  # those that it adds to each grid
    grids: Mapping[str, Place] | None = None  # the name and top left place of each of several
    needs: str | None = None  # the field of `Layout` that each puzzle fills, besides constraints
    types: tuple[ConstraintType, ...] = ()
    ban: Ban | None = None
    labels: Labels = Labels.FIXED  # of its types and its ban; houses alone leave digits free
    givens: Callable[[int], int] = lambda size: 0  # the fewest, if other digits can change places
    excludes: tuple[str, ...] = ()  # rules that contradict it
    hides: tuple[str, ...] = ()  # rules whose marks a page could not tell from its own, or show too
    aliases: tuple[str, ...] = ()  # what else people call it
    switches: tuple[str, ...] = ()  # in f-puzzles: a true key, or a key and a word in its list
    ipuz: str | None = None  # its kind in that format

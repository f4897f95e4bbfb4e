"""Marks between adjacent cells: dots, X and V, and greater-than signs.

Where all the marks are given, a bare edge says that none would fit.
"""

from collections.abc import Iterable
from operator import gt

from factory.puzzle.rules.board import Board, Cells
from factory.puzzle.rules.glyphs import BLACK, WHITE, Disc, Glyph, Head, Label, shifted
from factory.puzzle.rules.rule import ALL, Ban, Constraint, FPuzzles, Labels, Rule
from factory.puzzle.rules.shapes import ADJACENT, Edge

_DOT, _PATCH = Disc((0, 0), 0.26, WHITE, BLACK), Disc((0, 0), 0.36, WHITE)

# 1 and 2 may have either dot.
_WHITE = Edge("white", lambda a, b: abs(a - b) == 1, (15, 7), _DOT)
_BLACK = Edge("black", lambda a, b: a == 2 * b or b == 2 * a, (10, 5), _DOT._replace(fill=BLACK))
_X = Edge("x", lambda a, b: a + b == 10, (11, 5), _PATCH, Label((0, 0), "X", 0.36))
_V = Edge("v", lambda a, b: a + b == 5, (7, 3), _PATCH, Label((0, 0), "V", 0.36))

_WHITE.fpuzzles = FPuzzles("difference", ("cells",), lambda size: 1)
_BLACK.fpuzzles = FPuzzles("ratio", ("cells",), lambda size: 2)
_X.fpuzzles = FPuzzles("xv", ("cells", "value"), lambda size: "X")
_V.fpuzzles = FPuzzles("xv", ("cells", "value"), lambda size: "V")


class _Greater(Edge):
    """The first cell is the larger, and the sign points at the second."""

    fpuzzles = FPuzzles("inequality", ("cells",), is_add_on=True)

    def normal(self, constraint: Constraint) -> Constraint:
        return constraint

    def mirrored(self, constraint: Constraint, size: int) -> Constraint:
        return constraint._replace(cells=constraint.cells[::-1])

    def sites(self, board: Board) -> Iterable[Cells]:
        """Inside the boxes, as in the newspapers."""
        inner = [it for it in super().sites(board) if board.box_of[it[0]] == board.box_of[it[1]]]
        return [*inner, *(pair[::-1] for pair in inner)]

    def glyphs(self, constraint: Constraint, board: Board) -> Iterable[Glyph]:
        centre, step = board.centre(*constraint.cells), board.step(*constraint.cells)
        return [_PATCH._replace(centre=centre), Head(shifted(centre, step, 0.08), step, 0.2, 0.04)]


def _all_given(*marks: Edge) -> Ban:
    words = tuple(mark.word for mark in marks)
    return Ban(ADJACENT, lambda a, b: not any(mark.test(a, b) for mark in marks), words)


KROPKI = Rule(
    types=(_WHITE, _BLACK),
    ban=_all_given(_WHITE, _BLACK),
    excludes=("kropki-pairs", "consecutive"),
    switches=("nonconsecutive", "negative ratio"),
)
KROPKI_PAIRS = Rule(types=(_WHITE, _BLACK), hides=("consecutive",), aliases=("dots",))
CONSECUTIVE = Rule(
    types=(_WHITE,), ban=_all_given(_WHITE), labels=Labels.BLIND, switches=("nonconsecutive",)
)
NON_CONSECUTIVE = Rule(
    (6, 8, 9),
    ban=_all_given(_WHITE)._replace(unless=()),
    labels=Labels.BLIND,
    excludes=("consecutive",),
    aliases=("anti-consecutive",),
    switches=("nonconsecutive",),
)
XV_PAIRS = Rule(types=(_X, _V), givens=lambda size: 1)  # 2 and 3 can swap, if 8 and 7 do too
_ALL_DOTS = ("kropki", "consecutive")  # which would put a dot on the V between a 2 and a 3
XV = XV_PAIRS._replace(
    ban=_all_given(_X, _V), excludes=("xv-pairs",), hides=_ALL_DOTS, switches=("negative xv",)
)
GREATER_THAN = Rule(
    types=(_Greater("greater", gt, (ALL, 16)),),
    labels=Labels.MIRRORED,
    hides=("xv", "xv-pairs"),  # a sign that points down is a V
    aliases=("inequality", "greater"),
)

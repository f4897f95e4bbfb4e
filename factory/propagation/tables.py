"""Lower the rules of puzzles to the tables that kernels read."""

import struct
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from factory.errors import FactoryError
from factory.propagation.graphs import graph_of
from factory.propagation.parts import GRAPH, MOST_PARTS, PAIR, SUM, Part, Tables
from factory.puzzle.constraints import banned_pairs
from factory.puzzle.layout import Layout
from factory.puzzle.rules import parts, type_of
from factory.puzzle.rules.board import Board, Cells
from factory.puzzle.rules.rule import Ban, Constraint
from factory.puzzle.variant import Variant

_ROW = struct.Struct(f"=8q{parts.MOST_CELLS}s24s")  # a `Part`


def tables_of(variant: Variant, layouts: Iterable[Layout]) -> Tables:
    """Each layout's constraints, any cages as further constraints, and the variant's bans."""
    puzzles = [_rows(variant, layout) for layout in layouts]
    counts = [len(rows) // _ROW.size for rows in puzzles]
    if max(counts, default=0) > MOST_PARTS:
        raise FactoryError(f"a puzzle's constraints tie more than {MOST_PARTS:,} groups of cells")
    return Tables(np.frombuffer(bytearray().join(puzzles), Part.dtype()), np.cumsum([0, *counts]))


def _rows(variant: Variant, layout: Layout) -> bytes:
    board, size = variant.board(layout.regions), variant.size
    rows = [
        _row(part, owner, size)
        for owner, constraint in enumerate(layout.drawn)
        for part in _lowered(constraint, board)
    ]
    for place, ban in enumerate(variant.bans.values()):
        row_of = _ban_rows(variant.plain, ban, -1 - place)
        rows += map(row_of.__getitem__, banned_pairs(variant, ban, layout.constraints))
    return b"".join(rows)


@lru_cache(maxsize=4096)  # a maker lowers the same constraints again and again
def _lowered(constraint: Constraint, board: Board) -> list[parts.Part]:
    return list(type_of(constraint.kind).lower(constraint, board))


@cache
def _ban_rows(variant: Variant, ban: Ban, owner: int) -> dict[Cells, bytes]:
    pairs = (parts.Pair(cells, ban.test) for cells in banned_pairs(variant, ban, ()))
    return {pair.cells: _row(pair, owner, variant.size) for pair in pairs}


def _row(part: parts.Part, owner: int, size: int) -> bytes:
    count, cells = len(part.cells), bytes(part.cells)
    if isinstance(part, parts.Pair):
        return _ROW.pack(PAIR, owner, count, 0, 0, 0, 0, 0, cells, _allowed(part.test, size))
    if not len(set(cells)) == count <= parts.MOST_CELLS:
        raise ValueError(f"a part has at most {parts.MOST_CELLS} cells, and none twice")
    if isinstance(part, parts.Sum):
        return _ROW.pack(
            SUM, owner, count, count - part.subtracted, part.total, 0, 0, 0, cells, b""
        )
    nodes = graph_of(part.start, part.step, part.accept, count, size)
    return _ROW.pack(GRAPH, owner, count, 0, 0, nodes.ctypes.data, len(nodes), 0, cells, b"")


@cache
def _allowed(test: parts.Test, size: int) -> bytes:
    digits = range(1, size + 1)
    masks = [sum(test(first, second) << second - 1 for second in digits) for first in digits]
    return np.array(masks, np.int16).tobytes()

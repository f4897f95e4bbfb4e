"""A name for a puzzle with modern rules that is the same however the puzzle is disguised.

Such rules care which cells touch, so there are at most eight turns to try, each with the changes of
digits that the rules allow. The name is a hash of the least form, and since that starts with the
solution, the constraints are seldom turned more than once.

Ids are stored in datasets and in books' lists, so nothing here may change its results, and nor may
any constraint's `normal` or `mirrored`.
"""

import hashlib
from collections.abc import Iterator

import numpy as np

from factory.puzzle.layout import Layout
from factory.puzzle.moves import mirrored_layout, moved_layout, turns
from factory.puzzle.rules import type_of
from factory.puzzle.rules.rule import Labels
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import Cells, Variant


def puzzle_ids(puzzles: Puzzles, solutions: Digits) -> list[str]:
    """A letter and 96 bits of hash for each puzzle; each must have exactly one solution."""
    variant, ids = puzzles.variant, []
    sources = np.argsort(turns(variant))  # [turn, cell]: the cell that lands there
    for solution, clues, layout in zip(solutions, puzzles.clues, puzzles.layouts(), strict=True):
        readings = [
            (grid, given.tobytes(), turn, is_mirrored)
            for turn, turned, given in zip(
                turns(variant), solution[sources], clues[sources] != 0, strict=True
            )
            for grid, is_mirrored in _relabelled(variant, turned.tobytes())
        ]
        least = min(readings)[:2]
        drawn = min(_text(variant, layout, *it[2:]) for it in readings if it[:2] == least)
        form = b"".join([str(variant).encode(), *least, drawn.encode()])
        ids.append(f"s{hashlib.blake2b(form, digest_size=12).hexdigest()}")
    return ids


def _relabelled(variant: Variant, grid: bytes) -> Iterator[tuple[bytes, bool]]:
    """The readings of a grid's digits that could be the least, and whether each is mirrored."""
    digits = bytes(range(1, variant.size + 1))
    if variant.labels == Labels.FREE:
        grid = grid.translate(bytes.maketrans(grid[: variant.size], digits))
    elif variant.labels >= Labels.MIRRORED:
        yield grid.translate(bytes.maketrans(digits, digits[::-1])), True
    yield grid, False


def _text(variant: Variant, layout: Layout, turn: Cells, is_mirrored: bool) -> str:
    layout = moved_layout(mirrored_layout(layout, variant.size) if is_mirrored else layout, turn)
    drawn = {type_of(it.kind).normal(it).text(variant.board()) for it in layout.drawn}
    return "; ".join([layout.regions_text() or "", *sorted(drawn)])

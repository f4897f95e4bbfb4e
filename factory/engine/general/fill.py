"""Random full grids. Every grid can come out, though not with equal odds."""

import math
from dataclasses import replace

import numpy as np

from factory.compiled.jit import entry_kernel, kernel
from factory.compiled.records import Records
from factory.compiled.rng import Stream, below
from factory.engine.general.options import write_digits
from factory.engine.general.regions import Tiling, draw_regions, new_tiling
from factory.engine.general.rivals import find_rivals
from factory.engine.general.search import (
    FOUND,
    WORK_A_CALL,
    Layouts,
    Search,
    begin,
    kept_search,
    layouts_of,
    next_solution,
    set_layout,
)
from factory.engine.pausing import run_in_calls
from factory.puzzle.rules import RULES
from factory.puzzle.rules.rule import Labels
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import Variant

_STEPS_A_TRY = 2000  # some regions have no grid, and others are not worth the wait
_MOST_STALLS = 5
_WORK_A_PROOF = 5 * WORK_A_CALL


def random_grids(stream: Stream, count: int, variant: Variant) -> Puzzles:
    """Puzzles whose every cell is a clue. Each jigsaw has its own regions, and nothing is drawn.

    There are fewer than were asked for if the bans leave hardly any grids.
    """
    kind = undrawn(variant)
    grids = Puzzles.with_clues(np.zeros((count, variant.cells), np.uint8), kind)
    given = kept_search(kind, "filling"), new_tiling(kind), stream, layouts_of(grids), grids.clues
    stalls = _MOST_STALLS if kind.bans else math.inf
    done = run_in_calls(_fill, count, *given, kind.labels == Labels.FREE, most_stalls=stalls)
    return replace(Puzzles.with_clues(grids.clues, variant), regions=grids.regions)[:done]


def has_no_grids(variant: Variant) -> bool:
    """Whether a short search proves that no full grid keeps the rules that hold everywhere."""
    kind = undrawn(variant)
    if len(kind.rules) < 2 or kind.has_regions or len(kind.grids) > 1:
        return False
    empty = Puzzles.with_clues(np.zeros((1, kind.cells), np.uint8), kind)
    if kind.labels == Labels.FREE:
        empty.clues[0, : kind.size] = range(1, kind.size + 1)
    return find_rivals(empty, np.zeros_like(empty.clues), 1, _WORK_A_PROOF)[0][0] == 0


def undrawn(variant: Variant) -> Variant:
    """The kind with just those of the rules that hold whatever is drawn."""
    rules = (it for it in variant.rules if not RULES[it].types and RULES[it].needs != "cages")
    return Variant.of(variant.size, "+".join(rules))


@entry_kernel
def _fill(
    done: int,
    searches: Records[Search],
    tilings: Records[Tiling],
    stream: Stream,
    layouts: Layouts,
    grids: Digits,
    are_labels: bool,
) -> int:
    """`are_labels` says that the digits of any grid can be swapped about."""
    search = searches[0]
    geometry, pause = search.options.geometry, search.work + WORK_A_CALL
    search.stream[0] = below(stream, 1 << 30) << 30 | below(stream, 1 << 30)
    while done < len(grids) and search.work < pause:
        if layouts.regions.shape[1]:
            draw_regions(tilings[0], search.stream, layouts.regions[done])
        set_layout(search, layouts, done)
        if are_labels:
            _deal_last_house(search, grids[done])
        begin(search, grids[done])
        if next_solution(search, _STEPS_A_TRY * geometry.slots) == FOUND:
            write_digits(search.options, grids[done])
            done += 1
    return done


@kernel
def _deal_last_house(search: Search, grid: Digits) -> None:
    """Any order will do, which spares a failing search all the relabellings of its failure."""
    geometry = search.options.geometry
    house = geometry.cell_at[geometry.houses - 1]
    for place in range(geometry.size):
        other = below(search.stream, place + 1)
        grid[house[place]] = grid[house[other]]
        grid[house[other]] = place + 1

"""A set of clues from a known grid, with the same few operations on either engine.

Each function here is written for the general engine, and gives way to the classic engine's function
of that name when it is compiled for a classic draft. So a census compiles only the engine it uses.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload

from factory.compiled.jit import _OPTIONS, Function
from factory.compiled.records import Ints, Record, Records, array, fields
from factory.engine.classic import rivals as classic
from factory.engine.general.geometry import MOST_CELLS
from factory.engine.general.rivals import seek_rival, set_guide
from factory.engine.general.search import ENDLESS, FOUND, Search, begin, new_search, next_solution
from factory.puzzle.stack import Digits
from factory.puzzle.variant import CLASSIC, Variant


class Draft(Record):
    search: Search  # its guide is the grid
    clues: Ints = array(MOST_CELLS, of=np.uint8)


def new_draft(variant: Variant) -> Records[Any]:
    if variant == CLASSIC:
        return classic.Draft.zeros()
    drafts = Draft.zeros(caged_cells=0, parts=0)
    fields(drafts)["search"] = new_search(variant)
    return drafts


def _on_either_engine(general: Function) -> Function:
    def choose(draft: Any, *others: Any) -> Callable[..., Any]:
        return general if "clues" in draft.fields else getattr(classic, general.__name__)

    overload(general, jit_options=_OPTIONS, strict=False)(choose)
    return general


@_on_either_engine
def load_draft(draft: Draft, puzzle: Digits, solution: Digits) -> None:
    set_guide(draft.search, solution)
    for cell in range(len(puzzle)):
        draft.clues[cell] = puzzle[cell]


@_on_either_engine
def drop(draft: Draft, cell: int) -> None:
    draft.clues[cell] = 0


@_on_either_engine
def restore(draft: Draft, cell: int) -> None:
    draft.clues[cell] = draft.search.guide[cell]


@_on_either_engine
def is_clue(draft: Draft, cell: int) -> bool:
    return draft.clues[cell] != 0


@_on_either_engine
def is_needed(draft: Draft, cell: int) -> bool:
    return seek_rival(draft.search, draft.clues, cell, ENDLESS) == FOUND


@_on_either_engine
def is_unique(draft: Draft) -> bool:
    begin(draft.search, draft.clues)
    next_solution(draft.search, ENDLESS)  # the grid, or a rival
    return next_solution(draft.search, ENDLESS) != FOUND

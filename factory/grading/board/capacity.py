"""The lengths of the grader's tables, for each of its compilations.

Every technique is written once. Compiled for the classic capacity, it has the geometry of 9x9 as
constants; compiled for the general one, it reads any geometry at run time. Only the modern one has
any place for constraints and bans.
"""

from factory.grading.board.rules import MOST_LEFTOVERS, MOST_TIES
from factory.propagation.parts import MOST_PARTS
from factory.puzzle.variant import CLASSIC, Variant

Capacity = dict[str, int]

WORD = 64  # members of a set that one integer holds
STATEMENTS_A_CELL = 64


def _capacity(
    *, size: int, cells: int, houses: int, ways: int, candidates: int, rules: int = 0, **more: int
) -> Capacity:
    return more | {
        "tallies": 0,
        "rules": rules,
        "parts": MOST_PARTS + MOST_LEFTOVERS,
        "size": size,
        "cells": cells,
        "houses": houses,  # cages included
        "house_words": houses // WORD + 1,
        "cell_words": cells // WORD + 1,
        "ways": ways,  # the houses of one cell
        "exits": ways + 1 + rules * MOST_TIES,  # those, the cell itself, and its ties
        "rivals": (ways + 1) * size,  # the candidates that one rules out
        "groups": houses * size + cells,
        "statements": cells * STATEMENTS_A_CELL,
        "effects": cells * size,
        "nodes": candidates + 3,  # chains and nets are not tried among more candidates
        "slots": 2 * (candidates + 3),  # an off and an on statement for each
        "links": 2 * (houses * size + cells + 1),
        "pairs": candidates * (ways + 1) * size,
        "node_words": (candidates + 3) // WORD + 1,
        "levels": 2 * cells + 2,  # a chain is two paths, and neither passes a right digit twice
    }


CLASSIC_CAPACITY = _capacity(
    size=CLASSIC.size,
    cells=CLASSIC.cells,
    houses=len(CLASSIC.houses()),
    ways=3,
    candidates=CLASSIC.size * (CLASSIC.cells - CLASSIC.fewest_clues),
    crossings=4 * len(CLASSIC.houses()),
)
GENERAL_CAPACITY = _capacity(
    size=25, cells=25 * 25, houses=160, ways=10, candidates=2400, crossings=1024
)
# Only the records that hold a tally of sums differ, so the other kernels are the general ones.
KILLER_CAPACITY = GENERAL_CAPACITY | {"tallies": 1}
MODERN_CAPACITY = _capacity(
    size=9, cells=81, houses=383, ways=24, candidates=729, crossings=1024, rules=1
)


def capacity_for(variant: Variant) -> Capacity:
    if variant.is_modern:  # any cages are then constraints like the others
        return MODERN_CAPACITY
    if variant.has_cages:
        return KILLER_CAPACITY
    return CLASSIC_CAPACITY if variant == CLASSIC else GENERAL_CAPACITY

"""Whether a puzzle needs its rules: without any one of them it must have further solutions."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from factory.engine.general.rivals import find_rivals
from factory.engine.general.search import WORK_A_CALL
from factory.puzzle.rules import RULES
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.variant import Variant


def need_their_rules(puzzles: Puzzles, solutions: Digits, rivals: int = 1) -> NDArray[np.bool_]:
    """For each puzzle, whether leaving out any one rule lets in at least so many rivals."""
    are_needed = np.ones(len(puzzles), np.bool_)
    for rule in rules_to_prove(puzzles.variant):
        fewer, grids = _without(puzzles[are_needed], rule), solutions[are_needed]
        are_needed[are_needed] = find_rivals(fewer, grids, rivals, WORK_A_CALL)[0] >= rivals
    return are_needed


def rules_to_prove(variant: Variant) -> list[str]:
    """A lone rule of houses is what the order names, and regions or grids cannot be left out."""
    if len(variant.rules) < 2 and not variant.is_modern:
        return []
    return [it for it in variant.rules if not RULES[it].grids and RULES[it].needs != "regions"]


def _without(puzzles: Puzzles, rule: str) -> Puzzles:
    variant = Variant.of(puzzles.variant.size, "+".join({*puzzles.variant.rules} - {rule}))
    fewer = replace(Puzzles.with_clues(puzzles.clues, variant), regions=puzzles.regions)
    for row, constraints in enumerate(puzzles.constraints if variant.types else ()):
        fewer.constraints[row] = tuple(it for it in constraints if it.kind in variant.types)
    return replace(fewer, cages=puzzles.cages, sums=puzzles.sums) if variant.has_cages else fewer

"""How the classic techniques allow for modern rules: by ties, and by the cells that are bound.

For other kinds each of these is a constant.
"""

import numpy as np

from factory.grading.board.dispatch import modern_number, rules_of
from factory.grading.board.marks import Marks


@modern_number
def is_bound(marks: Marks, cell: int) -> int:
    """Whether a rule cares which digit the cell holds, so that no swap of digits is safe there."""
    return np.int64(rules_of(marks).is_bound[cell])  # type: ignore[return-value]


@modern_number
def most_ties(marks: Marks) -> int:
    return rules_of(marks).most_ties


@modern_number
def count_ties(marks: Marks, cell: int) -> int:
    return rules_of(marks).tie_counts[cell]


@modern_number
def tied_cell(marks: Marks, cell: int, tie: int) -> int:
    return np.int64(rules_of(marks).tied[cell, tie])  # type: ignore[return-value]


@modern_number
def tied_rivals(marks: Marks, cell: int, tie: int, digit: int) -> int:
    """The tied cell's candidates that this one rules out, apart from its own digit."""
    rules = rules_of(marks)
    return rules.clashes[cell, tie, digit] & marks.candidates[rules.tied[cell, tie]]


@modern_number
def is_modern(marks: Marks) -> int:
    return 1

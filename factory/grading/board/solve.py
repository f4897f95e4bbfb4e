"""A solve in progress: its marks, what it may use, and the tally of its steps."""

import numpy as np

from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.hint import BASE_RATING, Hint
from factory.grading.board.marks import ON, Marks, cell_of, digit_of, fill, strike

# The tier that a solve waits for, or how it ended.
PATTERNS, CHAINS, NETS, NESTS, SOLVED, STUCK = range(6)


class Solve(Record):
    marks: Marks
    status: int
    allowed: int  # the techniques that it may use, as a mask of their codes
    rungs: int  # likewise, the rungs of the first tier
    ceiling: float  # it is stuck rather than take a step rated higher
    rating: float
    pearl: float  # the rating at its first placement
    diamond: float  # and after its first step
    hardest: int
    techniques: int  # those that it has used
    steps: int
    scanned: int  # the open cells before each step, summed
    resume: int  # the candidate at which the next hurried search for a net starts
    loop_marks: Ints = array("cells", of=np.int32)  # the candidates at the last search for loops
    loopless: Ints = array("size")  # [digit]: the higher ones with which it made no loop then
    work: int  # what it may still spend on nested chains


@inline_kernel
def may_use(solve: Solve, technique: int) -> bool:
    return (solve.allowed >> technique & 1 != 0) & (BASE_RATING[technique] <= solve.ceiling)


@kernel
def take(solve: Solve, hint: Hint, otherwise: int) -> None:
    """Apply the hint and count it. If it is empty, the solve's status becomes `otherwise`."""
    rating = int(hint.rating * 10 + 0.5) / 10
    if hint.count == 0 or rating > solve.ceiling:
        solve.status = STUCK if hint.count else otherwise
        return
    blanks = solve.marks.blanks
    for index in range(hint.count):
        claim = hint.effects[index]
        if claim & ON:
            fill(solve.marks, cell_of(claim), digit_of(claim))
        else:
            strike(solve.marks, cell_of(claim), digit_of(claim))
    if rating > solve.rating:
        solve.rating, solve.hardest = rating, hint.technique
    if solve.pearl == 0:
        solve.diamond = solve.diamond or rating
        solve.pearl = solve.rating * (solve.marks.blanks < blanks)
    solve.techniques |= 1 << hint.technique
    solve.steps += 1
    solve.scanned += blanks
    solve.status = PATTERNS if solve.marks.blanks else SOLVED

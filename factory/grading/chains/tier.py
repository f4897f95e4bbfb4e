"""The second tier's order of trial, and its entry kernel."""

from factory.compiled.jit import entry_kernel
from factory.compiled.records import Record, Records
from factory.grading.board.hint import CODES, Hint, clear
from factory.grading.board.marks import count_candidates
from factory.grading.board.solve import CHAINS, NETS, STUCK, Solve, may_use, take
from factory.grading.chains.aligned import (
    TRIPLET,
    Excluders,
    find_aligned_pair,
    find_aligned_triplet,
)
from factory.grading.chains.chains import find_chain
from factory.grading.chains.contest import Best
from factory.grading.chains.cycles import Search
from factory.grading.chains.reach import Reach

_NISHIO = CODES["nishio"]


class Workspace(Record):
    """What these techniques keep while they search."""

    excluders: Excluders
    best: Best
    search: Search
    reach: Reach


@entry_kernel
def climb_chains(
    solves: Records[Solve], hints: Records[Hint], workspaces: Records[Workspace]
) -> None:
    """Take one step, by aligned exclusion or a chain, in each solve that waits for it."""
    hint, workspace = hints[0], workspaces[0]
    for index in range(len(solves)):
        solve = solves[index]
        if solve.status != CHAINS:
            continue
        if count_candidates(solve.marks) + 3 > len(workspace.reach.claims):
            solve.status = STUCK
            continue
        clear(hint)
        find_aligned_pair(solve.marks, hint, workspace.excluders)
        if hint.count == 0:
            find_chain(solve.marks, hint, workspace.reach, workspace.search, workspace.best)
        if hint.count == 0 and may_use(solve, TRIPLET):
            find_aligned_triplet(solve.marks, hint, workspace.excluders)
        take(solve, hint, NETS if may_use(solve, _NISHIO) else STUCK)

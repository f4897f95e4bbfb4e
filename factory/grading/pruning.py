"""A path without its idle steps.

The ladder takes the easiest step that it finds, whether or not anything comes of it. Going back
from the end, a removal is left out if the rest of the path still holds with its candidates *left*
on the board: no later step may rest on one of them, and each run of singles must still come out,
in some order. A later step that reaches a candidate that was left takes it along.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import groupby, product

from factory.grading.constraints.fitting import LIMITED
from factory.grading.finding import Finding, Singles
from factory.grading.patterns.singles import LOG_TENTHS
from factory.grading.singles import SINGLES, Run
from factory.grading.wording.grounds import Candidate, grounds, reach
from factory.grading.wording.houses import peers
from factory.grading.wording.steps import REASONS
from factory.puzzle.step import Claim

Found = Finding | Singles


def is_placement(found: Found) -> bool:
    return isinstance(found, Singles) or any(claim.on for claim in found.effects)


def pruned(path: Sequence[Found], *, is_whole: bool) -> Sequence[Found]:
    """The steps that the path's placements need, each on the board that the others leave.

    A *whole* path also keeps its rating, and ends on the board where the ladder ended. The rating
    seldom holds an idle step back: were the next needed step easier, it would have come first.
    """
    if all(map(is_placement, path)):
        return path
    hardest = max(map(_rating, path))
    stages = list(_stages(path, hardest))
    deductions = {at: it.found for at, it in enumerate(stages) if isinstance(it, _Deduction)}
    idle: dict[int, set[Candidate]] = {}
    for at, found in reversed(deductions.items()):
        ratings = (it.rating for other, it in deductions.items() if other not in (at, *idle))
        is_rating = is_whole and found.rating == hardest and hardest not in ratings
        if not (is_placement(found) or is_rating) and _can_go(at, found, stages, idle, is_whole):
            idle[at] = _removed(found)
    return list(_replayed(stages, idle))


class _Deduction:
    """A step that is no single. Like a `Run`, it can be taken with some candidates left.

    If they would spoil one that only places digits, singles may place those instead.
    """

    def __init__(self, found: Finding, hardest: float) -> None:
        self.found = found
        can_give_way = found.rating < hardest and all(claim.on for claim in found.effects)
        self._singles = Run([found], hardest) if can_give_way else None

    def after(self, left: set[Candidate]) -> set[Candidate] | None:
        """Those still left afterwards, or None if the step does not hold with them there."""
        needs, _, clears = self._bearing
        if left.isdisjoint(needs):
            return left - clears
        return self._singles.after(left) if self._singles else None

    def taken_with(self, left: Collection[Candidate]) -> list[Found]:
        if not left:
            return [self.found]
        if self._singles and not self._bearing[0].isdisjoint(left):
            return self._singles.taken_with(left)
        more = (Claim(cell, digit, False) for cell, digit in self._bearing[1].intersection(left))
        found = self.found._replace(
            candidates=_with(self.found.candidates, left),
            effects=sorted([*self.found.effects, *more]),
        )
        if found.extras and (found.form > LIMITED or found.technique == "constraint-conflict"):
            found = found._replace(extras=_with(found.extras, left))  # for all it knows, they fit
        marks = tuple(map(frozenset, found.candidates))
        return [found._replace(position=found.position._replace(candidates=marks))]

    @cached_property
    def _bearing(self) -> tuple[set[Candidate], set[Candidate], set[Candidate]]:
        """Its grounds, its reach, and all that is gone after it."""
        found, puzzle = self.found, self.found.position.puzzle
        reason = REASONS[found.technique](found)
        reached = reach(found, reason)
        clears = {*reached}
        for cell, digit, on in found.effects:
            if on:
                clears.update(product([cell], range(1, puzzle.size + 1)))
                clears.update(product(peers(puzzle, cell), [digit]))
        return grounds(found, reason), reached, clears


Stage = _Deduction | Run


def _stages(path: Sequence[Found], hardest: float) -> Iterator[Stage]:
    runs = groupby(path, lambda found: isinstance(found, Singles) or found.technique in SINGLES)
    for are_singles, group in runs:
        if are_singles:
            yield Run(list(group), hardest)
        else:
            yield from (_Deduction(found, hardest) for found in group if isinstance(found, Finding))


def _can_go(
    at: int, found: Finding, stages: list[Stage], idle: dict[int, set[Candidate]], is_whole: bool
) -> bool:
    """Whether the path holds without this step, as it is known to without the later idle ones."""
    own = _removed(found)
    left: set[Candidate] | None = own
    for later in range(at + 1, len(stages)):
        if left is None or left.isdisjoint(own):
            break
        left = left | idle[later] if later in idle else stages[later].after(left)
    return left is not None and (left.isdisjoint(own) or not is_whole)


def _replayed(stages: list[Stage], idle: dict[int, set[Candidate]]) -> Iterator[Found]:
    left: set[Candidate] = set()
    for at, stage in enumerate(stages):
        if at in idle:
            left = left | idle[at]
        else:
            yield from stage.taken_with(left)
            left = left and (stage.after(left) or set())


def _with(digits: list[list[int]], more: Collection[Candidate]) -> list[list[int]]:
    digits = [*digits]
    for cell, digit in more:
        digits[cell] = sorted({*digits[cell], digit})
    return digits


def _rating(found: Found) -> float:
    if isinstance(found, Singles):
        return max(key[LOG_TENTHS] for key in found.keys) / 10
    return found.rating


def _removed(found: Finding) -> set[Candidate]:
    return {(cell, digit) for cell, digit, on in found.effects if not on}

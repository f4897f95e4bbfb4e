"""Reasons for aligned exclusion: each way to fill the base, and the cell that it would empty."""

import itertools

from factory.grading.finding import Finding
from factory.grading.wording.houses import sees, sightings
from factory.grading.wording.patterns import Reason, marked
from factory.phrases.phrasebook import Phrase, say
from factory.puzzle.step import Claim


def _aligned(found: Finding) -> list[Phrase]:
    base, puzzle = found.trace, found.position.puzzle
    excluders = [
        cell
        for cell, digits in enumerate(found.candidates)
        if 2 <= len(digits) <= len(base) and all(sees(puzzle, cell, other) for other in base)
    ]
    return [
        say(found.technique, base=marked(found, base), excluders=marked(found, excluders)),
        *sightings(puzzle, base, excluders),
        *(_dead_ends(found, excluders, claim) for claim in found.effects),
    ]


def _dead_ends(found: Finding, excluders: list[int], removal: Claim) -> Phrase:
    """Why each way to fill the rest of the base fails, if the removed candidate is true."""
    puzzle = found.position.puzzle
    others = [cell for cell in found.trace if cell != removal.cell]
    ways = list(itertools.product(*(found.candidates[cell] for cell in others)))
    fates = []
    for digits in ways:
        filled = [(removal.cell, removal.digit), *zip(others, digits, strict=True)]
        pairs = itertools.combinations(filled, 2)
        if any(one == other and sees(puzzle, cell, peer) for (cell, one), (peer, other) in pairs):
            continue
        used = {removal.digit, *digits}
        emptied = next(cell for cell in excluders if {*found.candidates[cell]} <= used)
        fates.append(say("would-empty", digits=digits, cell=emptied))
    if len(fates) < len(ways):
        fates.append(say("rest-would-repeat" if fates else "all-would-repeat"))
    return say("dead-ends", cell=removal.cell, digit=removal.digit, cells=others, fates=fates)


REASONS: dict[str, Reason] = {
    "aligned-pair-exclusion": _aligned,
    "aligned-triplet-exclusion": _aligned,
}

"""Reasons for singles, locked candidates, sets, fish and wings.

A *clause* tells what one pattern shows. It is a sentence by itself, or a part of one in a net.
"""

from collections.abc import Callable, Iterable

from factory.grading.finding import Finding, Pattern
from factory.grading.wording.houses import houses_of, sightings
from factory.phrases.phrasebook import Phrase, say

Reason = Callable[[Finding], list[Phrase]]  # the sentences that come before the conclusion
Clause = Callable[[Finding, Pattern], Phrase]


def marked(found: Finding, cells: Iterable[int]) -> list[Phrase]:
    """`r1c2 (3/7)` for each cell."""
    return [say("marked", cell=cell, digits=found.candidates[cell]) for cell in cells]


def seen_by_losers(found: Finding, cells: list[int]) -> list[Phrase]:
    """How the cells that lose a candidate see all of these."""
    return sightings(found.position.puzzle, [claim.cell for claim in found.effects], cells)


def _holding(found: Finding, cells: Iterable[int], digit: int) -> list[int]:
    return [cell for cell in cells if digit in found.candidates[cell]]


def _naked_set(found: Finding, pattern: Pattern) -> Phrase:
    return say("naked-set", cells=pattern.cells, digits=pattern.digits, house=pattern.houses[0])


def _hidden_set(found: Finding, pattern: Pattern) -> Phrase:
    return say("hidden-set", cells=pattern.cells, digits=pattern.digits, house=pattern.houses[0])


def _fish(found: Finding, pattern: Pattern) -> Phrase:
    houses, digit = houses_of(found.position.puzzle), pattern.digits[0]
    base, cover = (
        {cell for line in lines for cell in houses[line].cells}
        for lines in (pattern.houses, pattern.covers)
    )
    return say(
        f"fish-in-{houses[pattern.houses[0]].kind}s",
        base_lines=pattern.houses,
        cover_lines=pattern.covers,
        digit=digit,
        cells=_holding(found, sorted(base & cover), digit),
    )


def _locked(found: Finding, pattern: Pattern) -> Phrase:
    digit = pattern.digits[0]
    return say(
        "locked",
        house=pattern.houses[0],
        crossed_house=pattern.covers[0],
        digit=digit,
        cells=_holding(found, pattern.cells, digit),
    )


CLAUSES: dict[str, Clause] = {
    **dict.fromkeys(["pointing", "claiming"], _locked),
    **dict.fromkeys(["naked-pair", "naked-triple", "naked-quad"], _naked_set),
    **dict.fromkeys(["hidden-pair", "hidden-triple", "hidden-quad"], _hidden_set),
    **dict.fromkeys(["x-wing", "swordfish", "jellyfish"], _fish),
}


def _one_clause(found: Finding) -> list[Phrase]:
    return [say("sentence", clause=CLAUSES[found.technique](found, found.pattern))]


def _hidden_single(found: Finding) -> list[Phrase]:
    house, (cell, digit, _) = found.pattern.houses[0], found.effects[0]
    cells = houses_of(found.position.puzzle)[house].cells
    is_last = sum(bool(found.candidates[other]) for other in cells) == 1
    return [say("last-cell" if is_last else "hidden-single", house=house, digit=digit, cell=cell)]


def _naked_single(found: Finding) -> list[Phrase]:
    cell, digit, _ = found.effects[0]
    return [say("naked-single", cell=cell, digit=digit)]


def _direct(found: Finding, clause: Clause, house: int) -> list[Phrase]:
    return [
        say("sentence", clause=clause(found, found.pattern)),
        say("one-place-left", house=house, digit=next(it.digit for it in found.effects if it.on)),
    ]


def _direct_locked(found: Finding) -> list[Phrase]:
    return _direct(found, _locked, found.trace[0])


def _direct_hidden_set(found: Finding) -> list[Phrase]:
    return _direct(found, _hidden_set, found.pattern.houses[0])


def _intersection(found: Finding) -> list[Phrase]:
    house, digit = found.pattern.houses[0], found.pattern.digits[0]
    places = found.places(house, digit)
    return [
        say("intersection", house=house, digit=digit, cells=places),
        *seen_by_losers(found, places),
    ]


def _wing(found: Finding) -> list[Phrase]:
    *pincers, pivot = found.trace
    digit = found.pattern.digits[0]
    cases = [
        say("wing-case", pivot_digit=other, cell=pincer, digit=digit)
        for pincer in pincers
        for other in found.candidates[pincer]
        if other != digit
    ]
    holders = _holding(found, [pivot, *pincers], digit)
    return [
        say("wing", pivot=marked(found, [pivot]), pincers=marked(found, pincers)),
        *cases,
        *sightings(found.position.puzzle, [pivot], pincers),
        say(found.technique, cells=holders, digit=digit),
        *seen_by_losers(found, holders),
    ]


REASONS: dict[str, Reason] = {
    "hidden-single": _hidden_single,
    "naked-single": _naked_single,
    "generalized-intersection": _intersection,
    **dict.fromkeys(["direct-pointing", "direct-claiming"], _direct_locked),
    **dict.fromkeys(["direct-hidden-pair", "direct-hidden-triple"], _direct_hidden_set),
    **dict.fromkeys(CLAUSES, _one_clause),
    **dict.fromkeys(["xy-wing", "xyz-wing"], _wing),
}

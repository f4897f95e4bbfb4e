"""What a step rests on and what it rules out, read from the phrases of its reason.

A deduction holds because some candidates are gone: a naked pair, because all other digits have left
its two cells. Those are its *grounds*, and it holds on any board that lacks them. Unless it is
listed here, a phrase is taken to rest on all of each cell that it names, and on the digits that it
names throughout the houses that it names. So a reason need only name what the deduction looked at.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, product
from typing import Any

from factory.grading.finding import Finding
from factory.grading.wording.houses import NOTES, houses_of, peers
from factory.grading.wording.phrases import named
from factory.phrases.phrasebook import Phrase
from factory.puzzle.variant import SYMBOLS

Candidate = tuple[int, int]  # a cell, and a digit from 1
Slots = dict[str, Any]
Reading = Callable[[Finding, Slots], Iterable[Candidate]]


def grounds(found: Finding, reason: list[Phrase]) -> set[Candidate]:
    """The candidates that must be gone, if they are, for the step to hold."""
    return {*_grounds(found, reason)}


def reach(found: Finding, reason: list[Phrase]) -> set[Candidate]:
    """The candidates that the step removes, with those that it would if they were there."""
    *_, last = (phrase for phrase in reason if phrase.key not in NOTES)
    key, slots = last.slots["clause"] if last.key == "sentence" else last
    further = _REACH[key](found, slots) if key in _REACH else ()
    if found.technique == "constraint-limits" and not any(claim.on for claim in found.effects):
        further = _beyond_the_limits(found)
    return {*further, *((cell, digit) for cell, digit, on in found.effects if not on)}


def _is_unseen(found: Finding, candidate: Candidate) -> bool:
    """Whether the filled cells alone would leave this candidate standing."""
    (puzzle, entries, _), (cell, digit) = found.position, candidate
    symbol, boards = SYMBOLS[digit - 1], (puzzle.clues, entries or puzzle.clues)
    seen = (board[peer] for board in boards for peer in peers(puzzle, cell))
    return bool(found.candidates[cell]) and symbol not in seen


def _grounds(found: Finding, value: Any) -> Iterator[Candidate]:
    if type(value) is list or type(value) is tuple:
        for member in value:
            yield from _grounds(found, member)
    elif type(value) is Phrase and value.key in _GROUNDS:
        yield from _GROUNDS[value.key](found, value.slots)
    elif type(value) is Phrase and value.key not in _REST_ON_NOTHING:
        own = named([value], nested=False)
        yield from product(own["cell"], _other_digits(found, ()))
        yield from product(_cells_in(found, own["house"]), own["digit"])
        yield from _grounds(found, [*value.slots.values()])


def _cells_in(found: Finding, houses: Iterable[int]) -> set[int]:
    every = houses_of(found.position.puzzle)
    return {cell for house in houses for cell in every[house].cells}


def _other_digits(found: Finding, digits: Iterable[int]) -> set[int]:
    return {*range(1, found.position.puzzle.size + 1)}.difference(digits)


def _beyond(inside: str, outside: str) -> Reading:
    """The phrase's digits in the houses of one slot, but not in those of another."""

    def read(found: Finding, slots: Slots) -> Iterable[Candidate]:
        one, other = (named([Phrase("", {slot: slots[slot]})]) for slot in (inside, outside))
        spared = _cells_in(found, other["house"]).union(other["cell"])
        return product(_cells_in(found, one["house"]) - spared, named([Phrase("", slots)])["digit"])

    return read


def _all_but_its_digits(found: Finding, slots: Slots) -> Iterable[Candidate]:
    return product(slots["cells"], _other_digits(found, slots["digits"]))


def _seeing_all(found: Finding, slots: Slots) -> Iterable[Candidate]:
    seers = frozenset.intersection(*(peers(found.position.puzzle, it) for it in slots["cells"]))
    return product(seers, [slots["digit"]])


def _whole_board(found: Finding, slots: Slots) -> Iterable[Candidate]:
    return product(range(len(found.candidates)), _other_digits(found, ()))


def _rest_of_the_sum(found: Finding, slots: Slots) -> Iterable[Candidate]:
    return product({*found.pattern.cells} - {*slots["cells"]}, [slots["digit"]])


def _beyond_the_limits(found: Finding) -> Iterator[Candidate]:
    for cell in found.pattern.cells:
        yield from product([cell], _other_digits(found, found.extras[cell]))


def _of_the_marks(found: Finding, slots: Slots) -> Iterable[Candidate]:
    partners: list[Candidate] | None = slots.get("partners")
    return _grounds(found, slots["marks"]) if partners is None else partners


def _sets_in(slots: Slots) -> list[tuple[int, ...]]:
    return [combination.slots["digits"] for combination in slots["sets"]]


def _in_no_combination(found: Finding, slots: Slots) -> Iterable[Candidate]:
    return product(found.pattern.cells, _other_digits(found, chain(*_sets_in(slots))))


def _against_other_combinations(found: Finding, slots: Slots) -> Iterator[Candidate]:
    """Each is out for a digit with no cell, or a cell with no digit. Take the plainest cause."""
    cells, total, listed = found.pattern.cells, found.pattern.total, _sets_in(slots)
    for digits in combinations(sorted(_other_digits(found, ())), len(cells)):
        if sum(digits) == total and digits not in listed:
            causes = [product(cells, [digit]) for digit in digits]
            causes += [product([cell], digits) for cell in cells]
            gone = (
                [candidate for candidate in cause if _is_unseen(found, candidate)]
                for cause in map(list, causes)
                if not any(digit in found.candidates[cell] for cell, digit in cause)
            )
            yield from min(gone, key=len)


_REST_ON_NOTHING = {
    *("claims", "sighting", "loop-escape"),
    *("suppose", "suppose-not", "on-or-off", "contradiction", "cycle"),
    *("as-skyscraper", "as-two-string-kite", "as-turbot-fish"),
    *("lone-cage", "cage-remainder", "cage-needs", "only-combination"),
    *("area-total", "covering", "innies", "outies", "innies-and-outies"),
    *("law", "by-law", "law-leaves", "together", "leaves", "sets", "ways", "spans", "no-way"),
}
_GROUNDS: dict[str, Reading] = {
    "locked": _beyond("house", "crossed_house"),
    **dict.fromkeys(["fish-in-rows", "fish-in-columns"], _beyond("base_lines", "cover_lines")),
    "last-place": _beyond("house", "cell"),
    **dict.fromkeys(
        ["hidden-set", "loop-hidden-set", "intersection", "any-place"], _beyond("house", "cells")
    ),
    **dict.fromkeys(["naked-set", "loop", "set-with-extras"], _all_but_its_digits),
    **dict.fromkeys(["needed", "needed-in"], _rest_of_the_sum),
    "combinations": _against_other_combinations,
    "marks": _of_the_marks,
    "grave": _whole_board,
}
_REACH: dict[str, Reading] = {
    "locked": _beyond("crossed_house", "house"),
    **dict.fromkeys(["fish-in-rows", "fish-in-columns"], _beyond("cover_lines", "base_lines")),
    "naked-set": _beyond("house", "cells"),
    "hidden-set": _all_but_its_digits,
    **dict.fromkeys(["intersection", "xy-wing", "xyz-wing", "needed"], _seeing_all),
    **dict.fromkeys(["only-combination", "combinations"], _in_no_combination),
}

"""What the phrases of a reason name, and claims as a phrase.

The last word of a slot's name tells what its numbers stand for: `cell`, `digit` (from 1), `house`
or `line` (as in `houses_of`), or the plural of one. A slot that the tables in `languages/` leave
out still counts among a step's facts.
"""

from collections.abc import Iterable
from typing import Any

from factory.phrases.phrasebook import Phrase, kind_of, say
from factory.puzzle.step import Claim


def named(phrases: Iterable[Phrase], nested: bool = True) -> dict[str, list[int]]:
    """The cells, digits and houses in the slots of some phrases, in order and with repeats.

    Unless `nested`, the phrases inside them are passed over.
    """
    houses: list[int] = []
    found = {"cell": [], "digit": [], "house": houses, "line": houses}
    for phrase in phrases:
        for slot, value in phrase.slots.items():
            _gather(value, slot, found, nested)
    return found


def _gather(value: Any, slot: str, found: dict[str, list[int]], nested: bool) -> None:
    if type(value) is Phrase:
        for name, inner in value.slots.items() if nested else ():
            _gather(inner, name, found, nested)
    elif type(value) is list or type(value) is tuple:
        for member in value:
            _gather(member, slot, found, nested)
    elif (kind := kind_of(slot)) in found:
        found[kind].append(value)


def stated(claims: Iterable[Claim]) -> Phrase:
    """`r4c2 is 7`, or `r4c2 and r4c3 are not 7, and r5c1 is not 2 or 3`."""
    digits_of: dict[tuple[int, bool], list[int]] = {}
    for claim in claims:
        digits_of.setdefault((claim.cell, claim.on), []).append(claim.digit)
    cells_of: dict[tuple[tuple[int, ...], bool], list[int]] = {}
    for (cell, on), digits in digits_of.items():
        cells_of.setdefault((tuple(digits), on), []).append(cell)
    clauses = []
    for (values, on), cells in cells_of.items():
        verb = "is" if len(cells) == 1 else "are"
        denial = "" if on else "-not" if len(values) == 1 else "-neither"
        clauses.append(say(verb + denial, cells=cells, digits=values))
    return say("claims", clauses=clauses)

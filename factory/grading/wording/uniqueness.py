"""Reasons for unique loops and the bivalue grave, which rest on there being one solution."""

from factory.grading.finding import Finding, Pattern
from factory.grading.patterns import loops
from factory.grading.wording.patterns import Reason, seen_by_losers
from factory.phrases.phrasebook import Phrase, say


def _loop(found: Finding) -> list[Phrase]:
    pair, pattern = found.candidates[found.trace[0]], found.pattern
    roofs = [cell for cell in found.trace if found.candidates[cell] != pair]
    extras = sorted({digit for cell in roofs for digit in found.candidates[cell]} - {*pair})
    opening = [say("loop", cells=found.trace, digits=pair), *_same_sums(found)]
    escape = say("loop-escape", cells=roofs, digits=extras)
    if found.form == loops.ONE_EXTRA:
        return [*opening, *_seen_by_all(found, escape, extras[0], roofs)]
    opening.append(say("sentence", clause=escape))
    if found.form == loops.ONE_ROOF:
        return opening
    if found.form == loops.NAKED_SET:
        return [*opening, _set_with_extras(pattern)]
    house = pattern.houses[0]
    if found.form == loops.HIDDEN_SET:
        cells = [*roofs, *pattern.cells]
        return [*opening, say("loop-hidden-set", house=house, digits=pattern.digits, cells=cells)]
    return [*opening, say("loop-other", house=house, digit=pattern.digits[0])]


def _grave(found: Finding) -> list[Phrase]:
    extras = [say("candidates", digits=found.extras[cell], cell=cell) for cell in found.trace]
    kinds = dict.fromkeys(
        ["row", "column", *(house.kind for house in found.position.puzzle.houses)]
    )
    kinds.pop("hidden window", None)
    opening = [
        say("grave", extras=extras, kinds=[say(f"each {kind}") for kind in kinds]),
        *_same_sums(found),
    ]
    several = sum(len(found.extras[cell]) for cell in found.trace) > 1
    escape, pattern = say("grave-escapes" if several else "grave-escape"), found.pattern
    if found.form == 2:
        return [*opening, *_seen_by_all(found, escape, pattern.digits[0], found.trace)]
    opening.append(say("sentence", clause=escape))
    if found.form == 1:
        return opening
    if found.form == 3:
        return [*opening, _set_with_extras(pattern)]
    return [*opening, say("grave-other", house=pattern.houses[0], digit=pattern.digits[0])]


def _same_sums(found: Finding) -> list[Phrase]:
    if found.position.puzzle.variant.is_modern:
        return [say("same-laws")]
    return [say("same-sums")] if found.position.puzzle.layout.cages else []


def _seen_by_all(found: Finding, escape: Phrase, digit: int, cells: list[int]) -> list[Phrase]:
    return [say("seen-by-all", clause=escape, digit=digit), *seen_by_losers(found, cells)]


def _set_with_extras(pattern: Pattern) -> Phrase:
    house = pattern.houses[0]
    return say("set-with-extras", cells=pattern.cells, digits=pattern.digits, house=house)


REASONS: dict[str, Reason] = {"unique-rectangle": _loop, "unique-loop": _loop, "bug": _grave}

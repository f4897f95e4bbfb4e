"""A finding as a step: its text and its facts, both from the phrases of its technique's reason."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from factory.grading.finding import Finding, Singles
from factory.grading.wording import aligned, cages, chains, constraints, patterns, uniqueness
from factory.grading.wording.houses import NOTES, hidden_windows, houses_of
from factory.grading.wording.phrases import named, stated
from factory.grading.wording.voice import Voice
from factory.phrases.phrasebook import Phrase, say
from factory.puzzle.step import Facts, Step

REASONS = patterns.REASONS | uniqueness.REASONS | aligned.REASONS | chains.REASONS
REASONS |= cages.REASONS | constraints.REASONS


def steps_of(findings: Iterable[Finding | Singles], voice: Voice) -> Iterator[Step]:
    """A single's words are kept, for the many times that the same one comes again."""
    known = voice.known
    for found in findings:
        if isinstance(found, Finding):
            yield _step(found, voice)
            continue
        for place, key in enumerate(found.keys):
            if key not in known or voice.is_modern:  # whose singles also name the digits they see
                known[key] = _step(found.unpack(place), voice)
            yield _again(known[key], partial(_facts_of_single, found, place))


def _again(single: Step, recall: Callable[[], Facts]) -> Step:
    """A copy of a single that shares no list with it."""
    words = single.technique, single.rating, single.effect, single.text
    placed = [{**single.placements[0]}]
    return Step(*words, placed, [], [*single.cells], [*single.houses], [], recall)


def _step(found: Finding, voice: Voice) -> Step:
    puzzle, reason = found.position.puzzle, REASONS[found.technique](found)
    notes = hidden_windows(puzzle, _once(named(reason)["house"])) if puzzle.variant.rules else ()
    is_single = puzzle.variant.is_modern and found.technique.endswith("-single")
    unseen = constraints.unseen_peers(found) if is_single else ()
    text = voice.text([*notes, *unseen, *reason, say("so", claims=stated(found.effects))])
    return Step.of(found.technique, found.rating, text, _facts(found, reason))


def _facts_of_single(run: Singles, place: int) -> Facts:
    found = run.unpack(place)
    return _facts(found, REASONS[found.technique](found))


def _facts(found: Finding, reason: list[Phrase]) -> Facts:
    """A pattern's digits are those of its first sentence; a chain has its own in its links."""
    links, houses = chains.links_of(found), houses_of(found.position.puzzle)
    names = named(_without_losers(phrase) for phrase in reason)
    return Facts(
        before=found.position,
        effects=tuple(found.effects),
        digits=() if links else tuple(sorted({*named(reason[:1])["digit"]})),
        cells=_once(names["cell"]),
        houses=tuple(houses[house] for house in _once(names["house"]) if houses[house].cells),
        links=tuple(links),
    )


def _without_losers(phrase: Phrase) -> Phrase:
    """A sighting names cells that only lose a candidate, and are no part of the pattern."""
    return say("sighting", house=phrase.slots["house"]) if phrase.key in NOTES else phrase


def _once(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(numbers))

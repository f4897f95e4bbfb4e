"""Reasons for chains and forcing nets: each link in order, with the cell or house that makes it."""

import itertools
from collections.abc import Iterator

from factory.grading.finding import NET_TECHNIQUES, Finding, Inference, claim_of
from factory.grading.nets import nets
from factory.grading.nets.propagation import ASSUMED, BY_TIE, IN_CELL
from factory.grading.wording import cages, constraints, patterns
from factory.grading.wording.houses import clashes, houses_of, shared, sightings
from factory.grading.wording.patterns import Reason
from factory.grading.wording.phrases import stated
from factory.phrases.phrasebook import Phrase, say
from factory.puzzle.step import Claim, Link

_CYCLES = ("x-cycle", "y-cycle", "mixed-cycle")
_CHAINS = ("x-chain", "forcing-chain")
_LINES = {"row", "column"}
_TURBOT_LENGTH = 6  # statements
_CLAUSES = patterns.CLAUSES | cages.CLAUSES | constraints.CLAUSES
_MANY_AT_ONCE = ("cage-combination", *constraints.CLAUSES)


def links_of(found: Finding) -> list[Link]:
    """None for a technique that is a pattern."""
    if found.technique in _CYCLES + _CHAINS:
        return list(itertools.starmap(Link, itertools.pairwise(_claims(found))))
    inferences = itertools.chain.from_iterable(found.branches)
    return [Link(one.trigger, one.claim) for one in inferences if one.trigger]


def _claims(found: Finding) -> list[Claim]:
    """A cycle's statements end with the first again."""
    claims = [claim_of(packed) for packed in found.trace]
    return claims + claims[:1] if found.technique in _CYCLES else claims


def _chain(found: Finding) -> list[Phrase]:
    inferences = _linked(found)
    return [*_known_as(found, inferences), *narrated(found, inferences), say("chain")]


def _known_as(found: Finding, inferences: list[Inference]) -> list[Phrase]:
    """The name of the shortest chain of one digit, which turns on two strong links.

    A skyscraper's lie in parallel lines and are joined along a line. A two-string kite's lie in a
    row and a column, and are joined in a box. Any other is a turbot fish.
    """
    if found.technique != "x-chain" or len(inferences) != _TURBOT_LENGTH:
        return []
    puzzle, houses = found.position.puzzle, houses_of(found.position.puzzle)
    names = []
    for one, near, other in zip(inferences[1:], inferences[2:], inferences[3:], strict=False):
        if one.claim.on:
            strong = {houses[one.reason].kind, houses[other.reason].kind}
            joints = {houses[it].kind for it in shared(puzzle, one.claim.cell, [near.claim.cell])}
            key = "as-turbot-fish"
            if strong == _LINES and "box" in joints:
                key = "as-two-string-kite"
            elif strong < _LINES and joints & (_LINES - strong):
                key = "as-skyscraper"
            names.append(say(key, digit=one.claim.digit, houses=[one.reason, other.reason]))
    return [min(names, key=lambda name: name.key == "as-turbot-fish")]


def _cycle(found: Finding) -> list[Phrase]:
    claims = _claims(found)[:-1]
    groups = claims[0::2], claims[1::2]
    one, other = (
        [say("candidates", digits=claim.digit, cell=claim.cell) for claim in group]
        for group in groups
    )
    seen = (note for group in groups for note in _seen_in(found, group))
    return [*narrated(found, _linked(found)), say("cycle", one=one, other=other), *seen]


def _seen_in(found: Finding, group: list[Claim]) -> Iterator[Phrase]:
    """How each candidate that a cycle removes sees its digit in one of the two groups."""
    puzzle = found.position.puzzle
    for cell, digit, _ in found.effects:
        twins = [claim.cell for claim in group if claim.digit == digit]
        house = shared(puzzle, cell, twins)[0]
        yield from sightings(
            puzzle, [cell], [it for it in twins if house in shared(puzzle, cell, [it])]
        )


def _net(found: Finding) -> list[Phrase]:
    cases = [sentence for branch in found.branches for sentence in narrated(found, branch)]
    if found.form == nets.CONTRADICTION:
        cell, digit, _ = found.branches[0][-1].claim
        return [*cases, say("contradiction", cell=cell, digit=digit)]
    assumptions = [branch[0].claim for branch in found.branches]
    cell, digit, _ = assumptions[0]
    if found.form == nets.DOUBLE:
        choice = say("on-or-off", cell=cell, digit=digit)
    elif found.form == nets.CELL:
        choice = say("any-candidate", cell=cell, digits=[claim.digit for claim in assumptions])
    else:
        places = [claim.cell for claim in assumptions]
        choice = say("any-place", house=found.pattern.houses[0], digit=digit, cells=places)
    return [choice, *cases, say("every-case")]


def _linked(found: Finding) -> list[Inference]:
    """A chain's statements, each with the cell or house that links it to the one before."""
    claims = _claims(found)
    inferences = [Inference(claims[0], ASSUMED)]
    for trigger, claim in itertools.pairwise(claims):
        houses = (
            house
            for house in shared(found.position.puzzle, trigger.cell, [claim.cell])
            if trigger.on or len(found.places(house, claim.digit)) == 2
        )
        reason = IN_CELL if trigger.cell == claim.cell else next(houses, BY_TIE)
        inferences.append(Inference(claim, reason, trigger))
    return inferences


def narrated(found: Finding, inferences: list[Inference]) -> Iterator[Phrase]:
    """A sentence for each placement, with the removals that it causes, and for each pattern."""
    for index, inference in enumerate(inferences):
        claim = inference.claim
        if inference.inner and inference.inner != inferences[index - 1].inner:
            yield from _aside(inference.inner)
        if inference.technique in _MANY_AT_ONCE:
            yield from _by_one_sum(found, inferences, index)
            continue
        if not (clause := _clause(found, inference)):
            continue
        ruled_out = [
            later.claim for later in inferences[index + 1 :] if claim.on and later.trigger == claim
        ]
        if ruled_out:
            yield say("with-removals", clause=clause, claims=stated(ruled_out))
            yield from clashes(found.position.puzzle, claim, ruled_out)
        else:
            yield say("sentence", clause=clause)


def _by_one_sum(found: Finding, inferences: list[Inference], index: int) -> Iterator[Phrase]:
    """A sum or a constraint removes many candidates at once, which are all told with the first."""
    first = inferences[index]

    def is_alike(other: Inference) -> bool:
        return (other.technique, other.pattern) == (first.technique, first.pattern)

    if first.technique and first.pattern and not is_alike(inferences[index - 1]):
        claims = [each.claim for each in itertools.takewhile(is_alike, inferences[index:])]
        clause = _CLAUSES[first.technique](found, first.pattern)
        yield say("sentence", clause=say("by-pattern", clause=clause, claims=stated(claims)))


def _aside(inner: Finding) -> list[Phrase]:
    """A chain within a chain. Its suppositions end with it, and the outer one goes on."""
    is_net = inner.technique in NET_TECHNIQUES
    proof = _net(inner) if is_net else [*narrated(inner, inner.branches[0]), say("chain")]
    return [say("aside"), *proof, say("end-aside", claims=stated(inner.effects))]


def _clause(found: Finding, inference: Inference) -> Phrase | None:
    """None for a removal that is told with the placement that causes it."""
    cell, digit, on = inference.claim
    if inference.reason == ASSUMED:
        return say("suppose" if on else "suppose-not", cell=cell, digit=digit)
    if inference.inner and inference.inner.effects != [inference.claim]:
        return say("by-aside", claims=stated([inference.claim]))
    if inference.technique and inference.pattern:
        clause = _CLAUSES[inference.technique](found, inference.pattern)
        return say("by-pattern", clause=clause, claims=stated([inference.claim]))
    if not on:
        return None
    if inference.reason == IN_CELL:
        return say("last-candidate", cell=cell, digit=digit)
    return say("last-place", cell=cell, digit=digit, house=inference.reason)


REASONS: dict[str, Reason] = {
    **dict.fromkeys(_CYCLES, _cycle),
    **dict.fromkeys(_CHAINS, _chain),
    **dict.fromkeys(NET_TECHNIQUES, _net),
}

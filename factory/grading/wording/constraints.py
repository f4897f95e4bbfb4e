"""Reasons for the rungs of modern rules: the law, what is known of its cells, and what fits them.

Only the law is a rule's own. The rest is worded from the digits, and serves every rule alike.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from factory.grading.constraints import conflicts, fitting
from factory.grading.finding import Finding, Pattern, sums_taken_out
from factory.grading.wording import cages
from factory.grading.wording.houses import constraint_at, houses_of, peers, sees, shared, sightings
from factory.grading.wording.laws import cut, is_ban, law, sides_of
from factory.grading.wording.patterns import Clause, Reason, marked, seen_by_losers
from factory.grading.wording.phrases import stated
from factory.phrases.phrasebook import Phrase, say
from factory.puzzle.rules import type_of
from factory.puzzle.rules.rule import Constraint
from factory.puzzle.scale import CONSTRAINT_TECHNIQUES
from factory.puzzle.step import Claim

Way = tuple[int, ...]  # a digit for each of some cells
Test = Callable[[dict[int, int]], bool]  # of a digit for each cell of a constraint

_MOST_TRIED = 2000  # ways that are gone through, to see whether few are left
_MOST_WAYS, _MOST_SETS = 5, 8  # that are listed
_FEW_CELLS = 4  # of which it is plainer to say what fits than what does not


def _reason(found: Finding) -> list[Phrase]:
    puzzle, number = found.position.puzzle, found.pattern.houses[0]
    lost = [claim.cell for claim in found.effects]
    constraint = _constraint(found, number, found.pattern.cells[0], lost)
    opening = say("law", clause=law(puzzle, constraint), house=number, digits=_ringed(found))
    if found.technique == "constraint-conflict":
        return [opening, *_conflict(found)]
    if is_ban(puzzle, constraint):
        return [opening, *_from_centre(found, constraint.cells[0])]
    cells = list(dict.fromkeys(constraint.cells))
    if found.form == fitting.LAST_CELL:
        return [opening, *_filled(found, cells), *_last_cell(found)]

    def holds(digit_in: dict[int, int]) -> bool:
        digits, board = [*map(digit_in.__getitem__, constraint.cells)], puzzle.variant.board
        return type_of(constraint.kind).holds(digits, constraint, board(puzzle.layout.regions))

    sides = sides_of(puzzle, constraint)
    total = constraint.number if len(sides) == 1 else None
    return [opening, *_filled(found, cells), *_outcome(found, cells, holds, total, sides)]


def _ringed(found: Finding) -> list[int]:
    """The digit whose places a diagram marks, where the step is about one."""
    is_pointing = found.form in (fitting.NEEDED, fitting.CORNERED)
    return [found.effects[0].digit] * (is_pointing and found.technique != "constraint-conflict")


def _constraint(found: Finding, number: int, cell: int, others: Iterable[int]) -> Constraint:
    """For a ban, only the neighbours that matter: those among `others`, if any are."""
    puzzle = found.position.puzzle
    whole, near = constraint_at(puzzle, number, cell), {*others} - {cell}
    return cut(puzzle, whole, near) if near and is_ban(puzzle, whole) else whole


def _filled(found: Finding, cells: Iterable[int]) -> list[Phrase]:
    known = [Claim(cell, digit, True) for cell in cells if (digit := found.digit_in(cell))]
    return [say("known", claims=stated(known))] if known else []


def _marks(found: Finding, cells: Iterable[int]) -> Phrase:
    return say("marks", marks=marked(found, (cell for cell in cells if found.candidates[cell])))


def _from_centre(found: Finding, centre: int) -> list[Phrase]:
    if not found.candidates[centre]:
        return _filled(found, [centre])
    if found.form == fitting.LIMITED:
        return [_leaves(found, [claim.cell for claim in found.effects])]
    return [say("any-candidate", cell=centre, digits=found.candidates[centre]), say("each-bars")]


def _last_cell(found: Finding) -> Iterator[Phrase]:
    cell, digit, _ = found.effects[0]
    yield _leaves(found, [cell])
    if others := [other for other in found.extras[cell] if other != digit]:
        yield say("already-out", cell=cell, digits=others)


def _outcome(
    found: Finding,
    cells: list[int],
    holds: Test,
    total: int | None,
    sides: Sequence[Sequence[int]] = (),
) -> Iterator[Phrase]:
    """What fits the cells, which must make `total` if that is given. Few ways are listed."""
    opened, is_limited = [it for it in cells if found.candidates[it]], found.form == fitting.LIMITED
    if found.form == fitting.ARRANGED and len(opened) == 2:
        yield say("marks", marks=marked(found, opened), partners=[*_partners(found, cells, holds)])
    elif not is_limited:
        yield _marks(found, opened)
    listing = _listing(found, cells, holds, total)
    yield from listing
    cell, digit, _ = found.effects[0]
    places = [place for place in opened if digit in found.candidates[place]]
    if found.form == fitting.NEEDED:
        yield from [say("no-way-without", digit=digit)] if places[1:] and not listing else ()
        yield say("needed" if places[1:] else "needed-in", digit=digit, cells=places)
        yield from seen_by_losers(found, places) if places[1:] else ()
    elif found.form == fitting.CORNERED:
        seen = [place for place in places if sees(found.position.puzzle, cell, place)]
        yield say("cornered", cell=cell, digit=digit, cells=seen)
        yield from seen_by_losers(found, seen)
    elif not listing and found.form == fitting.REFUTED:
        yield say("refuted", unused=_unused(found))
    elif not listing:
        yield from _spans(found, sides) if len(sides) > 1 else ()
        changed = [*dict.fromkeys(claim.cell for claim in found.effects)]
        is_short = sum(len(found.extras[cell]) for cell in changed) <= 2 * len(found.effects)
        is_run = all(_is_run(found.extras[cell]) for cell in changed)
        if is_short or is_run or len(opened) <= _FEW_CELLS:
            yield _leaves(found, changed)
        else:
            yield say("no-way", unused=_unused(found))


def _partners(found: Finding, cells: list[int], holds: Test) -> Iterator[tuple[int, int]]:
    """With two cells open, the candidates that would go with one that the step removes."""
    puzzle, known = found.position.puzzle, {cell: found.digit_in(cell) for cell in cells}
    for (cell, digit, _), other in itertools.product(found.effects, cells):
        for its in range(1, puzzle.size + 1) if other != cell and not known[other] else ():
            repeats = its == digit and sees(puzzle, cell, other)
            if not repeats and holds(known | {cell: digit, other: its}):
                yield other, its


def _listing(found: Finding, cells: list[int], holds: Test, total: int | None) -> list[Phrase]:
    """The sets of digits that fit, if order is nothing and they show the result; else the ways."""
    opened = [cell for cell in cells if found.candidates[cell]]
    if len(opened) < 2:
        return []
    source = found.extras if found.form <= fitting.ARRANGED else found.candidates
    choices = [source[cell] or [found.digit_in(cell)] for cell in cells]
    ways = _ways(found, cells, choices, holds)
    sets = sorted({tuple(sorted(way)) for way in ways})
    pairs = itertools.combinations(opened, 2)
    if not ways and total and all(sees(found.position.puzzle, *pair) for pair in pairs):
        owed = total - sum(map(found.digit_in, cells))
        digits = sorted({digit for cell in opened for digit in source[cell]})
        sets = [it for it in itertools.combinations(digits, len(opened)) if sum(it) == owed]
    asked = {claim.digit for claim in found.effects}
    is_needed = found.form >= fitting.NEEDED and found.form != fitting.REFUTED
    shows = all(asked <= {*it} if is_needed else asked.isdisjoint(it) for it in sets)
    known = {cell: found.digit_in(cell) for cell in cells}
    turned = (turn for way in ways for turn in (way[::-1], way[1:] + way[:1]))
    if (
        shows
        and 0 < len(sets) <= _MOST_SETS
        and len(ways) != 1
        and all(holds(known | dict(zip(opened, turn, strict=True))) for turn in turned)
    ):
        return [say("sets", cells=opened, ways=[say("way", digits=it) for it in sets])]
    if 0 < len(ways) <= _MOST_WAYS:
        return [say("ways", cells=opened, ways=[say("way", digits=it) for it in ways])]
    return []


def _ways(found: Finding, cells: list[int], choices: list[list[int]], holds: Test) -> list[Way]:
    """Each way to fill the open cells, or none if there is too much to try."""
    if math.prod(map(len, choices)) > _MOST_TRIED:
        return []
    ways: list[Way] = [()]
    for cell, digits in zip(cells, choices, strict=True):
        seen = [at for at in range(len(ways[0])) if cells[at] in peers(found.position.puzzle, cell)]
        ways = [(*way, it) for way in ways for it in digits if all(way[at] != it for at in seen)]
    is_open = [found.candidates[cell] for cell in cells]
    sound = (way for way in ways if holds(dict(zip(cells, way, strict=True))))
    return [tuple(itertools.compress(way, is_open)) for way in sound]


def _spans(found: Finding, sides: Sequence[Sequence[int]]) -> Iterator[Phrase]:
    """For sums that must be equal: the highest of their floors, and the lowest of their caps."""
    puzzle = found.position.puzzle
    every = [*range(1, puzzle.size + 1)]

    def bound(side: Sequence[int], is_most: bool) -> int:
        """Cells that all see each other take different digits, and any others each its best."""
        opened = [cell for cell in side if found.candidates[cell]]
        choices = [
            every if found.form == fitting.LIMITED else found.candidates[it] for it in opened
        ]
        ends = [sorted(it, reverse=is_most)[: len(side)] for it in choices]
        known = [[found.digit_in(cell)] for cell in side if cell not in opened]
        cells = [*opened, *(cell for cell in side if cell not in opened)]
        if ways := _ways(found, cells, ends + known, lambda _: True):
            own = (max if is_most else min)(map(sum, ways))
        elif all(sees(puzzle, *pair) for pair in itertools.combinations(opened, 2)):
            own = sum(sorted({*itertools.chain(*ends)}, reverse=is_most)[: len(opened)])
        else:
            own = sum(it[0] for it in ends)
        return own + sum(itertools.chain(*known))

    least, floor = max((bound(side, False), side) for side in sides)
    most, cap = min((bound(side, True), side) for side in sides)
    if floor != cap:
        floor_side, cap_side = say("side", cells=floor), say("side", cells=cap)
        yield say("spans", floor=floor_side, least=least, cap=cap_side, most=most)


def _leaves(found: Finding, cells: Iterable[int]) -> Phrase:
    """Such as `1 to 4 in r1c1 and r1c2; 6 or 8 in r1c3`."""
    fits = [
        say("run-in", least_digit=digits[0], most_digit=digits[-1], cells=alike)
        if len(digits) > 2 and _is_run(digits)
        else say("any-in", digits=digits, cells=alike)
        for digits, alike in _grouped((cell, found.extras[cell]) for cell in cells)
    ]
    return say("leaves", fits=fits)


def _unused(found: Finding) -> list[Phrase]:
    by_cell = itertools.groupby(found.effects, lambda claim: claim.cell)
    lost = _grouped((cell, [claim.digit for claim in claims]) for cell, claims in by_cell)
    return [say("none-in", digits=digits, cells=cells) for digits, cells in lost]


def _grouped(cells: Iterable[tuple[int, list[int]]]) -> Iterable[tuple[Way, list[int]]]:
    """The cells that have the same digits, together."""
    alike: dict[Way, list[int]] = {}
    for cell, digits in cells:
        alike.setdefault(tuple(digits), []).append(cell)
    return alike.items()


def _is_run(digits: Sequence[int]) -> bool:
    return digits[-1] - digits[0] < len(digits)


def _conflict(found: Finding) -> Iterator[Phrase]:
    (cell, digit, _), puzzle = found.effects[0], found.position.puzzle
    constraint = constraint_at(puzzle, found.pattern.houses[0], cell)
    cells = list(dict.fromkeys(constraint.cells))
    narrowed = [it for it in cells if it != cell and {*found.candidates[it]} - {*found.extras[it]}]
    yield from () if is_ban(puzzle, constraint) else _filled(found, cells)
    yield _marks(found, narrowed if is_ban(puzzle, constraint) else cells)
    yield say("trial", cell=cell, digit=digit, fits=_leaves(found, narrowed).slots["fits"])
    first, second = found.trace
    if found.form == conflicts.STARVED_CELL:
        yield say("trial-cell", marks=marked(found, [first]))
    elif found.form == conflicts.STARVED_HOUSE:
        yield say("trial-house", house=first, digit=second)
    else:
        other = constraint_at(puzzle, first, second)
        yield say("trial-law", clause=law(puzzle, other), house=first)
        yield from _filled(found, dict.fromkeys(other.cells))
        yield _marks(found, dict.fromkeys(other.cells))
        yield say("trial-unmet")


def _leftover(found: Finding) -> list[Phrase]:
    """A killer's innies and outies are told by its cages, and any others by their sums."""
    group, puzzle = found.pattern, found.position.puzzle
    if not puzzle.variant.is_modern:
        return cages.REASONS[found.technique](found)
    each, digits = puzzle.size * (puzzle.size + 1) // 2, _ringed(found)
    area = {cell for house in group.houses for cell in houses_of(puzzle)[house].cells}
    whole, known = each * len(group.houses), sum(map(found.digit_in, area))
    said = [
        say("area-total", area=cages.area_of(found, group), each=each, total=whole, digits=digits)
    ]
    said += [say("open-total", filled=known, total=whole - known)] if known else []
    for number, taken in sums_taken_out(found):
        constraint = constraint_at(puzzle, number, taken.cells[0])
        is_whole = {*taken.cells} == {*constraint.cells}
        slots = {"clause": law(puzzle, constraint), "equation": cages.equation(taken)}
        said.append(say("law" if is_whole else "law-leaves", house=number, **slots))
    said.append(say("together", equation=cages.equation(group)))

    def holds(digit_in: dict[int, int]) -> bool:
        against = sum(digit_in[cell] for cell in group.against)
        return sum(digit_in.values()) - 2 * against == group.total

    total = None if group.against else group.total
    return [*said, *(_outcome(found, group.cells, holds, total) if group.cells[1:] else ())]


def _in_net(found: Finding, pattern: Pattern) -> Phrase:
    constraint = _constraint(found, pattern.houses[0], pattern.cells[0], pattern.cells[1:])
    return _needing(law(found.position.puzzle, constraint), pattern)


def _leftover_in_net(found: Finding, group: Pattern) -> Phrase:
    clause = say("area-gives", area=cages.area_of(found, group), equation=cages.equation(group))
    return _needing(clause, group)


def _needing(clause: Phrase, pattern: Pattern) -> Phrase:
    return say("sum-needs", clause=clause, digit=pattern.digits[0]) if pattern.digits else clause


def unseen_peers(found: Finding) -> list[Phrase]:
    """For a single: how the digits that rule out its rivals do, where only a rule shows it."""
    puzzle, (cell, digit, _) = found.position.puzzle, found.effects[0]
    rivals = [(cell, other) for other in range(1, puzzle.size + 1)]
    if found.pattern.houses:
        rivals = [(other, digit) for other in houses_of(puzzle)[found.pattern.houses[0]].cells]
    barred: dict[int, list[int]] = {}
    for place, rival in rivals:
        holders = [peer for peer in peers(puzzle, place) if found.digit_in(peer) == rival]
        if found.candidates[place] and holders:
            house, holder = min((shared(puzzle, place, [it])[0], it) for it in holders)
            if house >= len(puzzle.houses):
                barred.setdefault(holder, []).append(place)
    return [
        say("seen-digit", cell=holder, digit=found.digit_in(holder), clause=note.slots["sentence"])
        for holder, places in barred.items()
        for note in sightings(puzzle, [holder], places)
    ]


REASONS: dict[str, Reason] = {
    **dict.fromkeys(CONSTRAINT_TECHNIQUES, _reason),
    "innie-outie": _leftover,
}
CLAUSES: dict[str, Clause] = {
    **dict.fromkeys(["constraint-arrangement", "constraint-pointing"], _in_net),
    "innie-outie": _leftover_in_net,
}

"""Reasons for a killer's techniques: where a sum comes from, and what follows from it."""

import itertools
from collections.abc import Iterator, Sequence

from factory.grading.cages import conflicts, narrowing
from factory.grading.finding import Finding, Pattern, sum_pattern
from factory.grading.wording.houses import houses_of, sees, sightings
from factory.grading.wording.patterns import Clause, Reason, marked, seen_by_losers
from factory.phrases.phrasebook import Phrase, say
from factory.puzzle.scale import CAGE_TECHNIQUES
from factory.puzzle.variant import BLANK, SYMBOLS

Combination = tuple[int, ...]


def _reason(found: Finding) -> list[Phrase]:
    group, digits = found.pattern, sorted({claim.digit for claim in found.effects})
    if found.technique == "cage-remainder":
        house, cells = _cage_of(found, group), group.cells
        is_lone = len(houses_of(found.position.puzzle)[house].cells) == 1
        key = "lone-cage" if is_lone else "cage-remainder"
        return [say(key, house=house, cells=cells, total=group.total, digits=digits)]
    first, *origin = _origin(found, group)
    sets, struck = _combinations(found, group), list[Phrase]()
    if found.technique == "cage-conflict":
        struck, sets = _struck_out(found, sets)
    if found.form in (narrowing.ONLY_COMBINATION, narrowing.COMBINATIONS):
        digits = sorted({*itertools.chain(*sets)})
    return [say(first.key, **first.slots, digits=digits), *origin, *struck, *_outcome(found, sets)]


def _outcome(found: Finding, sets: list[Combination]) -> Iterator[Phrase]:
    """The combinations are listed if they are the reason, and arrangements only if they are not."""
    cells, digit = found.pattern.cells, found.effects[0].digit
    in_sets = {*itertools.chain(*sets)}
    is_arranged = found.form == narrowing.ARRANGEMENTS and (
        not _are_distinct(found) or any(lost.digit in in_sets for lost in found.effects)
    )
    if found.form == narrowing.ONLY_COMBINATION:
        yield say("only-combination", sets=_written(sets))
    elif found.technique == "cage-conflict":
        yield say("combinations-left", sets=_written(sets))
    elif found.form != narrowing.LAST_CELL and not is_arranged:
        yield say("combinations", sets=_written(sets))
    if found.form == narrowing.NEEDED_DIGIT:
        places = [cell for cell in cells if digit in found.candidates[cell]]
        yield say("needed-in" if len(places) == 1 else "needed", digit=digit, cells=places)
        yield from seen_by_losers(found, places) if len(places) > 1 else ()
    if is_arranged:
        unused = [
            say("either-in", digits=[claim.digit for claim in claims], cell=cell)
            for cell, claims in itertools.groupby(found.effects, lambda claim: claim.cell)
        ]
        yield say("arrangements", marks=marked(found, cells), unused=unused)


def _are_distinct(found: Finding) -> bool:
    pairs = itertools.combinations(found.pattern.cells, 2)
    return not found.pattern.against and all(sees(found.position.puzzle, *pair) for pair in pairs)


def _origin(found: Finding, group: Pattern) -> list[Phrase]:
    """Why the cells have their total."""
    if not group.houses:
        house = _cage_of(found, group)
        return [say("cage-needs", house=house, cells=group.cells, total=group.total)]
    puzzle = found.position.puzzle
    area = {cell for house in group.houses for cell in houses_of(puzzle)[house].cells}
    each = puzzle.size * (puzzle.size + 1) // 2
    whole = each * len(group.houses)
    inner = [cell for cell in group.cells if cell in area]
    outer = [cell for cell in group.cells if cell not in area]
    covering = _covering(found, area, inner)
    known = covering.slots["total"]
    more, less = (inner, outer) if whole >= known and inner else (outer, inner)
    rest = say(
        "outies" if not inner else "innies-and-outies" if outer else "innies",
        inner_cells=inner,
        outer_cells=outer,
        side=_side(more, less),
        more=max(whole, known),
        less=min(whole, known),
        total=abs(whole - known),
    )
    opening = say("area-total", area=area_of(found, group), each=each, total=whole)
    return [opening, covering, rest]


def _covering(found: Finding, area: set[int], innies: list[int]) -> Phrase:
    """The cages and filled cells that make up an area, but for its innies and with its outies."""
    puzzle, entries, _ = found.position
    filled = {
        cell: SYMBOLS.index(symbol) + 1
        for board in (puzzle.clues, entries or "")
        for cell, symbol in enumerate(board)
        if symbol != BLANK
    }
    cages = {
        number: cage
        for number, cage in enumerate(puzzle.layout.cages, len(puzzle.houses))
        if area.intersection(cage.cells) - filled.keys() and {*innies}.isdisjoint(cage.cells)
    }
    caged = {cell for cage in cages.values() for cell in cage.cells}
    added = sum(filled.get(cell, 0) for cell in area - caged)
    beyond = sum(filled.get(cell, 0) for cell in caged - area)
    parts = [say("area-of-houses", houses=[number]) for number in cages]
    parts += [say("filled-inside", total=added)] if added else []
    return say(
        "covering",
        parts=say("parts-less" if beyond else "parts", parts=parts, beyond=beyond),
        total=sum(cage.total for cage in cages.values()) + added - beyond,
    )


def area_of(found: Finding, group: Pattern) -> Phrase:
    kind = houses_of(found.position.puzzle)[group.houses[0]].kind
    if len(group.houses) > 1 and kind in ("row", "column"):
        return say("area-of-lines", lines=group.houses)
    return say("area-of-houses", houses=group.houses)


def equation(group: Pattern) -> Phrase:
    added = [cell for cell in group.cells if cell not in group.against]
    more, less = (added, group.against) if group.total >= 0 else (group.against, added)
    return say("equation", side=_side(more, less), total=abs(group.total))


def _side(added: Sequence[int], subtracted: Sequence[int]) -> Phrase:
    return say("side-less" if subtracted else "side", cells=added, other_cells=subtracted)


def _cage_of(found: Finding, group: Pattern) -> int:
    houses = houses_of(found.position.puzzle)
    return max(number for number, house in enumerate(houses) if group.cells[0] in house.cells)


def _combinations(found: Finding, group: Pattern) -> list[Combination]:
    """Those that have a digit for each cell, and a cell for each digit."""
    candidates = [{*found.candidates[cell]} for cell in group.cells]
    return [
        digits
        for digits in itertools.combinations(sorted(set().union(*candidates)), len(candidates))
        if sum(digits) == group.total and all(each.intersection(digits) for each in candidates)
    ]


def _written(sets: list[Combination]) -> list[Phrase]:
    return [say("combination", digits=digits) for digits in sets]


def _struck_out(found: Finding, sets: list[Combination]) -> tuple[list[Phrase], list[Combination]]:
    """The sentences that strike out combinations, and those that are left."""
    sentences, left = [say("combinations", sets=_written(sets))], list(sets)
    starts = range(0, len(found.trace), conflicts.ENTRY)
    entries = [found.trace[start : start + conflicts.ENTRY] for start in starts]
    for (starved, *parts), alike in itertools.groupby(entries, lambda entry: entry[1:]):
        masks = [entry[0] for entry in alike]
        struck = [each for each in left if sum(1 << digit - 1 for digit in each) in masks]
        left = [each for each in left if each not in struck]
        rival = sum_pattern(found.position.puzzle.variant, *parts)
        sentences += _starving(found, starved, rival, struck)
    return sentences, left


def _starving(
    found: Finding, starved: int, rival: Pattern, struck: list[Combination]
) -> list[Phrase]:
    sets, cells = _written(struck), found.pattern.cells
    if starved == conflicts.STARVED_HOUSE:
        return [
            say("starved-house", sets=sets, house=rival.houses[0], digit=rival.total, cells=cells)
        ]
    if starved == conflicts.STARVED_CELL:
        digits = found.candidates[rival.cells[0]]
        places = [cell for cell in found.pattern.cells if {*found.candidates[cell]} & {*digits}]
        seen = sightings(found.position.puzzle, rival.cells, places)
        return [
            say("starved-cell", sets=sets, marks=marked(found, rival.cells), cells=cells),
            *seen,
        ]
    others = _written(_combinations(found, rival))
    starving = say("starved-sum", sets=sets, other_sets=others, cells=[*cells, *rival.cells])
    return [*_origin(found, rival), starving]


def _in_net(found: Finding, group: Pattern) -> Phrase:
    if group.houses:
        return say("area-gives", area=area_of(found, group), equation=equation(group))
    return say("cage-gives", house=_cage_of(found, group), equation=equation(group))


def _needed_in_net(found: Finding, group: Pattern) -> Phrase:
    return say("sum-needs", clause=_in_net(found, group), digit=group.digits[0])


REASONS: dict[str, Reason] = dict.fromkeys(CAGE_TECHNIQUES, _reason)
CLAUSES: dict[str, Clause] = {"cage-combination": _in_net, "cage-pointing": _needed_in_net}

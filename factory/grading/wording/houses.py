"""The houses that a reader may not think of: why cells see each other, and why one is a house."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from factory.grading.wording.laws import cut, law, parts_of
from factory.phrases.phrasebook import Phrase, say
from factory.puzzle.constraints import banned_pairs
from factory.puzzle.layout import Layout
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules.parts import Pair, Test
from factory.puzzle.rules.rule import Constraint
from factory.puzzle.step import Claim
from factory.puzzle.variant import House, Variant

NOTES = ("sighting", "by-law")  # the phrases that tell how cells are linked
_LINES = ("row", "column")
_OBVIOUS = ("box", "region", *_LINES)


def houses_of(puzzle: Puzzle) -> tuple[House, ...]:
    """What a finding's house numbers stand for: the houses, all that is drawn, then the bans."""
    return _tables(puzzle.variant, puzzle.layout).houses


def constraint_at(puzzle: Puzzle, number: int, cell: int) -> Constraint:
    """What a number beyond the houses stands for, as the grader takes it up at one of its cells.

    A ban has that centre and its neighbours. A constraint that falls into unlinked pairs, as a
    palindrome does, has only the cell's own.
    """
    houses, around, *_, pairs = _tables(puzzle.variant, puzzle.layout)
    near = [other for other in range(len(around)) if number in pairs.get((cell, other), ())]
    if not houses[number].cells:
        return Constraint(houses[number].kind, None, (cell, *near))
    whole = puzzle.layout.drawn[number - len(puzzle.houses)]
    cells = [it for part in parts_of(puzzle, whole) for it in part.cells]
    return cut(puzzle, whole, [cell, *near]) if len({*cells}) == len(cells) else whole


def shared(puzzle: Puzzle, cell: int, others: Iterable[int]) -> list[int]:
    """The houses and rules that keep a cell apart from any of some others, the plainest first."""
    _, around, _, apart, _ = _tables(puzzle.variant, puzzle.layout)
    both = ((*around[cell] & around[other], *apart.get((cell, other), ())) for other in others)
    return sorted({*itertools.chain.from_iterable(both)})


def sees(puzzle: Puzzle, cell: int, other: int) -> bool:
    return other in peers(puzzle, cell)


def peers(puzzle: Puzzle, cell: int) -> frozenset[int]:
    """The cells that cannot hold the same digit as this one."""
    return _tables(puzzle.variant, puzzle.layout).peers[cell]


def houses_around(puzzle: Puzzle, cell: int) -> list[tuple[int, House]]:
    """Those of a cell that hold every digit, with their numbers."""
    houses, around, *_ = _tables(puzzle.variant, puzzle.layout)
    return [(number, houses[number]) for number in around[cell]]


class _Tables(NamedTuple):
    houses: tuple[House, ...]
    around: list[set[int]]  # [cell]: the numbers of its true houses
    peers: list[frozenset[int]]  # [cell]
    apart: dict[tuple[int, int], list[int]]  # [two cells]: the rules by which they differ
    pairs: dict[tuple[int, int], dict[int, Test]]  # likewise, each rule's test of their digits


@lru_cache(maxsize=16)
def _tables(variant: Variant, layout: Layout) -> _Tables:
    board = Puzzle("", variant, layout)
    houses = list(board.houses)
    around: list[set[int]] = [set() for _ in range(variant.cells)]
    for number, house in enumerate(houses):
        for cell in house.cells:
            around[cell].add(number)
    seen = [set().union(*(houses[number].cells for number in own)) for own in around]
    tests: list[tuple[int, Pair]] = []
    for place, drawn in enumerate(layout.drawn, 1):
        tests += [(len(houses), part) for part in parts_of(board, drawn) if isinstance(part, Pair)]
        houses.append(House(drawn.kind, place, drawn.cells))
    for rule, ban in variant.bans.items():
        banned = banned_pairs(variant, ban, layout.constraints)
        tests += [(len(houses), Pair(cells, ban.test)) for cells in banned]
        houses.append(House(rule, 0, ()))
    tables = _Tables(tuple(houses), around, [], {}, {})
    for number, ((first, second), test) in tests:
        are_apart = not any(test(digit, digit) for digit in range(1, variant.size + 1))
        for cell, other, turned in (first, second, test), (second, first, _turned(test)):
            tables.pairs.setdefault((cell, other), {})[number] = turned
            if are_apart:
                tables.apart.setdefault((cell, other), []).append(number)
                seen[cell].add(other)
    return tables._replace(peers=[frozenset(cells - {cell}) for cell, cells in enumerate(seen)])


def _turned(test: Test) -> Test:
    return lambda first, second: test(second, first)


def sightings(puzzle: Puzzle, cells: Sequence[int], others: Sequence[int]) -> list[Phrase]:
    """For cells that each see all the others, how they do where no box or line shows it."""
    if not puzzle.variant.rules:
        return []
    pairs = itertools.product(cells, others)
    return _how(puzzle, ((shared(puzzle, cell, [other])[0], cell, other) for cell, other in pairs))


def clashes(puzzle: Puzzle, placed: Claim, rivals: Iterable[Claim]) -> list[Phrase]:
    """How a digit rules out these candidates, where no box or line shows it."""
    if not puzzle.variant.rules:
        return []
    (cell, digit, _), pairs = placed, _tables(puzzle.variant, puzzle.layout).pairs

    def cause(rival: Claim) -> int:
        if rival.digit == digit or rival.cell == cell:
            return shared(puzzle, cell, [rival.cell])[0]
        tests = pairs[cell, rival.cell]
        return next(number for number in tests if not tests[number](digit, rival.digit))

    return _how(puzzle, ((cause(rival), cell, rival.cell) for rival in rivals))


def _how(puzzle: Puzzle, links: Iterable[tuple[int, int, int]]) -> list[Phrase]:
    """A note for each house or rule that links two cells. A modern rule has one for each first."""
    houses = houses_of(puzzle)
    through: dict[tuple[int, int | None], set[int]] = {}
    for number, cell, other in links:
        if houses[number].kind not in _OBVIOUS:
            is_rule = puzzle.variant.is_modern and number >= len(puzzle.houses)
            through.setdefault((number, cell if is_rule else None), set()).update((cell, other))
    notes: list[Phrase] = []
    for (number, first), cells in through.items():
        note = say("sighting", cells=sorted(cells), house=number)
        if first is not None:
            constraint = cut(puzzle, constraint_at(puzzle, number, first), cells)
            note = say("by-law", sentence=law(puzzle, constraint), house=number)
        notes += [note] * (note not in notes)
    return notes


def hidden_windows(puzzle: Puzzle, numbers: Iterable[int]) -> Iterator[Phrase]:
    """For each of these houses that is drawn nowhere: where it lies, and why it is a house."""
    houses = houses_of(puzzle)
    for number in numbers:
        if houses[number].kind == "hidden window":
            rows, columns = (_crossing(houses, houses[number], kind) for kind in _LINES)
            yield say("hidden-window-place", house=number, row_lines=rows, column_lines=columns)
            for lines in rows, columns:
                if len(takers := _windows_within(houses[:number], lines)) == len(lines) - 1:
                    yield say("hidden-window-proof", lines=lines, houses=takers)
                    break


def _crossing(houses: Sequence[House], window: House, kind: str) -> list[int]:
    return [
        number
        for number, line in enumerate(houses)
        if line.kind == kind and not {*line.cells}.isdisjoint(window.cells)
    ]


def _windows_within(houses: Sequence[House], lines: list[int]) -> list[int]:
    cells = {cell for line in lines for cell in houses[line].cells}
    return [
        number
        for number, house in enumerate(houses)
        if house.kind.endswith("window") and cells.issuperset(house.cells)
    ]

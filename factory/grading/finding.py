"""The kernels' hints and trails, unpacked into plain Python.

Here digits count from 1, and a house's number is its place in `puzzle.houses`, or after them
that of a constraint or cage in `Layout.drawn`, or after those a ban's.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from factory.compiled.records import Ints, fields
from factory.grading.board.geometry import scanning_order
from factory.grading.board.hint import NO_HOUSE
from factory.grading.board.marks import ON, cell_of, digit_of, statement
from factory.grading.board.rules import CELL_WORDS
from factory.grading.cages.tally import CELL_BITS
from factory.grading.constraints import conflicts
from factory.grading.constraints.rungs import SUM_WORDS
from factory.grading.ladder import Climb
from factory.grading.nested import proofs
from factory.grading.nets.nets import CONTRADICTION
from factory.grading.nets.propagation import ASSUMED, BY_PATTERN, NESTED, PROOF
from factory.grading.patterns.singles import LOG_CANDIDATES
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.scale import CAGE_TECHNIQUES, CONSTRAINT_TECHNIQUES, TECHNIQUES
from factory.puzzle.stack import Puzzles, to_digits
from factory.puzzle.step import Claim
from factory.puzzle.variant import BLANK, SYMBOLS, Cells, Variant

NET_TECHNIQUES = ("nishio", "multiple-chain", "dynamic-chain", "dynamic-plus-chain", "nested-chain")

_BLANK = np.uint8(ord(BLANK))
_NAMES = tuple(TECHNIQUES)
_WITH_EXTRAS = ("bug", "innie-outie", *CONSTRAINT_TECHNIQUES)
_FISH = ("x-wing", "swordfish", "jellyfish")
_LOCKED = ("pointing", "claiming", "direct-pointing", "direct-claiming")


class Pattern(NamedTuple):
    houses: list[int]  # a fish's base, or the one house or constraint that the pattern lies in
    covers: list[int]  # a fish's cover, or the house that locked candidates cross
    cells: list[int]
    digits: list[int]
    total: int = 0  # of a sum, whose `houses` are those that it is left over from
    against: Cells = ()  # those of its cells that count against the total


class Inference(NamedTuple):
    """One statement in a line of reasoning, and why it follows."""

    claim: Claim
    reason: int  # as in a trail
    trigger: Claim | None = None
    technique: str | None = None  # these two for a statement that a pattern gave
    pattern: Pattern | None = None
    inner: "Finding | None" = None  # for one that a chain within the chain gave


class Finding(NamedTuple):
    """A hint, and the position that it was found in. Each technique defines its form and trace."""

    technique: str
    rating: float
    form: int
    effects: list[Claim]
    pattern: Pattern
    trace: list[int]
    position: Position
    candidates: list[list[int]]  # [cell]
    extras: list[list[int]]  # [cell]: those of a bivalue grave, or the digits that fit a constraint
    branches: list[list[Inference]]  # for a net

    def places(self, house: int, digit: int) -> list[int]:
        cells = _cells_of(self.position.puzzle, house)
        return [cell for cell in cells if digit in self.candidates[cell]]

    def digit_in(self, cell: int) -> int:
        """The clue or the entry, or 0 while the cell is open."""
        puzzle, entries, _ = self.position
        return max(
            SYMBOLS.find(board[cell]) + 1 for board in (puzzle.clues, entries or puzzle.clues)
        )


class Singles(NamedTuple):
    """A run of hidden singles, not yet unpacked. On one board, those with one key are alike."""

    keys: list[tuple[Any, ...]]
    unpack: Callable[[int], Finding]  # by its place in the run


def findings(
    position: Position, solution: str, effort: str = "normal"
) -> Iterator[Finding | Singles]:
    """Each step from a position whose entries and candidates agree with the solution."""
    puzzle, variant = position.puzzle, position.puzzle.variant
    filled = puzzle.clues
    if position.entries:
        pairs = zip(filled, position.entries, strict=True)
        filled = "".join(entry if clue == BLANK else clue for clue, entry in pairs)
    kept = [sum(1 << digit - 1 for digit in marks) or -1 for marks in position.candidates or ()]
    climb = Climb(
        Puzzles.of([Puzzle(filled, variant, puzzle.layout)]),
        to_digits([solution], variant),
        rubbed_out=~np.array(kept, np.int64) if kept else None,
        effort=effort,
    )
    unpack = _Unpacker(puzzle, solution, climb.inner_proofs)
    for taken in climb.each_step():
        if not isinstance(taken, tuple):
            keys = list(map(tuple, taken[:, :LOG_CANDIDATES].tolist()))
            yield Singles(keys, partial(unpack.single, taken))
            continue
        before, hints = taken
        found = unpack.finding(before["marks"]["candidates"][0], fields(hints)[0])
        if found.technique in NET_TECHNIQUES:
            trails = (climb.retrace(before, hints, assumption) for assumption in found.trace)
            found.branches.extend(unpack.branch(trail, found) for trail in trails)
        yield found


@cache
def claim_of(packed: int) -> Claim:
    return Claim(cell_of(packed), digit_of(packed) + 1, bool(packed & ON))


def sum_pattern(
    variant: Variant, houses: int, packed: int, total: int, added: int | None = None
) -> Pattern:
    """A killer's sum, from the parts that `cages.tally.conclude_sum` gives a hint."""
    shifts = range(0, packed.bit_length(), CELL_BITS)
    cells = [(packed >> shift) % (1 << CELL_BITS) - 1 for shift in shifts]
    order = scanning_order(variant)
    numbers, against = [order[house] for house in _members(houses)], cells[added or len(cells) :]
    return Pattern(numbers, [], sorted(cells), [], total, tuple(sorted(against)))


def sums_taken_out(found: Finding) -> Iterator[tuple[int, Pattern]]:
    """For a modern rule's innies and outies: each constraint used, and what its open cells owe."""
    for start in range(0, len(found.trace), SUM_WORDS):
        owner, total, *words = found.trace[start : start + SUM_WORDS]
        cells = _members(int.from_bytes(np.array(words, "<i8").tobytes(), "little"))
        against = tuple(cell - 64 * CELL_WORDS for cell in cells if cell >= 64 * CELL_WORDS)
        cells = sorted(cell % (64 * CELL_WORDS) for cell in cells)
        yield len(found.position.puzzle.houses) + owner, Pattern([], [], cells, [], total, against)


class _Unpacker:
    def __init__(self, puzzle: Puzzle, solution: str, inner_proofs: Callable[[], Ints]) -> None:
        self._puzzle = puzzle
        self._inner_proofs = inner_proofs
        self._numbers = scanning_order(puzzle.variant)
        is_clue = np.frombuffer(puzzle.clues.encode(), np.uint8) != _BLANK
        self._answers = np.where(is_clue, _BLANK, np.frombuffer(solution.encode(), np.uint8))

    def single(self, log: Ints, row: int) -> Finding:
        house, packed, tenths = log[row, :LOG_CANDIDATES].tolist()
        claim = claim_of(packed)
        pattern = Pattern([self._numbers[house]], [], [claim.cell], [claim.digit])
        board = self._board(log[row, LOG_CANDIDATES:])
        return Finding("hidden-single", tenths / 10, 0, [claim], pattern, [], *board, [], [])

    def finding(self, candidates: Ints, hint: Any) -> Finding:
        technique, cells = _NAMES[hint["technique"]], self._puzzle.variant.cells
        position, digits = self._board(candidates[:cells])
        trace = hint["trace"][: hint["length"]].tolist()
        extras = hint["extras"][:cells].tolist() if technique in _WITH_EXTRAS else []
        return Finding(
            technique=technique,
            rating=round(float(hint["rating"]), 1),
            form=int(hint["form"]),
            effects=sorted(map(claim_of, hint["effects"][: hint["count"]].tolist())),
            pattern=self._pattern(technique, *hint["patterns"][0].tolist()),
            trace=self._trace(technique, hint["form"], trace),
            position=position,
            candidates=digits,
            extras=list(map(_digits, extras)),
            branches=[],
        )

    def branch(self, trail: Any, found: Finding) -> list[Inference]:
        """The part of a trail that a net's conclusion, or its contradiction, rests on."""
        if found.form == CONTRADICTION:
            ends = [trail["size"], trail["clash"]]
        else:
            cell, digit, on = found.effects[0]
            ends = [trail["node_of"][statement(cell, digit - 1, on)]]
        words = np.bitwise_or.reduce(trail["ancestry"][ends]).view(np.uint8)
        needed = np.flatnonzero(np.unpackbits(words, bitorder="little")[: trail["size"] + 1])
        columns = (trail[name][needed].tolist() for name in ("claims", "reason", "patterns"))
        triggers = trail["claims"][trail["trigger"][needed[1:]]].tolist()
        return list(
            map(partial(self._inference, found), *columns, [None, *map(claim_of, triggers)])
        )

    def _inference(
        self, found: Finding, packed: int, reason: int, parts: list[int], trigger: Claim | None
    ) -> Inference:
        if reason == BY_PATTERN - NESTED:
            return Inference(claim_of(packed), reason, inner=self._inner(found, parts[PROOF]))
        if reason <= BY_PATTERN:
            technique = _NAMES[BY_PATTERN - reason]
            pattern = self._pattern(technique, *parts)
            cell, digit, _ = claim_of(packed)
            if technique in CONSTRAINT_TECHNIQUES and parts[0] < 0:
                pattern.cells.append(cell)  # the neighbour of a ban's centre
            elif technique in ("cage-pointing", "constraint-pointing") or (
                technique == "innie-outie" and cell not in pattern.cells
            ):
                pattern.digits.append(digit)
            return Inference(claim_of(packed), reason, None, technique, pattern)
        is_house = 0 <= reason < len(self._numbers)
        return Inference(claim_of(packed), self._numbers[reason] if is_house else reason, trigger)

    def _inner(self, found: Finding, proof: int) -> Finding:
        """A chain or net that holds under the assumption. Even a chain comes as a branch."""
        words = self._inner_proofs()
        head = words[proof : proof + proofs.HEAD].tolist()
        place, branches = proof + proofs.HEAD, list[list[Inference]]()
        while place < head[proofs.LINKS_END]:
            link = words[place : place + proofs.LINK + proofs.PATTERN_WORDS].tolist()
            packed, trigger, reason, *parts = link
            place += len(link) if reason <= BY_PATTERN else proofs.LINK
            if reason == ASSUMED:
                branches.append([])
            cause = None if reason == ASSUMED else claim_of(trigger)
            branches[-1].append(self._inference(found, packed, reason, parts, cause))
        technique = _NAMES[head[proofs.TECHNIQUE]]
        return found._replace(
            technique=technique,
            form=head[proofs.FORM],
            effects=[claim_of(head[proofs.CONCLUSION])],
            pattern=self._pattern(technique, head[proofs.REGION_HOUSE], 0, 0, 0),
            trace=[],
            branches=branches,
        )

    def _trace(self, technique: str, form: int, trace: list[int]) -> list[int]:
        """With the houses and owners that it names numbered as here."""
        is_conflict = technique == "constraint-conflict"
        if technique in _LOCKED[2:] or (is_conflict and form == conflicts.STARVED_HOUSE):
            trace[0] = self._numbers[trace[0]]
        elif is_conflict and form == conflicts.STARVED_CONDITION:
            trace[0] = self._number_of(trace[0])
        return trace

    def _number_of(self, owner: int) -> int:
        place = owner if owner >= 0 else len(self._puzzle.layout.drawn) - 1 - owner
        return len(self._numbers) + place

    def _board(self, candidates: Ints) -> tuple[Position, list[list[int]]]:
        entries, masks = np.where(candidates, _BLANK, self._answers), candidates.tolist()
        position = Position(self._puzzle, entries.tobytes().decode(), (*map(_digit_set, masks),))
        return position, list(map(_digits, masks))

    def _pattern(
        self, technique: str, house: int, positions: int, digits: int, other: int
    ) -> Pattern:
        if technique in CAGE_TECHNIQUES:
            return sum_pattern(self._puzzle.variant, house, positions, digits, other)
        if technique in CONSTRAINT_TECHNIQUES:  # its parts are an owner, and a centre or first cell
            return Pattern([self._number_of(house)], [], [positions], [])
        if house == NO_HOUSE:
            return Pattern([], [], [], _digits(digits))
        number = self._numbers[house]
        if technique in _FISH:
            return self._fish(house, other, positions, digits)
        cells = [_cells_of(self._puzzle, number)[position] for position in _members(positions)]
        covers = [self._numbers[other]] if technique in _LOCKED else []
        return Pattern([number], covers, cells, _digits(digits))

    def _fish(self, first: int, base: int, cover: int, digits: int) -> Pattern:
        """Both sets count the lines of one grid, whose first line of the base's kind is given."""
        houses = [house.cells for house in self._puzzle.houses]
        lines = self._numbers[first : first + self._puzzle.size]
        crossing = list(zip(*(houses[line] for line in lines), strict=True))
        bases, covers = [lines[at] for at in _members(base)], _members(cover)
        cells = [houses[line][at] for line in bases for at in covers]
        numbers = [houses.index(crossing[at], self._puzzle.size) for at in covers]  # past the boxes
        return Pattern(bases, numbers, cells, _digits(digits))


def _cells_of(puzzle: Puzzle, house: int) -> Cells:
    houses = puzzle.houses
    return (
        houses[house] if house < len(houses) else puzzle.layout.drawn[house - len(houses)]
    ).cells


def _members(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


@lru_cache(maxsize=1 << 14)
def _digits(mask: int) -> list[int]:
    return [bit + 1 for bit in _members(mask)]


@lru_cache(maxsize=1 << 14)
def _digit_set(mask: int) -> frozenset[int]:
    return frozenset(_digits(mask))

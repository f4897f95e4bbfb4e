"""Clues that break a rule before any solving."""

from collections.abc import Iterator, Sequence

import numpy as np

from factory.puzzle.puzzle import Puzzle
from factory.puzzle.stack import to_digits
from factory.puzzle.variant import BLANK, SYMBOLS, Cells, Variant


def find_clash(puzzle: Puzzle) -> str | None:
    """Words for the first digit that stands twice in a house or a cage, or that breaks a rule."""
    return next(_clashes(puzzle), None)


def find_clashes(puzzles: Sequence[Puzzle | None]) -> Iterator[tuple[int, str]]:
    """The same, with its place, for many. Those of the first one's kind are sifted all at once."""
    first = next(filter(None, puzzles), None)
    kind = first.variant if first and not (any(first.layout) or first.variant.bans) else None
    alike = [puzzle.clues for puzzle in puzzles if puzzle and puzzle.variant is kind]
    suspects = _with_repeats(alike, kind) if kind else set()
    if suspects or len(alike) < len(puzzles):
        for at, puzzle in enumerate(puzzles):
            is_suspect = puzzle and (puzzle.variant is not kind or puzzle.clues in suspects)
            if puzzle and is_suspect and (clash := find_clash(puzzle)):
                yield at, clash


def _clashes(puzzle: Puzzle) -> Iterator[str]:
    variant = puzzle.variant
    for house in sorted(puzzle.houses, key=lambda house: house.kind not in ("row", "column")):
        for symbol, places in _repeats(puzzle, house.cells):
            yield f"{symbol} twice in {house.name}: {places}"
    for cage in puzzle.layout.cages:
        for symbol, places in _repeats(puzzle, cage.cells):
            yield f"{symbol} twice in cage {cage.text(variant)}: {places}"
        clues = {puzzle.clues[cell] for cell in cage.cells} - {BLANK}
        given = {SYMBOLS.index(clue) + 1 for clue in clues}
        free = sorted(set(range(1, variant.size + 1)) - given)
        blanks = len(cage.cells) - len(given)
        if not sum(free[:blanks]) <= cage.total - sum(given) <= sum(free[::-1][:blanks]):
            yield f"cage {cage.text(variant)} cannot make its sum with the clues in it"
    for constraint in puzzle.breaches(puzzle.clues) if variant.is_modern else ():
        yield f"the clues break {constraint.text(puzzle.board)}"


def _repeats(puzzle: Puzzle, cells: Cells) -> Iterator[tuple[str, str]]:
    seen: dict[str, int] = {}
    for cell in cells:
        if (symbol := puzzle.clues[cell]) != BLANK and seen.setdefault(symbol, cell) != cell:
            yield symbol, " and ".join(map(puzzle.variant.cell_name, (seen[symbol], cell)))


def _with_repeats(puzzles: list[str], variant: Variant) -> set[str]:
    """Where a digit stands twice in a house, adding the digits' bits differs from OR."""
    digit_bits = np.array([0, *(1 << at for at in range(variant.size))])
    digit_bits = digit_bits.astype(np.min_scalar_type(variant.size << variant.size))
    houses = np.array([house.cells for house in variant.houses()]).T  # [place in house, house]
    bits = digit_bits[to_digits(puzzles, variant).T.copy()][houses]
    differ = bits.sum(axis=0, dtype=bits.dtype) != np.bitwise_or.reduce(bits, axis=0)
    return {puzzles[at] for at in np.flatnonzero(differ.any(axis=0))}

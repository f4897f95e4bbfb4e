"""Puzzles as kernels take them: arrays with a row for each, and a digit or 0 for each cell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from factory.puzzle.layout import Cage, Layout, groups
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import BLANK, CLASSIC, SYMBOLS, Variant

Digits = NDArray[np.uint8]  # one board, or a stack of boards, one to a row

_CHARACTERS = f"{BLANK}{SYMBOLS}".encode()
_TO_DIGITS = bytes.maketrans(_CHARACTERS, bytes(range(len(_CHARACTERS))))
_TO_TEXT = bytes.maketrans(bytes(range(len(_CHARACTERS))), _CHARACTERS)


def to_digits(boards: Sequence[str], variant: Variant = CLASSIC) -> Digits:
    """A stack of boards from their texts. Kernels check no bounds, so this refuses bad text."""
    text, cells, allowed = "".join(boards).encode(), variant.cells, BLANK + variant.symbols
    if text.translate(None, allowed.encode()) or any(len(board) != cells for board in boards):
        raise ValueError(f"a board is {cells} characters from '{allowed}'")
    return np.frombuffer(bytearray(text.translate(_TO_DIGITS)), np.uint8).reshape(-1, cells)


def to_texts(boards: Digits) -> list[str]:
    text, cells = boards.tobytes().translate(_TO_TEXT).decode(), boards.shape[-1]
    return [text[start : start + cells] for start in range(0, len(text), cells)]


@dataclass(frozen=True)
class Puzzles:
    """Puzzles of one kind. An array that the kind has no use for has no columns."""

    variant: Variant
    clues: Digits
    regions: Digits  # [puzzle, cell]: its region, numbered from 0 by first cells
    cages: Digits  # [puzzle, cell]: its cage, likewise
    sums: Digits  # [puzzle, cage]; as wide as `cages`, with 0 after the last
    constraints: NDArray[np.object_]  # [puzzle]: a tuple of them, which kernels get as `Tables`

    @classmethod
    def with_clues(cls, clues: Digits, variant: Variant = CLASSIC) -> "Puzzles":
        """With a layout of zeros, for the caller to fill if the kind has one."""

        def room(is_needed: bool) -> Digits:
            return np.zeros((len(clues), variant.cells * is_needed), np.uint8)

        constraints = np.empty(len(clues), object)
        constraints.fill(())
        regions, cages, sums = map(room, (variant.has_regions, *[variant.has_cages] * 2))
        return cls(variant, clues, regions, cages, sums, constraints)

    @classmethod
    def of(cls, puzzles: Sequence[Puzzle]) -> "Puzzles":
        variant = puzzles[0].variant if puzzles else CLASSIC
        stack = cls.with_clues(to_digits([puzzle.clues for puzzle in puzzles], variant), variant)
        for row, puzzle in enumerate(puzzles if variant.rules else ()):
            stack.constraints[row] = puzzle.layout.constraints
            for number, region in enumerate(puzzle.layout.regions):
                stack.regions[row, region] = number
            for number, cage in enumerate(puzzle.layout.cages):
                stack.cages[row, cage.cells] = number
                stack.sums[row, number] = cage.total
        return stack

    def __len__(self) -> int:
        return len(self.clues)

    def __getitem__(self, rows: slice | NDArray[Any] | list[int]) -> "Puzzles":
        arrays: Any = (self.clues, self.regions, self.cages, self.sums, self.constraints)
        return Puzzles(self.variant, *(array[rows] for array in arrays))

    def __setitem__(self, rows: NDArray[Any] | list[int], others: "Puzzles") -> None:
        for name in ("clues", "regions", "cages", "sums", "constraints"):
            getattr(self, name)[rows] = getattr(others, name)

    def __iter__(self) -> Iterator[Puzzle]:
        for clues, layout in zip(to_texts(self.clues), self.layouts(), strict=True):
            yield Puzzle(clues, self.variant, layout)

    def layouts(self) -> Iterator[Layout]:
        arrays = (self.regions, self.cages, self.sums, self.constraints)
        for regions, cages, sums, constraints in zip(*(it.tolist() for it in arrays), strict=True):
            yield Layout(groups(regions), tuple(map(Cage, groups(cages), sums)), constraints)


def by_kind(puzzles: Sequence[Puzzle]) -> Iterator[tuple[list[int], Puzzles]]:
    """A stack for each kind among the puzzles, with the places that its members had."""
    variants = [puzzle.variant for puzzle in puzzles]
    is_one_kind = variants and variants.count(variants[0]) == len(variants)  # which is quick to see
    for places in [range(len(puzzles))] if is_one_kind else groups(variants):
        yield list(places), Puzzles.of([puzzles[place] for place in places])

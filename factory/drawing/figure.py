"""What a picture of a puzzle shows, in grid coordinates and at no particular size."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from factory.drawing.crowding import set_apart
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.rules.glyphs import Glyph, Outline
from factory.puzzle.step import Facts, Link, Step
from factory.puzzle.variant import BLANK, SYMBOLS, Cells, Place, Variant

Emphasis = Literal["plain", "ringed", "filled", "struck"]


class Grid(NamedTuple):
    """The empty board. A cell is an index into `places`."""

    size: int  # how many symbols there are
    side: int  # its rows, and its columns
    places: tuple[Place, ...]
    areas: tuple[Cells, ...]  # each has a heavy border


class Mark(NamedTuple):
    """A pencil mark."""

    cell: int
    digit: int
    emphasis: Emphasis = "plain"


class Figure(NamedTuple):
    """`givens` and `entries` have a symbol or a blank for each cell."""

    grid: Grid
    givens: str
    entries: str
    outlines: tuple[Outline, ...] = ()
    glyphs: tuple[Glyph, ...] = ()  # all the other kinds
    shaded: Cells = ()  # three tints, each darker than the last and laid over it
    lit: Cells = ()
    highlighted: Cells = ()
    ringed: Cells = ()  # cells whose digit is the point of the picture
    struck: Cells = ()  # cells whose digit is wrong
    marks: tuple[Mark, ...] = ()
    arrows: tuple[Link, ...] = ()  # between pencil marks; solid if it ends in an on, else dashed
    coordinates: bool = False


def figure_of(
    puzzle: Puzzle,
    solution: str | None = None,
    *,
    coordinates: bool = False,
    shade_clues: bool = False,
    glyphs: bool = True,
) -> Figure:
    """A puzzle, with the digits of its solution, or of a part of it, in a lighter hand."""
    grid, shaded = _empty_board(puzzle.variant, puzzle.layout.regions)
    clues = puzzle.clues
    entries = BLANK * len(clues)
    if solution:
        pairs = zip(clues, solution, strict=True)
        entries = "".join([digit if clue == BLANK else BLANK for clue, digit in pairs])
    lit = tuple(cell for cell, clue in enumerate(clues) if clue != BLANK) if shade_clues else ()
    outlines, others = _glyphs_of(puzzle) if glyphs else ((), ())
    return Figure(grid, clues, entries, outlines, others, shaded, lit, coordinates=coordinates)


def position_figure(
    position: Position, mistakes: Iterable[int] = (), *, coordinates: bool = True
) -> Figure:
    """A player's entries and pencil marks. Mistaken cells stand out, with their entries struck."""
    figure = figure_of(position.puzzle, position.entries, coordinates=coordinates)
    marks = tuple(
        Mark(cell, digit)
        for cell, digits in enumerate(position.candidates or ())
        if figure.givens[cell] == figure.entries[cell] == BLANK
        for digit in sorted(digits)
    )
    wrong = tuple(mistakes)
    struck = tuple(cell for cell in wrong if figure.entries[cell] != BLANK)
    return figure._replace(marks=marks, highlighted=wrong, struck=struck)


def step_figure(step: Step, *, coordinates: bool = True, marks: bool = True) -> Figure:
    """The position before a step, with its pattern marked and its effects shown.

    With `marks` off, only the pencil marks that take part in the step are drawn.
    """
    facts = step.facts
    figure = position_figure(facts.before, coordinates=coordinates)
    placed = {claim.cell: SYMBOLS[claim.digit - 1] for claim in facts.effects if claim.on}
    emphases = _emphases(facts, figure.marks)
    plain = [mark for mark in figure.marks if marks and mark[:2] not in emphases]
    shown = sorted([*plain, *(Mark(*candidate, how) for candidate, how in emphases.items())])
    # A chain must still have its pencil marks to point at, so there a placement stays small.
    chained = {claim.cell for link in facts.links for claim in link}
    large = {cell: symbol for cell, symbol in placed.items() if cell not in chained}
    return figure._replace(
        entries="".join(large.get(cell, entry) for cell, entry in enumerate(figure.entries)),
        lit=tuple(sorted({cell for house in facts.houses for cell in house.cells})),
        highlighted=tuple(sorted({*facts.cells, *placed})),
        ringed=tuple(large),
        marks=tuple(mark for mark in shown if mark.cell not in large),
        arrows=tuple(dict.fromkeys(facts.links)),
    )


def _emphases(facts: Facts, marks: Iterable[Mark]) -> dict[tuple[int, int], Emphasis]:
    """How each candidate that takes part is drawn: what the step concludes has the last word."""
    found: dict[tuple[int, int], Emphasis] = {}
    if not facts.links:
        for cell, digit, _ in marks:
            if cell in facts.cells and digit in facts.digits:
                found[cell, digit] = "ringed"
    for link in facts.links:
        for cell, digit, on in link:
            found.setdefault((cell, digit), "filled" if on else "ringed")
    for cell, digit, on in facts.effects:
        found[cell, digit] = "filled" if on else "struck"
    return found


@lru_cache(maxsize=4)  # each step of a path asks again
def _glyphs_of(puzzle: Puzzle) -> tuple[tuple[Outline, ...], tuple[Glyph, ...]]:
    """Its outlines, and the rest. What constraints share, such as a circle, is drawn once."""
    drawn = dict.fromkeys(set_apart(puzzle.pictures(), puzzle.variant.side))
    outlines = tuple(one for one in drawn if isinstance(one, Outline))
    return outlines, tuple(one for one in drawn if not isinstance(one, Outline))


@lru_cache(maxsize=64)
def _empty_board(variant: Variant, regions: tuple[Cells, ...]) -> tuple[Grid, Cells]:
    houses = variant.houses(regions)
    areas = tuple(house.cells for house in houses if house.kind in ("box", "region"))
    shaded = {cell for house in houses if house.shaded for cell in house.cells}
    return Grid(variant.size, variant.side, variant.places, areas), tuple(sorted(shaded))

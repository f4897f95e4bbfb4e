"""The rating scale's names: its levels and its techniques."""

from typing import NamedTuple

from factory.puzzle.variant import Variant

BEYOND_LADDER = "beyond-ladder"  # stands for the hardest technique when none on the ladder will do


class Level(NamedTuple):
    name: str
    lowest: float
    highest: float
    reasoning: str


LEVELS = {
    level.name: level
    for level in (
        Level("easy", 1.0, 1.2, "The one place for a digit in a box"),
        Level("medium", 1.3, 2.3, "Singles, and a direct pointing or pair that uncovers one"),
        Level("hard", 2.4, 4.0, "Locked candidates, pairs, triples, X-wing, swordfish"),
        Level("expert", 4.1, 6.1, "Wings, uniqueness, quads"),
        Level("master", 6.2, 7.4, "Chains"),
        Level("extreme", 7.5, float("inf"), "Forcing nets"),
    )
}


def level_of(rating: float | None) -> str:
    """The level of a rating; None stands for a puzzle beyond the ladder."""
    if rating is None:
        return "extreme"
    return next(level.name for level in LEVELS.values() if rating <= level.highest)


class Technique(NamedTuple):
    """A way of reasoning, and the range of ratings that one step of it can have."""

    name: str
    lowest: float
    highest: float
    description: str


# Easiest first. A chain's highest rating is that of the longest that could fit on a board.
TECHNIQUES = {
    technique.name: technique
    for technique in (
        Technique("hidden-single", 1.0, 1.5,
                  "A digit has one place left in a row, column or box"),
        Technique("cage-remainder", 1.0, 1.0,
                  "A cage has one cell open, which takes what is left of the sum"),
        Technique("constraint-remainder", 1.0, 1.2,
                  "A line, dot or other constraint has one cell open, and one digit that fits"),
        Technique("constraint-limits", 1.2, 2.0,
                  "A constraint's shape, number and placed digits rule a digit out"),
        Technique("cage-combination", 1.2, 3.1,
                  "Only some sets of digits make a cage's sum"),
        Technique("innie-outie", 1.5, 4.5,
                  "Whole houses have a known sum, which fixes that of the cells left over"),
        Technique("direct-pointing", 1.7, 1.7,
                  "A box confines a digit to a line, which leaves it one place in another box"),
        Technique("direct-claiming", 1.9, 1.9,
                  "A line confines a digit to a box, which leaves it one place in another line"),
        Technique("direct-hidden-pair", 2.0, 2.0,
                  "Two digits take up two cells, which leaves a third digit one place"),
        Technique("naked-single", 2.3, 2.3,
                  "A cell has one candidate left"),
        Technique("constraint-arrangement", 2.3, 3.4,
                  "No way to fill a constraint from its candidates uses this one"),
        Technique("direct-hidden-triple", 2.5, 2.5,
                  "Three digits take up three cells, which leaves a fourth one place"),
        Technique("pointing", 2.6, 2.6,
                  "A box confines a digit to a line, so the rest of the line loses it"),
        Technique("cage-pointing", 2.7, 2.7,
                  "A cage must hold a digit, so the cells that see all its places lose it"),
        Technique("constraint-pointing", 2.7, 3.4,
                  "A constraint must hold a digit, so the cells that see all its places lose it"),
        Technique("claiming", 2.8, 2.8,
                  "A line confines a digit to a box, so the rest of the box loses it"),
        Technique("generalized-intersection", 2.9, 2.9,
                  "A cell that sees all of a digit's places in a house loses that digit"),
        Technique("naked-pair", 3.0, 3.0,
                  "Two cells of a row, column or box use up two digits"),
        Technique("x-wing", 3.2, 3.2,
                  "Two lines confine a digit to two crossing lines"),
        Technique("hidden-pair", 3.4, 3.4,
                  "Two digits fit only two cells of a row, column or box"),
        Technique("naked-triple", 3.6, 3.6,
                  "Three cells of a row, column or box use up three digits"),
        Technique("swordfish", 3.8, 3.8,
                  "Three lines confine a digit to three crossing lines"),
        Technique("hidden-triple", 4.0, 4.0,
                  "Three digits fit only three cells of a row, column or box"),
        Technique("xy-wing", 4.2, 4.2,
                  "Either digit of one cell puts a third digit in one of two others"),
        Technique("cage-conflict", 4.3, 4.3,
                  "A set of digits for one cage would leave another cage or cell with none"),
        Technique("constraint-conflict", 4.3, 4.3,
                  "Filling a constraint one way would leave a cell, house or constraint with none"),
        Technique("xyz-wing", 4.4, 4.4,
                  "An XY-wing whose middle cell may hold the third digit itself"),
        Technique("unique-rectangle", 4.5, 4.8,
                  "Four cells must not end up with two digits that could be swapped"),
        Technique("unique-loop", 4.6, 5.3,
                  "A unique rectangle's reasoning on a loop of six cells or more"),
        Technique("naked-quad", 5.0, 5.0,
                  "Four cells of a row, column or box use up four digits"),
        Technique("jellyfish", 5.2, 5.2,
                  "Four lines confine a digit to four crossing lines"),
        Technique("hidden-quad", 5.4, 5.4,
                  "Four digits fit only four cells of a row, column or box"),
        Technique("bug", 5.6, 6.2,
                  "The open cells must not all end up with two candidates that could be swapped"),
        Technique("aligned-pair-exclusion", 6.2, 6.2,
                  "Some ways to fill two cells would empty a cell that sees both"),
        Technique("x-cycle", 6.5, 6.9,
                  "A closed chain of one digit's places, which holds in both directions"),
        Technique("y-cycle", 6.5, 7.5,
                  "A closed chain of cells with two candidates each"),
        Technique("x-chain", 6.6, 7.3,
                  "A candidate refutes itself along a chain of one digit's places"),
        Technique("mixed-cycle", 7.0, 8.0,
                  "A closed chain through both cells and places"),
        Technique("forcing-chain", 7.0, 8.2,
                  "A supposition refutes itself along a chain of cells and places"),
        Technique("aligned-triplet-exclusion", 7.5, 7.5,
                  "Some ways to fill three cells would empty one that sees them all"),
        Technique("nishio", 7.5, 8.5,
                  "Placing one digit everywhere from a supposition ends in a contradiction"),
        Technique("multiple-chain", 8.0, 9.9,
                  "Every candidate of a cell, or place of a digit, leads to one result"),
        Technique("dynamic-chain", 8.5, 10.6,
                  "Chains that branch, and build on their own earlier removals"),
        Technique("dynamic-plus-chain", 9.0, 11.1,
                  "Dynamic chains that also use locked candidates, pairs and X-wings"),
        Technique("nested-chain", 9.5, 13.0,
                  "Dynamic chains that use whole chains as their steps"),
    )
}  # fmt: skip

CAGE_TECHNIQUES = (
    "cage-remainder",
    "cage-combination",
    "innie-outie",
    "cage-pointing",
    "cage-conflict",
)
CONSTRAINT_TECHNIQUES = tuple(name for name in TECHNIQUES if name.startswith("constraint-"))
_BY_UNIQUENESS = ("unique-rectangle", "unique-loop", "bug")

# On a board with more cells than this, the technique would take too long, and the ladder stops.
_MOST_CELLS = {
    "nishio": 400,
    "multiple-chain": 400,
    "dynamic-chain": 400,
    "dynamic-plus-chain": 150,
    "nested-chain": 100,
}


def techniques_for(variant: Variant) -> dict[str, Technique]:
    """The techniques that a kind of puzzle can call for."""
    absent = {name for name, most in _MOST_CELLS.items() if variant.cells > most}
    if variant.is_modern or not variant.has_cages:  # beside a modern rule, a cage is a constraint
        absent.update(CAGE_TECHNIQUES)
    if not variant.is_modern:
        absent.update(CONSTRAINT_TECHNIQUES)
    elif variant.types or variant.has_cages:
        absent.discard("innie-outie")
    if variant.bans or (variant.is_modern and variant.has_cages):  # these reach every cell
        absent.update(_BY_UNIQUENESS)
    if not variant.rules:
        absent.add("generalized-intersection")  # locked candidates come first
        if max(variant.box_shape) <= 3:
            absent.add("direct-claiming")  # a single or direct pointing from the third box does
    return {name: technique for name, technique in TECHNIQUES.items() if name not in absent}

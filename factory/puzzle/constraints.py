"""A puzzle's constraints: read from their text, checked, and held against a grid."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from factory.errors import FactoryError
from factory.puzzle.rules import RULES, rule_for, type_of
from factory.puzzle.rules.board import Cells
from factory.puzzle.rules.rule import Ban, Constraint
from factory.puzzle.variant import Variant

MOST_CONSTRAINTS = 400  # a mark on each edge and in each cell of a 9x9 makes 225
MOST_MARKED = 1200  # their cells, each as often as it is named

_NUMBER = re.compile("[0-9]{1,6}")
_SHOWN = 80  # characters of a constraint in a message


def entries(text: str) -> list[list[str]]:
    """The words of each constraint in a text."""
    parted = text.lower().replace(",", " ").replace("\n", ";").split(";")
    return list(filter(None, map(str.split, parted)))


def parse_constraints(variant: Variant, text: str) -> list[Constraint]:
    """Each is a word, perhaps a number, and cells."""
    found, cell_named = [], variant.board().cell_named.__getitem__
    for entry in entries(text):
        kind, *names = entry
        number = int(names.pop(0)) if names and _NUMBER.fullmatch(names[0]) else None
        try:
            found.append(Constraint(kind, number, tuple(map(cell_named, names))))
        except KeyError as error:
            name = error.args[0][:_SHOWN]
            is_cell = re.fullmatch(r"r\d+c\d+", name)
            what = "outside the grid" if is_cell else "not a cell, such as r1c1"
            shown = " ".join(entry)[:_SHOWN]
            raise FactoryError(f"constraint {shown!r} has {name!r}, which is {what}") from None
    return found


def checked(
    variant: Variant, regions: tuple[Cells, ...], given: tuple[Constraint, ...]
) -> tuple[Constraint, ...]:
    """The constraints without repeats, once each is known to be possible on this board."""
    if not given:
        for rule in variant.rules:
            if RULES[rule].types and not RULES[rule].ban:
                raise FactoryError(f"a puzzle with the rule {rule} needs its constraints")
        return ()
    if len(given) > MOST_CONSTRAINTS or sum(len(it.cells) for it in given) > MOST_MARKED:
        raise FactoryError(
            f"a puzzle has at most {MOST_CONSTRAINTS} constraints, of {MOST_MARKED:,} cells in all"
        )
    board = variant.board(regions)
    for constraint in given:
        if kind := variant.types.get(constraint.kind):
            fault = kind.fault(constraint, board) if constraint.cells else "has no cells"
        else:
            fault = f"needs the rule {rule_for(constraint.kind)}, which {variant.name} lacks"
        if fault:
            raise FactoryError(f"constraint {constraint.text(board)[:_SHOWN]!r} {fault}")
    return tuple(dict.fromkeys(given))


def banned_pairs(variant: Variant, ban: Ban, constraints: Sequence[Constraint]) -> Sequence[Cells]:
    """The pairs of cells that a ban applies to: all that are so far apart, less those marked."""
    marked = {tuple(sorted(it.cells)) for it in constraints if it.kind in ban.unless}
    pairs = _pairs(variant.plain, ban)
    return [pair for pair in pairs if pair not in marked] if marked else pairs


@cache
def _pairs(variant: Variant, ban: Ban) -> list[Cells]:
    return variant.board().pairs(ban.steps)


def breaches(
    variant: Variant, regions: tuple[Cells, ...], drawn: Sequence[Constraint], grid: Sequence[int]
) -> Iterator[Constraint]:
    """What a grid breaks, by the rules' plain meanings. A banned pair comes under its rule's name.

    A blank is 0, and whatever has one is passed over.
    """
    board = variant.board(regions)
    for constraint in drawn:
        digits = [grid[cell] for cell in constraint.cells]
        if all(digits) and not type_of(constraint.kind).holds(digits, constraint, board):
            yield constraint
    for rule, ban in variant.bans.items():
        for first, second in banned_pairs(variant, ban, drawn):
            if grid[first] and grid[second] and not ban.test(grid[first], grid[second]):
                yield Constraint(rule, None, (first, second))

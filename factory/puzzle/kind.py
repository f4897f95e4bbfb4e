"""From what a record or a caller says of a puzzle's kind to a checked variant and layout."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from factory.errors import FactoryError
from factory.puzzle.constraints import entries
from factory.puzzle.layout import Layout, rule_needing
from factory.puzzle.rules import RULES, parse_rules, rule_for
from factory.puzzle.variant import CLASSIC, SIZES, Variant
from factory.puzzle.written import (
    GRIDS,
    as_text,
    flattened,
    is_missing,
    plain_value,
    quoted,
)
from factory.words import counted


class Kind(NamedTuple):
    """What is said of a puzzle's kind. Any of it may be left unsaid."""

    size: int | None = None
    variant: str | None = None
    regions: tuple[str, ...] | None = None  # a label for each cell
    cages: str | None = None  # as a dataset writes them
    constraints: str | None = None  # likewise

    @classmethod
    def of(
        cls,
        size: Any = None,
        variant: Any = None,
        regions: Any = None,
        cages: Any = None,
        constraints: Any = None,
    ) -> "Kind":
        if isinstance(variant, Variant):
            size, variant = size or variant.size, variant.name
        if isinstance(variant, list | tuple):
            variant = "+".join(map(as_text, variant))
        return cls(
            None if is_missing(size) else _size(as_text(size)),
            None if is_missing(variant) else _rules(as_text(variant)[:400]),
            None if is_missing(regions) else _labels(regions) or None,
            None if is_missing(cages) else _cages_text(plain_value(cages)) or None,
            None if is_missing(constraints) else _constraints_text(constraints) or None,
        )

    @property
    def grid(self) -> Variant | None:
        """The grid, if what is said settles it."""
        if several := [it for it in (self.variant or "").split("+") if it in _SEVERAL_GRIDS]:
            return Variant.of(name=several[0])
        if self.size:
            return Variant.of(self.size)
        return GRIDS.get(len(self.regions or ()) or (self.cages or "").lower().count("r"))

    def over(self, other: "Kind") -> "Kind":
        """This, with `other` speaking where this is silent. A layout adds its rules."""
        if self == UNSAID:
            return other
        both = Kind._make(own or theirs for own, theirs in zip(self, other, strict=True))
        if other.variant and not self.variant:
            return both._replace(variant="+".join([other.variant, *self._implied(other.variant)]))
        return both

    def settled(self, cells: int) -> tuple[Variant, Layout]:
        """The kind of a puzzle with so many cells. One that needs no clues may have none."""
        return _settled(self, cells)

    def _implied(self, named: str = CLASSIC.name) -> list[str]:
        """The rules that its layout calls for, besides those named."""
        rules = [rule_needing(field) for field in ("regions", "cages") if getattr(self, field)]
        kinds = {entry[0] for entry in entries(self.constraints or "")}
        kinds -= {it.word for rule in parse_rules(named) for it in RULES[rule].types}
        return rules + [rule_for(kind) for kind in sorted(kinds)]


UNSAID = Kind()
_SEVERAL_GRIDS = {name for name, rule in RULES.items() if rule.grids}


@lru_cache(maxsize=64)
def _settled(kind: Kind, cells: int) -> tuple[Variant, Layout]:
    grid = kind.grid or CLASSIC
    grid = grid if grid.rules else GRIDS.get(cells, grid)  # a butterfly has the cells of a 12x12
    name = kind.variant or "+".join([*grid.rules, *kind._implied()]) or CLASSIC.name
    variant = Variant.of(kind.size or grid.size, name)
    if cells not in (variant.cells, variant.side**2) and (cells or variant.fewest_clues):
        raise FactoryError(count_fault(cells, variant))
    return variant, Layout.of(variant, kind.regions, kind.cages, kind.constraints)


def count_fault(cells: int, variant: Variant) -> str:
    return f"{counted(cells, 'cell')}, {whole_count(variant)}"


def whole_count(variant: Variant) -> str:
    if variant.side > variant.size:
        return f"where a {grid_name(variant)} has {variant.cells}"
    name = "a puzzle" if variant.cells == CLASSIC.cells else f"a puzzle of {grid_name(variant)}"
    return f"where {name} has {variant.cells}"


def grid_name(variant: Variant) -> str:
    return variant.rules[-1] if variant.side > variant.size else f"{variant.size}x{variant.size}"


@lru_cache(maxsize=64)
def _size(text: str) -> int:
    written = re.fullmatch(r"([0-9]{1,2})(\.0|\s*[x\u00d7]\s*\1)?", text.strip().lower())
    if not written or int(written[1]) not in SIZES:
        raise FactoryError(f"size: {quoted(text)} is not one of {', '.join(map(str, SIZES))}")
    return int(written[1])


@lru_cache(maxsize=64)
def _rules(name: str) -> str:
    return "+".join(parse_rules(name)) or CLASSIC.name


def _constraints_text(constraints: Any) -> str:
    """Constraints as a dataset writes them, from that text or from a list of theirs."""
    listed = [constraints] if isinstance(constraints, str) else plain_value(constraints)
    if not isinstance(listed, list | tuple) or not all(isinstance(it, str) for it in listed):
        raise FactoryError(f"constraints: {quoted(listed)} is not written like thermo r1c1 r1c2")
    return "; ".join(listed).strip()


def _labels(regions: Any) -> tuple[str, ...]:
    """A label for each cell, from those labels or from a list of the cells in each region."""
    regions = plain_value(regions)
    if isinstance(regions, int | float) or re.fullmatch(r"[\d.,]+[eE]\+\d+", as_text(regions)):
        raise FactoryError("the regions were stored as a number; keep their column as text")
    regions = regions.removesuffix(".0") if isinstance(regions, str) else regions
    labels = [as_text(label).removesuffix(".0") for label in flattened(regions)]
    size = len(regions) if isinstance(regions, list | tuple) else 0
    if size in SIZES and len(labels) == 2 * size * size:  # each cell is a row and a column
        places = list(zip(labels[::2], labels[1::2], strict=True))
        for base in (0, 1):
            grid = [(str(base + at // size), str(base + at % size)) for at in range(size * size)]
            if set(grid) == set(places):
                return tuple(str(places.index(place) // size) for place in grid)
    if len(labels) > 1 and sorted(labels) == sorted(map(str, range(len(labels)))):
        labels = [str(labels.index(str(cell)) // len(regions)) for cell in range(len(labels))]
    return tuple(labels)


def _cages_text(cages: Any) -> str:
    """Cages as a dataset writes them, from that text or from a list of sums with their cells."""
    if isinstance(cages, str):
        return cages
    if not isinstance(cages, list | tuple):
        raise FactoryError(f"cages: {quoted(cages)} is not written like 15=r1c1+r1c2")
    if all(isinstance(cage, str) for cage in cages):
        return " ".join(cages)
    parts = [_sum_and_cells(cage) for cage in cages]
    cells = [cell for _, group in parts for cell in group]
    numbers = {number for cell in cells if not isinstance(cell, str) for number in cell}
    base = 0 if 0 in numbers else 1  # cages cover the grid, so its first cell is among them
    side = GRIDS.get(len(cells), CLASSIC).size

    def name(cell: Any) -> str:
        if isinstance(cell, str):
            return cell
        place = [number - base for number in cell]
        row, column = place if len(place) == 2 else divmod(place[0], side)
        return f"r{row + 1}c{column + 1}"

    return " ".join(f"{total}={'+'.join(map(name, group))}" for total, group in parts)


def _sum_and_cells(cage: Any) -> tuple[str, list[Any]]:
    """Each cell is a name such as r1c1, a row and a column, or in a list alone its place."""
    total, cells = None, None
    if isinstance(cage, Mapping):
        total = next((cage[it] for it in ("sum", "total", "value", "target") if it in cage), None)
        cells = plain_value(cage.get("cells"))
    elif isinstance(cage, list | tuple) and len(cage) == 2:
        total, cells = sorted(map(plain_value, cage), key=lambda it: isinstance(it, list | tuple))
    if not isinstance(cells, list | tuple) or not cells:
        raise FactoryError(f"cage {quoted(cage)} is not a sum with a list of cells")
    if is_missing(total):
        raise FactoryError(f"the cage at {quoted(cells[0])} has no sum")
    return as_text(total).removesuffix(".0"), [_cell(plain_value(cell)) for cell in cells]


def _cell(cell: Any) -> Any:
    match cell:
        case str():
            return cell
        case int() if abs(cell) < 1000:
            return [cell]
        case [int(row), int(column)] | {"row": int(row), "col": int(column)}:
            if max(abs(row), abs(column)) < 1000:
                return [row, column]
    raise FactoryError(f"{quoted(cell)} in a cage is not a cell, such as r1c1")

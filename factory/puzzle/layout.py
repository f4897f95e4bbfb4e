"""What differs from one puzzle to the next besides its clues: regions, cages, constraints."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from factory.errors import FactoryError
from factory.puzzle.constraints import checked, parse_constraints
from factory.puzzle.rules import RULES
from factory.puzzle.rules.cages import CAGE
from factory.puzzle.rules.rule import Constraint
from factory.puzzle.variant import SYMBOLS, Cells, Variant
from factory.words import counted

_CELL = r"r(\d{1,2})c(\d{1,2})"
_CAGE = re.compile(rf"(\d{{1,3}})=((?:{_CELL}\+)*{_CELL})")


class Cage(NamedTuple):
    cells: Cells
    total: int

    def text(self, variant: Variant) -> str:
        return f"{self.total}={'+'.join(map(variant.cell_name, self.cells))}"

    @property
    def constraint(self) -> Constraint:
        return Constraint(CAGE.word, self.total, self.cells)


class Layout(NamedTuple):
    """Regions, cages and the cells of each are in the order of their first cells.

    Constraints are in the order in which they were given.
    """

    regions: tuple[Cells, ...] = ()
    cages: tuple[Cage, ...] = ()
    constraints: tuple[Constraint, ...] = ()

    @classmethod
    def of(
        cls,
        variant: Variant,
        regions: Sequence[Hashable] | None = None,
        cages: str | Iterable[tuple[Sequence[int], int]] | None = None,
        constraints: str | Iterable[Constraint] | None = None,
    ) -> "Layout":
        """A checked layout, from any label for each cell's region, and the rest or their text."""
        for what, given in (("regions", regions), ("cages", cages)):
            rule = rule_needing(what)
            if rule in variant.rules and not given:
                raise FactoryError(f"a {rule} puzzle needs its {what}")
            if given and rule not in variant.rules:
                raise FactoryError(f"a {variant} puzzle has no {what}; a {rule} does")
        if isinstance(cages, str):
            cages = _parse_cages(variant, cages)
        if isinstance(constraints, str):
            constraints = parse_constraints(variant, constraints)
        own = _checked_regions(variant, regions) if regions else ()
        return cls(
            own,
            _checked_cages(variant, cages) if cages else (),
            checked(variant, own, tuple(constraints or ())),
        )

    @property
    def drawn(self) -> tuple[Constraint, ...]:
        """All that is drawn on the board: the constraints, then the cages as constraints."""
        return self.constraints + tuple(cage.constraint for cage in self.cages)

    def regions_text(self) -> str | None:
        """One symbol a cell."""
        marks = {cell: SYMBOLS[at] for at, region in enumerate(self.regions) for cell in region}
        return "".join(marks[cell] for cell in sorted(marks)) or None

    def cages_text(self, variant: Variant) -> str | None:
        """Such as `15=r1c1+r1c2 3=r1c3+r2c3`."""
        return " ".join(cage.text(variant) for cage in self.cages) or None

    def constraints_text(self, variant: Variant) -> str | None:
        """Such as `thermo r1c1 r1c2; cage 9 r5c5 r5c6`."""
        return "; ".join(it.text(variant.board()) for it in self.constraints) or None


def rule_needing(field: str) -> str:
    """The rule whose puzzles have `regions`, or `cages`."""
    return next(name for name, rule in RULES.items() if rule.needs == field)


def groups(labels: Iterable[Hashable]) -> tuple[Cells, ...]:
    """The cells that have each label."""
    found: dict[Hashable, list[int]] = {}
    for cell, label in enumerate(labels):
        found.setdefault(label, []).append(cell)
    return tuple(map(tuple, found.values()))


def _checked_regions(variant: Variant, labels: Sequence[Hashable]) -> tuple[Cells, ...]:
    if len(labels) != variant.cells:
        raise FactoryError(f"the regions cover {counted(len(labels), 'cell')}, not {variant.cells}")
    regions = groups(labels)
    for region in regions:
        name = f"the region at {variant.cell_name(region[0])}"
        if len(region) != variant.size:
            raise FactoryError(f"{name} has {counted(len(region), 'cell')}, not {variant.size}")
        if not variant.board().is_connected(region):
            raise FactoryError(f"{name} is in pieces")
    return regions


def _parse_cages(variant: Variant, text: str) -> list[tuple[Sequence[int], int]]:
    cages: list[tuple[Sequence[int], int]] = []
    for word in re.findall(r"[^\s,;]+", re.sub(r"\s*([=+])\s*", r"\1", text.lower())):
        if not (match := _CAGE.fullmatch(word)):
            raise FactoryError(f"cage {word[:40]!r} is not written like 15=r1c1+r1c2")
        places = [(int(row) - 1, int(column) - 1) for row, column in re.findall(_CELL, match[2])]
        if not all(place in variant.cell_at for place in places):
            raise FactoryError(f"cage {word[:80]} has a cell outside the grid")
        cages.append(([variant.cell_at[place] for place in places], int(match[1])))
    return cages


def _checked_cages(
    variant: Variant, given: Iterable[tuple[Sequence[int], int]]
) -> tuple[Cage, ...]:
    cages = sorted(Cage(tuple(sorted(cells)), total) for cells, total in given)
    owners: dict[int, Cage] = {}
    for cage in cages:
        if fault := _cage_fault(variant, cage, owners):
            raise FactoryError(f"cage {cage.text(variant)} {fault}")
    for cell in range(variant.cells):
        if cell not in owners:
            raise FactoryError(f"{variant.cell_name(cell)} is in no cage")
    return tuple(cages)


def _cage_fault(variant: Variant, cage: Cage, owners: dict[int, Cage]) -> str | None:
    for cell in cage.cells:
        if cell in owners:
            other = "itself" if owners[cell] is cage else f"cage {owners[cell].text(variant)}"
            return f"overlaps {other} at {variant.cell_name(cell)}"
        owners[cell] = cage
    return CAGE.fault(cage.constraint, variant.board())

"""A kind of puzzle: its size, its rules, and the one table of houses that all geometry follows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from factory.errors import FactoryError
from factory.puzzle.rules import RULES, parse_rules
from factory.puzzle.rules.board import Board, Cells, House, Place
from factory.puzzle.rules.houses import BOX_HEIGHTS
from factory.puzzle.rules.rule import Ban, ConstraintType, Labels

BLANK = "."
SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
SIZES = tuple(BOX_HEIGHTS)

# Proven for plain grids; at 9x9 by McGuire, Tugemann and Civario, 2012.
_FEWEST_CLUES = {4: 4, 6: 8, 8: 14, 9: 17}


@dataclass(frozen=True, order=True)
class Variant:
    """Make one with `Variant.of`, which checks it."""

    size: int
    rules: tuple[str, ...]

    @staticmethod
    @lru_cache(maxsize=256)
    def of(size: int = 9, name: str = "classic") -> "Variant":
        rules = parse_rules(name)
        if size not in SIZES:
            raise FactoryError(f"size: {size!r} is not one of {', '.join(map(str, SIZES))}")
        for rule in rules:
            if size not in RULES[rule].sizes:
                sizes = ", ".join(map(str, RULES[rule].sizes))
                raise FactoryError(f"variant: {rule} has no size {size}, only {sizes}")
        return Variant(int(size), rules)

    def __reduce__(self) -> tuple[object, ...]:
        return Variant.of, (self.size, self.name)  # without the tables

    def __str__(self) -> str:
        return f"{self.size}x{self.size} {self.name}"

    @cached_property
    def name(self) -> str:
        return "+".join(self.rules) or "classic"

    @property
    def symbols(self) -> str:
        return SYMBOLS[: self.size]

    @property
    def box_shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return BOX_HEIGHTS[self.size], self.size // BOX_HEIGHTS[self.size]

    @cached_property
    def has_regions(self) -> bool:
        """Whether each puzzle has regions of its own in place of boxes."""
        return any(RULES[rule].needs == "regions" for rule in self.rules)

    @cached_property
    def has_cages(self) -> bool:
        """Whether each puzzle is covered by cages, which `Layout.cages` holds."""
        return any(RULES[rule].needs == "cages" for rule in self.rules)

    @cached_property
    def types(self) -> dict[str, ConstraintType]:
        """The kinds of constraint that its puzzles may have, by their words."""
        return {it.word: it for rule in self.rules for it in RULES[rule].types}

    @cached_property
    def bans(self) -> dict[str, Ban]:
        """What holds between neighbours all over the board, by the rule that says so."""
        return {rule: ban for rule in self.rules if (ban := RULES[rule].ban)}

    @cached_property
    def is_modern(self) -> bool:
        """Whether it has rules that are lowered to parts: any constraints or bans."""
        return bool(self.types or self.bans)

    @cached_property
    def plain(self) -> "Variant":
        """The kind with the same houses, and without the modern rules."""
        rules = (rule for rule in self.rules if not (RULES[rule].types or RULES[rule].ban))
        return Variant.of(self.size, "+".join(rules)) if self.is_modern else self

    @cached_property
    def labels(self) -> Labels:
        """The changes of digits that keep all its rules."""
        rules = (RULES[rule] for rule in self.rules)
        minding = (rule for rule in rules if rule.types or rule.ban or rule.needs == "cages")
        return min((rule.labels for rule in minding), default=Labels.FREE)

    @cached_property
    def grids(self) -> dict[str, Place]:
        """The name and top left place of each square grid; a lone one has no name."""
        several = (RULES[rule].grids for rule in self.rules)
        return dict(next(filter(None, several), {"": (0, 0)}))

    @cached_property
    def side(self) -> int:
        """The rows, and the columns, of the whole board."""
        return self.size + max(top for top, _ in self.grids.values())

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Where each cell is."""
        if self.is_modern:
            return self.plain.places
        inside = [divmod(cell, self.size) for cell in range(self.size**2)]
        corners = self.grids.values()
        return tuple(sorted({(top + r, left + c) for top, left in corners for r, c in inside}))

    @cached_property
    def cell_at(self) -> dict[Place, int]:
        return {place: cell for cell, place in enumerate(self.places)}

    @cached_property
    def cells(self) -> int:
        return len(self.places)

    @property
    def fewest_clues(self) -> int:
        """A proven bound. Where digits are mere labels, two never given could change places."""
        if self.labels < Labels.FREE:
            return int(self.labels == Labels.BLIND)
        return self.size - 1 if self.rules else _FEWEST_CLUES.get(self.size, self.size - 1)

    def cell_name(self, cell: int) -> str:
        row, column = self.places[cell]
        return f"r{row + 1}c{column + 1}"

    def neighbours(self, cell: int) -> list[int]:
        """The cells that share an edge with one."""
        row, column = self.places[cell]
        near = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [self.cell_at[place] for place in near if place in self.cell_at]

    def board(self, regions: tuple[Cells, ...] = ()) -> Board:
        """The empty grid, as constraints see it."""
        return _board(self.plain, regions)

    def houses(self, regions: Sequence[Cells] = ()) -> tuple[House, ...]:
        """Boxes, rows, columns, then what the rules add. A jigsaw's regions are its boxes."""
        if not regions:
            return self.plain._houses
        own = (House("region", number, cells) for number, cells in enumerate(regions, 1))
        return (*own, *self.plain._houses[self.size :])

    @cached_property
    def _houses(self) -> tuple[House, ...]:
        (height, width), lines = self.box_shape, range(self.size)
        found: dict[Cells, House] = {}  # a box that two grids share counts once
        for kind in ("box", "row", "column"):
            for grid, (top, left) in self.grids.items():
                for line in lines:
                    if kind == "box":
                        down, across = line // height * height, line % height * width
                        places = [(down + at // width, across + at % width) for at in lines]
                    else:
                        places = [(line, at) if kind == "row" else (at, line) for at in lines]
                    cells = tuple(self.cell_at[top + row, left + column] for row, column in places)
                    number = line + 1 + {"box": 0, "row": top, "column": left}[kind]
                    found.setdefault(cells, House(kind, number, cells, grid))
        return (*found.values(), *self._added_houses())

    def _added_houses(self) -> Iterator[House]:
        for houses in (RULES[rule].houses for rule in self.rules):
            for (grid, (top, left)), house in product(self.grids.items(), houses(self.size)):
                places = (divmod(cell, self.size) for cell in house.cells)
                cells = tuple(self.cell_at[top + row, left + column] for row, column in places)
                yield house._replace(cells=cells, grid=grid)


@lru_cache(maxsize=256)
def _board(variant: Variant, regions: tuple[Cells, ...]) -> Board:
    return Board(variant.size, variant.places, variant.houses(regions))


CLASSIC = Variant.of()

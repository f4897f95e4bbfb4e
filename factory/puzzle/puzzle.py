"""One puzzle with its kind, and a player's position in it."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from factory.puzzle.constraints import breaches
from factory.puzzle.kind import UNSAID, Kind
from factory.puzzle.layout import Layout
from factory.puzzle.rules import type_of
from factory.puzzle.rules.board import Board
from factory.puzzle.rules.glyphs import Glyph
from factory.puzzle.rules.rule import Constraint
from factory.puzzle.variant import BLANK, CLASSIC, SYMBOLS, House, Variant
from factory.puzzle.written import flattened, symbols_of

_NO_LAYOUT = Layout()


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Puzzle:
    """A puzzle with its kind: `Puzzle("1..4.4..2..3.3..", variant="x")`.

    `clues` is a character a cell, a list of cells, rows of them, or a dataset's row. Unless given,
    `size` follows from their number, and `variant` from the presence of `regions`, `cages` or
    `constraints`. All is checked, but the clues may clash. Only with a `Variant` for `variant` is
    it taken on trust.
    """

    clues: str
    variant: Variant
    layout: Layout

    def __init__(
        self,
        clues: Any = None,
        variant: Variant | str | None = None,
        layout: Layout = _NO_LAYOUT,
        *,
        size: int | None = None,
        regions: Any = None,
        cages: Any = None,
        constraints: Any = None,
    ) -> None:
        is_bare = regions is None and cages is None and constraints is None
        if not isinstance(variant, Variant) or size or not is_bare:
            clues, own = _with_own_kind(clues)
            cells = flattened(clues)
            kind = Kind.of(size, variant, regions, cages, constraints)
            variant, layout = kind.over(own).settled(len(cells))
            clues = symbols_of(cells or BLANK * variant.cells, variant)
        _set_clues(self, clues)
        _set_variant(self, variant)
        _set_layout(self, layout)

    @classmethod
    def of(
        cls,
        puzzle: str,
        size: int = CLASSIC.size,
        variant: str = CLASSIC.name,
        regions: Any = None,
        cages: Any = None,
        constraints: Any = None,
    ) -> "Puzzle":
        """From the values of a dataset's columns of these names."""
        return cls(
            puzzle, variant, size=size, regions=regions, cages=cages, constraints=constraints
        )

    @property
    def size(self) -> int:
        return self.variant.size

    @property
    def regions(self) -> str | None:
        return self.layout.regions_text()

    @property
    def cages(self) -> str | None:
        return self.layout.cages_text(self.variant)

    @property
    def constraints(self) -> str | None:
        return self.layout.constraints_text(self.variant)

    @property
    def board(self) -> Board:
        return self.variant.board(self.layout.regions)

    def pictures(self) -> list[tuple[Glyph, ...]]:
        """The glyphs of each of its cages and constraints."""
        return [tuple(type_of(it.kind).glyphs(it, self.board)) for it in self.layout.drawn]

    def breaches(self, grid: str) -> list[Constraint]:
        """The cages, constraints and bans that the filled cells of a grid break."""
        digits = [SYMBOLS.find(symbol) + 1 for symbol in grid]
        return list(breaches(self.variant, self.layout.regions, self.layout.drawn, digits))

    @property
    def houses(self) -> tuple[House, ...]:
        return self.variant.houses(self.layout.regions)

    def kind_columns(self) -> dict[str, Any]:
        """What a record needs besides `puzzle`."""
        values = self.size, self.variant.name, self.regions, self.cages, self.constraints
        return dict(zip(Kind._fields, values, strict=True))

    def __str__(self) -> str:
        """One line that reads back as this puzzle: the clues, then whatever is not classic."""
        return " ".join([self.clues, *(f"{key}={value}" for key, value in self._unusual())])

    def __repr__(self) -> str:
        keywords = "".join(f", {key}={value!r}" for key, value in self._unusual())
        return f"Puzzle({self.clues!r}{keywords})"

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        from factory.drawing.notebook import puzzle_svg

        return puzzle_svg(self)

    def _unusual(self) -> list[tuple[str, Any]]:
        usual = (None, CLASSIC.size, CLASSIC.name)
        return [(key, value) for key, value in self.kind_columns().items() if value not in usual]


# The way past `frozen`. It is twice as quick as `object.__setattr__`, and files have millions.
_set_clues, _set_variant, _set_layout = (vars(Puzzle)[name].__set__ for name in Puzzle.__slots__)


def _with_own_kind(given: Any) -> tuple[Any, Kind]:
    """The clues and the kind in a dataset's row, or in the line that `str` gives for a puzzle."""
    if isinstance(given, str):
        clues, *words = re.split(f" ({'|'.join(Kind._fields)})=", given)
        return clues, Kind.of(**dict(zip(words[::2], words[1::2], strict=True)))
    given = given._asdict() if hasattr(given, "_asdict") else given  # as `itertuples` gives a row
    if hasattr(given, "keys") and "puzzle" in given:
        return given["puzzle"], Kind.of(*map(given.get, Kind._fields))
    return given, UNSAID


class Position(NamedTuple):
    """A puzzle part of the way through a solve."""

    puzzle: Puzzle
    entries: str | None = None  # one character a cell: the player's digit, or a blank
    candidates: tuple[frozenset[int], ...] | None = None  # for each cell; empty if it has no marks

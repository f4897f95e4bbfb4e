"""From an order's filters to what it asks of the engine, or to why it cannot be met."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Any, TypeVar

from factory.errors import FactoryError
from factory.puzzle.filters import Filters
from factory.puzzle.pattern import Pattern
from factory.puzzle.ranges import Range, range_text
from factory.puzzle.scale import BEYOND_LADDER, techniques_for
from factory.puzzle.symmetry import has_symmetry, possible_clue_counts
from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.wish import Wish

DEFAULT_SYMMETRY = "rotate180"
EASY_CLUES = (32.0, 40.0)  # at classic 9x9; a sparse grid does not feel easy, whatever its rating
DEFAULTS: dict[str, Any] = {
    "size": (CLASSIC.size,),
    "variant": (CLASSIC.name,),
    "symmetry": (DEFAULT_SYMMETRY,),
}

# The filters of which any value will do, and so each value is worked on in its turn.
_ALTERNATIVES = [
    key for key in Filters.model_fields if key not in ("technique", "only", "without", "minimal")
]
_MOST_WISHES = 5000

_F = TypeVar("_F", bound=Filters)


def in_full(filters: Filters) -> Filters:
    """An order's filters, with the defaults that it leaves unsaid."""
    return Filters.model_construct(**DEFAULTS | filters.given())


def with_easy_clues(filters: _F) -> _F:
    asked = in_full(filters)
    is_classic = (asked.size, asked.variant) == (DEFAULTS["size"], DEFAULTS["variant"])
    if is_classic and asked.level == ("easy",) and not (asked.clues or asked.minimal):
        return filters.model_copy(update={"clues": (EASY_CLUES,)})
    return filters


@lru_cache(maxsize=256)
def wishes_for(filters: Filters, pattern: Pattern | None = None) -> tuple[Wish, ...]:
    """A wish for each way to meet an order. Every value that it lists must be part of one."""
    wishes: list[Wish] = []
    used: set[tuple[str, Any]] = set()
    causes: dict[tuple[str, Any], FactoryError] = {}
    for choice in _choices(in_full(filters)):
        try:
            one = filters.model_copy(update=choice)
            wishes.append(_drawn(_wish(one), pattern) if pattern else _wish(with_easy_clues(one)))
            used.update(choice.items())
        except FactoryError as error:
            causes = dict.fromkeys(choice.items(), error) | causes
    for value, cause in causes.items():
        if value not in used:
            raise cause
    return tuple(wishes)


def _choices(filters: Filters) -> Iterator[dict[str, tuple[Any]]]:
    listed = {key: values for key in _ALTERNATIVES if (values := getattr(filters, key))}
    if math.prod(map(len, listed.values())) > _MOST_WISHES:
        raise FactoryError(f"the filters can be combined in over {_MOST_WISHES:,} ways; list fewer")
    for values in product(*listed.values()):
        yield {key: (value,) for key, value in zip(listed, values, strict=True)}


def _wish(one: Filters) -> Wish:
    """From filters with one value each. It refuses only what is proven impossible."""
    variant, symmetry = Variant.of(one.size[0], one.variant[0]), one.symmetry[0]
    if cause := one.contradiction():
        raise FactoryError(cause)
    _check_techniques(one, variant)
    if one.minutes and variant != CLASSIC:
        raise FactoryError(f"minutes: only {CLASSIC} puzzles have a time; for {variant} use depth")
    for key in ("rating", "pearl", "diamond"):
        for ends in getattr(one, key):
            _check_rating(key, one.rating_bounds() if key == "rating" else ends, ends, variant)
    return Wish(
        variant=variant,
        symmetry=symmetry,
        clues=_clue_range(one.clues[0], symmetry, variant) if one.clues else None,
        ratings=one.rating_bounds(),
        techniques=one.technique,
        hardest=one.hardest,
        only=one.only,
        pearl=one.pearl[0] if one.pearl else None,
        diamond=one.diamond[0] if one.diamond else None,
        minimal=one.minimal,
    )


def _drawn(wish: Wish, pattern: Pattern) -> Wish:
    count, name = len(pattern.cells), f"pattern: {pattern.name}"
    if fault := pattern.fault(wish.variant):
        raise FactoryError(f"{name} {fault}")
    if not has_symmetry(pattern.marks, wish.symmetry, wish.variant):
        raise FactoryError(f"{name} does not have the symmetry {wish.symmetry}")
    if wish.clues and not wish.clues[0] <= count <= wish.clues[1]:
        raise FactoryError(f"{name} has {count} clues, not {range_text(wish.clues)}")
    return wish._replace(pattern=pattern.cells, clues=None)


def _check_techniques(one: Filters, variant: Variant) -> None:
    for key in ("technique", "hardest", "only"):
        for name in getattr(one, key):
            if name != BEYOND_LADDER and name not in techniques_for(variant):
                raise FactoryError(f"{key}: a {variant} puzzle never calls for {name}")


def _check_rating(key: str, left: Range, asked: Range, variant: Variant) -> None:
    """`left` is what the other filters leave of the range that was asked for."""
    lowest, highest = left
    ratings = _step_ratings(variant)
    if not any(lowest <= rating <= highest for rating in ratings):
        nearest = min(ratings, key=lambda rating: max(lowest - rating, rating - highest))
        raise FactoryError(f"{key}: no step is rated {range_text(asked)}; the nearest is {nearest}")


@cache
def _step_ratings(variant: Variant) -> list[float]:
    spans = [(one.lowest, one.highest) for one in techniques_for(variant).values()]
    tenths = {
        tenth for low, high in spans for tenth in range(round(10 * low), round(10 * high) + 1)
    }
    return [tenth / 10 for tenth in sorted(tenths)]


def _clue_range(ends: Range, symmetry: str, variant: Variant) -> tuple[int, int]:
    lowest = int(ends[0]) if math.isfinite(ends[0]) else 0
    highest = int(ends[1]) if math.isfinite(ends[1]) else variant.cells
    if highest < variant.fewest_clues:
        raise FactoryError(
            f"clues: no {variant} puzzle with one solution has fewer than"
            f" {variant.fewest_clues} clues"
        )
    if lowest >= variant.cells:
        raise FactoryError(f"clues: a {variant} puzzle has at most {variant.cells - 1} clues")
    # A killer's symmetry is that of its cages.
    counts = possible_clue_counts("none" if "killer" in variant.rules else symmetry, variant)
    if not any(lowest <= count <= highest for count in counts):
        nearest = sorted(counts, key=lambda count: abs(2 * count - lowest - highest))[:2]
        raise FactoryError(
            f"clues: symmetry {symmetry} cannot have {range_text(ends)} clues;"
            f" the nearest counts that it can have are {min(nearest)} and {max(nearest)}"
        )
    return lowest, highest

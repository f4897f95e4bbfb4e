"""An order: so many puzzles that pass some filters; and the wishes that it puts to the engine."""

import math
import os
import re
import zlib
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from numbers import Integral
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt, field_validator

from factory.dataset.footer import StoredOrder
from factory.errors import FactoryError, unknown
from factory.puzzle.filters import KEYS, Filters
from factory.puzzle.pattern import MARK, PATTERNS, Pattern
from factory.puzzle.ranges import Range, range_text
from factory.puzzle.scale import BEYOND_LADDER, techniques_for
from factory.puzzle.symmetry import has_symmetry, possible_clue_counts, richest_symmetry, suits
from factory.puzzle.variant import BLANK, CLASSIC, SIZES, Variant
from factory.puzzle.wish import Method, Wish
from factory.puzzle.written import GRIDS

_DEFAULT_KIND: dict[str, Any] = {"size": (CLASSIC.size,), "variant": (CLASSIC.name,)}
_EASY_CLUES = (32.0, 40.0)  # at classic 9x9; a sparse grid does not feel easy, whatever its rating
_MOST_DIGITS = 100  # a seed is part of a file's name
_MOST_WISHES = 5000
# The filters of which any value will do, and so each value is worked on in its turn.
_ALTERNATIVES = [key for key in KEYS if key not in ("technique", "only", "without", "minimal")]

_F = TypeVar("_F", bound=Filters)


def _check_length(number: int) -> int:
    if abs(number) >= 10**_MOST_DIGITS:
        raise ValueError(f"a number may have at most {_MOST_DIGITS} digits")
    return number


def _plain_int(number: Any) -> Any:
    return int(number) if isinstance(number, Integral) and not isinstance(number, bool) else number


Whole = Annotated[StrictInt, AfterValidator(_check_length), BeforeValidator(_plain_int)]
_Positive = Annotated[
    StrictInt, Field(gt=0), AfterValidator(_check_length), BeforeValidator(_plain_int)
]


def _read_pattern(value: Any) -> Pattern | None:
    """Read a pattern from its name, a file, or a drawing."""
    if value is None or isinstance(value, Pattern):
        return value
    if not isinstance(value, str | os.PathLike):
        raise ValueError("give the name of a pattern, a file, or a drawing as text")
    text = os.fspath(value)
    if text.strip().lower() in PATTERNS:
        return PATTERNS[text.strip().lower()]
    is_file = os.path.exists(text := os.path.expanduser(text))  # noqa: PTH110, PTH111 (long text)
    if not is_file and re.fullmatch(r"[a-zA-Z-]{1,15}", text):
        raise ValueError(f"{unknown('pattern', text, PATTERNS)} (it may also be a file)")
    from factory.reading.pattern import read_pattern

    marks = "".join(MARK if marked else BLANK for marked in read_pattern(text))
    return Pattern(Path(text).stem if is_file else f"{zlib.crc32(marks.encode()):08x}", marks)


def _read_method(value: Any) -> str | None:
    method = None if value is None else str(value).strip().lower()
    if method not in (None, *get_args(Method)):
        raise ValueError(unknown("method", value, get_args(Method)))
    return method


def _check_name(name: str) -> str:
    if not name.strip() or any(ord(character) < 32 for character in name):
        raise ValueError("a name is one line of text")
    return name.strip()


class Order(Filters):
    name: Annotated[str, AfterValidator(_check_name)] = ""
    count: _Positive | None = None
    patience: _Positive | None = None
    pattern: Annotated[Pattern | None, BeforeValidator(_read_pattern)] = None
    method: Annotated[Method | None, BeforeValidator(_read_method)] = None

    @field_validator("order")
    @classmethod
    def _is_for_reading(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        raise ValueError("this filter is for reading a dataset; an order has a `name`")

    def wishes(self) -> list[Wish]:
        """A wish for each way to meet the order, steered where that gains and the order allows."""
        wishes = _wishes_for(in_full(self._with_defaults()), self.pattern)
        able = {wish for wish in wishes if wish.can_steer and self.method != "sample"}
        if self.method == "steer" and not able:
            raise FactoryError(f"method: a walk cannot lead to such a {wishes[0].variant} puzzle")
        gaining = {wish for wish in able if wish.needs_steering or wish.is_aimed}
        steered = able if self.method and not gaining else gaining
        return [wish._replace(steered=wish in steered) for wish in wishes]

    def stored(self, held: StoredOrder | None = None) -> StoredOrder:
        """The order as a dataset keeps it. One that is `held` keeps the defaults it began with."""
        order = self._with_defaults(held)
        is_steered = any(wish.steered for wish in order.wishes())
        usual = held.method if held else "steer" if is_steered else "sample"
        return StoredOrder(
            name=self.name,
            count=self.count,
            filters=(order if self.pattern else _with_easy_clues(order)).filters,
            method=self.method or usual,
            pattern=self.pattern,
        )

    def resuming(self, stored: StoredOrder) -> "Order":
        """The order with the filters and the method that a dataset has for it."""
        return self.model_copy(update=stored.filters.given() | {"method": stored.method})

    def plain_name(self) -> str:
        """A name such as `hard x-wing clues 24-28`. Datasets know orders by it, so it must last."""
        implied = self._implied()
        words = {k: text for k, text in self.words().items() if getattr(self, k) != implied.get(k)}
        if "size" in words:
            words["size"] = ", ".join(f"{size}x{size}" for size in self.size)
        if self.minimal:
            words["minimal"] = "minimal"
        if self.pattern:
            words["pattern"] = self.pattern.name
        if self.method and (self.method == "steer") != any(w.needs_steering for w in self.wishes()):
            words["method"] = self.method
        keys = ("size", "variant", "level", "technique", "minimal")
        bare = [words.pop(key) for key in keys if key in words]
        return " ".join(bare + [f"{key} {value}" for key, value in words.items()]) or "any"

    def _implied(self) -> dict[str, Any]:
        """The filters that go without saying. A pattern brings its own size and symmetry."""
        if self.pattern and (kind := GRIDS.get(len(self.pattern.marks))):
            symmetry = richest_symmetry(self.pattern.marks, kind)
            return {"size": (kind.size,), "variant": (kind.name,), "symmetry": (symmetry,)}
        # A symmetric puzzle is seldom minimal.
        return _DEFAULT_KIND | {"symmetry": ("none",) if self.minimal else ("rotate180",)}

    def _with_defaults(self, held: StoredOrder | None = None) -> "Order":
        """The order with its symmetry said, and its kind too unless that is the usual one."""
        filters = self._implied()
        has_begun_so = held and held.filters.symmetry == filters["symmetry"]
        if self.size == SIZES[:1] and not (self.pattern or has_begun_so):
            filters["symmetry"] = ("none",)  # on the smallest grid, few puzzles have one
        filters |= self.given()
        unsaid = {key: () for key, usual in _DEFAULT_KIND.items() if filters[key] == usual}
        return self.model_copy(update=filters | unsaid)


def in_full(filters: Filters) -> Filters:
    """An order's filters, with the usual kind if it names no other."""
    return Filters.model_construct(**_DEFAULT_KIND | filters.given())


def _with_easy_clues(filters: _F) -> _F:
    asked = in_full(filters)
    is_classic = _DEFAULT_KIND.items() <= asked.given().items()
    if is_classic and asked.level == ("easy",) and not (asked.clues or asked.minimal):
        return filters.model_copy(update={"clues": (_EASY_CLUES,)})
    return filters


@lru_cache(maxsize=256)
def _wishes_for(filters: Filters, pattern: Pattern | None) -> tuple[Wish, ...]:
    """A wish for each way to meet an order. Every value that it lists must be part of one."""
    wishes: list[Wish] = []
    used: set[tuple[str, Any]] = set()
    causes: dict[tuple[str, Any], FactoryError] = {}
    for choice in _choices(filters):
        try:
            one = filters.model_copy(update=choice)
            wish = _on_pattern(_wish(one), pattern) if pattern else _wish(_with_easy_clues(one))
            wishes.append(wish)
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
    """The wish of filters with one value each. It refuses only what is proven impossible."""
    variant, symmetry = Variant.of(one.size[0], one.variant[0]), one.symmetry[0]
    if cause := one.contradiction():
        raise FactoryError(cause)
    if not suits(symmetry, variant):
        raise FactoryError(f"symmetry: the board of a {variant} puzzle has no {symmetry} symmetry")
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


def _on_pattern(wish: Wish, pattern: Pattern) -> Wish:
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
    """Refuse a range in which no step is rated. `left` is what the other filters leave of it."""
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
    if highest < variant.fewest_clues == 1:
        raise FactoryError(
            f"clues: a {variant} puzzle needs a clue, since its rules cannot tell a digit d from"
            f" {variant.size + 1} - d"
        )
    if highest < variant.fewest_clues:
        raise FactoryError(
            f"clues: no {variant} puzzle with one solution has fewer than"
            f" {variant.fewest_clues} clues"
        )
    if lowest >= variant.cells:
        raise FactoryError(f"clues: a {variant} puzzle has at most {variant.cells - 1} clues")
    # Where there are cages, the symmetry is theirs.
    counts = possible_clue_counts("none" if variant.has_cages else symmetry, variant)
    if not any(lowest <= count <= highest for count in counts):
        nearest = sorted(counts, key=lambda count: abs(2 * count - lowest - highest))[:2]
        raise FactoryError(
            f"clues: symmetry {symmetry} cannot have {range_text(ends)} clues;"
            f" the nearest counts that it can have are {min(nearest)} and {max(nearest)}"
        )
    return lowest, highest

"""The filters: how they are written, and which ratings they leave.

They mean the same in an order, an export and a book. `dataset/select.py` puts them to rows.
"""

import math
import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, StrictBool, model_validator

from factory.errors import unknown
from factory.puzzle.ranges import Range, parse_ranges, range_text
from factory.puzzle.scale import BEYOND_LADDER, LEVELS, TECHNIQUES, level_of
from factory.puzzle.symmetry import SYMMETRIES
from factory.puzzle.variant import SIZES, parse_rules
from factory.settings import Settings

SINGLES = LEVELS["medium"].highest  # `only` allows any step up to this rating

FAMILIES = {  # of techniques, for `without`
    "uniqueness": ("unique-rectangle", "unique-loop", "bug"),
    "chains": tuple(name for name in TECHNIQUES if name.endswith(("-chain", "-cycle", "nishio"))),
}

_ANY_RATING = (0.0, math.inf)
_RATING_KEYS = ("level", "rating", "technique", "hardest", "only", "pearl", "diamond", "without")


def techniques_in(names: Iterable[str]) -> set[str]:
    """The techniques that some names stand for, each being a technique or a family."""
    return {technique for name in names for technique in FAMILIES.get(name, [name])}


def _listed(value: Any) -> list[Any]:
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    return [] if value is None else [value]


def _several(read: Callable[[str], Any], rank: Callable[[Any], Any]) -> BeforeValidator:
    """One value, a list, or text with commas. Their order and their repeats make no difference."""

    def check(value: Any) -> tuple[Any, ...]:
        words = (word.strip() for item in _listed(value) for word in str(item).split(","))
        return tuple(sorted(set(map(read, words)), key=rank))

    return BeforeValidator(check)


def _names_from(kind: str, known: Collection[str]) -> BeforeValidator:
    def read(word: str) -> str:
        name = re.sub(r"[\s_]+", "-", word.lower())
        if name not in known:
            raise ValueError(unknown(kind, word, known))
        return name

    return _several(read, list(known).index)


def _size(word: str) -> int:
    for size in SIZES:
        if word.lower() in (str(size), f"{size}x{size}", f"{size}\N{MULTIPLICATION SIGN}{size}"):
            return size
    raise ValueError(f"{word[:20]!r} is not one of {', '.join(map(str, SIZES))}")


def _variant(word: str) -> str:
    return "+".join(parse_rules(word)) or "classic"


def _ratings(value: Any) -> tuple[Range, ...]:
    if isinstance(value, str) and (comma := re.search(r"(?<![\d.])(\d+),(\d)(?![\d.])", value)):
        whole, tenths = comma.groups()
        raise ValueError(
            f"{comma[0]} could be one number or two; write {whole}.{tenths} or {whole}.0,{tenths}.0"
        )
    return parse_ranges(value)


def _counts(value: Any) -> tuple[Range, ...]:
    ranges = parse_ranges(value)
    for end in (end for ends in ranges for end in ends):
        if math.isfinite(end) and not end.is_integer():
            raise ValueError(f"{end:g} is not a whole number")
    return ranges


Sizes = Annotated[tuple[int, ...], _several(_size, int)]
Variants = Annotated[tuple[str, ...], _several(_variant, str)]
Symmetries = Annotated[tuple[str, ...], _names_from("symmetry", SYMMETRIES)]
_Techniques = Annotated[tuple[str, ...], _names_from("technique", TECHNIQUES)]
_Ratings = Annotated[tuple[Range, ...], BeforeValidator(_ratings)]
_Counts = Annotated[tuple[Range, ...], BeforeValidator(_counts)]


class Filters(Settings):
    """What a puzzle must be. An empty filter passes all.

    Of several values any will do, except in `technique` and `only`, where all are on the path,
    and in `without`, where none is.
    """

    level: Annotated[tuple[str, ...], _names_from("level", LEVELS)] = ()
    rating: _Ratings = ()
    clues: _Counts = ()
    symmetry: Symmetries = ()
    technique: _Techniques = ()
    size: Sizes = ()
    variant: Variants = ()
    hardest: Annotated[tuple[str, ...], _names_from("technique", [*TECHNIQUES, BEYOND_LADDER])] = ()
    only: _Techniques = ()
    pearl: _Ratings = ()
    diamond: _Ratings = ()
    without: Annotated[tuple[str, ...], _names_from("technique", [*FAMILIES, *TECHNIQUES])] = ()
    depth: _Counts = ()
    minutes: _Ratings = ()
    minimal: StrictBool = False
    order: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()

    def given(self) -> dict[str, Any]:
        """The filters that are set, as a table that `parse` reads."""
        return {key: value for key in KEYS if (value := getattr(self, key))}

    @property
    def filters(self) -> "Filters":
        """Without the other keys of an order or a section."""
        return _plain(tuple(getattr(self, key) for key in KEYS))

    def words(self) -> dict[str, str]:
        """The filters that are set, each in words, such as `24-28` or `hard, expert`."""
        return {key: ", ".join(_texts(value)) for key, value in self.given().items()}

    def flags(self) -> list[str]:
        """The filters that are set, as they would be typed."""
        typed = []
        for key, value in self.given().items():
            for text in _texts(value):
                typed += [f"--{key}"] if value is True else [f"--{key}", text]
        return typed

    def rating_bands(self) -> list[Range]:
        """The ranges of ratings that all the filters together allow."""
        bands = [_ANY_RATING]
        for key in _RATING_KEYS:
            bands = [
                (max(lowest, floor), min(highest, ceiling))
                for lowest, highest in bands
                for floor, ceiling in self._ratings_allowed_by(key)
                if floor <= highest and lowest <= ceiling
            ]
        return bands

    def rating_bounds(self) -> Range:
        """The lowest and the highest rating that the filters allow."""
        floors, ceilings = zip(*self.rating_bands(), strict=True)
        return min(floors), max(ceilings)

    def _ratings_allowed_by(self, key: str) -> list[Range]:
        values = getattr(self, key)
        if not values or BEYOND_LADDER in values:
            return [_ANY_RATING]
        if key == "rating":
            return list(values)
        if key in ("pearl", "diamond"):
            return [(values[0][0], math.inf)]
        if key == "without":
            left = [TECHNIQUES[name].highest for name in TECHNIQUES.keys() - techniques_in(values)]
            return [(0.0, max(left, default=0.0))]
        spans = [(LEVELS if key == "level" else TECHNIQUES)[name][1:3] for name in values]
        if key in ("level", "hardest"):
            return spans
        floor, ceiling = map(max, zip(*spans, strict=True))
        return [(floor, max(ceiling, SINGLES) if key == "only" else math.inf)]

    def contradiction(self) -> str | None:
        """Why no puzzle of any kind could pass, if that is so."""
        barred = techniques_in(self.without) | ({BEYOND_LADDER} if self.without else set())
        for key, clashes in (("technique", any), ("only", any), ("hardest", all)):
            if (names := getattr(self, key)) and clashes(name in barred for name in names):
                words = self.words()
                return f"{key} {words[key]} and without {words['without']} exclude each other"
        if not self.rating_bands():
            claims = [self._claim(key) for key in _RATING_KEYS if getattr(self, key)]
            return f"{' and '.join(claims)} exclude each other"
        is_rated = self.rating or (self.level and level_of(None) not in self.level)
        if self.hardest == (BEYOND_LADDER,) and is_rated:
            return f"hardest: a puzzle that is {BEYOND_LADDER} is {level_of(None)}, with no rating"
        if self.pearl and self.diamond and self.diamond[0][0] > max(top for _, top in self.pearl):
            return "diamond: the first step cannot be rated above the pearl, which includes it"
        for name in self.technique if self.only else ():
            if name not in self.only and TECHNIQUES[name].lowest > SINGLES:
                return f"technique {name} and only {self.words()['only']} exclude each other"
        return None

    def _claim(self, key: str) -> str:
        claim = f"{key} {self.words()[key]}"
        if key in ("rating", "pearl", "diamond"):
            return claim
        if key == "without":
            return f"{claim} (rated at most {self._ratings_allowed_by(key)[0][1]})"
        return f"{claim} (rated {', '.join(map(range_text, self._ratings_allowed_by(key)))})"

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if cause := self.contradiction():
            raise ValueError(cause)
        return self


KEYS = tuple(Filters.model_fields)


@lru_cache(maxsize=256)  # a recipe may have thousands of orders, but few that differ
def _plain(values: tuple[Any, ...]) -> Filters:
    return Filters.model_construct(**dict(zip(KEYS, values, strict=True)))


def _texts(values: tuple[Any, ...] | bool) -> list[str]:
    if isinstance(values, bool):
        return ["true"]
    return [range_text(value) if isinstance(value, tuple) else str(value) for value in values]

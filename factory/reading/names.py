"""What people call the columns or keys that hold a puzzle, its kind and its solution."""

import itertools
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import NoneType
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.kind import Kind
from factory.puzzle.variant import CLASSIC
from factory.puzzle.written import GRIDS

# What a record may say of its puzzle, as a dataset does.
FACTS = (*Kind._fields, "order")

CELL = re.compile(r"[rR]\d+[cC]\d+")

# The surest first: beside a `puzzle`, a `board` is likely to be a game in progress.
_BOARD_NAMES = ("sudoku", "board", "grid")
_PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "problem", "problems"),
    *("mission", "unsolved", "initial", "start", "starting", "givens"),
    *(*_BOARD_NAMES, "original"),
)
# What a saved game keeps beside its board.
_PLAY_NAMES = {
    "givens": ("clues", "given", "givens", "isgiven", "fixed", "locked", "original", "initial"),
    "entries": ("entries", "current", "state", "progress", "user", "player", "board", "grid"),
    "candidates": ("candidates", "pencilmarks", "marks", "notes"),
}
_SOLUTION = re.compile(r"solution|answer|(?<!un)solved", re.IGNORECASE)
_DECORATION = re.compile(r"(?<=.)(str|string|board|grid)$")


@lru_cache(maxsize=16)
def puzzle_column(names: tuple[str, ...]) -> int | None:
    """The place of the name that most surely means the puzzle."""
    return _first_of(_PUZZLE_NAMES, list(map(_word, names)))


@lru_cache(maxsize=16)
def play_columns(names: tuple[str, ...]) -> dict[str, int]:
    """The places of what may be `givens`, `entries` and `candidates`, beside a named puzzle."""
    puzzle = puzzle_column(names)
    if puzzle is None:
        return {}
    words = list(map(_word, names))
    taken = {words[puzzle]} if words[puzzle] in _BOARD_NAMES else {words[puzzle], "clues"}
    words = ["" if word in taken else word for word in words]  # a puzzle's `clues` is a count
    places = {part: _first_of(known, words) for part, known in _PLAY_NAMES.items()}
    return {part: at for part, at in places.items() if at is not None}


def _word(name: str) -> str:
    return "" if _numbered(name) else _DECORATION.sub("", re.sub("[^a-z]", "", name.lower()))


def _first_of(known: Sequence[str], words: list[str]) -> int | None:
    return next((words.index(name) for name in known if name in words), None)


def means_solution(name: str) -> bool:
    return bool(_SOLUTION.search(name))


@lru_cache(maxsize=16)
def fact_columns(names: tuple[str, ...]) -> dict[str, int]:
    words = [name.strip().lower() for name in names]
    return {fact: words.index(fact) for fact in FACTS if fact in words}


def kind_in(facts: Mapping[str, Any]) -> Kind:
    """The kind that a record names. A `size` that no grid has is about something else."""
    said = tuple(map(facts.get, Kind._fields))
    is_plain = all(type(value) in (str, int, NoneType) for value in said)
    return (_known_kind if is_plain else _kind)(*said)


def _kind(size: Any, variant: Any, *layout: Any) -> Kind:
    try:
        size = Kind.of(size).size
    except FactoryError:
        size = None
    return Kind.of(size, variant, *layout)


_known_kind = lru_cache(maxsize=16)(_kind)


def cell_columns(names: Sequence[str], cells: int | None = None) -> slice | None:
    """The first grid's worth of columns named alike, as `r1c1` to `r9c9` or `0` to `80`."""
    start = 0
    for _, alike in itertools.groupby(names, _family):
        count, first = len(list(alike)), names[start]
        wanted = cells or (count if count in GRIDS else CLASSIC.cells)
        if count % wanted == 0 and _numbered(first) and not means_solution(first):
            return slice(start, start + wanted)
        start += count
    return None


def _numbered(name: str) -> bool:
    return any(map(str.isdigit, name))


def _family(name: str) -> str:
    """`cell_7` and `cell_8` are of one family, and so are `A9` and `B1`."""
    return re.sub(r"^[A-Za-z]#$", "a#", re.sub(r"\d+", "#", name.strip()))

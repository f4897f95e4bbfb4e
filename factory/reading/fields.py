"""What a record says beside its board, be it a JSON object, an XML element or a table's row."""

import itertools
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from types import NoneType
from typing import Any, NamedTuple

from factory.errors import FactoryError
from factory.puzzle.kind import Kind
from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.written import GRIDS, as_text, flattened, symbols_of
from factory.reading.board import Board
from factory.reading.rules import CELL, may_be_rule, regions_of, with_rules

FACTS = (*Kind._fields, "order")  # what a record may say of its puzzle, as a dataset does

# The surest first: beside a `puzzle`, a `board` is likely to be a game in progress.
_BOARD_NAMES = ("sudoku", "board", "grid")
_PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "problem", "problems"),
    *("mission", "unsolved", "initial", "start", "starting", "givens", *_BOARD_NAMES, "original"),
)
_PLAY_NAMES = {  # what a saved game keeps beside its board
    "givens": ("clues", "given", "givens", "isgiven", "fixed", "locked", "original", "initial"),
    "entries": ("entries", "current", "state", "progress", "user", "player", "board", "grid"),
    "candidates": ("candidates", "pencilmarks", "marks", "notes"),
}
_DECORATION = re.compile(r"(?<=.)(str|string|board|grid)$")
_NESTED = dict | list
means_solution = re.compile(r"(?i)solution|answer|(?<!un)solved").search


class Roles(NamedTuple):
    """Which of a record's fields is which, by their names."""

    puzzle: str | None
    facts: dict[str, str]  # by the names in `FACTS`
    play: dict[str, str]  # what may be `givens`, `entries` and `candidates`
    rules: list[str]  # what else may state one
    beside: set[str]  # all but the puzzle


@lru_cache(maxsize=64)
def roles_of(names: tuple[str, ...]) -> Roles:
    plain = (name for name in reversed(names) if not re.search(r"\d", name))
    words = {_DECORATION.sub("", re.sub("[^a-z]", "", name.lower())): name for name in plain}
    word = next((it for it in _PUZZLE_NAMES if it in words), "")
    puzzle = words.pop(word) if word else None
    if word not in _BOARD_NAMES:
        words.pop("clues", None)  # a puzzle's `clues` is a count
    parts = reversed([(part, it) for part, known in _PLAY_NAMES.items() for it in known])
    play = dict(reversed({part: words[it] for part, it in parts if it in words and puzzle}.items()))
    facts = {name.strip().lower(): name for name in names if name.strip().lower() in FACTS}
    rules = [name for name in names if may_be_rule(name) and name not in facts.values()]
    return Roles(puzzle, facts, play, rules, {*facts.values(), *play.values(), *rules})


def cell_columns(names: Sequence[str], grid: Variant | None) -> slice | None:
    """The first grid's worth of columns named alike, as `r1c1` to `r9c9` or `0` to `80`."""
    start = 0
    families = (re.sub(r"^[A-Za-z]#$", "a#", re.sub(r"\d+", "#", it.strip())) for it in names)
    for family, alike in itertools.groupby(families):
        count = len(list(alike))
        wanted = grid.cells if grid else count if count in GRIDS else CLASSIC.cells
        if count % wanted == 0 and "#" in family and not means_solution(family):
            return slice(start, start + wanted)
        start += count
    return None


def kind_in(fields: Mapping[str, Any]) -> Kind:
    """The kind that a record names as a dataset would."""
    facts = roles_of(tuple(fields)).facts
    said = [*map(fields.get, map(facts.get, Kind._fields))]  # type: ignore[arg-type]
    return (_kind if {*map(type, said)} <= {str, int, NoneType} else _kind.__wrapped__)(*said)


@lru_cache(maxsize=16)
def _kind(size: Any, variant: Any, regions: Any, cages: Any, constraints: Any) -> Kind:
    """A `size` that no grid has is about something else. `rules` reads other `constraints`."""
    is_json = isinstance(cages, str) and cages.startswith("[")
    kind = Kind.of(None, variant, regions, None if is_json else cages)
    with suppress(FactoryError):
        kind = kind._replace(size=Kind.of(size).size)
    with suppress(FactoryError):
        text = Kind.of(constraints=constraints).constraints or ""
        kind = kind._replace(constraints=text if CELL.search(text) and "{" not in text else None)
    return kind if kind.variant else kind._replace(regions=regions_of(kind.regions))


def described(board: Board, fields: Mapping[str, Any], kind: Kind) -> Board:
    """A board with all that the other fields of its record say. `kind` is `kind_in` them."""
    roles = roles_of(tuple(fields))
    if isinstance(order := fields.get(roles.facts.get("order", "")), str) and order:
        board = board._replace(order=str(order))
    unread = [name for fact, name in roles.facts.items() if not getattr(kind, fact, True)]
    nested = [name for name in fields.keys() - roles.beside if isinstance(fields[name], _NESTED)]
    board, names = board.of_kind(kind), roles.rules + unread + sorted(nested)
    board = with_rules(board, {name: fields[name] for name in names}) if names else board
    return with_solution(board, fields) if board.doubt or board.prose else board


def with_solution(board: Board, fields: Mapping[Any, Any]) -> Board:
    """With its record's solution, if that is a grid of the same size."""
    for value in (value for name, value in fields.items() if means_solution(as_text(name))):
        with suppress(FactoryError):
            if board.grid and len(cells := flattened(value)) == board.grid.cells:
                return board._replace(solution=symbols_of(cells, board.grid))
    return board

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
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.variant import BLANK, CLASSIC
from factory.puzzle.written import GRIDS, as_text, flattened, is_missing, symbols_of
from factory.reading.board import Board, agree, is_blank, with_entries
from factory.reading.houses import are_boxes
from factory.reading.play import with_play
from factory.reading.rules import CELL, may_be_rule, with_rules

FACTS = (*Kind._fields, "order")  # what a record may say of its puzzle, as a dataset does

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


class Roles(NamedTuple):
    """Which of a record's fields is which, by their names."""

    puzzle: str | None
    facts: dict[str, str]  # by the names in `FACTS`
    play: dict[str, str]  # what may be `givens`, `entries` and `candidates`
    rules: list[str]  # what may state one

    @property
    def beside(self) -> set[str]:
        return {*self.facts.values(), *self.play.values(), *self.rules} - {self.puzzle or ""}


@lru_cache(maxsize=64)
def roles_of(names: tuple[str, ...]) -> Roles:
    words = {_word(name): name for name in reversed(names)}
    word = next((it for it in _PUZZLE_NAMES if it in words), "")
    puzzle = words.pop(word) if word else None
    if word not in _BOARD_NAMES:
        words.pop("clues", None)  # a puzzle's `clues` is a count
    play = {part: [words[it] for it in known if it in words] for part, known in _PLAY_NAMES.items()}
    return Roles(
        puzzle,
        {name.strip().lower(): name for name in names if name.strip().lower() in FACTS},
        {part: found[0] for part, found in play.items() if found and puzzle},
        list(filter(may_be_rule, names)),
    )


def _word(name: str) -> str:
    return "" if _numbered(name) else _DECORATION.sub("", re.sub("[^a-z]", "", name.lower()))


def means_solution(name: str) -> bool:
    return bool(_SOLUTION.search(name))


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


def kind_in(fields: Mapping[str, Any]) -> Kind:
    """The kind that a record names as a dataset would."""
    facts = roles_of(tuple(fields)).facts
    said = [fields[facts[name]] if name in facts else None for name in Kind._fields]
    is_plain = all(type(value) in (str, int, NoneType) for value in said)
    return (_known_kind if is_plain else _kind)(*said)


def _kind(size: Any, variant: Any, regions: Any, cages: Any, constraints: Any) -> Kind:
    """A `size` that no grid has is about something else. `rules` reads other `constraints`."""
    kind = Kind.of(None, variant, regions)
    with suppress(FactoryError):
        kind = kind._replace(size=Kind.of(size).size)
    with suppress(FactoryError):
        text = Kind.of(constraints=constraints).constraints or ""
        kind = kind._replace(constraints=text if CELL.search(text) and "{" not in text else None)
    if kind.regions and not kind.variant and are_boxes(kind.regions):
        kind = kind._replace(regions=None, size=GRIDS[len(kind.regions)].size)
    is_json = isinstance(cages, str) and cages.startswith("[")
    return kind if is_json else kind._replace(cages=Kind.of(cages=cages).cages)


_known_kind = lru_cache(maxsize=16)(_kind)


def without_clues(kind: Kind) -> Board:
    """The empty grid of a record that gives only its cages or constraints."""
    return Board(0, BLANK * (kind.grid or CLASSIC).cells)


def described(board: Board, fields: Mapping[str, Any], kind: Kind) -> Board:
    """A board with all that the other fields of its record say. `kind` is `kind_in` them."""
    roles = roles_of(tuple(fields))
    if isinstance(order := fields.get(roles.facts.get("order", "")), str) and order:
        board = board._replace(order=str(order))
    read = {name for fact, name in roles.facts.items() if getattr(kind, fact, True)}
    others = {name: value for name, value in fields.items() if name not in read}
    board = with_rules(board.of_kind(kind), others)
    return with_solution(board, fields) if board.doubt or board.prose else board


def with_solution(board: Board, fields: Mapping[Any, Any]) -> Board:
    """With its record's solution to be checked, if that is a grid of the same size."""
    for value in (value for name, value in fields.items() if means_solution(as_text(name))):
        with suppress(FactoryError):
            if board.grid and len(cells := flattened(value)) == board.grid.cells:
                return board._replace(solution=symbols_of(cells, board.grid))
    return board


def with_saved_game(board: Board, fields: Mapping[str, Any]) -> Board:
    """A field that does not fit is about something else, unless it has our own name for it."""
    for part, name in roles_of(tuple(fields)).play.items():
        if not board.cells or not board.grid or is_missing(value := fields[name]):
            continue
        is_ours = name.lower() == part != "givens"
        try:
            game = _only_givens(board, value) if part == "givens" else _played(board, part, value)
        except FactoryError as error:
            if is_ours and _is_by_cell(value, len(board.cells)):
                return Board(board.line, None, error)
        else:
            board = game if is_ours or agree(game.cells, game.entries) else board
    return board


def _played(board: Board, part: str, value: Any) -> Board:
    before = Position(Puzzle(board.cells), board.entries, board.candidates)
    after = with_play(before, **{part: value})
    return board._replace(entries=after.entries, candidates=after.candidates)


def _only_givens(board: Board, givens: Any) -> Board:
    """`givens` has a flag or the clue for each cell. The board's other digits are the player's."""
    cells, marks = board.cells or "", "" if isinstance(givens, int) else flattened(givens)
    if len(marks) != len(cells):
        return board
    given = {at: as_text(mark) for at, mark in enumerate(marks) if not is_blank(mark) and mark}
    are_flags = set(given.values()) <= {"1", "True"}
    fit = (cells[at] != BLANK if are_flags else cells[at] == mark for at, mark in given.items())
    if not given or not all(fit):
        return board
    clues = "".join(symbol if at in given else BLANK for at, symbol in enumerate(cells))
    return with_entries(board._replace(cells=clues), cells)


def _is_by_cell(value: Any, cells: int) -> bool:
    """Whether it names cells, or has about a member for each cell or one for each row."""
    if isinstance(value, Mapping):
        return any(CELL.fullmatch(as_text(key)) for key in value)
    if isinstance(value, list) and len(value) ** 2 == cells:
        return all(isinstance(row, list) for row in value)
    if isinstance(value, str):
        counts = len(value), len(value.split())
        return bool(CELL.match(value)) or any(abs(it - cells) <= 2 for it in counts)
    return isinstance(value, list) and abs(len(value) - cells) <= 2

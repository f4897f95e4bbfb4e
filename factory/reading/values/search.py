"""Finding the boards in a value, however deep, each with what its records say of it."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import NoneType
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.kind import UNSAID, Kind
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.variant import BLANK, CLASSIC, Variant
from factory.puzzle.written import as_text, flattened, grid_of, is_missing, plain_value
from factory.reading import limits
from factory.reading.board import Board, agree, attempt
from factory.reading.chunks import Chunks
from factory.reading.companions import joined
from factory.reading.faults import ONLY_SOLUTION, ROUNDED, Aside, BrokenFile, LostLink
from factory.reading.fields import cell_columns, described, kind_in, means_solution, roles_of
from factory.reading.play import with_saved_game
from factory.reading.programs import fpuzzles, ipuz
from factory.reading.programs.codes import read_code
from factory.reading.programs.objects import named_cells
from factory.reading.rules import PLAY, rule_named, with_rules
from factory.reading.text.lines import read_lines
from factory.reading.text.sections import read_text
from factory.reading.text.shape import shape_of
from factory.reading.values.cells import FEWEST_CELLS, is_board, is_huge, is_part, read_cells

_Items = Iterable[tuple[int, Any]]
_Fields = dict[str, Any]

_DOCUMENTS = [
    (ipuz.is_ipuz, ipuz.read_ipuz),
    (fpuzzles.is_fpuzzles, fpuzzles.read_fpuzzles),
    (fpuzzles.is_sudokupad, fpuzzles.read_sudokupad),
]
_COMMON = re.compile(f"[0-9.]{{{CLASSIC.cells}}}(?<!0{{40}})")  # and no rounded number
_LABEL = re.compile("(?i)(?<!gr)id$|hash|seed|date|time")
_LOCATED = {kind: type(kind.__name__, (kind,), {}) for kind in (str, list, dict)}
_PLAIN, _SCALARS = str | list | dict | int | Board, {str, int, float, bool, NoneType}


def located(value: Any, line: int) -> Any:
    """A value that knows its line, so that a puzzle deep in a document is reported where it is."""
    if type(value) in _LOCATED:
        value = _LOCATED[type(value)](value)
        value.line_in_file = line
    return value


def board_of(value: Any, line: int, grid: Variant | None = None) -> Board:
    """The board that a value must be. `grid` is the one to expect, if any is."""
    line, value = getattr(value, "line_in_file", line), _plain(value)
    if boards := [] if isinstance(value, list | tuple) else boards_within(value, line, grid):
        return Board.bad(line, f"{len(boards)} boards in place of one") if boards[1:] else boards[0]
    if isinstance(value, Mapping):
        if (named := roles_of(tuple(fields := _fields(value))).puzzle) is None:
            return Board.bad(line, "no puzzle in this object")
        value = _plain(fields[named])
    return attempt(line, read_cells, value, grid)


def boards_within(value: Any, line: int, grid: Variant | None, depth: int = 0) -> list[Board]:
    """Every board anywhere inside a value."""
    line, value = getattr(value, "line_in_file", line), _plain(value)
    if depth > limits.NESTING:
        raise BrokenFile(line, limits.TOO_DEEP)
    if isinstance(value, str):
        return _in_text(value, line, grid, depth)
    if isinstance(value, dict | Mapping):
        return _in_record(_fields(value), line, grid, depth)
    if isinstance(value, Board):
        return [value]
    if isinstance(value, Puzzle | Position):
        puzzle, entries, marks = value if isinstance(value, Position) else Position(value)
        return [Board(line, puzzle.clues, None, Kind.of(**puzzle.kind_columns()), entries, marks)]
    if isinstance(value, list | tuple):
        return _in_list(value, line, grid, depth)
    return [Board.bad(line, ROUNDED)] if is_huge(value) else []


def read_items(items: _Items, grid: Variant | None) -> Iterator[Board]:
    """The boards in a list that may be too long to hold. Each item has its line."""
    first, rest = unless_one_board(items, grid)
    yield from first
    for at, (line, value) in enumerate(rest):
        boards = boards_within(value, line, grid, depth=1) or [board_of(value, line, grid)]
        yield from _in_item(boards, at)


def unless_one_board(items: _Items, grid: Variant | None) -> tuple[list[Board], _Items]:
    """Either the one board whose cells or rows the items are, or the items."""
    source = Chunks(items)
    if (head := source.take(1)) and is_part(_plain(head[0][1])):
        head += source.take(CLASSIC.size**3)
        values = [_plain(value) for _, value in head]
        if is_board(values, grid, promised=True) and not source.failure:
            return [board_of(values, head[0][0], grid)], source.after([])
    return [], source.after(head)


def _plain(value: Any) -> Any:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, bytes | os.PathLike):
        return os.fsdecode(value)
    if "puzzle" in getattr(value, "_fields", ()) and not isinstance(value, Position):
        return value._asdict()  # a row from `itertuples`
    is_table = hasattr(value, "to_dict") and hasattr(value, "keys")  # a DataFrame, or a row of one
    if is_table and any(roles_of(tuple(map(as_text, value.keys())))[:2]):
        rows = value.to_dict("records") if value.ndim > 1 else [value.to_dict()]
        return rows[0] if len(rows) == 1 else rows
    return plain_value(value)


def _fields(table: Mapping[Any, Any]) -> dict[str, Any]:
    return {key if type(key) is str else as_text(key): value for key, value in table.items()}


def _in_item(boards: list[Board], at: int) -> list[Board]:
    """A list may stand on one line, so a fault also names its item."""
    item = f"item {at + 1}: "
    return [Board.bad(it.line, f"{item}{it.fault}") if it.fault else it for it in boards]


def _in_text(text: str, line: int, grid: Variant | None, depth: int) -> list[Board]:
    if _COMMON.fullmatch(text):
        return [Board(line, text.replace("0", BLANK))]
    if len(text) < FEWEST_CELLS:
        return list(filter(None, [read_code(line, text)]))
    text = re.sub(r"^(version: \d+)\s+", r"\1 ", text)  # OpenSudoku's two lines are one game
    lines, cells = enumerate(text.splitlines(), start=1), flattened(text)
    if "\n" in text.strip() or (depth == 0 and not text.isalnum()):
        return [board._replace(line=line) for board in read_text(lines, grid)]
    # A lone word among a document's names and hashes is read at the size that its length suggests.
    own = grid_of(cells) if 3 * len(re.findall("[A-Za-wyz]", text)) < 2 * len(cells) else None
    boards = read_lines(lines, shape_of(grid or own or CLASSIC))
    return [it._replace(line=line) for it in boards if not isinstance(it.fault, Aside)]


def _in_list(items: Sequence[Any], line: int, grid: Variant | None, depth: int) -> list[Board]:
    if is_board([_plain(item) for item in items[: CLASSIC.size**3 + 1]], grid):
        return [attempt(line, read_cells, items, grid)]
    found = [boards_within(item, line, grid, depth + 1) for item in items]
    # Among boards, an item like them that holds none is a board gone wrong.
    forms = {_form(item) for item, boards in zip(items, found, strict=True) if boards}
    is_collection, boards = 2 * sum(map(bool, found)) > len(found) > 2, []
    for at, (item, own) in enumerate(zip(items, found, strict=True)):
        is_alike = not own and _form(item) in forms and (is_collection or _form(item)[1])
        is_lost = is_alike or (is_collection and item is None)
        boards += _in_item([board_of(item, line, grid)] if is_lost else own, at)
    return list(joined(boards)) if boards[1:] else boards


def _form(item: Any) -> tuple[type, bool]:
    """Its type, and whether it has a field for a puzzle."""
    return type(item), isinstance(item, Mapping) and bool(roles_of(tuple(_fields(item))).puzzle)


def _in_record(fields: dict[str, Any], line: int, grid: Variant | None, depth: int) -> list[Board]:
    roles = roles_of(tuple(fields))
    is_bare = roles.puzzle and not roles.beside and {*map(type, fields.values())} <= _SCALARS
    if is_bare and _COMMON.fullmatch(cells := as_text(fields[roles.puzzle or ""])):
        return [Board(line, cells.replace("0", BLANK))]  # a short cut, for the commonest
    for read in (read for is_its, read in _DOCUMENTS if is_its(fields)):
        return [attempt(line, read, fields)]
    try:
        kind = kind_in(fields)
    except FactoryError as fault:
        return [Board.bad(it.line, fault) for it in _take_boards(fields, line, grid, depth)]
    boards = _take_boards(fields, line, kind.grid or grid, depth)
    is_empty = (kind.cages or kind.constraints) and is_missing(fields.get(roles.puzzle or ""))
    if is_empty and not any(it.is_open for it in boards):
        boards = [Board.empty(line, kind)]
    if len(boards) > 1 and all(board.grid != kind.grid for board in boards):
        kind = kind._replace(size=None)  # it was the size of the collection
    return [it if it.fault else attempt(it.line, described, it, fields, kind) for it in boards]


def _take_boards(fields: _Fields, line: int, grid: Variant | None, depth: int) -> list[Board]:
    """The boards in a record. The fields that hold them, but for its `puzzle`, are taken out."""
    roles = roles_of(keys := tuple(fields))
    if not roles.puzzle and (clues := named_cells(fields)):
        return [attempt(line, read_cells, clues, grid)]
    columns = cell_columns(keys, grid) if len(keys) >= FEWEST_CELLS else None
    if columns and is_board(cells := list(fields.values())[columns], grid):
        return [board_of(cells, line, grid)]
    puzzles = boards_within(fields[roles.puzzle], line, grid, depth + 1) if roles.puzzle else []
    puzzles = [with_saved_game(puzzles[0], fields, roles.play)] if len(puzzles) == 1 else puzzles
    is_settled, found = any(board.fault or board.is_open for board in puzzles), {}
    for key, value in fields.items():
        is_passed = is_settled and (key in roles.beside or not _may_hold_more(key, value))
        if is_passed or key == roles.puzzle or key in roles.facts.values():
            continue
        boards = boards_within(value, line, grid, depth + 1)
        if is_settled:  # a state of the game is no further puzzle
            boards = [it for it in boards if it.is_sound and not agree(it.cells, puzzles[0].cells)]
        if any(key not in roles.rules or (it.is_open and _is_sure(it)) for it in boards):
            found[key] = boards
    has_one = bool(puzzles) or any(_is_sure(it) for boards in found.values() for it in boards)
    for key in (key for key in found if not means_solution(key)):
        boards, value = found[key], fields.pop(key)
        if rule_named(key):  # as in {"classic": [...], "diagonal": [...]}
            boards = [attempt(it.line, with_rules, it, {"type": key}) for it in boards]
        puzzles += [it for it in boards if not (has_one and _is_by_the_way(it, key, value))]
    own = fields.get(roles.puzzle or "")
    if puzzles or not (found or (isinstance(own, str) and re.fullmatch(r"[\d.]{10,}", own))):
        return puzzles
    if roles.puzzle and not isinstance(own, Mapping):
        return [board_of(own, line, grid)]
    return [it._replace(fault=FactoryError(ONLY_SOLUTION)) for its in found.values() for it in its]


def _may_hold_more(key: str, value: Any) -> bool:
    """Whether a field beside a named puzzle may hold further ones."""
    first = value[0] if isinstance(value, list) and value else None
    is_listed = isinstance(first, dict) or (isinstance(first, str) and len(first) >= CLASSIC.cells)
    return (is_listed or isinstance(value, dict)) and not PLAY.search(key)


def _is_sure(board: Board) -> bool:
    return board.kind != UNSAID or board.is_sound


def _is_by_the_way(board: Board, key: str, value: Any) -> bool:
    """Whether what a field seems to hold is, beside a real puzzle, a source, a hash or numbers."""
    if board.fault:
        return isinstance(board.fault, LostLink) and isinstance(value, str)
    is_bare = value.isalnum() if isinstance(value, str) else isinstance(value, list)
    is_flat = is_bare and len(value) == len(board.cells) != CLASSIC.cells
    return is_flat and (bool(_LABEL.search(key)) or not _is_sure(board))

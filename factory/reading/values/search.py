"""Finding the boards in a value, however deep, each with what its records say of it."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.kind import UNSAID, Kind
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.variant import BLANK, CLASSIC, Variant
from factory.puzzle.written import BLANKS, GRIDS, as_text, flattened, is_missing, plain_value
from factory.reading import limits
from factory.reading.board import Board, agree, attempt
from factory.reading.chunks import Chunks
from factory.reading.companions import joined
from factory.reading.faults import ONLY_SOLUTION, ROUNDED, LostLink
from factory.reading.fields import (
    cell_columns,
    described,
    kind_in,
    means_solution,
    roles_of,
    with_saved_game,
    without_clues,
)
from factory.reading.programs import fpuzzles, ipuz, sudokupad
from factory.reading.programs.codes import read_code
from factory.reading.programs.objects import named_cells
from factory.reading.rules import is_about_play, rule_named, with_rules
from factory.reading.text.lines import read_lines
from factory.reading.text.oneline import is_rounded
from factory.reading.text.sections import read_text
from factory.reading.text.shape import shape_of
from factory.reading.values.cells import FEWEST_CELLS, is_board, is_huge, is_part, read_cells

_DOCUMENTS = (ipuz, fpuzzles, sudokupad)  # each has `is_document` and `read_document`
_COMMON = re.compile(f"[0-9.]{{{CLASSIC.cells}}}")
_CLASSIC = shape_of(CLASSIC)
_PLAIN = str | list | dict | int | Board
_NOT_LETTER = re.compile(f"[0-9{re.escape(BLANKS)}]")
_LABEL = re.compile("(?i)(?<!gr)id$|hash|seed|date|time")
_LOCATED = {kind: type(kind.__name__, (kind,), {}) for kind in (str, list, dict)}


def located(value: Any, line: int) -> Any:
    """A value that knows its line, so that a puzzle deep in a document is reported where it is."""
    if type(value) in _LOCATED:
        value = _LOCATED[type(value)](value)
        value.line = line
    return value


def _line_of(value: Any, otherwise: int) -> int:
    return value.line if type(value) in _LOCATED.values() else otherwise


def board_of(value: Any, line: int, grid: Variant | None = None) -> Board:
    """The board that a value must be. `grid` is the one to expect, if any is."""
    line, value = _line_of(value, line), _plain(value)
    boards = [] if isinstance(value, list | tuple) else boards_within(value, line, grid)
    if len(boards) > 1:
        return Board.bad(line, f"{len(boards)} boards in place of one")
    if not boards and isinstance(value, Mapping):
        fields = _fields(value)
        if (named := roles_of(tuple(fields)).puzzle) is None:
            return Board.bad(line, "no puzzle in this object")
        value = _plain(fields[named])
    return boards[0] if boards else attempt(line, read_cells, value, grid)


def boards_within(value: Any, line: int, grid: Variant | None, depth: int = 0) -> list[Board]:
    """Every board anywhere inside a value."""
    line, value = _line_of(value, line), _plain(value)
    if depth > 2 * limits.NESTING:
        raise limits.too_deep(line)
    if isinstance(value, str):
        is_long_enough = len(value) >= FEWEST_CELLS or (":" in value and read_code(line, value))
        return _in_text(value, line, grid, depth) if is_long_enough else []
    if isinstance(value, Mapping):
        return _in_mapping(value, line, grid, depth)
    if isinstance(value, Board):
        return [value]
    if isinstance(value, Puzzle | Position):
        puzzle, entries, marks = value if isinstance(value, Position) else Position(value)
        return [Board(line, puzzle.clues, None, Kind.of(**puzzle.kind_columns()), entries, marks)]
    if isinstance(value, list | tuple):
        return _in_list(value, line, grid, depth)
    return [Board.bad(line, ROUNDED)] if is_huge(value) else []


def read_items(items: Iterable[tuple[int, Any]], grid: Variant | None) -> Iterator[Board]:
    """The boards in a list that may be too long to hold. Each item has its line."""
    first, rest = unless_one_board(items, grid)
    yield from first
    for at, (line, value) in enumerate(rest):
        for board in boards_within(value, line, grid, depth=1) or [board_of(value, line, grid)]:
            yield _in_item(board, at)


def unless_one_board(
    items: Iterable[tuple[int, Any]], grid: Variant | None
) -> tuple[list[Board], Iterator[tuple[int, Any]]]:
    """Either the one board whose cells or rows the items are, or the items."""
    source = Chunks(items)
    head = source.take(1)
    if head and is_part(_plain(head[0][1])):
        head += source.take(max(GRIDS))
        values = [_plain(value) for _, value in head]
        if is_board(values, grid, promised=True) and not source.failure:
            return [board_of(values, head[0][0], grid)], source.after([])
    return [], source.after(head)


def _plain(value: Any) -> Any:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, bytes):
        return value.decode("latin-1")
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if "puzzle" in getattr(value, "_fields", ()) and not isinstance(value, Position):
        return value._asdict()  # a row from `itertuples`
    if hasattr(value, "to_dict") and hasattr(value, "keys"):  # a DataFrame, or a row of one
        roles = roles_of(tuple(map(as_text, value.keys())))
        if roles.puzzle or roles.facts:
            rows = value.to_dict("records") if value.ndim > 1 else [value.to_dict()]
            return rows[0] if len(rows) == 1 else rows
    return plain_value(value)


def _fields(table: Mapping[Any, Any]) -> dict[str, Any]:
    return dict(zip(map(as_text, table), table.values(), strict=True))


def _in_item(board: Board, at: int) -> Board:
    """A list may stand on one line, so a fault also names its item."""
    if not board.fault:
        return board
    return board._replace(fault=FactoryError(f"item {at + 1}: {board.fault}"))


def _in_text(text: str, line: int, grid: Variant | None, depth: int) -> list[Board]:
    if _COMMON.fullmatch(text) and not is_rounded(text, _CLASSIC):
        return [Board(line, text.replace("0", BLANK))]
    text = re.sub(r"^(version: \d+)\s+", r"\1 ", text)  # OpenSudoku's two lines are one game
    lines = enumerate(text.splitlines(), start=1)
    if "\n" in text.strip() or (depth == 0 and not text.isalnum()):
        return [board._replace(line=line) for board in read_text(lines, grid)]
    # A lone word among a document's names and hashes is read at the size that its length suggests.
    cells = flattened(text)
    is_cells = len(cells) in GRIDS and len(_NOT_LETTER.findall(text)) > len(cells) // 3
    shape = shape_of(grid or (GRIDS[len(cells)] if is_cells else CLASSIC))
    boards = read_lines(lines, shape)
    return [board._replace(line=line) for board in boards if not board.is_aside]


def _in_list(items: Sequence[Any], line: int, grid: Variant | None, depth: int) -> list[Board]:
    if is_board([_plain(item) for item in items[: max(GRIDS) + 1]], grid):
        return [attempt(line, read_cells, items, grid)]
    found = [boards_within(item, line, grid, depth + 1) for item in items]
    # Among boards, an item like them that holds none is a board gone wrong.
    forms = {_form(item) for item, boards in zip(items, found, strict=True) if boards}
    is_collection = 2 * sum(map(bool, found)) > len(found) > 2
    boards: list[Board] = []
    for at, (item, own) in enumerate(zip(items, found, strict=True)):
        is_alike = _form(item) in forms and (is_collection or _form(item)[1])
        own = own or (
            [board_of(item, line, grid)] if is_alike or (is_collection and item is None) else []
        )
        boards += [_in_item(it, at) for it in own]
    return list(joined(boards))


def _form(item: Any) -> tuple[type, bool]:
    """Its type, and whether it has a field for a puzzle."""
    return type(item), isinstance(item, Mapping) and bool(roles_of(tuple(_fields(item))).puzzle)


def _in_mapping(
    table: Mapping[Any, Any], line: int, grid: Variant | None, depth: int
) -> list[Board]:
    for program in _DOCUMENTS:
        if program.is_document(table):
            return [attempt(line, program.read_document, table)]
    fields = _fields(table)
    try:
        kind, fault = kind_in(fields), None
    except FactoryError as error:
        kind, fault = UNSAID, error
    boards = _take_boards(fields, line, kind.grid or grid, depth)
    named = roles_of(tuple(fields)).puzzle
    has_none = not any(it.is_open for it in boards) and is_missing(fields.get(named or ""))
    if (kind.cages or kind.constraints) and has_none:
        boards = [without_clues(kind)._replace(line=line)]
    if fault:
        return [Board(board.line, None, fault) for board in boards]
    if len(boards) > 1 and all(board.grid != kind.grid for board in boards):
        kind = kind._replace(size=None)  # it was the size of the collection
    return [it if it.fault else attempt(it.line, described, it, fields, kind) for it in boards]


def _take_boards(
    fields: dict[str, Any], line: int, grid: Variant | None, depth: int
) -> list[Board]:
    """The boards in a record. The fields that hold them, but for its `puzzle`, are taken out."""
    keys = tuple(fields)
    if clues := named_cells(fields):
        return [attempt(line, read_cells, clues, grid)]
    columns = cell_columns(keys, grid and grid.cells) if len(keys) >= FEWEST_CELLS else None
    if columns and is_board(cells := list(fields.values())[columns], grid):
        return [board_of(cells, line, grid)]
    roles = roles_of(keys)
    named = boards_within(fields[roles.puzzle], line, grid, depth + 1) if roles.puzzle else []
    if len(named) == 1 and roles.play:
        named = [with_saved_game(named[0], fields)]
    is_settled = any(board.fault or board.is_open for board in named)
    found: dict[str, list[Board]] = {}
    for key, value in fields.items():
        if key == roles.puzzle or (is_settled and not _may_hold_more(key, value, roles.beside)):
            continue
        if key not in roles.facts.values():
            boards = boards_within(value, line, grid, depth + 1)
            if is_settled:  # a state of the game is no further puzzle
                boards = [
                    it for it in boards if it.is_sound and not agree(it.cells, named[0].cells)
                ]
            if key not in roles.rules or any(it.is_open and _is_sure(it) for it in boards):
                found[key] = boards
    solutions = [board for key in found if means_solution(key) for board in found[key]]
    has_one = bool(named) or any(_is_sure(it) for boards in found.values() for it in boards)
    puzzles = list(named)
    for key, boards in found.items():
        if boards and not means_solution(key):
            value = fields.pop(key)
            if rule_named(key):  # as in {"classic": [...], "diagonal": [...]}
                boards = [attempt(it.line, with_rules, it, {"type": key}) for it in boards]
            puzzles += [it for it in boards if not (has_one and _is_by_the_way(it, key, value))]
    if puzzles or not solutions:
        return puzzles
    if roles.puzzle and not isinstance(fields[roles.puzzle], Mapping):
        return [board_of(fields[roles.puzzle], line, grid)]
    return [board._replace(fault=FactoryError(ONLY_SOLUTION)) for board in solutions]


def _may_hold_more(key: str, value: Any, beside: set[str]) -> bool:
    """Whether a field beside a named puzzle may hold further ones."""
    first = value[0] if isinstance(value, list) and value else None
    is_nested = isinstance(value, dict) or isinstance(first, dict)
    is_listed = isinstance(first, str) and len(first) >= CLASSIC.cells
    return (is_nested or is_listed) and key not in beside and not is_about_play(key)


def _is_sure(board: Board) -> bool:
    return board.kind != UNSAID or board.is_sound


def _is_by_the_way(board: Board, key: str, value: Any) -> bool:
    """Whether what a field seems to hold is, beside a real puzzle, a source, a hash or numbers."""
    if board.fault:
        return isinstance(board.fault, LostLink) and isinstance(value, str)
    is_bare = value.isalnum() if isinstance(value, str) else isinstance(value, list)
    is_flat = is_bare and len(value) == len(board.cells or "")
    return is_flat and board.grid != CLASSIC and (bool(_LABEL.search(key)) or not _is_sure(board))

"""A player's entries and pencil marks, given apart from the puzzle."""

import numbers
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.variant import BLANK, Variant
from factory.puzzle.written import BLANKS, as_text, flattened, is_missing, plain_value, quoted
from factory.reading.board import Board, agree, digits_in, is_blank, with_entries
from factory.words import counted

FLAGS = {"0", "1", "0.0", "1.0", "False", "True"}
_NAMED = re.compile(r"([rR]\d\d?[cC]\d\d?)=(\w+)[,;]?")


def with_play(position: Position, entries: Any = None, candidates: Any = None) -> Position:
    """Each is a value for every cell, rows of those, or a dict whose keys are like `r4c2`."""
    variant = position.puzzle.variant
    if (entries := _named_cells(entries)) is not None:
        cells = entries if isinstance(entries, Mapping) else flattened(entries)
        digits = _digits_by_cell("entries", cells, variant)
        for cell in (cell for cell, own in enumerate(digits) if len(own) > 1):
            raise FactoryError(f"entries: {variant.cell_name(cell)} has more than one digit")
        symbols = (variant.symbols[min(own) - 1] if own else BLANK for own in digits)
        position = position._replace(entries="".join(symbols))
    if (candidates := _named_cells(candidates)) is not None:
        marks = _digits_by_cell("candidates", _marks_by_cell(candidates, variant), variant)
        position = position._replace(candidates=marks)
    return position


def with_saved_game(board: Board, fields: Mapping[str, Any], names: Mapping[str, str]) -> Board:
    """A field that does not fit is about something else, unless it has our own name for it."""
    for part, name in names.items():
        if not board.grid or is_missing(value := fields.get(name)):
            continue
        is_ours, game = name.lower() == part, Position(Puzzle(board.cells, board.grid))
        try:
            if part == "givens":
                board = _only_givens(board, "" if isinstance(value, int) else flattened(value))
            elif agree(board.cells, (game := with_play(game, **{part: value})).entries) or is_ours:
                board = board._replace(**{part: getattr(game, part)})
        except FactoryError as error:
            if is_ours and part != "givens" and _is_by_cell(value, len(board.cells)):
                return Board.bad(board.line, error)
    return board


def _only_givens(board: Board, marks: Sequence[Any]) -> Board:
    """`marks` has a flag or the clue for each cell. The board's other digits are the player's."""
    cells = board.cells
    given = {at: as_text(mark) for at, mark in enumerate(marks) if not is_blank(mark) and mark}
    are_flags = set(given.values()) <= FLAGS
    fit = (cells[at] != BLANK if are_flags else cells[at] == mark for at, mark in given.items())
    if not given or len(marks) != len(cells) or not all(fit):
        return board
    clues = "".join(symbol if at in given else BLANK for at, symbol in enumerate(cells))
    return with_entries(board._replace(cells=clues), cells)


def _is_by_cell(value: Any, cells: int) -> bool:
    """Whether it names cells, or has about a member for each cell or one for each row."""
    counts = [len(value), len(value.split())] if isinstance(value, str) else []
    if isinstance(value, list):
        counts = [len(value), len(value) ** 2 * all(isinstance(row, list) for row in value)]
    is_named = not isinstance(value, list) and re.match(r"\W*[rR]\d+[cC]\d", as_text(value))
    return bool(is_named) or any(abs(count - cells) <= 2 for count in counts)


def _named_cells(value: Any) -> Any:
    """Text such as `r1c1=2 r4c2=37`, the way that a table's field can hold a dict."""
    is_named = isinstance(value, str) and not _NAMED.sub("", value).strip()
    return dict(_NAMED.findall(value)) if is_named else value


def _marks_by_cell(marks: Any, variant: Variant) -> Any:
    if isinstance(marks := plain_value(marks), str):
        is_packed = re.fullmatch(rf"\S{{{variant.cells * variant.size}}}", marks)
        return re.findall(f".{{{variant.size}}}" if is_packed else r"[^\s,;|]+", marks)
    if isinstance(marks, Sequence) and len(marks) == variant.side:
        rows = [row.split() if isinstance(row, str) else plain_value(row) for row in marks]
        if all(isinstance(row, Sequence) for row in rows):
            return [cell for row in rows for cell in row]
    return marks


def _digits_by_cell(what: str, values: Any, variant: Variant) -> tuple[frozenset[int], ...]:
    if isinstance(values, Mapping):
        by_cell = {_cell(what, key, variant): value for key, value in values.items()}
        values = [by_cell.get(cell) for cell in range(variant.cells)]
    if not isinstance(values, Sequence):
        raise FactoryError(f"{what}: {quoted(values)} is neither a grid nor a dict of cells")
    if len(values) == variant.side**2:
        values = [values[variant.side * row + column] for row, column in variant.places]
    if values and len(values) != variant.cells:
        cells = counted(len(values), "cell")
        raise FactoryError(f"{what}: {cells}, where a {variant} puzzle has {variant.cells}")
    named = zip(variant.board().cell_named, values or [None] * variant.cells, strict=True)
    return tuple(_digits(f"{what}: {name}", value, variant) for name, value in named)


def _cell(what: str, key: Any, variant: Variant) -> int:
    """From a name, a row and a column from 0, or a place from 0."""
    cell = variant.board().cell_named.get(as_text(key).strip().lower(), variant.cell_at.get(key))
    if isinstance(key, numbers.Integral) and int(key) in range(variant.cells):
        return int(key)
    if cell is None:
        raise FactoryError(f"{what}: {quoted(key)} is not a cell of a {variant} puzzle")
    return cell


def _digits(place: str, value: Any, variant: Variant) -> frozenset[int]:
    """Those of one cell: `357`, `"357"`, `[3, 5, 7]` or a flag for each; above 9, `"3AC"` too."""
    if isinstance(value, list) and len(value) == variant.size and {*map(as_text, value)} <= FLAGS:
        return frozenset(digit for digit, flag in enumerate(value, 1) if flag and flag != "0")
    known, marks = {*variant.symbols, *map(str, range(10, variant.size + 1))}, set[str]()
    members = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    for text in (as_text(it).upper().removesuffix(".0") for it in members if not is_missing(it)):
        for word in re.findall(r"[^\s,/]+", text):
            marks.update([word] if word in known else {*word} - {*BLANKS})
    for mark in sorted(marks - known):
        raise FactoryError(f"{place} has {quoted(mark)}, which is no digit of a {variant} puzzle")
    return frozenset(digits_in(list(marks)))

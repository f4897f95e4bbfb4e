"""From what people write in cells to our symbols."""

import numbers
import re
import string
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.rules import RULES
from factory.puzzle.variant import BLANK, CLASSIC, SIZES, SYMBOLS, Variant

BLANKS = ".0-_*xX?"
NEITHER = "no digit and no blank"
LAST_DIGIT = len(string.digits) - 1  # a larger grid needs letters, or numbers of two digits

# A *grid* here is a kind without its further rules, and the number of cells tells which it is. A
# board of several may be written with its gaps. Where two have as many cells, `grid_of` decides.
SEVERAL = [Variant.of(name=name) for name, rule in RULES.items() if rule.grids]
GRIDS = {count: grid for grid in reversed(SEVERAL) for count in (grid.side**2, grid.cells)}
GRIDS |= {grid.cells: grid for grid in (*map(Variant.of, SIZES), CLASSIC)}
_RIVALS = {grid.side**2: grid for grid in SEVERAL if GRIDS[grid.side**2] != grid}
SIDES = {grid.side for grid in GRIDS.values()}

_NO_VALUE = {"", "nan", "NaN", "null", "None", "<NA>"}
_COMMON_MARKS = {it: str(it) for it in (BLANK, "0", *SYMBOLS, *range(len(SYMBOLS) + 1))}


def as_text(value: object) -> str:
    """Python refuses to write out a number of thousands of digits, and so do we."""
    try:
        return str(value)
    except ValueError:
        return "a huge number"


def quoted(value: object) -> str:
    """Someone's text, short and harmless enough for a message."""
    text = as_text(value)
    return repr(text if len(text) <= 24 else f"{text[:21]}...")


def is_missing(value: Any) -> bool:
    """Whether a value is how some table writes that it has none."""
    if isinstance(value, str):
        return value.strip() in _NO_VALUE
    if value is None or isinstance(value, int):
        return value is None
    return value != value if isinstance(value, numbers.Real) else type(value).__name__ == "NAType"


def plain_value(value: Any) -> Any:
    """A value, or the lists that an array, a Series or a DataFrame holds."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    return value.tolist() if hasattr(value, "tolist") else value


def flattened(board: Any) -> Sequence[Any]:
    """The cells of a text, a list or a list of rows. In a text, spaces part numbers above 9."""
    board = plain_value(board)
    if is_missing(board):
        return ""
    if isinstance(board, str):
        words = re.findall(r"[^\s,;|/]+", board)
        return words if len(words) in GRIDS and max(map(len, words)) <= 2 else "".join(words)
    if not isinstance(board, list | tuple):
        raise FactoryError(f"{quoted(board)} in place of a grid")
    rows = [plain_value(row) for row in board]
    return [cell for row in rows for cell in (flattened(row) if _is_row(row) else [row])]


def _is_row(item: Any) -> bool:
    return isinstance(item, list | tuple) or (
        isinstance(item, str) and len(item) >= min(SIZES) and not is_missing(item)
    )


def grid_of(cells: Sequence[Any]) -> Variant | None:
    """The grid with so many cells. A butterfly has a 12x12's, but no digit above 9."""
    if rival := _RIVALS.get(len(cells)):
        with suppress(FactoryError):
            if symbols_of(cells, rival).strip(BLANK):
                return rival
    return GRIDS.get(len(cells))


def symbols_of(cells: Sequence[Any], variant: Variant) -> str:
    """One of our symbols, or a blank, for each of a puzzle's cells."""
    if len(cells) > variant.cells:
        cells = _without_gaps(cells, variant)
    is_ours = isinstance(cells, str) and not cells.strip(BLANK + variant.symbols)
    if is_ours and (variant.size <= LAST_DIGIT or "1" in cells):
        return str(cells)
    marks = [(type(it) in (int, str) and _COMMON_MARKS.get(it)) or _mark(it) for it in cells]
    meanings = _meanings(marks, variant)
    for cell, mark in enumerate(marks):
        if mark not in meanings:
            is_symbol = mark.isdigit() or (
                variant.size > LAST_DIGIT and re.fullmatch("[A-Z]", mark)
            )
            what = f"too large for {variant.size}x{variant.size}" if is_symbol else NEITHER
            raise FactoryError(f"{quoted(cells[cell])} at {variant.cell_name(cell)} is {what}")
    return "".join(map(meanings.__getitem__, marks))


def _mark(cell: Any) -> str:
    text = as_text(cell)
    if is_missing(cell):
        return BLANK
    number = re.fullmatch(r"0?([0-9]{1,3})(\.0*)?", text.strip())
    return number[1] if number else text.strip().upper()


def _without_gaps(cells: Sequence[Any], variant: Variant) -> list[Any]:
    for at, mark in enumerate(map(_mark, cells)):
        row, column = divmod(at, variant.side)
        if (row, column) not in variant.cell_at and mark in set(variant.symbols):
            raise FactoryError(f"{mark} at r{row + 1}c{column + 1} is outside the grids")
    return [cells[variant.side * row + column] for row, column in variant.places]


def _meanings(marks: list[str], variant: Variant) -> dict[str, str]:
    """What each mark stands for. Past 9 there are several habits, and the marks tell which.

    A sound puzzle lacks at most one of its symbols. So without any digit the letters run from A;
    and 0 is the first symbol if the last is nowhere, and it is too rare to be the only blank.
    """
    size, ours, used = variant.size, variant.symbols, set(marks)
    meanings = dict.fromkeys(BLANKS, BLANK)
    written: Iterable[str] = ours
    if size > LAST_DIGIT:
        has_last, has_blanks = used & {ours[-1], str(size)}, used & set(BLANKS) - {"0"}
        if not any(mark.isdigit() for mark in used - {"0"}):
            written = string.ascii_uppercase[:size]
        elif "0" in used and has_blanks and has_last:
            raise FactoryError(
                f"both 0 and {min(has_last)} among other blanks, which is one symbol too many;"
                " if 0 is a blank, write it as they are"
            )
        elif not has_last and 0 < marks.count("0") <= size:
            in_numbers = any(mark.isdigit() and len(mark) > 1 for mark in used)
            written = map(str, range(size)) if in_numbers else f"0{ours[:-1]}"
        else:
            meanings |= {str(number): symbol for number, symbol in enumerate(ours, 1)}
    return meanings | dict(zip(written, ours, strict=True))

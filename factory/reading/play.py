"""A player's entries and pencil marks, given apart from the puzzle."""

import numbers
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.puzzle import Position
from factory.puzzle.variant import BLANK, Variant
from factory.puzzle.written import BLANKS, as_text, flattened, is_missing, plain_value, quoted
from factory.words import counted

FLAGS = {"0", "1", "0.0", "1.0", "False", "True"}
_NAMED = re.compile(r"([rR]\d\d?[cC]\d\d?)=(\w+)[,;]?")


def with_play(position: Position, entries: Any = None, candidates: Any = None) -> Position:
    """Each is a value for every cell, rows of those, or a dict whose keys are like `r4c2`."""
    variant = position.puzzle.variant
    entries, candidates = _named_cells(entries), _named_cells(candidates)
    if entries is not None:
        cells = entries if isinstance(entries, Mapping) else flattened(entries)
        digits = _digits_by_cell("entries", cells, variant)
        for cell in (cell for cell, own in enumerate(digits) if len(own) > 1):
            raise FactoryError(f"entries: {variant.cell_name(cell)} has more than one digit")
        symbols = (variant.symbols[min(own) - 1] if own else BLANK for own in digits)
        position = position._replace(entries="".join(symbols))
    if candidates is not None:
        marks = _digits_by_cell("candidates", _marks_by_cell(candidates, variant), variant)
        position = position._replace(candidates=marks)
    return position


def _named_cells(value: Any) -> Any:
    """Text such as `r1c1=2 r4c2=37`, the way that a table's field can hold a dict."""
    is_named = isinstance(value, str) and not _NAMED.sub("", value).strip()
    return dict(_NAMED.findall(value)) if is_named else value


def _marks_by_cell(marks: Any, variant: Variant) -> Any:
    marks = plain_value(marks)
    if isinstance(marks, str):
        if len(marks) == variant.cells * variant.size and marks.isprintable() and " " not in marks:
            return re.findall(f".{{{variant.size}}}", marks)
        return re.findall(r"[^\s,;|]+", marks)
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
    return tuple(
        _digits(f"{what}: {variant.cell_name(cell)}", value, variant)
        for cell, value in enumerate(values or [None] * variant.cells)
    )


def _cell(what: str, key: Any, variant: Variant) -> int:
    """From a name, a row and a column from 0, or a place from 0."""
    if name := re.fullmatch(r"r(\d\d?)c(\d\d?)", as_text(key).strip().lower()):
        cell = variant.cell_at.get((int(name[1]) - 1, int(name[2]) - 1))
    elif isinstance(key, numbers.Integral):
        cell = int(key) if int(key) in range(variant.cells) else None
    else:
        cell = variant.cell_at.get(key)
    if cell is None:
        raise FactoryError(f"{what}: {quoted(key)} is not a cell of a {variant} puzzle")
    return cell


def _digits(place: str, value: Any, variant: Variant) -> frozenset[int]:
    """Those of one cell: `357`, `"357"` or `[3, 5, 7]`, and above 9 `"3AC"` or `[3, 10, 12]`.

    They may also be a flag for each digit.
    """
    meanings, marks = _meanings(variant), set()
    if isinstance(value, list) and len(value) == variant.size and {*map(as_text, value)} <= FLAGS:
        return frozenset(digit for digit, flag in enumerate(value, 1) if flag and flag != "0")
    for member in value if isinstance(value, Iterable) and not isinstance(value, str) else [value]:
        if as_text(member) in meanings:
            marks.add(as_text(member))
        elif not is_missing(member):
            for word in re.findall(r"[^\s,/]+", as_text(member).upper().removesuffix(".0")):
                marks.update([word] if word in meanings else {*word} - {*BLANKS})
    for mark in sorted(marks - meanings.keys()):
        raise FactoryError(f"{place} has {quoted(mark)}, which is no digit of a {variant} puzzle")
    return frozenset(meanings[mark] for mark in marks)


@cache
def _meanings(variant: Variant) -> dict[str, int]:
    digits = range(1, variant.size + 1)
    return dict(zip(variant.symbols, digits, strict=True)) | {str(digit): digit for digit in digits}

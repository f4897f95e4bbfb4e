"""Cells as objects, the way that apps save them: in rows, or as a list of clues with places."""

import re
import string
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.variant import Variant
from factory.puzzle.written import as_text, quoted
from factory.reading.board import Cell, digits_in, is_blank

_VALUE = ("value", "digit", "val", "number", "num", "v", "n", "guess", "cell")
_CLUE = (
    *("given", "fixed", "clue", "locked", "readonly", "prefilled", "initial", "original"),
    *("visible", "revealed"),
)
_ENTERED = ("editable", "entered", "user")
_MARKS = ("candidates", "centerpencilmarks", "pencilmarks", "notes", "marks", "hints")
_PLACES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))
_INDEX = ("index", "idx", "pos", "position")
_KNOWN = {*_VALUE, *_CLUE, *_ENTERED, *_MARKS}
_NAMED = re.compile(r"r(\d\d?) ?c(\d\d?)|([a-p])(\d\d?)|\W?(\d\d?)[,_ -]+(\d\d?)\W?", re.ASCII)
_MOST_KEYS = 16
_TRUTH = {"true": True, "false": False}


def is_cell_object(value: Any) -> bool:
    if not isinstance(value, Mapping) or len(value) > _MOST_KEYS:
        return False
    fields = _fields(value)
    shown = _first(fields, _VALUE)
    is_small = not isinstance(shown, list | Mapping) and (shown is None or len(as_text(shown)) <= 4)
    return is_small and (not value or not _KNOWN.isdisjoint(fields))


def cells_of(items: Sequence[Any], *, flagged: bool = False) -> list[Cell]:
    """Where some cells are flagged as given, a value without the flag is the player's."""
    fields = [_fields(item) if isinstance(item, Mapping) else None for item in items]
    flagged = flagged or any(it and _first(it, _VALUE) and _flag(it, _CLUE) for it in fields)
    return [
        Cell(item) if it is None else _cell(it, flagged)
        for item, it in zip(items, fields, strict=True)
    ]


def place_of(clue: Any) -> tuple[int, int] | None:
    """The row and column that a clue names, counted as it counts them; None for anything else."""
    if isinstance(clue, list | tuple) and len(clue) == 3:
        place = f"r{as_text(clue[0])}c{as_text(clue[1])}"
    elif is_cell_object(clue):
        fields = _fields(clue)
        row, column = next((keys for keys in _PLACES if set(keys) <= fields.keys()), ("", ""))
        place = f"r{as_text(fields.get(row))}c{as_text(fields.get(column))}"
    else:
        return None
    found = re.fullmatch(r"r([0-9]{1,2})(?:\.0)?c([0-9]{1,2})(?:\.0)?", place)
    return (int(found[1]), int(found[2])) if found else None


def placed(clues: Sequence[Any], grid: Variant) -> list[Any]:
    """An item for each cell of the grid, from clues that name their places."""
    places = [place_of(clue) or (0, 0) for clue in clues]
    numbers = {number for place in places for number in place}
    if not numbers & {0, grid.side}:
        raise FactoryError("cannot tell whether the clues count rows and columns from 0 or from 1")
    base = 0 if 0 in numbers else 1
    items: dict[int, Any] = {}
    for (row, column), clue in zip(places, clues, strict=True):
        cell = grid.cell_at.get((row - base, column - base))
        if cell is None:
            raise FactoryError(f"the clue at row {row}, column {column} is outside the grid")
        item = clue if isinstance(clue, Mapping) else clue[-1]
        if items.setdefault(cell, item) != item:
            raise FactoryError(f"two clues at {grid.cell_name(cell)}, the second {quoted(item)}")
    return [items.get(cell) for cell in range(grid.cells)]


def named_cells(fields: Mapping[str, Any]) -> list[list[Any]]:
    """Each clue with its row and column, if the keys name cells, like `r4c2`, `D2` or `3,1`."""
    names = list(takewhile(bool, (_NAMED.fullmatch(key.lower()) for key in fields)))
    places = [[*filter(None, name.groups())] for name in names if name]
    rows = {row for row, _ in places}
    if (
        len(places) < len(fields)
        or len(rows) < 2
        or any(len(as_text(it)) > 9 for it in fields.values())
    ):
        return []
    letters = "abcdefghj" if "j" in rows and "i" not in rows else string.ascii_lowercase
    return [
        [letters.find(row) + 1 if row.isalpha() else int(row), int(column), value]
        for (row, column), value in zip(places, fields.values(), strict=True)
    ]


def by_index(clues: Sequence[Any], grid: Variant) -> list[Any]:
    """An item for each cell, if the clues name their cells by number and leave some out."""
    if not clues or not all(map(is_cell_object, clues)):
        return []
    said = [next((it[key] for key in _INDEX if key in it), "") for it in map(_fields, clues)]
    if not all(re.fullmatch("[0-9]{1,3}", as_text(index)) for index in said):
        return []
    numbers = list(map(int, said))
    if len(set(numbers)) < len(clues) or max(numbers) - min(numbers) < len(clues):
        return []
    base = int(grid.cells in numbers)
    if min(numbers) < base or max(numbers) > grid.cells:
        raise FactoryError(f"the clue at index {max(numbers)} is outside the grid")
    items = dict(zip(numbers, clues, strict=True))
    return [items.get(cell + base) for cell in range(grid.cells)]


def _fields(cell: Mapping[Any, Any]) -> dict[str, Any]:
    """`isGiven` and `is_given` are `given`, and XML's `"true"` is true."""
    return {
        as_text(key).lower().replace("_", "").removeprefix("is"): (
            _TRUTH.get(value.lower(), value) if isinstance(value, str) else value
        )
        for key, value in cell.items()
    }


def _first(fields: dict[str, Any], keys: Sequence[str]) -> Any:
    return next((fields[key] for key in keys if key in fields and not is_blank(fields[key])), None)


def _flag(fields: dict[str, Any], keys: Sequence[str]) -> bool | None:
    said = [fields[key] for key in keys if key in fields]
    return any(not is_blank(flag) and bool(flag) for flag in said) if said else None


def _cell(fields: dict[str, Any], flagged: bool) -> Cell:
    marks = digits_in(_first(fields, _MARKS) or fields.get("cornerpencilmarks"))
    value, given = _first(fields, _VALUE), _first(fields, _CLUE)
    if value is None and not isinstance(given, bool):  # the key holds the clue itself
        return Cell(given, True, marks)
    is_clue, is_entered = _flag(fields, _CLUE), _flag(fields, _ENTERED)
    if is_clue is None:
        is_clue = not (flagged if is_entered is None else is_entered)
    return Cell(value, is_clue, marks)

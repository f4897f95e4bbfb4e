"""Cells as objects, the way that apps save them: in rows, or as a list of clues with places."""

import re
import string
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.written import GRIDS, as_text, quoted
from factory.reading.board import Cell, digits_in, is_blank

_VALUE = ("value", "digit", "val", "number", "num", "v", "n", "guess", "cell")
_CLUE = ["given", "fixed", "clue", "locked", "readonly", "prefilled", "initial", "original"]
_CLUE += ["visible", "revealed"]
_ENTERED = ("editable", "entered", "user")
_MARKS = ("candidates", "centerpencilmarks", "pencilmarks", "notes", "marks", "hints")
_PLACES = [
    it.split() for it in ("row col", "row column", "r c", "y x", "index", "idx", "pos", "position")
]
_KNOWN = {*_VALUE, *_CLUE, *_ENTERED, *_MARKS}
_NAMED = re.compile(r"r(\d\d?) ?c(\d\d?)|([a-p])(\d\d?)|\W?(\d\d?)[,_ -]+(\d\d?)\W?", re.ASCII)
_TRUTH = {"true": True, "false": False}
_MOST_KEYS = 16


def is_cell_object(value: Any) -> bool:
    if not isinstance(value, Mapping) or len(value) > _MOST_KEYS:
        return False
    shown = _first(fields := _fields(value), _VALUE)
    is_small = not isinstance(shown, list | Mapping) and len(as_text(shown)) <= 4
    return is_small and (not value or not _KNOWN.isdisjoint(fields))


def cells_of(items: Sequence[Any], *, flagged: bool = False) -> list[Cell]:
    """Where some cells are flagged as given, a value without the flag is the player's."""
    cells = [_fields(it) if isinstance(it, Mapping) else {"value": it, "user": 0} for it in items]
    flagged = flagged or any(_first(it, _VALUE) and _flag(it, _CLUE) for it in cells)
    return [_cell(fields, flagged) for fields in cells]


def place_of(clue: Any) -> tuple[int, ...]:
    """The row and column, or the index, that a clue names, counted as it counts them."""
    place = clue[:2] if isinstance(clue, list | tuple) and len(clue) == 3 else []
    if is_cell_object(clue):
        fields = _fields(clue)
        place = next(([fields[it] for it in keys] for keys in _PLACES if {*keys} <= {*fields}), [])
    words = [as_text(number).removesuffix(".0") for number in place]
    return tuple(map(int, words)) if all(re.fullmatch("[0-9]{1,3}", it) for it in words) else ()


def placed(clues: Sequence[Any], grid: Variant | None) -> list[Any]:
    """An item for each cell of the grid, from clues that name their places."""
    places = list(map(place_of, clues))
    numbers, is_index = {number for place in places for number in place}, len(places[0]) == 1
    is_whole = len(places) == (max(numbers) - min(numbers) + 1) ** len(places[0])
    grid = grid or GRIDS.get(len(places) * is_whole, CLASSIC)
    if not is_index and not numbers & {0, grid.side}:
        raise FactoryError("cannot tell whether the clues count rows and columns from 0 or from 1")
    base = int(grid.cells in numbers if is_index else 0 not in numbers)
    cell_at: dict[Any, int] = {(at,) if is_index else it: at for at, it in enumerate(grid.places)}
    items: dict[int, Any] = {}
    for place, clue in zip(places, clues, strict=True):
        if (cell := cell_at.get(tuple(it - base for it in place))) is None:
            raise FactoryError(f"the clue at {', '.join(map(str, place))} is outside the grid")
        if items.setdefault(cell, item := clue if isinstance(clue, Mapping) else clue[-1]) != item:
            raise FactoryError(f"two clues at {grid.cell_name(cell)}, the second {quoted(item)}")
    return [items.get(cell) for cell in range(grid.cells)]


def named_cells(fields: Mapping[str, Any]) -> list[list[Any]]:
    """Each clue with its row and column, if the keys name cells, like `r4c2`, `D2` or `3,1`."""
    names = takewhile(bool, (_NAMED.fullmatch(key.lower()) for key in fields))
    places = [[*filter(None, name.groups())] for name in names if name]
    is_named = len(places) == len(fields) and len(rows := {row for row, _ in places}) > 1
    if not is_named or any(len(as_text(it)) > 9 for it in fields.values()):
        return []
    letters = "abcdefghj" if "j" in rows and "i" not in rows else string.ascii_lowercase
    pairs = zip(places, fields.values(), strict=True)
    return [[letters.find(row) + 1 or row, column, value] for (row, column), value in pairs]


def _fields(cell: Mapping[Any, Any]) -> dict[str, Any]:
    """`isGiven` and `is_given` are `given`, and XML's `"true"` is true."""
    keys = (as_text(key).lower().replace("_", "").removeprefix("is") for key in cell)
    values = (_TRUTH.get(it.lower(), it) if isinstance(it, str) else it for it in cell.values())
    return dict(zip(keys, values, strict=True))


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
    is_entered = flagged if is_entered is None else is_entered
    return Cell(value, not is_entered if is_clue is None else is_clue, marks)

"""ipuz documents."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.kind import Kind
from factory.puzzle.rules import RULES, parse_rules
from factory.puzzle.variant import CLASSIC, Place, Variant
from factory.puzzle.written import as_text, quoted
from factory.reading.board import Board, Cell, digits_in, grid_with, is_blank, position
from factory.reading.faults import lacking
from factory.reading.fields import described, with_solution
from factory.reading.houses import Zone, are_boxes, labels_of, refuse_extra, rules_among

_KIND = re.compile(r"ipuz\.org/sudoku/?(?:wordoku)?([\w-]*)/?(#\d+)?$")
_READ_HERE = ("kind", "puzzle", "solution", "saved", "zones", "cages", "boxes")
_CELL_KEYS = {"given", "value", "cell", "style"}


def is_document(table: Mapping[Any, Any]) -> bool:
    return "kind" in table and "ipuz.org" in as_text(table["kind"])


def read_document(document: Mapping[Any, Any]) -> Board:
    named = _named_rules(document)
    if not document.get("puzzle") and not document.get("cages"):
        raise FactoryError("nothing in place of a puzzle")
    givens = _cells(document, "puzzle") or [None] * len(_cells(document, "solution"))
    grid = grid_with(len(givens) or len(as_text(document.get("charset", CLASSIC.symbols))) ** 2)
    givens = givens or [None] * grid.cells
    saved = _cells(document, "saved")
    saved = saved if len(saved) == len(givens) else [None] * len(givens)
    cells = [_cell(given, guess, document) for given, guess in zip(givens, saved, strict=True)]
    # Programs count coordinates from 0 or from 1, and only one way makes sense of the groups.
    groups = _groups(document, "zones") + _groups(document, "cages")
    numbers = {number for group in groups for place in _places(group) for number in place}
    for operator in {as_text(it.get("operator") or "+") for it in groups} - {"+"}:
        raise lacking(f"cages with {operator}")
    is_open = not numbers & {0, grid.side}
    if is_open and document.get("cages"):
        raise FactoryError("cannot tell whether the cages count rows and columns from 0 or from 1")
    board = position(cells)
    with suppress(FactoryError):
        if is_open:
            return _with_rules(board, document, named, base=0)
    return _with_rules(board, document, named, base=0 if 0 in numbers else 1)


def _named_rules(document: Mapping[Any, Any]) -> list[str]:
    """Those of its kinds, such as `diagonalsudoku` or `hyper`."""
    names: list[str] = []
    kinds = document["kind"]
    for kind in map(as_text, kinds if isinstance(kinds, list) else [kinds]):
        found = _KIND.search(kind)
        try:
            names += parse_rules(found[1] if found else "?")
        except FactoryError:
            raise lacking(kind.rstrip("/").rpartition("/")[2].partition("#")[0]) from None
    return names


def _cells(document: Mapping[Any, Any], key: str) -> list[Any]:
    rows = document.get(key) or []
    if isinstance(rows, str):
        return list(rows)
    if not isinstance(rows, list):
        raise FactoryError(f"{key}: {quoted(rows)} in place of rows")
    if not all(isinstance(row, list | str) for row in rows):
        return rows
    for at, row in enumerate(rows):
        if len(row) != len(rows):
            raise FactoryError(f"{key}: row {at + 1} of {len(rows)} has {len(row)} cells")
    return [cell for row in rows for cell in row]


def _cell(given: Any, saved: Any, document: Mapping[Any, Any]) -> Cell:
    if isinstance(given, Mapping):
        for key in sorted(map(as_text, given.keys() - _CELL_KEYS)):
            raise lacking(key)
        given = given.get("given", given.get("value") or given.get("cell"))
    if isinstance(saved, list):
        saved = {"hints": saved}
    saved = saved if isinstance(saved, Mapping) else {"guess": saved}
    clue, hints = _value(given, document), saved.get("hints")
    marks = digits_in([_value(hint, document) for hint in hints] if isinstance(hints, list) else [])
    return (
        Cell(_value(saved.get("guess"), document), False, marks) if is_blank(clue) else Cell(clue)
    )


def _value(written: Any, document: Mapping[Any, Any]) -> Any:
    """A character of the charset stands for its place there."""
    text, charset = as_text(written), as_text(document.get("charset", ""))
    is_symbol = isinstance(written, str) and len(text) == 1 and text in charset
    empty = document.get("empty", 0)
    if written == empty or (not is_symbol and text in (as_text(empty), document.get("block", "#"))):
        return None
    if isinstance(written, int) and len(text) == 1 and text in charset:
        is_symbol = True
    return charset.index(text) + 1 if is_symbol else written


def _groups(document: Mapping[Any, Any], key: str) -> list[Mapping[Any, Any]]:
    found = document.get(key) or []
    if not isinstance(found, list) or not all(isinstance(group, Mapping) for group in found):
        raise FactoryError(f"{key}: {quoted(found)} is not a list of groups of cells")
    return found


def _places(group: Mapping[Any, Any]) -> list[Place]:
    """Rows and columns, where ipuz has the column first."""
    match group:
        case {"rect": [int(left), int(top), int(right), int(bottom)]}:
            if min(group["rect"]) >= 0 and max(group["rect"]) < 100:
                return [(y, x) for y in range(top, bottom + 1) for x in range(left, right + 1)]
        case {"cells": [*cells]} if all(_is_pair(cell) for cell in cells):
            return [(row, column) for column, row in cells]
    raise FactoryError(f"{quoted(group)} has no list of cells and no rect")


def _is_pair(cell: Any) -> bool:
    return isinstance(cell, list) and [type(number) for number in cell] == [int, int]


def _with_rules(board: Board, document: Mapping[Any, Any], named: list[str], base: int) -> Board:
    grid = board.grid or CLASSIC

    def cells_in(group: Mapping[Any, Any]) -> list[int]:
        places = [(row - base, column - base) for row, column in _places(group)]
        if not places or not all(place in grid.cell_at for place in places):
            raise FactoryError(f"{quoted(group)} is empty, or has a cell outside the grid")
        return [grid.cell_at[place] for place in places]

    fields = {as_text(key): value for key, value in document.items() if key not in _READ_HERE}
    fields["killercage"] = cages = []
    for cage in _groups(document, "cages"):
        cages.append({"cells": [*map(grid.cell_name, cells_in(cage))], "value": cage.get("value")})
    rules, zones = rules_among((Zone(cells_in(it)) for it in _groups(document, "zones")), grid)
    fields["type"] = rules + [
        rule for rule in named if not (cages and RULES[rule].needs == "cages")
    ]
    # A plain grid names no rule, so that `--variant` may still give it one.
    kind = Kind.of(grid.size, grid.rules or None, _regions(zones, grid, document.get("boxes")))
    board = described(board, fields, kind)
    solution = [_value(it, document) for it in _cells(document, "solution")]
    return with_solution(board, {"solution": solution})


def _regions(zones: Sequence[Zone], grid: Variant, has_boxes: Any) -> list[int] | None:
    """The region of each cell, if zones take the place of the boxes."""
    if has_boxes or grid.rules or (has_boxes is None and len(zones) < grid.size):
        refuse_extra(zones, grid)
        return None
    lines = {Zone(house.cells) for house in grid.houses() if house.kind != "box"}
    zones = list(zones)
    for line in lines if len(zones) > grid.size and lines <= set(zones) else ():
        zones.remove(line)
    if not zones:
        raise lacking("no boxes")
    return None if are_boxes(labels := labels_of(zones, grid)) else labels

"""ipuz documents."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.kind import Kind
from factory.puzzle.rules import parse_rules
from factory.puzzle.variant import CLASSIC, Place
from factory.puzzle.written import as_text, quoted
from factory.reading.board import Board, Cell, digits_in, is_blank, position
from factory.reading.faults import lacking
from factory.reading.fields import described, with_solution
from factory.reading.programs.fpuzzles import zone_fields

Document = Mapping[str, Any]

_KIND = re.compile(r"ipuz\.org/sudoku/?(?:wordoku)?([\w-]*)/?(#\d+)?$")
_READ_HERE = ("kind", "puzzle", "solution", "saved", "zones", "cages", "boxes")


def is_ipuz(table: Document) -> bool:
    return "kind" in table and "ipuz.org" in as_text(table["kind"])


def read_ipuz(document: Document) -> Board:
    named = [rule for kind in _listed(document, "kind") for rule in _rules_of(as_text(kind))]
    if not document.get("puzzle") and not document.get("cages"):
        raise FactoryError("nothing in place of a puzzle")
    solution = [_value(it, document) for it in _cells(document, "solution")]
    count = len(solution) or len(as_text(document.get("charset", CLASSIC.symbols))[:99]) ** 2
    givens, saved = _cells(document, "puzzle") or [None] * count, _cells(document, "saved")
    saved = saved if len(saved) == len(givens) else [None] * len(givens)
    board = position([_cell(*pair, document) for pair in zip(givens, saved, strict=True)])
    # Programs count coordinates from 0 or from 1, and only one way makes sense of the groups.
    groups = _listed(document, "zones") + _listed(document, "cages")
    numbers = {number for group in groups for place in _places(group) for number in place}
    is_open = not numbers & {0, (board.grid or CLASSIC).side}
    if is_open and document.get("cages"):
        raise FactoryError("cannot tell whether the cages count rows and columns from 0 or from 1")
    board = with_solution(board, {"solution": solution})
    with suppress(FactoryError):
        if is_open:
            return _with_rules(board, document, named, base=0)
    return _with_rules(board, document, named, base=0 if 0 in numbers else 1)


def _rules_of(kind: str) -> tuple[str, ...]:
    """Those of a kind such as `diagonalsudoku` or `hyper`."""
    with suppress(FactoryError):
        return parse_rules(found[1] if (found := _KIND.search(kind)) else "?")
    raise lacking(kind.rstrip("/").rpartition("/")[2].partition("#")[0])


def _listed(document: Document, key: str) -> list[Any]:
    return items if isinstance(items := document.get(key) or [], list) else [items]


def _cells(document: Document, key: str) -> list[Any]:
    rows = _listed(document, key)
    if not all(isinstance(row, list | str) for row in rows):
        return rows
    for at, row in ((at, it) for at, it in enumerate(rows) if len(it) != len(rows) > 1):
        raise FactoryError(f"{key}: row {at + 1} of {len(rows)} has {len(row)} cells")
    return [cell for row in rows for cell in row]


def _cell(given: Any, saved: Any, document: Document) -> Cell:
    if isinstance(given, Mapping):
        for key in sorted(map(as_text, given.keys() - {"given", "value", "cell", "style"})):
            raise lacking(key)
        given = given.get("given", given.get("value") or given.get("cell"))
    if not is_blank(clue := _value(given, document)):
        return Cell(clue)
    if not isinstance(saved, Mapping):
        saved = {"hints" if isinstance(saved, list) else "guess": saved}
    marks = digits_in([_value(hint, document) for hint in _listed(saved, "hints")])
    return Cell(_value(saved.get("guess"), document), False, marks)


def _value(written: Any, document: Document) -> Any:
    """A character of the charset stands for its place there."""
    text, charset = as_text(written), list(as_text(document.get("charset", ""))[:99])
    empty, is_symbol = document.get("empty", 0), text in charset
    is_gap = text in (as_text(empty), document.get("block", "#"))
    if written == empty or (is_gap and not (is_symbol and isinstance(written, str))):
        return None
    return charset.index(text) + 1 if is_symbol else written


def _places(group: Any) -> list[Place]:
    """The rows and columns of a zone or a cage, where ipuz has the column first."""
    match group:
        case {"operator": operator} if operator and operator != "+":
            raise lacking(f"cages with {as_text(operator)}")
        case {"rect": [int(left), int(top), int(right), int(bottom)] as rect}:
            if all(0 <= it < 100 for it in rect):
                return [(y, x) for y in range(top, bottom + 1) for x in range(left, right + 1)]
        case {"cells": [*cells]} if all(re.fullmatch(r"\[\d+, \d+]", as_text(it)) for it in cells):
            return [(cell[1], cell[0]) for cell in cells if isinstance(cell, list)]
    raise FactoryError(f"{quoted(group)} has no list of cells and no rect")


def _with_rules(board: Board, document: Document, named: list[str], base: int) -> Board:
    grid, boxes = board.grid or CLASSIC, document.get("boxes")

    def cells_in(group: Any) -> list[int]:
        places = [(row - base, column - base) for row, column in _places(group)]
        if not places or not all(place in grid.cell_at for place in places):
            raise FactoryError(f"{quoted(group)} is empty, or has a cell outside the grid")
        return [grid.cell_at[place] for place in places]

    zones = list(map(cells_in, _listed(document, "zones")))
    has_boxes = bool(boxes or grid.rules or (boxes is None and len(zones) < grid.size))
    fields = {key: value for key, value in document.items() if key not in _READ_HERE}
    fields |= zone_fields(zones, grid, has_boxes) | {"type": named}
    fields["killercage"] = [
        {"cells": [*map(grid.cell_name, cells_in(cage))], "value": cage.get("value")}
        for cage in _listed(document, "cages")
    ]
    # A plain grid names no rule, so that `--variant` may still give it one.
    return described(board, fields, Kind.of(grid.size, grid.rules or None, fields.pop("regions")))

"""The JSON of f-puzzles, and SudokuPad's own. Each is turned into a record like any other."""

import json
import re
from collections.abc import Mapping
from typing import Any

from factory.errors import FactoryError
from factory.puzzle import exchange
from factory.puzzle.kind import Kind
from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.written import as_text, quoted
from factory.reading import limits
from factory.reading.board import Board, Cell, position
from factory.reading.faults import lacking
from factory.reading.fields import described, kind_in, with_solution
from factory.reading.programs.objects import cells_of
from factory.reading.rules import regions_of

_DRAWINGS = ("line", "text", "circle", "rectangle")
_MARKS, _CAGE_STYLES = "givenPencilMarks", (None, "killer", "hidden")
_LONG_KEYS = {"ce": "cells", "re": "regions", "ca": "cages", "v": "value"}
_LONG_KEYS |= {"l": "lines", "a": "arrows", "o": "overlays", "u": "underlays"}
# A string in single quotes, a bare word, or the place of an empty object in a list.
_TOKEN = re.compile(r"'((?:[^'\\]|\\+.)*+)'|([^\s,:{}\[\]']+)|(?<=[\[,])(?=[,\]])")
_LITERAL = re.compile(r"true|false|null|-?(0|[1-9]\d{0,4})(\.\d+)?")


def read_packed(packed: str, is_own: bool) -> Board:
    """The puzzle in a link, where every switch is a rule, and a solution must be the one found."""
    if len(packed) > limits.LINK_CHARACTERS:
        raise FactoryError(f"a link longer than the limit of {limits.LINK_CHARACTERS:,} characters")
    try:
        text = exchange.unpacked(packed)
        text = text if text.startswith('{"') else _TOKEN.sub(_in_json, text)
        document = dict(json.loads(text, object_hook=_unabridged if is_own else None, strict=False))
    except (RecursionError, TypeError, ValueError):
        raise FactoryError("a link that is damaged or cut short") from None
    for key in (key for key, value in document.items() if value is True):
        if not exchange.is_key(key) and key != "highlightConflicts":
            raise lacking(key)
    board = read_sudokupad(document) if is_own else read_fpuzzles(document)
    return board._replace(doubt=board.doubt or "a rule may be missing") if board.solution else board


def _in_json(token: re.Match[str]) -> str:
    """SudokuPad may leave out quotes and empty objects, and write true and false as t and f."""
    if token[1] is not None:
        return '"' + token[1].replace("\\'", "'") + '"'
    if token[2] is None or token.string.startswith(":", token.end()):
        return json.dumps(token[2] or {})
    word = {"t": "true", "f": "false"}.get(token[2], token[2])
    return word if _LITERAL.fullmatch(word) else json.dumps(word)


def _unabridged(table: dict[str, Any]) -> dict[str, Any]:
    return {_LONG_KEYS.get(key, key): value for key, value in table.items()}


def is_fpuzzles(table: Mapping[str, Any]) -> bool:
    """Whether a mapping has the grid of f-puzzles, and more than any app's grid would have."""
    match table.get("grid"):
        case [[Mapping(), *_], *_] as rows:
            cells = (cell for row in rows if isinstance(row, list) for cell in row)
            has_regions = any(isinstance(cell, Mapping) and "region" in cell for cell in cells)
            return has_regions or any(map(exchange.is_drawn, table.values()))
    return False


def read_fpuzzles(document: Mapping[str, Any]) -> Board:
    fields = dict(document)
    cells, grid = _square(fields.pop("grid", None))
    notes, fields["drawing"] = _notes_among(fields.pop("cage", None))
    unknown = [key for key in document if exchange.is_drawn(fields.get(key))]
    for key in unknown + [_MARKS] * any(cell.get(_MARKS) for cell in cells):
        if not exchange.is_key(key) and key not in _DRAWINGS:
            raise lacking(key)
    boxes = grid.board().box_of
    regions = regions_of(cell.get("region", boxes[at] - 1) for at, cell in enumerate(cells))
    board = position(cells_of(cells, flagged=True))
    if any(cell.get("c") or cell.get("cArray") for cell in cells):
        board = board._replace(doubt="the shading of its cells is not read")
    return _described(board, notes | fields | {"size": grid.size, "regions": regions})


def is_sudokupad(table: Mapping[str, Any]) -> bool:
    match table.get("cells"), table.get("regions"):
        case [[Mapping(), *_], *_], [[[_, _], *_], *_]:
            return True
    return False


def read_sudokupad(document: Mapping[str, Any]) -> Board:
    """Its givens, regions and cages. All else that it has is drawn, and explained in words."""
    fields = {"drawing" * (key == "arrows") or key.lower(): it for key, it in document.items()}
    cells, grid = _square(fields.pop("cells", None))
    notes, cages = _notes_among(fields.pop("cages", None))
    fields |= notes | (said if isinstance(said := fields.pop("metadata", None), dict) else {})
    zones = [_cells(it, grid) for it in _listed(fields.pop("regions", None))]
    fields |= zone_fields(zones, grid) | {"variants": fields.pop("global", None), "killercage": []}
    for cage in cages:
        names = [grid.cell_name(cell) for cell in _cells(cage["cells"], grid)]
        is_drawn = cage.get("unique") is False or cage.get("style") not in _CAGE_STYLES
        entry = {"cells": names, "value": cage.get("value") or cage.get("sum")}
        fields.setdefault("shapes" if is_drawn else "killercage", []).append(entry)
    board = position([Cell(cell.get("value") or None) for cell in cells])
    if any(cell.keys() - {"value"} for cell in cells):
        board = board._replace(doubt="what its cells have besides digits is not read")
    return _described(board, fields | {"size": grid.size})


def zone_fields(zones: list[list[int]], grid: Variant, boxes: bool = False) -> dict[str, Any]:
    """A record's fields for houses that a program lists: its regions, unless it has `boxes`."""
    every = [frozenset(zone) for zone in zones]
    lines = {frozenset(house.cells) for house in grid.houses() if house.kind != "box"}
    left, owners = [] if boxes else exchange.rules_among(every, grid)[1], dict[int, int]()
    for line in lines if lines < set(left) else ():
        left.remove(line)
    for number, zone in enumerate(left):
        if owners.keys().isdisjoint(zone):
            owners |= dict.fromkeys(zone, number)
            every.remove(zone)
    if not boxes and len(owners) < grid.cells:
        lost = grid.cell_name(min({*range(grid.cells)} - {*owners}))
        raise FactoryError(f"{lost} is in no region") if owners else lacking("no boxes")
    extra = [{"cells": [*map(grid.cell_name, zone)]} for zone in every]
    return {"regions": regions_of(it for _, it in sorted(owners.items())), exchange.ZONES: extra}


def _described(board: Board, fields: Mapping[str, Any]) -> Board:
    """It states all its rules, so one that has none is a classic, whatever the flags say."""
    board = with_solution(described(board, fields, kind_in(fields)), fields)
    return board.of_kind(Kind(variant=CLASSIC.name))


def _square(rows: Any) -> tuple[list[Mapping[Any, Any]], Variant]:
    """The cells of rows of objects, and their grid."""
    grid = Variant.of(len(rows)) if isinstance(rows, list) else CLASSIC
    whole = (row for row in _listed(rows) if isinstance(row, list) and len(row) == grid.size)
    if len(cells := [it for row in whole for it in row if isinstance(it, Mapping)]) != grid.cells:
        raise FactoryError(f"the grid is not {grid.size} rows of {grid.size} cells")
    return cells, grid


def _notes_among(cages: Any) -> tuple[dict[str, str], list[Mapping[str, Any]]]:
    """The fields that cages without cells hold, as in `rules: ...`; and the other cages."""
    entries = [it if isinstance(it, Mapping) else {"cells": [it]} for it in _listed(cages)]
    real = [entry for entry in entries if _listed(entry.get("cells"))]
    notes = (as_text(entry.get("value")).partition(":") for entry in entries if entry not in real)
    return {name.strip().lower(): text.strip() for name, _, text in notes}, real


def _listed(items: Any) -> list[Any]:
    return list(filter(None, items if isinstance(items, list) else [items]))


def _cells(places: Any, grid: Variant) -> list[int]:
    """From rows and columns, counted from 0."""
    known = {as_text(list(place)): cell for place, cell in grid.cell_at.items()}
    for place in (it for it in _listed(places) if as_text(it) not in known):
        raise FactoryError(f"{quoted(place)} is not a cell of the grid")
    return [known[as_text(place)] for place in _listed(places)]

"""SudokuPad's own JSON, of which the givens, the regions and the cages can be read."""

import json
import re
from collections.abc import Mapping
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.variant import Variant
from factory.puzzle.written import as_text, quoted
from factory.reading.board import Board, Cell, position
from factory.reading.faults import drawn, lacking
from factory.reading.fields import with_solution
from factory.reading.houses import Zone, labels_of, refuse_extra, rules_among
from factory.reading.programs.fpuzzles import checked, notes_in, square_of, with_own_rules

_LONG_KEYS = {
    **{"ce": "cells", "re": "regions", "ca": "cages", "v": "value"},
    **{"l": "lines", "a": "arrows", "o": "overlays", "u": "underlays"},
}
_DRAWINGS = ("lines", "arrows", "overlays", "underlays")
# A string in single quotes, a bare word, or the place of an empty object in a list.
_TOKEN = re.compile(r"'((?:[^'\\]|\\+.)*+)'|([^\s,:{}\[\]']+)|(?<=[\[,])(?=[,\]])")
_BARE = {"t": "true", "f": "false"} | {it: it for it in ("true", "false", "null")}


def unabridged(text: str) -> Any:
    """The document in a link, which may have short keys and few quotes."""

    def in_json(token: re.Match[str]) -> str:
        if token[1] is not None:
            return '"' + token[1].replace("\\'", "'") + '"'
        if token[2] is None:
            return "{}"
        is_key = token.string.startswith(":", token.end())
        if not is_key and re.fullmatch(r"-?(0|[1-9]\d{0,4})(\.\d+)?", token[2]):
            return token[2]
        return json.dumps(token[2]) if is_key else _BARE.get(token[2], json.dumps(token[2]))

    def lengthened(table: dict[str, Any]) -> dict[str, Any]:
        return {_LONG_KEYS.get(key, key): value for key, value in table.items()}

    text = text if text.startswith('{"') else _TOKEN.sub(in_json, text)
    return json.loads(text, object_hook=lengthened, strict=False)


def is_document(table: Mapping[Any, Any]) -> bool:
    match table:
        case {"cells": [[Mapping(), *_], *_], "regions": [[[_, _], *_], *_]}:
            return True
    return False


def read_document(document: Mapping[Any, Any]) -> Board:
    fields = {as_text(key): value for key, value in document.items()}
    for key in filter(lambda key: _listed(fields, key), _DRAWINGS):
        raise drawn(key)
    cells, grid = square_of(fields.pop("cells", None))
    said = [fields.pop(key) for key in list(fields) if key.lower() == "metadata"]
    fields = notes_in(fields.pop("cages", None), "cages") | fields
    fields |= next((it for it in said if isinstance(it, Mapping)), {})
    fields["variants"] = fields.pop("global", None)
    regions = [Zone(_cells(region, grid)) for region in _listed(fields, "regions")]
    if not regions:
        raise lacking("no boxes")
    fields |= {"regions": labels_of(regions, grid), "size": grid.size}
    fields |= _cages(_listed(fields, "cages"), grid) | {"cages": None}
    board = position([Cell(cell.get("value") or None) for cell in cells])
    if any(cell.keys() - {"value"} for cell in cells):
        board = board._replace(doubt="what its cells have besides digits is not read")
    return checked(with_solution(with_own_rules(board, fields), fields))


def _cages(cages: list[Any], grid: Variant) -> dict[str, Any]:
    """As f-puzzles has them. One that is hidden, or is as large as a house, may be a house."""
    entries, zones = [], []
    for cage in cages:
        cells = _cells(cage.get("cells") if isinstance(cage, Mapping) else cage, grid)
        if cage.get("unique") is False or cage.get("style") not in (None, "killer", "hidden"):
            raise FactoryError(f"the cage at {grid.cell_name(cells[0])} is a drawing, not a rule")
        total = cage.get("value") or cage.get("sum")
        if len(cells) == grid.size and not total:
            zones.append(Zone(cells))
        else:
            entries.append({"cells": [*map(grid.cell_name, cells)], "value": total})
    rules, others = rules_among(zones, grid)
    refuse_extra(others, grid)
    return {"killercage": entries, "type": rules}


def _listed(fields: Mapping[str, Any], key: str) -> list[Any]:
    items = fields.get(key) or []
    return list(filter(None, items if isinstance(items, list) else [items]))


def _cells(places: Any, grid: Variant) -> list[int]:
    """From rows and columns, counted from 0."""
    cells = []
    for place in places if isinstance(places, list) else [None]:
        match place:
            case [int(row), int(column)] if (row, column) in grid.cell_at:
                cells.append(grid.cell_at[row, column])
            case _:
                raise FactoryError(f"{quoted(place)} is not a cell of the grid")
    return cells

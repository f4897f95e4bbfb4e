"""One puzzle with its rules, for programs that play it: ipuz, and f-puzzles' JSON in a link."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from factory.drawing.figure import figure_of
from factory.export.selection import Entry
from factory.phrases.kinds import kind_title, rules_text
from factory.puzzle.variant import BLANK, CLASSIC, SYMBOLS, Cells, Variant

_PLAYER = "https://sudokupad.app/fpuzzles"
_DIAGONAL_KEYS = {1: "diagonal+", 2: "diagonal-"}  # by the house's number
_ZONE_GREY = "DEDEDE"

Cell = TypeVar("Cell")


def rows_in(cells: Sequence[Cell], variant: Variant) -> list[list[Cell]]:
    return [list(cells[at : at + variant.size]) for at in range(0, len(cells), variant.size)]


def ipuz(entry: Entry) -> bytes:
    document: dict[str, Any] = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/sudoku#1"],
        "uniqueid": entry.id,
        "difficulty": entry.level,
    }
    if entry.puzzle.variant != CLASSIC:
        document |= _ipuz_rules(entry)
    for name, cells in (("puzzle", entry.puzzle.clues), ("solution", entry.solution)):
        if cells:
            values = [one if one.isalpha() else _digit(one) for one in cells]
            document[name] = rows_in(values, entry.puzzle.variant)
    return f"{json.dumps(document)}\n".encode()


def _ipuz_rules(entry: Entry) -> dict[str, Any]:
    """The standard's `boxes` are square, so any others are zones."""
    puzzle, variant = entry.puzzle, entry.puzzle.variant

    def group(cells: Cells) -> dict[str, Any]:
        places = (variant.places[cell] for cell in cells)
        return {"cells": [[column + 1, row + 1] for row, column in places]}

    square = len(set(variant.box_shape)) == 1 and not puzzle.layout.regions
    zones = [] if square else [group(cells) for cells in figure_of(puzzle).grid.areas]
    shaded = [house.cells for house in puzzle.houses if house.shaded]
    zones += [group(cells) | {"style": {"color": _ZONE_GREY}} for cells in shaded]
    rules: dict[str, Any] = {
        "title": kind_title(variant),
        "intro": rules_text(puzzle.variant),
        "charset": variant.symbols,
        "boxes": square,
    }
    if zones:
        rules["zones"] = zones
    if cages := puzzle.layout.cages:
        sums = [group(cells) | {"value": total, "operator": "+"} for cells, total in cages]
        rules |= {"cages": sums, "cageborder": "dashed", "showoperators": False}
    return rules


def link(entry: Entry) -> str:
    from lzstring import LZString

    packed = LZString().compressToBase64(json.dumps(_fpuzzle(entry), separators=(",", ":")))
    return _PLAYER + quote(packed, safe="")


def _fpuzzle(entry: Entry) -> dict[str, Any]:
    puzzle, variant = entry.puzzle, entry.puzzle.variant

    def group(cells: Cells) -> dict[str, Any]:
        return {"cells": [variant.cell_name(cell).upper() for cell in cells]}

    squares = [
        {"value": _digit(one), "given": True} if one != BLANK else {} for one in puzzle.clues
    ]
    for number, region in enumerate(puzzle.layout.regions):
        for cell in region:
            squares[cell]["region"] = number
    document: dict[str, Any] = {
        "size": variant.size,
        "title": f"{kind_title(variant)} {entry.number} ({entry.level})",
        "grid": rows_in(squares, variant),
    }
    for house in puzzle.houses:
        if house.kind == "diagonal":
            document[_DIAGONAL_KEYS[house.number]] = True
        elif house.shaded:
            document.setdefault("extraregion", []).append(group(house.cells))
    if cages := puzzle.layout.cages:
        document["killercage"] = [group(cells) | {"value": str(total)} for cells, total in cages]
    if entry.solution:
        document["solution"] = list(map(_digit, entry.solution))
    return document


def _digit(symbol: str) -> int:
    """0 for a blank."""
    return SYMBOLS.find(symbol) + 1

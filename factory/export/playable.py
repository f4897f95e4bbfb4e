"""One puzzle with its rules, for programs that play it: ipuz, and f-puzzles' JSON in a link."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from factory.export.selection import Entry
from factory.phrases.kinds import kind_title, rules_text
from factory.puzzle.exchange import packed, rule_keys
from factory.puzzle.rules import RULES
from factory.puzzle.variant import BLANK, CLASSIC, SYMBOLS, Cells, Variant

_PLAYER = "https://sudokupad.app/fpuzzles"
_AUTHOR = "Sudoku Factory"
_IPUZ = "http://ipuz.org/sudoku"
_ZONE_GREY = "DEDEDE"

Cell = TypeVar("Cell")


def rows_in(cells: Sequence[Cell], variant: Variant) -> list[list[Cell]]:
    return [list(cells[at : at + variant.size]) for at in range(0, len(cells), variant.size)]


def ipuz(entry: Entry) -> bytes:
    kinds = filter(None, (RULES[rule].ipuz for rule in entry.puzzle.variant.rules))
    document: dict[str, Any] = {
        "version": "http://ipuz.org/v2",
        "kind": [f"{_IPUZ}#1", *(f"{_IPUZ}/{kind}#1" for kind in kinds)],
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
    zones = [] if square else [group(house.cells) for house in puzzle.houses[: variant.size]]
    for rule in variant.rules:
        added = list(RULES[rule].houses(variant.size))
        shaded = [group(it.cells) | {"style": {"color": _ZONE_GREY}} for it in added if it.shaded]
        zones += shaded or [group(house.cells) for house in added]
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
    return _PLAYER + quote(packed(_fpuzzle(entry)), safe="")


def _fpuzzle(entry: Entry) -> dict[str, Any]:
    puzzle, variant = entry.puzzle, entry.puzzle.variant
    squares = [
        {"value": _digit(one), "given": True} if one != BLANK else {} for one in puzzle.clues
    ]
    for number, region in enumerate(puzzle.layout.regions):
        for cell in region:
            squares[cell]["region"] = number
    document: dict[str, Any] = {
        "size": variant.size,
        "title": f"{kind_title(variant)} {entry.number} ({entry.level})",
        "author": _AUTHOR,
        "ruleset": rules_text(variant),
        "grid": rows_in(squares, variant),
        **rule_keys(puzzle),
    }
    if variant.is_modern:  # some variants share their keys, such as a killer and cages with sums
        document["variant"] = variant.name
    if entry.solution:
        document["solution"] = list(map(_digit, entry.solution))
    return document


def _digit(symbol: str) -> int:
    """0 for a blank."""
    return SYMBOLS.find(symbol) + 1

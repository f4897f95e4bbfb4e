"""Rules in the JSON of f-puzzles, which SudokuPad also reads: written, and read back.

One mechanism serves them all. A type of constraint gives its `fpuzzles` key and the fields of its
entries, and a rule gives the `switches` that stand for it.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import ceil, floor
from typing import Any, NamedTuple

from factory.errors import FactoryError
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES, parse_rules, type_of
from factory.puzzle.rules.board import Board, Cells, Place, Point
from factory.puzzle.rules.glyphs import BLACK, Disc, Label, Stroke
from factory.puzzle.rules.lines import whisper_gap
from factory.puzzle.rules.rule import Constraint, ConstraintType
from factory.puzzle.rules.shapes import Line, Outside
from factory.puzzle.variant import Variant
from factory.puzzle.written import as_text, quoted

Entry = dict[str, Any]

_ZONES = "extraregion"
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


class FPuzzles(NamedTuple):
    """How f-puzzles writes a type of constraint."""

    key: str = ""  # by default its word
    fields: tuple[str, ...] = ("lines",)  # of an entry
    value: Callable[[int], str | None] = lambda size: None  # if all of a size have the same
    is_standard: bool = True  # or else only add-ons know it, and a drawn copy goes with it
    also: tuple[str, ...] = ()  # other keys that it is read under
    signs: Mapping[Place, str] | None = None  # its drawn copy, by the step between its two cells


_TWO, _CLUE = ("cells", "value"), ("cell", "value")
_SPELT = {
    "thermo": FPuzzles("thermometer"),
    "arrow": FPuzzles("arrow", ("cells", "lines")),
    "white": FPuzzles("difference", ("cells",), lambda size: "1"),
    "black": FPuzzles("ratio", ("cells",), lambda size: "2"),
    "x": FPuzzles("xv", _TWO, lambda size: "X"),
    "v": FPuzzles("xv", _TWO, lambda size: "V"),
    "greater": FPuzzles(
        "inequality",
        ("cells",),
        is_standard=False,
        signs={(0, 1): ">", (0, -1): "<", (1, 0): "v", (-1, 0): "^"},
    ),
    "even": FPuzzles("even", ("cell",)),
    "odd": FPuzzles("odd", ("cell",)),
    "whisper": FPuzzles("whispers", ("lines", "value"), lambda size: str(whisper_gap(size)), False),
    "palindrome": FPuzzles(),
    "between": FPuzzles("betweenline"),
    "region-sum": FPuzzles("regionsumline", is_standard=False, also=("regionsum",)),
    "cage": FPuzzles("killercage", _TWO),
    "quadruple": FPuzzles("quadruple", ("cells", "values")),
    "sandwich": FPuzzles("sandwichsum", _CLUE),
    "little-killer": FPuzzles("littlekillersum", ("cell", "cells", "direction", "value")),
}
_SWITCHES = {
    "x": ("diagonal+", "diagonal-"),
    "disjoint": ("disjointgroups",),
    "anti-knight": ("antiknight",),
    "anti-king": ("antiking",),
    "non-consecutive": ("nonconsecutive",),
    "consecutive": ("nonconsecutive",),
    "kropki": ("nonconsecutive", "negative ratio"),
    "xv": ("negative xv",),
}


def _spelt(kind: ConstraintType) -> FPuzzles:
    fields = ("lines",) if isinstance(kind, Line) else _CLUE if isinstance(kind, Outside) else _TWO
    return _SPELT.get(kind.word, FPuzzles("", fields, is_standard=False))


def _types(key: str) -> list[ConstraintType]:
    every = {it.word: it for rule in RULES.values() for it in rule.types}
    return [it for it in every.values() if key in (_key(it), *_spelt(it).also)]


def _key(kind: ConstraintType) -> str:
    return _spelt(kind).key or kind.word.replace("-", "")


def _switches(rules: Iterable[str]) -> set[str]:
    """Each is a key that is true, or a key and a word in its list, as in `negative xv`."""
    return {switch for rule in rules for switch in _SWITCHES.get(rule, ())}


def is_key(key: str) -> bool:
    return key == _ZONES or bool(_types(key)) or key in {it.split()[0] for it in _switches(RULES)}


def packed(document: Entry) -> str:
    """A document as a link holds it."""
    from lzstring import LZString  # which patches the standard library, so only when needed

    return LZString.compressToBase64(json.dumps(document, separators=(",", ":")))


def unpacked(text: str) -> str:
    """What a link holds, or nothing if it is damaged."""
    from lzstring import LZString

    try:
        return LZString.decompressFromBase64(text) or ""
    except (LookupError, NameError, TypeError, ValueError):
        return ""


# Writing


def rule_keys(puzzle: Puzzle) -> dict[str, Any]:
    """The keys that state a puzzle's rules, with a drawn copy of what a player may not know."""
    keys: dict[str, Any] = {}
    board, rules = puzzle.board, puzzle.variant.rules
    for key, *word in map(str.split, sorted(_switches(rules))):
        keys[key] = [*keys.get(key, []), *word] or True
    unswitched = (RULES[rule] for rule in rules if not _switches([rule]))
    shaded = (it for rule in unswitched for it in rule.houses(board.size) if it.shaded)
    entries = [(_ZONES, {"cells": _names(house.cells, board)}) for house in shaded]
    for constraint in puzzle.layout.drawn:
        entries.append((_key(type_of(constraint.kind)), _entry(constraint, board)))
        entries += _drawn_copy(constraint, board)
    for key, entry in entries:
        keys.setdefault(key, []).append(entry)
    return keys


def _entry(constraint: Constraint, board: Board) -> Entry:
    kind, (_, number, cells) = type_of(constraint.kind), constraint
    names, fixed = _names(cells, board), _spelt(kind).value(board.size)
    fields: Entry = {
        "lines": [names],
        "cells": names[:1] if "lines" in _spelt(kind).fields else names,
        "cell": names[0],
        "value": fixed if number is None else str(number),
        "values": [int(digit) for digit in str(number or "")],
    }
    if isinstance(kind, Outside) and (step := kind.step(cells, board)):
        row, column = board.places[cells[0]]
        fields["cell"] = _name((row - step[0], column - step[1]))
        fields["direction"] = next((word for word, it in _DIRECTIONS.items() if it == step), None)
    return {name: fields[name] for name in _spelt(kind).fields if fields[name] is not None}


def _drawn_copy(constraint: Constraint, board: Board) -> Iterator[tuple[str, Entry]]:
    kind = type_of(constraint.kind)
    if _spelt(kind).is_standard:
        return
    if signs := _spelt(kind).signs:
        sign = signs.get(board.step(constraint.cells[0], constraint.cells[-1]), "")
        yield "text", _text(Label(board.centre(*constraint.cells), sign, 0.4))
        return
    for glyph in kind.glyphs(constraint, board):
        if isinstance(glyph, Label):
            yield "text", _text(glyph)
        elif isinstance(glyph, Stroke):
            line = [_around(point)[0] for point in glyph.points]
            colour = (glyph.colour or glyph.grey).upper()
            yield "line", {"lines": [line], "outlineC": colour, "width": 2 * glyph.width}
        elif isinstance(glyph, Disc):
            look = {"baseC": glyph.fill, "outlineC": glyph.ring or glyph.fill}
            look |= dict.fromkeys(["width", "height"], glyph.width)  # type: ignore[arg-type]
            key = "rectangle" if glyph.is_square else "circle"
            yield key, {"cells": _around(glyph.centre), **look}


def _text(label: Label) -> Entry:
    return {"cells": _around(label.centre), "value": label.text, "fontC": BLACK, "size": 0.7}


def _around(point: Point) -> list[str]:
    """The cell that a point is in the middle of, or those whose edge or corner it is on."""
    rows, columns = (sorted({ceil(it - 1), floor(it)}) for it in point)
    return [_name((row, column)) for row in rows for column in columns]


def _name(place: Place) -> str:
    return f"R{place[0] + 1}C{place[1] + 1}"


def _names(cells: Cells, board: Board) -> list[str]:
    return [_name(board.places[cell]) for cell in cells]


# Reading


def switches_in(key: str, value: Any) -> set[str]:
    """Those that a key with a true value sets."""
    known = _switches(RULES)
    if isinstance(value, list) and any(it.startswith(f"{key} ") for it in known):
        return {f"{key} {as_text(word)}" for word in value}
    return {key} & known


def rules_switched(
    switches: set[str], constraints: Sequence[Constraint], named: str | None
) -> list[str]:
    """The rules that switches stand for, besides those of the variant that is `named`.

    Of two with the same switch, the one with constraints wins only if the puzzle has some.
    """
    words, found = {it.kind for it in constraints}, []
    left = switches - _switches(parse_rules(named or ""))

    def fitness(name: str) -> tuple[int, int]:
        has_own = any(it.word in words for it in RULES[name].types)
        return len(_switches([name])), has_own or -len(RULES[name].types)

    for name in sorted(RULES, key=fitness, reverse=True):
        if (own := _switches([name])) & left and own <= switches:
            found.append(name)
            left -= own
    for switch in sorted(left):
        alone = " alone" * (switch in _switches(RULES))
        raise FactoryError(f"the rule {quoted(switch)}{alone} is not supported")
    return found


def zones_in(key: str, value: Any, grid: Variant) -> list[frozenset[int]]:
    """The extra houses under a key, if it is the one for them."""
    entries = _entries(value) if key == _ZONES else []
    return [frozenset(_cells(key, entry.get("cells"), grid)) for entry in entries]


def constraints_in(key: str, value: Any, grid: Variant) -> list[Constraint]:
    """Those under a key; none unless both it and its entries are as f-puzzles has them."""
    kinds = _types(key)
    return [it for entry in _entries(value) if kinds for it in _read(key, entry, kinds, grid)]


def _entries(value: Any) -> list[Mapping[str, Any]]:
    is_theirs = isinstance(value, list) and all(isinstance(it, Mapping) for it in value)
    return value if is_theirs and any(_drawn_on(it) for it in value) else []


def _read(
    key: str, entry: Mapping[str, Any], kinds: list[ConstraintType], grid: Variant
) -> Iterator[Constraint]:
    place = f"{key} at {next(iter(_drawn_on(entry)), ['no cell'])[0]}"
    values = entry.get("values")
    said = "".join(map(as_text, values)) if isinstance(values, list) else entry.get("value")
    text = "" if said is None else as_text(said).strip().upper()
    kind = next((it for it in kinds if _spelt(it).value(grid.size) == text), kinds[0])
    fixed, fields = _spelt(kind).value(grid.size), _spelt(kind).fields
    is_usual = text == fixed or (not text and len(kinds) == 1)
    if not (is_usual or (fixed is None and re.fullmatch("[0-9]{1,6}", text))):
        raise FactoryError(f"{place} has the value {quoted(text)}, which is not supported")
    if "lines" in fields:
        lines = entry.get("lines") if isinstance(entry.get("lines"), list) else []
        if "cells" in fields and len(_cells(key, entry.get("cells") or [], grid)) > 1:
            raise FactoryError(f"{place} has a pill of several cells, which is not supported")
        groups = [_cells(key, line, grid) for line in lines or [None]]
    elif isinstance(kind, Outside) and not entry.get("cells"):
        groups = [_looked_along(place, entry, grid)]
    else:
        groups = [_cells(key, entry.get("cells") or [entry.get("cell")], grid)]
    return (Constraint(kind.word, None if is_usual else int(text), cells) for cells in groups)


def _looked_along(place: str, entry: Mapping[str, Any], grid: Variant) -> Cells:
    """The cells that a clue outside the grid is about."""
    if name := re.fullmatch(r"R(\d\d?)C(\d\d?)", as_text(entry.get("cell")).upper(), re.ASCII):
        row, column = int(name[1]) - 1, int(name[2]) - 1
        slanted = _DIRECTIONS.get(as_text(entry.get("direction")))
        for down, across in [slanted] if slanted else Outside.steps:
            first = grid.cell_at.get((row + down, column + across))
            if first is not None and (row, column) not in grid.cell_at:
                return grid.board().ray(first, (down, across))
    raise FactoryError(f"{place} does not stand just outside the grid, looking in")


def _cells(key: str, names: Any, grid: Variant) -> Cells:
    for name in names if isinstance(names, list) else [names]:
        if not isinstance(names, list) or as_text(name).lower() not in grid.cell_named:
            raise FactoryError(f"{key} has {quoted(name)}, which is not a cell of the grid")
    return tuple(grid.cell_named[name.lower()] for name in names)


def _drawn_on(entry: Any) -> list[list[str]]:
    """The names of the cells of each of an entry's lines, or else of all its cells."""
    match entry:
        case {"lines": [_, *_] as groups}:
            pass
        case {"cells": [_, *_] as cells}:
            groups = [cells]
        case {"cell": cell}:
            groups = [[cell]]
        case _:
            return []
    named = (it for it in groups if isinstance(it, list) and it and isinstance(it[0], str))
    return [[as_text(name)[:12].upper() for name in group] for group in named]


def is_drawn(value: Any) -> bool:
    """Whether a value lists things that stand on cells."""
    return isinstance(value, list) and any(map(_drawn_on, value))


def foreign_drawings(
    drawings: Mapping[str, Any], constraints: Sequence[Constraint], grid: Variant
) -> Iterator[str]:
    """The keys of those that are not just the drawn copies of these constraints."""
    board = grid.board()
    copies = (entry for it in constraints if drawings for _, entry in _drawn_copy(it, board))
    ours = {frozenset(group) for entry in copies for group in _drawn_on(entry)}
    for key, entries in drawings.items():
        groups = [_drawn_on(it) for it in entries] if isinstance(entries, list) else [[]]
        if not all(it and ours.issuperset(map(frozenset, it)) for it in groups):
            yield key

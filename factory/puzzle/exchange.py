"""Rules in the JSON of f-puzzles, which SudokuPad also reads: written, and read back.

One mechanism serves them all. A type of constraint gives its `fpuzzles` key and the fields of its
entries, and a rule gives the `switches` that stand for it.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from math import ceil, floor
from typing import Any

from factory.errors import FactoryError
from factory.puzzle.kind import Kind
from factory.puzzle.layout import Cage
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES, parse_rules, type_of
from factory.puzzle.rules.board import Board, Cells, Place, Point
from factory.puzzle.rules.cages import CAGE
from factory.puzzle.rules.glyphs import BLACK, Disc, Head, Label, Stroke
from factory.puzzle.rules.rule import Constraint, ConstraintType
from factory.puzzle.rules.shapes import Outside
from factory.puzzle.variant import Variant
from factory.puzzle.written import as_text, quoted

Entry = dict[str, Any]
Zone = frozenset[int]

ZONES = "extraregion"
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_POINTERS: dict[Point, str] = {(0, 1): ">", (0, -1): "<", (1, 0): "v", (-1, 0): "^"}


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


def is_key(key: str) -> bool:
    return key == ZONES or bool(_types(key)) or key in {it.split()[0] for it in _switches(RULES)}


def _key(kind: ConstraintType) -> str:
    return kind.fpuzzles.key or kind.word.replace("-", "")


def _types(key: str) -> list[ConstraintType]:
    every = dict.fromkeys(kind for rule in RULES.values() for kind in rule.types)
    return [kind for kind in every if key in (_key(kind), *kind.fpuzzles.also)]


def _switches(rules: Iterable[str]) -> set[str]:
    return {switch for rule in rules for switch in RULES[rule].switches}


# Writing


def rule_keys(puzzle: Puzzle) -> dict[str, Any]:
    """The keys that state a puzzle's rules, with a drawn copy of what a player may not know."""
    keys: dict[str, Any] = {}
    board, rules = puzzle.board, puzzle.variant.rules
    for key, *word in map(str.split, sorted(_switches(rules))):
        keys[key] = [*keys.get(key, []), *word] or True
    added = (it for rule in rules if not _switches([rule]) for it in RULES[rule].houses(board.size))
    entries = [(ZONES, {"cells": _names(house.cells, board)}) for house in added if house.shaded]
    for constraint in puzzle.layout.drawn:
        kind = type_of(constraint.kind)
        entries.append((_key(kind), _entry(constraint, board)))
        entries += _drawn_copy(constraint, board) if kind.fpuzzles.is_add_on else ()
    for key, entry in entries:
        keys.setdefault(key, []).append(entry)
    return keys


def _entry(constraint: Constraint, board: Board) -> Entry:
    kind, (_, number, cells) = type_of(constraint.kind), constraint
    names = _names(cells, board)
    fields: Entry = {
        "lines": [names],
        "cells": names[:1] if "lines" in kind.fpuzzles.fields else names,
        "cell": names[0],
        "value": str(kind.fpuzzles.value(board.size) if number is None else number),
        "values": [int(digit) for digit in str(number or "")],
    }
    if isinstance(kind, Outside) and (step := kind.step(cells, board)):
        row, column = board.places[cells[0]]
        fields["cell"] = _name((row - step[0], column - step[1]))
        fields["direction"] = next((word for word, it in _DIRECTIONS.items() if it == step), None)
    return {name: fields[name] for name in kind.fpuzzles.fields if fields[name]}


def _drawn_copy(constraint: Constraint, board: Board) -> Iterator[tuple[str, Entry]]:
    def text(point: Point, value: str) -> Entry:
        return {"cells": _around(point), "value": value, "fontC": BLACK, "size": 0.7}

    for glyph in type_of(constraint.kind).glyphs(constraint, board):
        if isinstance(glyph, Label):
            yield "text", text(glyph.centre, glyph.text)
        elif isinstance(glyph, Head):
            yield "text", text(glyph.tip, _POINTERS.get(glyph.direction, ""))
        elif isinstance(glyph, Stroke):
            line, colour = [_around(point)[0] for point in glyph.points], glyph.colour or glyph.grey
            yield "line", {"lines": [line], "outlineC": colour.upper(), "width": 2 * glyph.width}
        elif isinstance(glyph, Disc) and (glyph.ring or glyph.is_in_cell):  # and no mere patch
            look = {"baseC": glyph.fill, "outlineC": glyph.ring or glyph.fill}
            box = {"cells": _around(glyph.centre), "width": glyph.width, "height": glyph.width}
            yield "rectangle" if glyph.is_square else "circle", box | look


def _around(point: Point) -> list[str]:
    """The cells round the middle, edge or corner that is nearest to a point."""
    halves = (round(2 * it) / 2 for it in point)
    rows, columns = (sorted({ceil(it - 1), floor(it)}) for it in halves)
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


def kind_with(
    kind: Kind, names: list[str], switches: set[str], drawn: list[Constraint], grid: Variant
) -> Kind:
    """A kind with further rules, as names, switches, constraints and extra houses."""
    own = [it for it in drawn if it.kind == CAGE.word and CAGE in _types_of(kind.variant)]
    zones = [it for it in drawn if it[:2] in ((ZONES, None), (CAGE.word, None)) and it not in own]
    housed, left = rules_among([frozenset(it.cells) for it in zones], grid)
    left = [it for it in left if it not in {frozenset(house.cells) for house in grid.houses()}]
    drawn = [it for it in drawn if it not in zones or frozenset(it.cells) in left]
    for zone in (it for it in drawn if it.kind == ZONES):
        place = grid.cell_name(min(zone.cells, default=0))
        raise FactoryError(f"the extra region at {place} is a rule that is not supported")
    cages = [Cage(it.cells, it.number or 0) for it in drawn if it.kind == CAGE.word and not own]
    if sum(len(it.cells) for it in cages) == grid.cells and all(it.total for it in cages):
        kind = kind._replace(cages=" ".join(cage.text(grid) for cage in cages))
        drawn = [it for it in drawn if it.kind != CAGE.word]
    texts = filter(None, [kind.constraints, *(it.text(grid.board()) for it in drawn)])
    switched = _rules_switched(switches, {it.kind for it in drawn}, kind.variant or "")
    named = Kind.of(variant=[*filter(None, [kind.variant]), *names, *housed, *switched] or None)
    return kind._replace(variant=None, constraints="; ".join(texts) or None).over(named)


def _types_of(name: str | None) -> list[ConstraintType]:
    return [kind for rule in parse_rules(name or "") for kind in RULES[rule].types]


def rules_among(zones: Iterable[Zone], grid: Variant) -> tuple[list[str], list[Zone]]:
    """The rules whose drawn houses are all among the zones, and the zones that none explains."""
    left, found = list(zones), []
    for name, rule in RULES.items() if left else ():
        houses = list(rule.houses(grid.size)) if grid.size in rule.sizes else []
        shown = [house for house in houses if house.shaded] or houses
        if shown and all(frozenset(house.cells) in left for house in shown):
            found.append(name)
            for zone in {frozenset(house.cells) for house in houses}.intersection(left):
                left.remove(zone)
    return found, left


def _rules_switched(switches: set[str], words: set[str], named: str) -> list[str]:
    """The rules that switches stand for, besides those `named`, among constraints of these words.

    Of two with the same switch, the one with constraints wins only if the puzzle has some.
    """
    found, left = [], switches - _switches(parse_rules(named))

    def fitness(name: str) -> tuple[int, int]:
        has_own = any(it.word in words for it in RULES[name].types)
        return len(RULES[name].switches), has_own or -len(RULES[name].types)

    for name in sorted(RULES, key=fitness, reverse=True) if left else ():
        if (own := _switches([name])) & left and own <= switches:
            found.append(name)
            left -= own
    for switch in sorted(left):
        alone = " alone" * (switch in _switches(RULES))
        raise FactoryError(f"the rule {quoted(switch)}{alone} is not supported")
    return found


def is_drawn(value: Any) -> bool:
    """Whether a value lists things that stand on named cells."""
    is_entries = isinstance(value, list) and all(isinstance(it, Mapping) for it in value)
    return is_entries and any(map(_drawn_on, value))


def constraints_in(key: str, value: Any, grid: Variant) -> list[Constraint]:
    """Those under a key; none unless both it and its entries are as f-puzzles has them."""
    if key == ZONES and is_drawn(value):
        return [Constraint(key, None, _cells(key, it.get("cells"), grid)) for it in value]
    kinds = _types(key) if is_drawn(value) else []
    return [it for entry in value for it in _read(key, entry, kinds, grid)] if kinds else []


def _cells(key: str, names: Any, grid: Variant) -> Cells:
    if not isinstance(names, list):
        raise FactoryError(f"{key} has {quoted(names)} in place of a list of cells")
    for name in (it for it in names if as_text(it).lower() not in grid.board().cell_named):
        raise FactoryError(f"{key} has {quoted(name)}, which is not a cell of the grid")
    return tuple(grid.board().cell_named[name.lower()] for name in names)


def _read(
    key: str, entry: Mapping[str, Any], kinds: list[ConstraintType], grid: Variant
) -> Iterator[Constraint]:
    place = f"{key} at {next(iter(_drawn_on(entry)), ['no cell'])[0]}"
    values = entry.get("values")
    said = "".join(map(as_text, values)) if isinstance(values, list) else entry.get("value")
    text = "" if said is None else as_text(said).strip().upper()
    kind = next((it for it in kinds if str(it.fpuzzles.value(grid.size)) == text), kinds[0])
    fixed, fields = str(kind.fpuzzles.value(grid.size)), kind.fpuzzles.fields
    is_usual = text == fixed or (not text and len(kinds) == 1)
    if not is_usual and (fixed or not re.fullmatch("[0-9]{1,6}", text)):
        raise FactoryError(f"{place} has the value {quoted(text)}, which is not supported")
    if "lines" in fields:
        lines: Any = entry.get("lines")
        groups = [_cells(key, it, grid) for it in (lines if _is_filled(lines) else [lines])]
        start = _cells(key, entry.get("cells") or [], grid) if "cells" in fields else ()
        if start and any(cells[:1] != start for cells in groups):
            raise FactoryError(
                f"{place} has a pill, or a line that starts elsewhere: not supported"
            )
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


def _is_filled(value: Any) -> bool:
    return isinstance(value, list) and bool(value)


def _drawn_on(entry: Mapping[str, Any]) -> list[list[str]]:
    """The names of the cells of each of an entry's lines, or else of all its cells."""
    lines = entry.get("lines")
    groups = lines if _is_filled(lines) else [entry.get("cells") or [entry.get("cell")]]
    named = (it for it in groups or () if _is_filled(it) and isinstance(it[0], str))
    return [[as_text(name)[:12].upper() for name in group] for group in named]


def are_copies(entries: Any, puzzle: Puzzle) -> bool:
    """Whether drawings only show what a puzzle has already."""
    drawn, board = puzzle.layout.drawn, puzzle.board
    copies = [entry for it in drawn for _, entry in _drawn_copy(it, board)]
    copies += [{"cells": _names(it.cells, board)} for it in drawn]
    copies += [{"cells": _names(it.cells, board)} for it in board.houses if it.shaded]
    ours = {frozenset(group) for entry in copies for group in _drawn_on(entry)}
    return is_drawn(entries) and all(
        groups and ours.issuperset(map(frozenset, groups)) for groups in map(_drawn_on, entries)
    )

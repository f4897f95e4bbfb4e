"""The rules in a record's fields. Each is read, refused by name, or left in doubt.

Any record may use the keys of f-puzzles. Any other key, switch or listed rule that bears the name
of a rule is read if the name says all, as `antiKnight` does, and otherwise refused. So is a
drawing. Prose is never understood, so the solver must vouch for a record that has any.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from factory.errors import FactoryError
from factory.puzzle import exchange
from factory.puzzle.kind import Kind
from factory.puzzle.layout import groups
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES
from factory.puzzle.rules.rule import Constraint
from factory.puzzle.variant import Variant
from factory.puzzle.written import GRIDS, as_text, is_missing, plain_value, quoted
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.faults import Unsupported, lacking

CELL = re.compile(r"[rR]\d+[cC]\d+")
PLAY = re.compile("(?i)symmetr|techni|strateg|stat|difficult|rating|step|path|hint|histor|move")

# The rules that the field knows and the factory lacks, then other words for a rule's parts.
_LACKING = (
    "anti(?!alias|que$)[a-z]+|argyle|asterisk|battenburg|cent(?:re|er)dot|chaos(?:construction)?|"
    "chess|(?:knight|king|queen)s?move|clone|clueless|countingcircle|doublearrow|doubler|"
    "dutch(?:whisper)?|entrop(?:ic|y)|extra(?:region|house|group)|fog(?:ofwar|light)?|fortress|"
    "frame|futoshiki|gattai|girandola|(?:row|column|box)index(?:er|ing)|indexing|kakuro|kenken|"
    "calcudoku|lockout|magicsquare|maximum|minimum|miracle|modular|nabner|numberedroom|outside|pill|"
    "product|quadmax|relation|rossini|schrodinger|shogun|slowthermo(?:meter)?|sohei|sujiken|sukaku|"
    "sumo|taxicab|toroidal|triple?doku|windmill|yinyang|zipper|givenpencilmark|"
    "region|even|odd|(?:white|black)dot|(?:main|positive|negative)diagonal|killercage|comparison|"
    "inequalities|knight|diag|nonconsec"
)
_OURS = {re.sub("-", "", it): name for name, rule in RULES.items() for it in (name, *rule.aliases)}
_RULE = re.compile(
    r"(?:is|has|uses?|enabled?|with)?(?:sudoku)?"
    rf"({'|'.join(sorted(_OURS, key=len, reverse=True))}|{_LACKING})"
    r"(?:s|sudoku|constraint|rule|mode|puzzle|variant|enabled|line|cell|clue|dot|data|list|sum|map"
    r"|grid|pair|mark|region|group|id|row|col(?:umn)?)*"
)
# These are also everyday words, or techniques, and name a rule only over a list of cells.
_EVERYDAY = re.compile(
    "x|even|odd|minimum|maximum|between|skyscrapers?|windows?|offset|twin|parity|greater|quads?|"
    "dots|clone|entropy|frame|outside|product|region|relation|comparison|indexing"
)
_PLAIN = re.compile("(?:classic|standard|normal|regular|default|basic|sudoku|rows?|col.*|box.*)*")
_PROSE = re.compile("(?:constraint|instruction|(?:extra|special)?rule)s?(?:set|text)?|intro")
_KIND = re.compile(
    "(?:game|puzzle|sudoku|specific)?(?:type|kind|mode|genre|varia(?:tion|nt)s?)"
    "|tags|flags|features|modifiers"
)
_REMARK = re.compile("desc(?:ription)?|category|comments?|remarks?")
_MAP = re.compile("region|jigsaw|irregular|shape|area|box|block|group|layout|zone|map|colou?r")
_DRAWING = re.compile(
    "(?:visualelement|line|overlay|underlay|drawing|shape|circle|rectangle|text|cosmetic|map)s?"
)
_PLACES = re.compile(rf"(?i)cell|indices|coord|points|sums|shad|outside|{CELL.pattern}").search
_OFF = {"false", "no", "off", "none", "0", "0.0", "[]", "{}"}


@lru_cache(maxsize=1024)
def rule_named(name: str) -> str | None:
    """The rule that a key or a label bears the name of, other than by an everyday word."""
    found = _RULE.fullmatch(word := _letters(name))
    is_clear = found and (not _EVERYDAY.fullmatch(found[1]) or re.search("sudoku|^isx", word))
    return found[1] if found and is_clear else None


def doubting(board: Board, text: str) -> Board:
    """The board, in doubt if some words beside it include a rule's name."""
    names = filter(rule_named, re.findall(r"\b[A-Za-z][A-Za-z-]{4,30}\b", text))
    return next((board._replace(doubt=f"{quoted(it)} is not read") for it in names), board)


def is_listing(key: str) -> bool:
    """Whether a field of this name lists rules, or words them."""
    return bool(_PROSE.fullmatch(_letters(key)) or _KIND.fullmatch(_letters(key)))


@lru_cache(maxsize=1024)
def may_be_rule(key: str) -> bool:
    word = _letters(key)
    is_named = any(it.fullmatch(word) for it in (_RULE, _DRAWING, _REMARK)) or _MAP.search(word)
    return bool(is_named) or is_listing(key) or word.endswith("cages") or exchange.is_key(key)


def with_rules(board: Board, fields: Mapping[str, Any]) -> Board:
    """A board with the rules that the fields of its record state."""
    said = [(key, value) for key, value in fields.items() if not is_missing(value)]
    if not said or not (grid := board.grid):
        return board
    rules = _Rules(board, grid)
    for key, value in said:
        rules.take(key, value)
    return rules.board()


class _Rules:
    """Gathers what a record's fields state, one by one."""

    def __init__(self, board: Board, grid: Variant) -> None:
        self._board, self._grid, self._kind = board, grid, board.kind
        self._names: list[str] = []  # of rules that need no more than a name
        self._awaited: list[str] = []  # names of rules whose cells another field must give
        self._switches: set[str] = set()
        self._constraints: list[Constraint] = []
        self._drawings: dict[str, Any] = {}

    def take(self, key: str, value: Any, depth: int = 0, is_listed: bool = False) -> None:
        word, value = _letters(key), _decoded(value)
        if is_missing(value) or not value or depth > limits.NESTING:
            return
        has_cells = _has_cells(value)
        if switches := exchange.switches_in(key, value):
            self._switches |= switches
        elif constraints := exchange.constraints_in(key, value, self._grid):
            self._constraints += constraints
        elif word.endswith("cages") and has_cells:
            self._kind = self._kind._replace(cages=Kind.of(cages=value).cages)
        elif _MAP.search(word) and is_region_map(value, self._grid):
            self._kind = self._kind._replace(regions=regions_of(Kind.of(regions=value).regions))
        elif _DRAWING.fullmatch(word) and has_cells and not isinstance(value, str):
            self._drawings[key] = value
        elif _REMARK.fullmatch(word) and isinstance(value, str):
            self._board = doubting(self._board, value)
        elif is_listing(key):
            for item in value if isinstance(value, list | tuple) else [value]:
                self._take_listed(item, depth, is_rules=bool(_PROSE.fullmatch(word)))
        elif rule_named(key) or (_RULE.fullmatch(word) and has_cells):
            self._take_name(key, has_cells or isinstance(value, Mapping))
        elif is_listed and not _PLAIN.fullmatch(word):
            self._take_name(key, has_cells)
        elif isinstance(value, Mapping) and not PLAY.search(key):
            for inner, item in value.items():
                self.take(as_text(inner), item, depth + 1)
        elif isinstance(value, list) and _PLACES(key + as_text(value[0])) and not PLAY.search(key):
            self._board = self._board._replace(doubt=f"the field {quoted(key)} is not read")

    def _take_listed(self, item: Any, depth: int, is_rules: bool) -> None:
        """Rules as prose, as names, as an object with a name, or as the keys of an object."""
        if isinstance(item, Mapping):
            fields = {as_text(inner): it for inner, it in item.items()}
            if label := next((it for it in fields if it.lower() in ("name", "type", "rule")), None):
                rest = [it for it in fields.values() if isinstance(it, bool | list | dict)]
                fields = {as_text(fields[label]): all(it is True for it in rest) or [rest]}
            for inner, it in fields.items():
                self.take(inner, it, depth + 1, is_listed=is_rules)
            return
        text = re.sub(r"\d+x\d+", "", as_text(item))
        parts = [it for it in re.split("[,;+/&]", text) if not _PLAIN.fullmatch(_letters(it))]
        names = [it for it in parts if rule_named(it) or _letters(it) in _OURS]
        if is_rules and names != parts:
            self._board = self._board._replace(prose=f"{self._board.prose or ''} {item}".strip())
            return
        for name in names or filter(rule_named, re.findall("[A-Za-z]+", text)):
            self._take_name(name.strip())

    def _take_name(self, name: str, has_cells: bool = False) -> None:
        found = _RULE.fullmatch(_letters(name))
        ours = _OURS.get(found[1]) if found else None
        if has_cells and ours:
            raise Unsupported(f"the rule {quoted(name)} has its cells in a form that is not read")
        if has_cells or (found and not ours):
            raise lacking(name)
        if not ours or RULES[ours].types:
            self._board = self._board._replace(doubt=f"the rule {quoted(name)} is not read")
        if ours:
            (self._awaited if RULES[ours].types or RULES[ours].needs else self._names).append(ours)

    def board(self) -> Board:
        """The board, with all that was gathered."""
        kind, grid = self._kind, self._grid
        if self._names or self._switches or self._constraints or kind != self._board.kind:
            kind = exchange.kind_with(kind, self._names, self._switches, self._constraints, grid)
        for key, entries in self._drawings.items():
            if not exchange.are_copies(entries, Puzzle("", *kind.settled(grid.cells))):
                raise Unsupported(f"the drawing {quoted(key)} may be a rule, and is not supported")
        for name in self._awaited:
            drawn = kind.cages or kind.constraints
            if not (kind.regions if RULES[name].needs == "regions" else drawn):
                raise Unsupported(f"the rule {quoted(name)} is named without its cells")
        return self._board._replace(kind=kind)


def regions_of(labels: Iterable[Any] | None) -> tuple[str, ...] | None:
    """A label for each cell, or None if they only mark out the usual boxes."""
    grid = GRIDS.get(len(regions := tuple(map(str, labels or ()))))
    boxes = (house.cells for house in grid.houses() if house.kind == "box") if grid else ()
    return None if set(groups(regions)) == set(boxes) else regions


def is_region_map(value: Any, grid: Variant) -> bool:
    """Whether a value parts a grid into connected regions of a house's size, other than rows."""
    with suppress(FactoryError):
        regions = groups(Kind.of(regions=value).regions or ())
        if [len(region) for region in regions] == [grid.side] * grid.size:
            is_connected = all(map(grid.board().is_connected, regions))
            return is_connected and any(it[-1] - it[0] >= grid.size for it in regions)
    return False


def _letters(name: str) -> str:
    return re.sub(r"\d+x\d+|[^a-z]", "", name[:80].lower())


def _decoded(value: Any) -> Any:
    """A table's field may hold JSON, or a word for off; and so may a string in JSON."""
    if not isinstance(value, str):
        return plain_value(value)
    with suppress(ValueError, RecursionError):
        return json.loads(value) if value[:1] in "[{" else value * (value.lower() not in _OFF)
    return value


def _has_cells(value: Any) -> bool:
    """Whether a value could place something on the grid, as a switch or a count could not."""
    if isinstance(value, Mapping):
        return any(isinstance(it, list) for it in value.values())
    if isinstance(value, list | tuple):
        return len(value) > 2 or any(isinstance(it, list | dict) or _has_cells(it) for it in value)
    return isinstance(value, str) and bool(CELL.search(value) or value.startswith("["))

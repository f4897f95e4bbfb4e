"""The rules in a record's fields. Each is read, refused by name, or noted as unread.

Any record may use the keys of f-puzzles. Any other key, switch or listed rule that bears the name
of a rule is read if the name says all, as `antiKnight` does, and otherwise refused. So is a
drawing. Prose is never understood: it leaves the board in doubt, for the solver to vouch for.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from factory.puzzle import exchange
from factory.puzzle.kind import Kind
from factory.puzzle.layout import Cage
from factory.puzzle.rules import RULES, type_of
from factory.puzzle.rules.cages import CAGE
from factory.puzzle.rules.rule import Constraint
from factory.puzzle.variant import Variant
from factory.puzzle.written import as_text, is_missing, plain_value, quoted
from factory.reading import houses, limits
from factory.reading.board import Board
from factory.reading.faults import Unsupported, drawn, lacking

CELL = re.compile(r"[rR]\d+[cC]\d+")

# The rules that the field knows and the factory lacks, then other words for a rule's parts.
_LACKING = (
    "anti(?!alias|que)[a-z]+|argyle|asterisk|battenburg|cent(?:re|er)dot|chaos(?:construction)?|"
    "chess|(?:knight|king|queen)s?move|clone|clueless|countingcircle|doublearrow|doubler|"
    "dutch(?:whisper)?|entrop(?:ic|y)|extra(?:region|house|group)|fog(?:ofwar|light)?|fortress|"
    "frame|futoshiki|gattai|girandola|(?:row|column|box)index(?:er|ing)|indexing|kakuro|kenken|"
    "calcudoku|lockout|magicsquare|maximum|minimum|miracle|modular|nabner|numberedroom|outside|pill|"
    "product|quadmax|relation|rossini|schrodinger|shogun|slowthermo(?:meter)?|sohei|sujiken|sukaku|"
    "sumo|taxicab|toroidal|triple?doku|windmill|yinyang|zipper|givenpencilmark|"
    "region|even|odd|(?:white|black)dot|(?:main|positive|negative)diagonal|killercage|comparison"
)
_OURS = {re.sub("-", "", it): name for name, rule in RULES.items() for it in (name, *rule.aliases)}
_RULE = re.compile(
    r"(?:is|has|uses?|enabled?|with)?(?:sudoku)?"
    rf"({'|'.join(sorted(_OURS, key=len, reverse=True))}|{_LACKING})"
    r"(?:s|sudoku|constraint|rule|mode|puzzle|variant|enabled|line|cell|clue|dot|data|list|sum|map"
    r"|grid|pair|mark|region|group|id)*"
)
# These are also everyday words, or techniques, and name a rule only over a list of cells.
_EVERYDAY = re.compile(
    "x|even|odd|minimum|maximum|between|skyscrapers?|windows?|offset|twin|parity|greater|quads?|"
    "dots|clone|entropy|frame|outside|product|region|relation|comparison|indexing"
)
_PLAIN = re.compile(
    "(?:classic|standard|normal|regular|default|basic|sudoku|rows?|columns?|box.*)*"
)
_PROSE = re.compile("(?:constraint|instruction|(?:extra|special)?rule)s?(?:set|text)?|intro")
_KIND = re.compile("(?:game|puzzle|sudoku|specific)?(?:type|kind|mode|variation)|variants|tags")
_MAP = re.compile("region|jigsaw|irregular|shape|area|box|block|group|layout|zone|map|colou?r")
_DRAWING = re.compile(
    "(?:visualelement|line|overlay|underlay|drawing|shape|circle|rectangle|text|cosmetic|map)s?"
)
_ELSE = re.compile("symmetr|techni|strateg|stat|difficult|rating|step|path|hint|histor|move")
_OFF = {"false", "no", "off", "none", "0", "0.0", "[]", "{}"}


def rule_named(name: str) -> str | None:
    """The rule that a key or a label bears the name of, other than by an everyday word."""
    found = _RULE.fullmatch(word := _letters(name))
    return found[1] if found and (not _EVERYDAY.fullmatch(found[1]) or "sudoku" in word) else None


def is_listing(key: str) -> bool:
    """Whether a field of this name lists rules, or words them."""
    return bool(_PROSE.fullmatch(_letters(key)) or _KIND.fullmatch(_letters(key)))


@lru_cache(maxsize=1024)
def may_be_rule(key: str) -> bool:
    word = _letters(key)
    is_named = _RULE.fullmatch(word) or _DRAWING.fullmatch(word) or _MAP.search(word)
    return bool(is_named) or is_listing(key) or word.endswith("cages") or exchange.is_key(key)


def is_about_play(key: str) -> bool:
    """Whether a field tells how a puzzle was made or solved, in words that may be a rule's too."""
    return bool(_ELSE.search(key.lower()))


def with_rules(board: Board, fields: Mapping[Any, Any]) -> Board:
    """A board with the rules that the fields of its record state."""
    said = [it for it in fields.items() if isinstance(it[1], dict) or may_be_rule(as_text(it[0]))]
    if not said or not board.grid:
        return board
    rules = _Rules(board.grid, board.kind)
    for key, value in said:
        rules.take(as_text(key), value)
    return board._replace(
        kind=rules.kind(), doubt=board.doubt or rules.doubt, prose=board.prose or rules.prose
    )


class _Rules:
    """Gathers what a record's fields state, one by one."""

    def __init__(self, grid: Variant, kind: Kind) -> None:
        self._grid, self._kind = grid, kind
        self._names: list[str] = []  # of rules that need no more than a name
        self._awaited: list[str] = []  # names of rules whose cells another field must give
        self._switches: set[str] = set()
        self._constraints: list[Constraint] = []
        self._drawings: dict[str, Any] = {}
        self.doubt: str | None = None
        self.prose: str | None = None

    def take(self, key: str, value: Any, depth: int = 0, is_listed: bool = False) -> None:
        word, value = _letters(key), _decoded(value)
        if is_missing(value) or not value or _is_off(value) or depth > limits.NESTING:
            return
        if switches := exchange.switches_in(key, value):
            self._switches |= switches
        elif constraints := exchange.constraints_in(key, value, self._grid):
            self._constraints += constraints
        elif key == exchange.ZONES and exchange.is_drawn(value):
            zones = [
                frozenset(exchange.cells_named(key, it.get("cells"), self._grid)) for it in value
            ]
            names, others = houses.rules_among(zones, self._grid)
            houses.refuse_extra(others, self._grid)
            self._names += names
        elif word.endswith("cages") and _has_cells(value):
            self._kind = self._kind._replace(cages=Kind.of(cages=value).cages)
        elif _MAP.search(word) and houses.is_region_map(value, self._grid):
            labels = Kind.of(regions=value).regions or ()
            self._kind = self._kind._replace(regions=None if houses.are_boxes(labels) else labels)
        elif _DRAWING.fullmatch(word) and _has_cells(value) and not isinstance(value, str):
            self._drawings[key] = value
        elif is_listing(key) or word == "variant":
            self._take_listing(key, value, depth)
        elif rule_named(key) or (_RULE.fullmatch(word) and _has_cells(value)):
            self._take_name(key, has_cells=_has_cells(value) or isinstance(value, Mapping))
        elif is_listed and not _PLAIN.fullmatch(word):
            self._take_name(key, has_cells=_has_cells(value))
        elif isinstance(value, Mapping) and not is_about_play(key):
            for inner, item in value.items():
                self.take(as_text(inner), item, depth + 1)

    def _take_listing(self, key: str, value: Any, depth: int) -> None:
        """Rules as prose, as names, as objects with a name each, or as the keys of one object."""
        is_rules = bool(_PROSE.fullmatch(_letters(key)))
        for item in value if isinstance(value, list | tuple) else [value]:
            if isinstance(item, Mapping):
                fields = {as_text(inner): it for inner, it in item.items()}
                label = next((it for it in fields if it.lower() in ("name", "type", "rule")), None)
                if label:  # anything else in it that is not simply switched on is its cells
                    name = as_text(fields.pop(label))
                    rest = [it for it in fields.values() if isinstance(it, bool | list | dict)]
                    fields = {name: all(it is True for it in rest) or [rest]}
                for inner, it in fields.items():
                    self.take(inner, it, depth + 1, is_listed=is_rules)
                continue
            text = re.sub(r"\d+x\d+", "", as_text(item))
            parts = [it for it in re.split("[,;+/&]", text) if not _PLAIN.fullmatch(_letters(it))]
            names = [it for it in parts if rule_named(it) or _letters(it) in _OURS]
            if not is_rules:
                names = names or list(filter(rule_named, re.findall("[A-Za-z]+", text)))
            elif names != parts:
                names, self.prose = [], f"{self.prose or ''} {item}".strip()
            for name in names:
                self._take_name(name.strip())

    def _take_name(self, name: str, has_cells: bool = False) -> None:
        found = _RULE.fullmatch(_letters(name))
        ours = _OURS.get(found[1]) if found else None
        if has_cells and ours:
            raise Unsupported(f"the rule {quoted(name)} has its cells in a form that is not read")
        if has_cells or (found and not ours):
            raise lacking(name)
        if not ours or RULES[ours].types:
            self.doubt = f"the rule {quoted(name)} is not read"
            self._awaited += [name] * bool(ours)
        else:
            self._names.append(ours)

    def kind(self) -> Kind:
        """The record's own, with all that was gathered."""
        kind, grid, constraints = self._kind, self._grid, self._constraints
        for key, entries in self._drawings.items():
            sound = [
                it
                for it in constraints
                if it.cells and not type_of(it.kind).fault(it, grid.board())
            ]
            if not exchange.are_copies(entries, sound, grid.board()):
                raise drawn(key)
        names = self._names + exchange.rules_switched(
            self._switches, {it.kind for it in constraints}, kind.variant or ""
        )
        cages = [it for it in constraints if it.kind == CAGE.word and CAGE.word not in self._said()]
        if sum(len(it.cells) for it in cages) == grid.cells and all(it.number for it in cages):
            text = " ".join(Cage(it.cells, it.number or 0).text(grid) for it in cages)
            kind, constraints = kind._replace(cages=text), [*filter(_no_cage, constraints)]
        texts = filter(None, [kind.constraints, *(it.text(grid.board()) for it in constraints)])
        kind = kind._replace(constraints="; ".join(texts) or None)
        if self._awaited and not (kind.constraints or kind.cages):
            raise Unsupported(f"the rule {quoted(self._awaited[0])} is named without its cells")
        names = [*filter(None, [kind.variant]), *names]
        if not names or (kind == self._kind and names == [kind.variant]):
            return kind
        return kind._replace(variant=None).over(Kind.of(variant=names))

    def _said(self) -> set[str]:
        """The words of the constraints that the record's own `variant` allows."""
        names = (self._kind.variant or "").split("+")
        return {it.word for name in names if name in RULES for it in RULES[name].types}


def _no_cage(constraint: Constraint) -> bool:
    return constraint.kind != CAGE.word


def _letters(name: str) -> str:
    return re.sub(r"\d+x\d+|[^a-z]", "", name[:80].lower())


def _decoded(value: Any) -> Any:
    """A table's field may hold JSON, and so may a string in JSON."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return plain_value(value)


def _is_off(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower() in _OFF


def _has_cells(value: Any) -> bool:
    """Whether a value could place something on the grid, as a switch or a count could not."""
    if isinstance(value, Mapping):
        return any(isinstance(it, list) for it in value.values())
    if isinstance(value, list | tuple):
        return len(value) > 2 or any(isinstance(it, list | dict) or _has_cells(it) for it in value)
    return isinstance(value, str) and bool(CELL.search(value) or value.startswith("["))

"""What words say of a puzzle: beside it, above it, or on lines that would be passed over."""

import re
from typing import Any

from factory.puzzle.rules import RULES
from factory.puzzle.written import GRIDS, quoted
from factory.reading.board import Board, attempt
from factory.reading.faults import Aside
from factory.reading.programs.codes import LINK
from factory.reading.rules import doubting, is_listing, may_be_rule, rule_named, with_rules
from factory.reading.text.shape import Shape

_CELL = r"[rR]\d+[cC]\d+"
_CAGES = r"\d+=[rR]\S+(?:\s+\d+=[rR]\S+)*"
_WORDS = "|".join(it.word for rule in RULES.values() for it in rule.types)
_CONSTRAINT = rf"(?:{_WORDS})(?: \d+)?(?: {_CELL})+"
_FACT = re.compile(
    rf"(?<![^\s(,])(size|variant|regions|cages|constraints)="
    rf"""({_CAGES}|(?<=constraints=)[^=#\t)]*?(?=\s+\w+=|\s*[#\t)]|$)|[\w+-]*)"""
)
_BARE = re.compile(rf"""(?<=[\d.]{{16}})[\s,;"]+(?=(\d+=r\d)|{_CONSTRAINT})""")  # after the clues
_SWITCH = re.compile(r"\b([A-Za-z][\w-]{2,30})=([^\s&]+)")
_PAGE = re.compile(r"(?:(?<!/)/|(?:type|variant|mode)=)([A-Za-z_-]{2,30})(?![^./?&#])")
_SIZE = re.compile(r"^\s*(\d\d?)(?: +|, ?|\t)\1\s*$")  # as programs' input opens
_SIDES = {str(it.side): it for it in GRIDS.values()}
_STATEMENT = re.compile(
    r'\W{0,4}([A-Za-z][A-Za-z _-]{0,30}?)"?\s*(?:([:=])|(?= \d|\s[rR]\d))\s*(.+)'
)
_PLACED = re.compile(rf"(?=.*(?:{_CELL}|\[))(?:[\d\s,;:+=()\[\]-]|(?<=-)>|{_CELL})*+")
_CAGE = re.compile(rf"\W{{0,4}}(?i:cage|sum)?\W*(\d+)[\s:=]+((?:{_CELL}[\s,+]*+)++)")
_LONGEST_ROW = 200


def facts_in(line: str) -> tuple[str, dict[str, str]]:
    """The rest of a line, and what it says in words such as `size=6 variant=x` or as `16 16`."""
    if len(line) < 12 and (found := _SIZE.match(line)) and (grid := _SIDES.get(found[1])):
        return "", {} if grid.rules else {"size": found[1]}
    if "c" in line:
        line = _BARE.sub(lambda it: " cages=" if it[1] else " constraints=", line, count=1)
    if "=" not in line:
        return line, {}
    facts, rest = {fact: it.strip('" ') for fact, it in _FACT.findall(line)}, _FACT.sub("", line)
    for found in (it for it in _SWITCH.finditer(rest) if rule_named(it[1])):
        facts[found[1]], rest = found[2], rest.replace(found[0], "")
    return rest, facts


def with_words(board: Board, line: str) -> Board:
    """A link's page may name the variant of its grid. A rule's name elsewhere is only a doubt."""
    if "://" in line and len(link := max(LINK.findall(line) or [""], key=len)) > len(board.cells):
        return attempt(board.line, with_rules, board, {"type": _PAGE.findall(link)})
    return doubting(board, line)


def _statement_in(line: str) -> dict[str, Any]:
    """A rule that has a line to itself, as the field of a record that would say the same.

    A title is none, and nor is a step of a solution, though either may bear a rule's name.
    """
    if cage := _CAGE.fullmatch(line):
        return {"cages": f"{cage[1]}={'+'.join(re.findall(_CELL, cage[2]))}"}
    for name, pattern in [
        ("cages", _CAGES),
        ("constraints", rf"(?:{_CONSTRAINT};? *+)++"),
        ("rules", r"(?:[A-Za-z]{1,2} ?[=:] ?\d\d?[\s,;]*+){6,}"),  # the sums of a map's cages
    ]:
        if re.fullmatch(pattern, line):
            return {name: line}
    if re.fullmatch(r"[\w-]+:|\[[\w-]+\]", line) and rule_named(line):  # a block of YAML or INI
        return {"remark": line}
    key, sign, value = found.groups() if (found := _STATEMENT.fullmatch(line)) else ("", "", "")
    is_switch = rule_named(key) and value.strip(",").lower() in ("true", "yes", "on")
    is_placed = may_be_rule(key) and _PLACED.fullmatch(value)
    is_rule = is_switch or is_placed or (sign and is_listing(key))
    return {re.sub("ariant$", "ariants", key): value} if is_rule else {}


class Strays:
    """Watches the lines that pass for words, so that no grid, map or rule is among them."""

    def __init__(self, shape: Shape) -> None:
        self._side, self._run = shape.side, list[tuple[int, str]]()
        others = rf"""(?:[\s,;|&/'"]{{0,4}}{shape.cell}){{{shape.side - 1}}}"""
        self._row = rf"(?<![\w.]){shape.cell}{others}(?![\w.])"

    def add(self, number: int, line: str) -> list[Board]:
        if 5 < len(line := line.strip()) < 20_000 and (fields := _statement_in(line)):
            return [Board.bad(number, Aside(fields))]
        line, is_next = line[:_LONGEST_ROW], self._run and number - self._run[-1][0] <= 2
        is_row = self._labels(line) or self._holds_row(line)
        self._run = [*(self._run if is_next else []), (number, line)] if is_row else []
        if len(self._run) < self._side:
            return []
        (start, first), labels = self._run[0], [self._labels(row) for _, row in self._run]
        self._run = []
        if all(labels):
            is_map = len({label for row in labels for label in row}) >= self._side
            return [Board.bad(start, Aside({"map": labels}))] * is_map
        cause = f"a grid with other text on its rows, as in {quoted(first)}; remove that"
        return [Board.bad(start, cause)]

    def _labels(self, line: str) -> list[str]:
        """The letters of a row of a map of regions or cages, if the line is one."""
        words = re.findall(r"[^\s,;|]+", line)
        labels = words if len(words) == self._side else list("".join(words))
        is_row = len(labels) == self._side and all(it.isalpha() and len(it) < 3 for it in labels)
        return labels if is_row else []

    def _holds_row(self, line: str) -> bool:
        """Whether a line has a row with no repeat, unlike a serial number. A year is too short."""
        rows = re.findall(self._row, line) if self._side > 8 else []
        return any(not re.search(r"([1-9]).*\1", row) for row in rows)

"""What words say of a puzzle's kind, beside it or on a line of their own."""

import re
from typing import Any

from factory.puzzle.rules import RULES
from factory.puzzle.written import GRIDS, SAMURAI
from factory.reading.rules import is_listing, may_be_rule, rule_named

_CELL = r"[rR]\d+[cC]\d+"
_CAGES = r"\d+=[rR]\S+(?:\s+\d+=[rR]\S+)*"
_WORDS = "|".join(it.word for rule in RULES.values() for it in rule.types)
_CONSTRAINT = re.compile(rf"(?:{_WORDS})(?: \d+)?(?: {_CELL})+")
_FACT = re.compile(
    rf"(?<![^\s(,])(size|variant|regions|cages|constraints)="
    rf"""({_CAGES}|(?<=constraints=)[^=#\t)]*?(?=\s+\w+=|\s*[#\t)]|$)|[\w+-]*)"""
)
# Cages or constraints straight after the clues.
_BARE = re.compile(rf"""(?<=[\d.]{{16}})[\s,;"]+(?=(\d+=r\d)|{_CONSTRAINT.pattern})""")
_SIZE = re.compile(r"\s*(\d\d?)(?: +|, ?|\t)\1\s*")  # as programs' input opens
_SIZES = {str(it.side): {"size": str(it.size)} for it in GRIDS.values() if not it.rules}
_SIZES[str(SAMURAI.side)] = {"variant": SAMURAI.name}
_STATEMENT = re.compile(
    r"""\W{0,4}([A-Za-z][A-Za-z _-]{0,30}?)"?\s*(?:[:=]|(?= \d|\s[rR]\d))\s*(.+)"""
)
_PLACED = re.compile(rf"(?:[\d\s,;:+=()\[\]-]|(?<=-)>|{_CELL})*+")
_CAGE = re.compile(rf"\W{{0,4}}(?i:cage|sum)?\W*(\d+)[\s:=]+((?:{_CELL}[\s,+]*+)++)")


def facts_in(line: str) -> tuple[str, dict[str, str]]:
    """The rest of a line, and what it says in words such as `size=6 variant=x`."""
    if "c" in line:
        line = _BARE.sub(lambda it: " cages=" if it[1] else " constraints=", line, count=1)
    if "=" not in line:
        return line, {}
    return _FACT.sub("", line), {fact: text.strip('" ') for fact, text in _FACT.findall(line)}


def size_in(line: str) -> dict[str, str]:
    """What a line such as `16 16` says of the grid below it."""
    return _SIZES.get(found[1], {}) if (found := _SIZE.fullmatch(line)) else {}


def statement_in(line: str) -> dict[str, Any]:
    """A rule that has a line to itself, as the field of a record that would say the same.

    A title is none, and nor is a step of a solution, though either may bear a rule's name.
    """
    if not 5 < len(line := line.strip()) < 20_000:
        return {}
    if cage := _CAGE.fullmatch(line):
        return {"cages": f"{cage[1]}={'+'.join(re.findall(_CELL, cage[2]))}"}
    if all(_CONSTRAINT.fullmatch(it.strip()) for it in line.strip(";").split(";")):
        return {"constraints": line}
    if re.fullmatch(rf"(?:{_CAGES})", line):
        return {"cages": line}
    key, value = found.groups() if (found := _STATEMENT.fullmatch(line)) else ("", "")
    is_placed = may_be_rule(key) and re.search(rf"{_CELL}|\[", value) and _PLACED.fullmatch(value)
    is_switch = rule_named(key) and value.strip(",").lower() in ("true", "yes", "on")
    is_worded = (is_listing(key) or key.lower() == "variant") and re.search("[:=]", line)
    return {key.replace("ariant", "ariants"): value} if is_placed or is_switch or is_worded else {}

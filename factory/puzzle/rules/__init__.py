"""The table of rules. Nothing outside this package needs to know one from another."""

import re
from functools import lru_cache

from factory.errors import FactoryError, unknown
from factory.puzzle.rules import (
    arrow,
    cages,
    chess,
    edges,
    grids,
    houses,
    lines,
    outside,
    parity,
    quadruple,
    thermo,
)
from factory.puzzle.rules.rule import ConstraintType

RULES = {  # in the order in which a variant's name lists them
    "x": houses.X,
    "windoku": houses.WINDOKU,
    "jigsaw": houses.JIGSAW,
    "disjoint": houses.DISJOINT,
    "anti-knight": chess.ANTI_KNIGHT,
    "anti-king": chess.ANTI_KING,
    "non-consecutive": edges.NON_CONSECUTIVE,
    "killer": cages.KILLER,
    "thermo": thermo.THERMO,
    "arrow": arrow.ARROW,
    "kropki": edges.KROPKI,
    "kropki-pairs": edges.KROPKI_PAIRS,
    "consecutive": edges.CONSECUTIVE,
    "xv": edges.XV,
    "xv-pairs": edges.XV_PAIRS,
    "greater-than": edges.GREATER_THAN,
    "even-odd": parity.EVEN_ODD,
    "whisper": lines.WHISPER,
    "renban": lines.RENBAN,
    "palindrome": lines.PALINDROME,
    "between": lines.BETWEEN,
    "region-sum": lines.REGION_SUM,
    "cages": cages.CAGES,
    "quadruple": quadruple.QUADRUPLE,
    "sandwich": outside.SANDWICH,
    "skyscraper": outside.SKYSCRAPER,
    "x-sum": outside.X_SUM,
    "little-killer": outside.LITTLE_KILLER,
    "samurai": grids.SAMURAI,
    "twin": grids.TWIN,
    "butterfly": grids.BUTTERFLY,
    "flower": grids.FLOWER,
}

_PLAIN = ("classic", "standard", "normal", "regular", "plain", "sudoku")
_MOST_WORDS = 3  # in one rule's name


@lru_cache
def rule_for(word: str) -> str:
    """The rule that a constraint of this kind implies: the one that says nothing of bare cells."""
    banning_first = sorted(RULES, key=lambda name: not RULES[name].ban)
    owners = {it.word: name for name in banning_first for it in RULES[name].types}
    if word not in owners:
        raise FactoryError(unknown("constraint", word, owners))
    return owners[word]


@lru_cache
def type_of(word: str) -> ConstraintType:
    return next(it for it in RULES[rule_for(word)].types if it.word == word)


def parse_rules(name: str) -> tuple[str, ...]:
    """The rules in a name such as `classic`, `Anti Knight` or `killer+x`, in their usual order."""
    found = {rule for part in re.split(r"[+,&]", str(name).lower()) for rule in _rules_in(part)}
    rules = tuple(rule for rule in RULES if rule in found)
    for rule in rules:
        others = [other for other in rules if other != rule and other != "x"]
        if RULES[rule].grids and others:
            raise FactoryError(f"variant: {rule} does not combine with {others[0]}, only with x")
        for other in set(RULES[rule].excludes) & found:
            raise FactoryError(f"variant: {rule} and {other} contradict each other; choose one")
    return rules


def _rules_in(text: str) -> list[str]:
    """Spaces and hyphens mean nothing, and the longest name wins: `x sum` is not `x`."""
    spellings = dict.fromkeys(_PLAIN, "") | {
        spelling.replace("-", ""): name
        for name, rule in RULES.items()
        for spelling in (name, *rule.aliases)
    }
    words, found = re.findall(r"[^\s_-]+", text.replace("sudoku", " sudoku ")), []
    while words:
        lengths = (n for n in range(_MOST_WORDS, 0, -1) if "".join(words[:n]) in spellings)
        if not (length := next(lengths, 0)):
            raise FactoryError(unknown("variant", "-".join(words), ["classic", *RULES]))
        found.append(spellings["".join(words[:length])])
        words = words[length:]
    return found

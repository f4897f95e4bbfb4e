"""A kind of puzzle in words: its name and its rules, for books, pictures, pages and links.

A rule has two phrases: `kind-RULE` is its name, and `rules-RULE` gives it in a line. A line with
the slot `{symbols}` says what to fill the grid with, and so takes the place of the usual one.
"""

from collections.abc import Sequence

from factory.phrases.phrasebook import SHARED, Phrasebook, shipped_phrases, slots_of
from factory.puzzle.variant import CLASSIC, Variant

ENGLISH = Phrasebook()


def kind_name(kind: Variant, say: Phrasebook = ENGLISH, *, sized: bool = False) -> str:
    """Such as `Classic`, `Killer`, `16x16` or `Diagonal Jigsaw 6x6`; if `sized`, also `9x9`."""
    words = [say(f"kind-{rule}") for rule in kind.rules]
    words += [_size(kind)] * (sized or kind.size != CLASSIC.size)
    return " ".join(words) or say("kind-classic")


def kind_title(kind: Variant, say: Phrasebook = ENGLISH) -> str:
    """Such as `Sudoku`, `Windoku` or `6x6 Diagonal Jigsaw Sudoku`."""
    name = " ".join(say(f"kind-{rule}") for rule in kind.rules)
    if not name.endswith("doku"):
        name = say("kind-sudoku", kind=name) if name else say("sudoku")
    return name if kind.size == CLASSIC.size else f"{_size(kind)} {name}"


def rule_line(rule: str, kind: Variant, say: Phrasebook = ENGLISH, symbols: str = "") -> str:
    """One rule, with the numbers that it has at this size. `boxes` is the rule of plain Sudoku.

    `symbols` says what a house holds, where that is not the kind's own digits.
    """
    return say(f"rules-{rule}", symbols=symbols or each_of(kind.symbols, say), **numbers_of(kind))


def numbers_of(kind: Variant) -> dict[str, int]:
    """The numbers that a phrase about a rule may use."""
    size, (height, width) = kind.size, kind.box_shape
    total, gap = size * (size + 1) // 2, (size + 1) // 2
    return {"size": size, "height": height, "width": width, "total": total, "gap": gap}


def rules_text(
    kind: Variant, say: Phrasebook = ENGLISH, symbols: str = "", *, brief: bool = False
) -> str:
    """All that a solver must do; or if `brief`, only what differs from plain Sudoku."""
    english = shipped_phrases("en", SHARED)
    whole = [rule for rule in kind.rules if "symbols" in slots_of(english[f"rules-{rule}"])]
    added = [rule for rule in kind.rules if rule not in whole]
    basic = whole or ([] if brief and added else ["boxes"])
    return say.joined((rule_line(rule, kind, say, symbols) for rule in basic + added), "sentences")


def each_of(symbols: Sequence[str], say: Phrasebook = ENGLISH) -> str:
    """What every house must hold, such as `each digit from 1 to 6`."""
    first, last, count = symbols[0], symbols[-1], len(symbols)
    if list(symbols) == [str(number) for number in range(1, count + 1)]:
        return say("each-digit" if count < 10 else "each-number", first=first, last=last)
    if list(symbols) == [chr(ord("A") + place) for place in range(count)]:
        return say("each-letter", first=first, last=last)
    return say("each-symbol", symbols=" ".join(symbols))


def _size(kind: Variant) -> str:
    return f"{kind.size}\N{MULTIPLICATION SIGN}{kind.size}"

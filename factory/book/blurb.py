"""What sets one cover apart: its colour, its words and its props, by kind and by level."""

from collections import Counter

from factory.book.chapter import numbered
from factory.book.manuscript import Manuscript
from factory.phrases.kinds import kind_title, rules_text
from factory.puzzle.rules import RULES
from factory.puzzle.scale import LEVELS

_FLAVOURS = (*LEVELS, "variety", "grids", "regions", "rule", "cages")


def flavour_of(book: Manuscript) -> str:
    """What the book is sold on: `variety`, a look of its one kind, or else its typical level."""
    kind = book.kinds[0]
    looks = {
        "variety": book.is_variety,
        "cages": kind.has_cages,
        "grids": len(kind.grids) > 1,
        "regions": kind.has_regions,
        "rule": bool(kind.rules),
    }
    levels = Counter(entry.level for _, entry in numbered(book.chapters))
    ramp = [level for level in book.levels for _ in range(levels[level])]
    return next((look for look, has in looks.items() if has), ramp[len(ramp) // 2])


def ground_of(book: Manuscript) -> str:
    """The cover's colour. The volumes of a series take the theme's in turn."""
    design, grounds = book.design, book.design.look.grounds
    flavour = flavour_of(book)
    turn = design.volume - 1 if design.volume else _FLAVOURS.index(flavour)
    if flavour == "rule" and not design.volume:
        turn += sum(map(list(RULES).index, book.kinds[0].rules))
    return design.cover_colour or grounds[turn % len(grounds)]


def headline_of(book: Manuscript) -> str:
    if _is_fixed(book, "back-headline"):
        return book.say("back-headline")
    flavour = flavour_of(book)
    is_range = flavour in book.levels and len(book.levels) > 2
    return book.say("back-headline" if is_range else f"headline-{flavour}")


def blurb_of(book: Manuscript) -> str:
    """What the kind is, who the level is for, and what every book promises."""
    say, kind, levels = book.say, book.kinds[0], book.levels
    if _is_fixed(book, "blurb"):
        return say("blurb")
    sentences = []
    if flavour_of(book) == "variety":
        sentences.append(say("blurb-variety", count=len(book.kinds)))
    elif kind.rules:
        rule = rules_text(kind, say, brief=True)
        sentences.append(say("blurb-kind", kind=kind_title(kind, say), rule=rule))
    if len(levels) > 1:
        sentences.append(say("blurb-levels", first=say(levels[0]), last=say(levels[-1])))
    else:
        sentences.append(say(f"blurb-{levels[0]}"))
    return say.joined([*sentences, say("blurb")], "sentences")


def _is_fixed(book: Manuscript, key: str) -> bool:
    """A design's own words stand alone, and so do those for children."""
    return key in book.design.phrases or book.design.look.young

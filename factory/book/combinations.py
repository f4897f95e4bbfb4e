"""The table that every solver of cages keeps at hand: the sets of digits that make each sum."""

from collections import defaultdict
from itertools import combinations

from factory.book.chapter import Chapter
from factory.book.manuscript import Manuscript
from factory.book.typeset import Part
from factory.phrases.kinds import numbers_of
from factory.puzzle.rules.cages import CAGE
from factory.puzzle.variant import Variant

_MOST_CELLS = 5
_MOST_SETS = 6  # for four cells and more; a sum with more ways than this tells a solver little


def combinations_for(book: Manuscript, chapter: Chapter) -> Part | None:
    """The table, if this is the first chapter with cages."""
    caged = (one for one in book.stretches if _has_sums(one.kinds[0]))
    first = next(caged, None)
    if not first or not chapter.first <= first.first <= chapter.last:
        return None
    kind = first.kinds[0]
    return {
        "heading": book.say("combinations-heading"),
        "text": book.say("combinations", most=_MOST_SETS, **numbers_of(kind)),
        "tables": [
            (book.say("combinations-of", count=cells), sums_of(kind.size, cells))
            for cells in range(2, min(_MOST_CELLS + 1, kind.size))
        ],
    }


def _has_sums(kind: Variant) -> bool:
    return kind.has_cages or CAGE in kind.types.values()


def sums_of(size: int, cells: int) -> list[tuple[int, list[str]]]:
    """Each telling sum of so many different digits, with the sets that make it."""
    sets = defaultdict(list)
    for digits in combinations(range(1, size + 1), cells):
        sets[sum(digits)].append("".join(map(str, digits)))
    return [pair for pair in sorted(sets.items()) if cells < 4 or len(pair[1]) <= _MOST_SETS]

"""The sensible ways to break a title into lines. A template takes the one that sets largest.

The words that sell, which are Sudoku and the names of the book's rules, take lines of their own in
larger type:

       The          The Big Book of
     SUDOKU             KILLER
     Ladder             SUDOKU
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import Any

import budoux

Line = tuple[str, float]  # its words, and its size as a share of the largest line's

_MOST_LINES = 4
_MOST_WORDS = 16  # a longer title flows like any paragraph
_LESSER = 0.56  # the size of the words around the star
_SUDOKU = ("sudoku", "судоку", "数独", "ナンプレ")
_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
# No line should end on one of these, which belong to the word after them.
_LEADING = re.compile(
    r"(an?|the|of|for|and|to|in|with|from|my|der|die|das|für|und|mit|von|bis"
    r"|les?|la|des?|du|et|pour|à|el|los|las|del|y|para|con|&)\s*",
    re.IGNORECASE,
)


def settings_of(title: str, *, stars: Sequence[str] | None = None) -> list[dict[str, Any]]:
    """Each setting has its `lines`, and a `merit` by which its size is to be weighed.

    With `stars`, even none, those words and Sudoku are set larger than the rest.
    """
    names = [] if stars is None else [*_SUDOKU, *(word for one in stars for word in one.split())]
    pattern = "|".join(map(re.escape, names))
    is_star = re.compile(rf"({pattern})s?[!:,]?\s*" if names else "(?!)", re.IGNORECASE).fullmatch
    if "\n" in title:
        lines = [line.strip() for line in title.splitlines() if line.strip()]
        large = [line for line in lines if all(map(is_star, line.split()))]
        sized = [(line, _LESSER if large and line not in large else 1) for line in lines]
        return [{"lines": sized, "merit": 1}]
    words = _words(title)
    if len(words) > _MOST_WORDS:
        return []
    settings = []
    for count in range(1, min(len(words), _MOST_LINES) + 1):
        lines, awkward = _broken(words, count)
        settings.append(
            {"lines": [(line, 1) for line in lines], "merit": 0.85**count / max(awkward, 1)}
        )
    if unspaced := "|".join(re.escape(name) for name in names if _JAPANESE.search(name)):
        words = [part for one in words for part in re.split(f"({unspaced})", one) if part.strip()]
    if places := [place for place, word in enumerate(words) if is_star(word)]:
        span = slice(places[0], places[-1] + 1)
        for count in (1, 2):
            for rows in range(1, min(span.stop - span.start, _MOST_LINES - 1) + 1):
                settings.append({"lines": _around(words, span, rows, count), "merit": 0.85**count})
    return settings


def _around(words: list[str], stars: slice, rows: int, count: int) -> list[Line]:
    """The stars in so many rows. Only a side that is long takes a second line."""

    def lesser(side: list[str]) -> list[Line]:
        lines = min(len(side), count if width_of("".join(side)) > 14 else 1)
        return [(line, _LESSER) for line in _broken(side, lines)[0]] if side else []

    large = [(line, 1.0) for line in _broken(words[stars], rows)[0]]
    return [*lesser(words[: stars.start]), *large, *lesser(words[stars.stop :])]


def _broken(words: list[str], count: int) -> tuple[list[str], float]:
    """The evenest so many lines, with how awkward their breaks are; 1 is an ordinary break."""

    def setting(breaks: tuple[int, ...]) -> tuple[list[str], float]:
        lines = ["".join(words[start:end]).strip() for start, end in pairwise([0, *breaks, None])]
        awkward = 1.0
        for last, following in (words[place - 1 : place + 1] for place in breaks):
            if _LEADING.fullmatch(last) or following.strip().isdigit():
                awkward *= 1.5
            elif last.strip()[-1] in ":,、" or _LEADING.fullmatch(following):
                awkward *= 0.8
        return lines, awkward

    settings = map(setting, combinations(range(1, len(words)), count - 1))
    return min(settings, key=lambda one: max(map(width_of, one[0])) * one[1])


def _words(title: str) -> list[str]:
    """Each keeps the space after it. Japanese has no spaces, and breaks between phrases."""
    spaced = re.findall(r"[^ \u3000]+(?: [:!?\u2013\u2014-](?= |$))?[ \u3000]*", title)
    return [one for word in spaced for one in _phrases(word)]


def _phrases(word: str) -> list[str]:
    if not _JAPANESE.search(word):
        return [word]
    bare = word.rstrip()
    *phrases, last = _japanese().parse(bare)
    return [*phrases, last + word[len(bare) :]]


@cache
def _japanese() -> budoux.Parser:
    return budoux.load_default_japanese_parser()


def width_of(line: str) -> int:
    """In letters, of which a Japanese character takes two."""
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in line)

"""The words of the pages that hold no puzzles, as the templates take them."""

from collections.abc import Iterator

from factory.book.chapter import Chapter, numbered, rank
from factory.book.combinations import combinations_for
from factory.book.layout import Frame
from factory.book.manuscript import Manuscript
from factory.book.rules import rules_of
from factory.book.titles import settings_of
from factory.book.typeset import Part
from factory.phrases.kinds import ENGLISH, numbers_of
from factory.puzzle.scale import BEYOND_LADDER, TECHNIQUES


def title_page(book: Manuscript) -> Part:
    design, say = book.design, book.say
    subtitle = design.subtitle
    if subtitle is None:
        subtitle = book.level_range(book.levels)
        if len(book.levels) == 1:
            subtitle = say("subtitle-level", level=subtitle)
    return {
        "kind": "title",
        "title": (design.title, settings_of(design.title, stars=_selling_words(book))),
        "subtitle": (subtitle, settings_of(subtitle)),
        "series": design.series,
        "volume": say("volume", volume=design.volume) if design.volume else "",
        "author": design.author,
        "count": book.counted(book.count),
        "with-answers": say("with-answers"),
    }


def copyright_page(book: Manuscript) -> Part:
    design, say = book.design, book.say
    claimed = design.author or design.year
    lines = [
        say("copyright", year=design.year or "", author=design.author) if claimed else "",
        say("rights"),
        say("checked"),
        say("picture-credit") if book.has_shipped_pictures else "",
        say("isbn", isbn=design.isbn) if design.isbn else "",
    ]
    return {"kind": "copyright", "lines": [line for line in lines if line]}


def name_page(book: Manuscript) -> Part:
    return {"kind": "name", "words": book.say("belongs-to"), "age": book.say("age")}


def certificate(book: Manuscript) -> Part:
    keys = ("certificate", "certificate-for", "certificate-text", "date", "signed")
    return {"kind": "certificate", "words": [book.say(key) for key in keys]}


def openers(book: Manuscript, frame: Frame) -> Iterator[Part]:
    """A kind's example comes once, and so does the account of a technique."""
    say, explained = book.say, set[str]()
    shown = set() if book.is_variety and not book.design.look.young else {book.taught}
    for chapter in book.chapters:
        section = chapter.section
        needed = set() if book.is_variety and not section.topics else _needed(book, [chapter])
        new = _easiest_first(needed - explained.difference(section.topics), section.topics)
        earlier = ", ".join(map(say, _easiest_first(needed.difference(new))))
        explained |= needed
        rules = [
            rules_of(book, stretch, frame, example=stretch.kinds[0] not in shown)
            for stretch in chapter.by_kind()
            if stretch.kinds[0] not in shown or (stretch.kinds[0].rules and len(book.kinds) > 1)
        ]
        if len(chapter.kinds) == 1:  # whose name the heading has just given
            rules = [one | {"name": say("how-to-play")} for one in rules]
        shown.update(chapter.kinds)
        numbers, text = book.number_range(chapter.first, chapter.last), about(book, chapter)
        is_brief = book.is_variety or len(chapter.levels) > 1  # or every kind would say the same
        if is_brief and any(one["examples"] for one in rules) and not section.text:
            text = ""
            numbers += f" · {book.level_range(chapter.levels)}" * (len(chapter.levels) > 1)
        yield {
            "kind": "opener",
            **_heading(book.title_of(chapter)),
            "rank": rank(chapter.levels[-1]),
            "range": numbers,
            "text": text,
            "times": _times(book, chapter),
            "rules": rules,
            "combinations": combinations_for(book, chapter),
            **_techniques(book, new, earlier),
        }


def glossary(book: Manuscript) -> Part:
    """A variety book is read in any order, so its techniques stand together, after the rules."""
    return _techniques(book, _easiest_first(_needed(book, book.chapters * book.is_variety)))


def answers_opener(book: Manuscript) -> Part:
    return {
        "kind": "opener",
        **_heading(book.say("answers")),
        "rank": 0,
        "range": book.number_range(book.chapters[0].first, book.chapters[-1].last),
        "text": book.say("about-answers"),
        "times": "",
        "rules": [],
        "combinations": None,
        **_techniques(book, []),
    }


def about(book: Manuscript, chapter: Chapter) -> str:
    """The usual accounts of the levels speak of scanning for digits. Other rules have their own."""
    say, first, last = book.say, chapter.levels[0], chapter.levels[-1]
    if chapter.section.text:
        return chapter.section.text
    if all(kind.has_cages for kind in chapter.kinds):
        own = f"about-cages-{last}"
        key = own if first == last and own in say else "about-cages"
        return say(key, **numbers_of(chapter.kinds[0]))
    is_modern = any(kind.is_modern for kind in chapter.kinds)
    if is_modern and first == last and f"about-rule-{last}" in say:
        return say(f"about-rule-{last}")
    if first == last or book.design.look.young:
        return say(f"about-{last}")
    return say("about-levels", first=say(first), last=say(last))


def _needed(book: Manuscript, chapters: list[Chapter]) -> set[str]:
    """The techniques that these chapters' puzzles take. Children are told of none."""
    entries = [] if book.design.look.young else numbered(chapters)
    return {name for _, entry in entries for name in (*entry.techniques, entry.hardest)}


def _techniques(book: Manuscript, names: list[str], earlier: str = "") -> Part:
    say = book.say
    return {
        "techniques-heading": say("techniques-heading") if names else "",
        "techniques": [(say(name), say(f"about-{name}")) for name in names],
        "earlier": say("techniques-earlier", techniques=earlier) if earlier else "",
    }


def _selling_words(book: Manuscript) -> list[str]:
    """The names of the book's rules, which a title sets as large as the word Sudoku."""
    rules = dict.fromkeys(rule for kind in book.kinds for rule in kind.rules)
    return [
        name for rule in rules for name in (book.say(f"kind-{rule}"), ENGLISH(f"kind-{rule}"), rule)
    ]


def _heading(words: str) -> Part:
    return {"heading": words, "title": (words, settings_of(words))}


def _times(book: Manuscript, chapter: Chapter) -> str:
    targets = {minutes for minutes in map(book.target, chapter.entries) if minutes}
    if not book.timed or len(targets) < 2:
        return ""
    return book.say("time-range", first=min(targets), last=max(targets))


def _easiest_first(names: set[str], own: tuple[str, ...] = ()) -> list[str]:
    """But those that the section is about lead."""
    ladder = [name for name in [*TECHNIQUES, BEYOND_LADDER] if name in names]
    return sorted(ladder, key=lambda name: name not in own)

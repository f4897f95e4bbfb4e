"""The hints section: the key step of each hard puzzle, from the grader."""

import logging
from collections import defaultdict
from collections.abc import Sequence

from factory.book.boards import has_hint
from factory.book.chapter import Entry
from factory.book.manuscript import Manuscript
from factory.book.typeset import Part
from factory.grading.explain import explain_path
from factory.grading.wording.houses import houses_of
from factory.grading.wording.voice import Style, voice_for
from factory.phrases.phrasebook import LANGUAGES, Phrasebook
from factory.puzzle.rules.cages import CAGE
from factory.puzzle.scale import BEYOND_LADDER
from factory.puzzle.step import Claim, Step
from factory.puzzle.variant import BLANK, Variant

_LONGEST_REASON = 200  # characters; a longer proof is for a lesson, and no help as a hint
_MOST_PLACES = 4
_STAGES = ("early", "midway", "late")

_log = logging.getLogger("factory")


def hints_part(book: Manuscript) -> Part | None:
    if not book.design.hints:
        return None
    hard = [
        (number, entry, book.boards.words_for(chapter.section, entry.kind.size))
        for chapter in book.chapters
        for number, entry in enumerate(chapter.entries, chapter.first)
        if has_hint(book.design, entry.level)
    ]
    if not hard:
        _log.warning("the book has no hints, because none of its puzzles is hard or above")
        return None
    _log.info("Finding hints for %d puzzles.", len(hard))
    return {
        "kind": "hints",
        "heading": book.say("hints"),
        "head": book.say("hints"),
        "text": book.say("about-hints"),
        "items": [(number, *_hint(book, entry, symbols)) for number, entry, symbols in hard],
    }


def path_of(book: Manuscript, entry: Entry, symbols: Sequence[str]) -> list[Step]:
    """The steps of a solve, in the book's words for its cells and symbols."""
    language = book.design.language if book.design.language in LANGUAGES else "en"
    cell = _cell_form(book)
    return explain_path(entry.puzzle, entry.solution, language, symbols=symbols, cell=cell)


def empty_before(step: Step) -> int:
    before = step.facts.before
    entries = before.entries or before.puzzle.clues
    return sum(
        clue == entry == BLANK for clue, entry in zip(before.puzzle.clues, entries, strict=True)
    )


def reason_for(book: Manuscript, step: Step, longest: int) -> str:
    """The grader's own words, if it speaks the book's language and is brief enough."""
    return step.text if book.design.language in LANGUAGES and len(step.text) <= longest else ""


def told(
    book: Manuscript, effects: Sequence[Claim], empty: int, kind: Variant, symbols: Sequence[str]
) -> str:
    """When a step comes and what it does, or for symbols that have no names, where."""
    say = book.say
    if not symbols:
        cells = dict.fromkeys(_cell(say, kind, claim.cell) for claim in effects)
        return say("hint-look", empty=empty, cells=say.joined(cells, "commas"))
    clauses = []
    removals = defaultdict(list)
    for cell, digit, on in effects:
        if on:
            clauses.append(say("hint-place", cell=_cell(say, kind, cell), digit=symbols[digit - 1]))
        else:
            removals[symbols[digit - 1]].append(_cell(say, kind, cell))
    for symbol, names in removals.items():
        clauses.append(say("hint-remove", digit=symbol, cells=say.joined(names, "commas")))
    return say("hint", empty=empty, effect="; ".join(clauses))


def _hint(book: Manuscript, entry: Entry, symbols: Sequence[str]) -> tuple[str, str, str]:
    """The name of the hardest step, where to look for it, and the small print that tells more."""
    say, kind, path = book.say, entry.kind, path_of(book, entry, symbols)
    placed = {claim.cell for step in path for claim in step.facts.effects if claim.on}
    blanks = [cell for cell, clue in enumerate(entry.puzzle.clues) if clue == BLANK]
    if empty := [cell for cell in blanks if cell not in placed]:
        # The ladder gives out, so the hint gives a cell away.
        gift = Claim(empty[0], kind.symbols.index(entry.solution[empty[0]]) + 1, True)
        return say(BEYOND_LADDER), told(book, [gift], len(empty), kind, symbols), ""
    at, key = max(enumerate(path), key=lambda pair: pair[1].rating)
    name, left = say(key.technique), empty_before(key)
    if not symbols or book.design.language not in LANGUAGES:
        return name, told(book, key.facts.effects, left, kind, symbols), ""
    stage = _STAGES[len(_STAGES) * (len(blanks) - left) // len(blanks)]
    cell, digit, _ = next(claim for step in path[at:] for claim in step.facts.effects if claim.on)
    more = (
        reason_for(book, key, _LONGEST_REASON),
        say("hint-gift", cell=_cell(say, kind, cell), digit=symbols[digit - 1]),
    )
    nudge = say(f"hint-{stage}", place=_place_of(book, entry, key))
    return name, nudge, say.joined(filter(None, more), "sentences")


def _place_of(book: Manuscript, entry: Entry, step: Step) -> str:
    """The houses and cages of a step, if it has few, or else its first cells.

    Other constraints have no names, but a number outside can go by the line that it reads.
    """
    facts, puzzle = step.facts, entry.puzzle
    numbers = {
        frozenset(house.cells): number
        for number, house in reversed([*enumerate(houses_of(puzzle))])
        if number < len(puzzle.houses) or (puzzle.variant.has_cages and house.kind == CAGE.word)
    }
    named = [numbers.get(frozenset(house.cells)) for house in facts.houses]
    if len(named) > _MOST_PLACES:  # as when the rule of 45 adds up many cages
        named = [number for number in named if number in range(len(puzzle.houses))]
    if 0 < len(named) <= _MOST_PLACES and None not in named and not facts.links:
        voice = voice_for(puzzle, Style(book.design.language, cell=_cell_form(book)))
        return voice("area-of-houses", houses=[*dict.fromkeys(named)])
    cells = facts.cells[:_MOST_PLACES] or [facts.effects[0].cell]
    return book.say.joined(_cell(book.say, entry.kind, cell) for cell in cells)


def _cell_form(book: Manuscript) -> str:
    return book.say("cell", row="{row}", column="{column}")


def _cell(say: Phrasebook, kind: Variant, cell: int) -> str:
    row, column = kind.places[cell]
    return say("cell", row=row + 1, column=column + 1)

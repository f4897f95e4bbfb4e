"""Phrases into text, by one language's tables.

A table is a TOML file named after its language, in which each key has a phrase. A phrase has slots
in braces. A slot that holds a list is joined in the way named after its colon, as in `{cells:or}`,
or else with `and`. `{term}` and `{terms}` name the things that go in the cells. A sub-table, such
as `[kids]`, holds what one audience is told instead. `grammar.toml` has the joints and the terms.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from factory.errors import unknown

SHARED = Path(__file__).with_name("languages")
LANGUAGES = tuple(sorted(path.stem for path in SHARED.glob("*.toml")))

_SLOT = re.compile(r"\{(\w+)(?::([\w-]+))?\}")
_TERMS = {"term", "terms"}


class Phrase(NamedTuple):
    """A sentence, or a part of one, before it is put into any language.

    Each slot holds a value, a phrase, or a list of those. The phrases in a slot called
    `sentences` begin with a capital.
    """

    key: str
    slots: dict[str, Any]


def say(key: str, **slots: Any) -> Phrase:
    return Phrase(key, slots)


@cache
def kind_of(slot: str) -> str:
    """What a slot's values stand for: the last word of its name, in the singular."""
    return slot.rpartition("_")[2].removesuffix("s")


def slots_of(phrase: str) -> set[str]:
    return {slot for slot, _ in _SLOT.findall(phrase)} - _TERMS


@cache
def shipped_phrases(language: str, *folders: Path, audience: str = "") -> dict[str, str]:
    """What some folders hold in a language, which is nothing if it is not one of `LANGUAGES`."""
    tables = [_read(folder / f"{language}.toml") for folder in folders if language in LANGUAGES]
    tables += [table.get(audience, {}) for table in tables]
    return {key: one for table in tables for key, one in table.items() if isinstance(one, str)}


def check_replacements(replacements: dict[str, str], *folders: Path) -> dict[str, str]:
    """Refuse a user's phrase that has an unknown key, or a slot that nothing fills."""
    defaults = shipped_phrases("en", *folders)
    joints = {"", *(joint for one in LANGUAGES for joint in _grammar(one)["lists"])}
    for key, phrase in replacements.items():
        if key not in defaults:
            raise ValueError(unknown("phrase", key, defaults))
        for slot, joint in _SLOT.findall(phrase):
            if slot not in slots_of(defaults[key]) or joint not in joints:
                named = f"{slot}:{joint}" if joint else slot
                raise ValueError(
                    f"{key}: nothing fills {{{named}}}; the default is '{defaults[key]}'"
                )
    return replacements


class Phrasebook:
    """Call with a key, and the values for its slots, to get the words.

    What the language lacks is said in English, and noted in `missing`.
    """

    def __init__(
        self,
        language: str = "en",
        folders: Iterable[Path] = (SHARED,),
        *,
        audience: str = "",
        replacements: Mapping[str, str] | None = None,
        term: str = "digit",
    ) -> None:
        self.language, self._term = language, term
        self.missing: set[str] = set()
        self._grammar = language if language in LANGUAGES else "en"
        self._english = shipped_phrases("en", *folders, audience=audience)
        own = shipped_phrases(language, *folders, audience=audience)
        self._own = {**own, **replacements} if replacements else own

    def __contains__(self, key: str) -> bool:
        return key in self._english

    def __call__(self, key: str, /, **slots: Any) -> str:
        words = self._fill(Phrase(key, slots), opening=False)
        return re.sub(" +", " ", words).strip()  # an empty value leaves no gap

    def joined(self, members: Iterable[str], joint: str = "and") -> str:
        """A list, in one of the ways of `grammar.toml`."""
        members = list(members)
        return self._value(members, "", _grammar(self._grammar)["lists"][joint], False)

    def text(self, sentences: Iterable[Phrase]) -> str:
        """Sentences built of nested phrases, with capitals, and with `du` for `de le`."""
        grammar = _grammar(self._grammar)
        text = self._value(list(sentences), "sentence", grammar["lists"]["sentences"], True)
        if merged := grammar.get("contractions"):
            return _clashes(self._grammar).sub(lambda words: merged[words[0]], text)
        return text

    def _fill(self, phrase: Phrase, opening: bool) -> str:
        """At the *opening* of a sentence, a word gets a capital but a cell or a symbol does not."""
        text, (key, slots) = "", phrase
        template = self._own.get(key)
        if template is None:
            self.missing.add(key)
            template = self._english[key]
        for words, slot, kind, joints in _pieces(template, self._grammar, self._term):
            if words:
                text += words[0].upper() + words[1:] if opening else words
                opening = False
            if slot:
                text += self._value(slots[slot], kind, joints, opening)
                opening = False
        return text

    def _value(self, value: Any, kind: str, joints: list[str], opening: bool) -> str:
        if type(value) is not Phrase:
            value = self._named(value, kind)
        if type(value) is Phrase:
            return self._fill(value, opening or kind == "sentence")
        if type(value) is not list and type(value) is not tuple:
            return str(value)
        members = [
            self._value(member, kind, joints, opening and not place)
            for place, member in enumerate(value)
        ]
        if len(members) < 2:
            return "".join(members)
        return joints[0].join(members[:-1]) + joints[1] + members[-1]

    def _named(self, value: Any, kind: str) -> Any:
        """Where a subclass turns the number of a cell, say, into its name or a phrase."""
        return value


class _Piece(NamedTuple):
    """Fixed words, and the slot that follows them."""

    words: str
    slot: str
    kind: str
    joints: list[str]  # between the members of a list, and before the last


@cache
def _pieces(phrase: str, language: str, term: str) -> list[_Piece]:
    grammar = _grammar(language)
    for slot, word in grammar["terms"][term].items():
        phrase = phrase.replace(f"{{{slot}}}", word)
    parts, lists = [*_SLOT.split(phrase), "", ""], grammar["lists"]
    return [
        _Piece(words, slot, kind_of(slot), lists.get(joint, lists["and"]))
        for words, slot, joint in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


@cache
def _grammar(language: str) -> dict[str, Any]:
    return dict(_read(SHARED.with_name("grammar.toml"))[language])


@cache
def _clashes(language: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, _grammar(language)['contractions']))})\b")


@cache
def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))

"""A book's design: the keys that its file and the flags may set."""

import re
import unicodedata
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from factory.book.printers import GREY_SCREENS, PAPERS, PRINTERS, Printer, trim_size
from factory.book.targets import TARGET_MINUTES, check_table
from factory.book.themes import THEMES, Theme
from factory.drawing.style import SYMBOL_SETS
from factory.errors import unknown
from factory.phrases.phrasebook import SHARED, Phrasebook, check_replacements
from factory.puzzle.filters import Filters
from factory.puzzle.scale import LEVELS
from factory.puzzle.variant import CLASSIC, Variant
from factory.settings import Settings

MOST_PUZZLES = 5000  # more than the thickest paperback holds
ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # puzzles a page: (columns, rows)
ANSWER_ARRANGEMENTS = ARRANGEMENTS | {9: (3, 3), 12: (3, 4)}
PICTURE_SETS = ("animals", "fruit", "vehicles")  # the folders of picture_sets/
PHRASES = (SHARED, Path(__file__).with_name("languages"))
_BOOK_COUNT, _SHEET_COUNT = 200, 4
_PLAYER_SLOTS: list[list[str]] = [[], ["{puzzle}"], ["{number}"]]
_PICTURE_NAME = re.compile(r".+\.[a-z]{3,4}", re.IGNORECASE)


def _squeezed(word: Any) -> str:
    return "".join(str(word).lower().replace("\N{MULTIPLICATION SIGN}", "x").split())


def _one_of(kind: str, known: Collection[str]) -> BeforeValidator:
    def check(word: Any) -> str:
        name = _squeezed(word)
        if name not in known:
            raise ValueError(unknown(kind, word, known))
        return name

    return BeforeValidator(check)


def _printable(text: str) -> str:
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\t", " ").strip()
    for character in text:
        if character != "\n" and unicodedata.category(character) in ("Cc", "Cs"):
            raise ValueError(f"U+{ord(character):04X} is not a character that can be printed")
    return text


def _a_page_holds(things: str, offered: Collection[int]) -> AfterValidator:
    def check(number: int) -> int:
        if number not in offered:
            *others, last = map(str, offered)
            raise ValueError(f"a page holds {', '.join(others)} or {last} {things}, not {number}")
        return number

    return AfterValidator(check)


def _trim(word: Any) -> str:
    trim_size(name := _squeezed(word))
    return name


def is_picture(symbol: object) -> bool:
    return bool(_PICTURE_NAME.fullmatch(str(symbol)))


def _symbols(given: Any) -> str | tuple[str, ...]:
    if not isinstance(given, list | tuple):
        if _squeezed(given) not in (sets := [*SYMBOL_SETS, *PICTURE_SETS]):
            raise ValueError(unknown("set", given, sets) + ", or give a list")
        return _squeezed(given)
    symbols = tuple(_printable(str(symbol)) for symbol in given)
    for place, symbol in enumerate(symbols):
        if not is_picture(symbol) and not 1 <= len(symbol) <= 2:
            raise ValueError(f"'{symbol}' is neither one or two characters nor a picture's file")
        if symbol in symbols[:place]:
            raise ValueError(f"'{symbol}' is there twice")
    return symbols


def _phrases(replacements: dict[str, str]) -> dict[str, str]:
    return check_replacements(replacements, *PHRASES)


def _dots(dots: Any) -> bool | int:
    if not isinstance(dots, int) or not 0 <= dots <= len(LEVELS):
        raise ValueError(f"give true, false, or a number of dots up to {len(LEVELS)}, not {dots!r}")
    return dots


def _book_sized(count: int) -> int:
    if not 1 <= count <= MOST_PUZZLES:
        raise ValueError(f"a book holds from 1 to {MOST_PUZZLES:,} puzzles, not {count:,}")
    return count


Text = Annotated[str, AfterValidator(_printable)]
PerPage = Annotated[int, Field(strict=True), _a_page_holds("puzzles", ARRANGEMENTS)]
AnswersPerPage = Annotated[int, Field(strict=True), _a_page_holds("answers", ANSWER_ARRANGEMENTS)]
Symbols = Annotated[str | tuple[str, ...], BeforeValidator(_symbols)]
Count = Annotated[int, Field(strict=True), AfterValidator(_book_sized)]
Minutes = Annotated[int, Field(strict=True, ge=1, le=999)]


class Inherited(Filters):
    """The keys that a section takes from the book, unless it sets them itself."""

    per_page: PerPage | None = None
    symbols: Symbols = "digits"
    lesson: bool = False

    def inherited(self) -> dict[str, Any]:
        own = Inherited.model_fields.keys() - Filters.model_fields.keys()
        return self.given() | {key: getattr(self, key) for key in own}


class Section(Inherited):
    """A run of puzzles under one heading."""

    count: Count
    title: Text = ""
    text: Text = ""

    @property
    def topics(self) -> tuple[str, ...]:
        """The techniques that it is about."""
        return (*self.technique, *self.hardest, *self.only)


class OwnPage(Settings):
    """Pages of the user's: words and a picture for us to set, or a PDF to insert."""

    place: Annotated[Literal["front", "back"], _one_of("place", ("front", "back"))] = "front"
    title: Text = ""
    text: Text = ""
    image: Path | None = None
    pdf: Path | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.pdf and (self.text or self.image):
            raise ValueError("a pdf is inserted as it is; give text and image their own [[page]]")
        if not (self.title or self.text or self.image or self.pdf):
            raise ValueError("give a title, text, an image or a pdf")
        return self


class Fonts(Settings):
    """The user's folders of fonts, and the families to use from them."""

    folders: tuple[Path, ...] = ()
    text: str | None = None
    headings: str | None = None
    digits: str | None = None


class Design(Inherited):
    """A whole book. Its own filters apply to every section that does not set the same key."""

    title: Text = "Sudoku"
    subtitle: Text | None = None
    author: Text = ""
    series: Text = ""
    volume: Annotated[int, Field(strict=True, ge=1, le=999)] | None = None
    year: int | None = None
    isbn: Text = ""
    language: str = "en"
    theme: Annotated[str, _one_of("theme", THEMES)] = "classic"
    printer: Annotated[str, _one_of("printer", PRINTERS)] = "home"
    trim: Annotated[str, BeforeValidator(_trim)] | None = None
    paper: Annotated[str, _one_of("paper", PAPERS)] = "white"
    colour: bool | None = None
    spine: float | None = None
    cover_colour: str | None = None
    cover_image: Path | None = None
    cover_lettering: bool = True
    count: Count | None = None
    sort: Annotated[str, _one_of("sort", ("rating", "time"))] = "rating"
    answers_per_page: AnswersPerPage | None = None
    first_number: Annotated[int, Field(strict=True, ge=1, le=9999)] = 1
    targets: bool | None = None
    target_minutes: Annotated[dict[str, Minutes], AfterValidator(check_table)] = TARGET_MINUTES
    dots: Annotated[bool | int, BeforeValidator(_dots)] = True
    coordinates: bool | None = None
    shade_clues: bool = False
    footer: Text = ""
    large_print: bool = False
    sheet: bool = False
    hints: bool = False
    qr: bool = False
    player: str = "https://sudokuexchange.com/play/?s={puzzle}"
    fonts: Fonts = Fonts()
    phrases: Annotated[dict[str, Text], AfterValidator(_phrases)] = Field({})
    sections: tuple[Section, ...] = Field((), alias="section")
    pages: tuple[OwnPage, ...] = Field((), alias="page")

    @property
    def look(self) -> Theme:
        return THEMES[self.theme]

    @property
    def timed(self) -> bool:
        """Target times suit neither pupils nor the readers of large print."""
        is_unhurried = self.large_print or self.look.young or self.sheet
        return not is_unhurried if self.targets is None else self.targets

    @property
    def usual_count(self) -> int:
        """How many puzzles to take where neither `count` nor sections say: a sheet is one page."""
        return (self.per_page or _SHEET_COUNT) if self.sheet else _BOOK_COUNT

    @property
    def in_colour(self) -> bool:
        """By default only where it costs nothing."""
        free = self.rules.screen and self.trim_name not in GREY_SCREENS
        return free if self.colour is None else self.colour

    @property
    def picture_mode(self) -> str:
        """The inks of a picture in the interior, as Pillow names them."""
        return ("CMYK" if self.rules.pdfx else "RGB") if self.in_colour else "L"

    @property
    def stock(self) -> str:
        """What the pages are printed on, which settles the spine and their greatest number."""
        return "colour" if self.in_colour else self.paper

    @property
    def rules(self) -> Printer:
        return PRINTERS[self.printer]

    @property
    def trim_name(self) -> str:
        if self.trim:
            return self.trim
        if not self.rules.binding:
            return "ipad" if self.rules.screen else "letter"
        return "8.5x11" if self.large_print or self.look.young else "6x9"

    def has_code(self, kind: Variant) -> bool:
        """An address can spell out only a classic puzzle, but a site has a page for any."""
        return self.qr and (kind == CLASSIC or "{puzzle}" not in self.player)

    @cached_property
    def say(self) -> Phrasebook:
        return Phrasebook(self.language, PHRASES, audience=self.theme, replacements=self.phrases)

    @field_validator("title")
    @classmethod
    def _title_is_not_empty(cls, title: str) -> str:
        if not title:
            raise ValueError("a book needs a title")
        return title

    @field_validator("isbn", mode="before")
    @classmethod
    def _isbn_adds_up(cls, isbn: Any) -> str:
        """The digits of an ISBN, weighted 1, 3, 1, 3 and so on, add up to a multiple of ten."""
        digits = re.sub(r"[\s\N{HYPHEN}-\N{EM DASH}-]", "", str(isbn))
        if digits and not re.fullmatch(r"97[89][0-9]{10}", digits):
            raise ValueError(f"'{isbn}' is not 13 digits that start with 978 or 979")
        if sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits)) % 10:
            raise ValueError(f"the check digit of '{isbn}' is wrong; look for a typing mistake")
        return str(isbn)

    @field_validator("language")
    @classmethod
    def _language_is_a_code(cls, language: str) -> str:
        code = re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", language.lower())
        if not code:
            raise ValueError(f"'{language}' is not a language code such as 'en' or 'de'")
        return code[1]

    @field_validator("cover_colour")
    @classmethod
    def _colour_is_hexadecimal(cls, colour: str) -> str:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
            raise ValueError(f"'{colour}' is not a colour such as '#14365c'")
        return colour

    @field_validator("spine")
    @classmethod
    def _spine_is_in_inches(cls, spine: float) -> float:
        if not 0.02 <= spine <= 3:
            raise ValueError(f"{spine:g} is not the width of a spine in inches, such as 0.45")
        return spine

    @field_validator("player")
    @classmethod
    def _player_is_an_address(cls, player: str) -> str:
        slots = re.findall(r"\{.*?\}", player)
        if not re.fullmatch(r"https?://[!-~]{1,120}", player) or slots not in _PLAYER_SLOTS:
            raise ValueError(
                "give a web address of at most 120 ASCII characters: that of the book's site,"
                " or one with {puzzle} or {number} once in it"
            )
        return player

    @model_validator(mode="after")
    def _printer_can_make_it(self) -> Self:
        self.rules.check_trim(self.trim_name)
        if self.sheet and self.rules.binding:
            raise ValueError(f"sheet: {self.printer} prints books; set sheet = false")
        if self.colour and self.paper == "cream" and self.rules.binding:
            raise ValueError(f"paper: {self.printer} prints colour on white paper only")
        if not (self.cover_lettering or self.cover_image):
            raise ValueError("cover_lettering: a cover with no lettering needs a cover_image")
        if self.sections:
            _book_sized(self.count or sum(section.count for section in self.sections))
        return self

"""Languages, phrases and fonts."""

import re
import shutil

import pytest
from fontTools.ttLib import TTFont

from factory.book.design import PHRASES
from factory.book.fonts import bundled_fonts
from factory.drawing.typeset import FONTS
from factory.errors import FactoryError
from factory.grading.explain import explain_path
from factory.phrases.phrasebook import LANGUAGES, check_replacements
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.scale import BEYOND_LADDER, LEVELS, TECHNIQUES
from tests.book.readback import book_phrases, read_pages, squeezed


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_shipped_language_is_complete_and_can_be_printed(language):
    english, phrases = book_phrases(), book_phrases(language, "kids")
    assert book_phrases(language).keys() == english.keys() == phrases.keys()
    check_replacements(phrases, *PHRASES)
    for key, phrase in book_phrases(language).items():
        assert {*re.findall(r"{\w+", phrase)} == {*re.findall(r"{\w+", english[key])}, key
    face = "m-plus/Mplus1-Bold.otf" if language == "ja" else "inter/Inter-Bold.otf"
    letters = {*"".join([*phrases.values(), *book_phrases(language).values()])}
    assert {*map(ord, letters)} <= TTFont(FONTS / face).getBestCmap().keys()


@pytest.mark.parametrize("language", ["de", "ja"])
def test_a_hint_gives_its_reason_in_the_books_language(checked, rows, listed, caplog, language):
    pages = checked(count=1, level="hard", hints=True, language=language)
    row = rows[listed()[0]["puzzle"]]
    cell = book_phrases(language)["cell"]
    path = explain_path(Puzzle(row["puzzle"]), row["solution"], language, cell=cell)
    key = max(path, key=lambda step: step.rating)
    assert squeezed(key.text) in squeezed("".join(page.text for page in pages))
    assert "English" not in caplog.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_target_keeps_its_minutes_with_their_unit(language):
    assert "{minutes} " not in book_phrases(language)["target"]


def test_missing_phrases_are_listed(make, caplog):
    make(
        language="it", sheet=True, level="easy", phrases={"easy": "Facile", "answers": "Soluzioni"}
    )
    missing = caplog.text.strip().rpartition("[phrases]: ")[2].split(", ")
    assert {"name", "date"} <= {*missing} and not {"easy", "answers", "hints"} & {*missing}


@pytest.mark.parametrize(
    "settings", [{"title": "수 puzzles"}, {"author": "수"}, {"phrases": {"puzzle-on": "수{page}"}}]
)
def test_a_character_that_no_font_has_is_named(make, settings):
    with pytest.raises(FactoryError, match=r"'수' \(U\+C218"):
        make(**settings)


def test_every_level_and_technique_has_its_phrases():
    for name in [*LEVELS, *TECHNIQUES, BEYOND_LADDER]:
        assert {name, f"about-{name}"} <= book_phrases().keys()


def test_replacing_every_phrase_leaves_no_english(make, out):
    phrases = {
        key: " ".join(["Ж", *re.findall(r"\{\w+\}", phrase)])
        for key, phrase in book_phrases().items()
    }
    make(
        title="Ж",
        author="Ж",
        language="ru",
        phrases=phrases,
        printer="kdp",
        count=15,
        per_page=1,
        hints=True,
        qr=True,
    )
    pages = read_pages(out) + read_pages(out.with_suffix(".cover.pdf"))
    assert not re.findall("[A-Za-z]+", " ".join(page.text for page in pages))


def test_a_right_to_left_book_keeps_its_grids(checked):
    checked(title="סודוקו", language="he")


def test_a_script_without_italics_is_set_upright(checked):
    pages = checked(title="سودوكو", language="ar", level="easy")
    fonts = {letter.font for page in pages for letter in page.letters if letter.text in "سودوكو"}
    assert {font.partition("+")[2] or font for font in fonts} == {"DejaVuSans", "DejaVuSans-Bold"}


def test_own_fonts_are_used_and_embedded(checked, tmp_path):
    folder = tmp_path / "fonts"
    folder.mkdir()
    for name in ("STIXGeneral.ttf", "STIXGeneralBol.ttf"):
        shutil.copy(bundled_fonts() / name, folder)
    roles = dict.fromkeys(("text", "headings", "digits"), "stixgeneral")
    pages = checked(fonts={"folders": [folder], **roles})
    assert all("STIX" in letter.font for page in pages for letter in page.letters)


def test_digits_of_unequal_width_stay_in_their_cells(checked, tmp_path):
    for name in ("STIXGeneral.ttf", "STIXGeneralBol.ttf"):
        font = TTFont(bundled_fonts() / name)
        width, bearing = font["hmtx"]["one"]
        font["hmtx"]["one"] = (width - 100, bearing)
        font.save(tmp_path / name)
    checked(fonts={"folders": [tmp_path], "digits": "STIXGeneral"})


def test_font_mistakes_are_named(make, tmp_path):
    with pytest.raises(FactoryError, match="unknown font family 'Comic Sans'"):
        make(fonts={"text": "Comic Sans"})
    with pytest.raises(FactoryError, match="found no TrueType or OpenType font"):
        make(fonts={"folders": [tmp_path]})
    with pytest.raises(FactoryError, match="is not a folder"):
        make(fonts={"folders": [tmp_path / "absent"]})

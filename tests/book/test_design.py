"""Design files, and the flags that override them."""

import pytest

from factory.book.design_file import load_design
from factory.errors import FactoryError

TWO_SECTIONS = """
symmetry = "rotate180"
[[section]]
level = "easy"
count = 4
per_page = 4
[[section]]
level = "Hard"
symmetry = "none"
count = 2
"""


@pytest.fixture
def load(tmp_path):
    def load(text, **flags):
        (tmp_path / "design.toml").write_text(text, encoding="utf-8")
        return load_design(tmp_path / "design.toml", flags)

    return load


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "x"', "unknown key 'titel'; did you mean 'title'"),
        ('title = " "', "a book needs a title"),
        ('title = "a\\u0007"', "title: U.0007"),
        (
            'printer = "xerox"',
            "unknown printer 'xerox'; choose from home, screen, kdp, lulu, ingram",
        ),
        ('printer = "kdp"\ntrim = "9x12"', "kdp has no 9x12.* from 4x6 to 8.5x11.69"),
        ('printer = "lulu"\ntrim = "5x7"', "lulu has no 5x7; it offers pocket"),
        ('trim = "big"', "unknown trim 'big'"),
        ('theme = "kid"', "did you mean 'kids'"),
        ("spine = 12", "not the width of a spine in inches"),
        ("volume = 0", "volume"),
        ("dots = 7", "dots: give true, false, or a number"),
        ("answers_per_page = 5", "6, 9 or 12 answers"),
        ('symbols = ["a", "b", "a"]', "'a' is there twice"),
        ('symbols = ["apple"]', "neither one or two characters"),
        ('symbols = "shape"', "did you mean 'shapes'"),
        ("cover_lettering = false", "needs a cover_image"),
        ('[page]\ntitle = "x"', "two brackets"),
        ('[[page]]\nplace = "back"', "page 1: give a title"),
        ('[[page]]\npdf = "a.pdf"\ntext = "x"', "page 1: a pdf is inserted as it is"),
        ('printer = "kdp"\nsheet = true', "set sheet = false"),
        ("per_page = 3", "1, 2, 4 or 6"),
        ("count = 0", "count: a book holds from 1"),
        ("count = 1000000", "count: a book holds from 1"),
        ('isbn = "978-0-306-40615-8"', "check digit"),
        ('isbn = "12345"', "not 13 digits"),
        ('language = "German"', "not a language code"),
        ('cover_colour = "red"', "not a colour"),
        ('player = "https://example.org/{id}"', "or {number} once"),
        ('[phrases]\nanswer = "x"', "unknown phrase 'answer'; did you mean 'answers'"),
        ('[phrases]\ntarget = "{time}"', "nothing fills {time}"),
        ('[[section]]\nlevel = "easy"', "section 1: count"),
        ('[[section]]\ncount = 1\nlevel = "eazy"', "section 1: level: unknown level"),
        ("[section]\ncount = 1", "two brackets"),
        ("[[order]]\ncount = 1", "is a recipe"),
    ],
)
def test_mistakes_name_the_file_and_the_key(load, text, message):
    with pytest.raises(FactoryError, match=f"design.toml.*{message}"):
        load(text)


def test_sections_inherit_from_the_book_and_yield_to_flags(load):
    easy, hard = load(TWO_SECTIONS).sections
    assert (easy.symmetry, hard.symmetry, easy.per_page) == (("rotate180",), ("none",), 4)
    sections = load(TWO_SECTIONS, per_page=1, clues="30").sections
    assert {(section.per_page, section.clues) for section in sections} == {(1, ((30, 30),))}


def test_the_level_flag_keeps_its_own_sections(load):
    assert [section.count for section in load(TWO_SECTIONS, level="hard").sections] == [2]
    with pytest.raises(FactoryError, match="no section for level expert"):
        load(TWO_SECTIONS, level="expert")


@pytest.mark.parametrize(
    ("flags", "counts"),
    [
        ({"level": "hard"}, [2, 3]),
        ({"rating": "1.5-4.5"}, [2, 3, 5]),
        ({"technique": "x-wing"}, [2, 3, 5]),
        ({"level": "expert"}, [5]),
    ],
)
def test_flags_drop_the_sections_that_they_rule_out(load, flags, counts):
    workbook = "[[section]]\nrating = 3.2\ncount = 3\n[[section]]\nrating = 4.2\ncount = 5"
    assert [section.count for section in load(TWO_SECTIONS + workbook, **flags).sections] == counts


def test_a_kind_flag_keeps_the_sections_of_that_kind(load):
    sections = "[[section]]\nsize = 6\ncount = 1\n[[section]]\nsize = 9\ncount = 2\n"
    assert [(one.size, one.count) for one in load(sections, size="4, 6").sections] == [((6,), 1)]


def test_files_are_found_from_the_design(load, tmp_path):
    design = load('cover_image = "a.png"\nsymbols = ["b.png", "c"]\n[[page]]\npdf = "d.pdf"')
    assert (design.cover_image, design.pages[0].pdf) == (tmp_path / "a.png", tmp_path / "d.pdf")
    assert design.symbols == (str(tmp_path / "b.png"), "c")
    assert load('[fonts]\nfolders = ["type"]').fonts.folders == (tmp_path / "type",)


def test_the_default_trim_suits_the_printer(load):
    assert load("").trim_name == "letter"
    assert load('printer = "KDP"').trim_name == "6x9"
    assert load('printer = "lulu"', large_print=True).trim_name == "8.5x11"
    assert load('trim = "6 X 9"').trim_name == "6x9"

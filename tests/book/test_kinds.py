"""Books of other sizes and rules."""

from collections import Counter

import pypdfium2
import pytest
import zxingcpp

from factory import Puzzle, generate, make_book, solve
from factory.errors import FactoryError
from factory.phrases.kinds import kind_name, rules_text
from tests.book.readback import read_pages, squeezed
from tests.book.test_examples import check_moves


def test_each_kind_has_a_section_its_rules_and_its_own_number_a_page(checked, listed, mixed, out):
    pages = checked(folder=mixed, count=21, trim="letter")
    kinds = ["4x4", "6x6", "9x9", "12x12", "Diagonal", "Jigsaw", "Samurai"]
    contents = pages[2].text.replace("\N{MULTIPLICATION SIGN}", "x")
    assert sorted(kinds, key=lambda kind: contents.index(f"{kind} Puzzles")) == kinds
    firsts = listed()[::3]
    on_page = Counter(row["page"] for row in listed())
    assert [on_page[row["page"]] for row in firsts] == [3, 3, 2, 2, 2, 2, 1]
    assert "1 to 9" in pages[3].text and "A first move" in pages[3].text
    rules = ["1 to 4", "1 to 6", "8 9 A B C", "shaded diagonal", "heavy outline", "Five grids"]
    for row, rule in zip(firsts[:2] + firsts[3:], rules, strict=True):
        opener = pages[int(row["page"]) - 2]
        assert rule in opener.text and "How to play" in opener.text and opener.grids
    for row, rule in zip(firsts[4:], rules[3:], strict=True):
        assert rule in pages[int(row["page"]) - 1].text  # as on each page of its puzzles
        assert "so it takes" in pages[int(row["page"]) - 2].text
    assert ["Target" in pages[int(row["page"]) - 1].text for row in firsts] == [0, 0, 1, 0, 0, 0, 0]
    assert not any("No time limit" in page.text for page in pages)

    before = out.read_bytes()
    make_book(out=out, from_=out.with_suffix(".puzzles.csv"), trim="letter")
    assert out.read_bytes() == before


@pytest.fixture(scope="module")
def modern(tmp_path_factory):
    names = ("anti-knight", "thermo", "kropki", "quadruple", "sandwich", "little-killer")
    recipe = {"order": [{"variant": name, "level": "easy", "count": 2} for name in names]}
    folder = tmp_path_factory.mktemp("modern") / "data"
    return generate(recipe, out=folder, seed=5, workers=1, progress=False).folder


def test_modern_rules_are_taught_named_on_each_page_and_kept_inside_the_margins(
    checked, listed, modern
):
    pages = checked(folder=modern, count=12, printer="kdp", per_page=1, theme="modern")
    for place, row in enumerate(listed()):
        puzzle, page = Puzzle(row), pages[int(row["page"]) - 1]
        rule = squeezed(rules_text(puzzle.variant, brief=True))
        assert squeezed(kind_name(puzzle.variant)) + rule in squeezed(page.text)
        if row["variant"] in ("sandwich", "little-killer"):
            assert all(str(one.number) in page.grids[0].caption for one in puzzle.layout.drawn)
        check_moves(puzzle, solve(puzzle))
        if place % 2 == 0:
            opener = squeezed("".join(one.text for one in pages[int(row["page"]) - 3 :][:2]))
            assert rule in opener and "soittakes" in opener and "Wheretostart" in opener


def test_hints_and_lessons_serve_modern_rules(make, out, tmp_path):
    orders = [{"variant": name, "level": "hard", "count": 2} for name in ("arrow", "sandwich")]
    generate({"order": orders}, out=tmp_path / "hard", seed=5, workers=1, progress=False)
    make(folder=tmp_path / "hard", count=4, hints=True, lesson=True)
    text = " ".join(page.text for page in read_pages(out))
    assert text.count("Still stuck?") == 4 and text.count("Lesson:") == 2


def test_a_rule_about_numbers_takes_no_pictures(make, modern):
    with pytest.raises(FactoryError, match="symbols: the rules of 9x9 thermo are about numbers"):
        make(folder=modern, variant="thermo", count=2, symbols="animals")
    make(folder=modern, variant="anti-knight", count=1, symbols="animals", sheet=True)


def test_a_section_may_mix_kinds(checked, listed, mixed, caplog):
    pages = checked(folder=mixed, section=[{"variant": "x, samurai", "count": 6}], per_page=4)
    assert [len(pages[int(row["page"]) - 1].grids) for row in listed()] == [3, 3, 3, 1, 1, 1]
    assert "samurai puzzles go 1 to a page" in caplog.text


def test_a_kind_too_large_for_the_page_is_refused(make, mixed):
    with pytest.raises(FactoryError, match="samurai puzzle does not fit on pocket"):
        make(folder=mixed, variant="samurai", count=1, trim="pocket")


@pytest.mark.parametrize("player", ["site", "site/", "site/index.html", "site/{number}.html"])
def test_a_code_for_the_books_own_site_leads_to_a_puzzle_of_any_kind(
    make, mixed, out, listed, caplog, player
):
    address = f"https://example.org/{player}"
    make(folder=mixed, variant="x", count=1, first_number=7, qr=True, player=address)
    with pypdfium2.PdfDocument(out) as document:
        picture = document[int(listed()[0]["page"]) - 1].render(scale=3).to_pil()
    (code,) = zxingcpp.read_barcodes(picture)
    assert code.text == "https://example.org/site/7.html" and "QR" not in caplog.text

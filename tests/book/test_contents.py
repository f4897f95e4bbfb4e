"""What a book says."""

import re

import pypdfium2
import pytest
import zxingcpp

from factory import explain
from factory.book.rules import CELL, CIRCLED, DIGIT, FIRST_MOVE
from factory.errors import FactoryError
from factory.puzzle.scale import BEYOND_LADDER, LEVELS
from tests.book.readback import book_phrases, read_list, squeezed

PHRASES = book_phrases()


def test_parts_come_in_order_and_the_contents_finds_them(checked):
    pages = checked(
        printer="kdp", count=30, hints=True, author="A. Setter", year=2027, isbn="978-0-306-40615-7"
    )
    assert "30 puzzles with answers" in pages[0].text
    assert "© 2027 A. Setter" in pages[1].text and "ISBN 978-0-306-40615-7" in pages[1].text
    entries = re.findall(
        r"([A-Z][a-z ]+?) (?:Puzzles \d+.\d+ )?(\d+)\b", pages[2].text.removeprefix("Contents")
    )
    assert [name for name, _ in entries] == [
        "How to play",
        "Easy",
        "Medium",
        "Hard",
        "Hints",
        "Answers",
    ]
    for name, page in entries:
        assert pages[int(page) - 1].text.startswith(name)
        if name.lower() in LEVELS:
            assert int(page) % 2 == 1
            assert PHRASES[f"about-{name.lower()}"] in pages[int(page) - 1].text


def test_puzzles_ramp_up_and_show_their_times(checked, rows, out):
    pages = checked(count=30)
    printed = [rows[row["puzzle"]] for row in read_list(out.with_suffix(".puzzles.csv"))]
    ramp = [(row["rating"], row["minutes"]) for row in printed]
    assert ramp == sorted(ramp)
    targets = [int(time) for page in pages for time in re.findall(r"Target (\d+) min", page.text)]
    assert targets == sorted(targets) and len(targets) == 30
    assert targets[:10] == pytest.approx([row["minutes"] for row in printed[:10]], abs=1)


def test_a_book_of_one_puzzle_has_no_contents(checked):
    pages = checked(count=1)
    assert "1 puzzle with answers" in pages[0].text
    assert not any("Contents" in page.text for page in pages)


def test_an_opener_explains_every_technique_that_its_puzzles_need(checked, rows, listed):
    pages = checked(level="hard", count=12)
    opener = squeezed("".join(page.text for page in pages[3 : int(listed()[0]["page"]) - 1]))
    needed = {name for row in listed() for name in rows[row["puzzle"]]["techniques"]}
    explained = {key[6:] for key, text in PHRASES.items() if squeezed(text) in opener}
    assert len(needed) > 6 and explained >= needed and "naked-quad" not in explained


def test_an_openers_techniques_stay_together_under_their_heading(checked):
    pages = checked(
        level="hard", count=4, large_print=True, section=[{"count": 4, "text": "Go on. " * 150}]
    )
    (page,) = [page for page in pages if "What to look for" in page.text]
    assert page.text.startswith("What to look for") and "Hidden single" in page.text


def test_a_sheet_names_its_sections_and_its_author(checked, caplog):
    sections = [{"level": "easy", "count": 6, "title": "Warm up", "text": "Go on"}]
    pages = checked(sheet=True, title="Monday", author="Mrs Ito", section=sections, per_page=6)
    assert [len(page.grids) for page in pages] == [6, 0, 6] and not pages.pop(1).boxes
    assert [page.text[:16] for page in pages] == [
        "Monday \N{EN DASH} Warm up",
        "Monday \N{EN DASH} Answers",
    ]
    assert all("Mrs Ito" in page.text for page in pages)
    assert "a sheet has no place for a section's text" in caplog.text


def test_the_page_switches(checked, listed):
    switches = {"first_number": 201, "answers_per_page": 2, "targets": False, "footer": "a.org"}
    pages = checked(count=4, level="easy", coordinates=True, shade_clues=True, **switches)
    assert [row["number"] for row in listed()] == ["201", "202", "203", "204"]
    puzzles, answers = (pages[int(listed()[0][key]) - 1] for key in ("page", "answer_page"))
    assert len(answers.grids) == 2 and "a.org" in puzzles.text and "a.org" in answers.text
    assert not any("Target" in page.text for page in pages)
    assert "123456789" in puzzles.grids[0].caption.replace("|", "")
    assert sum(shape.colours == [(204, 204, 204, 255)] for shape in puzzles.shapes) == 2


@pytest.mark.parametrize(
    ("settings", "filled", "empty"),
    [({}, 3, 0), ({"dots": 5}, 3, 2), ({"dots": False}, 0, 0), ({"level": "hard"}, 0, 0)],
)
def test_the_dots_end_with_the_hardest_level(checked, listed, settings, filled, empty):
    page = checked(count=3, per_page=1, **settings)[int(listed()[-1]["page"]) - 1]
    dots = [len(one.colours) for one in page.shapes if one.box.right - one.box.left < 12]
    assert dots == [2] * filled + [1] * empty


def test_a_childrens_book_has_a_name_page_and_a_certificate_to_cut_out(checked):
    pages = checked(theme="kids", printer="kdp", level="easy", count=16)
    texts = [page.text for page in pages]
    assert "This book belongs to" in texts[2]
    (place,) = [place for place, text in enumerate(texts) if "This certificate is for" in text]
    assert place % 2 == 0 and not pages[place + 1].boxes
    assert not re.search("Target|candidate|Hidden single", " ".join(texts))


def test_the_worked_move_is_sound():
    clues = FIRST_MOVE.clues
    assert {clues[cell] for cell in CIRCLED} == {str(DIGIT)}
    seen = {
        cell for house in FIRST_MOVE.houses if {*house.cells} & {*CIRCLED} for cell in house.cells
    }
    box = FIRST_MOVE.houses[0].cells
    assert [cell for cell in box if clues[cell] == "." and cell not in seen] == [CELL]
    assert f"r2c2={DIGIT}" in [step.effect for step in explain(clues)]


def test_hints_give_the_hardest_step_of_hard_puzzles(checked, rows, listed):
    pages = checked(count=9, hints=True)
    text = squeezed(" ".join(page.text for page in pages))
    assert text.count("Stillstuck?") == 3
    for one in listed()[6:]:
        row, path = rows[one["puzzle"]], explain(one["puzzle"])
        key = next(step for step in path if step.rating == row["rating"])
        name = squeezed(PHRASES[row["hardest"]])
        found = re.search(
            rf"{one['number']}{name}\w+,lookat(.*?)\.(.*?)Stillstuck\?Put(.)inr(.)c(.)", text
        )
        place, reason, digit, down, across = found.groups()
        assert squeezed(key.houses[0]) in place and reason in ("", squeezed(key.text))
        cell = 9 * int(down) + int(across) - 10
        assert (one["puzzle"][cell], row["solution"][cell]) == (".", digit)
    captions = [pages[int(one["page"]) - 1].grids[0].caption.replace("|", "") for one in listed()]
    assert ["123456789" in caption for caption in captions] == [False] * 6 + [True] * 3


def test_a_lesson_shows_a_real_step_with_its_pencil_marks(checked, listed):
    pages = checked(section=[{"technique": "pointing", "count": 2, "lesson": True}])
    (page,) = [page for page in pages if page.text.startswith("Lesson: Pointing")]
    number, empty = map(int, re.search(r"From puzzle (\d), when (\d+) cells", page.text).groups())
    path = explain(listed()[number - 1]["puzzle"])
    (step,) = [step for step in path if squeezed(step.text) in squeezed(page.text)]
    marks = sum(map(len, step.facts.before.candidates))
    assert step.technique == "pointing" and len(page.grids[0].letters) == 81 - empty + marks


def test_a_lesson_too_small_to_read_is_refused(make):
    with pytest.raises(FactoryError, match="lesson: the pencil marks"):
        make(level="hard", lesson=True, trim="6x9", large_print=True)


def test_a_puzzle_beyond_the_ladder_comes_last_with_no_target(checked, altered, out):
    folder = altered(rating=None, minutes=None, level="extreme", hardest=BEYOND_LADDER)
    text = " ".join(page.text for page in checked(folder=folder, count=8))
    assert read_list(out.with_suffix(".puzzles.csv"))[-1]["level"] == "extreme"
    assert text.count("No time limit") == 1 and "Nested chains" in text


def test_where_the_ladder_gives_out_the_hint_gives_a_cell(checked, rows, out, monkeypatch):
    monkeypatch.setattr("factory.book.hints.explain_path", lambda *_, **__: [])
    text = " ".join(page.text for page in checked(count=1, level="hard", hints=True))
    row = rows[read_list(out.with_suffix(".puzzles.csv"))[0]["puzzle"]]
    cell = row["puzzle"].index(".")
    given = f"r{cell // 9 + 1}c{cell % 9 + 1} is {row['solution'][cell]}"
    assert f"Nested chains When {81 - row['clues']} cells are still empty, {given}." in text


@pytest.mark.parametrize("per_page", [1, 2, 4])
def test_qr_codes_hold_their_puzzles(checked, out, per_page):
    checked(
        qr=True,
        count=4,
        level="easy",
        per_page=per_page,
        player="https://example.org/{puzzle}/play",
    )
    listed = read_list(out.with_suffix(".puzzles.csv"))
    with pypdfium2.PdfDocument(out) as document:
        for page in {row["page"] for row in listed}:
            picture = document[int(page) - 1].render(scale=3).to_pil()
            assert {code.text for code in zxingcpp.read_barcodes(picture)} == {
                f"https://example.org/{row['puzzle'].replace('.', '0')}/play"
                for row in listed
                if row["page"] == page
            }

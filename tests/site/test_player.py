"""The site as a reader meets it, in Chromium."""

import io
import threading
from datetime import UTC, datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pdfplumber
import pytest
from playwright.sync_api import expect

from factory import explain
from factory.phrases.phrasebook import LANGUAGES, shipped_phrases
from factory.site.folder import write_site
from factory.site.pages import PHRASES, Heading, site_files
from tests.site.puzzles import page_of

KINDS = ["classic", "killer", "thermo"]
CELLS = "[role=gridcell]"
MIDDLES = """all => all.map(one => one.getBoundingClientRect())
                       .map(box => [box.x + box.width / 2, box.y + box.height / 2])"""
# Presses the hint's own button until the puzzle is solved, and returns all that it was told.
FOLLOW_HINTS = """async () => {
  const told = [], hint = document.getElementById("hint");
  while (!hint.disabled && told.length < 2000) {
    await hint.onclick();
    told.push(document.getElementById("hint-text").textContent);
  }
  return told;
}"""


def grid_of(tab):
    """The grid as a screen reader hears it."""
    labels = tab.locator(CELLS).evaluate_all("all => all.map(one => one.ariaLabel)")
    return "".join(word if len(word := one.split(", ")[2]) == 1 else "." for one in labels)


def marked(tab):
    states = tab.locator(CELLS).evaluate_all("all => all.map(one => one.ariaInvalid)")
    return [cell for cell, state in enumerate(states) if state == "true"]


def blanks(page):
    return [cell for cell, clue in enumerate(page.puzzle.clues) if clue == "."]


def enter(tab, screen, digits):
    """By touch alone on a phone, and by mouse and keyboard on a desktop."""
    cells, keys = (tab.locator(some).evaluate_all(MIDDLES) for some in (CELLS, "#pad button"))
    for cell, digit in digits.items():
        if screen == "phone":
            tab.touchscreen.tap(*cells[cell])
            tab.touchscreen.tap(*keys[int(digit) - 1])
        else:
            tab.mouse.click(*cells[cell])
            tab.keyboard.press(str(digit))


@pytest.mark.parametrize("screen", ["phone", "desktop"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_is_played_to_the_end_across_a_reload(visit, site, kind, screen):
    page = page_of(kind)
    tab, cells = visit(site / "index.html", screen), blanks(page)
    link = tab.locator(f"a[href='{page.address}']")
    link.click()
    expect(tab.locator(CELLS)).to_have_count(81)
    assert grid_of(tab) == page.puzzle.clues
    enter(tab, screen, {cell: page.solution[cell] for cell in cells[::2]})
    half = grid_of(tab)
    assert half.count(".") == len(cells[1::2])
    tab.reload()
    assert grid_of(tab) == half
    tab.go_back()
    expect(link).to_have_class("begun")
    tab.go_forward()
    enter(tab, screen, {cell: page.solution[cell] for cell in cells[1::2]})
    expect(tab.locator("#outcome")).to_contain_text("Solved in")
    assert grid_of(tab) == page.solution
    assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]
    tab.get_by_label("All puzzles").click()
    expect(link).to_have_class("solved")


@pytest.mark.parametrize("screen", ["phone", "desktop"])
@pytest.mark.parametrize("kind", KINDS)
def test_hints_alone_lead_to_the_solution(visit, site, kind, screen):
    page = page_of(kind)
    tab = visit(site / page.address, screen)
    told = tab.evaluate(FOLLOW_HINTS)
    assert grid_of(tab) == page.solution
    assert all(nudge.endswith("look at the shaded cells.") for nudge in told[::3])
    path, shown = [step.text for step in explain(page.puzzle)], told[1::3]
    assert shown == [text for text in path if text in shown]
    assert len(shown) > max(len(blanks(page)), 0.9 * len(path))


def test_a_mistake_comes_before_a_nudge_and_a_nudge_before_the_step(visit, site):
    page = page_of("classic")
    tab, first = visit(site / page.address), explain(page.puzzle)[0]
    enter(tab, "desktop", {1: 4})
    tab.click("#hint")
    expect(tab.locator("#hint-text")).to_contain_text("is wrong")
    assert marked(tab) == [1]
    tab.click("#advance")
    tab.keyboard.press("?")
    expect(tab.locator("#hint-text")).to_contain_text("Hidden single")
    assert (grid_of(tab), tab.locator("#over *").count()) == (page.puzzle.clues, 0)
    tab.click("#advance")
    expect(tab.locator("#hint-text")).to_have_text(first.text)
    expect(tab.locator("#over text")).to_have_text(first.effect[-1])


def test_full_notes_that_have_lost_a_digit_are_a_mistake(visit, site):
    page = page_of("small")
    tab, (lost, *others) = visit(site / page.address), blanks(page)
    tab.click("#notes")
    enter(tab, "desktop", {lost: int(page.solution[lost]) % 6 + 1})
    tab.click("#hint")
    expect(tab.locator("#hint-text")).to_contain_text("Hidden single")
    enter(tab, "desktop", {cell: page.solution[cell] for cell in others})
    tab.click("#hint")
    expect(tab.locator("#hint-text")).to_contain_text("have lost")
    assert marked(tab) == [lost]


def test_beyond_the_end_of_its_path_a_hint_gives_a_cell_away(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("factory.site.hints.explain_path", lambda *_: [])
    write_site(tmp_path, [page := page_of("small")], Heading())
    tab = visit(tmp_path / page.address)
    assert "given away" in tab.evaluate(FOLLOW_HINTS)[0]
    assert grid_of(tab) == page.solution


def test_notes_undo_and_redo_by_keyboard(visit, site):
    tab = visit(site / page_of("classic").address)

    def press(*keys):
        for key in keys:
            tab.keyboard.press(key)
        return [tab.locator(CELLS).nth(cell).get_attribute("aria-label") for cell in (1, 2)]

    noted = press("ArrowDown", "9", "ArrowRight", "Shift+Digit2", " ", "7", " ", "ArrowRight")
    assert noted == ["Row 1, column 2, Notes 2 7", "Row 1, column 3, empty"]
    assert grid_of(tab)[0] == "4"
    placed = press("7")
    assert placed == ["Row 1, column 2, Notes 2", "Row 1, column 3, 7"]
    assert press("Control+z") == noted
    tab.reload()
    assert press("Control+y") == placed
    assert press("ArrowDown", "ArrowRight", "Backspace")[0] == "Row 1, column 2, empty"


@pytest.mark.parametrize(
    ("kind", "digits", "clashing"),
    [
        ("classic", {1: 4}, [0, 1, 46]),
        ("killer", {2: 3, 3: 5, 80: 3}, [2, 3]),
        ("killer", {2: 7}, [2]),
        ("thermo", {26: 7, 64: 3}, [26]),
        ("thermo", {12: 4, 20: 5}, [12, 20]),
    ],
)
def test_clashes_are_shown_to_those_who_ask(visit, site, kind, digits, clashing):
    tab = visit(site / page_of(kind).address)
    enter(tab, "desktop", digits)
    assert marked(tab) == []
    tab.click("#clashes")
    assert marked(tab) == clashing


@pytest.mark.parametrize("kind", ["sixteen", "samurai"])
def test_a_large_grid_zooms_to_a_fingers_size(visit, site, kind):
    page = page_of(kind)
    tab, cell = visit(site / page.address, "phone"), blanks(page)[-1]
    target = tab.locator(CELLS).nth(cell)
    target.tap()
    assert target.bounding_box()["width"] > 40
    for seen in (target, tab.locator("#pad"), tab.locator("#notes")):
        expect(seen).to_be_in_viewport(ratio=0.99)
    tab.locator("#pad").get_by_text(page.solution[cell]).tap()
    assert grid_of(tab)[cell] == page.solution[cell]


def test_the_clock_and_the_colours_are_kept(visit, site):
    tab = visit(site / page_of("small").address, now=datetime(2027, 1, 1), color_scheme="dark")
    expect(tab.locator("html")).to_have_class("dark")
    tab.click("#theme")
    tab.clock.pause_at(datetime(2027, 1, 1, 0, 1))
    tab.clock.run_for(70_000)
    tab.reload()
    assert tab.inner_text("#clock").startswith("1:1")
    expect(tab.locator("html")).to_have_class("")


def test_a_printout_is_one_page_with_the_rules_and_no_buttons(visit, site):
    tab = visit(site / page_of("samurai").address, color_scheme="dark")
    with pdfplumber.open(io.BytesIO(tab.pdf())) as pdf:
        (sheet,) = pdf.pages
        assert "Five grids overlap" in " ".join(sheet.extract_text().split())
        assert "Undo" not in sheet.extract_text()
        assert max(max(one["non_stroking_color"]) for one in sheet.chars) < 0.5


def test_a_day_is_offered_from_the_readers_own_midnight(visit, tmp_path):
    days = ["2027-01-31", "2027-02-01", "2027-02-02"]
    write_site(tmp_path, [page_of("small")._replace(name=day) for day in days], Heading())
    moment = datetime(2027, 1, 31, 20, tzinfo=UTC)
    for zone, come in (("America/New_York", 1), ("Asia/Tokyo", 2)):
        tab = visit(tmp_path / "index.html", now=moment, timezone_id=zone)
        expect(tab.locator(".days a:visible")).to_have_count(come)
        expect(tab.locator("#today")).to_contain_text("Today")
        tab.goto((tmp_path / f"{days[come]}.html").as_uri())
        expect(tab.locator("#not-yet")).to_be_visible()
        expect(tab.locator("#board")).to_be_hidden()
        tab.goto((tmp_path / "index.html").as_uri() + "#today", wait_until="commit")
        tab.wait_for_url(f"**/{days[come - 1]}.html")
        expect(tab.locator("#board")).to_be_visible()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_title_stays_text_in_every_language(visit, tmp_path, language):
    title, page = '</title><img src=x> & "$name" {time} 数独', page_of("small")
    write_site(tmp_path, [page], Heading(title, language))
    tab = visit(tmp_path / "index.html")
    assert (tab.title(), tab.inner_text("h1")) == (title, title)
    tab.click(".list a")
    tab.click("#hint")
    tab.click("#advance")
    expect(tab.locator("#hint-text")).to_have_text(explain(page.puzzle, language=language)[0].text)
    assert tab.title().endswith(title)
    assert tab.inner_text("#undo") == shipped_phrases(language, PHRASES)["undo"]


@pytest.fixture
def served(tmp_path):
    """The address at which `tmp_path` is served, and the paths that have been asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path.split("?")[0].lstrip("/"))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_a_large_site_opens_with_little_to_load(visit, served, tmp_path, monkeypatch):
    (address, asked), page = served, page_of("killer")._replace(name="1")
    write_site(tmp_path, [page], Heading())
    monkeypatch.setattr("factory.site.pages._puzzle_files", lambda *_, **__: [])
    pages = [page_of("classic")._replace(name=str(number)) for number in range(1, 2501)]
    (tmp_path / "index.html").write_bytes(
        dict(site_files(pages, Heading(), workers=1))["index.html"]
    )
    tab = visit(f"{address}/index.html", "phone")
    expect(tab.locator(".list a")).to_have_count(2500)
    tab.get_by_role("navigation").get_by_text("Hard").click()
    expect(tab.locator("h3:target")).to_have_text("Hard")
    tab.click(".list a >> nth=0")
    expect(tab.locator(CELLS)).to_have_count(81)
    assert set(asked) == {"index.html", "1.html", "site.js", "site.css"}
    assert sum((tmp_path / name).stat().st_size for name in asked) < 500_000


def test_a_puzzle_plays_in_a_frame_that_has_no_storage(visit, served, tmp_path):
    write_site(tmp_path, [page := page_of("small")], Heading())
    frame = f'<iframe sandbox="allow-scripts" src="{page.address}" width=400 height=720></iframe>'
    (tmp_path / "paper.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    inner = visit(f"{served[0]}/paper.html").frames[1]
    inner.evaluate(FOLLOW_HINTS)
    assert grid_of(inner) == page.solution
    expect(inner.get_by_label("All puzzles")).to_be_hidden()

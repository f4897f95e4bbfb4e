"""A site is a publication: which puzzles it takes, and what becomes of them when it is rebuilt."""

import csv
import json
import re
import shutil
from collections import Counter

import pytest
from typer.testing import CliRunner

from factory import FactoryError, make_dailies, make_site, publications
from factory.cli.app import app
from tests.site.puzzles import page_of

EASY = {"level": "easy"}


@pytest.fixture(autouse=True)
def no_hints(monkeypatch):
    """They take most of the time, and are tested in the browser."""
    monkeypatch.setattr("factory.site.hints.explain_path", lambda *_: [])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site"


def rows_of(listing):
    with listing.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def shown(folder):
    """The clues on each page that the front page links to."""
    front = (folder / "index.html").read_text("utf-8")
    found = {}
    for name in re.findall(r'href="([\d-]+)\.html"', front):
        page = (folder / f"{name}.html").read_text("utf-8")
        data = json.loads(re.search(r'json">(.*)</script>', page)[1])
        found[name] = "".join(str(clue or ".") for clue in data["clues"])
    assert {path.stem for path in folder.glob("hints/*")} == found.keys()
    return found


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def held(data):
    found = publications(data)["publications"]
    return [(one["kind"], one["puzzles"], one["reserved"]) for one in found]


@pytest.fixture
def book(data, tmp_path):
    """The list and the design of a second volume, which the dataset has no record of."""
    make_site(data, out=tmp_path / "draft", count=3, reuse=True)
    text = (tmp_path / "draft/site.csv").read_text()
    listing = tmp_path / "book.puzzles.csv"
    listing.write_text(re.sub(r"(?m)^(\d),", r"10\1,", text))
    (tmp_path / "book.design.toml").write_text('title = "Band 2"\nlanguage = "de"\n')
    return listing


def test_the_command_spreads_its_puzzles_over_the_levels_and_records_them(data, out):
    words = ["site", str(data), "--out", str(out), "--count", "6", "--level", "hard,easy"]
    assert CliRunner().invoke(app, words).stdout == f"{out / 'index.html'}: 6 puzzles\n"
    rows = rows_of(out / "site.csv")
    assert [row["level"] for row in rows] == ["easy"] * 3 + ["hard"] * 3
    assert shown(out) == {row["number"]: row["puzzle"] for row in rows}
    assert held(data) == [("site", 6, 0)]


def test_another_publication_takes_other_puzzles_unless_it_reuses(data, out, tmp_path):
    make_site(data, out=out, count=30, **EASY)
    assert make_site(data, out=tmp_path / "rest", **EASY).puzzles == 10
    assert not {*shown(out).values()} & {*shown(tmp_path / "rest").values()}
    with pytest.raises(FactoryError, match="too few puzzles"):
        make_site(data, out=tmp_path / "third", **EASY)
    assert not (tmp_path / "third").exists()
    make_site(data, out=tmp_path / "third", count=30, reuse=True, **EASY)
    assert shown(tmp_path / "third") == shown(out)
    assert held(data) == [("site", 30, 0), ("site", 10, 0)]


@pytest.mark.parametrize("reuse", [False, True])
def test_a_rebuild_keeps_the_addresses_the_title_and_the_language(data, out, reuse):
    make_site(data, out=out, count=4, title='<A & "B">', language="fr-CA", reuse=reuse)
    before, puzzles = contents(out), shown(out)
    make_site(data, out=out, reuse=reuse)
    assert contents(out) == before
    make_site(data, out=out, count=12, reuse=reuse)
    assert puzzles.items() < shown(out).items()
    assert len({*shown(out).values()}) == 12
    levels = Counter(row["level"] for row in rows_of(out / "site.csv")).values()
    assert max(levels) - min(levels) <= 1


def test_a_puzzle_that_is_dropped_stays_reserved_and_fresh_ones_are_new(data, out):
    make_site(data, out=out, count=4, level="easy,hard")
    first = shown(out)
    make_site(data, out=out, count=3, level="hard")
    assert (shown(out)["3"], len(shown(out))) == (first["3"], 3)
    assert first["4"] in shown(out).values()
    assert held(data) == [("site", 3, 2)]
    second = shown(out)
    make_site(data, out=out, count=3, fresh=True)
    assert not {*shown(out).values()} & {*first.values(), *second.values()}


def test_a_site_is_known_by_its_list_when_moved_and_by_its_path_when_deleted(data, out, tmp_path):
    make_site(data, out=out, count=3)
    puzzles, moved = shown(out), out.rename(tmp_path / "moved")
    make_site(data, out=moved)
    shutil.rmtree(moved)
    make_site(data, out=moved)
    assert (shown(moved), held(data)) == (puzzles, [("site", 3, 0)])
    publications(data, release=moved / "site.csv")
    publications(data, add=moved)
    assert held(data) == [("site", 3, 0)]


def test_the_list_keeps_cages_and_constraints(out, tmp_path):
    make_site([page_of(name).puzzle for name in ("killer", "thermo", "samurai")], out=out)
    make_site(out=tmp_path / "copy", from_=out / "site.csv")
    for name in ("1.html", "2.html", "3.html", "site.csv"):
        assert (tmp_path / "copy" / name).read_bytes() == (out / name).read_bytes()


def test_a_companion_has_the_books_numbers_and_is_the_same_publication(data, out, book):
    make_site(out=out, from_=book.with_name("book.pdf"))
    assert shown(out) == {row["number"]: row["puzzle"] for row in rows_of(book)}
    assert "101" in shown(out)
    front = (out / "index.html").read_text("utf-8")
    assert '<html lang="de">' in front and "<h1>Band 2</h1>" in front
    before = contents(out)
    for _ in range(2):
        make_site(data, out=out, from_=book)
        assert held(data) == [("book", 3, 0)]
    make_site(data, out=out)  # forgetting --from must not break the book's QR codes
    assert contents(out) == before


def test_a_drafts_puzzles_that_went_to_another_book_get_no_companion(data, out, book, tmp_path):
    make_site(data, out=tmp_path / "other", count=2)
    with pytest.raises(FactoryError, match="2 puzzles now held by"):
        make_site(data, out=out, from_=book)


def test_nothing_is_lost_to_a_refusal(data, out, book, tmp_path):
    make_site(data, out=out, count=2, level="master")
    make_dailies(data, tmp_path / "days", start="2027-01-04", days=1, format="json")
    (tmp_path / "home").mkdir()
    (tmp_path / "home/index.html").write_text("<!doctype html>mine")
    before = contents(tmp_path)
    for message, options in {
        "lists another site": {"from_": book},
        "takes a whole list": {"from_": book, "count": 2},
        "not a book's list": {"from_": out / "index.html"},
        "in the way": {"out": tmp_path / "home"},
        "holds dailies": {"out": tmp_path / "days"},
        "inside a dataset": {"out": data / "site"},
        "too few puzzles": {"count": 41, **EASY},
        "from 1 to 20,000": {"count": 0},
        "language": {"language": "tlh"},
        "name a dataset": {"folder": None},
    }.items():
        with pytest.raises(FactoryError, match=message):
            make_site(**{"folder": data, "out": out} | options)
    with pytest.raises(FactoryError, match="numbered puzzles"):
        make_dailies(data, out, start="2027-01-04", days=1)
    assert contents(tmp_path) == before


def test_web_dailies_grow_and_follow_a_day_that_is_redone(data, out, tmp_path):
    def days():
        return {row["date"]: row["puzzle"] for row in rows_of(out / "dailies.csv")}

    words = ["dailies", str(data), "--out", str(out), "--start", "2027-01-04", "--days", "2"]
    CliRunner().invoke(app, [*words, "--format", "web", "--title", "Daily", "--language", "es"])
    monday = (out / "2027-01-04.html").read_bytes()
    assert b'lang="es"' in monday and b"Daily</title>" in monday
    made = make_dailies(data, out, start="2027-01-05", days=2, format="web")
    assert (len(made.written), len(made.kept)) == (1, 1)
    assert (out / "2027-01-04.html").read_bytes() == monday
    assert shown(out) == (first := days())
    make_dailies(data, out, start="2027-01-06", days=1, format="svg", fresh=True)
    assert shown(out) == days() != first
    make_site(data, out=tmp_path / "mirror", from_=out)
    assert (shown(tmp_path / "mirror"), held(data)) == (days(), [("dailies", 3, 1)])

"""With no safety flag, nothing is published twice and no approved work is lost."""

import json
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from pypdf import PdfReader
from typer.testing import CliRunner

from factory import export_puzzles, generate, load, make_book, make_dailies, publications
from factory.cli.app import app
from factory.dataset.publications import RECORD_NAME
from factory.errors import FactoryError

ROOT = Path(__file__).parents[2]


def command(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def held(folder):
    found = publications(folder)["publications"]
    return {one["name"]: (one["puzzles"], one["reserved"]) for one in found}


def mix(made):
    return list(Counter(pd.read_csv(made.puzzle_list).level).values())


def test_a_series_a_swap_a_reprint_and_two_years_of_dailies_share_no_id(data, book, listed, caplog):
    first = {"printer": "kdp", "count": 18, "level": "easy", "per_page": 1, "title": "Sunday"}
    one, two = book("a/v1.pdf", **first), book("b/v2.pdf", level="easy")
    swapped = book("a/v1.pdf", from_="a/v1.puzzles.csv", swap=1)
    assert swapped[1:] == one[1:] and "v1.cover.pdf has changed too" in caplog.text
    three = book("c/v3.pdf", level="easy")

    assert book("a/v1.pdf", None, from_="a/v1.puzzles.csv", title="Monday") == swapped
    front = PdfReader("a/v1.pdf").pages[0]
    assert "Monday" in front.extract_text() and list(front.mediabox)[2:] == [6 * 72, 9 * 72]
    assert book("a/v1.pdf", **first) == swapped
    assert listed("a/v1.puzzles.csv")[0]["replaces"] == one[0]

    for year in (2029, 2030):
        make_dailies(data, "days", start=f"{year}-01-01", days=365, format="json")
    ids = [*one, swapped[0], *two, *three, *(row["id"] for row in listed("days/dailies.csv"))]
    assert len(ids) == len(set(ids)) == 18 + 1 + 3 + 3 + 730
    assert export_puzzles(data, "rest.jsonl", unused=True).puzzles == 910 - len(ids)
    assert len(pd.read_parquet(data)) == 910


def test_a_paperback_becomes_a_home_edition_only_when_that_is_asked_for(book):
    ids = book("v.pdf", printer="kdp", count=18, per_page=1)
    before = Path("v.pdf").read_bytes()
    with pytest.raises(FactoryError, match=r"is for kdp.*add --from v\.puzzles\.csv"):
        book("v.pdf", count=18)
    design = Path("v.design.toml").rename("aside.toml")  # as release 1.1 left a book
    with pytest.raises(FactoryError, match=r"no v\.design\.toml to recall"):
        book("v.pdf", from_="v.puzzles.csv", title="X")
    assert Path("v.pdf").read_bytes() == before
    design.rename("v.design.toml")
    assert book("v.pdf", printer="home", count=18) == ids
    assert not Path("v.cover.pdf").exists()


def test_dropped_puzzles_stay_reserved_and_fresh_ones_are_new(data, book):
    six = book("v.pdf", count=6, level="easy")
    assert book("v.pdf", level="easy") == six[:3] and held(data) == {"v.pdf": (3, 3)}
    assert not {*book("w.pdf", level="easy")} & {*six}
    assert book("v.pdf", count=6, level="easy") == six
    assert not {*book("v.pdf", level="easy", fresh=True)} & {*six}
    assert {*book("again.pdf", count=6, level="easy", reuse=True)} == {*six}
    assert held(data) == {"v.pdf": (3, 6), "w.pdf": (3, 0)}


def test_a_shortfall_names_the_holders_and_gives_commands_that_work(data, book, inline):
    draft = book("my draft.pdf", level="hard", count=8)
    with pytest.raises(FactoryError, match=r"(?s)3 wanted, 2 found.*my draft\.pdf \(8\)") as short:
        book("v.pdf", level="hard")
    assert not Path("v.pdf").exists()
    lines = str(short.value).splitlines()
    release, more = (shlex.split(line)[1:] for line in lines if "sudoku-factory " in line)
    command(*more)
    assert not {*book("v.pdf", level="hard")} & {*draft}
    command(*release)
    assert {*book("w.pdf", level="hard")} < {*draft}
    with pytest.raises(FactoryError, match=r"3 puzzles now held by w\.pdf"):
        book("my draft.pdf", from_="my draft.puzzles.csv")


def test_a_moved_book_is_known_by_its_list(data, book):
    ids = book("draft/v.pdf")
    Path("draft").rename("final")
    assert book("final/v.pdf") == ids and list(held(data)) == [str(Path("final/v.pdf"))]
    assert book("large.pdf", from_="final/v.puzzles.csv") == ids
    publications(data, release="final/v.pdf")
    assert not {*book("next.pdf")} & {*ids}


@pytest.mark.parametrize("way", ["copy", "folder", "files"])
def test_the_record_goes_with_the_puzzles(data, book, inline, way):
    ids = book("v1.pdf")
    if way == "copy":
        shutil.copytree(data, "other")
    else:
        sources = [data] if way == "folder" else [*data.glob("*hard*.parquet"), data / RECORD_NAME]
        command("import", *sources, "--out", "other")
    assert held("other") == {"v1.pdf": (3, 0)}
    assert not {*book("v2.pdf", "other")} & {*ids}


def test_runs_at_once_share_nothing(data, listed):
    def run(name):
        return listed(make_dailies(data, name, start="2027-01-04", days=30, format="json").listing)

    with ThreadPoolExecutor(4) as threads:
        assert len({row["id"] for rows in threads.map(run, "abcd") for row in rows}) == 120


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_an_old_dataset_keeps_its_record_through_its_migration(book, name):
    old = shutil.copytree(ROOT / "tests/pinned" / name, Path(name))
    before = pd.read_parquet(old)
    ids = book("v1.pdf", old, size=9)
    pd.testing.assert_frame_equal(pd.read_parquet(old), before)
    generate(count=1, out=old, workers=1, progress=False)
    assert list(pd.read_parquet(old / RECORD_NAME)) == list(load(old))
    assert not {*book("v2.pdf", old, size=9)} & {*ids}


def test_earlier_lists_are_added_to_the_record(data, book, listed):
    ids = book("old.pdf", level="easy", reuse=True)
    make_dailies(data, "days", start="2027-01-04", days=2, level="hard", format="json", reuse=True)
    found = json.loads(
        command("used", data, "--add", "old.puzzles.csv", "days", "--format", "json")
    )
    assert [(one["name"], one["kind"]) for one in found["publications"]] == [
        ("old.pdf", "book"),
        ("days", "dailies"),
    ]
    assert [(one["puzzles"], one["free"]) for one in found["stock"]] == [
        (300, 297),
        (600, 600),
        (10, 8),
    ]
    assert "old.pdf" in command("used", data) and not {*book("new.pdf", level="easy")} & {*ids}


def test_a_damaged_record_or_a_read_only_dataset_stops_a_build(data, book, monkeypatch):
    book("v1.pdf")
    record = data / RECORD_NAME
    record.write_bytes(record.read_bytes().replace(b"v1.pdf", b"v7.pdf"))
    with pytest.raises(FactoryError, match=r"is damaged.*used --add"):
        book("v2.pdf")
    monkeypatch.setattr("factory.publishing.supply.os.access", lambda *_: False)
    with pytest.raises(FactoryError, match=r"read-only.*--reuse"):
        book("v2.pdf")


def test_volumes_keep_one_mix_until_the_stock_is_gone(data, inline):
    def volume(number, **more):
        settings = {"series": "Sunday", "volume": number, "count": 12, "sheet": True}
        return mix(make_book(data, out=f"v{number}.pdf", **settings | more))

    assert [volume(number) for number in (1, 2, 3, 4, 5, 1)] == [[5, 5, 2]] * 6
    with pytest.raises(FactoryError, match=r"(?s)level hard.*2 short.*--top-up"):
        volume(6)
    assert volume(6, top_up=True) == [5, 5, 2] and len(load(data)) == 912


def test_a_book_outside_a_series_says_when_its_mix_has_changed(data, caplog):
    def make(out):
        return mix(make_book(data, out=out, count=18, sheet=True))

    assert make("v1.pdf") == [6, 6, 6] and not caplog.text.count("mix")
    assert make("v2.pdf") == [7, 7, 4] and "another mix of levels" in caplog.text


def test_a_book_makes_its_own_puzzles_and_keeps_them(book, listed, inline):
    ids = book("x.pdf", None, count=4)
    levels = Counter(row["level"] for row in listed("x.puzzles.csv"))
    assert levels == {"easy": 1, "medium": 1, "hard": 1, "expert": 1}
    assert book("x.pdf", None, count=4) == ids
    assert book("x.pdf", None, count=4, swap=1)[1:] == ids[1:]
    assert len({*ids, *book("y.pdf", "new", level="easy", top_up=True)}) == 7
    assert held("new") == {"y.pdf": (3, 0)}


def test_real_kills_leave_no_puzzle_printed_and_free():
    script = [sys.executable, ROOT / "scripts/kill_publishers.py", "--kills", "3"]
    done = subprocess.run(script, capture_output=True, text=True)
    assert done.returncode == 0 and "of book and" in done.stdout, done.stderr

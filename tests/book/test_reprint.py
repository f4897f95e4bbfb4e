"""Rebuilding a book from its list, and swapping a puzzle."""

import csv

import pytest

from factory.errors import FactoryError
from tests.book.readback import read_list

SECTIONS = [{"level": "hard", "count": 3, "title": "Ouch"}, {"level": "easy", "count": 2}]


@pytest.fixture
def first(make, out, tmp_path):
    """The list of a first edition."""
    make(sheet=True)
    return out.with_suffix(".puzzles.csv").rename(tmp_path / "first.csv")


@pytest.mark.parametrize("settings", [{"first_number": 31}, {"section": SECTIONS, "hints": True}])
def test_a_list_gives_the_same_book_with_no_dataset(make, out, settings):
    make(**settings)
    files = [out, out.with_suffix(".puzzles.csv")]
    before = [path.read_bytes() for path in files]
    out.unlink()
    make(folder=None, listed=files[1], **settings)
    assert [path.read_bytes() for path in files] == before


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ";"), ("utf-16", "\t")])
def test_an_old_list_that_a_spreadsheet_has_sorted(make, first, listed, encoding, delimiter):
    rows = read_list(first)
    with first.open("w", encoding=encoding, newline="") as file:
        table = csv.writer(file, delimiter=delimiter)
        table.writerows([["My book"], ["Number", "ID", "Puzzle"]])
        table.writerows(
            [*([row["number"], "stale", row["puzzle"]] for row in rows[::-1]), ["", ""]]
        )
    make(listed=first, sheet=True)
    assert listed() == rows


def test_a_swap_changes_one_puzzle_for_its_nearest_match(make, first, listed, rows):
    before = read_list(first)
    make(listed=first, swap=[5], sheet=True)
    after = listed()
    assert [old == new for old, new in zip(before, after, strict=True)] == [1, 1, 1, 1, 0, 1]
    assert (after[4]["page"], after[4]["replaces"]) == (before[4]["page"], before[4]["id"])
    printed = {row["puzzle"] for row in before}
    spare = [
        row for row in rows.values() if row["level"] == "hard" and row["puzzle"] not in printed
    ]
    old, new = (rows[edition[4]["puzzle"]] for edition in (before, after))
    assert abs(new["rating"] - old["rating"]) == min(
        abs(r["rating"] - old["rating"]) for r in spare
    )


def test_a_swap_takes_nothing_excluded_or_swapped_out(make, first, listed, rows, out, tmp_path):
    hard = [puzzle for puzzle, row in rows.items() if row["level"] == "hard"]
    (tmp_path / "other.txt").write_text("\n".join(hard[2:-1]), encoding="utf-8")
    settings = {"exclude": [tmp_path / "other.txt"], "sheet": True}
    make(listed=first, swap=[5], **settings)
    assert listed()[4]["puzzle"] == hard[-1]
    with pytest.raises(FactoryError, match=r"(?s)1 short.*generate"):
        make(listed=out.with_suffix(".puzzles.csv"), swap=[6], **settings)


def test_the_command_takes_several_numbers(run, dataset, first, listed, out):
    assert (
        run("book", dataset, "--from", first, "--swap", 2, 4, "--out", out, "--reuse").returncode
        == 0
    )
    assert [row["number"] for row in listed() if row["replaces"]] == ["2", "4"]


def test_mistakes_are_named(make, first, tmp_path):
    for settings, message in [
        ({"swap": [7]}, "numbered 1 to 6"),
        ({"swap": [1], "folder": None}, "name the dataset"),
        ({"count": 7, "folder": None}, "name the dataset"),
        ({"section": SECTIONS, "folder": None}, "level hard: 3 wanted, 2 found"),
    ]:
        with pytest.raises(FactoryError, match=message):
            make(listed=first, **settings)
    lines = first.read_text(encoding="utf-8").splitlines()
    for kept, message in [
        (lines[:2] + lines[3:], "line 3: the list has no number 2"),
        (lines + lines[-1:], "line 8: the list repeats a number"),
        (lines[1:], "is not a book's list"),
        ([lines[0], "1,s,5.3E+80"], "line 2"),
        ([lines[0], "1,s," + "." * 81], "line 2: the puzzle has several solutions"),
    ]:
        first.write_text("\n".join(kept), encoding="utf-8")
        with pytest.raises(FactoryError, match=message):
            make(listed=first)

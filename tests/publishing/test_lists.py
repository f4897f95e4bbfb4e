"""A list gives back its puzzles, whichever release wrote it and whatever saved it."""

import csv
import json
import re
import shutil
from functools import partial
from pathlib import Path

import openpyxl
import pytest

from factory import generate, load, make_dailies, publications
from factory.errors import FactoryError
from factory.pipeline.exclusion import excluded_ids
from factory.publishing.lists import read_book_list

PINNED = Path(__file__).parents[1] / "pinned"


def through_a_spreadsheet(path, ending, digits="{:.2E}"):
    """Saved again by a program that takes any run of digits for a number."""
    with Path(path).open(encoding="utf-8", newline="") as file:
        rows = [
            [float(x) if re.fullmatch(r"\d+", x) else x for x in row] for row in csv.reader(file)
        ]
    saved = Path(path).with_suffix(ending)
    if ending == ".xlsx":
        book = openpyxl.Workbook()
        list(map(book.active.append, rows))
        book.save(saved)
        return saved

    def shown(value):
        if isinstance(value, str):
            return value
        return f"{value:.0f}" if value < 1e11 else digits.format(value)

    with saved.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(map(partial(map, shown), rows))
    return saved


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_jigsaw_book_comes_back_from_a_spreadsheet_with_no_dataset(book, ending):
    for size in (4, 6):
        generate(count=2, size=size, variant="jigsaw", seed=1, workers=1, out="j", progress=False)
    ids = book("v.pdf", "j", title="Jigsaws")
    first = Path("v.pdf").read_bytes()
    saved = through_a_spreadsheet("v.puzzles.csv", ending)
    assert excluded_ids([saved]) == {*ids}
    assert book("again.pdf", None, from_=saved) == ids and Path("again.pdf").read_bytes() == first


def test_every_list_carries_the_constraints(book, listed):
    order = {"count": 3, "size": 6, "variant": "greater-than", "clues": 0}  # dozens of semicolons
    generate(**order, seed=1, workers=1, out="m", progress=False)
    stored = load("m").set_index("id").constraints
    ids = book("v.pdf", "m", count=2)
    assert book("again.pdf", None, from_=through_a_spreadsheet("v.puzzles.csv", ".csv")) == ids
    for _ in range(2):  # the second run reads the list
        make_dailies("m", "days", start="2027-01-04", days=1, format="json")
    day = json.loads(Path("days/2027-01-04.json").read_bytes())
    rows = [*listed("again.puzzles.csv"), *listed("days/dailies.csv"), day]
    assert [row["constraints"] for row in rows] == [stored[row["id"]] for row in rows]


def test_the_lists_of_the_last_release_open(book, listed):
    old = shutil.copytree(PINNED / "published", Path("old"))
    ids = [row["id"] for row in listed(old / "book.puzzles.csv")]
    assert book("new.pdf", None, from_=old / "book.puzzles.csv", sheet=True) == ids

    days = listed(old / "days/dailies.csv")
    publications(old / "data", add=[old / "book.puzzles.csv", old / "days"])
    make_dailies(old / "data", old / "days", start="2027-01-06", days=2, format="svg")
    now = listed(old / "days/dailies.csv")
    assert [row["id"] for row in now[:2]] == [row["id"] for row in days]
    assert len({*ids, *(row["id"] for row in now)}) == len(ids) + 4
    assert {row["size"] for row in now} == {"6"} != {*map(str, load(old / "data")["size"])}


@pytest.mark.parametrize(
    ("ending", "digits"), [(".csv", "{:.2E}"), (".csv", "{:.0f}"), (".xlsx", "")]
)
def test_the_dataset_mends_an_old_list_whose_regions_were_rounded(book, listed, ending, digits):
    old = shutil.copytree(PINNED / "published", Path("old"))
    ids = [row["id"] for row in listed(old / "book.puzzles.csv")]
    saved = through_a_spreadsheet(old / "book.puzzles.csv", ending, digits)
    with pytest.raises(FactoryError, match=r"line \d: .*region"):
        read_book_list(saved)
    assert book("new.pdf", old / "data", from_=saved, sheet=True) == ids

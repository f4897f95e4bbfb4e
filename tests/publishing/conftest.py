import csv
import shutil

import pytest

from factory import generate, make_book


@pytest.fixture(scope="session")
def stock(tmp_path_factory):
    orders = {"easy": 300, "medium": 600, "hard": 10}
    recipe = {"order": [{"level": level, "count": count} for level, count in orders.items()]}
    folder = tmp_path_factory.mktemp("unpublished") / "data"
    return generate(recipe, out=folder, seed=3, workers=1, progress=False).folder


@pytest.fixture
def data(stock, tmp_path, monkeypatch):
    """A dataset that has published nothing, in the current folder."""
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(stock, tmp_path / "data")


@pytest.fixture
def listed():
    def listed(path):
        with open(path, encoding="utf-8", newline="") as file:  # noqa: PTH123
            return list(csv.DictReader(file))

    return listed


@pytest.fixture
def book(data, listed):
    """Make a book, by default a quick one of three puzzles, and give its ids."""

    def book(out, folder=data, **settings):
        quick = {} if {"from_", "printer"} & settings.keys() else {"count": 3, "sheet": True}
        made = make_book(folder, out=out, **quick | settings)
        return [row["id"] for row in listed(made.puzzle_list)]

    return book

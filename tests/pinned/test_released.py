"""What earlier releases stored, held through the public interface alone. It never changes.

`puzzles.csv` has puzzles of every released kind with their ids and grades, from commit 2e8885e.
Each `format-N` is a dataset of three imported rows and the orders of `format-N.toml`: format 1
from commit 991816f, format 2 from 2e8885e, and format 3 from version 2.0.0. `published` has a
dataset of jigsaws with the lists of a book and of dailies, from 2e8885e, for tests/publishing.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from pypdf import PdfReader

import factory

HERE = Path(__file__).parent
KIND = ["size", "variant", "regions", "cages"]
PINNED = pd.read_csv(HERE / "puzzles.csv", dtype={"puzzle": str, "regions": str})


def rows_of(frame, columns):
    """With None for every missing value, and a list as its words."""
    plain = frame[list(columns)].astype(object)
    if "techniques" in plain:
        plain["techniques"] = [
            names if isinstance(names, str) else " ".join(names) for names in plain["techniques"]
        ]
    return plain.where(plain.notna(), None).to_dict("records")


def run(*words):
    command = [sys.executable, "-m", "factory", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(params=["format-1", "format-2", "format-3"])
def stored(request, tmp_path):
    return Path(shutil.copytree(HERE / request.param, tmp_path / request.param))


@pytest.mark.parametrize("variant", PINNED.variant.unique())
def test_stored_puzzles_keep_their_ids_and_grades(variant):
    pinned = PINNED[PINNED.variant == variant]
    puzzles = [
        factory.Puzzle(row.pop("puzzle"), **row) for row in rows_of(pinned, ["puzzle", *KIND])
    ]
    assert rows_of(factory.grade_all(puzzles), PINNED.columns) == rows_of(pinned, PINNED.columns)


def test_a_stored_dataset_is_read_and_verified_unchanged(stored):
    before, theirs = contents(stored), pd.read_parquet(stored)
    assert rows_of(factory.load(stored), theirs.columns) == rows_of(theirs, theirs.columns)
    assert f"is sound: {len(theirs)} puzzles" in run("verify", stored, "--workers", 1)
    assert contents(stored) == before


def test_a_stored_dataset_is_printed(stored, tmp_path):
    run("book", stored, "--out", tmp_path / "book.pdf", "--count", 6, "--size", 9)
    assert len(PdfReader(tmp_path / "book.pdf").pages) > 3
    listed = {factory.puzzle_id(one) for one in factory.read_puzzles(tmp_path / "book.puzzles.csv")}
    assert len(listed) == 6
    assert listed <= set(pd.read_parquet(HERE / stored.name).id)


def test_a_stored_dataset_is_resumed_and_keeps_every_row(stored):
    theirs = pd.read_parquet(stored)
    recipe = HERE / f"{stored.name}.toml"
    report = factory.generate(recipe, out=stored, count=7, workers=1, progress=False)
    ours = factory.load(stored)
    assert report.complete
    assert set(ours.order) == set(theirs.order)
    assert len(ours) == 3 + 7 * len(report.orders)
    kept = ours[ours.id.isin(theirs.id)]
    assert rows_of(kept, theirs.columns) == rows_of(theirs, theirs.columns)
    assert f"is sound: {len(ours)} puzzles" in run("verify", stored, "--workers", 1)

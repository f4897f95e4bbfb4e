"""From format 1 to format 2, on a copy of a dataset that the first release wrote."""

import os
import shutil
from pathlib import Path

import pandas as pd
import pytest

from factory.dataset.columns import added_since
from factory.dataset.reader import Dataset, load
from factory.dataset.schema import SCHEMA
from factory.dataset.store import open_store
from factory.errors import FactoryError
from factory.pipeline.generate import generate
from factory.pipeline.verify import verify
from tests.dataset.tampering import files_of, footer_of, rewrite, rows_of, snapshot

pytestmark = pytest.mark.usefixtures("inline")

PINNED = Path(__file__).parents[1] / "pinned"


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(PINNED / "format-1", tmp_path / "old")


def go_on(folder, count=5):
    return generate(PINNED / "format-1.toml", out=folder, count=count, progress=False)


def formats(folder):
    return [footer_of(path)["format"] for path in files_of(folder)]


def test_old_rows_have_the_new_columns_and_reading_changes_nothing(old, caplog):
    before = snapshot(old)
    rows = Dataset(old).table().to_pylist()
    assert rows == [row | added_since(1) for row in rows_of(old)]
    assert len(load(old, ["size"], size=9, variant="classic")) == 28
    assert load(old, pearl="1+").empty
    assert "28 rows from format 1, with no pearl" in caplog.text
    assert snapshot(old) == before


def test_the_first_write_brings_every_file_along(old):
    rows = Dataset(old).table()
    generate(out=old, level="medium", count=2, progress=False)
    assert formats(old) == [3] * 7
    assert pd.read_parquet(old).columns.tolist() == SCHEMA.names
    assert Dataset(old).table().slice(0, 28) == rows
    assert Dataset(old).methods["clues 20-21 symmetry none"] == "descend"
    assert verify(old).faults == 0


def test_a_refused_run_migrates_nothing(old):
    with pytest.raises(FactoryError, match="seed"):
        generate(out=old, seed=99)
    assert formats(old) == [1] * 6


def test_a_kill_at_any_step_loses_no_row_and_the_next_run_completes_it(old, tmp_path, monkeypatch):
    """The folder is copied before and after each flush and rename, as a kill would leave it."""
    rows, kills = Dataset(old).table(), []

    def copying(step):
        def copied(*arguments):
            kills.append(shutil.copytree(old, tmp_path / f"kill-{len(kills)}"))
            step(*arguments)
            kills.append(shutil.copytree(old, tmp_path / f"kill-{len(kills)}"))

        return copied

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", copying(os.fsync))
        patch.setattr(Path, "replace", copying(Path.replace))
        with open_store(old) as store:
            store.take_imports()
    assert {formats(folder).count(3) for folder in kills} == set(range(7))
    for folder in kills:
        assert Dataset(folder).table() == rows
        theirs = pd.read_parquet(folder)
        assert theirs["id"].tolist() == rows["id"].to_pylist()
        assert ("size" in theirs) == (formats(folder) == [2] * 6)
        with open_store(folder) as store:
            store.take_imports()
        assert snapshot(folder) == snapshot(old)


def test_an_order_that_has_begun_keeps_its_method(old, monkeypatch, tmp_path):
    expected = rows_of(go_on(shutil.copytree(old, tmp_path / "same"), 6).folder)
    monkeypatch.setattr("factory.pipeline.method._RARE_RATING", 8.0)
    assert rows_of(go_on(old, 6).folder) == expected
    assert Dataset(old).methods["rating 8.9-9.2 symmetry none"] == "sample"


def test_only_old_rows_may_lack_a_pearl(old):
    easy = files_of(go_on(old, 6).folder)[1]
    rewrite(easy, [row | {"pearl": None} for row in rows_of(easy)])
    assert [fault.split(": ")[1:] for fault in verify(old).named] == [
        ["row 6", f"pearl is None, but should be {rows_of(easy)[5]['diamond']}"]
    ]

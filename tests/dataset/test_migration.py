"""From each earlier format to this one, on copies of datasets that the releases wrote."""

import os
import shutil
from pathlib import Path

import pandas as pd
import pytest

from factory.dataset.columns import FORMAT_VERSION, added_since
from factory.dataset.reader import Dataset, load
from factory.dataset.schema import SCHEMA
from factory.dataset.store import open_store
from factory.engine import ENGINE_VERSION
from factory.errors import FactoryError
from factory.pipeline.generate import generate
from factory.pipeline.verify import verify
from tests.dataset.tampering import files_of, footer_of, rewrite, rows_of, snapshot
from tests.pipeline.running import command

pytestmark = pytest.mark.usefixtures("inline")

PINNED = Path(__file__).parents[1] / "pinned"
# The command itself, but it stops to be killed when its third file is written and not yet in place.
PAUSE = """
import itertools, pathlib, time
replace, turns = pathlib.Path.replace, itertools.count(1)
def pausing(draft, path):
    if next(turns) == 3:
        print("now", flush=True)
        time.sleep(600)
    return replace(draft, path)
pathlib.Path.replace = pausing
"""


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(PINNED / "format-1", tmp_path / "old")


@pytest.fixture(params=[1, 2])
def released(request, tmp_path):
    return shutil.copytree(PINNED / f"format-{request.param}", tmp_path / f"format-{request.param}")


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


def test_the_first_write_brings_every_file_along(released):
    rows, files = Dataset(released).table(), len(files_of(released))
    generate(out=released, level="medium", count=2, progress=False)
    assert formats(released) == [FORMAT_VERSION] * (files + 1)
    assert {path.suffix for path in released.glob("[!.]*")} == {".parquet"}
    assert pd.read_parquet(released).columns.tolist() == SCHEMA.names
    assert Dataset(released).table().slice(0, len(rows)) == rows
    assert Dataset(released).methods["clues 20-21 symmetry none"] == "steer"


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
    assert {formats(folder).count(FORMAT_VERSION) for folder in kills} == set(range(7))
    for folder in kills:
        assert Dataset(folder).table() == rows
        theirs = pd.read_parquet(folder)
        assert theirs["id"].tolist() == rows["id"].to_pylist()
        assert ("size" in theirs) == (formats(folder) == [FORMAT_VERSION] * 6)
        with open_store(folder) as store:
            store.take_imports()
        assert snapshot(folder) == snapshot(old)


def test_a_process_that_is_killed_as_it_migrates_loses_no_row(released):
    rows = Dataset(released).table()
    again = ("import", rows["puzzle"][0].as_py(), "--out", released)
    for migrated in (2, 4):
        with command(*again, before=PAUSE) as process:
            assert process.stdout.readline() == "now\n"
        assert formats(released).count(FORMAT_VERSION) == migrated
        assert Dataset(released).table() == rows
        assert pd.read_parquet(released)["id"].tolist() == rows["id"].to_pylist()
    generate(out=released, level="medium", count=1, progress=False)
    assert set(formats(released)) == {FORMAT_VERSION}
    assert Dataset(released).table().slice(0, len(rows)) == rows
    assert not list(released.glob("*.draft"))


def test_an_order_that_has_begun_keeps_its_method(tmp_path):
    folder = shutil.copytree(PINNED / "format-2", tmp_path / "old")
    assert generate(out=folder, level="hard", count=6, progress=False).made > 0
    assert Dataset(folder).methods["hard"] == "sample"
    assert [footer_of(path)["engine"] for path in files_of(folder)[1:3]] == [ENGINE_VERSION, 1]


def test_only_old_rows_may_lack_a_pearl(old):
    easy = files_of(go_on(old, 6).folder)[1]
    rewrite(easy, [row | {"pearl": None} for row in rows_of(easy)])
    assert [fault.split(": ")[1:] for fault in verify(old).named] == [
        ["row 6", f"pearl is None, but should be {rows_of(easy)[5]['diamond']}"]
    ]

import errno
import os
import threading

import pytest

from factory.dataset import series, store
from factory.dataset.footer import StoredOrder
from factory.dataset.reader import Dataset
from factory.dataset.store import open_store
from factory.errors import FactoryError
from factory.puzzle.filters import Filters
from tests.dataset.tampering import files_of, rewrite, rows_of, snapshot
from tests.pipeline.running import PATIENCE, until

ORDER = StoredOrder(name="a/b: c", count=None, filters=Filters(clues=(20, 40)), method="sample")


@pytest.fixture
def rows(dataset, monkeypatch):
    monkeypatch.setattr(series, "ROWS_PER_PART", 100)
    return Dataset(dataset).table().combine_chunks().to_batches()[0]


def fill(folder, rows, step=240, seed=5, order=ORDER):
    with open_store(folder) as opened:
        (files,) = opened.take_orders([order], seed)
        for start in range(0, len(rows), step):
            files.add(opened.admit(rows[start : start + step]))
            opened.save()


def test_many_saves_leave_the_same_few_files_as_one(rows, tmp_path):
    fill(tmp_path / "often", rows, step=7)
    fill(tmp_path / "once", rows)
    assert snapshot(tmp_path / "often").keys() == snapshot(tmp_path / "once").keys()
    assert [len(rows_of(path)) for path in files_of(tmp_path / "often")] == [100, 100, 40]
    assert rows_of(tmp_path / "often") == rows.to_pylist()


def test_an_order_that_fills_its_files_exactly_leaves_no_empty_one(rows, tmp_path):
    for _ in range(2):
        with open_store(tmp_path) as opened:
            (files,) = opened.take_orders([ORDER], 5)
            files.add(opened.admit(rows[:200]))
            files.note(next_batch=9)
    assert [len(rows_of(path)) for path in files_of(tmp_path)] == [100, 100]
    assert Dataset(tmp_path).count == 200


def test_stored_rows_are_not_admitted_again(rows, tmp_path):
    fill(tmp_path, rows[:150])
    fill(tmp_path, rows)
    assert rows_of(tmp_path) == rows.to_pylist()


def test_a_reader_keeps_the_rows_that_it_opened(rows, tmp_path):
    fill(tmp_path, rows[:30])
    reader = Dataset(tmp_path)
    fill(tmp_path, rows)
    assert reader.table().to_pylist() == rows[:30].to_pylist()


def test_saving_is_due_after_a_while(rows, tmp_path, monkeypatch):
    assert store.SAVE_SECONDS < 30
    with open_store(tmp_path) as opened:
        opened.take_imports().add(opened.admit(rows[:1]))
        monkeypatch.setattr(store, "SAVE_SECONDS", 1e9)
        opened.save_if_due()
        assert Dataset(tmp_path).count == 0
        monkeypatch.setattr(store, "SAVE_SECONDS", 0)
        opened.save_if_due()
        assert until(lambda: Dataset(tmp_path).count) == 1


def test_rows_that_come_during_a_save_are_in_the_next(rows, tmp_path, monkeypatch):
    def write_slowly(*arguments):
        assert go_on.wait(PATIENCE)
        return write_part(*arguments)

    go_on, write_part = threading.Event(), series.write_part
    monkeypatch.setattr(store, "SAVE_SECONDS", 0)
    with open_store(tmp_path) as opened:
        (files,) = opened.take_orders([ORDER], 5)
        monkeypatch.setattr(series, "write_part", write_slowly)
        for start in range(0, 240, 60):
            files.add(opened.admit(rows[start : start + 60]))
            opened.save_if_due()
        go_on.set()
    assert rows_of(tmp_path) == rows.to_pylist()


def test_a_full_disk_keeps_what_was_saved(rows, tmp_path, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "full")

    fill(tmp_path, rows[:30])
    before = snapshot(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        with pytest.raises(FactoryError, match=r"No space left.*same command goes on"):
            fill(tmp_path, rows)
    assert snapshot(tmp_path) == before


def test_a_second_writer_is_refused(rows, tmp_path):
    with open_store(tmp_path), pytest.raises(FactoryError, match="another run"):
        fill(tmp_path, rows)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seed": 6}, "made with seed 5, not 6"),
        (
            {"order": ORDER.model_copy(update={"filters": Filters(level="hard", clues=30)})},
            "clues was 20-40 and is now 30; level was not set and is now hard",
        ),
    ],
)
def test_other_settings_are_refused_and_nothing_is_touched(rows, tmp_path, changes, message):
    fill(tmp_path, rows[:30])
    before = snapshot(tmp_path)
    with pytest.raises(FactoryError, match=message):
        fill(tmp_path, rows, **changes)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("footer", "message"),
    [
        ({"grader": 0}, "grader version 0"),
        ({"seed": 9}, "two datasets"),
    ],
)
def test_a_file_of_another_make_can_be_read_but_not_added_to(rows, tmp_path, footer, message):
    fill(tmp_path, rows[:130])
    rewrite(files_of(tmp_path)[1], **footer)
    assert Dataset(tmp_path).count == 130
    with pytest.raises(FactoryError, match=message):
        fill(tmp_path, rows)


@pytest.mark.parametrize("name", ["thesis.docx", "sales.parquet", "_SUCCESS"])
def test_a_folder_of_other_files_is_left_alone(rows, tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(FactoryError, match=name):
        fill(tmp_path, rows)
    assert snapshot(tmp_path) == {name: b"mine"}


def test_a_dataset_is_not_begun_inside_another(rows, tmp_path):
    fill(tmp_path, rows[:30])
    with pytest.raises(FactoryError, match="inside a dataset"):
        fill(tmp_path / "more", rows)
    assert not (tmp_path / "more").exists()


def test_a_path_that_cannot_be_a_folder_is_refused(rows, tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path / "file", tmp_path / "file" / "below", tmp_path / ("x" * 300)):
        with pytest.raises(FactoryError, match=r"^out: "):
            fill(path, rows)


def test_the_draft_of_a_killed_run_is_cleared_away(rows, tmp_path):
    fill(tmp_path, rows[:30])
    draft = tmp_path / f".{files_of(tmp_path)[0].name}.123.draft"
    draft.write_bytes(b"PAR1 half a file")
    assert len(rows_of(tmp_path)) == Dataset(tmp_path).count == 30
    fill(tmp_path, rows)
    assert not draft.exists()


def test_deleting_every_parquet_file_is_a_fresh_start(rows, tmp_path):
    fill(tmp_path, rows)
    for path in files_of(tmp_path):
        path.unlink()
    fill(tmp_path, rows[:5], seed=6)
    assert Dataset(tmp_path).count == 5

"""`generate` as a process: its output, its exit status, and the mishaps of a night."""

import os
import signal

import pandas as pd
import pytest

from factory.dataset.reader import load
from factory.pipeline.generate import generate
from tests.dataset.tampering import rows_of, snapshot
from tests.pipeline.running import (
    SAVE_OFTEN,
    command,
    finish,
    is_gone,
    saved_rows,
    until,
    workers_of,
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or resource limits")

ORDER = ("--level", "easy", "--seed", 6, "--workers", 1)


def run(*arguments, **options):
    with command("generate", *arguments, **options) as process:
        return finish(process)


def read_live(folder):
    """The number of rows, which both readers must get in good order while a run is saving."""
    ours, theirs = load(folder, ["id"])["id"], pd.read_parquet(folder, columns=["id"])["id"]
    assert theirs.is_unique
    assert theirs[: len(ours)].equals(ours)
    return len(ours)


def test_a_run_says_what_it_made_and_a_second_has_nothing_to_do(tmp_path):
    status, output, messages = run("--out", tmp_path, "--count", 5, *ORDER)
    assert status == 0
    assert f"{tmp_path} holds 5 puzzles (seed 6)" in output
    assert "sudoku-factory book" in output
    assert not set("\r\x1b") & set(messages)
    before = snapshot(tmp_path)
    status, output, _ = run("--out", tmp_path, "--count", 5, "--level", "easy")
    assert (status, output.startswith("Nothing new"), snapshot(tmp_path)) == (0, True, before)


def test_a_bad_request_exits_with_2(tmp_path):
    status, output, messages = run("--out", tmp_path / "out", "--technique", "xwing")
    assert (status, output) == (2, "")
    assert "technique: unknown technique 'xwing'; did you mean 'x-wing'?" in messages


def test_a_hopeless_order_exits_with_1_and_says_how_to_go_on(tmp_path):
    status, output, _ = run("--out", tmp_path, "--level", "hard", "--clues", 76, "--patience", 2)
    assert (status, saved_rows(tmp_path)) == (1, 0)
    assert "--patience 20" in output


def test_time_that_runs_out_before_the_count_exits_with_1(tmp_path):
    status, output, _ = run("--out", tmp_path, "--count", 10**12, "--time", "0.5s", *ORDER)
    assert (status, "Time ran out" in output) == (1, True)


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_saves_what_was_not_yet_due(tmp_path, name):
    chatty = "import factory.workers.progress as shown; shown._FIRST_LINE_SECONDS = 0.05"
    with command("generate", "--out", tmp_path, "--time", "1h", *ORDER, before=chatty) as process:
        until(lambda: "%" in process.stderr.readline())  # a yield, so some rows have been made
        workers = workers_of(process)
        process.send_signal(getattr(signal, name))
        status, output, _ = finish(process)
    assert (status, "Interrupted" in output) == (130, True)
    assert f"holds {saved_rows(tmp_path):,} puzzles" in output
    assert saved_rows(tmp_path) > 0
    assert until(lambda: all(map(is_gone, workers)))


@posix_only
def test_ctrl_c_does_not_wait_for_the_compiler(tmp_path):
    cache = tmp_path / "cache"
    cold = {"SUDOKU_FACTORY_CACHE": str(cache)}
    with command("generate", "--out", tmp_path / "out", env=cold) as process:
        until(lambda: "Compiling" in process.stderr.readline())
        process.send_signal(signal.SIGINT)
        assert finish(process)[0] == 130
    assert not list(cache.glob("*grading*/**/*nets*.nbi"))  # the last kernel to be compiled


def test_a_night_of_mishaps_ends_with_the_rows_of_a_calm_one(tmp_path):
    folder = tmp_path / "out"
    line = ("generate", "--out", folder, "--time", "1h", *ORDER)
    with command(*line, before=SAVE_OFTEN) as process:
        until(lambda: saved_rows(folder))
        (first,) = workers_of(process)
        first.kill()
        (second,) = until(lambda: set(workers_of(process)) - {first})
        at_the_kill = read_live(folder)
        until(lambda: read_live(folder) > at_the_kill + 1000)
        status, _, messages = run(*line[1:])
        assert (status, "another run is writing" in messages) == (2, True)
    until(lambda: is_gone(second))
    count = saved_rows(folder) + 100
    assert run("--out", folder, "--count", count, "--level", "easy")[0] == 0
    calm = generate(out=tmp_path / "calm", level="easy", seed=6, count=count, workers=1)
    assert rows_of(folder) == rows_of(calm.folder)


@posix_only
def test_a_disk_that_fills_gives_a_clear_error_and_a_run_that_resumes(tmp_path, dataset):
    """A limit on the size of files stands in for the disk; `dataset` has filled Numba's cache."""
    small_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))"
    line = ("--out", tmp_path, "--count", 2000, *ORDER)
    status, _, messages = run(*line, before=f"{SAVE_OFTEN}\n{small_disk}")
    assert (status, "cannot write" in messages) == (2, True)
    assert len(rows_of(tmp_path)) < 2000
    assert run(*line)[0] == 0
    assert len(rows_of(tmp_path)) == 2000

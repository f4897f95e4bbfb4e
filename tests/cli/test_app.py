import errno
import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from typer.testing import CliRunner

import factory
from factory.cli import app
from tests import oracle
from tests.pipeline.running import ROOT, command, finish
from tests.reading.written import P


def test_help_lists_every_command():
    with command("--help") as process:
        status, output, _ = finish(process)
    names = {one.name for one in app.app.registered_commands}
    listed = {line.split()[0] for line in output.partition("Commands:\n")[2].splitlines()}
    assert (status, listed) == (0, names)
    assert {"generate", "import", "book", "hint"} <= listed
    assert "..." not in output.partition("Commands:")[2]  # no summary is cut short


@pytest.mark.parametrize(
    ("name", "arguments"), [("solve", "INPUT..."), ("export", "DIR"), ("site", "[DIR]")]
)
def test_help_shows_arguments_as_they_are_typed(name, arguments):
    text = CliRunner().invoke(app.app, [name, "--help"]).output
    assert text.splitlines()[0].endswith(f" {name} [OPTIONS] {arguments}")
    assert re.search(rf"Arguments:\n  {re.escape(arguments)}  [A-Z]", text)


def test_redirected_output_is_utf_8_under_a_western_code_page():
    words = [sys.executable, "-m", "factory", "hint", P, "--language", "ja"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.run(words, cwd=ROOT, env=environment, capture_output=True).stdout
    assert factory.hint(P, language="ja").step.text[:5] in output.decode()


def test_a_puzzle_may_start_with_a_dash():
    with command("solve", P.replace(".", "-"), "--format", "csv") as process:
        status, output, _ = finish(process)
    assert (status, oracle.solutions(P)[0] in output) == (0, True)


@pytest.mark.parametrize("name", ["stats", "verify", "solve"])
def test_a_closed_pipe_is_no_error(dataset, name):
    reading, writing = os.pipe()
    os.close(reading)
    with command(name, dataset, stdout=writing, stdin=subprocess.DEVNULL) as process:
        os.close(writing)
        assert finish(process)[0] == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_behind_standard_output_is_a_plain_error():
    with Path("/dev/full").open("wb") as full, command("solve", P, stdout=full) as process:
        status, _, messages = finish(process)
    assert (status, "No space left" in messages) == (2, True)


@pytest.mark.parametrize("cells", [16, 36, 64, 81, 100, 144, 256, 369, 625])
def test_a_puzzle_of_any_size_is_told_from_an_option(cells):
    puzzle = ("--1-" if cells < 100 else "-A-1").ljust(cells, "-")
    assert app._undashed(puzzle) == puzzle.replace("-", ".")


@pytest.mark.parametrize("word", ["-", "--", "-24", "--no-such-option", "-1234567890123456789"])
def test_other_words_keep_their_dashes(word):
    assert app._undashed(word) == word


def test_wildcards_are_expanded_on_windows(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(P, encoding="utf-8")
    windows = "import os, types, typer.core as c; c.os = types.SimpleNamespace(**vars(os)); "
    with command(
        "solve", tmp_path / "*.txt", "--format", "csv", before=windows + "c.os.name = 'nt'"
    ) as process:
        status, output, _ = finish(process)
    assert (status, "a.txt" in output, "b.txt" in output) == (0, True, True)


def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch):
    closed, bad_name = OSError(errno.EINVAL, ""), OSError(errno.EINVAL, "", "what?.csv")
    monkeypatch.setattr(app, "sys", SimpleNamespace(platform="linux"))
    assert not app._is_closed_pipe(closed)
    monkeypatch.setattr(app, "sys", SimpleNamespace(platform="win32"))
    assert (app._is_closed_pipe(closed), app._is_closed_pipe(bad_name)) == (True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("name", "flag", "file", "stop"),
    [("export", "--out", "a.csv", "SIGTERM"), ("stats", "--html", "a.html", "SIGHUP")],
)
def test_a_command_that_is_stopped_leaves_no_draft(dataset, tmp_path, name, flag, file, stop):
    while_writing = f"""
import signal, factory.files
signal.signal({getattr(signal, stop)}, signal.SIG_DFL)
factory.files._flush = lambda *_: signal.raise_signal({getattr(signal, stop)})
"""
    with command(name, dataset, flag, tmp_path / file, before=while_writing) as process:
        assert finish(process)[0] == 130
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_ring_of_links_is_a_plain_error_wherever_it_is_named(dataset, tmp_path):
    ring = tmp_path / "ring.csv"
    ring.symlink_to(ring.name)
    for job in (
        lambda: factory.export_puzzles(dataset, out=ring),
        lambda: factory.summarise(ring),
        lambda: factory.summarise(dataset, level="easy", clues=80, html=ring),
    ):
        with pytest.raises(factory.FactoryError, match=r"ring\.csv"):
            job()


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_gets_a_numba_that_has_wheels_for_it(machine, allowed):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    limits = [
        need.specifier
        for need in map(Requirement, project["dependencies"])
        if need.name == "numba" and (not need.marker or need.marker.evaluate(mac))
    ]
    assert all("0.62.1" in limit for limit in limits)
    assert all("0.63" in limit for limit in limits) == allowed

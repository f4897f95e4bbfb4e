import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from factory.workers import interrupts
from factory.workers.pool import ordered_map
from tests.pipeline.running import finish, python, until
from tests.workers import jobs


@pytest.fixture
def asked(monkeypatch):
    """What a stand-in for wakepy has been asked to do."""
    events = []

    @contextmanager
    def running(on_fail):
        events.append("stay awake")
        yield
        events.append("sleep again")

    monkeypatch.setitem(
        sys.modules, "wakepy", SimpleNamespace(keep=SimpleNamespace(running=running))
    )
    return events


def test_the_computer_stays_awake_until_a_long_job_ends(asked, monkeypatch):
    monkeypatch.setattr(interrupts, "_SHORT_JOB_SECONDS", 0)
    for _ in ordered_map(jobs.echo_after, [0], 1):
        assert until(lambda: asked) == ["stay awake"]
    assert until(lambda: asked[1:]) == ["sleep again"]


def test_a_short_job_asks_for_nothing(asked):
    assert list(ordered_map(jobs.echo_after, [0], 1)) == [0]
    assert asked == []


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it always works")
def test_a_system_that_cannot_be_kept_awake_hears_nothing_of_it(monkeypatch):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    program = """
from types import SimpleNamespace
from factory.workers.interrupts import _keep_watch
_keep_watch(SimpleNamespace(wait=lambda seconds=None: seconds is None and print("held")))
"""
    with python(program) as process:
        assert finish(process) == (0, "held\n", "")

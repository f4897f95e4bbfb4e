"""One worker process: how the parent starts it and talks to it, and the loop that it runs.

A worker first says `(READY, None)`. A call is then a pickled `(function, task)`, and its reply is
`(RESULT, value)` or `(ERROR, exception)`, after any number of `(LOG, (level, text))`.
"""

import atexit
import gc
import logging
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import connection, resource_tracker
from types import ModuleType
from typing import Any

READY, RESULT, ERROR, LOG = range(4)

_Pipe = Any  # one end of a `multiprocessing.Pipe`, whose class depends on the platform

_SPAWN = multiprocessing.get_context("spawn")  # fork is unsafe once Arrow has threads
_STARTING = threading.Lock()


class Worker:
    """The parent's handle on a process. Talking to a dead one raises OSError or EOFError."""

    def __init__(self) -> None:
        their_calls, self._calls = _SPAWN.Pipe(duplex=False)
        self._replies, their_replies = _SPAWN.Pipe(duplex=False)
        self._ready = False
        self._process = _SPAWN.Process(
            target=_serve, args=(their_calls, their_replies), daemon=True
        )
        with their_calls, their_replies, _STARTING:  # noqa: SIM117
            with _without_main(), _as_no_daemon(), _deaf_to_ctrl_c():
                self._process.start()

    def send(self, call: bytes) -> None:
        """Send a call once it is ready; before that, a long one could block on a full pipe."""
        self._ready = self._ready or self.receive()[0] == READY
        self._calls.send_bytes(call)

    def receive(self) -> tuple[int, Any]:
        """Wait for a message, or for its death, which on Windows may leave the pipes open."""
        connection.wait([self._replies, self._process.sentinel])
        if not self._replies.poll():
            raise EOFError
        return self._replies.recv()

    def kill(self) -> None:
        self._process.kill()

    def bury(self) -> int | None:
        """End the process, and return its exit status."""
        self.kill()
        self._process.join()
        self._calls.close()
        self._replies.close()
        return self._process.exitcode


@contextmanager
def _without_main() -> Iterator[None]:
    """Hide the caller's script, which `multiprocessing` would run again in the new process.

    No task lives there, and this way the script needs no `__main__` guard.
    """
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _as_no_daemon() -> Iterator[None]:
    """Let even a daemon start workers. It cannot orphan them, since they end when it does."""
    this = multiprocessing.current_process()
    usual, this.daemon = this.daemon, False
    try:
        yield
    finally:
        this.daemon = usual


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Block Ctrl-C in this thread, so that a child inherits that from its very start."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # first, since starting it unblocks the signal
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def collect_garbage_seldom() -> None:
    """Slow the collector in a process of ours, whose imports and rows make few cycles."""
    gc.set_threshold(100_000, 20, 100)
    atexit.register(gc.freeze)  # or the exit would walk through all of Numba once more


def _serve(calls: _Pipe, replies: _Pipe) -> None:
    # The parent decides what stops, so leave the group that the terminal signals.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpgid(0, 0)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or NumPy starts a thread a core in every worker
    collect_garbage_seldom()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # standard output is for the parent's results
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls, inbox), daemon=True).start()
    log = logging.getLogger("factory")
    log.addHandler(_Relay(replies))
    log.setLevel(logging.INFO)
    _reply(replies, READY, None)
    while True:
        call = inbox.get()
        try:
            function, task = pickle.loads(call)
            _reply(replies, RESULT, function(task))
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            _reply(replies, ERROR, error)


def _listen(calls: _Pipe, inbox: queue.SimpleQueue[bytes]) -> None:
    """Queue the calls, and exit when the pipe closes, as it does however the parent dies."""
    try:
        while True:
            inbox.put(calls.recv_bytes())
    finally:
        os._exit(0)


def _reply(replies: _Pipe, kind: int, value: Any) -> None:
    try:
        replies.send((kind, value))
    except OSError:
        os._exit(0)


class _Relay(logging.Handler):
    def __init__(self, replies: _Pipe) -> None:
        super().__init__()
        self._replies = replies

    def emit(self, record: logging.LogRecord) -> None:
        _reply(self._replies, LOG, (record.levelno, record.getMessage()))

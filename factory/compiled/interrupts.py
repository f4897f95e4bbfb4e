"""Ctrl-C while a kernel is compiled or loaded.

Python would raise it wherever the compiler happens to be. In one of LLVM's callbacks it is lost,
and elsewhere it can leave Numba half set up for the next call.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event


class _BetweenPasses(event.Listener):
    """Notes a signal, and hands it to its usual handler when the next pass starts."""

    def __init__(self, usual: Callable[..., object]) -> None:
        self._usual, self._is_heard = usual, False

    def hear(self, number: int, frame: object) -> None:
        self._is_heard = True

    def on_start(self, start: Any) -> None:
        if self._is_heard and _in_main_thread():
            self._is_heard = False
            self._usual(signal.SIGINT, None)

    def on_end(self, end: Any) -> None:
        pass


@contextmanager
def ctrl_c_between_passes() -> Iterator[None]:
    """Hold Ctrl-C back until the compiler is between two passes, or the block is over."""
    usual = signal.getsignal(signal.SIGINT)
    if not (callable(usual) and _in_main_thread()):
        yield
        return
    listener = _BetweenPasses(usual)
    signal.signal(signal.SIGINT, listener.hear)
    try:
        with event.install_listener("numba:run_pass", listener):
            yield
    finally:
        signal.signal(signal.SIGINT, usual)
        listener.on_start(None)


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()

"""What breaks off a job: signals, heard when it is safe to stop; and sleep, which is put off."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self

_CONSOLE_CLOSED = 2  # Windows's CTRL_CLOSE_EVENT; logging off and shutting down are above it
_SHORT_JOB_SECONDS = 30.0  # no computer falls asleep this soon, so a short job pays nothing


class Interrupts:
    """Inside the `with` block a signal is only noted, and `check` raises KeyboardInterrupt."""

    def __init__(self) -> None:
        self._heard = False
        self._at_once = False
        self._undo = ExitStack()

    def __enter__(self) -> Self:
        self._undo.enter_context(on_being_stopped(self._hear))
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def check(self) -> None:
        if self._heard:
            raise KeyboardInterrupt

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """For a wait that may be long, and that can be broken off anywhere."""
        self._at_once = True
        try:
            self.check()
            yield
        finally:
            self._at_once = False

    def _hear(self, number: int, frame: object) -> None:
        self._heard = True
        if self._at_once:
            self._at_once = False
            raise KeyboardInterrupt


@contextmanager
def on_being_stopped(handler: Callable[[int, Any], object]) -> Iterator[None]:
    """Have one signal handler hear every request to stop. Only the main thread can."""
    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            for number in _stopping_signals():
                usual = signal.signal(number, handler)
                undo.callback(signal.signal, number, usual or signal.SIG_DFL)
            undo.enter_context(_console_held_open())
        yield


def repeat_lost_interrupt(unraisable: Any) -> None:
    """Raise again a Ctrl-C that Python drops in the compiler's callbacks: an `unraisablehook`."""
    if unraisable.exc_type is KeyboardInterrupt:
        again = threading.Timer(0.01, _thread.interrupt_main)  # by then the callback is over
        again.daemon = True
        again.start()
    else:
        sys.__unraisablehook__(unraisable)


def _stopping_signals() -> list[int]:
    """The signals that ask a job to stop, less any that is ignored, as SIGHUP is under nohup."""
    others = [getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    heeded = [number for number in others if signal.getsignal(number) != signal.SIG_IGN]
    return [signal.SIGINT, signal.SIGTERM, *heeded]


@contextmanager
def _console_held_open() -> Iterator[None]:
    """Make the closing of a Windows console a SIGTERM, and delay it until the block is left.

    Windows tells of it in a thread of its own, and ends the process as soon as that returns, or
    else after five seconds.
    """
    if sys.platform != "win32":
        yield
        return
    import ctypes

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
    def hold(event: int) -> bool:
        if event >= _CONSOLE_CLOSED:
            signal.raise_signal(signal.SIGTERM)
            left.wait()
        return False  # so that Python's own handler still hears Ctrl-C

    left = threading.Event()
    ctypes.windll.kernel32.SetConsoleCtrlHandler(hold, True)
    try:
        yield
    finally:
        left.set()
        ctypes.windll.kernel32.SetConsoleCtrlHandler(hold, False)


@contextmanager
def staying_awake() -> Iterator[None]:
    """Keep the computer from going to sleep, where the system has a way to ask."""
    finished = threading.Event()
    threading.Thread(target=_keep_watch, args=(finished,), daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def _keep_watch(finished: threading.Event) -> None:
    if not finished.wait(_SHORT_JOB_SECONDS):
        from wakepy import keep

        with keep.running(on_fail="pass"):
            finished.wait()

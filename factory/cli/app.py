"""The `sudoku-factory` command: its subcommands, and how failures become exit statuses."""

import errno
import functools
import io
import logging
import os
import re
import signal
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from factory.cli.commands import answering, making, publishing, statistics
from factory.cli.options import StrictCommand
from factory.errors import FactoryError
from factory.workers.interrupts import on_being_stopped, repeat_lost_interrupt, staying_awake
from factory.workers.worker import collect_garbage_seldom

_COMMANDS: tuple[Callable[..., None], ...] = (
    making.generate,
    making.verify,
    making.import_,
    publishing.export,
    publishing.dailies,
    publishing.book,
    publishing.site,
    publishing.used,
    statistics.stats,
    statistics.census,
    answering.solve,
    answering.grade,
    answering.explain,
    answering.hint,
    answering.check,
    answering.techniques,
)
_DASHED_PUZZLE = re.compile(r"-[-1-4]{15}|-[-0-9A-Za-z]{35,}")  # 4x4, or larger

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sudoku-factory {version('sudoku-factory')}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Make, grade, analyse and print Sudoku puzzles by the thousand."""


def _tolerating_closed_pipe(command: Callable[..., None]) -> Callable[..., None]:
    """A reader such as `head` may leave early. Left to itself, Typer would call that a failure."""

    @functools.wraps(command)
    def tolerant(**arguments: Any) -> None:
        try:
            try:
                command(**arguments)
            finally:
                sys.stdout.flush()
        except OSError as error:
            if not _is_closed_pipe(error):
                raise
            _discard_output()

    return tolerant


def _is_closed_pipe(error: OSError) -> bool:
    as_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_on_windows


def _discard_output() -> None:
    """Python flushes standard output once more as it exits, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


for _command in _COMMANDS:
    _name = _command.__name__.rstrip("_")
    app.command(_name, cls=StrictCommand)(_tolerating_closed_pipe(_command))


def main() -> None:
    collect_garbage_seldom()
    sys.unraisablehook = repeat_lost_interrupt
    messages = logging.getLogger("factory")
    messages.addHandler(logging.StreamHandler())
    messages.setLevel(logging.INFO)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # only a terminal needs its own encoding
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    sys.argv[1:] = map(_undashed, sys.argv[1:])
    try:
        # Every way of being stopped unwinds like Ctrl-C, which removes any drafts.
        with on_being_stopped(signal.default_int_handler), staying_awake():
            app(prog_name="sudoku-factory")  # on Windows, this expands the wildcards in sys.argv
    except KeyboardInterrupt:
        sys.exit(130)
    except FactoryError as error:
        _fail(str(error))
    except OSError as error:  # such as a full disk behind standard output
        _discard_output()
        _fail(f"{error.filename or 'input or output failed'}: {error.strerror or error}")


def _undashed(word: str) -> str:
    """A puzzle that writes its blanks as dashes could pass for an option."""
    return word.replace("-", ".") if _DASHED_PUZZLE.fullmatch(word) else word


def _fail(message: str) -> None:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)

"""Compiled kernels on disk, so that only the first start waits for the compiler.

Numba's own cache looks at one source file, and so misses an edit to a callee; it runs damaged
machine code; and it lets two processes compile the same kernel at once.
"""

import hashlib
import itertools
import logging
import os
import pickle
import secrets
import shutil
import sys
import time
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import bytecode, caching, codegen, compiler, serialize

from factory.compiled.interrupts import ctrl_c_between_passes

_PACKAGE = Path(__file__).parents[1]
_STALE_SECONDS = 24 * 3600  # until then, another release or machine may be sharing the cache
_SEAM = ("puzzle/rules/board", "puzzle/rules/houses", "puzzle/rules/parts", "puzzle/rules/rule")
_VOCABULARY = ("puzzle/variant", "puzzle/constraints", *_SEAM)
_RUNGS = ("grading/patterns", "grading/cages", "grading/constraints")
_GRADER = ("puzzle/scale", "propagation", "grading/board", *_RUNGS)
_SUMS = ("grading/cages/combinations", "grading/cages/ledger")

# What a package's kernels take code or constants from, besides `compiled` and the vocabulary.
BUILT_ON = {
    "engine/classic": (),
    "engine/general": (*_SUMS, "propagation"),
    "engine/killer": (*_SUMS, "propagation"),
    "grading/patterns": _GRADER,
    "grading/constraints": _GRADER,
    "grading/chains": _GRADER,
    "grading/nets": (*_GRADER, "grading/chains"),
    "grading/nested": (*_GRADER, "grading/chains", "grading/nets"),
    "stats/sampling": (*_SUMS, "propagation", "engine/classic", "engine/general"),
}

# Numba tells the versions of a function apart by a serial number, which each process would count
# from 1. Two that were cached by different starts could share a symbol, and one would run for both.
bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))


def keep_on_disk(dispatcher: Any) -> None:
    files, compile_now = _KernelFiles(dispatcher.py_func), dispatcher.compile

    def compile_alone(signature: Any) -> Any:
        with ExitStack() as stack:
            with suppress(OSError):  # with no cache to write, each start compiles
                if not files.path(signature).exists():
                    _prune(files.folder)
                    stack.enter_context(_sole_right(files.path(signature)))
            with ctrl_c_between_passes():
                return compile_now(signature)

    dispatcher._cache, dispatcher.compile = files, compile_alone


def _sole_right(kernel: Path) -> AbstractContextManager[Any]:
    """Take the lock on compiling a kernel, and say so if that means waiting."""
    from filelock import FileLock, Timeout

    lock = FileLock(kernel.with_suffix(".lock"))
    try:
        return lock.acquire(timeout=0)
    except Timeout:
        _announce("Waiting for another process that is compiling for this machine.")
        return lock.acquire()


class _KernelFiles(caching.NullCache):
    """One file for each signature of a kernel: a checksum, then the pickled machine code."""

    def __init__(self, function: Any) -> None:
        package, _, module = function.__module__.removeprefix("factory.").rpartition(".")
        self._package = package.replace(".", "/")
        self._name = f"{module}.{function.__qualname__}"

    @property
    def folder(self) -> Path:
        return _folder(self._package)

    def path(self, signature: Any) -> Path:
        return self.folder / f"{self._name}-{_checksum(str(signature).encode()).hex()}.kernel"

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(OSError):
            content = self.path(signature).read_bytes()
            checksum, code = content[:8], content[8:]
            if checksum == _checksum(code):
                return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        _announce("Compiling for this machine, which takes a while; later starts are quick.")
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        code = serialize.dumps(compiled._reduce())
        with suppress(OSError):  # a torn file fails its checksum, and costs only a compilation
            self.path(signature).write_bytes(_checksum(code) + code)


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()[:8]


def sources(package: str) -> list[Path]:
    """The files that a package's kernels are compiled from."""
    names = {package, "compiled", *_VOCABULARY, *BUILT_ON[package]}
    patterns = [f"{name}{ending}" for name in names for ending in (".py", "/*.py")]
    return sorted(path for pattern in patterns for path in _PACKAGE.glob(pattern))


@cache
def _folder(package: str) -> Path:
    """Named by the sources, the compiler and the processor, since a cluster may share a home."""
    settings = (numba.config.BOUNDSCHECK, numba.config.CPU_NAME, numba.config.CPU_FEATURES)
    machine = (numba.__version__, sys.hexversion, codegen.get_host_cpu_features(), settings)
    key = _checksum(repr(machine).encode() + b"".join(map(Path.read_bytes, sources(package))))
    root = os.environ.get("SUDOKU_FACTORY_CACHE") or platformdirs.user_cache_dir("sudoku-factory")
    folder = Path(root) / f"factory.{package.replace('/', '.')}-{key.hex()}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    return folder


def _prune(current: Path) -> None:
    """Remove the folders of other sources, unless they have been in use lately."""
    wanted = set(map(_folder, BUILT_ON))
    for folder in set(current.parent.glob(f"factory.*-{'[0-9a-f]' * 16}")) - wanted:
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _STALE_SECONDS:
                shutil.rmtree(folder)


@cache
def _announce(notice: str) -> None:
    logging.getLogger("factory").info(notice)

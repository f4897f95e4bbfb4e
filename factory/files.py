"""Writing a file so that it is either whole or absent, whatever happens meanwhile."""

import os
import shutil
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from factory.errors import FactoryError

DRAFT_SUFFIX = ".draft"

FilePath = str | os.PathLike[str]


def path_of(key: str, place: FilePath) -> Path:
    """The path that a caller gave as the argument `key`."""
    if not isinstance(place, str | os.PathLike):
        raise FactoryError(f"{key}: give a path, not {type(place).__name__}")
    return Path(os.path.expanduser(place))  # noqa: PTH111 (pathlib raises for an unknown ~user)


def paths_of(key: str, places: FilePath | Iterable[FilePath] | None) -> list[Path]:
    """None, one or several. A DataFrame is not several: it would pass for its columns' names."""
    if isinstance(places, str) or hasattr(places, "columns") or not isinstance(places, Iterable):
        return [] if places is None else [path_of(key, places)]  # type: ignore[arg-type]
    return [path_of(key, place) for place in places]


def real_path(path: Path) -> Path:
    """Like `resolve`, which before Python 3.13 fails on a ring of links with no OSError."""
    return Path(os.path.realpath(path))


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[Path]:
    """Yield a hidden draft; if the block succeeds, the draft takes the place of `path`.

    As with a plain write, a link is followed, a file keeps its permissions, and a pipe or a device
    is written directly. A `durable` file outlasts a power cut, at the cost of a wait for the disk.
    """
    with _blaming(path):
        if path.exists() and not (path.is_file() or path.is_dir()):
            yield path
        else:
            with _drafting(real_path(path), durable) as draft:
                yield draft


@contextmanager
def drafting_folder(path: Path) -> Iterator[Path]:
    """Yield a hidden folder beside `path`, for files that are to appear together."""
    with _blaming(path):
        drafts = _draft_of(path)
        drafts.mkdir(exist_ok=True)
        try:
            yield drafts
        finally:
            _remove(drafts)


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts that were left by a `kill -9` or a power cut."""
    for draft in filter(_is_abandoned, folder.glob(f".*{DRAFT_SUFFIX}")):
        _remove(draft)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise FactoryError(f"cannot write {path}: {cause}") from error


def _draft_of(path: Path) -> Path:
    """A name for this process's draft of a file, whose abandoned drafts are removed."""
    stem = f".{path.name[:40]}.{zlib.crc32(os.fsencode(path.name)):08x}"  # short, yet its own
    path.parent.mkdir(parents=True, exist_ok=True)
    for draft in _drafts_in(path.parent):
        if draft.stem.rpartition(".")[0] == stem and _is_abandoned(draft):
            _remove(draft)
    return path.parent / f"{stem}.{os.getpid()}{DRAFT_SUFFIX}"


@contextmanager
def _drafting(path: Path, durable: bool) -> Iterator[Path]:
    draft = _draft_of(path)
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    try:
        draft.touch(0o600 if old else 0o666)  # the old file may be private
        yield draft
        if durable:
            _flush(draft, os.O_RDWR)
        if old:
            _inherit(draft, old)
        draft.replace(path)
        if durable:
            with suppress(OSError):  # Windows and some file systems cannot flush a folder
                _flush(path.parent, os.O_RDONLY)
    finally:
        _remove(draft)


def _inherit(draft: Path, old: os.stat_result) -> None:
    """As far as the user and the file system are able."""
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # whose fsync leaves the data in the drive's own cache
            import fcntl

            with suppress(OSError):  # a network drive may not know the request
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _remove(draft: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def _is_abandoned(draft: Path) -> bool:
    writer = draft.stem.rpartition(".")[2]
    return writer.isdecimal() and not _is_running(int(writer))


@lru_cache(maxsize=16)
def _drafts_in(folder: Path) -> list[Path]:
    """Listed once, since a folder may be about to get thousands of files."""
    return list(folder.glob(f".*{DRAFT_SUFFIX}"))


def _is_running(process: int) -> bool:
    if sys.platform == "win32":  # where any signal kills, but an open file cannot be removed
        return False
    try:
        os.kill(process, 0)
    except (OSError, OverflowError) as error:
        return isinstance(error, PermissionError)
    return True

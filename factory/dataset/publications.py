"""The record of which puzzles each publication has taken, as a dataset's folder keeps it.

It is a Parquet file with the dataset's columns, no rows, and JSON in its footer, so that a program
which reads the whole folder is none the wiser. It has a lock of its own, so that a book can be
built while a run is filling the folder.
"""

import json
import logging
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import filelock
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import BaseModel, TypeAdapter

from factory.dataset.schema import SCHEMA
from factory.errors import FactoryError
from factory.files import paths_of, real_path, remove_abandoned_drafts, replacing
from factory.guard import PART_NAME

RECORD_NAME = "_publications.parquet"

_LOCK_NAME = ".publications.lock"
_KEY, _CHECKSUM_KEY = b"sudoku_factory_publications", b"sudoku_factory_publications_crc32"
_VERSION = 1

log = logging.getLogger("factory")


class Publication(BaseModel, frozen=True):
    """A book, or a folder of dailies or a site. One that was released holds nothing."""

    path: str  # of its output, in full
    kind: str
    places: dict[str, str] = {}  # the id at each number or date
    spare: tuple[str, ...] = ()  # dropped from it, and free to come back
    retired: tuple[str, ...] = ()  # swapped out or replaced, and never to come back
    replaces: dict[str, tuple[str, ...]] = {}  # for an id, those swapped out of its place
    series: str = ""  # publications that share this have one mix of levels

    @property
    def held(self) -> set[str]:
        return {*self.places.values(), *self.spare, *self.retired}

    def holding(self, ids: Iterable[str]) -> "Publication":
        """With these retired, unless it holds them already."""
        return self.model_copy(update={"retired": (*self.retired, *sorted({*ids} - self.held))})


Publications = dict[str, Publication]  # by path, the oldest first

_LIST = TypeAdapter(list[Publication])


def read_publications(folder: Path) -> Publications:
    path = folder / RECORD_NAME
    try:
        notes = pq.read_metadata(pa.BufferReader(path.read_bytes())).metadata or {}
        if notes[_CHECKSUM_KEY] != _checksum(notes[_KEY]):
            raise ValueError
        stored = json.loads(notes[_KEY])
        if (version := stored["version"]) <= _VERSION:
            return {one.path: one for one in _LIST.validate_python(stored["publications"])}
    except FileNotFoundError:
        return {}
    except (OSError, pa.ArrowException, ValueError, LookupError) as error:
        if isinstance(error, OSError) and error.errno:
            raise FactoryError(f"cannot read {path}: {error.strerror}") from error
        raise FactoryError(
            f"{path}, the record of what is published, is damaged. Restore it from a copy, or"
            " delete it and give every book's and dailies' list to `used --add`"
        ) from error
    raise FactoryError(f"{path} is of version {version}, from a later release; upgrade to read it")


@contextmanager
def locked_publications(folder: Path) -> Iterator[Publications]:
    """The record, which no other process can change until the block ends."""
    lock = filelock.FileLock(real_path(folder) / _LOCK_NAME, is_singleton=True)  # so, re-entrant
    with ExitStack() as stack:
        try:
            try:
                stack.enter_context(lock.acquire(timeout=0.5))
            except filelock.Timeout:
                log.info("Waiting for another command that is publishing from %s.", folder)
                stack.enter_context(lock.acquire())
        except OSError as error:
            raise FactoryError(f"cannot write to {folder}: {error.strerror}") from error
        remove_abandoned_drafts(folder)
        yield read_publications(folder)


def save_publications(folder: Path, publications: Publications) -> None:
    """Replace the record in one step. The caller holds its lock."""
    listed = _LIST.dump_python(list(publications.values()), exclude_defaults=True)
    text = json.dumps({"version": _VERSION, "publications": listed}).encode()
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(sink, _columns_of(folder)) as writer:
        writer.add_key_value_metadata({_KEY: text, _CHECKSUM_KEY: _checksum(text)})
    with replacing(folder / RECORD_NAME) as draft:
        draft.write_bytes(sink.getvalue())


def migrate_publications(folder: Path) -> None:
    """Give the record the current columns, once the dataset's other files have them."""
    if read_publications(folder) and not _schema_of(folder / RECORD_NAME).equals(SCHEMA):
        with locked_publications(folder) as publications:
            save_publications(folder, publications)


def merge_publications(sources: Iterable[str], folder: Path) -> None:
    """Give a dataset the publications of those sources that are datasets, or files of one."""
    paths = paths_of("sources", sources)
    homes = dict.fromkeys(path.parent if PART_NAME.fullmatch(path.name) else path for path in paths)
    for theirs in filter(None, map(read_publications, filter(os.path.isdir, homes))):
        with locked_publications(folder) as ours:
            for path, one in theirs.items():
                ours[path] = ours.get(path, one).holding(one.held)
            save_publications(folder, ours)


def _columns_of(folder: Path) -> pa.Schema:
    """Those of the first file, which a migration changes last."""
    parts = (path for path in folder.glob("*.parquet") if PART_NAME.fullmatch(path.name))
    return _schema_of(first) if (first := min(parts, default=None)) else SCHEMA


def _schema_of(path: Path) -> pa.Schema:
    return pq.read_schema(pa.BufferReader(path.read_bytes())).remove_metadata()


def _checksum(text: bytes) -> bytes:
    return b"%08x" % zlib.crc32(text)

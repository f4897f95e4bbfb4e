"""The table of formats. A file's content decides which it is, and its name plays no part."""

import bz2
import gzip
import logging
import lzma
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from factory.errors import FactoryError
from factory.puzzle.variant import Variant
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.fields import means_solution, roles_of
from factory.reading.files import jsontext, pages, tables, xmltext
from factory.reading.files.streams import Meter, Stream, Text
from factory.reading.text.oneline import delimiter_of, split_fields
from factory.reading.text.sections import read_text

Boards = Iterator[Board]

_ZIP, _XLS = rb"PK\x03\x04", rb"\xd0\xcf\x11\xe0"
# What the standard library raises for damaged data, or for a method that it lacks.
_DAMAGE: tuple[type[Exception], ...] = (EOFError, OSError, RuntimeError, ValueError, OverflowError)
_DAMAGE += (lzma.LZMAError, zipfile.BadZipFile, zlib.error)


class _Picture(FactoryError):
    """A file for the eye, which an archive may well hold beside its puzzles."""


@dataclass
class File:
    """One file, or one that is packed in another."""

    stream: Stream
    grid: Variant | None  # if one is expected
    path: Path | None = None  # which spares a copy, for formats that are not read in order
    depth: int = 0
    meter: Meter = field(default_factory=Meter)

    @cached_property
    def text(self) -> Text:
        return Text(self.stream)

    def boards(self) -> Boards:
        return next(it for it in FORMATS if it.sniff(self)).parse(self)

    def unpacked(self, packed: IO[bytes], packing: str) -> "File":
        def read(size: int) -> bytes:
            with _damage_named(packing):
                return packed.read1(size)  # type: ignore[attr-defined]

        if self.depth == limits.PACKINGS:
            raise FactoryError(f"packed more than {limits.PACKINGS} times over, which is the limit")
        return File(Stream(self.meter.unpacked(read)), self.grid, None, self.depth + 1, self.meter)

    def whole(self, parse: Callable[[Path], Boards]) -> Boards:
        """The boards that `parse` finds in it as a file on disk."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = self.path
            if not (path and path.is_file()):
                with (path := Path(folder, "copy")).open("wb") as copy:
                    shutil.copyfileobj(self.stream, copy)
            self.meter.packed += 0 if self.depth else path.stat().st_size
            yield from parse(path)


class Format(NamedTuple):
    sniff: Callable[[File], object]
    parse: Callable[[File], Boards]


def _opening(signature: bytes | str) -> Callable[[File], object]:
    if isinstance(signature, str):
        return lambda file: re.search(signature, file.text.head)
    return lambda file: re.match(signature, file.stream.head, re.DOTALL)


def _packed(signature: bytes, packing: str, opened: Callable[..., Any]) -> Format:
    def parse(file: File) -> Boards:
        packed = opened(file.stream if file.depth else file.meter.counted(file.stream))
        return file.unpacked(packed, packing).boards()

    return Format(_opening(signature), parse)


def _binary(signature: bytes, parse: Callable[[Path, File], Boards]) -> Format:
    return Format(_opening(signature), lambda file: file.whole(lambda path: parse(path, file)))


def _textual(sniff: Callable[[str], object], parse: Callable[[Text, Any], Boards]) -> Format:
    return Format(lambda file: sniff(file.text.head), lambda file: parse(file.text, file.grid))


def _refused(sign: bytes | str, cause: str, fault: type[Exception] = FactoryError) -> Format:
    def parse(file: File) -> Boards:
        raise fault(cause)

    return Format(_opening(sign), parse)


def _read_zip(path: Path, file: File) -> Boards:
    with _damage_named("zip"):
        archive = zipfile.ZipFile(path)
    with archive:
        members, names = archive.infolist(), set(archive.namelist())
        if len(members) > limits.ARCHIVE_FILES:
            raise FactoryError(f"more than the limit of {limits.ARCHIVE_FILES:,} files")
        size = sum(member.file_size for member in members)
        is_book = any(it.startswith("xl/") for it in names) or {"content.xml", "mimetype"} <= names
        roles = roles_of(tuple(it.removesuffix(".npy") for it in names if it.endswith(".npy")))
        if is_book or (roles.puzzle and roles.beside):
            limits.check_unpacked(size, file.meter.packed, limits.WORKBOOK_BYTES)
            file.meter.add(size)
            read = tables.read_workbook if is_book else partial(tables.read_columns, roles=roles)
            yield from read(path, file.grid)
            return
        limits.check_unpacked(size, file.meter.packed)
        for member in members:
            if member.file_size and not Path(member.filename).name.startswith("."):
                yield from _read_member(archive, member, file)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, file: File) -> Boards:
    """An unusable file is a fault among the others."""
    name = member.filename
    has_answers = means_solution(Path(name).name)
    try:
        if member.flag_bits & 1:
            raise FactoryError("locked with a password; unpack it first")
        with _damage_named("zip"):
            packed = archive.open(member)
        for board in file.unpacked(packed, "zip").boards():
            if board.is_open or not (has_answers and board.cells):
                yield board._replace(part=f"{name} {board.part}".rstrip())
    except _Picture as cause:
        logging.getLogger("factory").info("%s is passed over: %s.", name, cause)
    except FactoryError as error:
        file.meter.add(0)  # a limit that is passed ends the whole file
        yield Board(1, "", error, part=name)


@contextmanager
def _damage_named(packing: str) -> Iterator[None]:
    try:
        yield
    except FactoryError:
        raise
    except _DAMAGE as error:
        raise FactoryError(f"a damaged {packing} file: {str(error) or 'cut short'}") from None


_UNREADABLE = "from which puzzles cannot be read"
_OTHER_PACKING = "packed with 7-Zip, RAR, zstd or tar; unpack it first"
_PRIVATE = "a saved game of %s, which is not supported; export its puzzle as text or a link"

FORMATS = [  # the first that fits is taken
    _refused(rb"%PDF", f"a PDF, {_UNREADABLE}", _Picture),
    _refused(rb"\x89PNG|\xff\xd8\xff", f"a picture, {_UNREADABLE}", _Picture),
    _refused(rb"\{\\rtf", "rich text; save it as plain text"),
    _refused(rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar", _OTHER_PACKING),
    _packed(rb"\x1f\x8b", "gzip", gzip.open),
    _packed(rb"BZh\d1AY", "bzip2", bz2.open),
    _packed(rb"\xfd7zXZ", "xz", lzma.open),
    _binary(_ZIP, _read_zip),
    _binary(_XLS, lambda path, file: tables.read_workbook(path, file.grid)),
    _binary(rb"PAR1\x15", lambda path, file: tables.read_parquet(path, file.grid, file.meter.add)),
    _binary(rb"\x93NUMPY", lambda path, file: tables.read_array(path, file.grid)),
    _refused("(?m)^pzprv3", _PRIVATE % "puzz.link"),
    _refused("<ksudoku>", _PRIVATE % "KSudoku"),
    _textual(jsontext.is_json, jsontext.read_json),
    _textual(pages.is_page, pages.read_page),
    _textual(xmltext.is_xml, xmltext.read_xml),
    _textual(pages.is_script, pages.read_script),
    _textual(lambda head: True, lambda text, grid: read_text(text.lines(), grid)),
]


def read_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The fields on each line of a table, in text or in a workbook, however it was saved."""
    try:
        with path.open("rb") as opened:
            file = File(Stream.of(opened), None)
            is_workbook = _opening(b"%s|%s" % (_ZIP, _XLS))(file)
            lines = (it[1:] for it in tables.sheet_rows(path)) if is_workbook else file.text.lines()
            delimiter = ""  # the header's, since a row's constraints may hold more of another
            for number, line in lines:
                fields = split_fields(line, delimiter or delimiter_of(line))
                if not delimiter and roles_of(tuple(fields)).puzzle:
                    delimiter = delimiter_of(line)
                yield number, fields
    except OSError as error:
        raise FactoryError(f"cannot read {path}: {error.strerror}") from error

"""One Parquet file of a dataset: its name, its footer, and how it is read and written."""

import json
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import ValidationError

from factory.dataset.columns import FORMAT_VERSION, added_since
from factory.dataset.footer import Footer
from factory.dataset.receipts import repeat_advice
from factory.dataset.schema import SCHEMA, schema_of_format, widened
from factory.errors import FactoryError
from factory.files import replacing
from factory.grading import GRADER_VERSION

_FOOTER_KEY = b"sudoku_factory"
_CHECKSUM_KEY = b"sudoku_factory_crc32"
# The checksum covers every byte of the file but its own eight, which hold this until it is known.
_UNSIGNED = b"unsigned"
_ROWS_PER_READ = 16_384
_REPETITIVE = ["symmetry", "level", "hardest", "techniques.list.element", "order"]
_REPETITIVE += ["clues", "rating", "steps", "depth", "minutes", "batch"]
_REPETITIVE += ["size", "variant", "pearl", "diamond"]


class Part(NamedTuple):
    path: Path
    footer: Footer


class NewerFormatError(FactoryError):
    """The file is sound, for all we know, but a later release wrote it."""


class DamageError(FactoryError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged ({str(cause).strip()}). Restore it from a copy, or delete it and"
            f" {repeat_advice(path)}"
        )


def write_part(folder: Path, footer: Footer, rows: pa.Table) -> Part:
    """Commit a file, in place of any earlier state of it."""
    text = footer.model_dump_json(exclude_defaults=True).encode()
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink,
        SCHEMA.with_metadata({_FOOTER_KEY: text}),
        compression="zstd",
        use_dictionary=_REPETITIVE,
        write_statistics=_REPETITIVE,
        write_page_checksum=True,
    ) as writer:
        if rows.num_rows:  # Hugging Face `datasets` fails on an empty row group
            writer.write_table(rows)
        writer.add_key_value_metadata({_CHECKSUM_KEY: _UNSIGNED})
    content = sink.getvalue().to_pybytes()
    before, _, after = content.rpartition(_UNSIGNED)
    with replacing(folder / footer.file_name) as draft, draft.open("wb") as file:
        file.writelines([before, _checksum(before, after), after])
    return Part(folder / footer.file_name, footer)


def _checksum(before: bytes, after: bytes) -> bytes:
    return b"%08x" % zlib.crc32(after, zlib.crc32(before))


def open_part(path: Path) -> Part:
    """Check a file from end to end, and read its footer."""
    with _blaming(path):
        content = path.read_bytes()
        file = pq.ParquetFile(pa.BufferReader(content))
        notes = file.metadata.metadata or {}
        if _FOOTER_KEY not in notes:
            raise FactoryError(
                f"{path} has no Sudoku Factory footer: another program wrote or rewrote it,"
                " or it is damaged. Move it out of the folder"
            )
        # A program that rewrites the file drops the checksum, and `verify` then judges the rows.
        if checksum := notes.get(_CHECKSUM_KEY):
            before, _, after = content.rpartition(checksum)
            if _checksum(before, after) != checksum:
                raise DamageError(path, "its checksum is wrong")
        footer = _parse_footer(path, notes[_FOOTER_KEY])
        if not file.schema_arrow.equals(schema_of_format(footer.format)):
            raise DamageError(path, "its columns have been changed")
        if file.metadata.num_rows != footer.rows:
            raise DamageError(path, f"it has {file.metadata.num_rows} rows, not {footer.rows}")
        if path.name != footer.file_name:
            raise FactoryError(
                f"{path} was written as {footer.file_name}. Give it that name again or, if it is"
                " a copy, move it out of the folder"
            )
    return Part(path, footer)


def _parse_footer(path: Path, text: bytes) -> Footer:
    stored = json.loads(text)
    version = stored["format"]
    if version > FORMAT_VERSION:
        raise NewerFormatError(
            f"{path} is in format {version}, and this release reads up to format {FORMAT_VERSION};"
            " upgrade sudoku-factory"
        )
    try:
        return Footer.of(stored)
    except ValidationError:
        if stored["grader"] <= GRADER_VERSION:
            raise
        raise NewerFormatError(
            f"{path} has an order that only a later grader understands; upgrade sudoku-factory"
        ) from None


def read_part(part: Part, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
    """The rows that the file had when it was opened; a run may have added more since."""
    left, version = part.footer.rows, part.footer.format
    names = SCHEMA.names if columns is None else columns
    stored = [name for name in names if name not in added_since(version)] or ["batch"]
    with _blaming(part.path):
        # Read whole, because on Windows an open file would keep a run from replacing it.
        content = pa.BufferReader(part.path.read_bytes())
        file = pq.ParquetFile(content, page_checksum_verification=True)
        for batch in file.iter_batches(_ROWS_PER_READ, columns=stored, use_threads=False):
            if left > 0:
                yield widened(batch.slice(0, left), version, names)
            left -= batch.num_rows
    if left > 0:
        raise DamageError(part.path, "it lost rows while it was being read")


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Turn whatever a bad file makes the Parquet and JSON readers raise into its name."""
    try:
        yield
    except FactoryError:
        raise
    except (OSError, pa.ArrowException, ValueError, LookupError, TypeError) as error:
        if isinstance(error, OSError) and error.errno:
            raise FactoryError(f"cannot read {path}: {os.strerror(error.errno)}") from error
        raise DamageError(path, "it is cut short or garbled") from error

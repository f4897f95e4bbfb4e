"""Rows of a dataset as tables, with every column. Each writer streams."""

import csv
import errno
import io
import itertools
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc

from factory.dataset.schema import to_array
from factory.export.selection import Batches, rows_of
from factory.words import csv_field

_SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_COLUMN_WIDTHS = {"id": 28, "puzzle": 86, "solution": 86, "hardest": 24, "techniques": 48}
# Excel would take these for numbers or formulas.
_TEXT_COLUMNS = {"id", "puzzle", "solution", "order", "regions", "cages", "constraints"}
_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def write_csv(batches: Batches, file: IO[bytes]) -> None:
    """Whole columns at a time: Arrow's own writer would quote all text, and write 4.0 as 4."""
    join = partial(pc.binary_join_element_wise, null_handling="replace")
    nothing, comma, line_end = to_array(["", ",", "\n"])
    for number, batch in enumerate(batches):
        if number == 0:
            file.write(f"{','.join(batch.schema.names)}\n".encode())
        *fields, last = map(_csv_column, batch.columns)
        lines = join(*fields, join(last, nothing, line_end), comma)
        file.write(lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()])


def _csv_column(column: pa.Array) -> pa.Array:
    """Most text stands as it is. In other columns each distinct value is written out once."""
    if pa.types.is_list(column.type):
        column = pc.binary_join(column, to_array([" "])[0])
    if pa.types.is_string(column.type) and _is_plain(column):
        return column
    coded = column.dictionary_encode()
    return to_array(list(_csv_fields(coded.dictionary.to_pylist()))).take(coded.indices)


def _is_plain(texts: pa.StringArray) -> bool:
    """Whether none needs quotes, and none starts like a formula."""
    characters = bytes(texts.buffers()[2] or b"")
    starts = pc.utf8_slice_codeunits(texts, 0, 1).unique().to_pylist()
    quoted = any(mark in characters for mark in b',"\r\n')
    return not quoted and all(csv_field(start) == start for start in starts)


def _csv_fields(values: list[Any]) -> Iterator[str]:
    for value in values:
        line = io.StringIO()
        csv.writer(line).writerow(["", csv_field(value)])  # alone, an empty field would be quoted
        yield line.getvalue().removeprefix(",").removesuffix("\r\n")


def write_jsonl(batches: Batches, file: IO[bytes]) -> None:
    file.writelines(f"{json.dumps(row)}\n".encode() for row in rows_of(batches))


def write_parquet(batches: Batches, file: IO[bytes]) -> None:
    import pyarrow.parquet as pq

    rest = iter(batches)
    first = next(rest)
    with pq.ParquetWriter(file, first.schema.remove_metadata(), compression="zstd") as writer:
        for batch in itertools.chain([first], rest):
            writer.write_batch(batch)


def write_xlsx(batches: Batches, file: IO[bytes]) -> None:
    """A workbook in which puzzles and solutions stay text, with a new sheet when one is full."""
    from lxml.etree import SerialisationError
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook(write_only=True)
    try:
        _fill_sheets(book, batches)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            ExcelWriter(book, archive).write_data()
    except SerialisationError as error:  # from a sheet's temporary file, and named like IO_ENOSPC
        raise OSError(getattr(errno, str(error).removeprefix("IO_"), errno.EIO), "") from error
    finally:  # a sheet left open would print a traceback as Python exits
        for sheet in book.worksheets:
            with suppress(Exception):
                sheet.close()


def _fill_sheets(book: Any, batches: Batches) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, _NOT_XML.sub("\ufffd", text))
        cell.data_type = "s"  # never a formula
        cell.number_format = "@"  # and still text after someone edits it
        return cell

    for number, row in enumerate(rows_of(batches)):
        if number % _SHEET_ROWS == 0:
            sheet = book.create_sheet(f"Puzzles {number // _SHEET_ROWS + 1}")
            sheet.freeze_panes = "A2"
            for column, name in enumerate(row, start=1):
                width = _COLUMN_WIDTHS.get(name, 12)
                sheet.column_dimensions[get_column_letter(column)].width = width
            sheet.append(list(row))
        row["techniques"] = " ".join(row["techniques"])
        for name in row.keys() & _TEXT_COLUMNS:
            row[name] = row[name] and text_cell(row[name])
        sheet.append(list(row.values()))

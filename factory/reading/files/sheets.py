"""A program that prints the workbook on its standard input: a line of JSON for each row.

It runs apart because calamine holds every cell of a sheet up to the farthest, and ends the process
if it cannot. So one stray or damaged cell could otherwise take the caller down with it.
"""

import json
import sys
from contextlib import suppress
from typing import Any

_WIDEST_ROW = 1400  # two of the largest grids and some notes; a sheet may claim thousands


def main(most_memory: int) -> None:
    from python_calamine import CalamineWorkbook

    with suppress(ImportError, ValueError, OSError):  # not every system has this limit
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most_memory, most_memory))
    book = CalamineWorkbook.from_filelike(sys.stdin.buffer)
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        if sheet.start is None:
            continue
        margin = [""] * sheet.start[1]
        for number, row in enumerate(sheet.iter_rows(), start=1):
            fields = (margin + [_field(value) for value in row])[:_WIDEST_ROW]
            print(json.dumps([name * (len(book.sheet_names) > 1), number, "\t".join(fields)]))


def _field(value: Any) -> str:
    if isinstance(value, int | float):
        return f"{value:.15g}"
    return " ".join(str(value).replace('"', "'").split())


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]))
    except Exception as error:  # whatever calamine's parsers raise
        print(json.dumps([None, 0, str(error)]))

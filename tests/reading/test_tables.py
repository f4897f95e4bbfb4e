"""Workbooks and Parquet files."""

import datetime
import gzip
import io
import sys
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from factory.errors import FactoryError
from factory.reading.files.formats import read_rows
from factory.reading.reader import read_records
from tests.reading.written import SOLUTION, P, Q, grid, numbers, zeros

S, T = SOLUTION[P], SOLUTION[Q]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for at, sheet_rows in enumerate(sheets):
        sheet = book.create_sheet() if at else book.active
        for row in sheet_rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def parquet(**columns):
    data = io.BytesIO()
    pq.write_table(pa.table(columns), data)
    return data.getvalue()


def flat(puzzle, blank=0):
    return [cell for row in numbers(puzzle, blank) for cell in row]


def test_a_table_under_a_title(read):
    day = datetime.date(2024, 3, 9)
    rows = [["Set 3"], [], ["ANSWER", "Day", "Puzzle"], [S, day, P], [], [T, day, zeros(Q)]]
    assert read(workbook(rows)) == [P, Q]
    assert read(gzip.compress(workbook(rows))) == [P, Q]


def test_a_puzzle_kept_as_a_number_is_reported(read):
    rows = [["puzzle", "solution"], [float(zeros(P)), S], [Q, float(T)]]
    bad, good = read(workbook(rows))
    assert bad.startswith("2: a number that a spreadsheet has rounded")
    assert good == Q


def test_grids_laid_out_in_cells(read):
    pair = zip(numbers(P, None), numbers(S), strict=True)
    rows = [[], [None, "Puzzle", *[None] * 9, "Solution"]]
    rows += [[None, *left, None, *right] for left, right in pair]
    rows += [[], [None, 2], *([None, *row] for row in numbers(Q, None))]
    assert read(workbook(rows)) == [P, Q]


def test_a_grid_in_cells_whose_last_row_is_blank(read):
    puzzle = P[:72] + "." * 9
    assert read(workbook(numbers(puzzle, None))) == [puzzle]


def test_a_grid_in_one_cell_and_81_columns(read):
    sheets = [["\n".join(grid(P))]], [flat(Q, None), flat(P, None), flat(S)]
    assert read(workbook(*sheets))[:3] == [P, Q, P]


def test_records_name_their_sheet(tmp_path):
    path = tmp_path / "book.xlsx"
    path.write_bytes(workbook([["Notes"]], [[], [P]]))
    assert [record.place for record in read_records(path)] == [f"{path} [Sheet1], line 2"]


@pytest.mark.parametrize(
    "columns",
    [
        {"solutions": [S, T], "quizzes": [zeros(P), zeros(Q)]},
        {"a": [S, T], "b": [P, Q]},
        {"puzzle": [1, 2], "cells": [flat(P), flat(Q)]},
        {"board": [numbers(P), numbers(Q)]},
        {"b": [P.encode(), Q.encode()]},
        {"id": [1, 2]} | {f"c{at}": [flat(P)[at], flat(Q)[at]] for at in range(81)},
    ],
)
def test_parquet(read, columns):
    assert read(parquet(**columns)) == [P, Q]


def test_a_null_in_parquet_is_reported(read):
    assert read(parquet(puzzle=[P, None, Q])) == [P, "2: nothing in place of a puzzle", Q]


@pytest.mark.parametrize("data", [workbook([[P]]), parquet(puzzle=[P])], ids=["xlsx", "parquet"])
def test_a_truncated_file_is_called_damaged(read, data):
    with pytest.raises(FactoryError, match="input: a damaged"):
        read(data[:-30])


@pytest.mark.parametrize("name", ["two.xls", "two.ods"])
def test_other_workbooks(read, name):
    assert read((Path(__file__).parent / "sheets" / name).read_bytes()) == [P, Q]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may not limit memory")
def test_a_far_cell_cannot_exhaust_memory(read):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = P, 1
    book.save(data)
    with pytest.raises(FactoryError, match=r"workbook.*limit"):
        read(data.getvalue())


def test_the_rows_of_a_list_are_parted_as_its_header_is(tmp_path):
    constraints = "even r1c1; even r1c2; odd r2c1; odd r2c2"
    (tmp_path / "list").write_text(
        f"Book 1; draft\nnumber,puzzle,constraints\n1,{P},{constraints}\n"
    )
    assert list(read_rows(tmp_path / "list"))[-1] == (3, ["1", P, constraints])

"""Exports hold the rows that were asked for, and read back."""

import csv
import io
import json
import subprocess
import sys

import numpy as np
import openpyxl
import pdfplumber
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pptx import Presentation
from typer.testing import CliRunner

from factory import export_puzzles as export
from factory.cli.app import app
from factory.dataset.reader import Dataset
from factory.dataset.schema import SCHEMA
from factory.errors import FactoryError
from factory.export import sorting, tables
from factory.export.formats import FORMATS
from factory.puzzle.scale import LEVELS
from factory.reading.reader import read_puzzles


@pytest.fixture(scope="module")
def stored(dataset):
    return Dataset(dataset).table().to_pylist()


@pytest.mark.parametrize(
    ("ending", "answers"),
    [
        *((ending, False) for ending in ("sdm", "opensudoku", "XML")),
        *(
            (ending, answers)
            for ending in ("csv", "jsonl", "parquet", "xlsx", "txt", "json")
            for answers in (False, True)
        ),
    ],
)
def test_reads_back(dataset, stored, tmp_path, ending, answers):
    out = tmp_path / f"a & b.{ending}"
    assert export(dataset, out, answers=answers).puzzles == len(stored)
    assert read_puzzles(out) == [row["puzzle"] for row in stored]
    assert list(tmp_path.iterdir()) == [out]


def test_a_dataset_is_an_input(dataset, stored):
    assert read_puzzles(dataset) == [row["puzzle"] for row in stored]


def test_tables_hold_the_rows_that_pass(dataset, stored, tmp_path):
    wanted = [row for row in stored if row["level"] == "hard"][:7]
    for name in ("a.parquet", "a.jsonl"):
        export(dataset, tmp_path / name, count=7, level="hard")
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == wanted
    assert list(map(json.loads, (tmp_path / "a.jsonl").read_bytes().splitlines())) == wanted


@pytest.mark.parametrize("count", [None, 25])
def test_sorted_rows_come_in_several_passes(dataset, stored, tmp_path, monkeypatch, count):
    monkeypatch.setattr(sorting, "_ROWS_A_PASS", 17)
    (tmp_path / "gone.txt").write_text(stored[-1]["puzzle"], encoding="utf-8")
    options = {"sort": "-level, time", "count": count, "exclude": tmp_path / "gone.txt"}
    export(dataset, tmp_path / "a.parquet", **options)
    rising = list(LEVELS)
    wanted = sorted(
        stored[:-1], key=lambda row: (-rising.index(row["level"]), row["minutes"] or 1e9)
    )
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == wanted[:count]


def test_a_puzzle_beyond_the_scale_sorts_as_the_hardest():
    batch = pa.record_batch({"rating": [2.0, None, 9.0]})
    keys = sorting.read_keys(["-rating"])
    (rows,) = sorting.sorted_batches(lambda _: iter([batch]), ["rating"], keys, 3)
    assert rows["rating"].to_pylist() == [None, 9.0, 2.0]


def test_npz_has_boards_as_digits_and_needs_no_pickle(dataset, stored, tmp_path):
    export(dataset, tmp_path / "a.npz")
    arrays = dict(np.load(tmp_path / "a.npz"))
    for name in ("puzzle", "solution"):
        assert (arrays[name].shape, arrays[name].dtype) == ((len(stored), 9, 9), np.uint8)
        digits = ["".join(map(str, board.ravel())) for board in arrays[name]]
        assert digits == [row[name].replace(".", "0") for row in stored]
    for name in ("id", "level", "clues", "minimal"):
        assert arrays[name].tolist() == [row[name] for row in stored]
    assert arrays["techniques"][-1].split() == stored[-1]["techniques"]
    assert "cages" not in arrays


def test_one_file_a_puzzle(dataset, stored, tmp_path):
    export(dataset, tmp_path / "p.ipuz", count=2)
    export(dataset, tmp_path / "art", format="svg", count=1, answers=True)
    export(dataset, tmp_path / "only.png", count=1)
    assert {path.name for path in tmp_path.rglob("*.*")} == {
        *("p-0001.ipuz", "p-0002.ipuz", "puzzle-0001.svg", "puzzle-0001-answer.svg", "only.png")
    }
    assert read_puzzles(tmp_path / "p-0002.ipuz") == [stored[1]["puzzle"]]


def test_a_name_is_never_a_formula(stored, tmp_path, monkeypatch):
    batch = pa.RecordBatch.from_pylist(
        [row | {"order": "=1+1\x01\uffff"} for row in stored[:3]], SCHEMA
    )
    monkeypatch.setattr(tables, "_SHEET_ROWS", 2)
    for name, write in (("a.csv", tables.write_csv), ("a.xlsx", tables.write_xlsx)):
        with (tmp_path / name).open("wb") as file:
            write([batch], file)
    with (tmp_path / "a.csv").open(encoding="utf-8") as file:
        assert next(csv.DictReader(file))["order"] == "'=1+1\x01\uffff"
    sheets = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets
    assert [sheet.max_row for sheet in sheets] == [3, 2]
    cells = {name.value: cell for name, cell in zip(*sheets[1].rows, strict=True)}
    assert (cells["order"].data_type, cells["order"].value) == ("s", "=1+1\ufffd\ufffd")
    assert (cells["solution"].number_format, cells["solution"].value) == (
        "@",
        stored[2]["solution"],
    )


def test_bad_requests(dataset, tmp_path):
    for out, options, cause in [
        (tmp_path / "a.doc", {}, "cannot tell a format"),
        (tmp_path / "a", {"format": "xslx"}, "did you mean 'xlsx'"),
        (tmp_path / "a.sdm", {"answers": True}, "no place for them"),
        (dataset / "a.parquet", {}, "inside a dataset"),
        (tmp_path, {"format": "csv"}, "a folder"),
        (tmp_path / "a.csv", {"count": 0}, "from 1 up"),
        (tmp_path / "a.csv", {"levle": "hard"}, "did you mean 'level'"),
        (tmp_path / "a.csv", {"exclude": tmp_path / "a.csv"}, "would be replaced"),
        (tmp_path / "a.csv", {"exclude": tmp_path / "b.csv"}, "no such file"),
        (tmp_path / "a.csv", {"sort": "minuets"}, "did you mean 'minutes'"),
        ("-", {"format": "pdf"}, "standard output"),
    ]:
        with pytest.raises(FactoryError, match=cause):
            export(dataset, out, **options)
    assert not list(tmp_path.iterdir())


def test_csv_is_what_the_csv_module_writes(stored):
    names = ["plain", "a,b", 'say "hi"', "two\nlines", "-1", "@x", "\u65e5\u672c", "", " "]
    rows = [row | {"order": name} for row, name in zip(stored[::20], names, strict=False)]
    rows[0] |= {"rating": None, "minutes": 1e-7, "techniques": [], "cages": "3=r1c1+r1c2"}
    rows[1] |= {"rating": 4.0, "hardest": None, "batch": 2**62}
    batch = pa.RecordBatch.from_pylist(rows, SCHEMA)
    written, plain = io.BytesIO(), io.StringIO()
    tables.write_csv([batch[:1], batch[1:4], batch[4:5], batch[5:]], written)
    for row in rows:
        row["techniques"] = " ".join(row["techniques"])
        row["order"] = {"-1": "'-1", "@x": "'@x"}.get(row["order"], row["order"])
    csv.writer(plain, lineterminator="\n").writerows([SCHEMA.names, *map(dict.values, rows)])
    assert written.getvalue().decode() == plain.getvalue()


def test_a_count_of_any_size(dataset, stored, tmp_path, caplog):
    assert export(dataset, tmp_path / "a.csv", count=10**23).puzzles == len(stored)
    assert f"only {len(stored)} puzzles" in caplog.text


def test_exclude_sees_through_disguises_and_takes_several_files(dataset, stored, tmp_path):
    relabelled = stored[0]["puzzle"].translate(str.maketrans("123", "312"))
    (tmp_path / "a.txt").write_text(relabelled[::-1], encoding="utf-8")
    (tmp_path / "b.txt").write_text(stored[2]["puzzle"], encoding="utf-8")
    words = ["export", dataset, "--exclude", tmp_path / "a.txt", tmp_path / "b.txt", "--count", 2]
    result = CliRunner().invoke(app, [*map(str, words), "--out", str(tmp_path / "c.sdm")])
    assert result.exit_code == 0
    assert read_puzzles(tmp_path / "c.sdm") == [stored[1]["puzzle"], stored[3]["puzzle"]]


def test_pages_have_the_puzzles_and_then_the_answers(dataset, stored, tmp_path):
    for name in ("a.pdf", "a.pptx"):
        export(dataset, tmp_path / name, count=2, answers=True)
    clues = [row["puzzle"].replace(".", "") for row in stored[:2]]
    with pdfplumber.open(tmp_path / "a.pdf") as pdf:
        pages = [page.extract_text() for page in pdf.pages]
    grids = [filter(str.isdigit, page.replace(" ", "").splitlines()[:-1]) for page in pages[:2]]
    assert list(map("".join, grids)) == clues
    assert [page.count("Answer") for page in pages] == [0, 0, 2]
    slides = list(Presentation(tmp_path / "a.pptx").slides)
    titles = [slide.shapes.title.text for slide in slides]
    assert titles == ["Puzzle 1", "Puzzle 2", "Answer 1", "Answer 2"]
    assert "".join(shape.text for shape in slides[1].shapes[2].shapes) == clues[1]


def test_too_many_pages_are_refused(dataset, tmp_path, monkeypatch):
    monkeypatch.setitem(FORMATS, "pdf", FORMATS["pdf"]._replace(most=39))
    with pytest.raises(FactoryError, match="at most 39 puzzles, and 40 were chosen"):
        export(dataset, tmp_path / "a.pdf", level="hard")


_ON_A_FULL_DISK = """
import resource, sys, factory
folder, home = sys.argv[1:]
for ending, count, room in [
    *((ending, 100, 900) for ending in ("csv", "parquet", "sdm", "xlsx")),
    *((ending, 1, 3000) for ending in ("xlsx", "pptx", "pdf", "png")),
]:
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    try:
        factory.export_puzzles(folder, f"{home}/a.{ending}", count=count)
    except factory.FactoryError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files as POSIX does")
def test_a_failed_write_gives_one_message_and_leaves_the_earlier_file(dataset, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(b"earlier")
    command = [sys.executable, "-B", "-c", _ON_A_FULL_DISK, dataset, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.stderr, done.stdout.count(": File too large")) == ("", 8)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]

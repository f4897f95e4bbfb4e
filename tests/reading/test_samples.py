"""One sample of each kind of file, as it is and as people save it again."""

import gzip
import json
from pathlib import Path

import pytest

from factory.reading.reader import read_records
from tests.reading.written import zipped

SAMPLES = Path(__file__).parent
EXPECTED = {
    f"{folder}/{name}": expected
    for folder in ("samples", "wild")
    for name, expected in json.loads((SAMPLES / folder / "expected.json").read_bytes()).items()
}
TEXTS = [name for name in EXPECTED if not name.endswith((".zip", ".npy"))]

RESAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le without a mark": lambda text: text.encode("utf-16-le"),
    "utf-16-be without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "empty lines at the end": lambda text: (text + "\n\n\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "zip": lambda text: zipped({"a/b.dat": text.encode("utf-16"), "README": "Have fun."}),
}


def text_of(name):
    data = (SAMPLES / name).read_bytes()
    encoding = "utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig"
    return data.decode(encoding).replace("\r\n", "\n")


def assert_reads_as(path, name, lines_added=0):
    records = list(read_records(path))
    expected = EXPECTED[name]
    assert [str(record.puzzle) for record in records if not record.reason] == expected["puzzles"]
    bad_lines = [record.line - lines_added for record in records if record.reason]
    if "reported" in expected:
        assert len(bad_lines) == expected["reported"]
    else:
        assert bad_lines == expected.get("bad_lines", [])


@pytest.mark.parametrize("name", EXPECTED)
def test_sample(name):
    assert_reads_as(SAMPLES / name, name)


@pytest.mark.parametrize("way", RESAVED)
@pytest.mark.parametrize("name", TEXTS)
def test_sample_saved_again_under_another_name(name, way, tmp_path):
    path = tmp_path / "puzzles.dat"
    path.write_bytes(RESAVED[way](text_of(name)))
    assert_reads_as(path, name)


@pytest.mark.parametrize("title", ["Set 12 of 2024, café 3", "2024-03-09", "7", "Sudoku"])
@pytest.mark.parametrize("name", [name for name in TEXTS if text_of(name)[0] not in "[{<"])
def test_sample_under_a_title(name, title, tmp_path):
    path = tmp_path / "input"
    path.write_bytes(
        f"{title}\n\n{text_of(name)}".encode("cp1252" if text_of(name).isascii() else "utf-8")
    )
    assert_reads_as(path, name, lines_added=2)


@pytest.mark.parametrize("separator", [";", "\t", "|", " ", ", ", ":"])
@pytest.mark.parametrize("name", ["samples/kaggle.csv", "samples/qqwing.csv"])
def test_table_with_another_separator_and_case(name, separator, tmp_path):
    path = tmp_path / "input"
    path.write_text(text_of(name).upper().replace(",", separator), encoding="utf-8")
    assert_reads_as(path, name)

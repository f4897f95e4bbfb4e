"""Every kind of puzzle keeps its rules in each format that takes it, and others refuse it."""

import io
import json
from urllib.parse import unquote

import ipuz
import numpy as np
import pyarrow as pa
import pytest
from lzstring import LZString

from factory import export_puzzles, generate
from factory.dataset.schema import SCHEMA
from factory.errors import FactoryError
from factory.export import playable
from factory.export.formats import FORMATS, check_fit, tell_unseen_rules
from factory.export.selection import Entry
from factory.puzzle.variant import Variant
from factory.reading.reader import read_records
from tests.drawing.samples import KINDS, MODERN, modern, sample

ENTRIES = {kind: Entry(1, "an id", "hard", *sample(*kind)) for kind in KINDS}
ONE_GRID = [kind for kind in KINDS if kind != (9, "samurai")]


def puzzles_in(data, tmp_path):
    (tmp_path / "written").write_bytes(data)
    return [record.reason or record.puzzle for record in read_records(tmp_path / "written")]


def written(name, puzzles):
    rest = {"id": "a", "level": "hard", "techniques": []}
    rows = [{"puzzle": puzzle.clues, **puzzle.kind_columns(), **rest} for puzzle in puzzles]
    file = io.BytesIO()
    batch = pa.RecordBatch.from_pylist(rows, SCHEMA).drop_columns("solution")
    FORMATS[name].write([batch[:1], batch[1:]], file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["csv", "jsonl", "parquet", "xlsx", "text", "json", "links"])
def test_mixed_kinds_read_back(name, tmp_path):
    puzzles = [ENTRIES[kind].puzzle for kind in (ONE_GRID if name == "links" else KINDS)]
    assert puzzles_in(written(name, puzzles), tmp_path) == puzzles


@pytest.mark.parametrize("name", ["csv", "jsonl", "parquet", "xlsx", "text", "json"])
def test_constraints_read_back(name, tmp_path):
    puzzles = [*(modern(rule)[0] for rule in MODERN), modern("thermo", "sandwich")[0]]
    assert puzzles_in(written(name, puzzles), tmp_path) == puzzles


def test_npz_has_every_rule():
    puzzles = [ENTRIES[9, "jigsaw"].puzzle, ENTRIES[9, "killer"].puzzle, modern("arrow")[0]]
    arrays = np.load(io.BytesIO(written("npz", puzzles)))
    for name in ("variant", "regions", "cages", "constraints"):
        assert arrays[name].tolist() == [one.kind_columns()[name] or "" for one in puzzles]


def test_a_picture_comes_with_the_words_of_a_rule_that_it_cannot_show(caplog):
    tell_unseen_rules(Variant.of(9, name) for name in ("x", "thermo", "anti-knight"))
    (message,) = caplog.messages
    assert "9x9 anti-knight" in message and "knight" in message.partition("beside it: ")[2]


@pytest.mark.parametrize("kind", ONE_GRID, ids=str)
def test_ipuz_is_valid_and_reads_back(kind, tmp_path):
    data = playable.ipuz(ENTRIES[kind])
    assert len(ipuz.read(data.decode())["solution"]) == kind[0]
    assert puzzles_in(data, tmp_path) == [ENTRIES[kind].puzzle]


def test_a_link_holds_the_rules_in_the_words_of_f_puzzles():
    entry = ENTRIES[6, "x+jigsaw+killer"]
    packed = playable.link(entry).removeprefix("https://sudokupad.app/fpuzzles")
    game = json.loads(LZString().decompressFromBase64(unquote(packed)))
    squares = [square for row in game["grid"] for square in row]
    assert (game["size"], game["diagonal+"], game["diagonal-"]) == (6, True, True)
    assert "".join(str(square.get("value", ".")) for square in squares) == entry.puzzle.clues
    assert "".join(str(square["region"] + 1) for square in squares) == entry.puzzle.regions
    cages = [f"{cage['value']}={'+'.join(cage['cells'])}" for cage in game["killercage"]]
    assert " ".join(cages) == entry.puzzle.cages.upper()
    assert "".join(map(str, game["solution"])) == entry.solution


@pytest.mark.parametrize(
    ("name", "kinds", "message"),
    [
        ("sdm", [(9, "classic"), (9, "x")], r"9x9 x puzzles \(2\); choose others with --size 9"),
        ("sdm", [(9, "classic"), (6, "classic")], "with --size 9 --variant classic,"),
        ("ipuz", [(6, "x"), (9, "killer"), (9, "samurai")], "with --variant x --variant killer,"),
        ("npz", [(9, "killer"), (6, "classic")], "one size; choose with --size 6 or --size 9"),
        ("links", [(9, "samurai")], "--variant classic, or use a format such as jsonl"),
    ],
)
def test_a_format_names_the_filter_for_what_it_can_hold(name, kinds, message):
    with pytest.raises(FactoryError, match=message):
        check_fit(name, {Variant.of(*kind): 2 for kind in kinds})


def test_a_later_row_of_the_wrong_kind_stops_an_export_before_it_writes(tmp_path, capsys):
    for size in (9, 6):
        generate(count=2, size=size, seed=1, workers=1, out=tmp_path / "mixed", progress=False)
    with pytest.raises(FactoryError, match=r"6x6 classic puzzles \(2\)"):
        export_puzzles(tmp_path / "mixed", "-", format="sdm")
    assert capsys.readouterr().out == ""
    assert export_puzzles(tmp_path / "mixed", tmp_path / "a.sdm", size=9).puzzles == 2

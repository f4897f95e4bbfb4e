"""Every rule goes out and comes back the same, through each format that can hold it."""

import io
import json
from urllib.parse import unquote

import pyarrow as pa
import pytest

import factory
from factory.dataset.schema import SCHEMA
from factory.errors import FactoryError
from factory.export import playable
from factory.export.formats import FORMATS, check_fit
from factory.export.selection import Entry
from factory.puzzle.exchange import unpacked
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES
from factory.puzzle.rules.glyphs import Stroke
from factory.puzzle.rules.rule import Rule
from factory.puzzle.rules.shapes import Line
from factory.puzzle.variant import Variant
from factory.puzzle.written import SEVERAL
from factory.reading.reader import read_puzzles
from tests.drawing.samples import modern
from tests.reading.kinds import puzzle_of

NAMES = [name for name, rule in RULES.items() if rule.types or rule.ban or rule.switches]
NAMES += ["jigsaw+region-sum", "killer+thermo", "kropki+thermo"]


@pytest.fixture(scope="module")
def made():
    frames = (
        factory.make(1, size=6, variant=name, level="easy", seed=1, workers=1) for name in NAMES
    )
    return [(Puzzle(frame.iloc[0]), frame.iloc[0]["id"]) for frame in frames]


def read_back(name, puzzles):
    rest = {"id": "a", "level": "hard", "techniques": []}
    rows = [
        {"puzzle": it.clues, "solution": it.clues, **it.kind_columns(), **rest} for it in puzzles
    ]
    batch = pa.RecordBatch.from_pylist(rows, SCHEMA).drop_columns(["solution"])
    FORMATS[name].write([batch], file := io.BytesIO())
    return read_puzzles(file.getvalue())


def in_link(puzzle):
    link = playable.link(Entry(1, "an id", "hard", puzzle, None))
    return json.loads(unpacked(unquote(link.removeprefix("https://sudokupad.app/fpuzzles"))))


@pytest.mark.parametrize(
    "name", ["links", "text", "json", "jsonl", "csv", "parquet", "xlsx", "npz"]
)
def test_every_rule_keeps_its_id(made, name):
    puzzles, ids = zip(*made, strict=True)
    found = read_back(name, puzzles)
    assert [it.variant for it in found] == [it.variant for it in puzzles]
    assert tuple(map(factory.puzzle_id, found)) == ids


def test_the_keys_of_f_puzzles_alone_tell_every_rule(made):
    for puzzle, its_id in made:
        document = {key: it for key, it in in_link(puzzle).items() if key != "variant"}
        assert factory.puzzle_id(*read_puzzles(json.dumps(document).encode())) == its_id


@pytest.mark.parametrize("name", ["text", "json", "jsonl", "csv", "parquet", "xlsx"])
def test_boards_of_several_grids(name):
    puzzles = [puzzle_of(kind) for kind in SEVERAL]
    puzzles += [Puzzle("1".ljust(it.cells, "."), f"x+{it.name}") for it in SEVERAL]
    assert read_back(name, puzzles) == puzzles


def test_a_link_has_its_words_and_draws_what_a_player_may_not_know():
    document = in_link(modern("thermo", "renban", "greater-than", "x-sum")[0])
    assert document["author"] and "Thermo" in document["title"] and "bulb" in document["ruleset"]
    assert [it["lines"] for it in document["line"]] == [it["lines"] for it in document["renban"]]
    assert document["xsum"] == [{"cell": "R3C0", "value": "34"}]
    texts = {(it["value"], *it["cells"]) for it in document["text"]}
    assert texts >= {("34", "R3C0"), ("^", "R1C2", "R2C2"), ("<", "R2C1", "R2C2")}


@pytest.mark.parametrize("name", ["ipuz", "sdm", "opensudoku"])
def test_a_format_that_cannot_hold_a_rule_says_so(name):
    with pytest.raises(FactoryError, match=f"the format {name} cannot hold 9x9 thermo puzzles"):
        check_fit(name, {Variant.of(9, "thermo"): 1})


def test_a_further_rule_is_exchanged_at_once(monkeypatch):
    class Zigzag(Line):
        word, pen = "zig-zag", Stroke((), 0.1)

    monkeypatch.setitem(RULES, "zig-zag", Rule(types=(Zigzag(),)))
    puzzle = Puzzle("." * 16, constraints="zig-zag r1c1 r2c2")
    keys = playable.rule_keys(puzzle)
    assert keys["zigzag"][0]["lines"] == keys["line"][0]["lines"] == [["R1C1", "R2C2"]]
    assert read_puzzles({"puzzle": puzzle.clues, **keys}) == [puzzle]

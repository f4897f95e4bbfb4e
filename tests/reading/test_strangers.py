"""Files in the shapes that other programs write: each is read, or refused, and never misread."""

import json
from pathlib import Path

import pytest

from factory.errors import FactoryError
from factory.puzzle.puzzle import Puzzle
from factory.reading.reader import read_records
from tests.reading.test_samples import RESAVED

FOLDER = Path(__file__).parent / "strangers"
CASES = json.loads((FOLDER / "expected.json").read_bytes())
REFUSED = {  # with what the cause must say
    "rule-list-thermo.json": "the rule 'Thermo'",
    "bench-row.jsonl": "the drawing 'visual_elements'",
    "rule-in-words.txt": "the text of its rules, 'Normal sudoku rules apply.",
    "unknown-switch.json": "the rule 'fogOfWar'",
    "wrong-solution.txt": "a solution other than its own",
    "pzpr-save.txt": "a saved game of puzz.link",
    "ksudoku-save.xml": "a saved game of KSudoku",
    "tokens-plus-one.npy": "too large for 9x9",
    "cage-map.txt": "a grid with other text on its rows",
    "cage-list.json": "no puzzle in this object",
}


def found_in(data):
    try:
        records = list(read_records(data))
    except FactoryError as fault:
        return [], [str(fault)]
    return [it.puzzle for it in records if not it.reason], [
        it.reason for it in records if it.reason
    ]


def puzzles_of(case):
    layouts = {key: case[key] for key in ("regions", "cages") if key in case}
    return [
        Puzzle(clues, case["variants"][at], **{key: it[at] for key, it in layouts.items()})
        for at, clues in enumerate(case["puzzles"])
    ]


@pytest.mark.parametrize("name", CASES)
def test_a_stranger_is_read_or_refused_with_its_cause(name):
    case = CASES[name]
    puzzles, faults = found_in((FOLDER / name).read_bytes())
    if name in REFUSED:
        assert "refuse" in case or case["may_refuse"]
        assert not puzzles and faults and all(REFUSED[name] in fault for fault in faults)
    else:
        assert "refuse" not in case
        assert (puzzles, len(faults)) == (puzzles_of(case), case.get("reported", 0))


@pytest.mark.parametrize("name", [name for name in CASES if not name.endswith(".npy")])
def test_a_stranger_saved_again_gives_the_same(name):
    text = (FOLDER / name).read_text(encoding="utf-8")
    puzzles, faults = found_in(text.encode())
    for way, save in RESAVED.items():
        again = found_in(save(text))
        assert (again[0], len(again[1])) == (puzzles, len(faults)), way

"""A rule in a record is read, refused by name, or left for the solver to vouch for."""

import io
import json

import numpy as np
import pytest

from factory.puzzle.exchange import packed
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import CLASSIC
from factory.puzzle.written import SEVERAL
from tests.reading.kinds import JIGSAW, KILLER, puzzle_of, rows_of
from tests.reading.test_programs import fpuzzles, ipuz, link
from tests.reading.written import SOLUTION, P, Q, grid, numbers

OPEN = P[:18] + "." * 63  # which has several solutions
REGIONS = "122333333124444335122244435122445555112665565718866666711888896778889999777779999"
SHAPED = Puzzle("1" + "." * 80, regions=REGIONS)
THERMO = f"{P} variant=thermo constraints=thermo r1c1 r1c2"


def record(puzzle=P, **fields):
    return json.dumps({"puzzle": puzzle, **fields})


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (record(OPEN, antiknight=True), f"{OPEN} variant=anti-knight"),
        (record(OPEN, options={"antiKing": True, "sound": True}), f"{OPEN} variant=anti-king"),
        (record(OPEN, rules=["standard", "diagonal"]), f"{OPEN} variant=x"),
        (record(OPEN, modifiers=["antiknight"]), f"{OPEN} variant=anti-knight"),
        (record(OPEN, isX=True), f"{OPEN} variant=x"),
        (record(OPEN, type="Sudoku X"), f"{OPEN} variant=x"),
        (record(thermometer=[{"lines": [["R1C1", "R1C2"]]}]), THERMO),
        (json.dumps({"diagonal": [OPEN]}), f"{OPEN} variant=x"),
        (["puzzle,anti_knight", f"{OPEN},TRUE"], f"{OPEN} variant=anti-knight"),
        ([f"{OPEN} antiknight=true"], f"{OPEN} variant=anti-knight"),
        (["Variant: Anti-Knight", *grid(OPEN)], f"{OPEN} variant=anti-knight"),
        ([*grid(P), "thermo r1c1 r1c2"], THERMO),
        (f'<game data="{OPEN}" antiknight="true"/>', f"{OPEN} variant=anti-knight"),
        (record(SHAPED.clues, layout=numbers(REGIONS)), str(SHAPED)),
        ([f"{SHAPED.clues} {REGIONS}"], str(SHAPED)),
        ([*grid(REGIONS), "", *grid(SHAPED.clues)], str(SHAPED)),
        (
            [
                *grid(SHAPED.clues),
                "",
                *(" ".join("abcdefghi"[int(it) - 1] for it in row) for row in grid(REGIONS)),
            ],
            str(SHAPED),
        ),
        (record(antiknight=False, thermometer=[], killerCages=None, fog="off"), P),
        (record(title="Thermo", difficulty="killer", symmetry="diagonal", x=3), P),
        (record(techniques=["skyscraper"], steps=[{"cell": "r1c1", "value": 4}]), P),
        (record(rules="Normal sudoku rules apply.", solution=SOLUTION[P]), P),
        (record(description="A killer of a puzzle"), P),
        (["Killer Tuesday", *grid(OPEN)], OPEN),
    ],
    ids=lambda it: str(it)[-40:],
)
def test_what_a_record_says_is_read(read, content, expected):
    assert read(content) == [expected]


def linked(puzzle=P, **fields):
    return link(fpuzzles(Puzzle(puzzle), **fields))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            record(thermos=[[0, 1, 2]]),
            "the rule 'thermos' has its cells in a form that is not read",
        ),
        (record(settings={"hasFogOfWar": 1}), "the rule 'hasFogOfWar' is not supported"),
        (record(constraints=[{"type": "zipper", "cells": [1, 2]}]), "the rule 'zipper' is not"),
        (record(type="killer"), "the rule 'killer' is named without its cells"),
        (record(lines=[{"points": [[0, 0], [1, 1]]}]), "the drawing 'lines' may be a rule"),
        (record(OPEN, rules="Odd rows rise."), "'Odd rows rise.', is not read, and the rules that"),
        (record(rules="Odd rows rise.", solution=SOLUTION[Q]), "a solution other than its own"),
        (record(OPEN, areas=[{"sum": 3, "cells": [0, 1]}]), "the field 'areas' is not read"),
        (record(OPEN, rowSums=[10] * 9), "the field 'rowSums' is not read"),
        (record(sandwichRows=[10] * 9), "the rule 'sandwichRows' has its cells in a form"),
        (record(inequalities=[[0, 1]]), "the rule 'inequalities' is not supported"),
        ("sudokupad.app/abcd1234\n", "a link that does not hold its puzzle"),
        (record(OPEN, zigzag=[["r1c1", "r2c2"]]), "the field 'zigzag' is not read"),
        (record(OPEN, description="Digits rise along thermometers."), "'thermometers' is not read"),
        (["puzzle,category", f"{OPEN},Anti-Knight"], "'Anti-Knight' is not read"),
        ([f"puzzle: {OPEN}", "thermos:", "  - [0, 1, 2]"], "'thermos' is not read"),
        ([*grid(OPEN), "[arrows]", "a=0,1,2"], "'arrows' is not read"),
        ([f"{OPEN}\tanti-knight"], "'anti-knight' is not read"),
        ([*grid(OPEN), "Rules: digits rise along each line"], "give several solutions"),
        (linked(line=[{"lines": [["R1C1", "R1C2"]]}]), "the drawing 'line' may be a rule"),
        (linked(negative=["ratio"]), "the rule 'negative ratio' alone is not supported"),
        (linked(ratio=[{"cells": ["R1C1", "R1C2"], "value": "3"}]), "ratio at R1C1 has the value"),
        (linked(arrow=[{"cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R1C3"]]}]), "a pill"),
        (linked(renban=[{"lines": [["R1C1", "R1C3"]]}]), "do not touch: r1c1 and r1c3"),
        (linked(even=[{"cell": "R10C1"}]), "even has 'R10C1', which is not a cell of the grid"),
        (linked(xsum=[{"cell": "R2C2", "value": "9"}]), "xsum at R2C2 does not stand just outside"),
        (
            linked(thermometer=[{"lines": [[*(f"R1C{at}" for at in range(1, 10)), "R2C9"]]}]),
            "r2c9' has 10 cells, and must have 2 to 9",
        ),
        (ipuz(Puzzle(P), kind=["http://ipuz.org/sudoku/jigsawsudoku#1"]), "without its cells"),
    ],
    ids=lambda it: str(it)[-40:],
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, content, cause):
    (fault,) = read(content)
    assert cause in fault


def test_a_map_of_cages_casts_doubt_on_the_grid_above(read):
    cages = [" ".join(str(5 * row + at // 2) for at in range(9)) for row in range(9)]
    assert read([*grid(OPEN), "", *cages])[0].startswith("1: the grid at line 11 is not read")


def in_sudokupad(puzzle, **fields):
    def places(cells):
        return [list(divmod(cell, puzzle.size)) for cell in cells]

    rows = rows_of(puzzle.clues, puzzle.variant)
    return {
        "cells": [[{"value": it} if it != "." else {} for it in row] for row in rows],
        "regions": [places(house.cells) for house in puzzle.houses[: puzzle.size]],
        "cages": [{"cells": places(it.cells), "value": it.total} for it in puzzle.layout.cages],
    } | fields


@pytest.mark.parametrize("puzzle", [Puzzle(P), JIGSAW, KILLER], ids=lambda it: it.variant.name)
def test_sudokupads_own_packing(read, puzzle):
    from lzstring import LZString

    document = in_sudokupad(puzzle, metadata={"title": "It's Monday, again"})
    short = json.dumps(in_sudokupad(puzzle), separators=(",", ":")).replace("{}", "")
    for key, letters in {"cells": "ce", "regions": "re", "cages": "ca", "value": "v"}.items():
        short = short.replace(f'"{key}"', letters)
    short = LZString.compressToBase64(short.replace('"', "'").replace("[]", "f"))
    links = [f"https://sudokupad.app/scl{packed(document)}", f"https://sudokupad.app/ctc{short}"]
    assert read(links) + read(json.dumps(document)) == [str(puzzle)] * 3


@pytest.mark.parametrize("key", ["lines", "arrows", "overlays", "underlays"])
def test_sudokupads_drawings_are_refused(read, key):
    document = in_sudokupad(Puzzle(P), **{key: [{"wayPoints": [[0.5, 0.5], [1.5, 1.5]]}]})
    (fault,) = read(f"https://sudokupad.app/scl{packed(document)}")
    assert "may be a rule, and is not supported" in fault


@pytest.mark.parametrize("kind", SEVERAL, ids=str)
def test_grids_that_overlap_are_one_puzzle(read, kind):
    whole = puzzle_of(kind)
    cells = dict(zip(kind.places, whole.clues, strict=True))
    grids = [
        "".join(cells[top + row, left + column] for row, column in CLASSIC.places)
        for top, left in kind.grids.values()
    ]
    assert read(grids * 2) == [str(whole)] * 2
    assert read(json.dumps({"grids": list(map(numbers, grids))})) == [str(whole)]


def test_grids_that_share_only_blanks_stay_apart(read):
    middle = ("...." + "{}" + "....").format
    puzzles = ["." * 36 + middle(digit) + "." * 36 for digit in "12345"]
    assert read(puzzles) == puzzles


@pytest.mark.parametrize("shape", ["digits last", "digits first", "flat", "with a blank"])
def test_one_hot_boards(read, shape):
    flags = np.eye(10)[np.array([numbers(P), numbers(Q)])]
    boards = {
        "digits last": flags[..., 1:],
        "digits first": np.moveaxis(flags[..., 1:], -1, 1),
        "flat": flags[..., 1:].reshape(2, -1),
        "with a blank": flags.reshape(2, 81, 10),
    }[shape]
    np.save(data := io.BytesIO(), boards)
    assert read(data.getvalue()) == read(json.dumps(boards.tolist())) == [P, Q]
    assert read(json.dumps(boards[0].tolist())) == [P]

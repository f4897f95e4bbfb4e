"""Other programs' documents, links and saved games."""

import json
from urllib.parse import quote

import pytest
from lzstring import LZString

from factory.puzzle.puzzle import Puzzle
from factory.reading.reader import read_records
from factory.reading.record import parse_position
from tests.reading.kinds import DIAGONAL, JIGSAW, KILLER, WINDOKU, rows_of
from tests.reading.written import P, grid, numbers

RULED = [DIAGONAL, WINDOKU, JIGSAW, KILLER]
CLASSIC = Puzzle(P)


def fpuzzles(puzzle, **extra):
    size = puzzle.size
    cells = [{} if it == "." else {"value": int(it), "given": True} for it in puzzle.clues]
    for cell, region in zip(cells, puzzle.regions or "", strict=False):
        cell["region"] = int(region) - 1

    def named(group):
        return [puzzle.variant.cell_name(cell).upper() for cell in group]

    return {
        "size": size,
        "grid": [cells[at : at + size] for at in range(0, size * size, size)],
        **dict.fromkeys(["diagonal+", "diagonal-"], "x" in puzzle.variant.rules),
        "extraregion": [{"cells": named(it.cells)} for it in puzzle.houses if it.kind == "window"],
        "killercage": [
            {"cells": named(cells), "value": str(total)} for cells, total in puzzle.layout.cages
        ],
    } | extra


def link(document, start="https://www.f-puzzles.com/?load="):
    return start + LZString.compressToBase64(json.dumps(document))


def ipuz(puzzle, /, base=1, **extra):
    def places(group):
        return [[cell % puzzle.size + base, cell // puzzle.size + base] for cell in group]

    zones = [house for house in puzzle.houses if house.shaded or house.kind == "region"]
    document = {
        "kind": ["http://ipuz.org/sudoku#1"],
        "puzzle": rows_of(puzzle.clues, puzzle.variant, 0, symbols=range(1, 10)),
        "boxes": not puzzle.regions,
        "cageborder": "dashed",
        "zones": [{"cells": places(house.cells)} for house in zones],
        "cages": [{"cells": places(cells), "value": total} for cells, total in puzzle.layout.cages],
    }
    return json.dumps(document | extra)


@pytest.mark.parametrize("puzzle", [CLASSIC, *RULED], ids=lambda it: it.variant.name)
def test_rules_are_honoured(read, puzzle):
    document = fpuzzles(puzzle)
    encoded = "https://sudokupad.app/fpuzzles" + quote(link(document, ""), safe="")
    for text in (json.dumps(document), link(document), encoded, ipuz(puzzle), ipuz(puzzle, 0)):
        assert read(text) == [str(puzzle)]


def test_ipuz_rects_and_charsets(read):
    windows = [{"rect": [x, y, x + 2, y + 2]} for x in (2, 6) for y in (2, 6)]
    assert read(ipuz(WINDOKU, zones=windows)) == [str(WINDOKU)]
    letters = rows_of(DIAGONAL.clues, DIAGONAL.variant, 0, symbols="WORD")
    assert read(ipuz(DIAGONAL, puzzle=letters, charset="WORD")) == [str(DIAGONAL)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (link(fpuzzles(CLASSIC, zipperline=[{"lines": [["R1C1", "R1C2"]]}])), "'zipperline'"),
        (link(fpuzzles(CLASSIC, antiqueen=True)), "'antiqueen'"),
        (link(fpuzzles(CLASSIC, **{"diagonal+": True})), "'diagonal+' alone"),
        (json.dumps(fpuzzles(CLASSIC, clone=[{"cells": ["R1C1"]}])), "'clone'"),
        (link(fpuzzles(CLASSIC, extraregion=[{"cells": ["R2C2"]}])), "extra region at r2c2"),
        (ipuz(CLASSIC, kind=["http://ipuz.org/crossword#1"]), "'crossword'"),
        (ipuz(CLASSIC, boxes=False), "no boxes"),
        (ipuz(CLASSIC, zones=[{"rect": [1, 1, 2, 2]}]), "extra region at r1c1"),
        (ipuz(KILLER, cages=[{"rect": [1, 1, 2, 1], "value": 2, "operator": "*"}]), "cages with *"),
    ],
    ids=lambda it: it[:20],
)
def test_a_rule_that_we_lack_is_refused_by_name(read, text, name):
    (fault,) = read(text)
    assert name in fault and fault.endswith("is not supported")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (link(fpuzzles(CLASSIC))[:-40], "damaged or cut short"),
        ("https://www.f-puzzles.com/?load=N4" + "A" * 30_000, "longer than the limit"),
        ("https://sudokupad.app/abc123", "a link that does not hold its puzzle"),
        ("2x2:1b4c2", "a Solo game id with 8 cells"),
    ],
    ids=lambda it: it[:20],
)
def test_a_bad_link_stands_alone(read, text, cause):
    fault, puzzle = read([text, P])
    assert cause in fault and puzzle == P


@pytest.mark.parametrize(
    ("game", "puzzle"),
    [
        ("2x2x:1_2f4f2", DIAGONAL),
        ("3x4:12_10_1zzzzzk", Puzzle("CA1" + "." * 141)),
    ],
)
def test_solo(read, game, puzzle):
    assert read([f"https://example.org/solo.html#{game}"]) == [str(puzzle)]


def solo_borders(labels):
    """The walls of a 4x4, as Solo lists them."""
    edges = [(at, at + 1) for at in range(16) if at % 4 < 3]
    edges += [(at, at + 4) for column in range(4) for at in range(column, 12, 4)]
    walls = "".join(".|"[labels[one] != labels[other]] for one, other in edges)
    return "".join("_abcdefgh"[len(run)] for run in walls.split("|"))


def test_solo_regions_and_cages(read):
    assert read(f"4jdi:1b4h4c,{solo_borders(JIGSAW.regions)}") == [str(JIGSAW)]
    cages = solo_borders("aabbcdddceeeffgg")
    assert read(f"2x2k:p,{cages},3a7a5_7c8b7a3a") == [str(KILLER)]


# In each, a player has entered 4 at r1c1 and marked 6 and 7 at r1c2.
PLAYED = [("4", True, ()), ("0", True, (6, 7))] + [
    (it, it == "0", ()) for it in P[2:].replace(".", "0")
]


def mask(marks):
    return sum(1 << (digit - 1) for digit in marks)


def opensudoku(version, cell):
    data = "".join(cell(value, marks, int(editable)) for value, editable, marks in PLAYED)
    return f'<opensudoku><game data="version: {version}&#10;{data}"/></opensudoku>'


def in_rows(cells):
    return [cells[at : at + 9] for at in range(0, 81, 9)]


SAVED = {
    "opensudoku 1": opensudoku(
        1, lambda it, marks, free: f"{it}|{'6,7,' if marks else '-'}|{free}|"
    ),
    "opensudoku 2": opensudoku(2, lambda it, marks, free: f"{it}|{mask(marks)}||{free}|"),
    "opensudoku 5": opensudoku(5, lambda it, marks, free: f"{it}|{mask(marks)}|3|0|{free}|"),
    "sudokuwiki": "https://www.sudokuwiki.org/sudoku.htm?bd=S9B0d36"
    + "".join(f"0{it}" for it, *_ in PLAYED[2:]),
    "sdx": "\n".join(" ".join(row) for row in in_rows(["u4", "67", *P[2:].replace(".", "0")])),
    "objects": json.dumps(
        in_rows(
            [{"value": int(it), "isGiven": not free, "notes": marks} for it, free, marks in PLAYED]
        )
    ),
    "ipuz": ipuz(CLASSIC, saved=in_rows([4, [6, 7], *[0] * 79])),
    "record": json.dumps({"puzzle": P, "entries": {"r1c1": 4}, "candidates": {"r1c2": "67"}}),
}


@pytest.mark.parametrize("program", SAVED)
def test_a_position_keeps_its_entries_and_marks(program):
    (record,) = read_records(SAVED[program].encode())
    marks = (frozenset(), frozenset({6, 7}), *[frozenset()] * 79)
    assert record.position == (CLASSIC, "4" + "." * 80, marks)


def test_hodoku_entries_and_deleted_candidates():
    assert parse_position(f":0000:x:+4{P[1:]}:::") == (CLASSIC, "4" + "." * 80, None)
    position = parse_position(f":0000:x:+4{P[1:]}:212 712::")
    assert position.puzzle == CLASSIC and position.candidates[:3] == (set(), {6}, set())


def test_the_state_in_an_sdk_file_gives_entries():
    text = "\n".join(["[Puzzle]", *grid(P), "[State]", *grid(f"4{P[1:]}")])
    assert parse_position(text) == (CLASSIC, "4" + "." * 80, None)


@pytest.mark.parametrize("base", [0, 1])
def test_lists_of_clues(read, base):
    cells = (
        (row, column, it) for row, line in enumerate(numbers(P)) for column, it in enumerate(line)
    )
    clues = [[row + base, column + base, it] for row, column, it in cells if it]
    objects = [{"Y": float(row), "X": column, "digit": it} for row, column, it in clues]
    named = {f"r{row}c{column}": it for row, column, it in clues}
    for document in (clues, objects, {"givens": objects}, {"puzzle": named}):
        assert read(json.dumps(document)) == [P]
    squares = "".join(f'<c row="{row}" col="{column}">{it}</c>' for row, column, it in clues)
    assert read(f"<set><board>{squares}</board><board>{squares}</board></set>") == [P, P]

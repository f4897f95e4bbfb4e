"""In any container, the puzzles read and the faults reported add up to the records written."""

import gzip
import io
import json
import random
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

from factory.drawing.captions import kind_lines
from factory.puzzle.exchange import packed, rule_keys
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import Variant
from factory.puzzle.written import SEVERAL
from factory.reading.reader import read_records
from tests.drawing.samples import MODERN, modern
from tests.reading.kinds import DIAGONAL, JIGSAW, KILLER, WINDOKU, puzzle_of, rows_of
from tests.reading.test_programs import fpuzzles
from tests.reading.test_tables import parquet, workbook
from tests.reading.written import zipped

UNKNOWN = ["zipperline", "fogOfWar", "entropicline", "antiqueen"]
RULED = [DIAGONAL, JIGSAW, KILLER, WINDOKU, *(modern(rule)[0] for rule in MODERN)]


class Written(NamedTuple):
    puzzle: Puzzle
    clues: str  # its own, or with one lost
    unknown: str | None  # a further rule

    @property
    def is_sound(self):
        return self.clues == self.puzzle.clues and not self.unknown

    def fields(self, value=True):
        further = {self.unknown: value} if self.unknown else {}
        return {"puzzle": self.clues, **self.puzzle.kind_columns(), **further}


def records(chance, one_grid):
    grids = [
        *map(Variant.of, (4, 6, 8, 9, 9, 9)),
        *([] if one_grid else [Variant.of(16), *SEVERAL]),
    ]
    for _ in range(chance.randint(1, 12)):
        plain = puzzle_of(chance.choice(grids), chance.randrange(1000))
        puzzle, fate = chance.choice([plain, chance.choice(RULED)]), chance.random()
        unknown = chance.choice(UNKNOWN) if fate > 0.75 else None
        yield Written(puzzle, puzzle.clues[fate < 0.15 :], unknown)


def table(written):
    frame = pd.DataFrame([it.fields("yes") for it in written])
    return frame.astype(object).where(frame.notna(), None)


def line(it):
    words = str(it.puzzle).removeprefix(it.puzzle.clues) or " size=9"
    return f"{it.clues}{words}" + f" {it.unknown}=true" * bool(it.unknown)


def captioned(it):
    grid = it.puzzle.variant
    rows = ["".join(row) for row in rows_of(it.puzzle.clues, grid, gap=".")]
    rows[1] = rows[1][it.clues != it.puzzle.clues :]
    caption = [*kind_lines(it.puzzle), *[f"{it.unknown}=true"] * bool(it.unknown)]
    return "\n".join(["Next puzzle", *caption, *rows, ""])


def link(it):
    document = fpuzzles(it.puzzle) | rule_keys(it.puzzle)
    document["grid"][0] = document["grid"][0][it.clues != it.puzzle.clues :]
    document |= {it.unknown: [{"cells": ["R1C1", "R1C2"]}]} if it.unknown else {}
    return f"https://sudokupad.app/fpuz{packed(document)}"


def arrays(written):
    data = io.BytesIO()
    np.savez(data, **{name: np.array(it.fillna(""), str) for name, it in table(written).items()})
    return data.getvalue()


def objects(written):
    return [it.fields([["r1c1", "r1c2"]]) for it in written]


TEXTS = {
    "lines": lambda written: "\n".join(map(line, written)),
    "grids": lambda written: "\n".join(map(captioned, written)),
    "links": lambda written: "\n".join(map(link, written)),
    "links on a line": lambda written: " ".join(map(link, written)),
    "csv": lambda written: table(written).to_csv(),
    "semicolons": lambda written: table(written).to_csv(sep=";", index=False),
    "tabs": lambda written: table(written).to_csv(sep="\t", index=False),
    "bars": lambda written: table(written).to_csv(sep="|", index=False),
    "json lines": lambda written: "\n".join(json.dumps(it.fields()) for it in written),
    "json": lambda written: json.dumps(objects(written)),
    "nested json": lambda written: json.dumps({"a": {"games": objects(written)}}, indent=1),
    "keyed json": lambda written: json.dumps({"data": dict(enumerate(objects(written)))}),
    "script": lambda written: f"const games = {json.dumps(objects(written))};",
    "xml": lambda written: table(written).to_xml(parser="etree"),
    "html": lambda written: table(written).fillna("").to_html(),
}
OTHERS = {
    "xlsx": lambda written: workbook([list(it := table(written)), *it.to_numpy().tolist()]),
    "parquet": lambda written: parquet(**table(written)),
    "npz": arrays,
    "zip": lambda written: zipped(
        {f"{at}": json.dumps(it) for at, it in enumerate(objects(written))}
    ),
    "gzip": lambda written: gzip.compress(TEXTS["csv"](written).encode()),
    "data frame": table,
    "list": objects,
}


def parts(puzzle):
    """A link lists constraints by their kind, and their order means nothing."""
    return puzzle.clues, puzzle.variant, puzzle.regions, set(puzzle.layout.drawn)


@pytest.mark.parametrize("container", TEXTS | OTHERS)
def test_every_record_is_read_or_reported(container):
    for seed in range(3 if container == "xlsx" or "links" in container else 10):
        chance = random.Random(f"{container} {seed}")
        written = list(records(chance, one_grid="links" in container))
        content = (TEXTS | OTHERS)[container](written)
        if container in TEXTS:
            content = content.replace("\n", chance.choice(["\n", "\r\n", "\r"]))
            content = content.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
        found = [None if it.reason else parts(it.puzzle) for it in read_records(content)]
        assert found == [parts(it.puzzle) if it.is_sound else None for it in written], seed

"""Many puzzles in one text file. Each writer streams."""

import json
from typing import IO, Any

from factory.drawing.captions import kind_lines
from factory.drawing.figure import figure_of
from factory.drawing.text import as_text
from factory.export.playable import link, rows_in
from factory.export.selection import Batches, Entry, entries_of, rows_of
from factory.puzzle.variant import BLANK, CLASSIC


def write_sdm(batches: Batches, file: IO[bytes]) -> None:
    file.writelines(f"{_zeros(row['puzzle'])}\n".encode() for row in rows_of(batches))


def write_opensudoku(batches: Batches, file: IO[bytes], name: str) -> None:
    from xml.sax.saxutils import escape

    title = escape("".join(filter(str.isprintable, name)))
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku>\n')
    file.write(f"  <name>{title}</name>\n".encode())
    for row in rows_of(batches):
        file.write(f'  <game data="{_zeros(row["puzzle"])}" />\n'.encode())
    file.write(b"</opensudoku>\n")


def write_links(batches: Batches, file: IO[bytes]) -> None:
    file.writelines(f"{link(entry)}\n".encode() for entry in entries_of(batches))


def write_grids(batches: Batches, file: IO[bytes]) -> None:
    for number, _, level, puzzle, solution in entries_of(batches):
        bare = as_text(figure_of(puzzle, glyphs=False))
        lines = [f"Puzzle {number} ({level})", *kind_lines(puzzle), *bare, ""]
        if solution:
            lines += [f"Answer {number}", *as_text(figure_of(puzzle, solution, glyphs=False)), ""]
        file.write("".join(f"{line}\n" for line in lines).encode())


def write_boards(batches: Batches, file: IO[bytes]) -> None:
    for entry in entries_of(batches):
        file.write(b",\n" if entry.number > 1 else b"[\n")
        file.write(json.dumps(_board(entry), separators=(",", ":")).encode())
    file.write(b"\n]\n")


def _board(entry: Entry) -> Any:
    """Rows of `"5"` and `"."`; with a solution or a kind to tell, an object that holds them."""
    variant = entry.puzzle.variant
    item: dict[str, Any] = {"puzzle": entry.puzzle.clues, "solution": entry.solution}
    if len(variant.grids) == 1:  # a samurai's rows differ in length, so it stays a string
        item = {name: cells and rows_in(cells, variant) for name, cells in item.items()}
    if variant != CLASSIC:
        item |= entry.puzzle.kind_columns()
    item = {name: value for name, value in item.items() if value}
    return item if len(item) > 1 else item["puzzle"]


def _zeros(cells: str) -> str:
    return cells.replace(BLANK, "0")

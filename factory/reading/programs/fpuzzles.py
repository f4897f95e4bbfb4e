"""The JSON of f-puzzles. Its rules are read as those of any record are."""

from collections.abc import Mapping
from typing import Any

from factory.errors import FactoryError
from factory.puzzle import exchange
from factory.puzzle.kind import Kind
from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.written import as_text, quoted
from factory.reading.board import Board, position
from factory.reading.faults import lacking
from factory.reading.fields import described, kind_in, with_solution
from factory.reading.houses import are_boxes
from factory.reading.programs.objects import cells_of

_SETTINGS = ("highlightConflicts",)


def is_document(table: Mapping[Any, Any]) -> bool:
    """Whether a mapping has the grid of f-puzzles, and more than any app's grid would have."""
    match table.get("grid"):
        case [[Mapping(), *_], *_] as rows:
            cells = (cell for row in rows if isinstance(row, list) for cell in row)
            has_regions = any(isinstance(cell, Mapping) and "region" in cell for cell in cells)
            return has_regions or any(map(exchange.is_drawn, table.values()))
    return False


def read_linked(document: Mapping[Any, Any]) -> Board:
    """In a link, every switch is a rule, and the solution is to be checked."""
    for key, value in document.items():
        if value is True and not exchange.is_key(key) and key not in _SETTINGS:
            raise lacking(key)
    return checked(with_solution(read_document(document), document))


def checked(board: Board) -> Board:
    """A link's own solution is always held against the rules that were read."""
    is_sure = board.doubt or not board.solution
    return board if is_sure else board._replace(doubt="a rule may be missing")


def read_document(document: Mapping[Any, Any]) -> Board:
    fields = {as_text(key): value for key, value in document.items()}
    cells, grid = square_of(fields.pop("grid", None))
    if any(cell.get("givenPencilMarks") for cell in cells):
        raise lacking("givenPencilMarks")
    boxes = grid.board().box_of
    labels = [as_text(cell.get("region", boxes[at] - 1)) for at, cell in enumerate(cells)]
    if not are_boxes(labels):
        fields["regions"] = labels
    fields = notes_in(fields.pop("cage", None), "cage") | fields
    for key in [key for key in fields if exchange.is_drawn(fields[key])]:
        if not exchange.is_key(key) and key not in ("line", "text", "circle", "rectangle"):
            raise lacking(key)
    board = position(cells_of(cells, flagged=True))
    if any(cell.get("c") for cell in cells):
        board = board._replace(doubt="the shading of its cells is not read")
    return with_own_rules(board, fields | {"size": grid.size})


def with_own_rules(board: Board, fields: Mapping[str, Any]) -> Board:
    """A link states all its rules, so one that has none is a classic, whatever the flags say."""
    board = described(board, fields, kind_in(fields))
    return board.of_kind(Kind(variant=CLASSIC.name))


def square_of(rows: Any) -> tuple[list[Mapping[Any, Any]], Variant]:
    """The cells of rows of objects, and their grid."""
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise FactoryError(f"{quoted(rows)} in place of the grid's rows")
    grid = Variant.of(len(rows))
    cells = [cell for row in rows if len(row) == grid.size for cell in row]
    if len(cells) != grid.cells or not all(isinstance(cell, Mapping) for cell in cells):
        raise FactoryError(f"the grid is not {grid.size} rows of {grid.size} cells")
    return cells, grid


def notes_in(cages: Any, key: str) -> dict[str, Any]:
    """The fields that cages without cells hold, as in `rules: ...`; and the others, under `key`."""
    notes: dict[str, Any] = {key: []}
    for cage in cages if isinstance(cages, list) else []:
        if isinstance(cage, Mapping) and not any(cage.get("cells") or ()):
            name, _, text = as_text(cage.get("value")).partition(":")
            notes.setdefault(name.strip().lower(), text.strip())
        else:
            notes[key].append(cage)
    return notes

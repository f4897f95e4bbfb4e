"""From a grid's rows of text to its cells: finding the columns.

Where blanks are written out, counting is enough. Where they are spaces or empty fields, position
gives the column: we try every even spacing, and take the one that has a column under each digit.
"""

import itertools
import re
from collections.abc import Sequence

from factory.errors import FactoryError
from factory.puzzle.variant import BLANK
from factory.puzzle.written import BLANKS, NEITHER, quoted
from factory.reading.board import Board, Cell, position
from factory.reading.faults import StrangeCell
from factory.reading.text.gridlines import GridLine, without_label
from factory.reading.text.shape import STRANGE, Shape
from factory.words import counted

Rows = Sequence[GridLine]

_UNCLEAR = "cannot tell which column each digit is in; write the blanks as dots"
_FIRST_CELL = re.compile(r"[^\w.]*(\w)(?:[.)](?=\s))?")


def read_grids(rows: Rows, shape: Shape) -> list[Board]:
    """The grid in some rows, or each of the grids that stand side by side in them."""
    if any(row.played for row in rows) and all(len(row.cells) == shape.side for row in rows):
        cells = [cell for row in rows for cell in row.played or map(Cell, row.cells)]
        return [position(cells)._replace(line=rows[0].number)]
    other, texts = _without_labels(rows, shape), [row.text for row in rows]
    try:
        grids = _read(rows, shape)
        is_clear = not other or all(len(row.cells) % shape.side == 0 for row in rows)
        grids = grids if is_clear or Board(0, grids[0]).is_sound else _read(other, shape)
    except FactoryError:
        is_starred = texts[0].count("*") > 1 and len({tuple(_places(it, "*")) for it in texts}) == 1
        if not other and not is_starred:  # whose stars are a frame
            raise
        framed = [_retyped(row, row.text.replace("*", "|"), shape) for row in rows]
        grids = _read(other or framed, shape)
    return [Board(rows[0].number, cells) for cells in grids]


def _cells_in(text: str, shape: Shape) -> str:
    return "".join(mark for mark in text if mark in shape.marks or mark == STRANGE)


def _retyped(row: GridLine, text: str, shape: Shape) -> GridLine:
    return row._replace(text=text, cells=_cells_in(text, shape))


def _without_labels(rows: Rows, shape: Shape) -> list[GridLine]:
    """The rows without their numbers, if each starts with its own, and perhaps ends with it."""
    labels = list(itertools.takewhile(bool, (_FIRST_CELL.match(row.text) for row in rows)))
    if "".join(label[1] for label in labels if label) not in shape.labels:
        return []
    texts = [without_label(it.string, it.start(1), it.end()) for it in labels if it]
    if all(len(row.cells) > 1 and row.cells[0] == row.cells[-1] for row in rows):
        texts = [re.sub(r"\w(?=\W*$)", " ", text) for text in texts]
    return [_retyped(row, text, shape) for row, text in zip(rows, texts, strict=True)]


def _read(rows: Rows, shape: Shape) -> list[str]:
    try:
        grids = _written_out(rows, shape) or _unwritten(rows, shape)
    except FactoryError:
        for at in (at for at, row in enumerate(rows) if STRANGE in row.cells):
            raise FactoryError(_strange(rows, at, rows[at].strange[0], shape)) from None
        raise
    for found in filter(None, map(shape.not_cell.search, grids)):
        at, column = divmod(found.start(), shape.side)
        fault = _strange(rows, at, (*rows[at].strange, found[0])[0], shape)
        raise StrangeCell(f"{fault}, in cell {column + 1} (r{at + 1}c{column + 1})")
    return [shape.dotted(cells) for cells in grids]


def _strange(rows: Rows, at: int, word: str, shape: Shape) -> str:
    what = f"too large for {shape.size}x{shape.size}" if word.isdigit() else NEITHER
    return f"{_name(rows, at)} has {quoted(word)}, which is {what}"


def _name(rows: Rows, at: int) -> str:
    return f"row {at + 1} (line {rows[at].number})"


def _written_out(rows: Rows, shape: Shape) -> list[str]:
    """The grids in rows that write every cell. A board of several may leave out its gaps."""
    if tuple(len(row.cells) for row in rows) == shape.row_lengths:
        return ["".join(row.cells for row in rows)]
    width, side = len(rows[0].cells), shape.side
    if width % side or not all(_holds_rows(row, width, shape) for row in rows):
        return []
    return ["".join(row.cells[at : at + side] for row in rows) for at in range(0, width, side)]


def _holds_rows(row: GridLine, width: int, shape: Shape) -> bool:
    """Whether a line has `width` cells, with a break after each grid's."""
    breaks = set(itertools.accumulate(map(len, shape.cell_run.findall(row.text))))
    return len(row.cells) == width and breaks.issuperset(range(shape.side, width, shape.side))


def _unwritten(rows: Rows, shape: Shape) -> list[str]:
    """The grids in rows whose blanks are spaces or empty fields."""
    texts = [row.text for row in rows]
    has_blanks = any(set(row.cells) & set(BLANKS) - set(shape.symbols) for row in rows)
    if fields := _fields(texts, shape):
        # Beside written blanks, empty fields at the ends only pad a row that has lost a cell.
        has_gaps = any(re.search(r"\S +\S", "".join(it or " " for it in row)) for row in fields)
        if not has_blanks or (has_gaps and len(set(map(len, fields))) == 1):
            return _by_position(fields, shape, width=max(map(len, fields)))
    elif not has_blanks and not any("\t" in text.rstrip() for text in texts):
        return _by_position([re.sub("[!:+]", "|", text) for text in texts], shape)
    lengths = enumerate(shape.row_lengths)
    at = next((at for at, length in lengths if len(rows[at].cells) not in (length, shape.side)), 0)
    cells = counted(len(rows[at].cells), "cell")
    raise FactoryError(f"{_name(rows, at)} has {cells}, not {shape.row_lengths[at]}")


def _fields(texts: Sequence[str], shape: Shape) -> list[list[str]] | None:
    """The rows as fields of at most one cell each, if a delimiter parts every cell."""
    for delimiter in "\t,;|":
        rows = [[_cells_in(field, shape) for field in text.split(delimiter)] for text in texts]
        widths = set(map(len, rows))
        if 4 * max(widths) < 3 * shape.side or any(len(field) > 1 for row in rows for field in row):
            continue
        fewest = max(shape.side, shape.side // shape.stack + 3)  # more than a frame's bars make
        if delimiter != "|":
            return rows
        if len(widths) == 1 and max(widths) >= fewest:
            is_framed = max(widths) > shape.side + 1 and not any(row[0] or row[-1] for row in rows)
            return [row[1:-1] for row in rows] if is_framed else rows
    return None


def _places(row: Sequence[str], marks: str) -> list[int]:
    return [at for at, mark in enumerate(row) if mark and mark in marks]


def _by_position(rows: Sequence[Sequence[str]], shape: Shape, width: int = 0) -> list[str]:
    """Grids from rows of characters, or from rows of fields that are `width` across."""
    used = sorted({at for row in rows for at in _places(row, shape.marks)})
    frame, grids = max(bars := [_places(row, "|") for row in rows], key=len), []
    if not used or any(places != frame[: len(places)] for places in bars):
        raise FactoryError(_UNCLEAR)
    for panel in _panels(used, shape):
        spacings = [it for it in _spacings(panel, shape, width) if _suits(it, frame, width, shape)]
        if not frame and width <= shape.side:
            # With nothing else to go by, a grid starts at the margin and is as narrow as can be.
            spacings = [it for it in spacings if it[0] < it[1] - it[0]][:1] or spacings
        if len({tuple(map(spacing.index, panel)) for spacing in spacings}) != 1:
            raise FactoryError(_UNCLEAR)
        columns = [slice(at, at + (at in panel or at not in used)) for at in spacings[-1]]
        grids.append("".join("".join(row[it]).strip() or BLANK for row in rows for it in columns))
    return grids


def _panels(used: list[int], shape: Shape) -> list[list[int]]:
    """The used positions, parted among as many grids as they need."""
    side = shape.side
    if len(used) % side == 0:
        return [used[at : at + side] for at in range(0, len(used), side)]
    count = -(-len(used) // side)
    widest = sorted(range(1, len(used)), key=lambda at: used[at - 1] - used[at])[: count - 1]
    cuts = [0, *sorted(widest), len(used)]
    panels = [used[start:end] for start, end in itertools.pairwise(cuts)]
    # Two empty columns in a stack could be swapped, so no sound puzzle has them.
    if count > 1 and min(map(len, panels)) < side - side // shape.stack:
        raise FactoryError(f"digits stand in {len(used)} columns, where a grid has {side}")
    return panels


def _spacings(used: list[int], shape: Shape, width: int) -> list[list[int]]:
    """Each even spacing of a grid's columns that covers the used positions, the narrowest first."""
    spacings = []
    for step, box_gap in itertools.product((1,) if width else (1, 2, 3, 4), range(5)):
        offsets = [step * at + box_gap * (at // shape.stack) for at in range(shape.side)]
        spacings += [[used[0] - first + it for it in offsets] for first in reversed(offsets)]
    return [spacing for spacing in spacings if spacing[0] >= 0 and set(used) <= set(spacing)]


def _suits(spacing: list[int], frame: list[int], width: int, shape: Shape) -> bool:
    """Whether a spacing fits the row's fields, and has the frame's bars between its boxes only."""
    if width:
        return spacing[-1] < max(width, shape.side)
    inner = {sum(at < bar for at in spacing) for bar in frame if spacing[0] <= bar <= spacing[-1]}
    between_boxes = set(range(shape.stack, shape.side, shape.stack))
    return (inner == between_boxes or not (inner or frame[2:])) and set(frame).isdisjoint(spacing)

"""From a grid's rows of text to its cells: finding the columns.

Where blanks are written out, counting is enough. Where they are spaces or empty fields, position
gives the column: we try every even spacing, and take the one that has a column under each digit.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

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
    return [Board(rows[0].number, cells) for cells in _read_labelled(rows, shape)]


def _read_labelled(rows: Rows, shape: Shape) -> list[str]:
    unlabelled = _without_labels(rows, shape)
    try:
        grids = _read(rows, shape)
    except FactoryError:
        if unlabelled:
            return _read(unlabelled, shape)
        if all(row.text.count("*") >= 2 for row in rows) and _stars_line_up(rows):
            return _read([_retyped(row, row.text.replace("*", "|"), shape) for row in rows], shape)
        raise
    written_out = all(len(row.cells) % shape.side == 0 for row in rows)
    if unlabelled and not written_out and not Board(0, grids[0]).is_sound:
        return _read(unlabelled, shape)
    return grids


def _cells_in(text: str, shape: Shape) -> str:
    return "".join(mark for mark in text if mark in shape.marks or mark == STRANGE)


def _retyped(row: GridLine, text: str, shape: Shape) -> GridLine:
    return row._replace(text=text, cells=_cells_in(text, shape))


def _stars_line_up(rows: Rows) -> bool:
    return len({tuple(_places(row.text, "*")) for row in rows}) == 1


def _without_labels(rows: Rows, shape: Shape) -> list[GridLine] | None:
    """The rows without their numbers, if each starts with its own, and perhaps ends with it."""
    labels = [_FIRST_CELL.match(row.text) for row in rows]
    if "".join(label[1] for label in labels if label) not in shape.labels:
        return None
    both_ends = all(len(row.cells) > 1 and row.cells[0] == row.cells[-1] for row in rows)
    bare = []
    for row, label in zip(rows, filter(None, labels), strict=True):
        text = without_label(row.text, label.start(1), label.end())
        bare.append(_retyped(row, re.sub(r"\w(?=\W*$)", " ", text) if both_ends else text, shape))
    return bare


def _read(rows: Rows, shape: Shape) -> list[str]:
    try:
        grids = _written_out(rows, shape) or _unwritten(rows, shape)
    except FactoryError:
        for at, row in enumerate(rows):
            if STRANGE in row.cells:
                raise _strange(rows, at, row.strange[0], shape) from None
        raise
    for cells in grids:
        for place, mark in enumerate(cells) if cells.strip(shape.marks) else ():
            if mark not in shape.marks:
                at, column = divmod(place, shape.side)
                word = (*rows[at].strange, mark)[0] if mark == STRANGE else mark
                raise StrangeCell(
                    f"{_strange(rows, at, word, shape)}, in cell {column + 1}"
                    f" (r{at + 1}c{column + 1})"
                )
    return [shape.dotted(cells) for cells in grids]


def _strange(rows: Rows, at: int, word: str, shape: Shape) -> FactoryError:
    what = f"too large for {shape.size}x{shape.size}" if word.isdigit() else NEITHER
    return FactoryError(f"{_name(rows, at)} has {quoted(word)}, which is {what}")


def _name(rows: Rows, at: int) -> str:
    return f"row {at + 1} (line {rows[at].number})"


def _written_out(rows: Rows, shape: Shape) -> list[str]:
    """The grids in rows that write every cell. A samurai's may leave out the gaps."""
    if tuple(len(row.cells) for row in rows) == shape.row_lengths:
        return ["".join(row.cells for row in rows)]
    width, side = len(rows[0].cells), shape.side
    if width % side or not all(_holds_rows(row, width, shape) for row in rows):
        return []
    return ["".join(row.cells[at : at + side] for row in rows) for at in range(0, width, side)]


def _holds_rows(row: GridLine, width: int, shape: Shape) -> bool:
    """Whether a line has `width` cells, with a break after each grid's."""
    if len(row.cells) != width or width == shape.side:
        return len(row.cells) == width
    lengths = map(len, shape.cell_run.findall(row.text))
    return set(range(shape.side, width, shape.side)) <= set(itertools.accumulate(lengths))


def _unwritten(rows: Rows, shape: Shape) -> list[str]:
    """The grids in rows whose blanks are spaces or empty fields."""
    texts = [row.text for row in rows]
    has_blanks = any(set(row.cells) & set(BLANKS) - set(shape.symbols) for row in rows)
    if fields := _fields(texts, shape):
        if not has_blanks or (len(set(map(len, fields))) == 1 and _has_empty_inside(fields)):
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
        if delimiter == "|":
            between_boxes = shape.side // shape.stack + 2  # so many fields has a framed row
            if len(widths) > 1 or max(widths) < max(shape.side, between_boxes + 1):
                continue
            framed = max(widths) > shape.side + 1 and not any(row[0] or row[-1] for row in rows)
            return [row[1:-1] for row in rows] if framed else rows
        return rows
    return None


def _has_empty_inside(fields: list[list[str]]) -> bool:
    """Whether empty fields stand for blanks, rather than pad a row that has lost a cell."""
    return any(re.search(r"\S +\S", "".join(field or " " for field in row)) for row in fields)


def _places(row: Sequence[str], marks: str) -> list[int]:
    return [at for at, mark in enumerate(row) if mark and mark in marks]


def _by_position(
    rows: Sequence[Sequence[str]], shape: Shape, width: int | None = None
) -> list[str]:
    """Grids from rows of characters, or from rows of fields that are `width` across."""
    used = sorted({at for row in rows for at in _places(row, shape.marks)})
    bars = [_places(row, "|") for row in rows]
    frame = max(bars, key=len)
    if not used or any(places != frame[: len(places)] for places in bars):
        raise FactoryError(_UNCLEAR)
    grids = []
    for panel in _panels(used, shape):
        spacings = _spacings(panel, shape, steps=(1,) if width else (1, 2, 3, 4))
        spacings = [spacing for spacing in spacings if _suits(spacing, frame, width, shape)]
        if not frame and (width is None or width <= shape.side):
            # With nothing else to go by, a grid starts at the margin and is as narrow as can be.
            at_margin = [it for it in spacings if it[0] < it[1] - it[0]]
            spacings = at_margin[:1] or spacings
        readings = {tuple(spacing.index(at) for at in panel): spacing for spacing in spacings}
        if len(readings) != 1:
            raise FactoryError(_UNCLEAR)
        (spacing,) = readings.values()
        others = set(used) - set(panel)
        cells = (
            row[at] if at < len(row) and at not in others else "" for row in rows for at in spacing
        )
        grids.append("".join(cell.strip() or BLANK for cell in cells))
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


def _spacings(used: list[int], shape: Shape, steps: Sequence[int]) -> list[list[int]]:
    """Each even spacing of a grid's columns that covers the used positions, the narrowest first."""

    def each() -> Iterator[list[int]]:
        for step, box_gap in itertools.product(steps, range(5)):
            offsets = [step * at + box_gap * (at // shape.stack) for at in range(shape.side)]
            yield from ([used[0] - first + it for it in offsets] for first in reversed(offsets))

    return [spacing for spacing in each() if spacing[0] >= 0 and set(used) <= set(spacing)]


def _suits(spacing: list[int], frame: list[int], width: int | None, shape: Shape) -> bool:
    """Whether a spacing fits the row's fields, and has the frame's bars between its boxes only."""
    if width is not None:
        return spacing[-1] < max(width, shape.side)
    inner = [bar for bar in frame if spacing[0] <= bar <= spacing[-1]]
    columns_before = {sum(at < bar for at in spacing) for bar in inner}
    between_boxes = set(range(shape.stack, shape.side, shape.stack))
    return not set(frame) & set(spacing) and (
        columns_before == between_boxes or (not inner and len(frame) <= 2)
    )

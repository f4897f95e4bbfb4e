"""Lines of one size to boards. They may mix one-line puzzles, tables, grids, titles and remarks."""

import itertools
import re
from collections.abc import Iterable, Iterator

from factory.reading.board import Board
from factory.reading.programs.codes import links_in
from factory.reading.text.gridlines import Claim, GridLine, grid_line
from factory.reading.text.grids import Stretch
from factory.reading.text.markup import latex_rows, plain, undressed
from factory.reading.text.rows import Table
from factory.reading.text.shape import Shape
from factory.reading.text.strays import Strays

NumberedLines = Iterable[tuple[int, str]]

_COMMENT = re.compile(r"""\s*"?(#(?!N/A|[A-Z/0]+[!?])|//|%|```)""")  # `#N/A` is a spreadsheet's
_NUMBERED = re.compile(r"""\s*"?#\d{1,7}[\s:.,;)"]""")
_LINES_IN_A_FIELD = 60


def read_lines(lines: NumberedLines, shape: Shape) -> Iterator[Board]:
    table, stretch, strays = Table(shape), Stretch(shape), Strays(shape)
    for number, text in _whole_rows(lines, table):
        if not stretch.lines and (board := table.read_common(number, text)):
            yield board
            continue
        line = undressed(
            _without_gaps(text, shape) if shape.side > shape.size else text, shape.side
        )
        if line is None or _is_comment(line, table, shape):
            continue
        row, beside = _beside_map(line, shape)
        if strays.is_mapped(number, beside) and not row:
            yield from stretch.close() + strays.whole_map()
            continue
        board = table.read(number, line)
        if board is None:
            is_header = table.take_header(line)
            part = None if is_header else grid_line(number, line, shape)
            if part and _is_grid_part(part, line, table):
                if part.claim >= Claim.UNEVEN:
                    table.doubt_header()
                    strays.clear()
                yield from stretch.add(part)
                if whole_map := strays.whole_map():
                    yield from stretch.close() + whole_map
                continue
            if not is_header and (fault := table.lost_puzzle(line)):
                board = Board.bad(number, fault)
        if stretch.lines:
            yield from stretch.close()
        if board:
            yield board
        else:
            yield from strays.add(number, line)
    yield from stretch.close()


def _beside_map(line: str, shape: Shape) -> tuple[str, str]:
    """A row of cells that a line opens with, if any, and the rest, which may be a row of a map."""
    found = shape.opening_row.match(line)
    return (found[0], line[found.end() :]) if found else ("", line)


def _without_gaps(line: str, shape: Shape) -> str:
    """A samurai's gaps may be blacked out with `#`, as in a crossword."""
    is_row = re.fullmatch(rf"(?:[#\d.] ?){{{shape.side}}}", line)
    return line.replace("#", " ") if is_row else line


def _is_comment(line: str, table: Table, shape: Shape) -> bool:
    """A `#` may also number a puzzle, tag a table's row, or be the way that blanks are written."""
    if not _COMMENT.match(line) or table.is_tagged_row(line):
        return False
    if _NUMBERED.match(line) and any(len(word) >= shape.count for word in line.split()):
        return False
    marks = re.sub(r"[\s,|]", "", line)
    if not re.fullmatch("[#1-9]+", marks) or marks == marks[::-1]:
        return True
    return len(marks) not in (shape.side, shape.count) or "#" not in marks[1:]


def _is_grid_part(part: GridLine, line: str, table: Table) -> bool:
    """Whether a line of digits belongs to a grid, and is not a table's row without its puzzle."""
    if part.claim <= Claim.BLANK or (part.claim == Claim.ROW and not table.has_rows):
        return True
    return table.lost_puzzle(line) is None


def _whole_rows(lines: NumberedLines, table: Table) -> Iterator[tuple[int, str]]:
    """Plain lines. Those of a quoted field are joined again; LaTeX's rows and links are parted."""
    source = iter(lines)
    for number, line in source:
        line = plain(line)
        if "&" in line and len(rows := latex_rows(line)) > 1:
            yield from ((number, row) for row in rows)
            continue
        if "://" in line and not table.has_header and len(links := links_in(line)) > 1:
            yield from ((number, link) for link in links)
            continue
        if '"' not in line or not table.is_open(line):
            yield number, line
            continue
        held = [(number, line)]
        for later, text in itertools.islice(source, _LINES_IN_A_FIELD):
            held.append((later, plain(text)))
            if text.count('"') % 2:
                break
        joined = " ".join(text for _, text in held)
        yield from [(number, joined)] if table.is_one_row(joined) else held

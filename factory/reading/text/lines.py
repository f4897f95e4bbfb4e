"""Lines of one size to boards. They may mix one-line puzzles, tables, grids, titles and remarks."""

import itertools
import re
from collections.abc import Iterable, Iterator

from factory.reading.board import Board
from factory.reading.programs.codes import LINK
from factory.reading.text.captions import Strays
from factory.reading.text.gridlines import Claim, grid_line
from factory.reading.text.grids import Stretch
from factory.reading.text.markup import latex_rows, plain, undressed
from factory.reading.text.rows import Table
from factory.reading.text.shape import Shape

NumberedLines = Iterable[tuple[int, str]]

_COMMENT = re.compile(r"""\s*"?(#(?!N/A|[A-Z/0]+[!?])|//|%|```)""")  # `#N/A` is a spreadsheet's
_NUMBERED = re.compile(r"""\s*"?#\d{1,7}[\s:.,;)"]""")
_LINES_IN_A_FIELD = 60


def read_lines(lines: NumberedLines, shape: Shape) -> Iterator[Board]:
    table, stretch, strays, source = Table(shape), Stretch(shape), Strays(shape), iter(lines)
    for first, text in source:
        if not (stretch.lines or table.roles.beside) and (board := table.read_common(first, text)):
            yield board
            continue
        for number, row in _whole_rows(first, plain(text), source, table):
            if (line := undressed(row, shape)) is None or _is_comment(line, table, shape):
                continue
            board = table.read(number, line)
            if not board and not table.take_header(line):
                part, lost = grid_line(number, line, shape), table.lost_puzzle(line)
                is_row = part and part.claim == Claim.ROW and not table.last_row
                if part and (is_row or part.claim <= Claim.BLANK or not lost):
                    if part.claim >= Claim.UNEVEN:
                        table.doubt_header()
                    yield from stretch.add(part)
                    continue
                board = Board.bad(number, lost) if lost else None
            yield from stretch.close() + ([board] if board else strays.add(number, line))
    yield from stretch.close()


def _is_comment(line: str, table: Table, shape: Shape) -> bool:
    """A `#` may also number a puzzle, tag a table's row, or be the way that blanks are written."""
    if not _COMMENT.match(line) or table.is_tagged_row(line):
        return False
    if _NUMBERED.match(line) and any(len(word) >= shape.count for word in line.split()):
        return False
    marks = re.sub(r"[\s,|]", "", line)
    is_cells = re.fullmatch("#[1-9]*#[#1-9]*", marks) and len(marks) in (shape.side, shape.count)
    return not is_cells or marks == marks[::-1]


def _whole_rows(number: int, line: str, rest: NumberedLines, table: Table) -> NumberedLines:
    """The lines of a quoted field are joined again; LaTeX's rows, and links, are parted."""
    links = LINK.findall(line) if "://" in line and not table.header else []
    if links[1:] and len(LINK.sub("", line)) < 80:
        return zip(itertools.repeat(number), links)
    if '"' not in line or not table.header or line.count('"') % 2 == 0:
        return [(number, row) for row in latex_rows(line)] if "&" in line else [(number, line)]
    held = [(number, line)]
    for later, text in itertools.islice(rest, _LINES_IN_A_FIELD):
        held.append((later, plain(text)))
        if text.count('"') % 2:
            break
    return [(number, row)] if table.is_one_row(row := " ".join(it for _, it in held)) else held

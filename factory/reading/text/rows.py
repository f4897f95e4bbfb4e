"""Lines as the rows of a table, be it only of one column.

Content decides which field is the puzzle: it is the one with a whole grid and some blanks. A
header settles a tie, tells a row that has lost its puzzle from a title, and makes the row a record.
"""

import re

from factory.errors import FactoryError
from factory.puzzle.kind import UNSAID, Kind
from factory.puzzle.variant import BLANK
from factory.puzzle.written import GRIDS, grid_of, quoted
from factory.reading.board import Board, attempt
from factory.reading.faults import ONLY_SOLUTION, size_fault
from factory.reading.fields import cell_columns, described, kind_in, means_solution, roles_of
from factory.reading.play import with_saved_game
from factory.reading.programs.codes import read_code, read_link
from factory.reading.rules import is_region_map
from factory.reading.text import oneline
from factory.reading.text.captions import facts_in, with_words
from factory.reading.text.oneline import boards_in, delimiter_of, split_fields
from factory.reading.text.shape import Shape, shape_of

_NO_MORE = Board(0)[2:]
_LOST_VALUE = re.compile(r"\W*(nan|null|none|n/a|#[a-z/0]+[!?])\W*", re.IGNORECASE)
_CELLS = re.compile(r"[\dA-P.,\s]{16}")
_TOTAL = re.compile(r"\W*(total|sum|average|mean)\W*[\t,;|]", re.IGNORECASE)


class Table:
    """Reads lines one by one, and remembers the header and the kind of row that went before."""

    def __init__(self, shape: Shape) -> None:
        self._shape, self._last_had_solution, self._last_board = shape, False, Board(0)
        self._head([], "")

    def _head(self, names: list[str], delimiter: str, cells: slice | None = None) -> None:
        self.header, self.last_row, self._delimiter, self._cells = names, "", delimiter, cells
        self.roles = roles = roles_of(tuple(names))
        self._last_said: object = None  # what the last row said beside its puzzle
        self._column = names.index(roles.puzzle) if roles.puzzle else None

    def _split(self, line: str) -> list[str]:
        return split_fields(line, self._delimiter)

    def read_common(self, number: int, line: str) -> Board | None:
        """A short cut past `read` for the commonest lines: a puzzle, its solution, some numbers."""
        found = self._shape.common_line.fullmatch(line)
        if not found or BLANK not in (cells := found[1].replace("0", BLANK)):
            return None
        self.last_row, self._last_had_solution = line, bool(found[2])
        return tuple.__new__(Board, (number, cells, *_NO_MORE))  # which spares a call

    def read(self, number: int, line: str) -> Board | None:
        """The puzzle on a line, or the fault of one that is damaged; None if there is neither."""
        text, fields = self._parted(line)
        said = len(fields) == len(self.header) and [*map(fields.get, self.roles.beside)]
        if said and said == self._last_said and (board := self.read_common(number, text)):
            return Board(number, board.cells, *self._last_board[2:])  # as most rows of a table do
        try:
            kind = kind_in(fields) if fields else UNSAID
            board = read_code(number, text) or self._read(number, text, line, kind)
        except FactoryError as fault:
            is_row = len(text) >= min(GRIDS) or self.lost_puzzle(line)
            board = Board.bad(number, fault) if is_row and not _TOTAL.match(line) else None
        self.last_row = line if board else self.last_row
        if not board or board.fault or not fields:
            return board
        board = with_saved_game(board, fields, self.roles.play)
        board = self._last_board = attempt(number, described, board, fields, kind)
        is_usual = len(text) == self._shape.count == len(board.cells) and not self.roles.play
        self._last_said = is_usual and not (board.doubt or board.prose) and said
        return board

    def _parted(self, line: str) -> tuple[str, dict[str, str]]:
        """The part of a row that has its puzzle, and the fields that say more of it."""
        roles = self.roles
        values = self._split(line) if len(self.header) > 1 or roles.beside else []
        fields = dict(zip(self.header, values, strict=False)) if values != self.header else {}
        own = fields.get(roles.puzzle or "", "")
        if _CELLS.match(own) and (roles.beside or (len(own) in GRIDS and BLANK in own)):
            return own, fields if roles.beside else {}
        # A field that looks like cells may be the puzzle, unless its name is one of ours.
        beside, ours = roles.beside & fields.keys(), roles.facts.values()
        said = {it: fields[it] for it in beside if it in ours or not _CELLS.match(fields[it])}
        if not said or not any(values):
            return facts_in(line)
        names = self.header + [""] * len(values)
        rest = ("" if name in said else f'"{it}"' for name, it in zip(names, values, strict=False))
        return self._delimiter.join(rest), said

    def _read(self, number: int, text: str, line: str, kind: Kind) -> Board | None:
        own = max(re.findall(r"[\w.*-]+", text), key=len, default="") if text is not line else ""
        is_named = own == text or kind != UNSAID  # and so may be of any size
        grid = kind.grid or (grid_of(own) if is_named else None)
        shape = shape_of(grid) if grid else self._shape
        boards = self._boards_in(text, shape)
        if (kind.cages or kind.constraints) and not any(BLANK in cells for cells in boards):
            named = self._split(line)[self._column or 0 :][:1]
            if self._column is None or named in ([], [""], ["0"]):  # a spreadsheet's zeros
                return Board.empty(number, kind)
        if not (only := next(iter(boards), None)):
            return read_link(number, text)
        board = self._choose(number, boards, text, shape) if boards[1:] else Board(number, only)
        if not board.is_open and self._is_solution(only, line):
            return board._replace(fault=FactoryError(ONLY_SOLUTION))
        self._last_had_solution = len(boards) > 1
        return board if self.header and "://" not in text else with_words(board, text)

    def take_header(self, line: str) -> bool:
        """Whether the line names columns; if so, it is the header from now on."""
        if len(line) < 2 * self._shape.count - 2 and not re.search("[A-Za-z]{4}", line):
            return False
        names = split_fields(line, delimiter := delimiter_of(line))
        roles, cells = roles_of(tuple(names)), cell_columns(names, self._shape.grid)
        cells = cells if cells and _names_cells(names[cells]) else None
        has_solution = any(name.isalpha() and means_solution(name) for name in names)
        has_rules = roles.rules and names[1:] and all(map(str.isidentifier, names))
        if is_header := bool(roles.puzzle or roles.facts or cells or has_solution or has_rules):
            self._head(names, delimiter, cells)
        return is_header

    def doubt_header(self) -> None:
        """A grid has begun, so a header that has had no rows was only its title."""
        if self.header and not self.last_row:
            self._head([], "")

    def lost_puzzle(self, line: str) -> str | None:
        """The fault of a line with no puzzle, if it is plainly a row that should have one."""
        if not (self.header or self.last_row):
            return None
        if self.last_row and _LOST_VALUE.fullmatch(line):
            return f"{quoted(line.strip())} in place of a puzzle"
        fields = split_fields(line, delimiter := self._delimiter or delimiter_of(self.last_row))
        model = split_fields(self.last_row, delimiter) if self.last_row else self.header
        is_table = self.last_row or 2 * sum(map(bool, model)) > len(model)  # and no mere captions
        if not (any(fields) and is_table and len(model) == len(fields) > 1) or _TOTAL.match(line):
            return None
        if self._column is None or self._column >= len(fields):
            return "no puzzle in this row"
        if self._shape.cell_run.fullmatch(field := fields[self._column]):
            return size_fault(len(field), self._shape.grid)
        return f"{quoted(field)} in place of a puzzle" if field else "the puzzle's cell is empty"

    def is_tagged_row(self, line: str) -> bool:
        """Whether a line that opens like a comment is a row whose first field is, say, `#tag`."""
        fits = self._column and len(self._split(line)) == len(self.header)
        return bool(fits and re.match(r'[\s"]*#[^\W\d]', line))

    def is_one_row(self, text: str) -> bool:
        """Whether joined lines make one row, and not several that a stray quote has caught."""
        fits = len(self._split(text)) == len(self.header) and text.count('"') % 2 == 0
        return fits and oneline.count_puzzles(text, self._shape) <= 1

    def _boards_in(self, line: str, shape: Shape) -> list[str]:
        if self._cells and len(fields := self._split(line)) > shape.side:
            if len(fields) < self._cells.stop and self._delimiter != "\t":
                raise FactoryError(f"{len(fields)} columns under {len(self.header)} names")
            row = (fields + [""] * shape.count)[self._cells]
            is_row = any(row) and row != self.header[self._cells]
            return [oneline.from_fields(row, self._shape)] if is_row else []
        is_plain = len(line) == shape.count and BLANK in line and not line.strip(shape.marks)
        return [shape.dotted(line)] if is_plain and self.header else boards_in(line, shape)

    def _choose(self, number: int, boards: list[str], line: str, shape: Shape) -> Board:
        """The puzzle among the grids on a line, with its regions if they are there too."""
        alike = (it for it in boards if it[0] in (it[1], it[shape.side]))  # as no solution's are
        maps = [it for it in alike if is_region_map(it, shape.grid)]
        boards = [it for it in boards if it not in maps] or boards
        puzzles = list(dict.fromkeys(cells for cells in boards if BLANK in cells)) or boards[:1]
        fields = self._split(line) if puzzles[1:] else []
        if self._column is not None and len(fields) >= len(self.header) > 1:
            puzzles = boards_in(fields[self._column], shape) or puzzles
        if puzzles[1:]:  # a mask of the clues, or a grid of something else, is no second puzzle
            real = [it for it in puzzles if it.strip(".1") and max(it) <= shape.grid.symbols[-1]]
            if len(puzzles := real or puzzles) > 1:
                advice = "put each on its own, or head the right column 'puzzle'"
                raise FactoryError(f"{len(puzzles)} puzzles on one line; {advice}")
        return Board(number, puzzles[0], None, kind_in({"regions": maps[0]}) if maps else UNSAID)

    def _is_solution(self, grid: str, line: str) -> bool:
        """Whether a full grid is a row's solution rather than a puzzle with nothing left to do."""
        fields = self._split(line)
        named = zip(self.header, fields, strict=False) if len(fields) >= len(self.header) else ()
        for name in (name for name, field in named if grid in field):
            return self.roles.puzzle not in (None, name) or bool(means_solution(name))
        others = split_fields(line, delimiter_of(line))
        is_lost = any(not it or _LOST_VALUE.fullmatch(it) for it in others)
        return grid in line and line.strip(" ") != grid and (self._last_had_solution or is_lost)


def _names_cells(fields: list[str]) -> bool:
    """Whether names are those of cells, and not a row of numbers from a large grid."""
    in_order = sorted(fields, key=lambda it: it.zfill(3)) == fields
    return len(set(fields)) == len(fields) and (in_order or not all(map(str.isdigit, fields)))

"""Lines as the rows of a table, be it only of one column.

Content decides which field is the puzzle: it is the one with a whole grid and some blanks. A
header settles a tie, tells a row that has lost its puzzle from a title, and makes the row a record.
"""

import re

from factory.errors import FactoryError
from factory.puzzle.kind import UNSAID, Kind
from factory.puzzle.variant import BLANK
from factory.puzzle.written import GRIDS, quoted
from factory.reading.board import Board, attempt
from factory.reading.faults import ONLY_SOLUTION, size_fault
from factory.reading.fields import (
    cell_columns,
    described,
    kind_in,
    means_solution,
    roles_of,
    with_saved_game,
    without_clues,
)
from factory.reading.houses import is_region_map
from factory.reading.programs.codes import read_code, read_link, with_rules_of_link
from factory.reading.text.captions import facts_in
from factory.reading.text.oneline import (
    boards_in,
    count_puzzles,
    delimiter_of,
    from_fields,
    split_fields,
)
from factory.reading.text.shape import Shape, shape_of

_WORD = re.compile("[A-Za-z]{4}")
_LOST_VALUE = re.compile(r"\W*(nan|null|none|n/a|#[a-z/0]+[!?])\W*", re.IGNORECASE)
_CELLS = re.compile(r"[\dA-P.,\s]{16}")
_TOTAL = re.compile(r"\W*(total|sum|average|mean)\W*[\t,;|]", re.IGNORECASE)


class Table:
    """Reads lines one by one, and remembers the header and the kind of row that went before."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        solution = rf"(?!(.)(?:\2|.{{{shape.side - 1}}}\2))[1-9]{{{shape.count}}}"  # and no map
        self._common = re.compile(rf"([0-9.]{{{shape.count}}})(?:[,;\t ]{solution})?")
        self._last_had_solution = False
        self._head([], "")

    def _head(self, names: list[str], delimiter: str, cells: slice | None = None) -> None:
        self._header, self._delimiter, self._cell_columns = names, delimiter, cells
        self._roles = roles_of(tuple(names))
        self._beside = self._roles.beside
        self._puzzle_column = names.index(self._roles.puzzle) if self._roles.puzzle else None
        self._last_row = ""

    def read_common(self, number: int, line: str) -> Board | None:
        """A short cut past `read` for the commonest lines: a puzzle, then perhaps its solution."""
        found = None if self._beside else self._common.fullmatch(line)
        cells = found[1].replace("0", BLANK) if found else ""
        if BLANK not in cells or self._shape.many_zeros in line or self._shape.has_letters:
            return None
        self._last_row, self._last_had_solution = line, len(line) > len(cells)
        return Board(number, cells)

    def read(self, number: int, line: str) -> Board | None:
        """The puzzle on a line, or the fault of one that is damaged; None if there is neither."""
        text, fields = self._parted(line)
        try:
            kind = kind_in(fields) if fields else UNSAID
            board = self._read(number, text, line, kind)
        except FactoryError as fault:
            is_row = len(text) >= min(GRIDS) or self.lost_puzzle(line)
            board = Board(number, None, fault) if is_row and not _TOTAL.match(line) else None
        if board:
            self._last_row = line
        if board and fields and not board.fault:
            return attempt(number, described, with_saved_game(board, fields), fields, kind)
        return board

    def _parted(self, line: str) -> tuple[str, dict[str, str]]:
        """The part of a row that has its puzzle, and the fields that say more of it."""
        values = split_fields(line, self._delimiter) if self._header[1:] or self._beside else []
        if not any(values) or values == self._header:
            return facts_in(line)
        fields = dict(zip(self._header, values, strict=False))
        own = fields.get(self._roles.puzzle or "", "")
        if _CELLS.match(own) and (self._beside or (len(own) in GRIDS and BLANK in own)):
            return own, fields if self._beside else {}
        facts = (
            self._roles.facts.values()
        )  # any other field that looks like cells may be the puzzle
        beside = self._beside & fields.keys()
        said = {it: fields[it] for it in beside if it in facts or not _CELLS.match(fields[it])}
        if not said:
            return facts_in(line)
        names = self._header + [""] * len(values)
        rest = ("" if name in said else f'"{it}"' for name, it in zip(names, values, strict=False))
        return self._delimiter.join(rest), said

    def _read(self, number: int, text: str, line: str, kind: Kind) -> Board | None:
        if board := read_code(number, text):
            return board
        own = max(re.findall(r"[\w.*-]+", text), key=len, default="") if text is not line else ""
        is_named = own == text or kind != UNSAID  # and so may be of any size
        grid = kind.grid or (GRIDS.get(len(own)) if is_named else None)
        shape = shape_of(grid) if grid else self._shape
        boards = self._boards_in(text, shape)
        if (kind.cages or kind.constraints) and not any(BLANK in cells for cells in boards):
            named = split_fields(line, self._delimiter)[self._puzzle_column or 0 :][:1]
            if self._puzzle_column is None or named in ([], [""], ["0"]):  # a spreadsheet's zeros
                return without_clues(kind)._replace(line=number)
        if not boards:
            return read_link(number, text)
        board = (
            self._choose(number, boards, text, shape) if boards[1:] else Board(number, boards[0])
        )
        if not board.is_open and self._is_solution(boards[0], line):
            return board._replace(fault=FactoryError(ONLY_SOLUTION))
        self._last_had_solution = len(boards) > 1
        return with_rules_of_link(board, text) if "://" in text else board

    def take_header(self, line: str) -> bool:
        """Whether the line names columns; if so, it is the header from now on."""
        if len(line) < 2 * self._shape.count - 2 and not _WORD.search(line):
            return False
        names = split_fields(line, delimiter := delimiter_of(line))
        roles, cells = roles_of(tuple(names)), cell_columns(names, self._shape.count)
        cells = cells if cells and _names_cells(names[cells]) else None
        has_solution = any(name.isalpha() and means_solution(name) for name in names)
        has_rules = roles.rules and names[1:] and all(map(str.isidentifier, names))
        if is_header := bool(roles.puzzle or roles.facts or cells or has_solution or has_rules):
            self._head(names, delimiter, cells)
        return is_header

    def doubt_header(self) -> None:
        """A grid has begun, so a header that has had no rows was only its title."""
        if self._header and not self._last_row:
            self._head([], "")

    def lost_puzzle(self, line: str) -> str | None:
        """The fault of a line with no puzzle, if it is plainly a row that should have one."""
        if self._last_row and _LOST_VALUE.fullmatch(line):
            return f"{quoted(line.strip())} in place of a puzzle"
        delimiter = self._delimiter or delimiter_of(self._last_row)
        fields = split_fields(line, delimiter)
        model = split_fields(self._last_row, delimiter) if self._last_row else self._header
        is_table = self._last_row or 2 * sum(map(bool, model)) > len(model)  # and no mere captions
        if not (any(fields) and is_table and len(model) == len(fields) > 1) or _TOTAL.match(line):
            return None
        if self._puzzle_column is None or self._puzzle_column >= len(fields):
            return "no puzzle in this row"
        field = fields[self._puzzle_column]
        if self._shape.cell_run.fullmatch(field):
            return size_fault(len(field), self._shape.grid)
        return f"{quoted(field)} in place of a puzzle" if field else "the puzzle's cell is empty"

    def is_tagged_row(self, line: str) -> bool:
        """Whether a line that opens like a comment is a row whose first field is, say, `#tag`."""
        fields = split_fields(line, self._delimiter)
        fits = bool(self._puzzle_column) and len(fields) == len(self._header)
        return fits and bool(re.match(r"#[^\W\d]", fields[0]))

    def is_open(self, line: str) -> bool:
        """Whether the line is a row that breaks off inside a quoted field."""
        return bool(self._header) and line.count('"') % 2 == 1

    def is_one_row(self, text: str) -> bool:
        """Whether joined lines make one row, and not several that a stray quote has caught."""
        fits = len(split_fields(text, self._delimiter)) == len(self._header)
        return fits and not self.is_open(text) and count_puzzles(text, self._shape) <= 1

    @property
    def has_header(self) -> bool:
        return bool(self._header)

    @property
    def has_rows(self) -> bool:
        return bool(self._last_row)

    def _boards_in(self, line: str, shape: Shape) -> list[str]:
        if self._cell_columns and len(fields := split_fields(line, self._delimiter)) > shape.side:
            row = (fields + [""] * shape.count)[self._cell_columns]
            if len(fields) < self._cell_columns.stop and self._delimiter != "\t":
                raise FactoryError(f"{len(fields)} columns under {len(self._header)} names")
            is_row = any(row) and row != self._header[self._cell_columns]
            return [from_fields(row, self._shape)] if is_row else []
        is_plain = len(line) == shape.count and BLANK in line and not line.strip(shape.marks)
        return [shape.dotted(line)] if is_plain and self._header else boards_in(line, shape)

    def _choose(self, number: int, boards: list[str], line: str, shape: Shape) -> Board:
        """The puzzle among the grids on a line, with its regions if they are there too."""
        maps = [
            it
            for it in boards
            if it[0] in (it[1], it[shape.side])
            and it.count(it[0]) == shape.side
            and is_region_map(it, shape.grid)
        ]
        boards = [it for it in boards if it not in maps] or boards
        puzzles = list(dict.fromkeys(cells for cells in boards if BLANK in cells)) or boards[:1]
        fields = split_fields(line, self._delimiter) if puzzles[1:] else []
        if self._puzzle_column is not None and len(fields) >= len(self._header) > 1:
            puzzles = boards_in(fields[self._puzzle_column], shape) or puzzles
        if puzzles[1:]:  # a mask of the clues, or a grid of something else, is no second puzzle
            masks = [
                it
                for it in puzzles
                if set(it) <= {BLANK, "1"} or it.strip(BLANK + shape.grid.symbols)
            ]
            puzzles = [it for it in puzzles if it not in masks] or puzzles
        if puzzles[1:]:
            raise FactoryError(
                f"{len(puzzles)} puzzles on one line; put each on its own,"
                " or head the right column 'puzzle'"
            )
        return Board(number, puzzles[0], None, kind_in({"regions": maps[0]}) if maps else UNSAID)

    def _is_solution(self, grid: str, line: str) -> bool:
        """Whether a full grid is a row's solution rather than a puzzle with nothing left to do."""
        fields = split_fields(line, self._delimiter)
        if self._header and len(fields) >= len(self._header):
            column = next((at for at, field in enumerate(fields) if grid in field), None)
            if column is not None and column < len(self._header):
                named = self._puzzle_column is not None and self._puzzle_column != column
                return named or means_solution(self._header[column])
        if grid not in line or line.strip(" ") == grid:
            return False
        others = split_fields(line, delimiter_of(line))
        return self._last_had_solution or any(not it or _LOST_VALUE.fullmatch(it) for it in others)


def _names_cells(fields: list[str]) -> bool:
    """Whether names are those of cells, and not a row of numbers from a large grid."""
    in_order = sorted(fields, key=lambda it: it.zfill(3)) == fields
    return len(set(fields)) == len(fields) and (in_order or not all(map(str.isdigit, fields)))

"""From a stretch of grid-like lines to grids: finding which lines belong together.

An empty line may be a gap or a blank row, and a lone number a title or a row. So we weigh every
way to place grids on the stretch, by the claims of the lines that they cover, and keep the best.
Where two ways are equally good, only the grids common to both are read. The rest is reported.
"""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from factory.errors import FactoryError
from factory.puzzle.variant import SIZES
from factory.puzzle.written import BLANKS, GRIDS, LAST_DIGIT
from factory.reading.board import Board
from factory.reading.faults import shape_fault, size_fault
from factory.reading.text.columns import read_grids
from factory.reading.text.gridlines import Claim, GridLine
from factory.reading.text.shape import STRANGE, Shape

_Rows = tuple[int, ...]  # where a grid's rows are in the stretch

# Lines with digits decide. Among placings that cover the same ones, these two and the claims of
# blank lines favour grids that all stand apart, or else all touch, over any mixture.
_APART_BONUS, _GRID_COST = 4, 2
_LONGEST_STRETCH, _TALLEST_GRID = 20_000, 200


@cache
def _spacings(shape: Shape) -> Sequence[tuple[_Rows, _Rows]]:
    """The even spacings of a grid's rows, the shortest first, each with the padding it leaves."""
    steps, rows = itertools.product((1, 2, 3), (0, 1)), range(shape.side)
    spacings = (tuple(step * at + gap * (at // shape.band) for at in rows) for step, gap in steps)
    return [(it, tuple(at for at in range(it[-1]) if at not in it)) for it in spacings]


class Stretch:
    """Gathers grid-like lines, and gives up their grids when words or the end of file close it."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self.lines: list[GridLine] = []

    def add(self, line: GridLine) -> list[Board]:
        """Take a line. A very long stretch gives up its early grids, so that memory stays flat."""
        if not line.cells and [old.text for old in self.lines[-4:]] == [line.text] * 4:
            return []
        self.lines.append(line)
        if len(self.lines) < _LONGEST_STRETCH:
            return []
        page = _Page(self.lines, self._shape)
        settled = self.lines[-_TALLEST_GRID].number
        ends = [page.lines[rows[-1]].number for rows in page.best_placing(early=True)]
        last = max((end for end in ends if end < settled), default=settled)
        done = [old for old in self.lines if old.number <= last]
        self.lines = self.lines[len(done) :]
        return list(_Page(done, self._shape).boards())

    def close(self) -> list[Board]:
        lines, self.lines = self.lines, []
        return list(_Page(lines, self._shape).boards()) if any(it.cells for it in lines) else []


class _Page:
    """A stretch's possible rows, and the cuts between them: the breaks at gaps, and rules."""

    def __init__(self, stretch: Sequence[GridLine], shape: Shape) -> None:
        self._shape = shape
        self._bands = tuple(range(shape.band, shape.side, shape.band))  # the rows that start one
        marks = {mark for line in stretch if not line.is_rule for mark in line.cells}
        empty_rows = _may_have_empty_rows(stretch, shape)
        self.lines: list[GridLine] = []
        self.breaks, rules = {0}, set()
        for line in stretch:
            if line.is_rule and not _may_be_blank_row(line, marks, shape):
                rules.add(len(self.lines))
            elif empty_rows or line.text.strip(" "):
                self.lines.append(line)
            else:
                self.breaks.add(len(self.lines))
        self.breaks.add(len(self.lines))
        self.cuts = self.breaks | rules
        self._worths = [list(self._grids_at(start)) for start in range(len(self.lines))]

    def boards(self) -> Iterator[Board]:
        done = 0
        for rows in [] if _other_size(self.lines, self._shape) else self._sure_grids():
            yield from self._leftovers(done, rows[0], before_grid=True)
            lines = [self.lines[at] for at in rows]
            try:
                yield from read_grids(lines, self._shape)
            except FactoryError as fault:
                yield _bad(lines, fault)
            done = rows[-1] + 1
        yield from self._leftovers(done, len(self.lines), before_grid=False)

    def _sure_grids(self) -> list[_Rows]:
        """The grids in both best placings; if rows are left over, just those that stand apart."""
        grids = sorted(set(self.best_placing(early=True)) & set(self.best_placing(early=False)))
        covered = {at for rows in grids for at in range(rows[0], rows[-1] + 1)}
        if all(at in covered or _is_slight(line) for at, line in enumerate(self.lines)):
            return grids
        apart = (it for it in grids if self._is_bounded(it[0], it[-1] + 1, _is_slight))
        most = max(len(self._bands) - 1, 1)  # gaps inside one
        return [it for it in apart if len(self.breaks & {*range(it[1], it[-1] + 1)}) <= most]

    def best_placing(self, early: bool) -> list[_Rows]:
        """The worthiest placing of grids; among equals, the one that starts them early or late."""
        best = [0] * (len(self.lines) + 1)  # the most that the lines from each one on can be worth
        chosen: dict[int, _Rows] = {}
        for start in reversed(range(len(self.lines))):
            best[start] = best[start + 1]
            for worth, rows in self._worths[start]:
                total = worth + best[rows[-1] + 1]
                if total > best[start] or (early and total == best[start]):
                    best[start], chosen[start] = total, rows
        placing: list[_Rows] = []
        for start in reversed(chosen):
            placing += [chosen[start]] if not placing or start > placing[-1][-1] else []
        return placing

    def _grids_at(self, start: int) -> Iterator[tuple[int, _Rows]]:
        """Each grid that could start at a line, with its worth."""
        for spacing, padding in _spacings(self._shape):
            end = start + spacing[-1] + 1
            if end > len(self.lines):
                return
            if padding and any(self.lines[start + at].claim > Claim.BLANK for at in padding):
                continue
            if self._is_plausible([self.lines[start + at] for at in spacing], start, end):
                bonus = _APART_BONUS * self._is_bounded(start, end, _is_slight) - _GRID_COST
                worth = sum(line.claim for line in self.lines[start:end])
                yield worth + bonus, tuple(start + at for at in spacing)

    def _is_plausible(self, rows: list[GridLine], start: int, end: int) -> bool:
        """An odd grid is believed only if gaps or titles mark it off."""
        cuts = tuple(at - start for at in range(start + 1, end) if at in self.cuts)
        blanks = [at // self._shape.band for at, it in enumerate(rows) if it.claim <= Claim.BLANK]
        # Two blank rows in one band could be swapped, so no sound puzzle has them.
        is_sound = len(blanks) == len(set(blanks))
        if is_sound and cuts in ((), self._bands, tuple(range(1, len(rows)))):
            return True
        is_apart = self._is_bounded(start, end, lambda it: Claim.BLANK < it.claim < Claim.UNEVEN)
        return is_apart and (is_sound or all(row.text for row in rows))

    def _is_bounded(self, start: int, end: int, is_edge: Callable[[GridLine], bool]) -> bool:
        has_top = start in self.breaks or is_edge(self.lines[start - 1])
        return has_top and (end in self.breaks or is_edge(self.lines[end]))

    def _leftovers(self, start: int, end: int, before_grid: bool) -> Iterator[Board]:
        """A fault for each run of lines outside any grid, unless it is a title or labels."""
        runs: list[list[GridLine]] = [[]]
        for at in range(start, end):
            line = self.lines[at]
            if at in self.breaks and len(runs[-1]) not in self._bands:
                runs.append([])
            if line.claim > Claim.BLANK:
                runs[-1].append(line)
        for run in runs:
            rows = [line for line in run if line.claim != Claim.NUMBERS or len(run) > 2]
            if len(rows) > 2 or any(_is_telling(line, before_grid, self._shape) for line in rows):
                yield _bad(rows, _run_fault(rows, self._shape))


def _bad(rows: Sequence[GridLine], cause: str | FactoryError) -> Board:
    """Rows with hardly a blank may be a map of cages, and so cast doubt on the puzzle above."""
    cells = "".join(row.cells for row in rows if not row.played)
    is_map = rows[1:] and 5 * sum(map(cells.count, BLANKS)) < len(cells)
    doubt = f"the grid at line {rows[0].number} is not read" if is_map else None
    return Board.bad(rows[0].number, cause)._replace(doubt=doubt)


def _is_slight(line: GridLine) -> bool:
    """Whether a line can stand between grids without suggesting that a row has gone astray."""
    return line.claim < Claim.UNEVEN and not line.is_rule


def _may_be_blank_row(rule: GridLine, marks: set[str], shape: Shape) -> bool:
    """Whether a line of strokes is written just as this grid's blanks are."""
    fits = len(rule.cells) <= shape.side and set(rule.cells) <= marks
    return fits and not re.search("[+=~#]", rule.text)


def _may_have_empty_rows(stretch: Sequence[GridLine], shape: Shape) -> bool:
    """Whether blanks are left unwritten and unframed, so that a blank row would leave no trace."""
    short = (it for it in stretch if it.text.rstrip() != it.cells and len(it.cells) < shape.side)
    sparse = [line.text for line in short if line.cells and set(f"|{BLANKS}").isdisjoint(line.text)]
    delimiters = {len(re.findall("[\t,;]", text)) for text in sparse}
    return len(sparse) >= 3 and (len(delimiters) > 1 or delimiters == {0})


def _width(line: GridLine) -> int:
    """The number of cells in a row, where those of a larger grid may have two digits."""
    words = re.findall(r"[\w.*?-]+", line.text)
    is_spaced = 4 * sum(len(word) == 1 for word in words) > len(words) > LAST_DIGIT
    return len(words) if is_spaced and max(map(len, words)) <= 2 else len(line.cells)


def _other_size(lines: Sequence[GridLine], shape: Shape) -> bool:
    """Whether the stretch is all grids of another size, which labels could not explain."""
    rows = [line for line in lines if line.claim > Claim.BLANK]
    width = _width(rows[0]) if rows else 0
    is_other = width in SIZES and abs(width - shape.side) > 2 and width % shape.side > 0
    return is_other and len(rows) % width == 0 and all(_width(row) == width for row in rows)


def _is_telling(line: GridLine, before_grid: bool, shape: Shape) -> bool:
    """Whether a stray line is too much like a piece of a puzzle to pass for a title."""
    count = len(line.cells)
    is_title = line.claim == Claim.DOUBTFUL and (before_grid or line.text.strip(".0123456789"))
    is_count = line.number == 1 and line.text.strip().isdigit() and count < shape.side
    if is_title or is_count or STRANGE in line.cells:
        return False
    is_number = line.cells.isdigit() and line.claim != Claim.ROW and count < min(GRIDS)
    return count >= shape.side and not is_number if before_grid else 2 * count > shape.side


def _run_fault(rows: Sequence[GridLine], shape: Shape) -> str:
    side = shape.side
    width, count = Counter(map(_width, rows)).most_common(1)[0]
    if len(rows) == 1 or (count == len(rows) != width and width in GRIDS):
        return size_fault(width, shape.grid)
    if width != side and 2 * count > len(rows) and (width == len(rows) or count == len(rows)):
        return shape_fault(width if len(rows) % width == 0 else len(rows), width, shape.grid)
    lines = f"{len(rows):,} rows (to line {rows[-1].number})"
    if len(rows) == side:
        return f"{lines}, but a rule or gap by them could be a blank row; write blanks as dots"
    if len(rows) < side and not any(set(row.cells) & set(BLANKS) for row in rows):
        return f"{lines}, where a grid has {side}; if one is blank, write it as dots"
    return f"{lines}, where a grid has {side}"

"""What part a line may play in a grid that is written as rows."""

import re
from enum import IntEnum
from typing import NamedTuple

from factory.puzzle.written import GRIDS, LAST_DIGIT
from factory.reading.board import Cell
from factory.reading.programs.codes import pencilled
from factory.reading.text.shape import STRANGE, Shape

_SEPARATORS = r"""\s|!:+,;\[\](){}"'"""
_SEPARATOR, _WORD = re.compile(f"[{_SEPARATORS}]"), re.compile(f"[^{_SEPARATORS}]+")
_RULE = re.compile(rf"(?=.*[-=_*~+#])[-=_*~+#.oO{_SEPARATORS}]*")
_DATE = r"\W*(\d{4}[-.]\d\d[-.]\d\d|\d\d[-.]\d\d[-.]\d{4}|\d\d?\.\d\d?\.20\d\d)(\s+[\d:]+)?\W*"
_TITLE = re.compile(rf"\s*([2-9]|[12]\d)[\s,]+\1\s*|{_DATE}")  # a size such as `9 9`, or a date
_ARROW_OR_QUOTE = re.compile(r"^[> ]*>|^ *-(?= \[)|(?<=\]\))\.$|(?<=\s)(-+>|=+>|→)(?=\s)")
_LABEL = r"(?:[A-Ja-j]|[Rr](?:ow)? ?\d\d?)"
# As in `board = [[5, 3, ...`, `int grid[9][9] = {{5, 3, ...` or `problem(1, [[5, 3, ...`
_ASSIGNMENT = r"(?:[A-Za-z_][\w.:\[\] ]{0,60}= ?[\w.]*|array|[a-z]{4,20}\((?:\w+, ?)?)(?=[\[({])"
_LEADING_LABEL = re.compile(rf"""[\s|"*]*?(\*\*\w\*\*|{_LABEL}(?=[\s|:,;")])|{_ASSIGNMENT})""")
_REMARK = re.compile(r"(?<=[\s,;|])(#(?!N/A)|//|<|[\[(\"]?[^\W\d_]{2})(?!.*[\t,;]\d([\t,;]|$))")
_FLOAT = re.compile(r"(?<![\w.])(\d)\.0*(?![\w.])")
_PENCILLED = re.compile(r"[u+]?[1-9]|[0.]|(?=\d\d)1?2?3?4?5?6?7?8?9?")
# Pencil marks among the signs and letters by which a forum points out a pattern.
_SIGNS = "[*#^@$%&'a-wyzA-F]{0,2}"
_STARRED = re.compile(rf"(?!\d+$|[u+]\d$){_SIGNS}[-+(\[]?[1-9][-+()\[\]1-9]*{_SIGNS}").fullmatch
_LARGE_SIDES = {grid.side for grid in GRIDS.values() if grid.size > LAST_DIGIT + 1}


class Claim(IntEnum):
    """How strongly a line claims a place in a grid. A reading's worth is the sum over its rows."""

    EMPTY = 2  # a gap, or a blank row that has lost its spaces
    BLANK = 3  # no cells, but spaces, bars or delimiters: a blank row, or padding
    DOUBTFUL = 30  # a lone number or some such: a title, or a sparse or damaged row
    NUMBERS = 50  # the symbols in order: column labels, or a row after all
    UNEVEN = 60  # cells, but not a row of them
    ROW = 100


class GridLine(NamedTuple):
    number: int
    text: str  # with labels and remarks blanked out, so that positions hold
    cells: str
    claim: Claim
    is_rule: bool = False  # a frame's stroke, unless the grid writes its blanks that way
    strange: tuple[str, ...] = ()  # what stood at each `STRANGE`
    played: tuple[Cell, ...] = ()  # if the row has pencil marks or a player's entries


def grid_line(number: int, line: str, shape: Shape) -> GridLine | None:
    """The line as part of a grid, or None for words, which part one grid from the next."""
    is_title = _TITLE.fullmatch(line)
    is_plain = len(line) == shape.side and not line.strip(".0123456789")
    if is_plain and not is_title and line not in shape.labels:
        return GridLine(number, line, line, Claim.ROW)
    is_starred_blank = not line.strip(" *.") and line.count(".") == shape.side
    if _RULE.fullmatch(line) and not is_starred_blank:
        return GridLine(number, line, shape.cells_in(line), Claim.BLANK, is_rule=True)
    if is_title:
        return None
    if played := _played(text := _bare(line, shape), shape):
        clues = "".join(cell.value if cell.is_clue and cell.value else "." for cell in played)
        return GridLine(number, clues, clues, Claim.ROW, played=played)
    if row := _before_remark(text, shape):
        cells = shape.cells_in(row)
        claim = Claim.DOUBTFUL if cells.isalnum() else Claim.UNEVEN  # or a title with a number
        remark = (text[len(row) :].strip("\t,; "),) if row[-1] in "\t,;" else ()
        row += STRANGE * len(remark)
        return GridLine(number, row, cells, claim, strange=remark) if cells else None
    if strange := _strange_words(text, shape):
        text = _WORD.sub(lambda word: STRANGE if word[0] in strange else word[0], text)
        return GridLine(number, text, _SEPARATOR.sub("", text), Claim.UNEVEN, strange=strange)
    if _is_all_cells(text, shape):
        cells = shape.cells_in(text)
        is_label = not cells and text != line and not re.search("[\t,;|]", text)
        return None if is_label else GridLine(number, text, cells, _claim(text, cells, shape))
    if strange := _strange_marks(text, shape):
        text = text.translate(dict.fromkeys(map(ord, strange), STRANGE))
        return GridLine(number, text, _SEPARATOR.sub("", text), Claim.DOUBTFUL, strange=strange)
    return None


def without_label(line: str, start: int, end: int) -> str:
    """A row's label gives way to spaces, so that positions hold; a whole field goes altogether."""
    field = re.match('"? *[\t,;]', line[end:])
    return line[end + field.end() :] if field else line[:start].ljust(end) + line[end:]


def _is_all_cells(text: str, shape: Shape) -> bool:
    """Where letters are cells, those of a title are too few to make a row."""
    marks = _SEPARATOR.sub("", text)
    is_title = shape.has_letters and abs(len(marks) - shape.side) > 2 and len(marks) % shape.side
    return not marks.strip(shape.marks) and not (is_title and re.search("[A-Za-z]{3}", text))


def _bare(line: str, shape: Shape) -> str:
    """A line without letters that label its row, and with one character for each cell."""
    line = _ARROW_OR_QUOTE.sub(lambda mark: " " * len(mark[0]), line)
    if label := _LEADING_LABEL.match(line):
        has_letters = shape.has_letters or len(re.findall(r"\b[A-Ga-g]\b", line)) > 2
        if label[1][1:] or not has_letters:
            line = without_label(line, *label.span(1))
            line = line if shape.has_letters else re.sub(rf"(?<=[\s|]){_LABEL}\s*$", "", line)
    if not _FLOAT.search(line := shape.narrowed(line)):
        return line
    # `5.` or `5.0` is one cell if any other cell stands alone.
    others = shape.cell_run.findall(_FLOAT.sub("", line))
    are_alone = all(len(run) == 1 for run in others) and len(shape.cells_in(line)) != shape.side
    are_floats = are_alone if others else re.search(r"[\s,;]", line.strip())
    return _FLOAT.sub(r"\1", line) if are_floats else line


def _claim(text: str, cells: str, shape: Shape) -> Claim:
    if not cells:
        return Claim.BLANK if text else Claim.EMPTY
    if cells in shape.labels or cells == shape.labels[0] * 2:
        return Claim.NUMBERS
    if len(cells) % shape.side == 0 or len(cells) in shape.row_lengths:
        return Claim.ROW
    is_alone = len(cells) < shape.side and cells in (text.rstrip(), text.strip("\t,;"))
    return Claim.DOUBTFUL if is_alone else Claim.UNEVEN


def _played(text: str, shape: Shape) -> tuple[Cell, ...]:
    """The cells of a row in which some are pencil marks, or entries such as `u5` or `+5`."""
    words = [word for word in re.findall(r"[^\s|:!,;]+", text) if word.strip("*#^")]
    if len(words) != shape.side or shape.has_letters or max(map(len, words)) == 1:
        return ()
    words = ["".join(sorted(filter(str.isdigit, it))) if _STARRED(it) else it for it in words]
    # Beside blanks, two digits together are more likely a lost space than pencil marks.
    is_slip = {".", "0"} & {*words} and not any(word[0] in "u+" for word in words)
    return () if is_slip or not all(map(_PENCILLED.fullmatch, words)) else tuple(pencilled(words))


def _before_remark(text: str, shape: Shape) -> str:
    """The row of cells before a remark. A letter for each cell is no remark, but a map."""
    remark = _REMARK.search(text[: 20 * shape.side])
    if not remark or re.fullmatch(rf"[A-Za-z]{{{shape.side}}}\s*", text[remark.start() :]):
        return ""
    row = text[: remark.start()]
    is_whole = len(shape.cells_in(row)) == shape.side or sum(map(row.count, "\t,;|")) >= shape.side
    return row if is_whole and _is_all_cells(row, shape) and not _is_all_cells(text, shape) else ""


def _strange_words(text: str, shape: Shape) -> tuple[str, ...]:
    """The words or too large numbers in a row whose cells stand apart, if they are few."""
    words, side = _WORD.findall(text), shape.side
    strange = tuple(word for word in words if len(word) > 1 or word not in shape.marks)
    cells, is_parted = len(words) - len(strange), max(map(text.count, "\t,;")) >= side - 1
    if not 0 < len(set(strange)) <= 3:
        return ()
    if any(not word.strip(shape.marks) for word in strange):  # cells run together, or in groups
        is_row = cells and 4 * len(strange) <= side and (len(words) == side or is_parted)
        are_large = all(word.isdigit() and int(word[:3]) > shape.size for word in strange)
        return strange if is_row and are_large else ()
    is_delimited = is_parted or text.count("|") >= side - 1
    is_row = is_delimited and (cells > 1 or strange[0].upper().strip("#") in ("N/A", "NA"))
    return strange if is_row or (len(words) == side and cells > side // 2) else ()


def _strange_marks(text: str, shape: Shape) -> tuple[str, ...]:
    """The slip or the unknown blanks in a row, or the letters in a larger grid's row."""
    strange = tuple(shape.not_cell.findall(marks := _SEPARATOR.sub("", text)))
    cells = len(marks) - len(strange)
    if len(marks) in _LARGE_SIDES - {shape.side}:
        return strange if cells >= 4 and not re.search("[Q-WYZh-wyz/]", marks) else ()
    is_framed = len(strange) == 1 and text.count("|") >= 2  # where blanks are spaces
    is_row = cells and len(set(strange)) == 1 and (is_framed or len(marks) == shape.side)
    return strange if is_row else ()

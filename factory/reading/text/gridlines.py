"""What part a line may play in a grid that is written as rows."""

import re
from enum import IntEnum
from typing import NamedTuple

from factory.puzzle.written import GRIDS, LAST_DIGIT
from factory.reading.board import Cell
from factory.reading.programs.codes import pencilled
from factory.reading.text.shape import NO_VALUE, STRANGE, Shape

_SEPARATORS = r"""\s|!:+,;\[\](){}"'"""
_SEPARATOR = re.compile(f"[{_SEPARATORS}]")
_WORD = re.compile(f"[^{_SEPARATORS}]+")
_RULE = re.compile(rf"[-=_*~+#.oO{_SEPARATORS}]*")
_STROKES = re.compile(r"[-=_*~+#]")
_DATE = re.compile(
    r"\W*(\d{4}[-.]\d\d[-.]\d\d|\d\d[-.]\d\d[-.]\d{4}|\d\d?\.\d\d?\.20\d\d)(\s+[\d:]+)?\W*"
)
_SIZE = re.compile(r"\s*([2-9]|1[026]|25)[\s,]+\1\s*")  # as programs' input opens
_ARROW_OR_QUOTE = re.compile(r"^[> ]*>|^ *-(?= \[)|(?<=\]\))\.$|(?<=\s)(-+>|=+>|→)(?=\s)")
_LABEL = r"(?:[A-Ja-j]|[Rr](?:ow)? ?\d\d?)"
# As in `board = [[5, 3, ...`, `int grid[9][9] = {{5, 3, ...` or `problem(1, [[5, 3, ...`
_ASSIGNMENT = r"(?:[A-Za-z_][\w.:\[\] ]{0,60}= ?[\w.]*|array|[a-z]{4,20}\((?:\w+, ?)?)(?=[\[({])"
_LEADING_LABEL = re.compile(
    rf"""^[\s|"*]*?(?P<label>\*\*\w\*\*|{_LABEL}(?=[\s|:,;")])|{_ASSIGNMENT})"""
)
_TRAILING_LABEL = re.compile(rf"(?<=[\s|]){_LABEL}\s*$")
_REMARK = re.compile(r"(?<=[\s,;|])(#(?!N/A)|//|<|[\[(\"]?[^\W\d_]{2})(?!.*[\t,;]\d([\t,;]|$))")
_FLOAT = re.compile(r"(?<![\w.])(\d)\.0*(?![\w.])")
_PENCILLED = re.compile(r"[u+]?[1-9]|[0.]|(?=\d\d)1?2?3?4?5?6?7?8?9?")
_POINTER = r"[*#^@$%&'a-wyzA-F]{0,2}"
_STARRED = re.compile(
    rf"{_POINTER}(?P<marks>[1-9]*(?P<signs>[-+(\[][1-9]+[)\]]?[1-9]*)?(?<=[1-9)\]])){_POINTER}"
)
_LARGE_SIDES = {grid.side for grid in GRIDS.values() if grid.size > LAST_DIGIT + 1}
_MOST_STRANGE_WORDS = 3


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
    if len(line) == shape.side and line.isdigit() and line.isascii() and line not in shape.labels:
        return GridLine(number, line, line, Claim.ROW)
    if _STROKES.search(line) and _RULE.fullmatch(line) and not _is_star_framed(line, shape):
        return GridLine(number, line, shape.cells_in(line), Claim.BLANK, is_rule=True)
    if _DATE.fullmatch(line) or _SIZE.fullmatch(line):
        return None
    text = _bare(line, shape)
    if played := _played(text, shape):
        clues = "".join(cell.value if cell.is_clue and cell.value else "." for cell in played)
        return GridLine(number, clues, clues, Claim.ROW, played=played)
    if row := _with_strange_words(number, text, shape):
        return row
    if _is_all_cells(text, shape):
        cells = shape.cells_in(text)
        if not cells and text != line and not re.search("[\t,;|]", text):
            return None
        return GridLine(number, text, cells, _claim(text, cells, shape))
    if row_text := _before_remark(text, shape):
        cells = shape.cells_in(row_text)
        claim = Claim.DOUBTFUL if cells.isalnum() else Claim.UNEVEN  # or a title with a number
        remark = (text[len(row_text) :].strip("\t,; "),) if row_text[-1] in "\t,;" else ()
        row = GridLine(number, row_text + STRANGE * len(remark), cells, claim, strange=remark)
        return row if cells else None
    return _with_strange_marks(number, text, shape)


def without_label(line: str, start: int, end: int) -> str:
    """A row's label gives way to spaces, so that positions hold; a whole field goes altogether."""
    if field := re.match('"? *[\t,;]', line[end:]):
        return line[end + field.end() :]
    return line[:start].ljust(end) + line[end:]


def _is_star_framed(line: str, shape: Shape) -> bool:
    """Whether a line is a blank row, though it looks like a rule."""
    return not line.strip(" *.") and line.count(".") == shape.side


def _is_all_cells(text: str, shape: Shape) -> bool:
    """Where letters are cells, those of a title are too few to make a row."""
    marks = _SEPARATOR.sub("", text)
    is_title = shape.has_letters and abs(len(marks) - shape.side) > 2 and len(marks) % shape.side
    return not marks.strip(shape.marks) and not (is_title and re.search("[A-Za-z]{3}", text))


def _bare(line: str, shape: Shape) -> str:
    """A line without letters that label its row, and with one character for each cell."""
    line = _ARROW_OR_QUOTE.sub(
        lambda mark: " " * len(mark[0]), NO_VALUE.sub(".", shape.unsigned(line))
    )
    if (label := _LEADING_LABEL.match(line)) and not _is_letter_cell(label["label"], line, shape):
        line = without_label(line, *label.span("label"))
        line = line if shape.has_letters else _TRAILING_LABEL.sub("", line)
    line = shape.lettered(line)
    return _FLOAT.sub(r"\1", line) if _has_float_cells(line, shape) else line


def _is_letter_cell(label: str, line: str, shape: Shape) -> bool:
    return len(label) == 1 and (shape.has_letters or len(re.findall(r"\b[A-Ga-g]\b", line)) > 2)


def _has_float_cells(line: str, shape: Shape) -> bool:
    """Whether `5.` or `5.0` is one cell here: so if any other cell stands alone."""
    if not _FLOAT.search(line):
        return False
    if others := shape.cell_run.findall(_FLOAT.sub("", line)):
        return all(len(run) == 1 for run in others) and len(shape.cells_in(line)) != shape.side
    return bool(re.search(r"[\s,;]", line.strip()))


def _claim(text: str, cells: str, shape: Shape) -> Claim:
    if not cells:
        return Claim.BLANK if text else Claim.EMPTY
    if cells in shape.labels or cells == shape.labels[0] * 2:
        return Claim.NUMBERS
    if len(cells) % shape.side == 0 or len(cells) in shape.row_lengths:
        return Claim.ROW
    if len(cells) < shape.side and (text.rstrip() == cells or text.strip("\t,;") == cells):
        return Claim.DOUBTFUL
    return Claim.UNEVEN


def _played(text: str, shape: Shape) -> tuple[Cell, ...]:
    """The cells of a row in which some are pencil marks, or entries such as `u5` or `+5`."""
    words = re.findall(r"[^\s|:!,;]+", text)
    if (
        len(words) == shape.side
        and sum(bool(re.fullmatch(r"\D?\d{2,9}\D?", it)) for it in words) > 1
        and len(set(map(len, words))) > 1
    ):
        words = [_unstarred(word) for word in words]
    else:
        words = re.findall(r"[^\s|:!,;*#^]+", text)
    if len(words) != shape.side or shape.has_letters or max(map(len, words)) == 1:
        return ()
    has_entries = any(word[0] in "u+" for word in words)
    # Beside blanks, two digits together are more likely a lost space than pencil marks.
    if not all(map(_PENCILLED.fullmatch, words)) or ({".", "0"} & {*words} and not has_entries):
        return ()
    return tuple(pencilled(words))


def _unstarred(word: str) -> str:
    """Pencil marks without the signs and letters by which a forum points out a pattern."""
    found = _STARRED.fullmatch(word)
    if not found or _PENCILLED.fullmatch(word):
        return word
    return "".join(sorted(re.findall("[1-9]", word))) if found["signs"] else found["marks"]


def _before_remark(text: str, shape: Shape) -> str:
    remark = _REMARK.search(text[: 20 * shape.side])
    row = text[: remark.start()] if remark else ""
    is_whole = (
        len(shape.cells_in(row)) == shape.side or len(re.findall("[\t,;|]", row)) >= shape.side
    )
    return row if is_whole and _is_all_cells(row, shape) else ""


def _with_strange_words(number: int, text: str, shape: Shape) -> GridLine | None:
    """A row whose cells stand apart, and some of which are words or numbers too large."""
    words = _WORD.findall(text)
    strange = tuple(word for word in words if len(word) > 1 or word not in shape.marks)
    if not strange or len(set(strange)) > _MOST_STRANGE_WORDS or _before_remark(text, shape):
        return None
    cells = len(words) - len(strange)
    is_delimited = max(map(text.count, "\t,;|")) >= shape.side - 1
    if any(not word.strip(shape.marks) for word in strange):  # cells run together, or in groups
        is_apart = len(words) == shape.side or max(map(text.count, "\t,;")) >= shape.side - 1
        if not is_apart or 4 * len(strange) > shape.side or not cells:
            return None
        if not all(word.isdigit() and int(word[:3]) > shape.size for word in strange):
            return None
    elif not (len(words) == shape.side and cells > shape.side // 2) and not (
        is_delimited and (cells > 1 or re.fullmatch("(?i)#?n/?a", strange[0]))
    ):
        return None
    text = _WORD.sub(lambda word: STRANGE if word[0] in strange else word[0], text)
    return GridLine(number, text, _SEPARATOR.sub("", text), Claim.UNEVEN, strange=strange)


def _with_strange_marks(number: int, text: str, shape: Shape) -> GridLine | None:
    """A row with a slip or an unknown blank, or a larger grid's row with its letters."""
    marks = _SEPARATOR.sub("", text)
    strange = tuple(shape.not_cell.findall(marks))
    cells = len(marks) - len(strange)
    if len(marks) == shape.side:
        is_row = len(strange) == 1 or (cells > 0 and len(set(strange)) == 1)
    elif len(marks) in _LARGE_SIDES:
        is_row = cells >= 4 and not re.search("[Q-WYZh-wyz/]", marks)
    else:  # between bars, where blanks are spaces
        is_row = len(strange) == 1 and cells > 0 and text.count("|") >= 2
    if not is_row or not strange:
        return None
    text = text.translate(dict.fromkeys(map(ord, strange), STRANGE))
    return GridLine(number, text, _SEPARATOR.sub("", text), Claim.DOUBTFUL, strange=strange)

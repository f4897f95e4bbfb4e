"""The boards on one line, whatever stands beside them, and the faults of damaged ones."""

import csv
import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import unquote

from factory.errors import FactoryError
from factory.puzzle.variant import BLANK
from factory.puzzle.written import BLANKS, GRIDS, LAST_DIGIT, NEITHER, quoted
from factory.reading.faults import ROUNDED, size_fault
from factory.reading.text.shape import Shape

_TOKEN = re.compile(r"""[^\s,;:|"'`]+""")
_EXPONENT = re.compile(r"(?<![\w.])\d(?:[.,]\d+)?[eE]\+?0?(\d\d)(?!\w)")
_GROUPED = re.compile(r"\d{1,3}(?:[,. ]\d{3}){0,5}(?:[,. ]000){20,26}")
_BETWEEN_CELLS = re.compile(r"""[\s,;|/\[\](){}"'=]+""")
_LINK = re.compile(r"^.*https?://[^\s,]*[=/#](?=[\w.]{0,2},)|[&#]\w+=\S*")  # around the cells
_MOST_ON_A_LINE = 20
_KEPT_DIGITS = range(12, 18)  # of a number that a spreadsheet has rounded


def boards_in(text: str, shape: Shape) -> list[str]:
    """Every board on a line. A damaged one raises, unless a sound puzzle stands beside it."""
    if text.count(" ") > shape.side > 5:  # a smaller grid's row may be as long as all its cells
        clues = rf"(?=(?: *[1-9]){{{shape.grid.fewest_clues}}})"
        field = rf'(?<![^\t,;"]){clues}[1-9 ]{{{shape.count}}}(?![^\t,;"])'
        text = re.sub(field, lambda it: it[0].replace(" ", BLANK), text)
    boards: list[str] = []
    damaged: list[str] = []
    end = 0  # of the last puzzle
    for match in shape.long_word.finditer(text):
        if end and re.search(r"\s(#|//)", text[end : match.start()]):
            break
        if len(boards) + len(damaged) > _MOST_ON_A_LINE:
            raise FactoryError("many puzzles on one line; put each on its own")
        boards += (whole := _whole_boards(match[0], shape))
        damaged += [match[0]] * (is_damaged := not whole and _resembles_board(match[0], shape))
        end = match.end() if is_damaged or BLANK in "".join(whole) else end
    if any(BLANK in cells for cells in boards) and all(_was_solution(it, shape) for it in damaged):
        return boards
    tokens = _TOKEN.findall(text) if len(text) >= shape.count else []
    for word in [it for it in tokens if _has_strange_marks(it, shape)] + damaged:
        raise FactoryError(_word_fault(word, shape))
    if _has_rounded_number(text, shape):
        raise FactoryError(ROUNDED)
    return _spread_boards(text, shape) + boards if len(text) > shape.most else boards


def count_puzzles(text: str, shape: Shape) -> int:
    """How many words in a text are puzzles, whole or damaged."""
    return sum(not _was_solution(word, shape) for word in shape.long_word.findall(text))


def _is_rounded(word: str, shape: Shape) -> bool:
    """Whether a word is a number with a few digits, and zeros for all the rest."""
    if not word.endswith("0" * (shape.count // 2)) or not word.isdigit() or word[0] == "0":
        return False
    kept = len(word.rstrip("0"))
    return kept in _KEPT_DIGITS or (kept < _KEPT_DIGITS.start and len(word) != shape.count)


def _has_rounded_number(text: str, shape: Shape) -> bool:
    """As `4.0053E+80`, or as `4,005,300,000,...`, which is not a board written in threes."""
    if (number := _EXPONENT.search(text)) and 5 * shape.count // 8 <= int(number[1]):
        return int(number[1]) < shape.count + shape.side
    return any(_is_rounded(re.sub(r"\D", "", it), shape) for it in _GROUPED.findall(text)[:1])


def _whole_boards(word: str, shape: Shape) -> list[str]:
    """The board that a word is, and its solution if that follows with no gap."""
    first, second = word[: shape.count], word[shape.count :]
    is_whole = len(word) in (shape.count, 2 * shape.count) and not second.strip(shape.symbols)
    if not is_whole or word.strip(shape.marks) or _is_rounded(word, shape) or _is_rule(word):
        return []
    return [shape.dotted(cells) for cells in (first, second) if cells]


def _is_rule(word: str) -> bool:
    return not word.strip("-_*.") and bool(word.strip(BLANK))


def _has_strange_marks(token: str, shape: Shape) -> bool:
    """Whether a token would be a puzzle, if its one kind of strange mark were a blank."""
    marks = shape.not_cell.findall(token) if len(token) == shape.count else []
    clues = len(token) - len(marks) - token.count("-")
    return len(set(marks)) == 1 and clues >= shape.grid.fewest_clues


def _resembles_board(word: str, shape: Shape) -> bool:
    """Whether a word is a board gone wrong, rather than a hash, a name or a rule."""
    foreign, dots = len(shape.not_cell.findall(word)), word.count(BLANK)
    if _is_rule(word) or dots == len(word):
        return dots == len(word) > shape.most
    if len(word) == shape.count:
        return foreign <= 2 or shape.size >= LAST_DIGIT or 3 * dots > len(word)
    if len(word) in GRIDS and GRIDS[len(word)].size > LAST_DIGIT:
        return foreign <= 8 or dots + word.count("0") > len(word) // 5
    return len(set(word)) > 1 and (foreign <= len(word) // 20 or dots > len(word) // 3)


def _was_solution(word: str, shape: Shape) -> bool:
    """Whether a damaged word is too short or too full to have been the puzzle."""
    is_full = 3 * sum(map(word.count, BLANKS)) < len(word)
    return is_full or len(word) < shape.most or _is_rounded(word, shape)


def _word_fault(word: str, shape: Shape) -> str:
    if _is_rounded(word, shape) or re.fullmatch(r"\d\.\d+[eE]", word):
        return ROUNDED
    foreign = shape.not_cell.search(word)
    if foreign and len(word) <= 5 * shape.count // 4 and GRIDS.get(len(word)) in (None, shape.grid):
        return f"{quoted(foreign[0])} at position {foreign.start() + 1} is {NEITHER}"
    is_number = re.fullmatch(r"[1-9]+0\d*", word) and 0 < shape.count - len(word) <= 10
    advice = "; if it was stored as a number, leading zeros are lost" if is_number else ""
    return size_fault(len(word), shape.grid) + advice


def _spread_boards(text: str, shape: Shape) -> list[str]:
    """Boards whose cells stand apart: each in a column, in a list, or in even groups."""
    text = _narrowed(_LINK.sub("", unquote(text)) if "://" in text else text, shape)
    fields, boards, marks = split_fields(text, delimiter_of(text)), [], shape.marks
    if len(fields) > shape.most and "[" not in text and "(" not in text:
        alike = groupby(fields, lambda field: len(field) < 2 and field in marks)
        runs = ["".join(it or " " for it in run) for fits, run in alike if fits]
        # Empty columns around a run are no cells, if its blanks are written out.
        runs = [it.strip() if re.fullmatch(rf" *\S{{{shape.most},}} *", it) else it for it in runs]
    else:
        groups = [_BETWEEN_CELLS.split(field) for field in fields] if '"' in text else []
        if not any(len(it) >= shape.side for it in groups) or text.count('"') > 2 * shape.side:
            groups = [_BETWEEN_CELLS.split(text)]
        even = [groupby(it, lambda word: 0 if word.strip(marks) else len(word)) for it in groups]
        lengths = (1, shape.stack, shape.side, shape.side * shape.band)  # up to a band's cells
        runs = ["".join(run) for group in even for length, run in group if length in lengths]
    for run in filter(str.strip, runs):
        count = len(run) if len(run) == shape.side**2 else shape.count
        if len(run) % count == 0:
            boards += [from_fields(run[at : at + count], shape) for at in range(0, len(run), count)]
        elif len(run) > max(shape.most, 4 * shape.side) and re.search(r"\d", run):
            advice = "; name the columns in a header" * (0 < len(run) - shape.count < shape.side)
            raise FactoryError(size_fault(len(run), shape.grid) + advice)
    return [cells for cells in boards if cells.strip(BLANK) or "0" in text or BLANK in text]


def _narrowed(text: str, shape: Shape) -> str:
    return re.sub(r"(?<![\w.])(\w)\.0(?![\w.])", r"\1", shape.narrowed(text))


def from_fields(fields: Sequence[str], shape: Shape) -> str:
    cells = [(it if len(it) < 2 else _narrowed(it, shape)).strip() or BLANK for it in fields]
    for at, cell in ((at, it) for at, it in enumerate(cells) if it[1:] or it not in shape.marks):
        raise FactoryError(f"{quoted(cell)} at {shape.grid.cell_name(at)} is {NEITHER}")
    return shape.dotted("".join(cells))


def delimiter_of(line: str) -> str:
    bare = re.sub(r'"[^"]*"', "", line)
    delimiter = "\t" if "\t" in bare.strip() else max("\t;,|", key=bare.count)
    return delimiter if delimiter in bare else ""


def split_fields(line: str, delimiter: str) -> list[str]:
    fields = line.split(delimiter) if delimiter else [line]
    if '"' in line and len(line) < csv.field_size_limit():
        fields = next(csv.reader([line], delimiter=delimiter or "\t", skipinitialspace=True))
    return list(map(str.strip, fields))

"""The boards on one line, whatever stands beside them, and the faults of damaged ones."""

import csv
import itertools
import re
from collections.abc import Sequence
from urllib.parse import unquote

from factory.errors import FactoryError
from factory.puzzle.variant import BLANK
from factory.puzzle.written import BLANKS, GRIDS, LAST_DIGIT, NEITHER, quoted
from factory.reading.faults import ROUNDED, size_fault
from factory.reading.text.shape import NO_VALUE, Shape

_TOKEN = re.compile(r"""[^\s,;:|"'`]+""")
_EXPONENT = re.compile(r"(?<![\w.])\d(?:[.,]\d+)?[eE]\+?0?(\d\d)(?!\w)")
_GROUPED = re.compile(r"\d{1,3}(?:[,. ]\d{3}){0,5}(?:[,. ]000){20,26}")
_COMMENT = re.compile(r"\s(#|//)")
_BETWEEN_CELLS = re.compile(r"""[\s,;|/\[\](){}"'=]+""")
_WHOLE_FLOAT = re.compile(r"(?<![\w.])(\d)\.0(?![\w.])")
_LINK = re.compile(r"^.*https?://[^\s,]*[=/#](?=[\w.]{0,2},)|[&#]\w+=\S*")  # around the cells
_MOST_ON_A_LINE = 20
_DELIMITERS = "\t;,|"
_KEPT_DIGITS = range(12, 18)  # of a number that a spreadsheet has rounded


def boards_in(text: str, shape: Shape) -> list[str]:
    """Every board on a line. A damaged one raises, unless a sound puzzle stands beside it."""
    if text.count(" ") > shape.side:
        text = _with_spaces_as_blanks(text, shape)
    boards: list[str] = []
    damaged: list[str] = []
    for match in shape.long_word.finditer(text):
        if len(boards) + len(damaged) > _MOST_ON_A_LINE:
            raise FactoryError("many puzzles on one line; put each on its own")
        if whole := _whole_boards(match[0], shape):
            boards += whole
            if BLANK not in whole[0]:
                continue
        elif _resembles_board(match[0], shape):
            damaged.append(_around(text, match, shape))
        else:
            continue
        if _comment_follows(text, match.end(), shape):
            break
    if any(BLANK in cells for cells in boards) and all(_was_solution(it, shape) for it in damaged):
        return boards
    if damaged:
        raise FactoryError(_word_fault(damaged[0], shape))
    if _has_rounded_number(text, shape):
        raise FactoryError(ROUNDED)
    if len(text) <= shape.most:
        return boards
    for token in _TOKEN.findall(text):
        if _has_unknown_blank(token, shape):
            raise FactoryError(_word_fault(token, shape))
    return _spread_boards(text, shape) + boards


def count_puzzles(text: str, shape: Shape) -> int:
    """How many words in a text are puzzles, whole or damaged."""
    return sum(not _was_solution(word, shape) for word in shape.long_word.findall(text))


def is_rounded(word: str, shape: Shape) -> bool:
    """Whether a word is a number with a few digits, and zeros for all the rest."""
    if not word.endswith(shape.many_zeros) or not word.isdigit() or word[0] == "0":
        return False
    kept = len(word.rstrip("0"))
    return kept in _KEPT_DIGITS or (kept < _KEPT_DIGITS.start and len(word) != shape.count)


def _with_spaces_as_blanks(text: str, shape: Shape) -> str:
    clues = rf"(?=(?: *[1-9]){{{shape.grid.fewest_clues}}})"
    field = rf'(?<![^\t,;"]){clues}[1-9 ]{{{shape.count}}}(?![^\t,;"])'
    # A row of a small grid, spaced out, may be as long as the whole puzzle.
    is_safe = shape.count > 5 * shape.side
    return re.sub(field, lambda it: it[0].replace(" ", BLANK), text) if is_safe else text


def _whole_boards(word: str, shape: Shape) -> list[str]:
    """The board that a word is, and its solution if that follows with no gap."""
    first, second = word[: shape.count], word[shape.count :]
    if len(first) < shape.count or word.strip(shape.marks) or is_rounded(word, shape):
        return []
    if second:
        is_solution = len(second) == shape.count and not second.strip(shape.symbols)
        return [shape.dotted(first), shape.dotted(second)] if is_solution else []
    return [] if _is_rule(word) else [shape.dotted(word)]


def _is_rule(word: str) -> bool:
    return not word.strip("-_*.") and bool(word.strip(BLANK))


def _has_unknown_blank(token: str, shape: Shape) -> bool:
    """Whether a token would be a puzzle, if its one strange mark were a blank."""
    marks = shape.not_cell.findall(token) if len(token) == shape.count else []
    clues = len(token) - len(marks) - token.count("-")
    return len(set(marks)) == 1 and clues >= shape.grid.fewest_clues


def _comment_follows(text: str, start: int, shape: Shape) -> bool:
    """Whether a comment opens before the next long word."""
    comment = _COMMENT.search(text, start)
    return comment is not None and not shape.long_word.search(text, start, comment.start())


def _around(text: str, word: re.Match[str], shape: Shape) -> str:
    """The whole board that a word is part of, if stray marks have cut it short; else the word."""
    token = next(token for token in _TOKEN.finditer(text) if token.end() >= word.end())
    return token[0] if len(token[0]) == shape.count else word[0]


def _has_rounded_number(text: str, shape: Shape) -> bool:
    """As `4.0053E+80`, or as `4,005,300,000,...`, which is not a board written in threes."""
    if (number := _EXPONENT.search(text)) and 5 * shape.count // 8 <= int(number[1]):
        return int(number[1]) < shape.count + shape.side
    number = _GROUPED.search(text)
    return number is not None and is_rounded(re.sub(r"\D", "", number[0]), shape)


def _resembles_board(word: str, shape: Shape) -> bool:
    """Whether a word is a board gone wrong, rather than a hash, a name or a rule."""
    if _is_rule(word):
        return False
    foreign, dots = len(shape.not_cell.findall(word)), word.count(BLANK)
    if len(word) == shape.count:
        return foreign <= 2 or shape.size >= LAST_DIGIT or 3 * dots > len(word)
    if len(word) in GRIDS and GRIDS[len(word)].size > LAST_DIGIT:
        return foreign <= 8 or dots + word.count("0") > len(word) // 5
    if dots == len(word):
        return dots > shape.most
    return len(set(word)) > 1 and (foreign <= len(word) // 20 or dots > len(word) // 3)


def _was_solution(word: str, shape: Shape) -> bool:
    """Whether a damaged word is too short or too full to have been the puzzle."""
    blanks = sum(map(word.count, BLANKS))
    return len(word) < shape.most or is_rounded(word, shape) or 3 * blanks < len(word)


def _word_fault(word: str, shape: Shape) -> str:
    if is_rounded(word, shape) or re.fullmatch(r"\d\.\d+[eE]", word):
        return ROUNDED
    foreign = shape.not_cell.search(word)
    if foreign and len(word) <= 5 * shape.count // 4 and GRIDS.get(len(word)) in (None, shape.grid):
        return f"{quoted(foreign[0])} at position {foreign.start() + 1} is {NEITHER}"
    fault = size_fault(len(word), shape.grid)
    if word.isdigit() and "0" in word[1:] and word[0] != "0" and 0 < shape.count - len(word) <= 10:
        return f"{fault}; if it was stored as a number, leading zeros are lost"
    return fault


def _spread_boards(text: str, shape: Shape) -> list[str]:
    """Boards whose cells stand apart: each in a column, in a list, or in even groups."""
    text = _one_mark_a_cell(_LINK.sub("", unquote(text)) if "://" in text else text, shape)
    fields = split_fields(text, delimiter_of(text))
    if len(fields) > shape.most and "[" not in text and "(" not in text:
        alike = itertools.groupby(fields, lambda field: _is_one_cell(field, shape))
        runs = [_trimmed(run, shape) for fits, it in alike if fits and any(run := list(it))]
    else:
        groups = [_BETWEEN_CELLS.split(field) for field in fields] if '"' in text else []
        if not any(len(it) >= shape.side for it in groups) or text.count('"') > 2 * shape.side:
            groups = [_BETWEEN_CELLS.split(text)]
        runs = [run for group in groups for run in _even_runs(group, shape)]
    boards = []
    for run in runs:
        count = len(run) if GRIDS.get(len(run)) == shape.grid else shape.count
        if len(run) % count == 0:
            boards += [from_fields(run[at : at + count], shape) for at in range(0, len(run), count)]
        elif len(run) > max(shape.most, 4 * shape.side) and any(cell.isdigit() for cell in run):
            has_more = 0 < len(run) - shape.count < shape.side
            advice = "; name the columns in a header" if has_more else ""
            raise FactoryError(size_fault(len(run), shape.grid) + advice)
    return [cells for cells in boards if cells.strip(BLANK) or "0" in text or BLANK in text]


def _one_mark_a_cell(text: str, shape: Shape) -> str:
    return shape.lettered(_WHOLE_FLOAT.sub(r"\1", NO_VALUE.sub(BLANK, shape.unsigned(text))))


def _even_runs(words: list[str], shape: Shape) -> list[list[str]]:
    """The cells of each run of words that are equally long: cells, boxes' widths, rows or bands."""
    lengths = (1, shape.stack, shape.side, shape.side * shape.band)
    runs = itertools.groupby(words, lambda word: 0 if word.strip(shape.marks) else len(word))
    return [list("".join(run)) for length, run in runs if length in lengths]


def _is_one_cell(field: str, shape: Shape) -> bool:
    return len(field) <= 1 and field in shape.marks


def _trimmed(run: list[str], shape: Shape) -> list[str]:
    """A run without the empty columns around it, when its blanks are written out."""
    filled = [at for at, field in enumerate(run) if field]
    inner = run[filled[0] : filled[-1] + 1]
    return inner if all(inner) and len(inner) > shape.most else run


def from_fields(fields: Sequence[str], shape: Shape) -> str:
    cells = [it if len(it) < 2 else _one_mark_a_cell(it, shape).strip() for it in fields]
    for at, cell in enumerate(cells):
        if not _is_one_cell(cell, shape):
            raise FactoryError(f"{quoted(cell)} at {shape.grid.cell_name(at)} is {NEITHER}")
    return shape.dotted("".join(cell or BLANK for cell in cells))


def delimiter_of(line: str) -> str:
    bare = re.sub(r'"[^"]*"', "", line)
    if "\t" in bare.strip():
        return "\t"
    delimiter = max(_DELIMITERS, key=bare.count)
    return delimiter if delimiter in bare else ""


def split_fields(line: str, delimiter: str) -> list[str]:
    fields = line.split(delimiter) if delimiter else [line]
    if '"' in line and len(line) < csv.field_size_limit():
        fields = next(csv.reader([line], delimiter=delimiter or "\t", skipinitialspace=True))
    return [field.strip() for field in fields]
